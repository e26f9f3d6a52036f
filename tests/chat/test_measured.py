"""The measured battle through commands and buttons."""

from random import Random

import pytest

from bot.demo.autoplay import awaited, take_next_move
from tests.support.club import labels
from tests.support.openings import measured_turn


def revision(club):
    return club.rows("SELECT revision FROM games")[0][0]


async def test_a_new_game_is_on_the_measured_table(club):
    await club.north.slash("game new")

    assert "The bot keeps the table" in club.last.content
    assert not any("my own" in label for label in labels(club.north.panel))


async def test_a_move_is_previewed_in_private_and_only_then_made(club):
    await measured_turn(club)
    before = revision(club)
    preview = await club.north.slash("move", unit="banshees", to="3 south")

    assert preview.ephemeral
    assert '3" to' in preview.content
    assert "Howling Banshees" in preview.attachments[0].description
    assert revision(club) == before

    await club.north.press("Move 3")
    assert '**Howling Banshees** moved 3"' in club.last.content
    assert club.last.attachments


async def test_the_usual_move_is_three_taps(club):
    await measured_turn(club)
    await club.north.move()
    for tap in ("Guardians", "Towards", "Move"):
        await club.north.press(tap)

    assert "**Guardians** moved" in club.last.content
    assert "Guardians" not in labels(club.north.panel)
    assert "Dire Avengers" in labels(club.north.panel)


async def test_a_place_can_be_typed_into_a_form_and_a_slip_is_explained(club):
    await measured_turn(club)
    offered = labels(await club.north.move("Guardians"))
    assert offered.index("Type a place") > 1
    await club.north.press("Type a place")
    assert "off the table" in (await club.north.type("Z40")).content

    await club.north.press("Type a place")
    assert "Move" in " ".join(labels(await club.north.type("2 south then 2 east")))


async def test_a_move_is_taken_back_for_free(club):
    await measured_turn(club)
    await club.north.move("Guardians", "Towards", "Move", "Undo")

    assert "took back" in club.last.content
    assert "Guardians" in labels(club.north.panel)


async def test_targets_come_with_range_cover_and_odds(club):
    await measured_turn(club)
    await club.north.slash("adjust", what="Tactical Squad", fact="place", value="D4")
    await club.north.move("End movement")
    [target] = await club.north.suggestions("shoot", "target", "tactical", unit="Guardians")
    await club.north.slash("shoot", unit="guardians", target="tactical")

    assert '"' in target and "kills" in target
    assert "**Guardians** fired at **Tactical Squad**" in club.last.content


async def test_measuring_answers_in_private_and_changes_nothing(club):
    await measured_turn(club)
    before, posted = revision(club), len(club.public)
    answer = await club.south.slash("measure", **{"from": "10,24"}, to="13,28")
    laid = await club.south.press("Blast 2")

    assert '**5"** (13 cm)' in answer.content
    assert answer.ephemeral and laid.attachments
    assert "covers nobody" in laid.content
    assert (revision(club), len(club.public)) == (before, posted)


async def test_an_adjustment_is_logged_for_everyone(club):
    await measured_turn(club)
    await club.south.slash("adjust", what="Guardians", fact="models", value="4")

    assert "Marine player adjusted **Guardians**: 4 of 10 left" in club.last.content
    assert "adjusted" in (await club.north.slash("log")).content


async def test_the_board_can_be_cropped_to_the_last_action(club):
    await measured_turn(club)
    await club.north.move("Farseer", "Towards", "Move")
    whole = await club.north.slash("board")
    close = await club.north.slash("board", close_up=True)

    assert "Dreadnought" in whole.attachments[0].description
    assert "Dreadnought" not in close.attachments[0].description


@pytest.mark.parametrize(
    ("command", "options", "instead"),
    [
        ("score", {"unit": "Guardians", "now": "3"}, "/adjust"),
    ],
)
async def test_the_own_tables_commands_say_what_to_use_instead(club, command, options, instead):
    await measured_turn(club)

    assert instead in (await club.north.slash(command, **options)).content


async def test_a_battle_is_fought_to_its_end_across_a_restart(club):
    random = Random(1)
    await club.server.muster("orks", "tyranids", table="measured")
    await club.north.slash("game settings", setting="turns", value=1)
    await club.north.slash("game start")
    for _ in range(20):
        await take_next_move(club.server, random)
    await club.restart()
    while awaited(club.server):
        await take_next_move(club.server, random)

    assert any(" VP to " in message.content for message in club.public[-3:])


async def test_the_panel_follows_the_picture_of_a_move_down_the_channel(club):
    await measured_turn(club)
    await club.north.move("Guardians", "Towards")
    old = club.north.panel.id
    await club.north.press("Move")

    assert club.north.panel.id > club.last.id
    assert old not in [message.id for message in club.channel.history(viewer=club.north.actor)]
