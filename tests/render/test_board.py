import math
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations, product
from typing import get_args

import numpy as np
import pytest
import shapely

from benchmarks.board import after_move, battle, close_up, ranked
from bot.engine.scene import (
    Area,
    Arrow,
    Base,
    Marker,
    Point,
    Shape,
    Terrain,
    TerrainKind,
    Traces,
    Zone,
)
from bot.render.board import bare_table, draw_board, paint_table
from bot.render.captions import HEADER
from bot.render.frame import Frame
from bot.render.memory import remembered
from bot.render.overlays.labels import paint_labels
from bot.render.paint.canvas import Canvas
from bot.render.paint.geometry import Box
from bot.render.rulers import LEFT, TOP
from bot.render.table.terrain import titles
from bot.render.table.units import disc_of
from bot.tabletop.ground.layout import Layout, footprint
from bot.tabletop.templates import blast, cone, line, ring, shape_of
from tests.render.scenes import MIDDLE, armies, table, token

ARROWS = get_args(Arrow.model_fields["kind"].annotation)
AREAS = get_args(Area.model_fields["kind"].annotation)
MARKERS = get_args(Marker.model_fields["kind"].annotation)


def labels_of(scene):
    frame = Frame.of(scene)
    stage = bare_table(frame, scene)
    return paint_labels(stage, paint_table(stage, scene))


def overlap(a, b):
    return a.left < b.right and b.left < a.right and a.top < b.bottom and b.top < a.bottom


def every_mark(outline, radius=0, label=""):
    return Traces.of(
        *(Area(kind=kind, outline=outline, radius=radius, label=label) for kind in AREAS),
        *(Arrow(kind=kind, path=outline, label=label) for kind in ARROWS),
        *(Marker(kind=kind, at=at, label=label) for kind in MARKERS for at in outline[:1]),
    )


@pytest.fixture
def changed(pixels):
    """The places on the table, as rows of x and y, at which two scenes' pictures differ."""

    def between(before, after):
        rows, columns = np.nonzero(
            pixels(draw_board(before), "P") != pixels(draw_board(after), "P")
        )
        return np.transpose(
            Frame.of(after).place((columns + 0.5 - LEFT, rows + 0.5 - TOP - HEADER))
        )

    return between


def bounds(places):
    return Box(*places.min(axis=0), *places.max(axis=0))


@pytest.mark.parametrize("scene", [battle(), armies(10), armies(20)])
def test_labels_stay_on_the_stage_and_hide_nothing(scene):
    frame, labels = Frame.of(scene), labels_of(scene)
    models = [disc_of(base, frame) for unit in scene.tokens for base in unit.bases]
    assert len(labels) == len(scene.tokens) + len(scene.lasting.marks)
    assert all(frame.stage.holds(corner) for label in labels for corner in label.corners())
    assert not any(overlap(*pair) for pair in combinations(labels, 2))
    for label, (centre, radius) in product(labels, models):
        assert math.dist(label.nearest(centre), centre) > radius - 3


def test_on_a_packed_table_each_label_stays_by_its_own_unit():
    spots = [Point(4 + 7 * file, 3 + 6 * rank) for file, rank in product(range(10), range(8))]
    scene = table(tokens=[token(bases=ranked("squad", 20, spot, 0)) for spot in spots])
    frame, labels = Frame.of(scene), labels_of(scene)
    middles = [frame.place(label.centre) for label in labels]
    assert not any(overlap(*pair) for pair in combinations(labels, 2))
    assert all(min(math.dist(middle, spot) for middle in middles) < 5 for spot in spots)


def test_labels_of_120_models_read_on_a_phone():
    assert min(label.height for label in labels_of(battle())) * 550 / 1600 > 12


def test_powers_on_one_corner_each_get_their_own_spot():
    powers = (Area(kind="aura", label=f"Power {n}", outline=[Point(0, 0)]) for n in range(6))
    labels = labels_of(table(lasting=Traces.of(*powers)))
    assert not any(overlap(*pair) for pair in combinations(labels, 2))


@pytest.mark.parametrize("shape", get_args(Shape))
def test_sides_differ_in_greyscale(shape, pixels):
    def tone(side):
        scene = table(tokens=[token(side=side, shape=shape, radius=1)])
        x, y = map(round, Frame.of(scene).pixel(MIDDLE))
        grey = pixels(draw_board(scene), "L")[HEADER + TOP :, LEFT:]
        return grey[y - 14 : y + 14, x - 14 : x + 14].mean()

    assert tone(0) - tone(1) > 40


@pytest.mark.parametrize("radius", [0.5, 1, 2.5])
def test_a_base_has_its_true_place_and_size(radius, changed):
    light, dark = (table(tokens=[token(radius=radius, side=side)]) for side in (0, 1))
    places = changed(light, dark)
    waist = bounds(places[abs(places[:, 1] - MIDDLE.y) < 0.1])
    assert (waist.left, waist.right) == pytest.approx((36 - radius, 36 + radius), abs=0.06)


@pytest.mark.parametrize(("shape", "facing"), list(product(get_args(Shape), (90, 225))))
def test_a_model_points_the_way_it_faces(shape, facing, pixels):
    scene = table(tokens=[token(shape=shape, radius=3, facing=facing)])
    grey = pixels(draw_board(scene), "L")[HEADER + TOP :, LEFT:]

    def tone(bearing):
        angle = math.radians(bearing)
        spot = Point(36 + 2.3 * math.sin(angle), 24 - 2.3 * math.cos(angle))
        x, y = map(round, Frame.of(scene).pixel(spot))
        return grey[y, x]

    assert tone(facing) < 128 < tone(facing + 180)


@pytest.mark.parametrize(
    "fact", [{"psyker": True}, {"condition": "broken"}, {"shape": "character"}]
)
def test_each_fact_of_a_unit_shows_beside_it(fact, changed):
    places = changed(table(tokens=[token()]), table(tokens=[token(**fact)]))
    assert math.dist(bounds(places).centre, MIDDLE) < 4


@pytest.mark.parametrize(("units", "shows"), [(1, True), (30, False)])
def test_an_aside_shows_only_where_there_is_room(units, shows):
    plain, noted = (table(tokens=[token(aside=aside)] * units) for aside in ("", "loaded"))
    assert (draw_board(plain).png != draw_board(noted).png) == shows


@pytest.mark.parametrize("kind", ARROWS)
def test_an_arrow_follows_its_waypoints(kind, changed):
    path = [Point(10, 10), Point(30, 10), Point(30, 40)]
    places = changed(table(), table(traces=Traces.of(Arrow(kind=kind, path=path))))
    assert shapely.MultiPoint(places).hausdorff_distance(shapely.LineString(path)) < 1.1


@pytest.mark.parametrize(
    "area",
    [
        ring(MIDDLE, 12),
        blast(Point(1, 47), 3),
        line(Point(5, 5), Point(90, 30), 2),
        cone(MIDDLE, 60, 8, 3),
    ],
)
def test_an_area_covers_what_the_rules_measure(area, changed):
    places = changed(table(), table(traces=Traces.of(area)))
    shape = shape_of(area) & shapely.box(0, 0, 72, 48)
    assert shapely.intersects_xy(shape.buffer(0.3), places).all()
    assert len(places) / 21**2 > 0.95 * shape.area


def test_every_kind_of_mark_has_its_own_look_and_is_quieter_when_it_lasts():
    marks = every_mark([Point(20, 20), MIDDLE], radius=2, label="Mark").marks
    scenes = [
        table(**{layer: Traces.of(mark)}) for mark in marks for layer in ("traces", "lasting")
    ]
    assert len({draw_board(scene).png for scene in scenes}) == len(scenes)


@pytest.mark.parametrize("kind", get_args(TerrainKind))
@pytest.mark.parametrize("cropped", [False, True])
def test_terrain_fills_the_footprint_on_which_cover_is_measured(kind, cropped, changed):
    piece = Terrain(kind=kind, centre=Point(20, 27), width=12, depth=1 if kind == "wall" else 8)
    bare = table(traces=Traces.of(ring(piece.centre, 7)), cropped=cropped)
    places = changed(bare, bare.model_copy(update={"terrain": (piece,)}))
    assert shapely.intersects_xy(footprint(piece).buffer(0.3), places).all()
    assert len(places) / Frame.of(bare).scale ** 2 > 0.95 * footprint(piece).area


@pytest.mark.parametrize(
    ("unit", "width", "depth"), [("in", 72, 48), ("cm", 180, 120), ("in", 44, 30)]
)
def test_cells_are_those_that_players_type(unit, width, depth):
    zone = Zone(side=0, corner=Point(0, 0), width=1, depth=1)
    layout = Layout(title="", unit=unit, width=width, depth=depth, zones=(zone, zone))
    grid = Frame.of(table(unit=unit, width=width, depth=depth, cell=layout.cell)).grid
    places = [Point(x, y) for x in range(-3, width + 4, 3) for y in range(-3, depth + 4, 3)]
    assert [grid.cell_of(place) for place in places] == [layout.cell_of(p) for p in places]


def test_a_crop_has_the_references_of_what_it_shows(pixels):
    def letter_above(scene, x):
        middle = LEFT + round(Frame.of(scene).pixel(Point(x, 0))[0])
        return pixels(draw_board(scene), "L")[HEADER : HEADER + TOP - 4, middle - 20 : middle + 20]

    crop = table().crop(Traces.of(blast(Point(45, 20), 2)))
    alike = [
        x for x in range(3, 72, 6) if (letter_above(table(), x) == letter_above(crop, 45)).all()
    ]
    assert alike == [45]


@pytest.mark.parametrize(
    ("area", "seen"),
    [
        (blast(Point(1, 1), 1), (24, 16)),
        (ring(Point(31, 23), 8), (36, 26)),
        (ring(Point(70, 20), 12), (48, 34)),
        (ring(MIDDLE, 24), (72, 48)),
    ],
)
def test_a_crop_is_the_tightest_that_holds_the_traces(area, seen):
    frame = Frame.of(table().crop(Traces.of(area)))
    view = shapely.box(*frame.place((0, 0)), *frame.place(frame.size))
    assert view.covers(shape_of(area) & shapely.box(0, 0, 72, 48))
    assert [side / frame.scale for side in frame.size] == pytest.approx(seen)


def test_a_crop_names_only_what_is_in_view_and_as_large():
    whole = table(tokens=[token(label="Near"), token(at=Point(3, 3), label="Far")])
    crop = whole.crop(Traces.of(blast(MIDDLE, 2)))
    assert [label.height for label in labels_of(crop)] == [labels_of(whole)[0].height]
    assert "A close-up of the 72 by 48 inch table, E3 to H6" in draw_board(crop).alt
    assert "Far" not in draw_board(crop).alt


@pytest.mark.parametrize(
    "size", [(48, 48), (6, 4), (24, 96), (500, 1), (1, 500), (0, 0), (1e9, 1e9)]
)
@pytest.mark.parametrize("cropped", [False, True])
def test_any_table_makes_a_picture_of_sensible_size(size, cropped, pixels):
    scene = table(
        width=size[0],
        depth=size[1],
        terrain=[Terrain(kind="woods", centre=Point(0, 0), width=size[0], depth=size[1])],
        tokens=[token(at=Point(1, 1), radius=2, shape="vehicle")],
        traces=Traces.of(blast(Point(1, 1), 2, "Frag")),
        cropped=cropped,
    )
    height, width = pixels(draw_board(scene), "L").shape
    assert 1100 <= width <= 1600
    assert 500 <= height <= 1300


@pytest.mark.parametrize("number", [-5, 0, 1e12, math.inf, math.nan])
def test_impossible_figures_break_nothing(number):
    at = Point(number, number)
    outlines = ([], [at], [at, at], [MIDDLE, at], [at, MIDDLE, Point(-number, 3), Point(3, 40)])
    marks = [mark for each in outlines for mark in every_mark(each, number, "Odd").marks]
    scene = table(
        cell=number,
        terrain=[
            Terrain(kind=kind, centre=centre, width=number, depth=0)
            for kind, centre in product(get_args(TerrainKind), (at, MIDDLE))
        ],
        zones=[Zone(side=7, corner=at, width=number, depth=number)],
        tokens=[
            token(bases=[], side=-1),
            token(radius=number, facing=-1000, psyker=True),
            token(bases=[Base(spot, 1, 0) for spot in (at, at, MIDDLE, Point(-number, 0))]),
        ],
    )
    assert draw_board(scene.crop(Traces.of(*marks))).png.startswith(b"\x89PNG")


def test_odd_text_is_only_text(odd_text, pixels):
    scene = table(
        title=odd_text,
        sides=(odd_text, odd_text),
        tokens=[token(label=odd_text, condition=odd_text)],
        traces=Traces.of(blast(MIDDLE, 2, odd_text)),
        notes=[odd_text] * 3,
    )
    picture = draw_board(scene)
    assert len(pixels(picture, "L")) < 1400
    assert picture.alt.isprintable()
    assert len(picture.alt) <= 1024


def test_many_notes_make_a_short_strip(pixels):
    bare, noted = (len(pixels(draw_board(table(notes=["A note"] * n)), "L")) for n in (0, 200))
    assert bare < noted < bare + 220


def test_alt_text_says_what_happened_and_who_is_where():
    alt = draw_board(after_move(battle(), 0)).alt
    assert alt.startswith("Turn 2 · Psychic phase. The 72 by 48 inch table, A1 to L8.")
    assert 'move (6.3") from A1 to A2' in alt
    assert "Tactical Squad Aurelius ×10 at A2" in alt
    assert "Gretchin ×20 (broken) at D8" in alt
    assert "aura (Vortex) within 3 of H4" in alt


def test_alt_text_of_a_crowd_is_shared_between_the_sides():
    alt = draw_board(armies(40, models=40)).alt
    assert len(alt) <= 1024
    assert [" more." in half for half in alt.split("Them (dark bases)")] == [True, True]


def test_threads_draw_the_same_bytes():
    scenes = [after_move(battle(), n).model_copy(update={"title": f"Go {n}"}) for n in range(3)]
    scenes += [close_up(scene) for scene in scenes]
    with ThreadPoolExecutor(6) as pool:
        together = list(pool.map(draw_board, scenes * 2))
    assert together == [draw_board(scene) for scene in scenes] * 2
    assert len(set(together)) == len(scenes)


def test_a_cache_forgets_the_oldest_once_its_bytes_are_spent():
    blank = remembered(megabytes=1)(lambda ink: Canvas.blank(400, 1000, ink))
    red, green, _ = blank("red"), blank("green"), blank("blue")
    assert blank("green") is green
    assert blank("red") is not red


def test_a_full_board_is_a_small_file():
    assert len(draw_board(after_move(battle(), 12)).png) < 120_000


@pytest.mark.parametrize("y", [24, 25, 27])
def test_an_objective_and_its_label_keep_off_a_title(y):
    depot = Terrain(kind="building", title="Fuel Depot", centre=Point(30, 24), width=8, depth=6)
    flag = Marker(kind="objective", at=Point(30, y), label="Alpha")
    scene = table().model_copy(update={"terrain": (depot,), "lasting": Traces.of(flag)})
    frame = Frame.of(scene)
    [(title, at)], [label] = titles(frame, [depot], [flag.at]), labels_of(scene)

    assert not overlap(title.box(at), label)
    assert not title.box(at).holds(frame.pixel(flag.at))
