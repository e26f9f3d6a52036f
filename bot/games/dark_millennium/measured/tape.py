"""What /measure knows of this game: its templates, a unit's ranges, and the odds of a shot."""

from functools import partial
from typing import NoReturn

from bot.engine.form import Form
from bot.engine.scene import Area, Point
from bot.engine.state import Seat
from bot.games.dark_millennium.battle import Battle
from bot.games.dark_millennium.measured.fire import markers, shots
from bot.games.dark_millennium.measured.fire.aiming import Aiming
from bot.games.dark_millennium.measured.fire.prospects import prospects
from bot.games.dark_millennium.measured.moves import moving
from bot.games.dark_millennium.measured.powers import reach
from bot.tabletop import templates
from bot.tabletop.by_hand.measuring import Tape, Template, blast
from bot.tabletop.geometry import bearing
from bot.tabletop.sighting.markers import flame
from bot.tabletop.units import Model, Unit

BLASTS = (1, 1.5, 2, 3)
FLAMES = ("hand_flamer", "flamer", "heavy_flamer")


def measure(view: Battle, seat: Seat, form: Form) -> NoReturn:
    laid: dict[str, Template] = {f'Blast {radius:g}"': blast(radius) for radius in BLASTS}
    for size in FLAMES:
        laid[size.replace("_", " ").capitalize()] = partial(_cone, *markers.flame_size(view, size))
    of_weapons = tuple(laid)
    laid["Psychic cone"] = partial(
        _cone, reach.size(view, "cone_length"), reach.size(view, "cone_width")
    )
    width = float(view.entry("straight-line-powers").figures["width_inches"])
    laid["Line"] = lambda source, place: templates.line(source.at, place, width)
    tape = Tape(view, laid, partial(_ranges, view), partial(_remarks, view), stopped=of_weapons)
    tape.measure(seat, form)


def _cone(length: float, width: float, source: Model, place: Point) -> Area:
    return flame(source, bearing(source.at, place), length, width)


def _ranges(view: Battle, unit: Unit) -> dict[str, float]:
    usual, fastest = moving.paces(view, unit.living)
    guns = (arm.weapon for model in unit.living for arm in view.arms(model) if arm.weapon.long)
    return {"Move": usual, "Fastest": fastest, **{gun.name: gun.long for gun in guns}}


def _remarks(view: Battle, unit: Unit, target: Unit) -> list[str]:
    if unit.side == target.side or not view.measured:
        return []
    aiming = Aiming(view)
    if why_not := aiming.why_screened(unit.living, target):
        return [why_not]
    if found := shots.best(view, aiming.shots(unit.living, target)):
        return [f"Shooting as they stand: {prospects(view, found)}."]
    armed = aiming.longest_range(unit.living)
    return [aiming.why_out_of_reach(unit.living, target)] if armed else []
