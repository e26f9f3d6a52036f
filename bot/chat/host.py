"""The bot as commands and controls see it."""

from __future__ import annotations

from math import isfinite
from typing import TYPE_CHECKING

import discord
from discord.ext import commands

from bot.chat.game.scrolling import Scrolling
from bot.chat.shift import Shift
from bot.referee.game import Caller
from bot.referee.referee import Referee

if TYPE_CHECKING:
    from bot.chat.courier import Courier


class Host(commands.AutoShardedBot):
    referee: Referee
    courier: Courier
    shift: Shift
    scrolling: Scrolling
    # Seconds after which an answer is deferred; 0 for never.
    patience: float

    @property
    def in_touch(self) -> bool:
        """Every shard is connected, and Discord has answered a heartbeat on its connection."""
        shards = self.shards.values()
        return self.is_ready() and all(not s.is_closed() and isfinite(s.latency) for s in shards)


Interaction = discord.Interaction[Host]


def caller(interaction: Interaction, game: int | None = None) -> Caller:
    return Caller(
        user=interaction.user.id,
        name=interaction.user.display_name,
        channel=interaction.channel_id or 0,
        guild=interaction.guild_id,
        interaction=interaction.id,
        game=game,
        manages_channel=interaction.permissions.manage_channels,
    )
