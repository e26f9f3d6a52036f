"""A deck plan in words."""

from collections.abc import Iterable

from bot.engine.scene import DeckPlan, Entrance, Grid, Marker, Piece, Scene, Square
from bot.render.alt import cut, listed, marks_in_words, view_in_words
from bot.render.deck.plan import TURN, facing_of
from bot.render.deck.squares import middle, neighbours
from bot.render.deck.tags import MOST_LETTERS
from bot.render.frame import Frame
from bot.render.paint.inks import LIVERIES
from bot.render.picture import ALT_LIMIT

COMPASS = ("N", "NE", "E", "SE", "S", "SW", "W", "NW")
# A piece's place and what leads in its facing, from the fullest to the tersest.
WORDINGS = (("{name} at {square}", "facing "), ("at {square}", ""), ("{square}", ""))
SURROUNDINGS = ALT_LIMIT // 3  # the most that is kept from the pieces for all else


def describe_deck(scene: Scene, deck: DeckPlan, frame: Frame) -> str:
    """The traces come first, then pieces, in fewer words if room is short."""
    grid = frame.grid
    alt = f"{cut(scene.title, 100)}. {view_in_words(frame)}."
    named = [marker for marker in scene.traces.markers if marker.kind == "disc"]
    marks = [mark for mark in scene.traces.marks if mark not in named]
    alt += listed("Shown", marks_in_words(marks, grid), ALT_LIMIT // 4)
    alt += listed("Marked", [grid.cell_of(marker.at) for marker in named], ALT_LIMIT // 8)
    rest = _surroundings(scene, deck, grid)
    kept = min(SURROUNDINGS, sum(len(listed(*part, ALT_LIMIT)) for part in rest))
    sides = [(n, cut(name, 32)) for n, name in enumerate(scene.sides[: len(LIVERIES)])]
    forces = [(name, [piece for piece in deck.pieces if piece.side == n]) for n, name in sides]
    # The smaller force leaves what it does not need to the other.
    for done, (name, pieces) in enumerate(sorted(forces, key=lambda force: len(force[1]))):
        room = (ALT_LIMIT - kept - len(alt)) // (len(forces) - done)
        for wording in WORDINGS:
            words = [_piece(piece, grid, *wording) for piece in pieces]
            if len(f" {name}: {'; '.join(words)}.") <= room:
                break
        alt += listed(name, words or ["none in view"], room)
    for heading, items in rest:
        alt += listed(heading, items, ALT_LIMIT - len(alt))
    return alt


def _surroundings(scene: Scene, deck: DeckPlan, grid: Grid) -> list[tuple[str, list[str]]]:
    doors: dict[str, list[str]] = {}
    for door in deck.doors:
        doors.setdefault(door.state, []).append(grid.cell_of(middle(door.at)))
    lanes = zip(scene.sides, deck.lanes, strict=False)
    lasting = (m for m in scene.lasting.marks if not (isinstance(m, Marker) and m.kind == "disc"))
    return [
        ("Fire", _stretches(deck.fires, grid)),
        ("In play", marks_in_words([*lasting], grid)),
        *((f"Covered by {cut(name, 32)}", _stretches(lane, grid)) for name, lane in lanes),
        ("Doors", [f"{state} at {', '.join(cells)}" for state, cells in doors.items()]),
        ("Entrances", [_entrance(entrance, grid) for entrance in deck.entrances]),
        ("Notes", [cut(note, 100) for note in scene.notes]),
    ]


def _piece(piece: Piece, grid: Grid, place: str, faces: str) -> str:
    facing = facing_of(piece)
    facts = ", ".join(cut(fact, 24) for fact in (*piece.states, piece.badge) if fact)
    words = (
        cut(piece.label, MOST_LETTERS),
        place.format(name=cut(piece.name, 32), square=grid.cell_of(middle(piece.at))),
        "" if facing is None else faces + COMPASS[facing // TURN],
        f"({cut(facts, 60)})" if facts else "",
    )
    return " ".join(filter(None, words))


def _entrance(entrance: Entrance, grid: Grid) -> str:
    waiting = f" ({entrance.waiting} waiting)" if entrance.waiting > 0 else ""
    return f"{cut(entrance.label, 24)} at {grid.cell_of(middle(entrance.at))}{waiting}"


def _stretches(squares: Iterable[Square], grid: Grid) -> list[str]:
    """Squares that join are named together, by the first and the last."""
    left, stretches = set(squares), []
    while left:
        joined = [min(left)]
        left -= {*joined}
        for square in joined:
            joined += (beside := left.intersection(neighbours(square)))
            left -= beside
        ends = dict.fromkeys(grid.cell_of(middle(end)) for end in (min(joined), max(joined)))
        stretches.append(" to ".join(ends))
    return stretches
