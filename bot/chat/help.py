"""From nothing to a first game. In a game's channel, that game's guide comes first."""

from dataclasses import dataclass

from bot.chat.controls import Control, Item, entered, handles
from bot.chat.game.lobby import open_game
from bot.chat.guides import GAMES, TOPICS
from bot.chat.host import Interaction, caller
from bot.chat.posts import Post, show_panel
from bot.games.systems import SYSTEMS
from bot.tabletop.modes import OWN

GUIDES = GAMES | TOPICS
COMMANDS = "commands"
WELCOME = "\n".join(
    (
        "**Warpflux** is a game master for play-by-post games, against a friend or the computer.",
        *(f"- **{guide.title}**: {guide.pitch}" for guide in GAMES.values()),
        "",
        "Pick one below to see how it goes and to open it.",
        "With no game at all, try `/roll 10d6 4+` or `/rules nullify`.",
        "-# Unofficial, and not endorsed by Games Workshop.",
    )
)


class Read(Control):
    """Show the guide that was chosen in a menu."""

    verb = "help"


class ListCommands(Control):
    verb = "commands"


@dataclass(frozen=True)
class OpenGame(Control):
    verb = "new"
    system: str
    # Empty for the usual one.
    mode: str = ""


async def show(interaction: Interaction, topic: str | None = None) -> None:
    here = await interaction.client.referee.views.system_here(caller(interaction))
    topic = topic or here
    others = ((key, guide.title, guide.pitch) for key, guide in GUIDES.items() if key != topic)
    menu = Read().menu("Other games and topics" if topic else "How to play…", others)
    foot = [[menu], [ListCommands().button("All commands")] * (topic != COMMANDS)]
    if topic not in GUIDES:
        await show_panel(interaction, Post(WELCOME, foot))
        return
    guide, buttons = GUIDES[topic], list[Item]()
    lines = [f"**{guide.title}**", f"-# {guide.pitch}"]
    # Someone who added the app to their own account may be in a server that the bot is not in.
    if topic in GAMES and not here and interaction.client.get_guild(interaction.guild_id or 0):
        buttons.append(OpenGame(topic).primary("Open this game here"))
        if OWN in SYSTEMS[topic].modes:
            buttons.append(OpenGame(topic, OWN).button("Open it for our own table"))
    elif topic in GAMES and topic != here:
        lines.append("Open it with `/game new`, in a server's channel or thread that has no game.")
    await show_panel(interaction, Post("\n".join((*lines, guide.text)), [buttons, *foot]))


@handles(Read)
async def _read(interaction: Interaction, _: Read) -> None:
    await show(interaction, entered(interaction))


@handles(ListCommands)
async def _list(interaction: Interaction, _: ListCommands) -> None:
    await show(interaction, COMMANDS)


@handles(OpenGame)
async def _open(interaction: Interaction, press: OpenGame) -> None:
    await open_game(interaction, press.system, press.mode)
