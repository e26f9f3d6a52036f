"""Discord limits the bot, fails or hangs up, or a server's people change things under a game."""

import discord
import pytest

from tests.loopback.kills import BusyTable
from tests.loopback.payloads import PERMISSIONS
from tests.loopback.table import Player, Table, first_lines
from tests.support.pace import SILENT

pytestmark = pytest.mark.asyncio(loop_scope="module")
ENVIRONMENT = {"LOOPBACK_HURRY": "1"}

NO_SHARED_SERVER = 50278
CHOSE, KEPT = "Marine player chose disciplines.", "Eldar player kept the powers dealt."
FAULTS = {
    "429": lambda discord, path: discord.failing(path, 429, retry_after=0.02),
    "502": lambda discord, path: discord.failing(path, 502),
    "reset": lambda discord, path: discord.resetting(path),
    "reset after posting": lambda discord, path: discord.resetting(path, taken=True),
}


async def choose_and_keep(table):
    await table.south.move("4 Librarian", "2 Librarian")
    await table.north.move("None")


@pytest.mark.parametrize("fault", FAULTS)
async def test_messages_come_once_and_in_order_after_a_fault(bot, table, fault):
    await table.start()
    posted = len(table.public)

    with FAULTS[fault](bot.discord, table.path) as caught:
        await choose_and_keep(table)
        await bot.discord.until(lambda: caught)
    await table.settled()

    assert first_lines(table.public[posted:]) == [CHOSE, KEPT]


@pytest.mark.logs_errors
@pytest.mark.parametrize("taken", [False, True], ids=["reply lost", "receipt lost"])
async def test_a_reply_that_is_cut_off_is_posted_once(bot, table, taken):
    await table.north.slash("game new", table="own")
    await table.settled()
    join = table.south.command("game join")

    with bot.discord.resetting(f"/{join.id}/callback", taken=taken) as caught:
        await bot.discord.deliver(join)
        await bot.discord.until(lambda: caught)
        await table.settled()

    assert first_lines(table.public[1:]) == ["Marine player joined the **South** side."]


@pytest.mark.logs_errors
async def test_a_reply_whose_picture_is_cut_off_is_withdrawn_and_posted_anew(bot, table):
    table = BusyTable(bot)
    await table.start()
    posted, turn = len(table.public), table.north.command("open deck", do="turn", deck="Fate card")

    def card_is_up():
        # A sweep may get to the notice before the reply does.
        return any(message.content for message in table.public[posted:])

    with (
        bot.discord.failing(f"/{turn.id}/messages", 429, retry_after=0.01) as refused,
        bot.discord.resetting(f"/{turn.id}/messages", naming="turned over"),
    ):
        await bot.discord.deliver(turn)
        await bot.discord.until(lambda: refused or card_is_up())
    await table.settled()

    [card] = [message for message in table.public[posted:] if not message.deleted]
    assert "turned over" in card.content
    assert f"/{turn.id}/" not in bot.output


async def test_play_resumes_after_the_gateway_drops(bot, table):
    await table.muster()
    actions, identified = table.actions, len(bot.discord.identifies)

    bot.discord.cut_gateway()
    await table.north.slash("game start")
    await table.settled()

    assert table.actions == actions + 1
    assert table.public[-1].pinged == [table.south.id]
    assert bot.discord.resumes
    assert len(bot.discord.identifies) == identified


async def test_a_request_that_hangs_holds_up_no_other_game(bot, table):
    other = Table(bot)
    await table.start()
    await other.start()

    with bot.discord.failing(f"{table.path}|{other.path}", 503) as refused:
        await table.south.move("4 Librarian", "2 Librarian")
        await other.south.move("4 Librarian", "2 Librarian")
        await bot.discord.until(lambda: len({request.path for request in refused}) == 2)
        # The sweep's own retry is what hangs.
        with bot.discord.holding(table.path) as held:
            await bot.discord.until(lambda: held)
            bot.discord.lift(refused)
            await other.settled()
            assert CHOSE in other.public[-1].content
            assert table.owed
    await table.settled()

    assert CHOSE in table.public[-1].content


async def test_one_games_failing_dm_holds_up_no_other_games(bot, table):
    other = Table(bot)
    other.south = table.south.at(other)
    await table.start()
    dms = len(table.south.dms)

    with bot.discord.failing(table.south.inbox, 503, naming=f"<#{table.channel}>"):
        await table.south.move("4 Librarian", "2 Librarian")
        await other.start()
        assert [f"<#{other.channel}>" in dm.content for dm in table.south.dms[dms:]] == [True] * 2
    await table.settled()

    assert len(table.south.dms) == dms + 4


@pytest.mark.parametrize(("status", "failures"), [(413, 0), (503, 24)])
async def test_a_hand_off_that_can_never_arrive_still_pings(bot, table, status, failures):
    await table.start()
    posted = len(table.public)

    with bot.discord.failing(table.path, status, naming=CHOSE) as refused:
        await table.south.move("4 Librarian", "2 Librarian")
        await bot.discord.until(lambda: refused)
        with bot.editing() as database:
            database.execute("UPDATE outbox SET failures = ?", (failures,))
        await table.settled()

    [stand_in] = table.public[posted:]
    assert "could not be sent" in stand_in.content
    assert stand_in.pinged == [table.north.id]
    await table.north.move("None")
    await table.settled()
    assert KEPT in table.public[-1].content


@pytest.mark.logs_errors
async def test_a_deleted_message_is_one_command_away(bot, table):
    await table.start()
    panel = await table.south.move("4 Librarian")
    actions, press = table.actions, table.south.press("2 Librarian", panel)
    panel.deleted = True

    await bot.discord.deliver(press)
    await bot.discord.until(lambda: press.answer)
    await table.settled()
    assert table.actions == actions + 1
    assert CHOSE in table.public[-1].content

    for message in table.public:
        message.deleted = True
    await table.north.move("Your move", "None", on=await table.north.slash("game status"))
    await table.settled()
    assert KEPT in table.public[-1].content


async def test_a_message_reopens_an_archived_thread(table):
    table.state.thread = True
    await table.start()
    table.state.archived = True

    await table.south.in_private.move("Your move", "4 Lib", "2 Lib", on=table.south.dms[-1])
    await table.settled()

    assert table.public[-1].pinged == [table.north.id]
    assert not table.state.archived


async def test_a_lost_permission_stops_play_until_it_is_back(bot, table):
    await table.start()
    panel, posted = await table.south.move("4 Librarian"), len(table.public)
    table.state.permissions &= ~discord.Permissions(send_messages=True).value
    stored = table.stored

    refusal = await table.south.move("2 Librarian", on=panel)
    assert "I lack Send Messages" in refusal.content
    assert table.stored == stored

    await table.south.in_private.move("Your move", "4 Lib", "2 Lib", on=table.south.dms[-1])
    await bot.discord.until(lambda: "cannot post" in table.north.dms[-1].content)
    table.state.permissions = PERMISSIONS.value
    await table.settled()
    assert first_lines(table.public[posted:]) == [CHOSE]


@pytest.mark.parametrize("fate", ["deleted", "locked"])
async def test_a_game_that_loses_its_channel_warns_its_players_and_moves(bot, table, fate):
    north, south, new = table.north, table.south, Table(bot)
    table.state.thread = True
    await table.start()
    tried = len(bot.discord.sent(table.path))
    setattr(table.state, fate, True)

    await south.in_private.move("Your move", "4 Lib", "2 Lib", on=south.dms[-1])
    await bot.discord.until(lambda: len(bot.discord.sent(table.path)) >= tried + 2)
    await north.at(new).move("Eldar player v", on=await north.at(new).slash("game relocate"))
    await new.settled()

    for player in (north, south):
        [warning] = [dm for dm in player.dms if "/game relocate" in dm.content]
        assert not warning.body.get("flags", 0) & SILENT
    chose, moved = new.public
    assert CHOSE in chose.content
    assert moved.pinged == [south.id]
    await north.at(new).move("None")
    await new.settled()
    assert KEPT in new.public[-1].content


async def test_a_game_moves_only_from_a_lost_channel_to_a_free_one(bot, table):
    taken, new = Table(bot), Table(bot)
    await table.muster()
    await taken.north.slash("game new")
    await new.north.slash("game new")
    await new.north.slash("game leave")
    assert "No game of yours" in (await table.north.at(new).slash("game relocate")).content

    # Nothing is owed to the channel, so the bot has yet to hear of this.
    table.state.deleted = True
    assert "No game of yours" in (await new.north.slash("game relocate")).content
    for where, outcome in ((taken, "has a game already"), (new, "to this channel")):
        mover = table.north.at(where)
        answer = await mover.move("Eldar player v", on=await mover.slash("game relocate"))
        assert outcome in answer.content
    assert not table.stored
    await table.north.at(new).slash("game start")
    await new.settled()
    assert "SHA-256" in new.public[-1].content


async def test_a_game_that_ends_without_its_channel_owes_it_nothing(table):
    await table.start()
    table.state.deleted = True
    player = table.north.in_private

    await player.move("End the game", on=await player.slash("game end"))
    await table.settled()

    assert "game is over" in (await player.slash("game end")).content


async def test_a_player_who_left_the_server_is_replaced(bot, table):
    manager, friend = Player(table, "Manager"), Player(table, "Friend")
    manager.manager = True
    await table.deal()

    with bot.discord.failing(table.south.inbox, 403, NO_SHARED_SERVER):
        await table.north.move("None")
        await manager.slash("game substitute", newcomer=friend.user, player=table.south.user)
        await table.settled()
        await friend.move("Agree", on=table.public[-1])
        await table.settled()
        await friend.move("None", "None")
        await table.settled()

    assert "Friend kept the powers dealt." in table.public[-1].content
