"""Looking things up, with or without a game."""

from discord import app_commands
from discord.ext import commands

from bot.chat.host import Interaction
from bot.chat.rules import lookup
from cogs.options import anywhere


class Rules(commands.Cog):
    @app_commands.command(description="Look up a rule, card, unit or table")
    @app_commands.describe(query="A name or a question", private="Show the answer only to you")
    @app_commands.autocomplete(query=lookup.complete_rule)
    @anywhere
    async def rules(self, interaction: Interaction, query: str, private: bool = False) -> None:
        await lookup.look_up(interaction, query, private=private)

    @app_commands.command(description="Roll on a table and read the result")
    @app_commands.describe(table="Such as 'Eadbangerz or weather", modifier="Added to the score")
    @app_commands.autocomplete(table=lookup.complete_table)
    @anywhere
    async def table(
        self, interaction: Interaction, table: str, modifier: app_commands.Range[int, -99, 99] = 0
    ) -> None:
        await lookup.roll_on_table(interaction, table, modifier)
