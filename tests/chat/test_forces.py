"""Forces entered by hand, the board, and games played only through what the bot shows."""

from random import Random

import pytest

from bot.demo.autoplay import answer, awaited, take_next_move
from tests.support.club import labels, text_of
from tests.support.openings import first_turn, psychic_phase

HOSTILE = "**@everyone** <@1> [a](b) ⟦x⟧"


async def declare(player, faction, points):
    await player.slash("army use", army="own")
    await player.press(faction)
    await player.press("Type a number")
    await player.type(points)
    await player.press("Yes")


async def add(player, what, *buttons, typed):
    await player.more(f"Add a {what}", *buttons)
    await player.enter(*typed)


async def test_a_force_of_psykers_and_units(club):
    player = club.north
    await player.slash("game new", table="own")
    await declare(player, "Space Marines", "2001")
    await add(player, "psyker", "Librarian", "3", "Force rod", typed=(160, "Epistolary"))
    await add(player, "psyker", "Daemon unit", "Nurgle", typed=(11, 385, "Rot"))
    await add(player, "unit", "Support", typed=(3, 117, "Thudd guns"))
    await player.more("Remove a unit", "Rot")

    assert (await player.more("Forces")).content.splitlines()[:3] == [
        "**Eldar player: Space Marines, 2001 points**",
        "• Epistolary (mastery 3, force rod, 160 pts)",
        "• Thudd guns (3 models, 117 pts)",
    ]


async def test_a_force_by_buttons_and_forms(club):
    player = club.north
    await player.slash("game new", table="own")
    for label in ("Enter my own", "Orks", "Type a number"):
        await player.press(label)
    assert "not a whole number" in (await player.type("lots")).content
    await player.press("Type a number")
    await player.type("1,500 pts")
    for label in ("Yes", "Add a psyker", "Warphead", "No force weapon", "Type a number"):
        await player.press(label)
    await player.type("194")
    await player.press("Warphead")

    assert "brought 1500 points of **Orks**" in club.public[-2].content
    assert "added Warphead (mastery 4, 194 pts)" in club.last.content


async def test_names_stay_text(club):
    rogue = club.newcomer("__rogue__", nick="# ||big||")
    await rogue.slash("game new", table="own")
    await rogue.press("Orks")
    await add(rogue, "unit", "Vehicle", typed=(5, HOSTILE))

    assert club.last.content.startswith(
        "\\# \\|\\|big\\|\\| added \\*\\*@\u200beveryone\\*\\* \\<@1> \\[a](b) x (5 pts)."
    )


async def test_a_unit_moves_by_coordinate_and_the_picture_follows(club):
    await first_turn(club)
    await club.north.slash("move", unit="banshees", to="36,15")

    assert 'moved **Howling Banshees** 12" to G3' in club.last.content
    assert "Howling Banshees ×6 at G3" in club.last.attachments[0].description


async def test_the_board_shows_powers_in_play_and_changed_terrain(club):
    await psychic_phase(club, ["force"], ["force"])
    await club.north.slash("psychic", play="doom", target="captain")
    await club.south.move("Let it through")
    await club.north.press("Change the terrain", await club.north.slash("board"))
    preview = await club.north.press("Clear the table")
    assert preview.ephemeral
    assert "woods" not in preview.attachments[0].description
    await club.north.press("Make the change")

    alt = club.last.attachments[0].description
    assert "Doom" in alt
    assert "woods" not in alt


async def test_a_power_offers_its_rolls_and_they_join_the_history(club):
    await psychic_phase(club, ["force", "force"], ["force"])
    await club.north.slash("psychic", play="destructor", target="tactical")
    await club.south.move("Let it through")
    club.script.rolls(6)

    assert "**6**" in text_of(await club.north.press("🎲", club.last))
    [[action]] = club.rows("SELECT action FROM history ORDER BY number DESC LIMIT 1")
    assert "roll" in action
    await club.south.press("Pass")
    assert "Marine player passed" in club.last.content


async def test_long_lists_are_paged(club):
    await first_turn(club)
    for _ in range(12):
        await add(club.north, "unit", "Squad", typed=(40, 9, "W" * 32))
    await club.north.press("Record a loss", await club.north.slash("psychic"))
    assert labels(club.north.panel)[:2] == ["Choose one", "Next page (1 of 2)"]

    await club.north.press("Next page")
    await club.north.choose(f"{'W' * 27}… 12")
    await club.north.choose("20 left")

    assert "12**: 20 of 40" in club.last.content


@pytest.mark.parametrize(
    "armies", [("orks", "inquisition"), ("tzeentch", "tyranids"), ("plague-and-pleasure", "squats")]
)
async def test_a_whole_game_through_the_buttons_alone(club, armies):
    random = Random(armies[0])
    await club.server.muster(*armies)
    await club.north.slash("game settings", setting="turns", value=2)
    await club.north.slash("game start")
    while players := awaited(club.server):
        if random.random() < 0.3:
            menu = (await players[0].click(club.last, label="More…")).response
            chosen = await players[0].click(menu, label=random.choice(labels(menu)))
            await answer(players[0], chosen.response or chosen.followups[-1], random)
        else:
            await take_next_move(club.server, random)

    assert " VP to " in club.last.content
    assert club.rows("SELECT live FROM games") == [(0,)]


async def test_a_game_waits_for_psykers_that_were_promised(club):
    await club.server.muster("eldar", "orks")
    await declare(club.south, "Squats", "1000")

    assert "Add a psyker" in labels(club.south.panel)
    assert "Psykers are still to be added" in (await club.north.slash("game start")).content


async def test_a_full_side_can_reach_every_card_in_its_hand(club):
    await club.server.muster("eldar", "orks")
    for _ in range(15):
        await add(club.north, "psyker", "Greater", "Nurgle", typed=(1, "Big"))
    await club.north.slash("game start")
    await club.north.slash("hand")

    assert "Mission card" in (await club.north.choose("Mission")).attachments[0].description


async def test_the_losses_from_a_power_are_recorded_from_the_next_go(club):
    await psychic_phase(club, ["force", "force"], ["force"])
    await club.north.slash("psychic", play="destructor", target="tactical")
    await club.south.move("Let it through")
    for label in ("Record a loss", "Tactical Squad", "7 left"):
        await club.south.press(label)

    assert "7 of 10" in club.last.content
    assert "Pass" in labels(club.south.panel)
