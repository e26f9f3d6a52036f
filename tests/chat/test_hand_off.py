"""One message hands over: the only ping, a recap, a crop and the legal buttons."""

import json
from random import Random

from bot.chat.game.standing import _waiting_for
from bot.demo.autoplay import answer
from bot.referee.standing import Awaited
from tests.support.club import labels
from tests.support.openings import dealt, first_turn, measured_turn, psychic_phase
from tests.support.pace import agree_deadline, pass_hours, rung


async def test_a_turn_of_many_actions_rings_once_and_is_played_on_from_that_message(club):
    north, south = club.north, club.south
    await measured_turn(club)
    rings, units = [len(rung(club, one)) for one in (north, south)], ("Guardians", "Dire Avengers")
    await north.move("Howling Banshees", "Towards", "Move", "Undo")
    for unit in units:
        await north.move(unit, "Towards", "Move")
    while south.mention not in club.last.content:
        panel = await north.move()
        await north.press(next(one for one in labels(panel) if one.startswith(("End", "Pass"))))
    hand_off = club.last

    assert rung(club, south)[rings[1] :] == [hand_off.content]
    assert len(rung(club, north)) == rings[0]
    lines = [line.removeprefix("-# ") for line in hand_off.content.splitlines()]
    assert len(lines) == len(set(lines))
    assert all(f"**{unit}** moved" in hand_off.content for unit in units)
    assert "**Howling Banshees** moved" not in hand_off.content
    assert all(unit in hand_off.attachments[-1].description for unit in units)


async def test_an_open_question_has_its_buttons_in_the_channel_for_its_player_alone(club):
    await first_turn(club)
    hand_off = club.last

    refused = await club.south.press("Start the psychic phase", hand_off)
    assert refused.content == "That button is for Eldar player."
    club.script.rolls(3, 3)
    await club.north.press("Start the psychic phase", hand_off)
    assert "warp" in club.last.content.lower()
    assert "nothing changed" in (await club.north.press("Start the psychic", hand_off)).content


async def test_a_secret_question_has_no_public_buttons_and_its_cards_come_silently(club):
    await dealt(club)

    assert labels(club.last) == ["Your move", "My hand", "More…"]
    assert club.north.dms
    assert rung(club, club.north) == [club.last.content]


async def test_the_first_hand_off_does_not_repeat_the_opening_message(club):
    await club.north.slash("game new", game="open-table")
    await club.south.slash("game join")
    await club.north.slash("game start")
    await club.north.slash("open done")

    assert club.last.content.startswith("Eldar player ended their turn.")


async def test_players_with_the_same_task_share_a_line(club):
    await club.server.muster("eldar", "orks")
    await club.north.slash("game start")

    both = f"{club.north.mention} and {club.south.mention}"
    assert club.last.content.endswith(f"Waiting for {both} to keep or redraw powers.")


async def test_a_long_recap_is_cut_and_offers_the_log(club):
    await first_turn(club)
    for x in range(10, 20):
        await club.north.slash("move", unit="Farseer", to=f"{x},{2 * x}")
        await club.north.slash("adjust", what="Number of turns", value=str(x - 8))
    club.script.rolls(3, 3)
    await club.north.move("Start the psychic phase")
    while club.south.mention not in club.last.content:
        await club.north.move("Pass")

    assert club.last.content.startswith("-# **Since you last acted** (Log has the rest)")
    assert club.last.content.count("\n-# ") <= 8
    assert "Log, page" in (await club.south.press("Log", club.last)).content


async def test_a_player_who_is_on_the_way_is_not_rung_again(club):
    await first_turn(club)
    rings = len(rung(club, club.north))
    await club.south.slash("score", unit="Rhino", now="damaged")
    await club.south.slash("game undo")
    await club.south.propose_deadline(24)

    assert len(rung(club, club.north)) == rings


async def test_a_teammate_who_sits_out_is_not_rung_for_each_exchange(club):
    north, south, mate = club.north, club.south, club.newcomer("Mate")
    await psychic_phase(club, ["force"] * 4, ["force"] * 4)
    seat = json.dumps({"id": 999, "side": 0, "name": "Mate"})
    club.rows("UPDATE games SET snapshot = json_insert(snapshot, '$.seats[#]', json(?))", seat)
    club.rows("INSERT INTO players VALUES (1, ?, 0, 999)", mate.id)
    rings = len(rung(club, north))
    await north.move("Guide", "1 Force", "Guardians")
    for player, power in ((south, "Iron Arm"), (north, "Doom"), (south, "Quickening")):
        await answer(player.actor, await player.move("Let it through", power), Random(0))

    assert f"{north.mention} or {mate.mention}" in club.last.content
    assert (len(rung(club, north)) - rings, len(rung(club, mate))) == (2, 1)


async def open_table(club, *mates):
    await club.north.slash("game new", game="open-table")
    await club.south.slash("game join")
    for mate in mates:
        await mate.slash("game join", side=1)
    await club.north.slash("open deck", do="add", deck="playing")
    await club.north.slash("game start")


async def test_the_recap_tells_what_happened_twice_twice(club):
    await open_table(club)
    for _ in range(2):
        await club.north.slash("open draw", deck="playing")
    await club.north.slash("open done")

    assert club.last.content.count("Eldar player drew") == 2
    assert "SHA-256" not in club.last.content
    assert "for Marine player" in (await club.north.press("End my turn", club.last)).content


async def test_the_message_just_above_is_not_told_again(club):
    await open_table(club)
    await club.north.slash("open draw", deck="playing")
    await club.north.slash("open done")

    assert club.last.content.startswith("Eldar player ended their turn.")


async def test_the_last_line_of_a_drawn_game_says_so_once(club):
    await open_table(club)
    await club.north.press("More", club.last)
    await club.north.press("Propose a result")
    await club.north.press("A draw")
    await club.south.move("Agree")

    assert "🏁 The game is over. It is a draw." in club.last.content
    assert (await club.north.press("Score", club.last)).content.count("draw") == 1


async def test_a_team_is_not_told_the_same_again(club):
    await open_table(club, club.newcomer("Mate"))
    for _ in range(2):
        await club.north.slash("open draw", deck="playing")
    for _ in range(2):
        await club.north.press("More", club.last)
        await club.north.press("Propose a result")
        await club.north.press("A draw")
        await club.south.move("Play on")

    assert sum("-# Eldar player drew" in message.content for message in club.public) == 1


async def test_the_end_is_the_last_hand_off_and_the_master_finds_the_game(club):
    north, south, master = club.north, club.south, club.newcomer("Umpire")
    await open_table(club)
    await north.slash("game master", person=master.actor.user)
    await south.slash("games")
    await south.press("Your move in 1")
    await south.press("Agree")
    await master.press("Agree", club.last)
    assert "(you are the game master)" in (await master.slash("games")).content
    await north.press("More", club.last)
    assert "Standing orders" not in labels(north.panel)
    for _ in range(9):
        await south.slash("open draw", deck="playing")
    await south.slash("game concede")
    await south.press("Concede")

    told = [sum("is over" in text for text in rung(club, one)) for one in (north, south, master)]
    assert told == [1, 0, 1]
    assert "Log has the rest" in club.last.content
    assert "won by concession" in (await master.slash("games")).content


async def test_a_game_that_pauses_itself_says_so_to_its_players(club):
    await open_table(club)
    await agree_deadline(club, 6)
    for _ in range(4):
        await pass_hours(club, 5)

    assert all("Nobody is answering" in rung(club, one)[-1] for one in (club.north, club.south))


def test_a_team_is_awaited_on_a_line_of_its_own():
    def lines(*sides):
        return _waiting_for([Awaited(ticket="1", users=users, task="plan") for users in sides])

    assert lines((1,), (2,)) == ["⏳ Waiting for <@1> and <@2> to plan."]
    assert lines((1,), (2, 3)) == [
        "⏳ Waiting for <@1> to plan.",
        "⏳ Waiting for <@2> or <@3> to plan.",
    ]
