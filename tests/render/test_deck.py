from io import BytesIO
from itertools import product
from typing import get_args

import numpy as np
import pytest
from PIL import Image, ImageColor

from benchmarks.hulk import after_step, block, boarding
from bot.engine.scene import (
    Area,
    Arrow,
    DeckPlan,
    Door,
    Entrance,
    Marker,
    Piece,
    Point,
    Scene,
    Square,
    Traces,
)
from bot.render.board import draw_board
from bot.render.captions import HEADER
from bot.render.deck.squares import box_of, middle, neighbours
from bot.render.frame import Frame
from bot.render.paint.inks import Ink
from bot.render.picture import ALT_LIMIT
from bot.render.replay import draw_replay
from bot.render.rulers import LEFT, TOP, _references

LOOKS = get_args(Piece.model_fields["look"].annotation)
HERE = Square(3, 2)
CORNER = (block(1, 2, 8, 2), block(8, 3, 8, 8))


def plan(width=12, depth=10, sections=CORNER, **parts):
    deck = DeckPlan(sections=sections, **parts)
    return Scene(title="Test", sides=("Us", "Them"), width=width, depth=depth, cell=1, deck=deck)


def piece(**facts):
    usual = {"label": "T1", "name": "Trooper", "side": 0, "at": HERE, "look": "trooper"}
    return Piece(**{**usual, "facing": 0, **facts})


@pytest.fixture
def square(pixels):
    def pixels_of(scene, at=HERE, mode="RGB"):
        left, top, right, bottom = map(int, box_of(at, Frame.of(scene)).moved(LEFT, HEADER + TOP))
        return pixels(draw_board(scene), mode)[top:bottom, left:right].astype(int)

    return pixels_of


def yellow(part):
    """The columns and rows of yellow pixels, as shares of the square from its middle."""
    spots = np.argwhere((abs(part - ImageColor.getrgb(Ink.WARNING)) < 12).all(axis=2))
    return spots[:, ::-1] / len(part) - 0.5


@pytest.mark.parametrize("size", [(12, 10), (36, 30)])
@pytest.mark.parametrize("facing, way", [(0, (0, -1)), (90, (1, 0)), (180, (0, 1)), (-90, (-1, 0))])
def test_the_pointer_is_on_the_side_that_a_piece_faces(square, size, facing, way):
    scene = plan(*size, pieces=[piece(facing=facing, label="G22")])
    assert yellow(square(scene)).mean(axis=0) @ way > 0.25


def test_everything_on_a_square_looks_different_even_without_colour(square):
    states = ("overwatch", "guard", "jammed", "stunned")
    parts = [
        *({"pieces": [piece(look=look, side=side)]} for look, side in product(LOOKS, (0, 1))),
        *({"pieces": [piece(states=[state])]} for state in states),
        *({"pieces": [piece(**facts)]} for facts in ({"badge": "2"}, {"label": "T2"})),
        *({"doors": [Door(at=HERE, state=state)]} for state in ("closed", "open", "broken")),
        *({"lanes": lanes} for lanes in ([[HERE]], [[], [HERE]], [[HERE], [HERE]])),
        {"entrances": [Entrance(label="In", at=HERE, side=0)]},
        {"fires": [HERE]},
        {},
    ]
    seen = {square(plan(**each), mode="L").tobytes() for each in parts}
    assert len(seen) == len(parts)


def test_a_disc_names_its_square_unless_a_piece_stands_there(square):
    named = {"traces": Traces.of(Marker(kind="disc", at=middle(HERE), label="D3"))}
    empty, taken = plan(), plan(pieces=[piece()])

    assert (square(empty.model_copy(update=named)) != square(empty)).any()
    assert (square(taken.model_copy(update=named)) == square(taken)).all()


def test_a_door_lies_across_its_corridor(square):
    scene = plan(doors=[Door(at=HERE), Door(at=Square(8, 5))])
    wide, tall = yellow(square(scene)).std(axis=0)
    assert tall > 2 * wide
    wide, tall = yellow(square(scene, Square(8, 5))).std(axis=0)
    assert wide > 2 * tall


def test_sections_that_meet_have_different_floors(square):
    first, second = (np.median(square(plan(), Square(8, y)), axis=(0, 1)) for y in (2, 3))
    assert abs(first - second).sum() > 20


def test_every_square_in_view_has_its_references():
    scene = after_step(boarding(), 13)
    for frame, counts in (
        (Frame.of(scene), (36, 30)),
        (Frame.of(scene.crop(scene.traces)), (12, 10)),
    ):
        columns, rows = (list(_references(frame, axis)) for axis in (0, 1))
        assert (len(columns), len(rows)) == counts
        for (column, x), (row, y) in zip(columns, rows, strict=False):
            assert frame.place((x, y)) == middle(Square(column, row))


def test_a_close_up_tells_of_what_it_shows():
    scene = after_step(boarding(), 1)
    alt = draw_board(scene.crop(scene.traces)).alt
    assert "A close-up of the 36 by 30 deck plan" in alt
    assert "move (1 AP) from U15 to T15" in alt
    assert "T1 Trooper at T15 facing E (overwatch)" in alt
    assert "broken at V15" in alt
    assert "DN" not in alt


def test_the_fullest_plan_is_a_small_file_that_tells_of_every_piece():
    scene = after_step(boarding(), 1)
    picture = draw_board(scene)
    assert len(picture.png) < 120_000
    assert len(picture.alt) <= ALT_LIMIT
    assert all(f" {each.label} " in picture.alt for each in scene.deck.pieces)
    for words in ("Fire: Q24 to S26", "U15 to Y15", "Vent at AJ5 (3 waiting)"):
        assert words in picture.alt


def test_the_key_names_a_state_that_has_no_mark_of_its_own(pixels):
    one, other = (pixels(draw_board(plan(pieces=[piece(states=[s])]))) for s in ("dazed", "prone"))
    changed = np.flatnonzero((one != other).any(axis=(1, 2)))
    assert changed.min() > HEADER + TOP + Frame.of(plan()).size[1]


def test_odd_text_is_drawn_as_text(odd_text):
    states = [f"{odd_text}{n}" for n in range(9)]
    scene = plan(
        pieces=[piece(label=odd_text, name=odd_text, badge=odd_text, states=states)],
        entrances=[Entrance(label=odd_text, at=Square(1, 2), side=1, waiting=10**9)],
        lanes=[[HERE]],
    ).model_copy(update={"title": odd_text, "sides": (odd_text, odd_text)})
    alt = draw_board(scene).alt
    assert len(alt) <= ALT_LIMIT and alt.isprintable() and "D3" in alt


@pytest.mark.parametrize("size", [(0, 0), (1, 30), (12.5, 10), (5000, 5000), (float("nan"), 9)])
@pytest.mark.parametrize("sections", [(), ((),), CORNER, (block(-3, -3, 2, 2),)])
def test_an_odd_plan_is_still_drawn(size, sections):
    spots = [Square(0, 0), Square(-4, 2), Square(10**9, 3)]
    scene = plan(
        *size,
        sections,
        pieces=[piece(at=at, side=n, facing=37 * n) for n, at in enumerate(spots)],
        doors=[Door(at=at) for at in spots],
        entrances=[Entrance(label="In", at=at, side=5) for at in spots],
        fires=spots,
        lanes=[spots] * 3,
    )
    traces = Traces.of(
        Arrow(kind="move", path=()),
        Arrow(kind="shot", path=(middle(spots[0]),) * 2, label="?"),
        Area(kind="template", outline=(Point(2, 2),), radius=1.5),
        Marker(kind="fallen", at=Point(-9, 2)),
    )
    assert max(Image.open(BytesIO(draw_board(scene.crop(traces)).png)).size) < 1700


def test_the_replay_follows_a_move_round_the_corner():
    before, after = (plan(pieces=[piece(at=at)]) for at in (HERE, Square(8, 7)))
    replay = Image.open(BytesIO(draw_replay([before, after]).png))
    frame = Frame.of(after)
    shrunk = replay.width / Image.open(BytesIO(draw_board(after).png)).width
    x, y = box_of(Square(8, 3), frame).moved(LEFT, HEADER + TOP).centre
    tones = []
    for number in range(replay.n_frames):
        replay.seek(number)
        tones.append(replay.convert("L").getpixel((round(x * shrunk), round(y * shrunk))))
    assert tones[0] < 160 < 200 < tones[1]


def test_a_blip_wears_its_figure_on_its_own_square(square):
    scene = plan(26, 20, pieces=(piece(look="blip", facing=None, badge="3"),))
    beside = [len(yellow(square(scene, near))) for near in neighbours(HERE)]
    assert len(yellow(square(scene))) > 2 * sum(beside)
