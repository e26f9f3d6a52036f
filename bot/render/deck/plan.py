"""Everything on a deck plan, from the floor up."""

from functools import partial

from bot.engine.scene import Arrow, DeckPlan, Entrance, Marker, Piece, Point, Scene
from bot.render.deck import fittings, looks, tags
from bot.render.deck.squares import Floor, box_of, floor_of, middle, neighbours, runs_down
from bot.render.overlays import plates
from bot.render.overlays.arrows import paint_arrow
from bot.render.overlays.labels import UNIT, Label
from bot.render.overlays.marks import outline_area, paint_marker, tint_area
from bot.render.overlays.placement import TRACE, squares_of
from bot.render.paint.geometry import XY, clamp, polar, towards
from bot.render.paint.inks import livery_of
from bot.render.paint.strokes import Line
from bot.render.stage import Disc, Stage

TURN = 45  # degrees
SMALLEST_MARK, LARGEST_MARK = 12, 22  # radii in pixels
# Where a piece wears its marks, clear of its pointer: how many squares forward, and on which hand.
MARK_SPOTS = ((-0.22, -1), (0.3, -1), (0.3, 1))
BADGE_SPOT = (-0.22, 1)
LETTER_ROOM = 5  # pixels further out when beside the label, which is wider than it is tall


def paint_deck(stage: Stage, scene: Scene, deck: DeckPlan) -> list[Label]:
    """Returns the labels that are wanted. Pieces come last, so that nothing hides one."""
    floor = floor_of(deck.sections)
    _paint_floor(stage, deck, floor)
    labels = [_paint_entrance(stage, entrance, floor) for entrance in deck.entrances]
    for traces, bold in ((scene.lasting, False), (scene.traces, True)):
        for area in traces.areas:
            tint_area(stage.canvas, stage.frame, area, bold)
            labels += outline_area(stage, area, bold)
        for arrow in traces.arrows:
            labels += paint_arrow(stage, scene, _stopped_short(arrow, scene, deck), bold)
        for marker in traces.markers:
            labels += _paint_marker(stage, marker, deck, bold)
    _paint_pieces(stage, deck.pieces)
    return labels


def facing_of(piece: Piece) -> int | None:
    return None if piece.facing is None else (piece.facing + TURN // 2) // TURN * TURN % 360


def _paint_floor(stage: Stage, deck: DeckPlan, floor: Floor) -> None:
    frame, size = stage.frame, round(stage.frame.scale)
    # Labels keep to the hull where they can.
    for square in floor:
        stage.space.take(squares_of(box_of(square, frame)), TRACE)
    layers = [(fittings.lane(livery_of(n), size), lane) for n, lane in enumerate(deck.lanes)]
    for sprite, squares in (*layers, (fittings.fire(size), deck.fires)):
        for square in squares:
            stage.canvas.stamp(sprite, frame.pixel(Point(*square)))
    for door in deck.doors:
        sprite = fittings.door(door.state, size, runs_down(door.at, floor))
        stage.canvas.centre(sprite, frame.pixel(middle(door.at)))


def _paint_entrance(stage: Stage, entrance: Entrance, floor: Floor) -> Label:
    livery, size = livery_of(entrance.side), round(stage.frame.scale)
    at = stage.frame.pixel(middle(entrance.at))
    ways_in = (90 * n for n, beside in enumerate(neighbours(entrance.at)) if beside in floor)
    stage.put(fittings.entrance(livery, size, next(ways_in, 0)), at)
    waiting = f"{entrance.waiting} waiting" if entrance.waiting > 0 else ""
    plate = partial(plates.unit_plate, entrance.label, waiting, False, livery)
    return Label(plate, [Disc(at, size / 2)], Line(livery.fill, 3, livery.trim, 1.5), UNIT)


def _paint_marker(stage: Stage, marker: Marker, deck: DeckPlan, bold: bool) -> list[Label]:
    """A disc names its square, unless a piece stands there."""
    if marker.kind != "disc":
        return list(paint_marker(stage, marker, bold))
    if all(middle(piece.at) != marker.at for piece in deck.pieces):
        name = tags.square_name(marker.label, round(stage.frame.scale), bold)
        stage.canvas.centre(name, stage.frame.pixel(marker.at))
    return []


def _stopped_short(arrow: Arrow, scene: Scene, deck: DeckPlan) -> Arrow:
    """An arrow ends at the edge of a square where a piece or a marker would hide its head."""
    taken = [middle(piece.at) for piece in deck.pieces] + [m.at for m in scene.traces.markers]
    match arrow.path:
        case (*way, before, end) if end in taken:
            short = Point(*towards(end, before, 0.42))
            return arrow.model_copy(update={"path": (*way, before, short)})
    return arrow


def _paint_pieces(stage: Stage, pieces: tuple[Piece, ...]) -> None:
    size = round(stage.frame.scale)
    placed = [(piece, stage.frame.pixel(middle(piece.at))) for piece in pieces]
    for piece, at in placed:
        stage.put(looks.figure(piece.look, livery_of(piece.side), size, facing_of(piece) or 0), at)
    for piece, at in placed:
        if (facing := facing_of(piece)) is not None:
            stage.canvas.centre(looks.pointer(size, facing), at)
    for piece, at in placed:
        if piece.states or piece.badge:
            _paint_marks(stage, piece, at)
    for piece, at in placed:
        back = 0 if piece.look == "blip" else looks.BACK[1] * size / fittings.SQUARE.width
        label = tags.label(piece.label, livery_of(piece.side), size)
        stage.canvas.centre(label, polar(at, -back, (facing_of(piece) or 0) / 360))


def _paint_marks(stage: Stage, piece: Piece, at: XY) -> None:
    size, facing = stage.frame.scale, facing_of(piece)
    # Blips all wear theirs alike and close, so that in a crowd it is plain which is whose.
    upright, clearance = facing in (0, 180), 0.6 if facing is None else 1.25
    radius = round(clamp(size * 0.24, SMALLEST_MARK, LARGEST_MARK))
    marks = (tags.mark(name, radius) for name in dict.fromkeys(map(tags.mark_of, piece.states)))
    worn = list(zip(marks, (*MARK_SPOTS, BADGE_SPOT), strict=False))
    if piece.badge:
        worn.append((tags.badge(piece.badge, radius), BADGE_SPOT))
    onward = -size if facing in (0, 270) else size
    inside = stage.frame.shown.grown(-0.7 * radius)
    for sprite, (forward, hand) in worn:
        along, aside = forward * onward, hand * (size * 0.2 + radius * clearance)
        right, down = (aside + hand * LETTER_ROOM, along) if upright else (along, aside)
        stage.put(sprite, inside.nearest((at[0] + right, at[1] + down)))
