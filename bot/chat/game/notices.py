"""A notice as posts: one for the channel, or one for each deal in a direct message."""

from collections.abc import Iterator

from bot.chat.controls import in_rows
from bot.chat.dice.rolls import roll_buttons
from bot.chat.game.standing import waiting, way_forward
from bot.chat.markup import markdown
from bot.chat.pictures import board_picture, card_pictures, card_text, sheets
from bot.chat.posts import Post
from bot.referee.notices import Notice

MOST_ROLLS = 15


def word(notice: Notice, direct: bool) -> list[Post]:
    return list(_in_private(notice)) if direct else [_in_public(notice)]


def _in_public(notice: Notice) -> Post:
    events, standing = notice.events, notice.standing
    pictures = card_pictures([card for event in events for card in event.cards])
    rolls = list(dict.fromkeys(roll for event in events for roll in event.rolls))
    return Post(
        text="\n".join([*(markdown(event.text) for event in events), *waiting(standing)]),
        rows=[*in_rows(roll_buttons(rolls[:MOST_ROLLS])), way_forward(standing)],
        pictures=[*pictures, board_picture(notice.scene)] if notice.scene else pictures,
        ping=notice.ping,
    )


def _in_private(notice: Notice) -> Iterator[Post]:
    where = f"-# For your eyes only, from <#{notice.standing.channel}>"
    for event in notice.events:
        for sheet in sheets(event.cards) or [()]:
            yield Post(
                text=f"{markdown(event.text)}\n{where}",
                rows=[way_forward(notice.standing)],
                embeds=[card_text(sheet)] if sheet else [],
                pictures=card_pictures(sheet),
            )
