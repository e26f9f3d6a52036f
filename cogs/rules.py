"""Looking things up, with or without a game."""

from discord import app_commands
from discord.ext import commands

from bot.chat.host import Interaction
from bot.chat.rules import lookup


class Rules(commands.Cog):
    @app_commands.command(description="Look up a rule or a card")
    @app_commands.describe(query="A name or a question")
    async def rules(self, interaction: Interaction, query: str) -> None:
        await lookup.look_up(interaction, query)

    @rules.autocomplete("query")
    async def _complete(self, _: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        return lookup.complete(typed)
