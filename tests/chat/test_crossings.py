"""Where two features meet: the lobby, undo, pauses, deadlines, teams and direct messages."""

from random import Random

import pytest

from bot.demo.autoplay import take_next_move
from tests.chat.test_agreements import appointed
from tests.chat.test_undo import ask_for_undo, damage, position
from tests.support.club import labels
from tests.support.openings import first_turn, started_with_a_mate
from tests.support.pace import agree_deadline, pass_hours


async def open_table(club):
    await club.north.slash("game new", game="open-table")
    await club.south.slash("game join")
    await club.north.slash("game start")


@pytest.mark.parametrize(
    ("game", "setting", "army"),
    [
        ("dark-millennium", "game-length.turns", "Orks"),
        ("space-hulk", "cold-start.turns", "Sisters"),
    ],
)
async def test_army_buttons_outlive_a_setting_but_not_a_choice(club, game, setting, army):
    north = club.north
    first, second = await north.slash("game new", game=game), await north.slash("army use")
    await north.slash("game settings", setting=setting, value=5)
    await north.press(army, first)

    assert army in club.last.content
    assert "out of date" in (await north.press(army, second)).content


async def test_a_hand_is_offered_only_once_the_game_has_started(club):
    north = club.north
    assert "My hand" not in labels(await north.slash("game new", game="open-table"))
    assert "My hand" not in labels(await north.more())
    await club.south.slash("game join")
    await north.slash("game start")

    assert "My hand" in labels(await north.more())


async def test_a_request_for_an_undo_is_said_to_lapse(club):
    await open_table(club)
    await club.north.slash("open done")
    await club.south.slash("open counter", new="Glory", to=1)
    await ask_for_undo(club.north)
    await club.south.slash("open counter", counter="Glory", add=1)
    assert "The request for an undo has lapsed." in club.last.content

    await club.south.slash("game undo")
    assert "took back" in club.last.content
    assert "lapsed" not in club.last.content
    await ask_for_undo(club.north)
    await club.south.press("No undo", club.last)
    assert "lapsed" not in club.last.content


async def test_a_missed_deadline_is_not_undone_without_consent(club):
    await open_table(club)
    await agree_deadline(club, 6)
    await pass_hours(club, 5)
    await pass_hours(club, 2)
    after = position(club)

    assert "a default was taken for you" in (await club.north.slash("game undo")).content
    assert position(club) == after


async def test_an_adjustment_is_not_blamed_on_the_opponent(club):
    await first_turn(club)
    master = await appointed(club)
    await damage(club.north, "Rhino")
    await master.slash("adjust", what="Number of turns", value="6")

    assert "the game master has changed" in (await club.north.slash("game undo")).content


async def test_panels_offer_only_what_can_be_done_and_tell_of_a_pause(club):
    await open_table(club)
    master = await appointed(club)
    assert not {"Undo", "Your move"} & {*labels(await master.more())}
    await master.pace("Pause")
    assert not any("Default" in label for label in labels(await master.slash("game pace")))
    assert "The game is paused" in (await club.north.slash("open counter")).content
    await club.north.slash("game end")
    await club.north.press("End the game")

    assert "Change the deadline" not in labels(await club.north.slash("game pace"))


async def test_standing_orders_still_answer_once_a_teammate_has_left(club):
    mate = await started_with_a_mate(club, side=1)
    await club.south.slash("game orders")
    await club.south.press("Goes in the enemy's turn")
    await club.south.press("Always pass")
    await mate.slash("game leave")
    random = Random(0)
    while "Turn 1" not in club.last.content:
        if "deployed." in club.last.content:
            club.script.rolls(6, 1)
        await take_next_move(club.server, random, "None|Ready|Deployed")
    club.script.rolls(1, 1)
    club.script.draws("force", "force")
    await club.north.move("Start the psychic phase", "Pass")

    assert "Marine player & Mate passed." in club.last.content


async def test_a_direct_message_reaches_a_masters_game_and_one_that_is_over(club):
    await open_table(club)
    master = await appointed(club)
    assert "Pause" in labels((await master.actor.user.slash("game pace")).response)
    await club.north.slash("game end")
    await club.north.press("End the game")

    assert "ended the game" in (await club.south.actor.user.slash("log")).response.content


async def test_with_two_games_a_direct_message_says_that_its_options_go_unused(club):
    await open_table(club)
    await club.north.slash("game new", club.env.guild.create_text_channel("second"))
    user = club.north.actor.user

    assert "asked again" in (await user.slash("open counter", new="Glory")).response.content
    assert "asked again" not in (await user.slash("open counter")).response.content
