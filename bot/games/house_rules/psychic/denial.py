"""Denying a power from the other side's dispelling pool."""

from collections.abc import Iterator

from bot.dice.faces import counted
from bot.editions.rules.rule import Case
from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.state import Seat
from bot.engine.steps import Effect, Question
from bot.engine.wording import bold
from bot.games.house_rules.battle import Action, Fray
from bot.games.house_rules.psychic.dice import counts, passes
from bot.games.house_rules.psychic.pools import mastery
from bot.games.house_rules.psychic.powers import Manifest
from bot.games.house_rules.tokens import characters

DENIAL = "deny-the-witch"


class Deny(Question, tag="hr.deny"):
    manifest: Manifest
    harnessed: int

    def run(self, play: Action) -> None:
        if play.state.pools[self.side].dispelling >= self.harnessed:
            play.ask(self)
        else:
            play.then(self.manifest)

    def task(self, view: Fray) -> str:
        return f"deny {self.manifest.power.name} or let it through"

    def bonuses(self, view: Fray) -> Iterator[tuple[str, int]]:
        target = view.units.get(self.manifest.target or 0)
        if not target or target.side != self.side:
            return
        rule, everyone = view.entry(DENIAL), characters.whole(view, target)
        if level := max(mastery(view, unit) for unit in everyone):
            yield "a psyker", rule.number("psyker_bonus")
        caster = view.sheets[self.manifest.unit].psyker
        if caster and level > caster.mastery:
            yield "higher mastery", rule.number("mastery_bonus")
        if any(view.has(unit, "adamantium will") for unit in everyone):
            yield "Adamantium Will", rule.number("adamantium_will_bonus")
        for modifier in view.modifiers("deny", Case(target)):
            yield modifier.source, int(modifier.add)

    def need(self, view: Fray) -> int:
        return min(6, max(2, view.figure(DENIAL, "needs") - sum(n for _, n in self.bonuses(view))))

    def answer(self, view: Fray, seat: Seat, form: Form) -> Effect:
        pool, need, name = (
            view.pools[self.side].dispelling,
            self.need(view),
            self.manifest.power.name,
        )
        why = ", ".join(f"{bonus:+} {source}" for source, bonus in self.bonuses(view))
        score = f"{need}+" + f" ({why})" * bool(why)
        options = [*counts(self.harnessed, pool, need), Option("pass", "Let it through", 0)]
        left = counted(pool, "die", "dice")
        prompt = f"Deny {bold(name)}? {self.harnessed} of your {left} must roll {score}."
        dice = form.choice("dice", prompt, options)

        def deny(play: Action) -> None:
            play.state.pools[self.side].dispelling -= dice
            faces, cancelled = passes(play, dice, need, self.side)
            who = play.state.side_name(self.side)
            if cancelled < self.harnessed:
                play.then(self.manifest)
            if not dice:
                play.announce("allowed", f"{who} let {name} through.")
                return
            outcome = bold("denied" if cancelled >= self.harnessed else "not denied")
            rolled = f"{' '.join(map(str, faces))} → {cancelled}, needing {self.harnessed}"
            play.announce("deny", f"{who} tried to deny {name}, on {score}: {rolled}: {outcome}.")

        return deny
