"""Dice, with or without a game: in any channel or DM, and as a user-installed app."""

import discord
from discord import app_commands
from discord.app_commands import Choice, Range
from discord.ext import commands

from bot.chat.dice import contests, odds, records, rolls, saved
from bot.chat.host import Interaction
from bot.dice.attacks.attack import EDITIONS, Attack, Edition, Rerolls
from bot.referee.dice.saved import LONGEST_NAME
from cogs.options import anywhere

DICE = "Such as 2d6+1, 10d6 4+ to count successes, or the name of a saved roll"
PRIVATE = "Show it only to you"
SERVER = "For the whole server; needs Manage Server"
CONTEST = {
    "dice": DICE,
    "sealed": "Hide every result until all are revealed together",
    "lowest_wins": "Rank the lowest total first",
}


class Dice(commands.Cog):
    dice = anywhere(app_commands.Group(name="dice", description="Group, saved and past rolls"))

    @anywhere
    @app_commands.command(description="Roll dice")
    @app_commands.describe(dice=DICE, private=f"{PRIVATE}, until you reveal it")
    @app_commands.autocomplete(dice=saved.complete_dice)
    async def roll(self, interaction: Interaction, dice: str, private: bool = False) -> None:
        await rolls.roll(interaction, dice, private=private)

    @anywhere
    @app_commands.command(name="odds", description="The exact odds of a roll, with a chart")
    @app_commands.describe(dice=DICE, private=PRIVATE)
    @app_commands.autocomplete(dice=saved.complete_dice)
    async def chances(self, interaction: Interaction, dice: str, private: bool = False) -> None:
        await odds.show(interaction, dice, private=private)

    @anywhere
    @app_commands.command(description="Hit, wound, save and damage in one go")
    @app_commands.describe(
        attacks="How many, such as 10 or 2d6",
        hit="The score to hit: 3 for 3+",
        wound="The score to wound: 4 for 4+",
        save="The armour save: 5 for 5+",
        damage="For each unsaved wound, such as 2 or d3",
        ap="AP, or 2nd edition's save modifier",
        invulnerable="The invulnerable save: 4 for 4+",
        wounds="Of each model in the target; overkill is wasted",
        models="How many models the target has",
        bs="Ballistic Skill, in place of hit",
        strength="With toughness, in place of wound",
        toughness="With strength, in place of wound",
        edition="Whose rules apply; if left out, this channel's game's, or else 8th",
        reroll_hits="Which rolls to hit are rerolled",
        reroll_wounds="Which rolls to wound are rerolled",
        reroll_saves="Which saves are rerolled",
        hit_modifier="Added to each roll to hit, such as -1",
        wound_modifier="Added to each roll to wound",
        save_modifier="Added to each armour save, such as 1 for cover",
        save_dice="2 for a save on 2D6, such as Terminator armour",
        comment="Who is shooting at whom",
        show_odds="Show the odds instead of rolling",
        private=PRIVATE,
    )
    @app_commands.rename(show_odds="odds")
    @app_commands.choices(edition=[Choice(name=name, value=n) for n, name in EDITIONS.items()])
    async def attack(
        self,
        interaction: Interaction,
        attacks: str,
        hit: int | None = None,
        wound: int | None = None,
        save: int | None = None,
        damage: str | None = None,
        ap: int = 0,
        invulnerable: int | None = None,
        wounds: int | None = None,
        models: int | None = None,
        bs: int | None = None,
        strength: int | None = None,
        toughness: int | None = None,
        edition: Edition | None = None,
        reroll_hits: Rerolls = "none",
        reroll_wounds: Rerolls = "none",
        reroll_saves: Rerolls = "none",
        hit_modifier: int = 0,
        wound_modifier: int = 0,
        save_modifier: int = 0,
        save_dice: int = 1,
        comment: str = "",
        show_odds: bool = False,
        private: bool = False,
    ) -> None:
        profile = Attack(
            attacks=attacks,
            edition=edition or await rolls.edition_here(interaction),
            hit=hit,
            bs=bs,
            hit_modifier=hit_modifier,
            reroll_hits=reroll_hits,
            wound=wound,
            strength=strength,
            toughness=toughness,
            wound_modifier=wound_modifier,
            reroll_wounds=reroll_wounds,
            save=save,
            save_dice=save_dice,
            ap=ap,
            save_modifier=save_modifier,
            invulnerable=invulnerable,
            reroll_saves=reroll_saves,
            damage=damage or 1,
            wounds=wounds,
            models=models,
        )
        answer = odds.attack if show_odds else rolls.attack
        await answer(interaction, profile, comment, private=private)

    @dice.command(description="Everyone presses to roll, and is ranked")
    @app_commands.describe(**CONTEST)
    @app_commands.autocomplete(dice=saved.complete_dice)
    async def group(
        self, interaction: Interaction, dice: str, sealed: bool = False, lowest_wins: bool = False
    ) -> None:
        await contests.open_contest(interaction, dice, sealed=sealed, lowest_wins=lowest_wins)

    @dice.command(description="Roll against one opponent")
    @app_commands.describe(opponent="Who", their_dice="If they differ from yours", **CONTEST)
    @app_commands.autocomplete(dice=saved.complete_dice, their_dice=saved.complete_dice)
    async def versus(
        self,
        interaction: Interaction,
        opponent: discord.User,
        dice: str = "d6",
        their_dice: str | None = None,
        sealed: bool = False,
        lowest_wins: bool = False,
    ) -> None:
        await contests.open_contest(
            interaction,
            dice,
            sealed=sealed,
            lowest_wins=lowest_wins,
            opponent=opponent,
            opposing=their_dice,
        )

    @dice.command(description="Give a roll a name")
    @app_commands.describe(name="Such as bolters", dice="Such as 10d6 3+", server=SERVER)
    async def save(
        self,
        interaction: Interaction,
        name: Range[str, 1, LONGEST_NAME],
        dice: str,
        server: bool = False,
    ) -> None:
        await saved.save(interaction, name, dice, server=server)

    @dice.command(name="saved", description="List your saved rolls and this server's")
    async def list_saved(self, interaction: Interaction) -> None:
        await saved.show(interaction)

    @dice.command(description="Delete a saved roll")
    @app_commands.describe(name="Its name", server=SERVER)
    @app_commands.autocomplete(name=saved.complete_name)
    async def delete(self, interaction: Interaction, name: str, server: bool = False) -> None:
        await saved.delete(interaction, name, server=server)

    @dice.command(description="Find one of your private rolls in this channel, to reveal it")
    async def reveal(self, interaction: Interaction) -> None:
        await records.show_unrevealed(interaction)

    @dice.command(description="The latest rolls in this channel")
    async def recent(self, interaction: Interaction) -> None:
        await records.show_recent(interaction)

    @dice.command(description="How someone's dice in this channel compare with the average")
    @app_commands.describe(player="You, if you leave it out")
    async def luck(self, interaction: Interaction, player: discord.User | None = None) -> None:
        await records.show_luck(interaction, (player or interaction.user).id)
