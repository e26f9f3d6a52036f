"""Whom a message pings, messages that Discord will not take, and presses that come together."""

import pytest

from tests.loopback.table import first_lines
from tests.support.pace import SILENT

pytestmark = pytest.mark.asyncio(loop_scope="module")
ENVIRONMENT = {"LOOPBACK_HURRY": "1"}

CLOSED_DMS, UNKNOWN_INTERACTION, INVALID_MESSAGE = 50007, 10062, 50035


async def test_a_hand_off_pings_only_the_player_it_newly_waits_for(table):
    north, south = table.north, table.south
    await table.deal()
    await north.move("None")
    await table.settled()

    *lobby, started, dealt, kept = table.public
    assert started.pinged == [south.id]
    # Both are awaited, but the Marine player is at the screen already.
    assert f"<@{south.id}>" in dealt.content
    assert dealt.pinged == [north.id]
    assert f"<@{south.id}>" in kept.content
    assert not any(message.pinged for message in (*lobby, kept, *north.dms, *south.dms))


async def test_a_closed_inbox_is_tried_once_and_the_hand_stays_private(bot, table):
    with bot.discord.failing(table.south.inbox, 403, CLOSED_DMS) as refused:
        await table.deal()
        await table.north.move("None")
        await table.south.move("None", "None")
        await table.settled()

    assert len(refused) == 1
    assert "get ready to deploy" in table.public[-1].content
    assert len(table.north.dms) == 3
    hand = await table.south.slash("hand")
    assert hand.private
    assert bot.secrets_in(hand.body)
    assert not bot.secrets_in([message.body for message in table.public])


async def test_an_outage_only_delays_messages(bot, table):
    await table.start()
    posted, dms = len(table.public), len(table.north.dms)

    with bot.discord.failing(f"{table.path}|{table.north.inbox}", 503) as refused:
        await table.south.move("4 Librarian", "2 Librarian")
        await table.north.move("None")
        await bot.discord.until(lambda: len({request.path for request in refused}) == 2)
    # Nobody presses anything more.
    await table.settled()

    assert first_lines(table.public[posted:]) == [
        "Marine player chose disciplines.",
        "Eldar player kept the powers dealt.",
    ]
    assert first_lines(table.north.dms[dms:]) == ["The powers of **Farseer**:"]
    await bot.discord.until(lambda: "failed with DiscordServerError 503" in bot.output)


async def test_a_message_that_can_never_arrive_does_not_block_the_next(bot, table):
    with bot.discord.failing(table.north.inbox, 400, INVALID_MESSAGE) as refused:
        await table.start()
    await table.south.move("4 Librarian", "2 Librarian")
    await table.settled()

    # The message, and then its stand-in.
    assert len(refused) == 2
    assert first_lines(table.north.dms) == ["The powers of **Farseer**:"]
    assert f"400/{INVALID_MESSAGE}" in bot.output


async def test_an_action_whose_reply_comes_too_late_is_still_announced(bot, table):
    await table.muster()
    posted, start = len(table.public), table.north.command("game start")

    with bot.discord.failing(f"/{start.id}/callback", 404, UNKNOWN_INTERACTION) as refused:
        await bot.discord.deliver(start)
        # The reply is refused, and then the apology for it.
        await bot.discord.until(lambda: len(refused) == 2)
    await table.settled()

    [opening] = table.public[posted:]
    assert opening.pinged == [table.south.id]
    assert len(table.south.dms) == 2


async def test_a_reminder_that_discord_refuses_for_a_while_arrives_once(bot, table):
    await table.start()
    dms = len(table.south.dms)
    assert all(message.body["flags"] & SILENT for message in table.south.dms)

    with bot.discord.failing(table.south.inbox, 503) as refused:
        with bot.editing() as database:
            database.execute(
                "UPDATE games SET wake = 0, pace = json_set(pace, ?, 0) WHERE channel = ?",
                (f'$.waiters."{table.south.id}".reminded', table.channel),
            )
        await bot.discord.until(lambda: len(refused) >= 2)
    await table.settled()

    [reminder] = table.south.dms[dms:]
    assert reminder.content.startswith("⏰ Reminder")
    assert not reminder.body.get("flags", 0) & SILENT
    assert len({request.json["nonce"] for request in refused}) == 1


@pytest.mark.parametrize("presses", [2, 20])
async def test_presses_at_once_make_one_action(table, presses):
    await table.start()
    panel = await table.south.move("4 Librarian")
    actions, posted, dms = table.actions, len(table.public), len(table.north.dms)

    answers = await table.ask(*(table.south.press("2 Librarian", panel) for _ in range(presses)))
    await table.settled()

    assert table.actions == actions + 1
    assert first_lines(table.public[posted:]) == ["Marine player chose disciplines."]
    assert first_lines(table.north.dms[dms:]) == ["The powers of **Farseer**:"]
    refusals = [answer for answer in answers if answer is not panel]
    assert len(refusals) == presses - 1
    assert all(answer.private and "nothing changed" in answer.content for answer in refusals)


async def test_an_interaction_delivered_twice_makes_one_action(table):
    await table.muster()
    actions, posted = table.actions, len(table.public)
    # The rules allow this move again and again, so only the interaction's id can stop the repeat.
    command = table.north.command("army use", army="orks")

    await table.ask(command, command)
    await table.discord.until(lambda: len(table.discord.sent(f"/{command.id}/callback")) >= 2)
    await table.settled()

    assert table.actions == actions + 1
    [announcement] = table.public[posted:]
    assert "Ork" in announcement.content


async def test_two_players_answering_at_once_both_count(table):
    await table.deal()
    panels = {table.north: await table.north.move(), table.south: await table.south.move("None")}
    actions, posted = table.actions, len(table.public)

    await table.ask(*(player.press("None", panel) for player, panel in panels.items()))
    await table.settled()

    assert table.actions == actions + 2
    assert sorted(first_lines(table.public[posted:])) == [
        "Eldar player kept the powers dealt.",
        "Marine player kept the powers dealt.",
    ]
    assert "get ready to deploy" in table.public[-1].content
