"""Pictures in words, within Discord's limit on alt text."""

from collections import Counter
from collections.abc import Sequence

from bot.engine.scene import Area, Arrow, Card, Grid, Marker, Scene, Token
from bot.render.frame import SQUARES, Frame
from bot.render.paint.inks import LIVERIES
from bot.render.paint.text import plain
from bot.render.picture import ALT_LIMIT
from bot.render.table.units import figure_of

SURFACES = {"in": "inch table", "cm": "cm table", SQUARES: "deck plan"}


def describe_board(scene: Scene, frame: Frame) -> str:
    """The traces come first, then units; all else shares what room they leave."""
    grid = frame.grid
    tokens = [token for token in scene.tokens if frame.zoom == 1 or figure_of(token, frame).discs]
    alt = f"{cut(scene.title, 100)}. {view_in_words(frame)}."
    alt += listed("Shown", marks_in_words(scene.traces.marks, grid), ALT_LIMIT // 3)
    sides = list(zip(scene.sides, LIVERIES, strict=False))
    for side, (name, livery) in enumerate(sides):
        units = [_unit(token, grid) for token in tokens if token.side == side and token.bases]
        room = (ALT_LIMIT - len(alt)) // (len(sides) - side)
        alt += listed(f"{cut(name, 32)} ({livery.description})", units or ["none in view"], room)
    terrain = [piece for piece in scene.terrain if frame.stage.holds(frame.pixel(piece.centre))]
    for heading, items in (
        ("In play", marks_in_words(scene.lasting.marks, grid)),
        ("Notes", [cut(note, 100) for note in scene.notes]),
        ("Terrain", [f"{piece.name} at {grid.cell_of(piece.centre)}" for piece in terrain]),
    ):
        alt += listed(heading, items, ALT_LIMIT - len(alt))
    return alt


def describe_cards(cards: Sequence[Card]) -> str:
    """Each card gets an equal share, and short ones leave the rest to the others."""
    texts = [_card(card) for card in cards]
    room = ALT_LIMIT - len(texts)
    for done, index in enumerate(sorted(range(len(texts)), key=lambda n: len(texts[n]))):
        texts[index] = cut(texts[index], room // (len(texts) - done))
        room -= len(texts[index])
    return "\n".join(texts)


def _card(card: Card) -> str:
    copies = f" ×{card.count}" if card.count > 1 else ""
    facts = ", ".join((card.deck_title, *card.badges))
    return plain(f"{cut(card.title, 80)}{copies} ({facts}): {card.text} {card.note}")


def view_in_words(frame: Frame) -> str:
    grid, shown = frame.grid, frame.shown.grown(-1)
    first, last = (grid.cell_of(frame.place(corner)) for corner in (shown[:2], shown[2:]))
    table = f"{grid.width:g} by {grid.depth:g} {SURFACES[frame.unit]}"
    return f"{'The' if frame.zoom == 1 else 'A close-up of the'} {table}, {first} to {last}"


def _unit(token: Token, grid: Grid) -> str:
    facts = (
        f"×{len(token.bases)}" if len(token.bases) > 1 else "",
        "(psyker)" if token.psyker else "",
        f"({cut(token.remarks, 24)})" if token.remarks else "",
        f"at {grid.cell_of(token.at)}",
    )
    return " ".join((cut(token.label, 32), *filter(None, facts)))


def marks_in_words(marks: Sequence[Area | Arrow | Marker], grid: Grid) -> list[str]:
    """Marks that read alike, such as the fallen in one cell, are counted."""
    counts = Counter(_mark(mark, grid) for mark in marks)
    return [f"{count} × {words}" if count > 1 else words for words, count in counts.items()]


def _mark(mark: Area | Arrow | Marker, grid: Grid) -> str:
    name = f"{mark.kind} ({cut(mark.label, 40)})" if mark.label else mark.kind
    match mark:
        case Arrow(path=(start, *_, end)) | Area(outline=(start, end)):
            return f"{name} from {grid.cell_of(start)} to {grid.cell_of(end)}"
        case Area(outline=(middle,)) if mark.radius > 0:
            return f"{name} within {round(mark.radius, 1):g} of {grid.cell_of(middle)}"
        case Marker() | Area(outline=(_, *_)):
            return f"{name} at {grid.cell_of(mark.at)}"
    return name


def listed(heading: str, items: list[str], room: int) -> str:
    """As many whole items as fit, and a count of the rest."""
    for shown in range(min(len(items), 60), 0, -1):
        rest = [f"and {len(items) - shown} more"] if shown < len(items) else []
        sentence = f" {heading}: {'; '.join(items[:shown] + rest).rstrip('.')}."
        if len(sentence) <= room:
            return sentence
    return ""


def cut(text: str, length: int) -> str:
    line = plain(text)
    return line if len(line) <= length else line[: length - 1] + "…"
