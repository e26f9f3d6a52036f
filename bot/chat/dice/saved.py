"""Saving rolls by name, and suggesting them wherever dice are typed."""

from discord.app_commands import Choice

from bot.chat.controls import LONGEST_OPTION
from bot.chat.host import Interaction, caller
from bot.chat.markup import escaped
from bot.chat.posts import Post, reply
from bot.chat.suggestions import suggestions
from bot.engine.wording import one_line, shortened
from bot.referee.dice.saved import SavedRoll, understood
from bot.refusal import Refusal

EXAMPLES = ("d6", "2d6", "10d6 4+", "d3", "scatter artillery", "attack 10 hit 3+ wound 4+ save 5+")
# This keeps the longest list within the five follow-ups that a user-installed app may send.
LONGEST_LISTED = 60
LONGEST_LIST = 9_000


async def save(interaction: Interaction, name: str, dice: str, *, server: bool) -> None:
    roll = await interaction.client.referee.rolls.saved.save(
        _owner(interaction, server), name, dice
    )
    whom = "everyone in this server" if server else "you"
    text = f"Saved {_line(roll)}\n`/roll` and `/odds` now offer it to {whom}."
    await reply(interaction, Post(text), private=True)


async def delete(interaction: Interaction, name: str, *, server: bool) -> None:
    roll = await interaction.client.referee.rolls.saved.delete(_owner(interaction, server), name)
    await reply(interaction, Post(f"Deleted {_line(roll)}"), private=True)


async def show(interaction: Interaction) -> None:
    saved = await interaction.client.referee.rolls.saved.all(caller(interaction))
    lines = []
    for owner, title in ((interaction.user.id, "Yours"), (interaction.guild_id, "This server's")):
        if owned := [_line(roll) for roll in saved if roll.owner == owner]:
            lines += [f"### {title}", *owned]
    text = "\n".join(lines) or "Nothing is saved yet. `/dice save` gives a roll a name."
    await reply(interaction, Post(shortened(text, LONGEST_LIST)), private=True)


async def complete_dice(interaction: Interaction, typed: str) -> list[Choice[str]]:
    """Notation is offered back first, so that Enter never swaps it for a saved roll."""
    saved = await interaction.client.referee.rolls.saved.usable(caller(interaction))
    named = _matching(list(saved.values()), typed)
    if not typed.strip():
        return suggestions([*named, *zip(EXAMPLES, EXAMPLES, strict=True)])
    if not understood(typed):
        return suggestions(named)
    return suggestions([(typed, typed), *named] if len(typed) <= LONGEST_OPTION else [])


async def complete_name(interaction: Interaction, typed: str) -> list[Choice[str]]:
    owner = interaction.guild_id if interaction.namespace.server else interaction.user.id
    saved = await interaction.client.referee.rolls.saved.all(caller(interaction))
    return suggestions(_matching([roll for roll in saved if roll.owner == owner], typed))


def _matching(saved: list[SavedRoll], typed: str) -> list[tuple[str, str]]:
    part = one_line(typed).casefold()
    found = sorted((roll for roll in saved if part in roll.key), key=lambda roll: roll.key != part)
    return [(f"{roll.name} · {one_line(roll.dice)}", roll.name) for roll in found]


def _owner(interaction: Interaction, server: bool) -> int:
    if not server:
        return interaction.user.id
    if interaction.guild_id is None:
        raise Refusal("A server's rolls are changed in one of its channels.")
    if not interaction.permissions.manage_guild:
        raise Refusal("Changing the server's rolls needs Manage Server. Anyone can save their own.")
    return interaction.guild_id


def _line(roll: SavedRoll) -> str:
    return f"**{escaped(roll.name)}**: {escaped(shortened(one_line(roll.dice), LONGEST_LISTED))}"
