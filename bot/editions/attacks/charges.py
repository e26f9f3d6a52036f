"""Declaring a charge: who may, at whom, and with what chance."""

from contextlib import suppress
from functools import cache, partial

from bot.editions.attacks.charging import LONGEST, Charge
from bot.editions.battle import Action, Battle
from bot.editions.codex import tweaks
from bot.editions.codex.abilities import has_ability, reminders
from bot.editions.picking import Picking, with_targets
from bot.editions.rules.rule import Case
from bot.editions.rules.throws import chance_on_two_dice
from bot.editions.tables.table import Approach
from bot.engine.fields import Option
from bot.engine.form import Form, Unanswered
from bot.engine.lazy import Lazy
from bot.engine.steps import Effect
from bot.engine.wording import bold
from bot.tabletop.units import Unit

SEVERAL, BY_HAND = "several", "modifiers"


def targets(view: Battle, unit: Unit) -> list[Unit]:
    near = view.table.enemies(unit, view.figure("charging", "range"))
    return [target for target in near if not view.why_not("charge", Case(unit, target))]


def chance(view: Battle, unit: Unit, target: Unit, approach: Approach) -> float:
    modifiers = view.modifiers("charge", Case(unit, target, march=approach.march))
    return chance_on_two_dice(approach.need, modifiers)


class DeclareCharge(Picking, tag="ed.declare-charge"):
    verb, prompt, ending = "charge", "Who charges?", "End charges"

    def why_not(self, view: Battle, unit: Unit) -> str:
        if not unit.present:
            return f"{unit.name} is not on the table."
        if view.conduct(unit).tried_charge:
            return f"{unit.name} has had its chance to charge."
        if why_not := view.why_not("charge", Case(unit)):
            return why_not
        if view.table.locked(unit):
            return f"{unit.name} is in combat already."
        helped = has_ability(view, "charge", unit)
        if all(_target(view, unit, foe, helped).why_not for foe in targets(view, unit)):
            return f"{unit.name} has no enemy that a charge could reach."
        return ""

    def order(self, view: Battle, form: Form, unit: Unit, field: str = "to") -> Effect:
        foes = [_target(view, unit, foe, helped=field == "at") for foe in targets(view, unit)]
        options: list[Option[Unit | str]] = [*foes]
        if view.edition.charges_several and sum(not foe.why_not for foe in foes) > 1:
            options.append(Option(SEVERAL, "Several…", SEVERAL))
        if field == "to":
            options.append(Option(BY_HAND, "With modifiers…", BY_HAND))
        options.append(Option("pass", "No charge", ""))
        prompt = f"Whom does {bold(unit.name)} charge?{reminders(view, 'charge', unit)}"
        chosen = form.choice(field, prompt, options, with_targets(view, unit, foes))
        if chosen == BY_HAND:
            tweaks.ask(form, ("charge",))
            return self.order(view, form, unit, "at")
        declared = [chosen] if isinstance(chosen, Unit) else []
        if chosen == SEVERAL:
            prompt = "Which? Each fires Overwatch, and the charge succeeds if it reaches any."
            declared = form.subset(SEVERAL, prompt, foes, offers_none=False)
        ways = ((foe.id, view.table.approach(form, unit, foe, LONGEST)) for foe in declared)
        if not (approaches := {foe: way for foe, way in ways if way}):
            return partial(_hold_back, unit)
        by_hand = [one for _, one in tweaks.ask(form, ("charge",))] if field == "at" else []
        return lambda play: play.then(Charge(unit=unit.id, approaches=approaches, by_hand=by_hand))


def _target(view: Battle, unit: Unit, foe: Unit, helped: bool) -> Option[Unit]:
    """On their own table, nothing is known of it until the players have measured.

    A charge that is `helped` by its player's modifiers may reach what the dice alone cannot.
    """
    approach = cache(partial(view.table.approach, Form({}), unit, foe, LONGEST))

    def odds() -> str:
        with suppress(Unanswered):
            if way := approach():
                modifiers = view.modifiers("charge", Case(unit, foe, march=way.march))
                return f"needs {way.need}{modifiers}, {chance(view, unit, foe, way):.0%}"
        return ""

    def why_not() -> str:
        with suppress(Unanswered):
            if not (way := approach()):
                return f"{unit.name} has no way through to {foe.name}."
            if not (helped or chance(view, unit, foe, way)):
                return f"No roll would take {unit.name} as far as {foe.name}."
        return ""

    return Lazy(f"u{foe.id}", foe.name, foe, odds, why_not)


def _hold_back(unit: Unit, play: Action) -> None:
    play.state.note(unit, tried_charge=True)
    play.announce("no-charge", f"{unit.name} did not charge.")
