"""The commands of a battle in progress."""

from discord import app_commands
from discord.ext import commands

from bot.chat.game import playing, reports
from bot.chat.host import Interaction
from bot.engine.system import MY_MOVE
from cogs.options import completed_from


class Battle(commands.Cog):
    @app_commands.command(description="See your cards, in private")
    async def hand(self, interaction: Interaction) -> None:
        await reports.show(interaction, "hand", private=True)

    @app_commands.command(description="Make your move: start the phase, cast, nullify or pass")
    @app_commands.describe(play="A power, a warp card or Pass", target="What it is aimed at")
    @completed_from(MY_MOVE, "play", "target")
    async def psychic(
        self, interaction: Interaction, play: str | None = None, target: str | None = None
    ) -> None:
        await playing.play(interaction, MY_MOVE, play=play, target=target)

    @app_commands.command(description="Play a strategy card")
    @app_commands.describe(card="One that you hold")
    @completed_from("strategy", "card")
    async def strategy(self, interaction: Interaction, card: str | None = None) -> None:
        await playing.play(interaction, "strategy", card=card)

    @app_commands.command(description="See your mission and what it has earned, in private")
    async def mission(self, interaction: Interaction) -> None:
        await reports.show(interaction, "mission", private=True)

    @app_commands.command(description="Show the victory points, or record a unit's losses")
    @app_commands.describe(unit="The unit that took losses", now="Models left, or its new state")
    @completed_from("loss", "unit", "now")
    async def score(
        self, interaction: Interaction, unit: str | None = None, now: str | None = None
    ) -> None:
        if unit or now:
            await playing.play(interaction, "loss", unit=unit, now=now)
        else:
            await reports.show(interaction, "score", private=False)

    @app_commands.command(description="Show the table, or move a unit on it")
    @app_commands.describe(
        unit="The unit to move", to="Inches from the left edge and the top edge, such as 24,12"
    )
    @completed_from("place", "unit")
    async def board(
        self, interaction: Interaction, unit: str | None = None, to: str | None = None
    ) -> None:
        if unit or to:
            await playing.play(interaction, "place", unit=unit, to=to)
        else:
            await reports.show_board(interaction)
