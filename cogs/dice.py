"""Dice, with or without a game."""

from discord import app_commands
from discord.ext import commands

from bot.chat.dice import rolls
from bot.chat.host import Interaction


class Dice(commands.Cog):
    @app_commands.command(description="Roll dice")
    @app_commands.describe(dice="Such as 2d6+1, or 10d6 4+ to count successes")
    async def roll(self, interaction: Interaction, dice: str) -> None:
        await rolls.roll(interaction, dice)
