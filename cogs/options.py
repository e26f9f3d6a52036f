"""What several cogs' options have in common."""

from collections.abc import Callable
from typing import Any, TypeVar

from discord import app_commands

from bot.chat.game import playing
from bot.chat.host import Interaction

T = TypeVar("T")


def completed_from(ticket: str, *fields: str) -> Callable[[T], T]:
    """Autocomplete these options with the legal answers to the fields of the same names."""

    def completer(field: str) -> Callable[..., Any]:
        async def complete(interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
            return await playing.complete(interaction, ticket, field, typed)

        return complete

    return app_commands.autocomplete(**{field: completer(field) for field in fields})
