"""Arrows along their waypoints: moves, shots, scatters and measurements."""

import math
from collections.abc import Iterator
from functools import partial
from itertools import accumulate

import shapely

from bot.engine.scene import Arrow, Scene
from bot.render.frame import Frame
from bot.render.overlays import plates, symbols
from bot.render.overlays.labels import BOLD, QUIET, Label
from bot.render.overlays.placement import LINE, TRACE
from bot.render.paint.geometry import XY
from bot.render.paint.inks import Ink, livery_of
from bot.render.paint.strokes import Line, stroke
from bot.render.stage import Disc, Stage
from bot.render.table.units import disc_of

LINES = {
    "shot": Line(Ink.FIRE, 9, Ink.PAPER, 2, 36, 18),
    "scatter": Line(Ink.WARNING, 8, Ink.NIGHT, 2, 1, 16),
    "measure": Line(Ink.PAPER, 9, Ink.NIGHT, 2.5),
}
BOLD_HEAD, QUIET_HEAD = 44, 26
LABEL_SPOTS = (0.5, 0.3, 0.7)  # shares of the way along; the clearest is taken
TURN = 4  # degrees; heads point to the nearest, so that sprites recur


def paint_arrow(stage: Stage, scene: Scene, arrow: Arrow, bold: bool) -> Iterator[Label]:
    frame, livery = stage.frame, livery_of(arrow.side)
    line = LINES.get(arrow.kind, Line(livery.bright, 9, Ink.NIGHT, 2.5))
    if not bold:
        line = line._replace(width=line.width / 2, edge=1)
    waypoints = [frame.pixel(point) for point in arrow.path]
    if not waypoints:
        return
    path = shapely.LineString([waypoints[0], *waypoints])
    shaft = path.length
    if arrow.kind == "measure":
        ending = symbols.pin(line), waypoints[-1]
    else:
        reach = _reach(path, scene, arrow, frame)
        head = BOLD_HEAD if bold and reach >= 1.5 * BOLD_HEAD else QUIET_HEAD
        (x, y), tip = _along(path, reach - head), _along(path, reach)
        heading = round(math.degrees(math.atan2(tip[0] - x, y - tip[1])) / TURN) * TURN
        ending, shaft = (symbols.arrowhead(line, head, heading), tip), reach - head * 0.8
    if shaft > 0:
        drawn = stroke(_cut_short(waypoints, path, shaft), line, frame.size)
        stage.draw(drawn, TRACE if bold else LINE)
    stage.put(symbols.pin(line), waypoints[0])
    if path.length:
        stage.put(*ending)
    spots = (_along(path, shaft * share) for share in LABEL_SPOTS) if arrow.label else ()
    if seen := [spot for spot in spots if frame.stage.holds(spot)]:
        middle = min(seen, key=stage.space.crowding)
        ink = line.ink if arrow.kind in LINES else Ink.PAPER
        plate = partial(plates.mark_plate, arrow.label, ink, None, bold)
        leader = Line(line.ink, 3, line.edge_ink, 1)
        yield Label(plate, [Disc(middle, line.reach)], leader, BOLD if bold else QUIET)


def _reach(path: shapely.LineString, scene: Scene, arrow: Arrow, frame: Frame) -> float:
    """How far along its path an arrow goes: it stops short of the unit at which it points."""
    discs = [disc_of(base, frame) for base in scene.bases_at(arrow.path[-1])]
    if arrow.kind == "scatter" or not discs:
        return path.length
    unit = shapely.convex_hull(shapely.multipoints([disc.centre for disc in discs]))
    clear = path.length - path.intersection(unit.buffer(discs[0].radius + 2, quad_segs=4)).length
    return max(clear, min(path.length, 1.5 * BOLD_HEAD))


def _cut_short(waypoints: list[XY], path: shapely.LineString, length: float) -> shapely.LineString:
    legs = accumulate(map(math.dist, waypoints, waypoints[1:]), initial=0.0)
    passed = [point for point, gone in zip(waypoints, legs, strict=True) if gone < length]
    return shapely.LineString([*passed, _along(path, length)])


def _along(path: shapely.LineString, distance: float) -> XY:
    point = path.interpolate(max(0, distance))
    return point.x, point.y
