"""Cards and boards as parts of a post."""

from collections.abc import Sequence
from functools import partial

import discord

from bot.chat.controls import fitted, in_batches
from bot.chat.markup import escaped
from bot.chat.painter import Drawing, Kept
from bot.engine.scene import Card, Scene
from bot.engine.wording import shortened
from bot.render.board import draw_board
from bot.render.cards import draw_cards

CARDS_ON_A_SHEET = 4
LONGEST_NAME, LONGEST_FIELD = 256, 1024

Attachment = tuple[str, Drawing]


def sheets(cards: Sequence[Card]) -> list[Sequence[Card]]:
    return in_batches(cards, CARDS_ON_A_SHEET)


def card_pictures(cards: Sequence[Card]) -> list[Attachment]:
    numbered = enumerate(sheets(cards), 1)
    return [(f"cards-{number}.png", _drawing(sheet)) for number, sheet in numbered]


def _drawing(sheet: Sequence[Card]) -> Drawing:
    """A hand is seldom seen twice, and would push out the single cards."""
    draw = partial(draw_cards, sheet)
    return Kept(sheet[0], draw) if len(sheet) == 1 else draw


def board_picture(scene: Scene) -> Attachment:
    return "board.png", partial(draw_board, scene)


def card_text(cards: Sequence[Card]) -> discord.Embed:
    """The same cards in words, for small screens and screen readers."""
    embed = discord.Embed()
    for card in cards:
        title = f"{card.title} ×{card.count}" if card.count > 1 else card.title
        note = f"\n*{shortened(escaped(card.note), LONGEST_FIELD // 2)}*" if card.note else ""
        embed.add_field(
            name=fitted(escaped(" · ".join((title, *card.badges))), LONGEST_NAME),
            value=fitted(escaped(card.text), LONGEST_FIELD - len(note)) + note,
            inline=False,
        )
    return embed
