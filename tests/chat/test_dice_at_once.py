"""Interactions that arrive together, before the bot has answered any of them."""

import threading

from simcord.backend.serializers import message_payload
from simcord.interactions import base_payload
from simcord.results import InteractionResult

from bot.chat.dice import odds
from bot.demo.server import controls

COMMAND, PRESS = 2, 3


async def at_once(club, *interactions):
    """The simulator's actors wait their turn, so this goes to its gateway. Returns refusals."""
    backend, records = club.env.backend, []
    for player, kind, data, message in interactions:
        where = {"channel_id": club.channel.id, "guild_id": club.env.guild.id}
        record, payload = base_payload(backend, type=kind, user_id=player.id, data=data, **where)
        if message:
            stored = backend.get_message(club.channel.id, message.id)
            payload["message"] = message_payload(backend, stored)
            record.source_message_id = message.id
        backend.emit("INTERACTION_CREATE", payload)
        records.append(record)
    await club.env.settle()
    results = [InteractionResult(club.env, record) for record in records]
    assert all(result.acknowledged for result in results)
    answers = [(result.followups or [result.response])[-1] for result in results]
    return [answer.content for answer in answers if answer and answer.ephemeral]


def press(player, label, message):
    [button] = [control for control in controls(message) if control.get("label") == label]
    return player, PRESS, {"custom_id": button["custom_id"], "component_type": 2}, message


def command(player, name, dice):
    options = [{"name": "dice", "type": 3, "value": dice}]
    return player, COMMAND, {"id": "1", "type": 1, "name": name, "options": options}, None


async def test_a_double_tap_makes_one_action(club):
    club.script.rolls(1, 6)
    await club.north.slash("roll", dice="2d6 4+", private=True)
    message = club.north.panel
    for count, label in enumerate(("Reveal", "Reroll failures", "Start again"), 1):
        [refusal] = await at_once(club, *[press(club.north, label, message)] * 2)
        assert "already" in refusal and len(club.public) == count
        message = club.last


async def test_a_crowd_of_presses_all_count_once_and_a_late_one_changes_nothing(club):
    players = [club.newcomer(f"Player {number}") for number in range(6)]
    group = await club.north.slash("dice group", dice="d6")
    refusals = await at_once(club, *(press(player, "🎲 Roll", group) for player in players * 2))
    assert refusals == ["You have rolled already."] * 6
    assert all(club.last.content.count(player.mention) == 1 for player in players)

    finish = press(club.north, "Finish", group)
    await at_once(club, finish, finish, press(club.south, "🎲 Roll", group))
    assert "**wins**" in club.last.content and club.south.mention not in club.last.content
    assert len(club.rows("SELECT * FROM rolls")) == 6


async def test_odds_queue_on_one_thread_of_their_own_within_bounds(club, monkeypatch):
    threads, exact = [], odds.odds

    def watched(dice):
        threads.append(threading.current_thread().name)
        return exact(dice)

    monkeypatch.setattr(odds, "odds", watched)
    monkeypatch.setattr(odds, "MOST_WAITING", 2)
    askers = (club.north, club.north, club.south, club.newcomer("Third"))
    refusals = await at_once(club, *(command(player, "odds", "1000d6") for player in askers))
    assert len(refusals) == 2 and "Try again" in refusals[0]
    assert threads == ["odds_0"] * 2
