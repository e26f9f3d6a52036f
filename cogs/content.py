"""A server's own rulings, figures and packs."""

from discord.ext import commands


class Content(commands.Cog):
    pass
