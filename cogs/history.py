"""The commands that every game shares for looking back."""

from discord import app_commands
from discord.ext import commands

from bot.chat.game import archive, log
from bot.chat.host import Interaction


class History(commands.Cog):
    @app_commands.command(description="Page through this game's history, in private")
    async def log(self, interaction: Interaction) -> None:
        await log.show_log(interaction)

    @app_commands.command(description="List your games, with those that wait for you first")
    async def games(self, interaction: Interaction) -> None:
        await archive.show_games(interaction)
