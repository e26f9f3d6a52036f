"""/game: a game's life, from opening it to ending it."""

import discord
from discord import app_commands
from discord.app_commands import Choice
from discord.ext import commands

from bot.chat.game import archive, lobby, pace, playing, preferences, relocating, reports, undo
from bot.chat.host import Interaction
from bot.engine.state import SIDES
from bot.games.systems import SYSTEMS
from bot.referee.orders import ORDERS
from bot.referee.pace.profiles import Wishes
from cogs.options import completed_from

USUAL_GAME = next(iter(SYSTEMS))
MODES = {mode: name for system in SYSTEMS.values() for mode, name in system.modes.items()}
Wish = app_commands.Range[str, 1, preferences.LONGEST_WISH]


class Game(commands.GroupCog, name="game", description="Open, run and end a game"):
    @app_commands.command(description="Open a game in this channel")
    @app_commands.describe(
        game="Dark Millennium, if you leave it out. /help describes them",
        table="For 40,000 and NetEpic, where the models stand: in Discord, if you leave it out",
    )
    @app_commands.choices(
        game=[Choice(name=system.title, value=system.id) for system in SYSTEMS.values()],
        table=[Choice(name=name, value=mode) for mode, name in MODES.items()],
    )
    async def new(
        self, interaction: Interaction, game: str = USUAL_GAME, table: str | None = None
    ) -> None:
        await lobby.open_game(interaction, game, table)

    @app_commands.command(name="computer", description="Give a seat to the computer")
    @app_commands.describe(
        side="The side with fewer players, if you leave it out", army="A sample army"
    )
    @app_commands.choices(side=[Choice(name=name, value=side) for side, name in enumerate(SIDES)])
    @completed_from("army", "army")
    async def seat_computer(
        self, interaction: Interaction, side: int | None = None, army: str | None = None
    ) -> None:
        await lobby.seat_computer(interaction, side, army)

    @app_commands.command(description="Take a seat, or take yours back from the computer")
    @app_commands.describe(side="The side with fewer players, if you leave it out")
    @app_commands.choices(side=[Choice(name=name, value=side) for side, name in enumerate(SIDES)])
    async def join(self, interaction: Interaction, side: int | None = None) -> None:
        await lobby.join(interaction, side)

    @app_commands.command(description="Give up your seat; in mid-game, someone else can take it")
    async def leave(self, interaction: Interaction) -> None:
        await lobby.leave(interaction)

    @app_commands.command(description="Begin the game")
    async def start(self, interaction: Interaction) -> None:
        await lobby.start(interaction)

    @app_commands.command(description="Show how the game stands and whose move it is")
    async def status(self, interaction: Interaction) -> None:
        await reports.show(interaction, "status", private=False)

    @app_commands.command(description="Change a setting or a guessed figure, before the start")
    @app_commands.describe(setting="What to change", value="Its new value")
    @completed_from("setting", "setting")
    async def settings(
        self, interaction: Interaction, setting: str | None = None, value: int | None = None
    ) -> None:
        await playing.play(interaction, "setting", setting=setting, value=value)

    @app_commands.command(description="Get the game as JSON and as a battle report, in private")
    async def export(self, interaction: Interaction) -> None:
        await archive.export(interaction)

    @app_commands.command(description="Set what the bot answers for you, in private")
    async def orders(self, interaction: Interaction) -> None:
        await playing.play(interaction, ORDERS)

    @app_commands.command(description="Take back your last action; past a die, ask your opponent")
    async def undo(self, interaction: Interaction) -> None:
        await undo.undo(interaction)

    @app_commands.command(description="Pause or resume the game, or propose a deadline")
    async def pace(self, interaction: Interaction) -> None:
        await pace.show(interaction)

    @app_commands.command(
        name="preferences", description="Your time zone, quiet hours, days away, reminders and DMs"
    )
    @app_commands.describe(
        zone="Your time zone: type a large city near you",
        quiet="Hours with no reminders, such as 22-8 or 11pm to 7am; or off",
        away="Days with no reminders or deadlines: 10-15 Jan, until Friday, 2 weeks; or off",
        remind="When to remind you of a move; later reminders come less and less often",
        dms="Whether cards and reminders come by direct message",
    )
    @app_commands.choices(
        remind=[Choice(name=name, value=n) for n, name in preferences.REMINDERS.items()]
    )
    @app_commands.autocomplete(zone=preferences.complete_zone)
    async def prefer(
        self,
        interaction: Interaction,
        zone: Wish | None = None,
        quiet: Wish | None = None,
        away: Wish | None = None,
        remind: int | None = None,
        dms: bool | None = None,
    ) -> None:
        await preferences.change(interaction, Wishes(zone, quiet, away, remind, dms))

    @app_commands.command(description="Propose that someone takes over a player's seat")
    @app_commands.describe(
        newcomer="Who takes the seat", player="Whose; yours, if you leave it out"
    )
    async def substitute(
        self, interaction: Interaction, newcomer: discord.User, player: discord.User | None = None
    ) -> None:
        await pace.substitute(interaction, newcomer, player)

    @app_commands.command(description="Propose a human game master, who sees no secrets")
    @app_commands.describe(person="Leave this out to play on without one")
    async def master(self, interaction: Interaction, person: discord.User | None = None) -> None:
        await pace.appoint(interaction, person)

    @app_commands.command(description="Bring your game here, if its channel is deleted or locked")
    async def relocate(self, interaction: Interaction) -> None:
        await relocating.offer(interaction)

    @app_commands.command(description="Give the other side the win, after a confirmation")
    async def concede(self, interaction: Interaction) -> None:
        await pace.offer_to_concede(interaction)

    @app_commands.command(description="End the game for everyone, after a confirmation")
    async def end(self, interaction: Interaction) -> None:
        await lobby.offer_to_end(interaction)
