import math
from concurrent.futures import ThreadPoolExecutor
from itertools import combinations, product
from random import Random
from typing import get_args

import numpy as np
import pytest

from benchmarks.board import after_move, battle
from bot.engine.scene import Aura, Point, Scene, Shape, Terrain, TerrainKind, Token, Zone
from bot.render.board import draw_board
from bot.render.frame import Frame
from bot.render.geometry import Box
from bot.render.layout import lay_out

MIDDLE = Point(36, 24)


def table(**parts):
    return Scene(**{"title": "Test", "sides": ("Us", "Them"), "width": 72, "depth": 48, **parts})


def token(**facts):
    return Token(**{"label": "Squad", "side": 0, "shape": "squad", "at": MIDDLE, **facts})


def armies(units):
    chance = Random(units)
    return table(
        tokens=[
            token(
                label=f"Veteran Tactical Squad Number {number}",
                side=side,
                shape=get_args(Shape)[number % 4],
                models=1 if number % 4 else 10,
                at=Point(chance.uniform(0, 72), abs(48 * side - chance.uniform(0, 16))),
            )
            for side, number in product((0, 1), range(units))
        ]
    )


def overlap(a, b):
    return a.left < b.right and b.left < a.right and a.top < b.bottom and b.top < a.bottom


@pytest.fixture
def change(pixels):
    """The box, in inches, round all that differs between two scenes' pictures."""

    def between(before, after):
        rows, columns = np.nonzero(
            pixels(draw_board(before), "L") != pixels(draw_board(after), "L")
        )
        frame = Frame.of(before)
        xs, ys = (columns - frame.table.left) / frame.scale, (rows - frame.table.top) / frame.scale
        return Box(xs.min(), ys.min(), xs.max(), ys.max())

    return between


@pytest.mark.parametrize("scene", [battle(), armies(10), armies(20), armies(40)])
def test_labels_stay_on_the_stage_and_hide_nothing(scene):
    frame = Frame.of(scene)
    layout = lay_out(scene, frame)
    labels = [label.box for label in layout.labels]
    assert len(labels) == len(scene.tokens) + len(scene.auras)
    assert all(frame.stage.holds(corner) for label in labels for corner in label.corners())
    assert not any(overlap(*pair) for pair in combinations(labels, 2))
    assert not any(overlap(label, unit.box) for label in labels for unit in layout.units)


def test_powers_on_one_corner_each_get_their_own_spot():
    scene = table(auras=[Aura(label=f"Power {n}", side=0, at=Point(0, 0)) for n in range(6)])
    labels = [label.box for label in lay_out(scene, Frame.of(scene)).labels]
    assert not any(overlap(*pair) for pair in combinations(labels, 2))


@pytest.mark.parametrize("shape", get_args(Shape))
def test_sides_differ_in_greyscale(shape, pixels):
    def tones(side):
        scene = table(tokens=[token(side=side, shape=shape)])
        grey, layout = pixels(draw_board(scene), "L"), lay_out(scene, Frame.of(scene))
        (x, y), plate = map(round, layout.units[0].box.centre), layout.labels[0].box
        left, top, right, bottom = map(round, plate)
        model = grey[y - 9 : y + 9, x - 9 : x + 9]
        return np.array([model.mean(), np.median(grey[top:bottom, left:right])])

    assert (tones(0) - tones(1) > (60, 120)).all()


def test_a_move_changes_only_the_ground_it_covers(change):
    still = token(at=Point(60, 40), side=1)
    before = table(tokens=[token(at=Point(12, 12)), still])
    after = table(tokens=[token(at=Point(24, 20), moved_from=Point(12, 12)), still])
    changed = change(before, after)
    assert changed == pytest.approx((12, 12, 24, 20), abs=3.5)


def test_an_arrow_runs_from_where_the_unit_was(change):
    arrow = change(table(tokens=[token()]), table(tokens=[token(moved_from=Point(20, 24))]))
    assert arrow == pytest.approx((20, 24, 36, 24), abs=1)


@pytest.mark.parametrize("fact", [{"psyker": True}, {"condition": "broken"}, {"models": 2}])
def test_each_fact_of_a_unit_shows_beside_it(fact, change):
    changed = change(table(tokens=[token()]), table(tokens=[token(**fact)]))
    assert math.dist(changed.centre, MIDDLE) < 4


def test_a_ring_is_drawn_to_scale(change):
    ring = change(table(), table(auras=[Aura(label="Dome", side=0, at=MIDDLE, radius=12)]))
    assert (ring.left, ring.right, ring.bottom) == pytest.approx((24, 48, 36), abs=0.5)


@pytest.mark.parametrize("kind", get_args(TerrainKind))
def test_terrain_covers_its_footprint(kind, change):
    piece = Terrain(kind=kind, centre=Point(20, 30), width=12, depth=8)
    assert change(table(), table(terrain=[piece])) == pytest.approx((14, 26, 26, 34), abs=0.8)


@pytest.mark.parametrize("size", [(48, 48), (6, 4), (24, 96), (500, 1), (1, 500), (0, 0)])
def test_any_table_makes_a_picture_of_sensible_size(size, pixels):
    scene = table(width=size[0], depth=size[1], tokens=[token(models=40, shape="vehicle")])
    height, width = pixels(draw_board(scene), "L").shape
    assert 1100 <= width <= 1600
    assert 500 <= height <= 1300


@pytest.mark.parametrize("number", [-5, 0, math.inf, math.nan])
def test_impossible_figures_are_drawn_somewhere(number):
    at = Point(number, number)
    scene = table(
        terrain=[
            Terrain(kind=kind, centre=at, width=number, depth=0) for kind in get_args(TerrainKind)
        ],
        zones=[Zone(side=7, corner=at, width=number, depth=number)],
        tokens=[token(at=at, moved_from=MIDDLE, models=0, side=-1), token(moved_from=MIDDLE)],
        auras=[Aura(label="Storm", side=0, at=at, radius=number)],
    )
    assert draw_board(scene).png.startswith(b"\x89PNG")


def test_odd_text_is_only_text(odd_text, pixels):
    scene = table(
        title=odd_text,
        sides=(odd_text, odd_text),
        tokens=[token(label=odd_text, condition=odd_text)],
        auras=[Aura(label=odd_text, side=1, at=MIDDLE)],
        notes=[odd_text] * 3,
    )
    picture = draw_board(scene)
    assert len(pixels(picture, "L")) < 1400
    assert picture.alt.isprintable()
    assert len(picture.alt) <= 1024


def test_many_notes_make_a_short_strip(pixels):
    bare, noted = (len(pixels(draw_board(table(notes=["A note"] * n)), "L")) for n in (0, 200))
    assert bare < noted < bare + 220


def test_alt_text_says_who_is_where():
    alt = draw_board(after_move(battle(), 0)).alt
    assert alt.startswith("Turn 2 · Psychic phase. A 72 by 48 inch table. Ultramarines (light")
    assert "Tactical Squad Aurelius ×10 at 5,10 from 7,4" in alt
    assert "Gretchin ×25 (broken) at 21.5,44" in alt
    assert "Vortex within 3 of 44,22" in alt


def test_alt_text_of_a_crowd_is_shared_between_the_sides():
    alt = draw_board(armies(40)).alt
    assert len(alt) <= 1024
    assert [" more." in half for half in alt.split("Them (dark diamonds)")] == [True, True]


def test_threads_draw_the_same_bytes():
    scenes = [after_move(battle(), n).model_copy(update={"title": f"Go {n}"}) for n in range(6)]
    with ThreadPoolExecutor(6) as pool:
        together = list(pool.map(draw_board, scenes * 2))
    assert together == [draw_board(scene) for scene in scenes] * 2
    assert len(set(together)) == len(scenes)


def test_a_full_board_is_a_small_file():
    assert len(draw_board(battle()).png) < 125_000
