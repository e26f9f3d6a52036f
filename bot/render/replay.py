"""A whole game as one animated picture, with a frame a turn."""

from collections import Counter
from collections.abc import Sequence
from io import BytesIO
from itertools import pairwise, starmap
from math import dist

from PIL import Image

from bot.engine.scene import Arrow, Point, Scene, Traces
from bot.render.board import draw_board
from bot.render.deck.squares import floor_of, middle, route
from bot.render.picture import ALT_LIMIT, Picture

# These two keep the longest game well inside Discord's limit on a file.
MOST_FRAMES = 25
LARGEST_FRAME = (1200, 1200)
FRAME_MS, LAST_FRAME_MS = 1500, 4000


def draw_replay(scenes: Sequence[Scene]) -> Picture:
    *earlier, last = scenes
    step = -(-len(earlier) // (MOST_FRAMES - 1)) or 1
    shown = [*earlier[::step], last]
    boards = [_board(scene) for scene in starmap(_with_moves, pairwise([shown[0], *shown]))]
    size = max(board.width for board in boards), max(board.height for board in boards)
    first, *rest = (_frame(board, size) for board in boards)
    buffer = BytesIO()
    durations = [FRAME_MS] * len(rest) + [LAST_FRAME_MS]
    first.save(buffer, "GIF", save_all=True, append_images=rest, duration=durations, loop=0)
    alt = f"A replay of the table, turn by turn, from “{shown[0].title}” to “{last.title}”."
    return Picture(buffer.getvalue(), alt[:ALT_LIMIT])


def _with_moves(before: Scene, scene: Scene) -> Scene:
    """An arrow for each unit that has gone at least half a grid cell since the last frame."""
    starts = _places(before)
    arrows = (
        Arrow(kind="move", path=_way(scene, starts[side, label], end), side=side)
        for (side, label), end in _places(scene).items()
        if dist(starts.get((side, label), end), end) >= scene.cell / 2
    )
    return scene.marked(Traces.of(*arrows)).model_copy(update={"cropped": False})


def _way(scene: Scene, start: Point, end: Point) -> tuple[Point, ...]:
    return route(floor_of(scene.deck.sections), start, end) if scene.deck else (start, end)


def _places(scene: Scene) -> dict[tuple[int, str], Point]:
    """Units that share a label cannot be told apart, and are left out."""
    places = [((token.side, token.label), token.at) for token in scene.tokens]
    if scene.deck:
        places += [((piece.side, piece.label), middle(piece.at)) for piece in scene.deck.pieces]
    counts = Counter(name for name, _ in places)
    return {name: at for name, at in places if counts[name] == 1}


def _board(scene: Scene) -> Image.Image:
    return Image.open(BytesIO(draw_board(scene).png)).convert("RGB")


def _frame(board: Image.Image, size: tuple[int, int]) -> Image.Image:
    """Notes under the table make some boards taller, and the others are filled out to match."""
    frame = Image.new("RGB", size, board.getpixel((0, 0)))
    frame.paste(board)
    frame.thumbnail(LARGEST_FRAME)
    return frame.quantize(method=Image.Quantize.FASTOCTREE)
