"""A simulated server with the bot, a channel and two players."""

from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import discord
import simcord
from simcord.results import to_discord_message

from bot.client import Warpflux, create_bot
from bot.demo.games import PLAYERS
from bot.dice.stream import Stream
from bot.referee.ledger import Streams
from bot.settings import Settings

SETTLE_SECONDS = 30


@dataclass
class Server:
    env: simcord.Env
    channel: simcord.ChannelHandle
    players: tuple[simcord.MemberActor, ...]

    @property
    def public(self) -> list[discord.Message]:
        return list(self.latest_first())[::-1]

    def latest_first(self) -> Iterator[discord.Message]:
        """The public messages. Each is slow to build, so only those that are read are built."""
        stored = self.env.backend.messages.get(self.channel.id, {})
        messages = (stored[key] for key in sorted(stored, reverse=True))
        return (to_discord_message(self.env, one) for one in messages if not one.is_ephemeral)

    def dismiss_private_messages(self) -> None:
        stored = self.env.backend.messages[self.channel.id]
        for key in [key for key, message in stored.items() if message.is_ephemeral]:
            del stored[key]

    async def muster(self, *armies: str, table: str = "own") -> None:
        """Open a game and seat the players with these sample armies."""
        await self.players[0].slash(self.channel, "game new", table=table)
        await self.players[1].slash(self.channel, "game join")
        for player, army in zip(self.players, armies, strict=True):
            await player.slash(self.channel, "army use", army=army)


def controls(message: discord.Message | simcord.ResponseMessage) -> Iterator[dict[str, Any]]:
    """A message's buttons and menus, as Discord describes them."""
    for row in message.components:
        described: Any = row if isinstance(row, dict) else row.to_dict()
        yield from described["components"]


def simulated_settings(database: Path) -> Settings:
    """The simulated clock stands still during play, so no rate limit could ever be kept.

    Nor does any interaction expire, and a busy machine must not change what is sent.
    """
    return Settings(
        warpflux_database=database,
        warpflux_actions_a_minute=0,
        warpflux_defer_after_seconds=0,
        warpflux_follow_up_past=0,
        _env_file=None,
    )


@asynccontextmanager
async def simulated_server(
    folder: Path, streams: Streams = Stream, names: tuple[str, str] = PLAYERS
) -> AsyncIterator[Server]:
    bot = create_bot(simulated_settings(folder / "demo.sqlite3"), streams)
    env = simcord.Env(bot, shard_count=1, settle_timeout=SETTLE_SECONDS)
    try:
        await env.start()
        assert bot.user
        await bot.user.edit(username="Warpflux")
        guild = env.create_guild("Gaming club")
        players = tuple(guild.add_member(env.create_user(name)) for name in names)
        yield Server(env, guild.create_text_channel("battle"), players)
    finally:
        await env.shutdown()
        # simcord never closes a bot, and a restart may have replaced the first one.
        assert isinstance(env.bot, Warpflux)
        await env.bot.referee.close()
