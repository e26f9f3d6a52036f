"""Any field of any game as buttons and menus."""

from collections.abc import Sequence
from typing import Any

from bot.chat.controls import (
    BUTTONS_IN_A_ROW,
    MOST_ROWS,
    OPTIONS_IN_A_MENU,
    Item,
    Rows,
    in_batches,
    in_rows,
)
from bot.chat.game.presses import Ask, Enter, Pick, Type, TypePlace
from bot.chat.game.standing import PAUSED, at_hand
from bot.chat.markup import markdown
from bot.chat.pictures import board_picture
from bot.chat.posts import Post
from bot.engine.fields import Choice, Number, Option, Place, Subset, Text
from bot.referee.prompts import NO_DRAFT, Prompt

# Two rows at the foot leave three, which any field can do with. More… has every move.
MOST_BESIDE = 8
FEW_OPTIONS = 4
# Buttons past both of these would push their own question off a phone's screen.
MOST_LONG_BUTTONS, MOST_LETTERS = 15, 250
# Options that decline are grey, so that a thumb does not take them for a play.
DECLINING = ("pass", "allow", "other", "none")


def prompt_post(prompt: Prompt, page: int = 0, lead: Sequence[str] = ()) -> Post:
    if prompt.draft == NO_DRAFT:
        others = [Ask(prompt.game, move).button(label) for move, label in prompt.beside]
    else:
        others = [Ask(prompt.game, prompt.ticket).button("Back")]
    foot = in_rows([*others[:MOST_BESIDE], *at_hand(prompt)])
    if prompt.complaint:
        lead = [f"⚠️ {markdown(prompt.complaint)}"]
    lines = (
        *lead,
        *[PAUSED] * prompt.paused,
        *map(markdown, prompt.glance),
        markdown(prompt.field.prompt),
    )
    pictures = [board_picture(prompt.scene)] if prompt.scene else []
    controls = Controls(prompt, room=BUTTONS_IN_A_ROW * (MOST_ROWS - len(foot)))
    return Post("\n".join(lines), [*controls.rows(page), *foot], pictures=pictures)


def option_buttons(where: tuple[int, str, str, str], options: Sequence[Option[Any]]) -> list[Item]:
    buttons = [Pick(*where, option.key).primary(option.caption) for option in options]
    if len(options) > 1 and options[-1].key in DECLINING:
        buttons[-1] = Pick(*where, options[-1].key).button(options[-1].caption)
    return buttons


def is_crowd(options: Sequence[Option[Any]]) -> bool:
    captions = [option.caption for option in options if not option.featured]
    return len(captions) > MOST_LONG_BUTTONS and sum(map(len, captions)) > MOST_LETTERS


class Controls:
    def __init__(self, prompt: Prompt, room: int) -> None:
        """There is `room` for so many buttons."""
        self.prompt, self.room = prompt, room
        self.where = (prompt.game, prompt.ticket, prompt.draft, prompt.field.name)

    def rows(self, page: int) -> Rows:
        match field := self.prompt.field:
            case Choice():
                return self._one_of(field.offered, page)
            case Subset():
                return self._subset(field)
            case Number():
                return self._number(field)
            case Place():
                typing = TypePlace(*self.where).primary("Type a place")
                return self._one_of(field.offered, page, typing)
            case Text():
                usual = [self._pick(field.as_it_is, field.default)] * bool(field.default)
                return [[self._type("Type it"), *usual]]

    def _pick(self, answer: str, label: str) -> Item:
        return Pick(*self.where, answer).primary(label)

    def _type(self, label: str) -> Item:
        return Type(*self.where).primary(label)

    def _one_of(self, options: Sequence[Option[Any]], page: int, *typing: Item) -> Rows:
        """A button each. Without room for that, all but the featured ones fold into a menu."""
        fits = len(options) + len(typing) <= self.room and not is_crowd(options)
        # The way to decline comes last, and is on every page.
        declines = option_buttons(self.where, options[-2:])[1:] * (options[-1].key in DECLINING)
        options = options[: len(options) - len(declines)]
        if fits:
            picks = (self._pick(option.key, option.caption) for option in options)
            return in_rows([*picks, *typing, *declines])
        featured = [option for option in options if option.featured]
        del featured[self.room - 2 * BUTTONS_IN_A_ROW :]
        pages = in_batches([one for one in options if one not in featured], OPTIONS_IN_A_MENU)
        page %= len(pages)
        turn = Ask(*self.where[:-1], page + 1).button(f"Next page ({page + 1} of {len(pages)})")
        what = "a place" if typing else "one"
        return [
            *in_rows(option_buttons(self.where, featured)),
            [self._menu(f"Or choose {what}" if featured else f"Choose {what}", pages[page])],
            [*typing, *[turn] * (len(pages) > 1), *declines],
        ]

    def _number(self, field: Number) -> Rows:
        allowed = range(field.low, field.high + 1)
        few = len(allowed) <= (2 * BUTTONS_IN_A_ROW if field.usual else self.room)
        numbers = allowed if few else [number for number in field.usual if number in allowed]
        buttons = [self._pick(str(number), str(number)) for number in numbers]
        return in_rows(buttons if few else [*buttons, self._type("Type a number")])

    def _subset(self, field: Subset[Any]) -> Rows:
        options = field.offered
        none = [self._pick(field.default, "None")] * field.offers_none
        if len(options) == 1:
            return [[self._pick(options[0].key, options[0].label), *none]]
        # One tap serves the usual answers; the menu serves the rest.
        singles = [
            self._pick(o.key, f"Only {o.label}") for o in options if len(options) <= FEW_OPTIONS
        ]
        menu = [self._menu("Choose several", options, many=True)] if len(options) > 2 else []
        everything = [self._pick(field.everything, "All")] * field.offers_all
        return [[*everything, *none], singles, menu]

    def _menu(self, hint: str, options: Sequence[Option[Any]], many: bool = False) -> Item:
        return Enter(*self.where).menu(hint, ((o.key, o.label, o.detail) for o in options), many)
