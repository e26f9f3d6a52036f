"""Whom a power reaches as it lands."""

from bot.engine.scene import Area, Point
from bot.games.dark_millennium import cards
from bot.games.dark_millennium.battle import Battle
from bot.games.dark_millennium.measured import modifiers
from bot.games.dark_millennium.measured.damage import areas
from bot.games.dark_millennium.measured.damage.toll import Toll
from bot.games.dark_millennium.measured.powers import reach
from bot.games.dark_millennium.psychic.casts import Cast
from bot.tabletop import templates
from bot.tabletop.geometry import within
from bot.tabletop.templates import Covered
from bot.tabletop.units import Model, Unit


def of(toll: Toll, cast: Cast) -> list[Model]:
    battle, caster = toll.battle, toll.battle.caster_of(cast)
    if cast.area:
        return caught(toll, cast, under(battle, cast.power, cast.area, cast.source or caster.at))
    if cast.rule.aim == "around" and not cast.source:
        return around(battle, cast.power, caster, reach.reach_of(battle, cast.power, cast.force))
    aimed = (model for model in map(battle.model, cast.models) if model.alive)
    here = (model for model in aimed if not _has_left(battle, battle.unit_of(model)))
    return [model for model in here if reach.can_affect(battle, cast.power, model)]


def _has_left(battle: Battle, unit: Unit) -> bool:
    """The table may have changed while the enemy thought about a Nullify."""
    return unit.absent and not battle.ride_of(unit)


def around(battle: Battle, power: str, caster: Model, furthest: float) -> list[Model]:
    spared = battle.unit_of(caster).side if cards.power(power).spares_friends else None
    near = within([caster], battle.standing(), furthest)
    others = [m for m in near if m is not caster and battle.unit_of(m).side != spared]
    return reach.touchable(battle, power, caster.at, others)


def under(battle: Battle, power: str, area: Area, source: Point) -> list[Covered]:
    """Where a card wants over half of a model covered, any part of a vehicle will do."""
    rule, covered = cards.power(power), templates.under(area, battle.standing())
    if rule.aim in ("line", "cone"):
        covered = [one for one in covered if not battle.bars(source, one.model.at)]
    if rule.over_half:
        covered = [c for c in covered if c.over_half or modifiers.is_vehicle(battle, c.model)]
    return [one for one in covered if reach.touchable(battle, power, source, [one.model])]


def caught(toll: Toll, cast: Cast, covered: list[Covered]) -> list[Model]:
    """Some cards roll for the models that are partly covered."""
    if partial := toll.battle.entry(cast.power).figures.get("partial"):
        return list(areas.caught(toll, covered, int(partial), toll.battle.caster_of(cast)))
    return [one.model for one in covered]
