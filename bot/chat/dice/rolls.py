"""A roll as a message, and the buttons that make one."""

from collections.abc import Iterable
from dataclasses import dataclass

from bot.chat.controls import Control, Item, handles
from bot.chat.host import Interaction, caller
from bot.chat.markup import escaped
from bot.chat.posts import Post, reply
from bot.compendium.entry import Roll
from bot.dice.wording import describe
from bot.engine.wording import one_line


@dataclass(frozen=True)
class RollDice(Control):
    verb = "roll"
    text: str


def roll_buttons(rolls: Iterable[Roll]) -> list[Item]:
    """The rolls that a rule calls for."""
    return [RollDice(f"{r.dice} # {r.label}").button(f"🎲 {r.label} ({r.dice})") for r in rolls]


async def roll(interaction: Interaction, text: str) -> None:
    rolled = await interaction.client.referee.rolls.roll(caller(interaction), text)
    comment = f": {escaped(one_line(rolled.comment))}" if rolled.comment else ""
    post = Post(f"{interaction.user.mention} rolled{comment}\n{describe(rolled)}")
    await reply(interaction, post, private=False)


@handles(RollDice)
async def _roll(interaction: Interaction, press: RollDice) -> None:
    await roll(interaction, press.text)
