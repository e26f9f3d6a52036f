"""An entry of the books as a message."""

from discord import app_commands

from bot.chat.host import Interaction
from bot.chat.markup import escaped
from bot.chat.pictures import card_pictures
from bot.chat.posts import Post, reply
from bot.chat.suggestions import suggestions
from bot.compendium.books import load_book
from bot.compendium.search import bundled_index
from bot.engine.events import face
from bot.refusal import Refusal


async def look_up(interaction: Interaction, query: str) -> None:
    matches = bundled_index().search(query, limit=1)
    if not (matches and matches[0].good):
        raise Refusal("No rule matches that. Try another word, and pick from the list.")
    entry = matches[0].entry
    text = f"**{escaped(entry.title)}**\n{escaped(entry.fill(entry.text))}"
    pictures = card_pictures([face(entry)] if entry.deck else [])
    await reply(interaction, Post(text, pictures=pictures), private=False)


def complete(typed: str) -> list[app_commands.Choice[str]]:
    entries = (match.entry for match in bundled_index().search(typed))
    return suggestions((f"{e.title} · {load_book(e.book).title}", e.id) for e in entries)
