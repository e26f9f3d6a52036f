"""Two players who know nothing but what the bot's messages show them."""

import re
from collections.abc import AsyncIterator
from random import Random
from typing import Any

import discord
import simcord

from bot.chat.game.presses import Enter, Pick, Type, TypePlace
from bot.demo.games import DEMOS, Settings
from bot.demo.server import Server, controls
from bot.refusal import Refusal

ANSWERS = tuple(f"{control.verb}:" for control in (Pick, Enter, Type, TypePlace))
IDLE = ("Pass", "Let it through", "End ", "Stay", "Type a", "Keep in", "Weapon by", "Break off")
# Pressed whenever they are offered, so that the armies meet.
EAGER = re.compile(r"Deployed|Charge|Towards|Move \d|Fire|Shoot")
PASSING = "End |Pass|Ready|Deployed|Done"
# Measuring never ends, and a typed place may be refused again and again.
MOST_FIELDS = 20
# Past either of these, the game has stalled.
MOST_MOVES, MOST_PASSES = 2000, 30
TYPED = {"to": "36,24", "name": "Reserves"}


def asked_by(panel: simcord.ResponseMessage) -> list[dict[str, Any]]:
    return [control for control in controls(panel) if control["custom_id"].startswith(ANSWERS)]


def _ticket(control: dict[str, Any]) -> str:
    return str(control["custom_id"].split(":")[2])


async def answer(
    player: simcord.MemberActor, panel: simcord.ResponseMessage, random: Random, keen_on: str = ""
) -> None:
    """Answer one decision or move on a private panel, field by field.

    A label that matches `keen_on` is pressed before any other.
    """
    tickets = {_ticket(control) for control in asked_by(panel)}
    for _ in range(MOST_FIELDS):
        asked = [control for control in asked_by(panel) if _ticket(control) in tickets]
        if not asked:
            return
        keen = [c for c in asked if keen_on and re.match(keen_on, c.get("label", ""))]
        eager = keen or [c for c in asked if EAGER.match(c.get("label", ""))]
        active = [c for c in asked if not c.get("label", "").startswith(IDLE)]
        control = random.choice(eager[:1] or active or asked)
        custom_id = control["custom_id"]
        if "options" in control:
            chosen = [random.choice(control["options"])["value"]]
            result = await player.select(panel, chosen, custom_id=custom_id)
        else:
            result = await player.click(panel, custom_id=custom_id)
        if result.modal:
            typed = TYPED.get(custom_id.split(":")[-1], "4")
            result = await player.submit_modal(result, {"text": typed})
        if result.followups:
            # The panel has moved below the picture of what was done.
            return


def seated(server: Server, game: str) -> tuple[simcord.MemberActor, ...]:
    return server.players[1:] if DEMOS[game].solo else server.players


async def start_game(server: Server, game: str, settings: Settings = ()) -> None:
    demo = DEMOS[game]
    host, *guests = seated(server, game)
    table = {"table": demo.table} if demo.table else {}
    await host.slash(server.channel, "game new", game=game, **table)
    for guest in guests:
        await guest.slash(server.channel, "game join")
    for player, army in zip((host, *guests), demo.armies, strict=False):
        await player.slash(server.channel, "army use", army=army)
    if demo.solo:
        await host.slash(server.channel, "game computer", army=demo.armies[1])
    for command, options in demo.preparations:
        await host.slash(server.channel, command, **options)
    for setting, value in settings:
        before = latest_notice(server).id
        result = await host.slash(server.channel, "game settings", setting=setting, value=value)
        if result.response and latest_notice(server).id == before:
            complaint = result.response.content.splitlines()[0].removeprefix("⚠️ ")
            raise Refusal(discord.utils.remove_markdown(complaint))
    await host.slash(server.channel, "game start")


def latest_notice(server: Server) -> discord.Message:
    messages = server.latest_first()
    return next(m for m in messages if any(c.get("label") == "More…" for c in controls(m)))


def _waiting(server: Server) -> str:
    """Who is awaited and for what, or nothing once the game is over."""
    return latest_notice(server).content.partition("⏳")[2].strip()


def awaited(server: Server) -> list[simcord.MemberActor]:
    waiting = _waiting(server)
    return [player for player in server.players if player.mention in waiting]


async def take_next_move(server: Server, random: Random, keen_on: str = "") -> None:
    """Whoever is awaited makes any roll on offer, then presses "Your move"."""
    notice, player = latest_notice(server), awaited(server)[0]
    for roll in [c for c in controls(notice) if c.get("label", "").startswith("🎲")][:1]:
        await player.click(notice, custom_id=roll["custom_id"])
    opened = await player.click(notice, label="Your move")
    assert opened.response
    await answer(player, opened.response, random, keen_on)


async def moves(server: Server, game: str, random: Random) -> AsyncIterator[int]:
    """Play to the end, counting the moves. Raises `Refusal` if the game makes no headway."""
    demo, before, tries = DEMOS[game], "", 0
    for number in range(1, MOST_MOVES):
        if not (waiting := _waiting(server)) or number == demo.length:
            return
        before, tries = waiting, tries + 1 if waiting == before else 0
        # A press returns only once the computer has done, so it is never rightly awaited here.
        if tries > demo.patience + MOST_PASSES or not awaited(server):
            break
        if tries >= demo.patience:
            # A turn may offer free actions for ever, so it has to be ended on purpose.
            await take_next_move(server, random, PASSING)
        else:
            await take_next_move(server, random, "" if tries else demo.opening)
        yield number
    raise Refusal(f"The demo has stalled at move {number}. {waiting}")
