"""Looking back: a channel's rolls, a player's luck, and one's own unrevealed rolls."""

from dataclasses import dataclass

from bot.chat.controls import OPTIONS_IN_A_MENU, Control, entered, handles
from bot.chat.dice.rolls import roll_post
from bot.chat.dice.wording import captioned, when, without_notes
from bot.chat.host import Interaction, caller
from bot.chat.posts import Post, reply, show_panel
from bot.dice.faces import counted
from bot.dice.luck import Luck
from bot.engine.wording import shortened
from bot.referee.dice.rolls import KEPT_DAYS, RollRow

MOST_RECENT = 12
LONGEST_LISTED = 40
LONGEST_WORKING = 60
PERIODS = {"Last 24 hours": 1, f"Last {KEPT_DAYS} days": KEPT_DAYS}
# The least standard deviations from the average that earn each verdict, below it and above it.
VERDICTS = ((2, "cursed", "blessed"), (1, "unlucky", "lucky"), (0, "average", "average"))


@dataclass(frozen=True)
class Peek(Control):
    verb = "peek"


async def show_recent(interaction: Interaction) -> None:
    rolls = await interaction.client.referee.rolls.recent(caller(interaction).channel, MOST_RECENT)
    lines = ["**Recent rolls here**, newest first", *map(_recent_line, rolls)]
    text = "\n".join(lines) if rolls else "Nobody has rolled in the open here yet."
    await reply(interaction, Post(text), private=True)


async def show_luck(interaction: Interaction, user: int) -> None:
    rolls, channel = interaction.client.referee.rolls, caller(interaction).channel
    # Periods that hold the same dice collapse into the longer one.
    periods = {await rolls.luck(channel, user, days): name for name, days in PERIODS.items()}
    lines = [_luck_line(name, luck) for luck, name in periods.items() if luck.dice]
    if not lines:
        text = f"<@{user}> has rolled no numbered dice in the open here."
        await reply(interaction, Post(text), private=True)
        return
    note = "-# Open rolls in this channel. Every die is scaled to a D6, and high counts as lucky."
    await reply(interaction, Post("\n".join([f"Luck of <@{user}>", *lines, note])), private=False)


async def show_unrevealed(interaction: Interaction) -> None:
    """A private answer vanishes when Discord restarts, and its Reveal button with it."""
    rolls = await interaction.client.referee.rolls.unrevealed(
        caller(interaction), OPTIONS_IN_A_MENU
    )
    post = Post("You have no unrevealed rolls here.")
    if rolls:
        options = [(str(r.id), f"{_brief(r)} = {r.total}", r.comment) for r in rolls]
        menu = Peek().menu("Choose a roll", options)
        post = Post("Your unrevealed rolls here, newest first. Choose one to see it.", [[menu]])
    await reply(interaction, post, private=True)


@handles(Peek)
async def _peek(interaction: Interaction, _: Peek) -> None:
    rolls = interaction.client.referee.rolls
    roll = await rolls.peek(caller(interaction), int(entered(interaction)))
    await show_panel(interaction, roll_post(roll, f"rolled {when(roll.at)}"))


def _brief(roll: RollRow) -> str:
    return shortened(roll.notation, LONGEST_LISTED)


def _recent_line(roll: RollRow) -> str:
    heading = captioned(
        f"-# <@{roll.user}> {when(roll.at)}", shortened(roll.comment, LONGEST_LISTED)
    )
    dice = without_notes(roll.working)
    if "\n" in dice or len(dice) > LONGEST_WORKING:
        dice = f"{_brief(roll)} = **{roll.total}**"
    return f"{heading}\n{dice}"


def _luck_line(period: str, luck: Luck) -> str:
    below, above = next(words for least, *words in VERDICTS if abs(luck.deviations) >= least)
    average = 1 + 5 * luck.actual / luck.dice
    beaten = min(99, max(1, round(100 * luck.percentile)))
    return (
        f"{period}: **{above if luck.deviations > 0 else below}**\n"
        f"{counted(luck.dice, 'die', 'dice')} averaging **{average:.2f}** against 3.50, "
        f"higher than about {beaten}% of rollers."
    )
