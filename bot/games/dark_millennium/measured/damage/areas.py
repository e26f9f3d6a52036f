"""Hits that fall on all that a marker or a template covers."""

from collections.abc import Iterable, Iterator

from bot.games.dark_millennium.measured import modifiers
from bot.games.dark_millennium.measured.damage import harm, vehicles
from bot.games.dark_millennium.measured.damage.toll import Hit, Toll
from bot.tabletop.templates import Covered
from bot.tabletop.units import Model


def caught(
    toll: Toll, covered: Iterable[Covered], partial: int, roller: Model | None
) -> Iterator[Model]:
    """Those wholly under a marker, and those partly under it for whom the die says so."""
    for model, over_half, wholly in covered:
        # No marker is wide enough to hide a tank, so one over its middle counts as on it.
        squarely = over_half if modifiers.is_vehicle(toll.battle, model) else wholly
        if squarely or toll.test("Partly under the marker, so hit on", partial, roller):
            yield model


def engulf(toll: Toll, victim: Model, hit: Hit, squarely: bool, sure: int) -> None:
    """One hit on troops. On a vehicle, `sure` locations are hit, and others in reach may be."""
    battle = toll.battle
    if not modifiers.is_vehicle(battle, victim):
        harm.strike(toll, victim, hit)
        return
    first = vehicles.roll_location(toll, victim, hit)
    others = [place for place in battle.datafax(victim).locations if squarely and place != first]
    needs = battle.figure("placed-templates", "location_hit")
    for number, location in enumerate((first, *others)):
        if victim.alive and (number < sure or toll.test("Location hit", needs, hit.attacker)):
            harm.strike_at(toll, victim, location, hit)


def blast(toll: Toll, covered: list[Covered], hit: Hit, partial: int) -> None:
    """A weapon's blast marker."""
    squarely = {one.model.id for one in covered if one.over_half}
    for model in list(caught(toll, covered, partial, hit.attacker)):
        engulf(toll, model, hit, model.id in squarely, sure=1)
