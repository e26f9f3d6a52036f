"""Aiming a power, whether from its caster or back at him."""

from math import dist

from bot.engine.form import Form
from bot.engine.scene import Area, Point
from bot.games.dark_millennium import cards
from bot.games.dark_millennium.battle import Battle
from bot.games.dark_millennium.measured.powers import laying, picking, reach
from bot.games.dark_millennium.psychic.casts import Aim, Cast
from bot.tabletop.geometry import along, bearing, offset
from bot.tabletop.units import Model, Unit


def why_not(battle: Battle, caster: Unit, power: str) -> str:
    rule = cards.power(power)
    if not rule.picks or picking.has_target(battle, caster, power):
        return ""
    where = "in range and in sight" if rule.aim == "path" else "in range"
    return f"{battle.title(power)} has no target {'in base contact' if rule.by_touch else where}."


def ask(view: Battle, form: Form, caster: Unit, power: str, force: int) -> Aim:
    match cards.power(power).aim:
        case "self":
            return Aim(origin=picking.nominee(view, form, caster, power).id)
        case "around" | "psykers":
            origin = picking.nominee(view, form, caster, power)
            return laying.around(view, form, origin, power, force)
        case "spot":
            return laying.on_a_spot(view, form, caster, power)
        case "gate":
            return laying.at_both_ends(view, form, caster, power)
        case "line" | "cone":
            return laying.ahead(view, form, caster, power)
    return picking.ask(view, form, caster, power, force)


def rebound(battle: Battle, cast: Cast, distance: int) -> Aim | None:
    """It flies back from where it struck, and takes the first of the caster's side that it can."""
    caster, rule = battle.caster_of(cast), cards.power(cast.power)
    start = _turning_point(battle, cast)
    if start is None or start == caster.at or rule.target == "friend":
        return None
    friends = battle.standing(battle.unit_of(caster).side)
    eligible = reach.touchable(battle, cast.power, start, friends)
    met = reach.first_in_path(start, along(start, caster.at, distance), eligible)
    if met is None:
        return None
    heading = bearing(start, caster.at)
    struck = battle.unit_of(met).living if rule.aim in ("unit", "unit-or-model") else [met]
    area = _area_over(battle, cast.power, met, heading, distance - dist(start, met.at))
    return Aim.on(caster, struck, area=area, heading=heading, source=start)


def _turning_point(battle: Battle, cast: Cast) -> Point | None:
    """The nearest model that it reached, or else its template."""
    home = battle.caster_of(cast).at
    places = (battle.model(model).at for model in cast.models)
    return min(places, key=lambda at: dist(at, home), default=cast.area.at if cast.area else None)


def _area_over(battle: Battle, power: str, met: Model, heading: int, spare: float) -> Area | None:
    """A line runs on past the model for what is `spare` of the distance."""
    side, just_short = battle.unit_of(met).side, offset(met.at, heading, -2 * met.radius)
    match cards.power(power).aim:
        case "spot":
            return reach.circle(battle, power, met.at, side)
        case "line":
            return reach.ahead(battle, power, just_short, heading, side, spare + 2 * met.radius)
        case "cone":
            return reach.ahead(battle, power, just_short, heading, side)
    return None
