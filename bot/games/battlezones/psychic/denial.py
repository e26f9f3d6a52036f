"""Deny the Witch."""

from collections.abc import Iterator

from bot.editions.codex.abilities import reminders
from bot.editions.rules.rule import Case
from bot.editions.rules.throws import Throw
from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.state import Seat
from bot.engine.steps import Effect, Question
from bot.engine.wording import bold
from bot.games.battlezones.psychic import psykers
from bot.games.battlezones.psychic.manifesting import Manifest
from bot.games.battlezones.warzone import Action, Warzone
from bot.tabletop.units import Unit

DENY = "deny-the-witch"


class Deny(Question, tag="bz.deny"):
    effect: Manifest

    def deniers(self, view: Warzone) -> Iterator[Unit]:
        for unit in view.table.enemies(view.units[self.effect.unit], view.figure(DENY, "range")):
            psyker = psykers.gift(view, unit)
            has_a_try = psyker and view.conduct(unit).denied < psyker.denies
            if unit.side == self.side and has_a_try and not view.why_not("deny", Case(unit)):
                yield unit

    def run(self, play: Action) -> None:
        if psykers.gift(play.state, play.state.units[self.effect.unit]):
            play.ask(self) if any(self.deniers(play.state)) else play.then(self.effect)

    def task(self, view: Warzone) -> str:
        return f"deny {self.effect.power.name}, or let it through"

    def answer(self, view: Warzone, seat: Seat, form: Form) -> Effect:
        deniers, effect = list(self.deniers(view)), self.effect
        options: list[Option[Unit | None]] = [
            Option(
                f"u{u.id}", f"Deny with {u.name}", u, str(view.modifiers("deny", Case(u))).strip()
            )
            for u in deniers
        ]
        options.append(Option("pass", "Let it through", None))
        prompt = (
            f'A psyker within {view.figure(DENY, "range")}" stops it by beating {effect.total}.'
        )
        notes = "".join(reminders(view, "deny", unit) for unit in deniers[:1])
        if not (unit := form.choice("play", prompt + notes, options)):
            return lambda play: play.then(effect)

        def deny(play: Action) -> None:
            view.note(unit, denied=view.conduct(unit).denied + 1)
            modifiers = view.modifiers("deny", Case(unit))
            test = DenyTest(unit=unit.id, need=effect.total + 1, modifiers=modifiers, effect=effect)
            test.roll(play, view.entry(DENY).figures["dice"])

        return deny


class DenyTest(Throw, tag="bz.deny-test"):
    name = "Deny the Witch test"
    effect: Manifest

    def run(self, play: Action) -> None:
        verb = bold("denied") if self.passed else "failed to deny"
        name, power = play.state.units[self.unit].name, self.effect.power.name
        play.announce(
            "denied" if self.passed else "undenied",
            f"{name} {verb} {power}: {self} against {self.effect.total}.",
        )
        if not self.passed:
            play.then(self.effect)
