"""The bot itself: its cogs, its controls and its start-up."""

import asyncio
import gc
import hashlib
import json
import signal
import sys
from contextlib import AbstractAsyncContextManager, nullcontext, suppress
from typing import Any

import aiohttp
import discord
from discord import app_commands
from discord.ext import commands

from bot.chat import controls, painter
from bot.chat.admission import admit
from bot.chat.courier import Courier
from bot.chat.errors import explain
from bot.chat.game.automaton import Automaton
from bot.chat.game.notices import word
from bot.chat.game.scrolling import Scrolling
from bot.chat.host import Host, Interaction
from bot.chat.logs import start_logging
from bot.chat.register import Register
from bot.chat.shift import CANCEL_SECONDS, Shift
from bot.chat.traffic import Traffic, forget_quiet_channels
from bot.compendium.search import bundled_index
from bot.dice.stream import Stream
from bot.hosting.heap import trimming
from bot.hosting.lock import sole_use
from bot.hosting.pulse import pulsing
from bot.referee.ledger import Streams
from bot.referee.limits import Quotas
from bot.referee.referee import Referee
from bot.refusal import Refusal
from bot.settings import Settings
from cogs import COGS

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
)
PRESSES = (discord.InteractionType.component, discord.InteractionType.modal_submit)
# Three events of every command, which are passed on only if something listens.
FREQUENT = {"socket_event_type", "interaction", "app_command_completion"}
OUTAGES = (aiohttp.ClientError, OSError, discord.DiscordServerError, discord.GatewayNotFound)
AUTHENTICATION_FAILED = 4004
OBJECTS_A_COLLECTION, SWITCH_SECONDS = 20_000, 0.003
WRONG_TOKEN = "Discord refused DISCORD_TOKEN. Copy the bot's token again."


class Tree(app_commands.CommandTree[Host]):
    async def interaction_check(self, interaction: Interaction) -> bool:
        return await admit(interaction)

    async def on_error(self, interaction: Interaction, error: app_commands.AppCommandError) -> None:
        await explain(interaction, error.__cause__ or error)


class Warpflux(Host):
    def __init__(self, settings: Settings, streams: Streams) -> None:
        super().__init__(
            commands.when_mentioned,
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            allowed_installs=app_commands.AppInstallationType(guild=True),
            allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=True),
            max_messages=None,
        )
        forget_quiet_channels(self.http)
        quotas = Quotas(settings.warpflux_actions_a_minute, settings.warpflux_games_a_server)
        self.referee = Referee(
            settings.database, lambda: discord.utils.utcnow().timestamp(), streams, quotas
        )
        self.shift, self.patience = Shift(), settings.warpflux_defer_after_seconds
        traffic = Traffic(settings.warpflux_follow_up_past)
        self.courier = Courier(self, self.referee.mail, word, traffic)
        self.scrolling = Scrolling()
        self.automaton = Automaton(self)
        self.register = Register(self)

    async def setup_hook(self) -> None:
        await self.referee.open()
        await asyncio.to_thread(bundled_index)
        for cog in COGS:
            await self.add_cog(cog())
        await self._sync_if_changed()
        self.courier.sweep.start()
        self.register.purge.start()
        await self.automaton.resume()

    async def _sync_if_changed(self) -> None:
        assert self.application_id
        tree = [command.to_dict(self.tree) for command in self.tree.get_commands()]
        digest = hashlib.sha256(json.dumps(tree, sort_keys=True).encode()).hexdigest()
        if digest != await self.referee.last_synced(self.application_id):
            await self.tree.sync()
            await self.referee.mark_synced(self.application_id, digest)

    def dispatch(self, event: str, /, *args: Any, **kwargs: Any) -> None:
        if event not in FREQUENT or f"on_{event}" in self.extra_events:
            super().dispatch(event, *args, **kwargs)
        # A handler of all interactions would cost each command a second task.
        if event == "interaction" and args[0].type in PRESSES:
            super().dispatch("press", *args)

    async def on_press(self, interaction: Interaction) -> None:
        if await admit(interaction):
            try:
                await controls.dispatch(interaction)
            except Exception as error:
                await explain(interaction, error)

    async def close(self) -> None:
        self.courier.sweep.cancel()
        self.automaton.stop()
        self.register.purge.cancel()
        await self.shift.end()
        await super().close()
        await self.referee.close()


def create_bot(settings: Settings, streams: Streams = Stream) -> Warpflux:
    return Warpflux(settings, streams)


async def serve(settings: Settings) -> None:
    """Run until told to stop."""
    token = settings.discord_token.get_secret_value().strip().removeprefix("Bot ")
    if not token:
        raise Refusal("There is no token. Set DISCORD_TOKEN, in the environment or in .env.")
    if not (token.isascii() and token.isprintable()):
        raise Refusal(WRONG_TOKEN)
    # The bot has no use for voice, so the warnings about its libraries would only mislead.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    with sole_use(settings.database), trimming():
        async with painter.own_process(), create_bot(settings) as bot, _metrics(bot, settings):
            await _until_stopped(asyncio.create_task(_run(bot, token, settings)))


async def _until_stopped(running: asyncio.Task[None]) -> None:
    stop = asyncio.Event()
    running.add_done_callback(lambda _: stop.set())
    # Windows has no signal handlers, and stops on Ctrl+C alone.
    with suppress(NotImplementedError):
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, stop.set)
    with suppress(asyncio.CancelledError):
        await stop.wait()
    # Python 3.11's `wait_for` loses a cancellation that comes just as the gateway connects.
    while running.cancel():
        await asyncio.wait([running], timeout=CANCEL_SECONDS)
    if not running.cancelled():
        running.result()


def _metrics(bot: Warpflux, settings: Settings) -> AbstractAsyncContextManager[None]:
    if settings.warpflux_metrics_port is None:
        return nullcontext()
    from bot.hosting.metrics import Metrics

    address = str(settings.warpflux_metrics_address)
    return Metrics(bot).served(address, settings.warpflux_metrics_port)


def _tune_interpreter() -> None:
    # The books never become garbage, and walking them would stall the event loop.
    gc.freeze()
    # A game's state is thousands of objects, and is freed without the collector's help.
    gc.set_threshold(OBJECTS_A_COLLECTION)
    # The event loop waits this long whenever the rules have the interpreter.
    sys.setswitchinterval(SWITCH_SECONDS)


async def _run(bot: Warpflux, token: str, settings: Settings) -> None:
    try:
        await bot.login(token)
        _tune_interpreter()
        start_logging()
        assert bot.application_id
        print("Invite:", discord.utils.oauth_url(bot.application_id, permissions=PERMISSIONS))
        print("Database:", settings.database, flush=True)
        with pulsing(bot, settings.database):
            await bot.connect()
    except discord.LoginFailure:
        raise Refusal(WRONG_TOKEN) from None
    except discord.ConnectionClosed as closed:
        if closed.code == AUTHENTICATION_FAILED:
            raise Refusal(WRONG_TOKEN) from None
        raise
    except OUTAGES as error:
        # In an outage the answer may be a whole web page.
        reason = str(error).partition("\n")[0]
        raise Refusal(f"Discord cannot be reached: {reason}") from None
