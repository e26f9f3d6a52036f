"""An entry, or a result on a table, as a message."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache

import discord

from bot.chat.controls import (
    BUTTONS_IN_A_ROW,
    MOST_ROWS,
    OPTIONS_IN_A_MENU,
    Item,
    Rows,
    in_batches,
    in_rows,
)
from bot.chat.dice.rolls import roll_buttons
from bot.chat.markup import chunks, escaped, markdown
from bot.chat.pictures import board_picture, card_pictures
from bot.chat.posts import Post
from bot.chat.rules.presses import LayOut, Open, Pick, RollOnTable, Share
from bot.compendium.entry import Entry
from bot.engine.events import face, rolls_of
from bot.engine.wording import bold, listed
from bot.games.netepic.terrain.generators import is_generator
from bot.referee.library import wording
from bot.referee.library.shelf import Shelf, bundled_shelf
from bot.tabletop.ground.layout import Layout

LONGEST_PAGE = 4000
MOST_LINK_BUTTONS = 2 * BUTTONS_IN_A_ROW
# Room for every entry of the books.
POSTS_KEPT = 1500


def formatted(text: str) -> str:
    return "\n".join(map(markdown, text.split("\n")))


def entry_post(shelf: Shelf, entry: Entry, page: int = 1, *, private: bool = False) -> Post:
    if shelf.is_as_bundled:
        return _bundled_post(entry.id, page, private)
    return _entry_post(shelf, entry, page, private)


@lru_cache(POSTS_KEPT)
def _bundled_post(entry: str, page: int, private: bool) -> Post:
    shelf = bundled_shelf()
    return _entry_post(shelf, shelf.entry(entry), page, private)


def _entry_post(shelf: Shelf, entry: Entry, page: int, private: bool) -> Post:
    pages = list(chunks(formatted(wording.answer(shelf, entry)), LONGEST_PAGE))
    page = min(page, len(pages))
    actions = [RollOnTable(entry.id).primary("🎲 Roll on this table")] if entry.table else []
    actions += _lay_out(entry)
    if len(pages) > 1:
        following = page % len(pages) + 1
        actions.append(Open(entry.id, following).button(f"Page {following} of {len(pages)}"))
    if private:
        actions.append(Share(entry.id, page).button("Show everyone"))
    embed = discord.Embed(title=escaped(entry.title), description=pages[page - 1])
    embed.set_author(name=wording.place(shelf, entry))
    embed.set_footer(text=wording.source(shelf, entry))
    return Post(
        embeds=[embed],
        rows=_controls([actions, roll_buttons(rolls_of(entry)), *_links(shelf, entry)]),
        pictures=card_pictures([face(entry, entry.copies)] if entry.deck and page == 1 else []),
    )


def result_post(shelf: Shelf, table: Entry, rolled: str, score: int, modifier: int) -> Post:
    """`rolled` shows the dice. A result that is an entry of its own is shown whole."""
    assert table.table
    row = table.table.row(score)
    text = f"{rolled}\n{formatted(wording.result(shelf, table, row, score))}"
    actions = [
        RollOnTable(table.id, modifier).button("Roll again"),
        Open(table.id).button("Whole table"),
        *_lay_out(table),
    ]
    for entry in shelf.entries([table.full_id(row.entry)]):
        post = entry_post(shelf, entry)
        return replace(post, text=text, rows=_controls([actions, *post.rows]))
    origin = escaped(f"{wording.place(shelf, table)}. {wording.source(shelf, table)}")
    return Post(f"{text}\n-# {origin}", [actions, roll_buttons(rolls_of(table))])


def layout_post(generator: Entry, layout: Layout) -> Post:
    titles = Counter(piece.title for piece in layout.terrain)
    pieces = (f"{title} ×{count}" if count > 1 else title for title, count in titles.items())
    text = markdown(f"{bold(layout.title)}, {layout.size}: {listed(pieces)}.")
    actions = [
        LayOut(generator.id).primary("🗺️ Lay out another"),
        Open(generator.id).button("The generator and its terrain"),
    ]
    return Post(text, [actions], pictures=[board_picture(layout.scene())])


def _lay_out(entry: Entry) -> list[Item]:
    return [LayOut(entry.id).button("🗺️ Lay out a battlefield")] if is_generator(entry) else []


def miss_post(what: str, nearest: Sequence[Item]) -> Post:
    advice = "These are the nearest:" if nearest else "Try another word, and pick from the list."
    return Post(f"No {what} matches that well. {advice}", [[button] for button in nearest])


def _links(shelf: Shelf, entry: Entry) -> Rows:
    """Namesakes and related entries are buttons. A table's results, and any excess, are menus."""
    near = [other.id for other in shelf.index.namesakes(entry)]
    near += map(entry.full_id, entry.related)
    on_buttons = shelf.entries(near)[:MOST_LINK_BUTTONS]
    shown = {other.id for other in on_buttons}
    rest = shelf.entries(one for one in (*near, *entry.references()) if one not in shown)
    buttons = [
        Open(other.id).button(other.title if other.book == entry.book else shelf.label(other))
        for other in on_buttons
    ]
    menus = [_menu(shelf, some, n) for n, some in enumerate(in_batches(rest, OPTIONS_IN_A_MENU))]
    return [*in_rows(buttons), *([menu] for menu in menus)]


def _menu(shelf: Shelf, entries: Iterable[Entry], number: int) -> Item:
    options = [(entry.id, entry.title, wording.place(shelf, entry)) for entry in entries]
    return Pick(number).menu("More entries…" if number else "Read an entry…", options)


def _controls(rows: Rows) -> Rows:
    """As many rows as fit. Discord refuses a message in which two controls mean the same."""
    first_use = {item["custom_id"]: item for row in reversed(rows) for item in reversed(row)}
    distinct = ([item for item in row if first_use[item["custom_id"]] is item] for row in rows)
    return [row for row in distinct if row][:MOST_ROWS]
