"""The strip under a deck plan that names the signs in view."""

from collections import defaultdict
from collections.abc import Iterator

from bot.engine.scene import DeckPlan
from bot.render.alt import cut
from bot.render.captions import MARGIN, flow
from bot.render.deck import fittings, looks, tags
from bot.render.memory import among_figures
from bot.render.paint.canvas import Canvas, Sprite
from bot.render.paint.geometry import Box
from bot.render.paint.inks import Ink, livery_of
from bot.render.paint.text import SHADES, Font

Entry = tuple[Sprite, str]

WORDS = Font("Regular", 38, SHADES)
ICON, INDENT, ROW = 36, 56, 54
MOST_WORDS = 6  # of states without a mark of their own


def key(deck: DeckPlan, sides: tuple[str, ...], width: int) -> Canvas:
    return _strip((*_states(deck), *_fittings(deck, sides)), width)


def _states(deck: DeckPlan) -> Iterator[Entry]:
    """Words that share the one mark say whom they are about."""
    marks = {tags.mark_of(state) for piece in deck.pieces for state in piece.states}
    for name in sorted(marks - {tags.OTHER}):
        yield tags.mark(name, ICON // 2), name
    bearers = defaultdict(list)
    for piece in deck.pieces:
        for state in piece.states:
            if tags.mark_of(state) == tags.OTHER:
                bearers[cut(state, 24)].append(cut(piece.label, tags.MOST_LETTERS))
    words = [f"{state}: {', '.join(labels)}" for state, labels in bearers.items()]
    if len(words) > MOST_WORDS:
        words[MOST_WORDS - 1 :] = [f"and {len(words) - MOST_WORDS + 1} more"]
    for line in words:
        yield tags.mark(tags.OTHER, ICON // 2), line


def _fittings(deck: DeckPlan, sides: tuple[str, ...]) -> Iterator[Entry]:
    for side in sorted({piece.side for piece in deck.pieces if piece.look == "blip"}):
        yield looks.figure("blip", livery_of(side), ICON, 0), "hidden blip"
    for state in sorted({door.state for door in deck.doors}):
        yield fittings.door(state, ICON, True), f"{state} door"
    if deck.fires:
        yield fittings.fire(ICON), "fire"
    for side, (name, lane) in enumerate(zip(sides, deck.lanes, strict=False)):
        if lane:
            yield fittings.lane(livery_of(side), ICON), f"covered by {cut(name, 24)}"


@among_figures
def _strip(entries: tuple[Entry, ...], width: int) -> Canvas:
    lines = [WORDS.fit(words, width - 2 * MARGIN - INDENT) for _, words in entries]
    spots, rows = flow([[line] for line in lines], width, INDENT, WORDS)
    canvas = Canvas.blank(width, rows * ROW, Ink.NIGHT)
    for (icon, _), line, (left, row) in zip(entries, lines, spots, strict=True):
        centre = left + ICON / 2 + 2, (row + 0.5) * ROW
        canvas.wash(Box.around(centre, ICON + 4, ICON + 4), Ink.STEEL)
        canvas.centre(icon, centre)
        canvas.stamp(_lettered(line), (left + INDENT - 4, centre[1] - WORDS.height / 2))
    return canvas


@among_figures
def _lettered(line: str) -> Sprite:
    return Sprite.of(WORDS.letter(line, Ink.MIST))
