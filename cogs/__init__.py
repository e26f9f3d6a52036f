"""Slash commands, one cog a topic: read the options, make one call."""

from discord.ext.commands import Cog

from cogs.army import Army
from cogs.battle import Battle
from cogs.content import Content
from cogs.dice import Dice
from cogs.game import Game
from cogs.help import Help
from cogs.history import History
from cogs.open_table import OpenTable
from cogs.privacy import Privacy
from cogs.rules import Rules

CHAPTERS: dict[str, tuple[type[Cog], ...]] = {
    "Opening and running a game": (Help, Game),
    "Armies": (Army,),
    "Playing": (Battle, History),
    "The open table": (OpenTable,),
    "Dice and rules": (Dice, Rules),
    "Your data": (Privacy,),
    "For server managers": (Content,),
}
COGS = [cog for cogs in CHAPTERS.values() for cog in cogs]
