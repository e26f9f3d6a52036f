"""/army: choosing an army, and a player's own lists."""

from typing import TypeVar

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat.armies import keeping, using
from bot.chat.host import Interaction
from bot.refusal import Refusal

T = TypeVar("T")


def of_an_army(command: T) -> T:
    described = app_commands.describe(army="One of yours or a sample. Your newest, if left out")
    return described(app_commands.autocomplete(army=using.complete)(command))


class Army(commands.GroupCog, name="army", description="Choose an army, or keep your own lists"):
    @app_commands.command(name="import", description="Save a list from a file, or type one")
    @app_commands.describe(file="A .ros, .rosz, .csv or text file. Leave it out to type or paste")
    async def add(self, interaction: Interaction, file: discord.Attachment | None = None) -> None:
        await (keeping.upload(interaction, file) if file else keeping.type_in(interaction))

    @app_commands.command(name="list", description="List your armies and the samples")
    async def list_all(self, interaction: Interaction) -> None:
        await using.show_all(interaction)

    @app_commands.command(description="Show an army, and whether it can be played")
    @of_an_army
    async def show(self, interaction: Interaction, army: str | None = None) -> None:
        await using.show(interaction, await using.find(interaction, army))

    @app_commands.command(description="Change an army of yours, or a copy of a sample")
    @app_commands.describe(file="A file to put in its place. Leave it out to edit in a form")
    @of_an_army
    async def edit(
        self,
        interaction: Interaction,
        army: str | None = None,
        file: discord.Attachment | None = None,
    ) -> None:
        if file and not army:
            raise Refusal("Say which army the file replaces. /army import adds it as a new one.")
        found = await using.find(interaction, army)
        if file:
            await keeping.upload(interaction, file, found.key)
        else:
            await keeping.edit(interaction, found)

    @app_commands.command(description="Choose your army for this game, before it starts")
    @app_commands.describe(army="One of yours, or one that the game offers")
    @app_commands.autocomplete(army=using.complete_for_game)
    async def use(self, interaction: Interaction, army: str | None = None) -> None:
        await using.use(interaction, army)

    @app_commands.command(description="Get an army as a text file")
    @of_an_army
    async def export(self, interaction: Interaction, army: str | None = None) -> None:
        await keeping.export(interaction, await using.find(interaction, army))

    @app_commands.command(description="Delete an army of yours")
    @of_an_army
    async def delete(self, interaction: Interaction, army: str | None = None) -> None:
        await keeping.offer_to_delete(interaction, await using.find(interaction, army))
