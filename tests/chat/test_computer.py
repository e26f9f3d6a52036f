"""One person against the computer, through commands and buttons."""

import pytest

from bot.chat.game import automaton
from bot.cli import main
from bot.demo.autoplay import latest_notice
from bot.demo.server import simulated_server
from bot.referee import computer as desk
from bot.referee.game import Caller
from tests.support import openings
from tests.support.club import labels

DECLINING = (
    "None",
    "Ready",
    "Deployed",
    "End ",
    "Pass",
    "Let ",
    "Carry on",
    "Start the",
    "The los",
)


@pytest.fixture(autouse=True)
def no_pause(monkeypatch):
    monkeypatch.setattr(automaton, "PAUSE_SECONDS", 0)


async def against_the_computer(club, table):
    await club.north.slash("game new", table=table)
    await club.north.slash("army use", army="eldar")
    await club.north.slash("game computer", army="squats")
    await club.north.slash("game start")


async def decline_until(club, text):
    """The humans take the last answer that does nothing."""
    while not posted(club, text):
        notice = latest_notice(club.server)
        player = club.north if club.north.mention in notice.content else club.south
        panel = await player.press("Your move", notice)
        await player.press([one for one in labels(panel) if one.startswith(DECLINING)][-1])


def posted(club, text):
    return [message for message in club.public if text in message.content]


async def test_a_button_seats_it_with_an_army_just_once(club):
    await club.north.slash("game new", table="own")
    panel = await club.north.slash("army use", army="eldar")
    await club.north.press("Play the computer", panel)

    assert "Computer joined the **South** side" in club.last.content
    assert "Computer took" in club.last.content
    assert "cannot see your table" in club.last.content
    assert "Both sides have a player" in (await club.north.slash("game computer")).content


@pytest.mark.parametrize(("army", "why"), [("own", "only a sample"), ("Ducks", "not open to you")])
async def test_a_bad_army_seats_nobody(club, army, why):
    await club.north.slash("game new", table="own")

    assert why in (await club.north.slash("game computer", army=army)).content
    assert "Only this game's players" in (await club.south.slash("game computer")).content
    assert not posted(club, "Computer")


async def test_its_whole_movement_phase_is_one_message_with_one_picture(club):
    await against_the_computer(club, "measured")
    await decline_until(club, "Computer ended the movement")
    message = posted(club, "Computer ended the movement")[0]

    assert sum(message.content.count(verb) for verb in (" ran ", " moved ", " stayed ")) >= 5
    assert [picture.filename for picture in message.attachments].count("board.png") == 1


async def test_it_allows_an_undo(club):
    await against_the_computer(club, "own")
    await club.north.move("All")
    assert "The computer allows it" in (await club.north.slash("game undo")).content
    await club.north.press("Take it back")

    assert posted(club, "took back")
    assert f"{club.north.mention} to keep or redraw" in club.last.content


async def test_it_resumes_after_a_restart(club):
    club.env.bot.automaton.stop()
    await against_the_computer(club, "own")
    assert "Waiting for Computer" in club.last.content
    await club.restart()

    assert "Waiting for Computer" not in club.last.content


async def test_it_takes_a_vacant_seat_and_two_computers_finish_the_game(club):
    await against_the_computer(club, "own")
    assert "no seat is free" in (await club.north.slash("game computer")).content
    await club.north.slash("game leave")
    await club.north.slash("game computer")

    assert posted(club, "Computer 2 took over the seat of Eldar player")
    assert "The game is over" in club.last.content


async def test_its_dice_follow_from_the_seed(tmp_path, capsys):
    async with simulated_server(tmp_path) as server:
        player, channel = server.players[0], server.channel
        await player.slash(channel, "game new", table="own")
        await player.slash(channel, "army use", army="eldar")
        for command in ("computer", "start", "leave", "computer", "export"):
            answer = await player.slash(channel, f"game {command}")
        (tmp_path / "game.json").write_bytes(await answer.response.attachments[0].read())

    assert main(["verify", str(tmp_path / "game.json")]) == 0
    assert "Verified" in capsys.readouterr().out


async def test_beside_a_human_it_moves_its_own_units_and_leaves_the_rest_to_him(club):
    await club.server.muster("eldar", "eldar", table="measured")
    await club.north.slash("game computer", side=0, army="squats")
    await club.north.slash("game start")
    await decline_until(club, "Turn 1 of 4: Eldar player")
    waiting = labels(await club.north.move())

    assert {"Farseer (North)", "Guardians (North)", "End movement"} <= {*waiting}
    assert not any("Ancestor" in label for label in waiting)


async def test_a_lobby_with_only_the_computer_closes(club):
    await club.north.slash("game new")
    await club.north.slash("game computer")
    await club.north.slash("game leave")

    assert "Only the computer was left" in club.last.content


async def test_a_pause_ends_when_only_computers_are_left(club):
    await against_the_computer(club, "own")
    await club.north.pace("Pause")
    for command in ("leave", "computer"):
        await club.north.slash(f"game {command}")

    assert "The game is over" in club.last.content


async def test_what_it_was_thinking_is_dropped_after_an_undo(club, monkeypatch):
    await against_the_computer(club, "own")
    await decline_until(club, "Turn 1")
    undo, think, undone = club.env.bot.referee.undo, desk.think, []

    async def interrupted(rules):
        more = await think(rules)
        if rules.__self__.replies and not undone:
            who = Caller(club.north.id, "", club.channel.id, None, interaction=1, game=1)
            [[revision, to]] = club.rows(
                "SELECT max(revision) + 1, max(revision) FROM snapshots WHERE side = 0"
            )
            undone.append(await undo.confirm(who, revision, to))
            await club.env.bot.courier.deliver(undone[0].addresses)
        return more

    monkeypatch.setattr(desk, "think", interrupted)
    await decline_until(club, "took back")

    assert club.rows("SELECT action FROM history ORDER BY number")[-1] == ('"undo"',)
    assert f"Waiting for {club.north.mention}" in club.last.content


async def test_a_player_takes_his_seat_back_from_it_but_a_stranger_cannot(club):
    await openings.first_turn(club)
    await club.south.slash("game leave")
    await club.south.slash("game computer")

    assert "no seat is free" in (await club.newcomer("Stranger").slash("game join")).content
    assert "no seat is free" in (await club.south.slash("game join", side=0)).content
    await club.south.slash("game join")
    assert "Marine player took over the seat of Computer" in club.last.content
    await club.north.move("Start the psychic phase")
    await club.north.press("Pass")
    assert f"Waiting for {club.south.mention}" in club.last.content


async def test_a_humans_orders_do_not_pass_before_it_has_cast(club):
    await club.server.muster("eldar", "eldar")
    await club.north.slash("game computer", side=0, army="space-marines")
    await club.north.slash("game start")
    await club.north.slash("game orders")
    for label in ("Goes in my", "Always pass", "Goes in the", "Always pass"):
        await club.north.press(label)
    await decline_until(club, " cast **")

    assert "Librarian" in posted(club, " cast **")[0].content
