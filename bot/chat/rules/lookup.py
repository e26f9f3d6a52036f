"""Looking up a rule and rolling on a table, by command or by button."""

from dataclasses import replace
from functools import lru_cache

from discord import app_commands

from bot.chat.controls import OPTIONS_IN_A_MENU, entered, handles
from bot.chat.dice.rolls import roll_post
from bot.chat.host import Interaction, caller
from bot.chat.posts import reply, show_panel
from bot.chat.rules.answers import entry_post, layout_post, miss_post, result_post
from bot.chat.rules.presses import LayOut, Open, Pick, RollOnTable, Share
from bot.chat.suggestions import suggestions
from bot.compendium.search import Match
from bot.referee.library.shelf import Shelf, bundled_shelf
from bot.refusal import Refusal

MOST_NEAREST = 5
SEARCHES_KEPT = 256
# A roll cannot be taken back, so it needs a match that is close and well ahead of the next.
CLOSE_SCORE, CLEAR_LEAD = 0.7, 1.15

Choices = list[app_commands.Choice[str]]


async def look_up(interaction: Interaction, query: str, *, private: bool) -> None:
    shelf = await _shelf(interaction)
    picked = shelf.index.get(query)
    matches = [Match(picked, 1, good=True)] if picked else _best(shelf, query)[:MOST_NEAREST]
    if matches and matches[0].good:
        entry = shelf.entry(matches[0].entry.id)
        await reply(interaction, entry_post(shelf, entry, private=private), private=private)
    else:
        nearest = [Open(match.entry.id).button(shelf.label(match.entry)) for match in matches]
        await reply(interaction, miss_post("rule", nearest), private=True)


async def roll_on_table(interaction: Interaction, query: str, modifier: int) -> None:
    shelf = await _shelf(interaction)
    matches = _tables(shelf, query)[:MOST_NEAREST]
    picked = matches and query in (matches[0].entry.id, shelf.label(matches[0].entry))
    if picked or _is_clear(matches):
        await _roll(interaction, RollOnTable(matches[0].entry.id, modifier))
    else:
        nearest = [
            RollOnTable(match.entry.id, modifier).button(f"🎲 {shelf.label(match.entry)}")
            for match in matches
        ]
        await reply(interaction, miss_post("single table", nearest), private=True)


async def complete_rule(interaction: Interaction, typed: str) -> Choices:
    shelf = await _shelf(interaction)
    return choices(shelf, _best(shelf, typed))


async def complete_table(interaction: Interaction, typed: str) -> Choices:
    shelf = await _shelf(interaction)
    return choices(shelf, _tables(shelf, typed))


def choices(shelf: Shelf, matches: list[Match]) -> Choices:
    return suggestions((shelf.label(match.entry), match.entry.id) for match in matches)


def _best(shelf: Shelf, query: str) -> list[Match]:
    if shelf.packs:
        return shelf.search(query, OPTIONS_IN_A_MENU)
    return _best_in_books(query, shelf.game_book)


@lru_cache(SEARCHES_KEPT)
def _best_in_books(query: str, game_book: str | None) -> list[Match]:
    """A typed query has nearly always just been searched, for its suggestions."""
    return replace(bundled_shelf(), game_book=game_book).search(query, OPTIONS_IN_A_MENU)


def _is_clear(matches: list[Match]) -> bool:
    best, second, *_ = [*(match.score for match in matches), 0, 0]
    return best >= CLOSE_SCORE and best >= CLEAR_LEAD * second


def _tables(shelf: Shelf, query: str) -> list[Match]:
    return [match for match in shelf.search(query) if match.entry.table]


async def _shelf(interaction: Interaction) -> Shelf:
    return await interaction.client.referee.library.shelf(caller(interaction))


@handles(RollOnTable)
async def _roll(interaction: Interaction, press: RollOnTable) -> None:
    shelf = await _shelf(interaction)
    entry = shelf.entry(press.entry)
    if not entry.table:
        raise Refusal("That entry no longer has a table. /table lists those that do.")
    dice = entry.table.dice + (f"{press.modifier:+}" if press.modifier else "")
    rolls = interaction.client.referee.rolls
    roll = await rolls.roll(caller(interaction), dice, entry.title, private=False)
    post = result_post(shelf, entry, roll_post(roll).text, roll.total, press.modifier)
    await reply(interaction, post, private=False)


@handles(LayOut)
async def _lay_out(interaction: Interaction, press: LayOut) -> None:
    generator = (await _shelf(interaction)).entry(press.entry)
    layout = await interaction.client.referee.library.lay_out(generator)
    await reply(interaction, layout_post(generator, layout), private=False)


@handles(Open)
async def _open(interaction: Interaction, press: Open) -> None:
    """Browsing is private, so that it does not fill the channel."""
    shelf = await _shelf(interaction)
    post = entry_post(shelf, shelf.entry(press.entry), press.page, private=True)
    await show_panel(interaction, post)


@handles(Pick)
async def _pick(interaction: Interaction, _: Pick) -> None:
    await _open(interaction, Open(entered(interaction)))


@handles(Share)
async def _share(interaction: Interaction, press: Share) -> None:
    shelf = await _shelf(interaction)
    await reply(interaction, entry_post(shelf, shelf.entry(press.entry), press.page), private=False)
