"""The history that a player may see, a page at a time."""

import asyncio
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from bot.chat.controls import OPTIONS_IN_A_MENU, entered, handles
from bot.chat.game.presses import Log, LogTurn
from bot.chat.game.standing import or_which_game, way_forward
from bot.chat.host import Interaction, caller
from bot.chat.markup import markdown
from bot.chat.posts import Post, show_panel
from bot.engine.events import EVERYONE, TURN, Event
from bot.engine.wording import shortened, unmarked
from bot.referee.past.history import Record
from bot.referee.standing import Standing

LINES_ON_A_PAGE = 15
LONGEST_PAGE = 1800
# Escaping can double a line, and it must still fit a page.
LONGEST_LINE = 800


@dataclass
class Page:
    at: float
    lines: list[str] = field(default_factory=list)
    turns: list[str] = field(default_factory=list)

    def holds(self, line: str) -> bool:
        text = "\n".join((*self.lines, line))
        return len(self.lines) < LINES_ON_A_PAGE and len(text) <= LONGEST_PAGE


async def show_log(interaction: Interaction) -> None:
    async with or_which_game(interaction, Log):
        await _show(interaction, None, 0)


@handles(Log)
async def _page(interaction: Interaction, press: Log) -> None:
    await _show(interaction, press.game, press.page)


@handles(LogTurn)
async def _turn(interaction: Interaction, press: LogTurn) -> None:
    await _show(interaction, press.game, int(entered(interaction)))


async def _show(interaction: Interaction, game: int | None, number: int) -> None:
    standing, entries = await interaction.client.referee.archive.log(caller(interaction, game))
    await show_panel(interaction, _post(standing, await asyncio.to_thread(_pages, entries), number))


def _pages(entries: Sequence[Record]) -> list[Page]:
    """Filled from the end, so that the page which opens first is a full one."""
    pages: list[Page] = []
    for entry, event in _latest_first(entries):
        line = _line(entry, event)
        if not (pages and pages[-1].holds(line)):
            pages.append(Page(entry.at))
        pages[-1].at = entry.at
        pages[-1].lines.insert(0, line)
        if event.kind == TURN and not entry.undone:
            pages[-1].turns.insert(0, unmarked(event.brief))
    return pages[::-1]


def _latest_first(entries: Sequence[Record]) -> Iterator[tuple[Record, Event]]:
    return ((entry, event) for entry in reversed(entries) for event in reversed(entry.events))


def _line(entry: Record, event: Event) -> str:
    line = markdown(shortened(event.brief, LONGEST_LINE))
    return "🔒 " * (event.audience != EVERYONE) + (f"~~{line}~~" if entry.undone else line)


def _post(standing: Standing, pages: Sequence[Page], number: int) -> Post:
    game, last = standing.game, len(pages)
    number = number if 0 < number <= last else last
    page = pages[number - 1]
    steps = {1: "First", last: "Latest", number - 1: "Earlier", number + 1: "Later"}
    buttons = [
        Log(game, n).button(steps[n]) for n in sorted(steps) if n != number and 0 < n <= last
    ]
    begun = [(n, one.turns) for n, one in enumerate(pages, 1) if one.turns]
    turns = [(str(n), first, " · ".join(later)) for n, (first, *later) in begun]
    menu = [LogTurn(game).menu("Go to a turn", turns[-OPTIONS_IN_A_MENU:])] if turns else []
    heading = f"-# Log, page {number} of {last}, from <t:{int(page.at)}:f>"
    rows = [buttons, menu if last > 1 else [], way_forward(standing)]
    return Post("\n".join((heading, *page.lines)), rows)
