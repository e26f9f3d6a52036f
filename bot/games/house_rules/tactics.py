"""The computer's choices that are this game's own: tokens, pools, reserves and orders."""

from collections.abc import Callable, Sequence
from typing import Any

from bot.editions import tactics
from bot.editions.attacks.gunnery import Gunnery
from bot.editions.attacks.salvos import Shot, expected
from bot.editions.attacks.shooting import SPLIT, WEAPON
from bot.editions.datasheets.sheet import Power
from bot.engine.fields import Field
from bot.engine.form import Form
from bot.engine.policy import Brief, Opponent, Policy, best, defaults, first, offered
from bot.games.house_rules.battle import Fray
from bot.games.house_rules.fire.shooting import by_target, hint
from bot.games.house_rules.movement.reserves import DEEP_STRIKE, EDGE
from bot.games.house_rules.psychic import casting
from bot.games.house_rules.psychic.dice import chance
from bot.games.house_rules.psychic.powers import Witchfire
from bot.games.house_rules.tokens import characters
from bot.games.house_rules.tokens.activation import LATER
from bot.tabletop.units import Unit

# The chances that it pays for, in casting and in denying.
LIKELY, EVEN, FAINT = 0.75, 0.5, 0.1
# Passengers get out when the enemy is this near.
IN_REACH = 18
SUMMONS_WORTH = 50
WORTH_SPLITTING = 1.1


def activate(brief: Brief[Fray], field: Field) -> str | None:
    """Officers while there are units to order, then the dearest, and idle units last."""
    view = brief.view

    def urgency(unit: Unit | None) -> float:
        if not unit or unit.seat != brief.seat.id:
            return 0
        if not unit.present or view.table.locked(unit) or characters.squad_of(view, unit):
            return 1
        return (
            2
            + unit.points
            + 1000 * any(view.has(one, "voice of command") for one in characters.whole(view, unit))
        )

    return give_token(brief, field, lambda: best(field, urgency))


def give_token(brief: Brief[Fray], field: Field, unit: Callable[[], str | None]) -> str | None:
    """With all its company. Its move is a question of its own."""
    brief.answers[LATER] = "yes"
    return unit() if field.name == "unit" else first(field, "all")


def move(brief: Brief[Any], field: Field) -> str | None:
    view, unit = brief.view, brief.view.units[brief.question.only[0]]
    if unit.id not in view.aboard:
        return tactics.manoeuvre(brief, field)
    near = view.table.enemies(view.units[view.aboard[unit.id]], IN_REACH)
    return tactics.set_down(brief, field) if near else None


def come_on(brief: Brief[Fray], field: Field) -> str | None:
    return first(field, DEEP_STRIKE, EDGE)


def give_order(brief: Brief[Fray], field: Field) -> str | None:
    """For the activation that it gives, with the first bonus on offer."""

    def worth(unit: object) -> float:
        return 1 + unit.points if isinstance(unit, Unit) and unit.id not in brief.view.acted else 0

    if field.name == "order":
        return offered(field)[0]
    return best(field, worth) if field.name == "unit" else first(field, "all")


def shoot(brief: Brief[Any], field: Field) -> str | None:
    """Weapon by weapon, if that promises clearly more than any one target."""
    view, unit = brief.view, brief.view.units[brief.question.only[0]]
    gunnery = Gunnery(view, unit)
    if not (SPLIT in offered(field) and hint(view, unit) and (aims := _split_fire(gunnery))):
        return tactics.shoot(brief, field)
    answers = {field.name: SPLIT}
    while following := brief.ahead(answers):
        weapon = gunnery.names[int(following.name.removeprefix(WEAPON))]
        answers[following.name] = first(following, f"u{aims.get(weapon)}") or "none"
    brief.answers.update(answers)
    return SPLIT


def _split_fire(gunnery: Gunnery) -> dict[str, int]:
    """The target of each weapon. Empty if it is not worth splitting."""
    view = gunnery.view
    shots = {foe.id: gunnery.shots(Form({}), foe) for foe in gunnery.targets}
    if sum(map(bool, shots.values())) < 2:
        return {}

    def gain(shots: Sequence[Shot]) -> float:
        groups = by_target(shots).items()
        return sum(tactics.worth(view.units[foe], expected(view, group)) for foe, group in groups)

    alike = {(shot.weapon, shot.target): shot for group in shots.values() for shot in group}
    gains = {key: gain([shot]) for key, shot in alike.items()}
    every = (shot for group in shots.values() for shot in group)
    split = gunnery.added([], sorted(every, key=lambda shot: -gains[shot.weapon, shot.target]))
    single = max(gain(gunnery.best(group)) for group in shots.values())
    promise = gain(view.edition.together(view, split))
    pays = len(by_target(split)) > 1 and promise > WORTH_SPLITTING * single
    return {shot.weapon.name: shot.target for shot in reversed(split) if pays}


def _enough(field: Field, successes: int, need: int, odds: float, at_least: float) -> str | None:
    """The fewest dice that give these odds, or else all, if they give `at_least`."""
    counts = [int(key) for key in offered(field) if key.isdecimal()]
    chances = {dice: chance(dice, successes, need) for dice in counts}
    enough = [dice for dice in counts if chances[dice] >= odds] or counts[-1:]
    return next((str(dice) for dice in enough if chances[dice] >= at_least), None)


def cast(brief: Brief[Fray], field: Field) -> str | None:
    view, unit = brief.view, brief.view.units[brief.question.unit]

    def harm(power: Power, foe: Unit | None) -> float:
        if not (power.shot and foe):
            return 0
        shots = Witchfire(view, unit, power.shot).shots(Form({}), foe)
        return tactics.worth(foe, expected(view, shots))

    def gain(power: Power | None) -> float:
        if not power:
            return 0
        foes = view.table.enemies(unit, power.range)
        return SUMMONS_WORTH if power.summons else max((harm(power, f) for f in foes), default=0)

    if field.name == "play":
        return best(field, gain)
    power = casting.on_offer(view, unit)[brief.answers["play"]]
    if field.name == "target":
        return best(field, lambda foe: harm(power, foe))
    return _enough(field, power.charge, casting.harness_on(view, unit), LIKELY, 0)


def deny(brief: Brief[Fray], field: Field) -> str | None:
    question, manner = brief.question, brief.orders.get("deny", "even")
    if manner == "never":
        return None
    odds = {"even": EVEN, "all": 1}[manner]
    return _enough(field, question.harnessed, question.need(brief.view), odds, FAINT)


# What an activated unit does.
CONDUCT: dict[str, Policy[Any]] = {
    "hr.reserve": come_on,
    "hr.move": move,
    "hr.cast": cast,
    "hr.order": give_order,
    "hr.run": defaults,
    "hr.shoot": shoot,
    "ed.declare-charge": tactics.charge,
    **dict.fromkeys(("ed.set-down", "hr.deep-strike", "hr.conjure"), tactics.set_down),
}
COMPUTER = Opponent[Fray](
    {**tactics.POLICIES, "hr.activate": activate, "hr.deny": deny, **CONDUCT},
    volunteers=tactics.volunteers,
    caveat=tactics.caveat,
    moment=lambda view: str(view.round),
)
