"""The computer's choices that are this game's own."""

from functools import partial
from math import inf

from bot.editions import tactics
from bot.editions.rules.rule import Case
from bot.editions.rules.throws import chance_on_two_dice
from bot.engine.fields import Field
from bot.engine.policy import Brief, Opponent, Policy, best, defaults, first
from bot.games.battlezones.core import morale
from bot.games.battlezones.warzone import Warzone
from bot.games.battlezones.zones.tundric_blizzard import attacked_on
from bot.tabletop.geometry import apart
from bot.tabletop.movement.marching import March
from bot.tabletop.units import Unit

# A command point is spent on a re-roll that succeeds this often, and on saving this many models.
GOOD_ODDS, WORTH_SAVING = 0.5, 2
AVERAGE_FACE = 4


def cast(brief: Brief[Warzone], field: Field) -> str | None:
    """Only Smite, since it cannot apply other powers."""
    if field.name == "target":
        return tactics.most_valuable(brief, field)
    own = brief.seat.id
    return best(field, lambda one: bool(one and one[0].seat == own and one[1].mortal_wounds))


def deny(brief: Brief[Warzone], field: Field) -> str | None:
    view, need = brief.view, brief.question.effect.total + 1
    return best(
        field, lambda u: chance_on_two_dice(need, view.modifiers("deny", Case(u))) if u else 0
    )


def second_chance(brief: Brief[Warzone], field: Field) -> str | None:
    test = brief.question.throw
    return best(
        field, lambda face: test.chance_without(face, brief.view) if face else 0, GOOD_ODDS - 0.01
    )


def nerve(brief: Brief[Warzone], field: Field) -> str | None:
    fleeing = morale.fleeing(brief.view, brief.view.units[brief.question.unit], AVERAGE_FACE)
    return first(field, "yes") if fleeing >= WORTH_SAVING else None


@tactics.by_sight
def intervene(brief: Brief[Warzone], field: Field) -> str | None:
    if brief.orders.get("heroic") == "never":
        return None
    return best(field, lambda pair: tactics.charge_gain(brief.view, *pair) if pair else 0)


def consolidate(brief: Brief[Warzone], field: Field) -> str | None:
    """Only into combat, where it has had its blows and the enemy may still strike."""
    view, unit = brief.view, brief.view.units[brief.question.unit]

    def gain(way: tuple[Unit, March] | None) -> float:
        reach = brief.question.inches(view) + view.edition.engagement(view)
        if not way or apart(unit.living, way[0].living) > reach:
            return 0
        return tactics.fight_gain(view, unit, way[0]) - tactics.fight_gain(view, way[0], unit)

    return best(field, gain)


def push(brief: Brief[Warzone], field: Field) -> str | None:
    return best(field, partial(brief.question.worth, brief.view), -inf)


@tactics.by_sight
def stalk(brief: Brief[Warzone], field: Field) -> str | None:
    view = brief.view

    def promise(unit: Unit | None) -> float:
        return tactics.worth(unit, 1) * (7 - attacked_on(view, unit)) if unit else 0

    return best(field, promise)


def summon(brief: Brief[Warzone], field: Field) -> str | None:
    return None if field.name == "play" else tactics.set_down(brief, field)


@tactics.by_sight
def tunnel(brief: Brief[Warzone], field: Field) -> str | None:
    """The dearest unit that has no guns goes to meet the enemy."""
    view = brief.view
    if field.name != "unit":
        return tactics.set_down(brief, field)

    def need(unit: Unit | None) -> float:
        arms = (weapon for model in unit.living for weapon in view.arms(model)) if unit else ()
        return unit.points if unit and not any(weapon.is_gun for weapon in arms) else 0

    return best(field, need)


COUNTERS: dict[str, Policy[Warzone]] = {
    "bz.fracture": defaults,
    "bz.push-lava": push,
    "bz.place-blip": defaults,
    "bz.move-blip": push,
    "bz.emerge": defaults,
    "bz.stalk": stalk,
}
EVENTS: dict[str, Policy[Warzone]] = {
    "bz.choose-trait": defaults,
    "bz.debris": defaults,
    "bz.drag": defaults,
    "bz.channel": defaults,
    "bz.timeslip": cast,
    "bz.summon": summon,
    "bz.warp-tunnel": tunnel,
    "bz.warp-resurrection": tactics.most_valuable,
}

# By the tag of each question. It takes the default in any other.
POLICIES: dict[str, Policy[Warzone]] = {
    **tactics.POLICIES,
    **COUNTERS,
    **EVENTS,
    "bz.cast": cast,
    "bz.manifest": tactics.most_valuable,
    "bz.deny": deny,
    "bz.second-chance": second_chance,
    "bz.nerve": nerve,
    "bz.intervene": intervene,
    "bz.consolidate": consolidate,
    "bz.pick-fighter": tactics.fight,
    "bz.fire-support": tactics.most_valuable,
}
COMPUTER = Opponent[Warzone](
    policies=POLICIES,
    volunteers=tactics.volunteers,
    shares=tactics.SHARED | {"bz.cast"},
    caveat=tactics.caveat,
    moment=lambda view: view.moment,
)
