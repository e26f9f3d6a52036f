"""Shooting: a unit and its target are one decision."""

from collections.abc import Callable, Sequence
from functools import partial

from bot.editions.attacks.gunnery import Gunnery
from bot.editions.attacks.salvos import Shot
from bot.editions.attacks.volleys import Volley, prospects
from bot.editions.battle import Action, Battle
from bot.editions.codex import tweaks
from bot.editions.codex.abilities import reminders
from bot.editions.picking import Picking, with_targets
from bot.editions.rules.rule import Case
from bot.engine.fields import Option
from bot.engine.form import Form, Unanswered
from bot.engine.lazy import Lazy
from bot.engine.steps import Effect
from bot.engine.wording import bold
from bot.tabletop.units import Unit

SPLIT, BY_HAND, HOLD = "split", "modifiers", "pass"
# With its place among `Gunnery.names`, the field for one weapon's target.
WEAPON = "weapon-"


class Shoot(Picking, tag="ed.shoot"):
    field, verb, prompt, ending = "firer", "shoot", "Who shoots?", "End shooting"

    def why_not(self, view: Battle, unit: Unit) -> str:
        if not unit.present:
            return f"{unit.name} is not on the table."
        if view.conduct(unit).fired:
            return f"{unit.name} has had its shots."
        if why_not := view.why_not("shoot", Case(unit)):
            return why_not
        gunnery = Gunnery(view, unit)
        return "" if gunnery.has_target() else f"{unit.name} has no target{gunnery.aside}."

    def idle(self, play: Action) -> None:
        battle: Battle = play.state
        units = battle.on_table(self.side)
        if units and not self.only and not any(one.fired for one in battle.conducts.values()):
            text = f"No unit of {battle.side_name(self.side)} has a target that it may shoot at."
            play.announce("no-targets", text)

    def order(self, view: Battle, form: Form, unit: Unit) -> Effect:
        declaring = Declaring(Gunnery(view, unit), form)
        shots = declaring.ask()
        if not shots and declaring.target:
            # The players have measured, and may choose again.
            text = f"No weapon of {unit.name} can fire at {declaring.target.name} at that range."
            return lambda play: play.announce("out-of-range", text)
        return partial(self.fire, Volley(unit=unit.id, shots=shots, by_hand=declaring.by_hand))

    def fire(self, volley: Volley, play: Action) -> None:
        unit = play.state.units[volley.unit]
        targets = tuple(dict.fromkeys(shot.target for shot in volley.shots))
        play.state.note(unit, fired=True, targets=targets)
        if not targets:
            play.announce("held", f"{unit.name} held fire.")
        play.then(volley)


class Declaring:
    """The `target` field: everything at one enemy, or weapon by weapon, with any modifiers."""

    def __init__(self, gunnery: Gunnery, form: Form) -> None:
        self.gunnery, self.form = gunnery, form
        self.view, self.unit = gunnery.view, gunnery.unit
        self.by_hand: list[tweaks.Tweak] = []
        # The one enemy that everything is fired at.
        self.target: Unit | None = None

    def ask(self, field: str = "target") -> list[Shot]:
        gunnery, form = self.gunnery, self.form
        enemies = dict.fromkeys(
            u.id for u in (*gunnery.targets, *self.view.enemies(self.unit.side))
        )
        options: list[Option[Unit | str]] = [
            self._option(self.view.units[enemy], gunnery.best) for enemy in enemies
        ]
        if len(gunnery.ranges) > 1:
            options.append(Option(SPLIT, "Weapon by weapon…", SPLIT))
        if field == "target":
            options.append(Option(BY_HAND, "With modifiers…", BY_HAND))
        options.append(Option(HOLD, "Hold fire", HOLD))
        prompt = f"What does {bold(self.unit.name)} shoot at{gunnery.aside}?"
        prompt += reminders(self.view, "shoot", self.unit)
        chosen = form.choice(field, prompt, options, with_targets(self.view, self.unit, options))
        if isinstance(chosen, Unit):
            self.target = chosen
            return gunnery.best(gunnery.shots(form, chosen))
        if chosen == BY_HAND:
            self.by_hand = tweaks.ask(form, tweaks.OF_AN_ATTACK)
            return self.ask("at")
        return self._split() if chosen == SPLIT else []

    def _option(self, target: Unit, taken: Callable[[list[Shot]], Sequence[Shot]]) -> Option[Unit]:
        def odds() -> str:
            try:
                return prospects(self.view, taken(self.gunnery.shots(Form({}), target)), target)
            except Unanswered:
                return ""

        return Lazy(
            f"u{target.id}", target.name, target, odds, partial(self.gunnery.why_not, target)
        )

    def _split(self) -> list[Shot]:
        gunnery, declared = self.gunnery, list[Shot]()
        targets = [target for target in gunnery.targets if not gunnery.why_not(target)]

        def free(name: str, shots: list[Shot]) -> list[Shot]:
            return gunnery.added(declared, (shot for shot in shots if shot.weapon.name == name))

        def may_fire(name: str, target: Unit) -> bool:
            try:
                return bool(free(name, gunnery.shots(Form({}), target)))
            except Unanswered:
                return True

        for number, name in enumerate(gunnery.names):
            options: list[Option[Unit | None]] = [
                self._option(one, partial(free, name)) for one in targets if may_fire(name, one)
            ]
            if options:
                options.append(Option("none", "Do not fire it", None))
                if target := self.form.choice(f"{WEAPON}{number}", f"{bold(name)}:", options):
                    declared += free(name, gunnery.shots(self.form, target))
        return self.view.edition.together(self.view, declared)
