"""/content: a server's own rulings, figures and packs."""

import discord
from discord import app_commands
from discord.ext import commands

from bot.chat.host import Interaction
from bot.chat.rules import content
from bot.referee.library.documents import LARGEST_FILE
from bot.referee.library.editor import LONGEST_RULING


@app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
@app_commands.default_permissions(manage_guild=True)
class Content(commands.GroupCog, name="content", description="This server's own rules"):
    ruling = app_commands.Group(name="ruling", description="House rulings on entries")
    figure = app_commands.Group(name="figure", description="Guessed and optional figures")
    pack = app_commands.Group(name="pack", description="Packs of entries, decks and tables")

    @app_commands.command(name="list", description="List this server's packs, rulings and figures")
    async def show(self, interaction: Interaction) -> None:
        await content.show(interaction)

    @ruling.command(name="add", description="Add a house ruling to an entry, or replace it")
    @app_commands.describe(entry="Pick from the list", text="How this server plays it")
    @app_commands.autocomplete(entry=content.complete_entry)
    async def add_ruling(
        self, interaction: Interaction, entry: str, text: app_commands.Range[str, 1, LONGEST_RULING]
    ) -> None:
        await content.change(interaction, lambda editor: editor.add_ruling(entry, text))

    @ruling.command(name="remove", description="Remove a house ruling")
    @app_commands.describe(entry="Pick from the list")
    @app_commands.autocomplete(entry=content.complete_ruling)
    async def remove_ruling(self, interaction: Interaction, entry: str) -> None:
        await content.change(interaction, lambda editor: editor.remove_ruling(entry))

    @figure.command(name="set", description="Change a figure for lookups and new games")
    @app_commands.describe(figure="Pick from the list", value="Its value on this server")
    @app_commands.autocomplete(figure=content.complete_figure)
    async def set_figure(self, interaction: Interaction, figure: str, value: float) -> None:
        await content.change(interaction, lambda editor: editor.set_figure(figure, value))

    @figure.command(name="reset", description="Put a figure back to its default")
    @app_commands.describe(figure="Pick from the list")
    @app_commands.autocomplete(figure=content.complete_changed_figure)
    async def reset_figure(self, interaction: Interaction, figure: str) -> None:
        await content.change(interaction, lambda editor: editor.reset_figure(figure))

    @pack.command(description="Add a pack, or replace the one of the same title")
    @app_commands.describe(file=f"A TOML file of up to {LARGEST_FILE:,} bytes")
    async def upload(self, interaction: Interaction, file: discord.Attachment) -> None:
        await content.upload(interaction, file)

    @pack.command(description="Get a pack's file back")
    @app_commands.describe(pack="Its title")
    @app_commands.autocomplete(pack=content.complete_pack)
    async def download(self, interaction: Interaction, pack: str) -> None:
        await content.download(interaction, pack)

    @pack.command(name="remove", description="Remove a pack, with the rulings and figures on it")
    @app_commands.describe(pack="Its title")
    @app_commands.autocomplete(pack=content.complete_pack)
    async def remove_pack(self, interaction: Interaction, pack: str) -> None:
        await content.change(interaction, lambda editor: editor.remove_pack(pack))
