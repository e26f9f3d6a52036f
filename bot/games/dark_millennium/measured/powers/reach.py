"""How far a power goes, what shape it has, and whom it can touch."""

from collections.abc import Callable, Sequence
from math import inf

from bot.dice.odds.exact import odds
from bot.engine.scene import Area, Point
from bot.engine.state import enemy_of
from bot.games.dark_millennium import cards
from bot.games.dark_millennium.battle import Battle
from bot.games.dark_millennium.measured import modifiers
from bot.games.dark_millennium.measured.damage import vehicles
from bot.games.dark_millennium.measured.fire.aiming import guided
from bot.games.dark_millennium.measured.modifiers import has
from bot.tabletop import templates
from bot.tabletop.geometry import TOUCH, gap_to, offset, within
from bot.tabletop.units import Model, Unit

# A bolt has no width to speak of.
BOLT_WIDTH = 0.1
GAZERS = ("warrior", "stealer", "hybrid")


def _is_flesh(battle: Battle, model: Model) -> bool:
    if modifiers.is_vehicle(battle, model):
        return vehicles.is_exposed(battle, model)
    return modifiers.has_life(battle, model)


def _is_gazer(battle: Battle, model: Model) -> bool:
    name = battle.profile(model).name.lower()
    return has(battle, model, "brood") and any(word in name for word in GAZERS)


NEEDS: dict[cards.Need, Callable[[Battle, Model], bool]] = {
    "eldar": modifiers.is_eldar,
    "daemon": lambda battle, model: has(battle, model, "daemon"),
    "brood": lambda battle, model: has(battle, model, "brood"),
    "gazer": _is_gazer,
    "marksman": lambda battle, model: guided(battle).has_target([model]),
    "life": modifiers.has_life,
    "flesh": _is_flesh,
    "psyker": lambda battle, model: model.unit in battle.psykers,
    "nerve": modifiers.can_break,
    "unblessed": lambda battle, model: not modifiers.follows_nurgle(battle, model),
}


def can_affect(battle: Battle, power: str, model: Model) -> bool:
    rule = cards.power(power)
    fits = all(NEEDS[need](battle, model) for need in rule.needs)
    return fits and rule.can_affect(battle.unit_of(model))


def size(battle: Battle, name: str) -> float:
    return float(battle.entry("template-sizes").figures[name])


def reach_of(battle: Battle, power: str, force: int = 1) -> float:
    """For a range that is rolled, the most that it can be."""
    rule, figures = cards.power(power), battle.entry(power).figures
    if "reach" in figures:
        return min(int(figures["max_reach"]), force * int(figures["reach"]))
    if rule.aim == "cone":
        return size(battle, "cone_length")
    if is_rolled(battle, power):
        return max(odds(str(figures["range_dice"])).distribution)
    return TOUCH if rule.by_touch else float(figures.get("range", inf))


def is_rolled(battle: Battle, power: str) -> bool:
    """Whether it is a line whose length is known only once it takes effect."""
    return cards.power(power).aim == "line" and "range_dice" in battle.entry(power).figures


def radius_of(battle: Battle, power: str) -> float:
    figures = battle.entry(power).figures
    printed = figures.get("radius", figures.get("blast"))
    return float(printed) if printed else size(battle, f"{power.replace('-', '_')}_radius")


def circle(battle: Battle, power: str, at: Point, side: int) -> Area:
    return templates.blast(at, radius_of(battle, power), battle.title(power), side)


def ahead(
    battle: Battle, power: str, start: Point, heading: int, side: int, length: float = 0
) -> Area:
    """A cone or a line from a point."""
    rule, title, length = cards.power(power), battle.title(power), length or reach_of(battle, power)
    if rule.aim == "cone":
        return templates.cone(start, heading, length, size(battle, "cone_width"), title, side)
    if rule.travels:
        # The length is how far its template moves.
        width = 2 * radius_of(battle, power)
        length += width
    else:
        width = float(battle.entry("straight-line-powers").figures["width_inches"])
    near, far = (offset(start, heading, end) for end in (width / 2, length - width / 2))
    return templates.line(near, far, width, title, side)


def touchable(battle: Battle, power: str, source: Point, models: Sequence[Model]) -> list[Model]:
    """Those that it can affect, and that no dome cuts off from where it comes from."""
    eligible = (model for model in models if can_affect(battle, power, model))
    return [model for model in eligible if not battle.divides(source, model.at)]


def least_force(battle: Battle, caster: Unit, power: str) -> int:
    """Its cost, or its full price if less would be of use to nobody in reach."""
    cost = battle.figure(power, "force")
    if "marksman" not in cards.power(power).needs or in_reach(battle, caster, power, cost):
        return cost
    return battle.figure(power, "max_force") if in_reach(battle, caster, power) else cost


def in_reach(battle: Battle, caster: Unit, power: str, force: float = inf) -> list[Model]:
    """The models that it could be aimed at."""
    rule = cards.power(power)
    side = caster.side if rule.target == "friend" else enemy_of(caster.side)
    models = battle.standing(None if rule.aim == "any-model" else side)
    models = within(caster.living, models, reach_of(battle, power))
    models = touchable(battle, power, caster.living[0].at, models)
    if "marksman" in rule.needs:
        models = [model for model in models if guided(battle, force).has_target([model])]
    if rule.aim != "path":
        return models
    in_the_open = [model for model in models if not battle.unit_of(model).hidden]
    return battle.sight().visible(caster.living, in_the_open)


def first_in_path(start: Point, end: Point, models: Sequence[Model]) -> Model | None:
    met = templates.under(templates.line(start, end, BOLT_WIDTH), models)
    return min((one.model for one in met), key=lambda model: gap_to(model, start), default=None)
