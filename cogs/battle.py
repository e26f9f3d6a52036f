"""The commands of a battle in progress."""

from discord import app_commands
from discord.ext import commands

from bot.chat.game import playing, reports
from bot.chat.host import Interaction
from bot.engine.system import MY_MOVE
from bot.referee.prompts import MOVE_UNIT
from cogs.options import completed_from


class Battle(commands.Cog):
    @app_commands.command(description="See your side's cards, datasheets or secrets, in private")
    async def hand(self, interaction: Interaction) -> None:
        await reports.show(interaction, "hand", private=True)

    @app_commands.command(description="Cast a psychic power, answer one, or pass")
    @app_commands.describe(play="A power, a card or Pass", target="What it is aimed at")
    @completed_from(MY_MOVE, "play", "target")
    async def psychic(
        self, interaction: Interaction, play: str | None = None, target: str | None = None
    ) -> None:
        await playing.play(interaction, MY_MOVE, play=play, target=target)

    @app_commands.command(description="Deploy, move or turn a unit or a token")
    @app_commands.describe(
        unit="One of your units",
        to="A square such as C4, or 24,12, 6 north, towards Orks; the list has the rest",
    )
    @completed_from(MOVE_UNIT, "unit", "to")
    async def move(
        self, interaction: Interaction, unit: str | None = None, to: str | None = None
    ) -> None:
        await playing.play(interaction, MOVE_UNIT, unit=unit, to=to)

    @app_commands.command(description="Shoot with a unit")
    @app_commands.rename(firer="unit")
    @app_commands.describe(firer="One of your units", target="The list shows each one's odds")
    @completed_from(MY_MOVE, "firer", "target")
    async def shoot(
        self, interaction: Interaction, firer: str | None = None, target: str | None = None
    ) -> None:
        await playing.play(interaction, MY_MOVE, firer=firer, target=target)

    @app_commands.command(description="See a range, a line of sight or a template, in private")
    @app_commands.rename(start="from")
    @app_commands.describe(
        start="A unit or a place", to="A unit or a place", template="One to lay there"
    )
    @completed_from("measure", "start", "to", "template")
    async def measure(
        self,
        interaction: Interaction,
        start: str | None = None,
        to: str | None = None,
        template: str | None = None,
    ) -> None:
        await playing.play(interaction, "measure", to=to, template=template, **{"from": start})

    @app_commands.command(description="Set any public fact; everyone sees the change")
    @app_commands.describe(
        what="A unit, or a figure of the game such as the turns",
        fact="What about it",
        value="Its new value",
    )
    @completed_from("adjust", "what", "fact")
    async def adjust(
        self,
        interaction: Interaction,
        what: str | None = None,
        fact: str | None = None,
        value: str | None = None,
    ) -> None:
        await playing.play(interaction, "adjust", what=what, fact=fact, value=value)

    @app_commands.command(description="Play a strategy card, a stratagem or a fate card")
    @app_commands.describe(card="One that you can play")
    @completed_from("strategy", "card")
    async def strategy(self, interaction: Interaction, card: str | None = None) -> None:
        await playing.play(interaction, "strategy", card=card)

    @app_commands.command(description="See your mission and how it stands, in private")
    async def mission(self, interaction: Interaction) -> None:
        await reports.show(interaction, "mission", private=True)

    @app_commands.command(
        description="Show the score; on your own 40,000 table, record a unit's losses"
    )
    @app_commands.describe(unit="The unit that took losses", now="Models left, or its new state")
    @completed_from("loss", "unit", "now")
    async def score(
        self, interaction: Interaction, unit: str | None = None, now: str | None = None
    ) -> None:
        if unit or now:
            await playing.play(interaction, "loss", unit=unit, now=now)
        else:
            await reports.show(interaction, "score", private=False)

    @app_commands.command(description="Show the table, and what can be changed on it")
    @app_commands.describe(close_up="Only the last action and what is around it")
    async def board(self, interaction: Interaction, close_up: bool = False) -> None:
        await reports.show_board(interaction, close_up=close_up)
