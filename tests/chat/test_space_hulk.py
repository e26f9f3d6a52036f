"""Space Hulk, played through its commands and buttons."""

import pytest

from bot.cli import main
from bot.demo.server import simulated_server
from bot.games.space_hulk.maps.deck import read_deck
from bot.games.space_hulk.maps.missions import read_mission
from bot.referee.library.packs import read_pack
from tests.chat.test_computer import no_pause, posted
from tests.chat.test_content import manager, upload
from tests.chat.test_undo import position
from tests.games.space_hulk.support import DECK
from tests.support.club import Club, labels, text_of

__all__ = ["manager", "no_pause"]

PACK = f"""
[our-hulk]
title = "Our hulk"
kind = "mission"
section = "Club missions"
text = "Straight down the middle."
figures = {{ turns = 5 }}
play.objective = "destroy"
play.map = {list(DECK)}
"""


async def opened(club):
    await club.north.slash("game new", game="space-hulk")
    await club.south.slash("game join")


async def first_turn(club):
    await opened(club)
    await club.north.slash("game start")
    await club.north.press("Deployed")


async def test_a_move_shows_its_cost_first_and_the_turn_passes_once(club):
    await first_turn(club)
    assert "(CP) left" in text_of(await club.north.slash("hand"))
    assert "(CP) left" not in text_of(await club.south.slash("hand"))
    preview = await club.north.slash("move", unit="1s", to="i5 east")
    assert preview.ephemeral and "2 AP" in str(preview.components) + text_of(preview)
    await club.north.press("Face east")
    assert any("heads for I5" in text_of(message) for message in club.public)
    await club.north.move("Everyone else on overwatch")
    assert "bring on reinforcements" in text_of(club.last)
    club.check_limits()


async def test_a_server_plays_its_own_map(club, manager):
    assert "Added" in await upload(manager, PACK)
    await opened(club)
    await club.north.press("Choose the mission", await club.north.slash("board"))
    await club.north.press("Our hulk")
    assert "after turn 5" in text_of(await club.south.slash("mission"))


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ("+", "#", "play.map: R2 cannot be reached from the start"),
        ("turns = 5", "turns = 0", "figures.turns"),
        ("turns = 5", "turn = 5", "figures.turn: is not a known field"),
        ("play.map", "play.mop", "play.m"),
    ],
)
async def test_a_bad_map_is_refused_with_its_cause(club, manager, old, new, why):
    assert why in await upload(manager, PACK.replace(old, new))


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("#", " "),
        ("oSo", "OsO"),
        ('"destroy"', '"Destroy"\nplay.defenders = "Genestealer Brood"'),
        (str(list(DECK)), '"""\n  ' + "\n  ".join(DECK) + '\n  """'),
    ],
    ids=["spaces", "case", "titles", "block"],
)
def test_a_map_reads_the_same_however_it_is_typed(old, new):
    def read(text):
        [entry] = read_pack("ours.toml", text.encode())[0].entries.values()
        mission = read_mission(entry)
        return read_deck(mission.map).floor, mission.model_dump(exclude={"map"})

    assert read(PACK.replace(old, new)) == read(PACK)


async def test_the_start_says_what_the_objective_needs(club):
    await opened(club)
    assert "no rules" in (await club.south.slash("army use", army="carnifex")).content
    await club.south.slash("game start")

    assert "must be hit with the **Heavy Flamer** (4T)" in club.last.content
    facings = await club.north.slash("move", unit="4t", to="turn on the spot")
    assert "East" not in labels(facings) and "West" in labels(facings)
    await club.north.press("Deployed", club.last)
    assert "Turn 1 of 8" in club.last.content
    assert "action points (AP)" in (await club.north.press("Your move", club.last)).content


async def test_a_group_needs_a_member_and_its_move_can_be_undone(club):
    await first_turn(club)
    before = len(club.public)
    assert "None" not in labels(await club.north.slash("move", unit="several"))

    await club.north.press("All")
    preview = await club.north.press("The objective")
    assert "to J5, facing east: 4 AP" in preview.content and preview.attachments
    assert len(club.public) == before
    await club.north.press("Go, for 16 AP")
    assert club.last.content.count("heads for") == 5
    assert "1S Terminator Sergeant · 4 AP" in labels(await club.north.slash("game undo"))


async def test_measuring_is_private_and_adjusting_is_public(club):
    await first_turn(club)
    line = {"from": "1s", "to": "M5"}
    assert "**blocked**" in (await club.south.slash("measure", **line)).content
    await club.south.slash("adjust", what="door j5", fact="open")
    assert "adjusted the door at J5 to open" in club.last.content

    answer = await club.south.slash("measure", **line)
    assert answer.ephemeral and "Range **6**" in answer.content and "**clear**" in answer.content
    await club.north.slash("adjust", what="1s", fact="square", value="g5")
    assert "square G5" in club.last.content


async def test_the_flamer_wins_by_a_typed_shot(club):
    await first_turn(club)
    for fact, value in (("square", "K9"), ("facing", "west")):
        await club.north.slash("adjust", what="4t", fact=fact, value=value)
    await club.north.slash("adjust", what="door j9", fact="open")
    await club.north.slash("shoot", unit="4t", target="objective")

    assert posted(club, "The objective is destroyed")
    score = text_of(await club.north.slash("score"))
    assert "The objective is destroyed" in score and score.count(" won") == 1


async def test_one_player_defends_against_the_computer_and_alone_sees_his_blips(club):
    await club.north.slash("game new", game="space-hulk")
    await club.north.slash("game computer")
    await club.north.press("Board or defend", await club.north.slash("board"))
    await club.north.press("Defend the hulk")
    await club.north.slash("game start")
    assert posted(club, "Computer must destroy")

    assert "Keep the boarders" in (await club.north.move(*["Entry"] * 5)).content
    await club.north.move("1B", "Towards the enemy", "Go")
    board = await club.north.slash("board")
    mine = await club.north.press("My view", board)
    assert mine.ephemeral
    assert await mine.attachments[0].read() != await board.attachments[0].read()
    assert "holds" in text_of(await club.north.slash("hand"))
    assert not posted(club, "holds")


async def test_two_players_share_a_force_on_a_generated_hulk(club):
    await club.north.slash("game new", game="space-hulk")
    await club.south.slash("game join", side=0)
    await club.north.slash("game computer")
    await club.north.press("Choose the mission", await club.north.slash("board"))
    for tap in ("A generated hulk", "Type a number"):
        await club.north.press(tap)
    await club.north.type("7")
    await club.north.slash("game start")
    await club.south.slash("move", unit="done")
    await club.north.slash("move", unit="end")

    assert posted(club, "**Hulk 7**") and "Turn 2 of" in club.last.content
    assert club.north.mention in club.last.content and club.south.mention in club.last.content


async def test_an_exported_game_verifies(tmp_path, capsys):
    async with simulated_server(tmp_path) as server:
        # The fixture's dice are scripted, and so do not follow from the seed.
        club = Club(server, None, None)
        await first_turn(club)
        await club.north.slash("move", unit="end")
        await club.south.slash("game concede")
        await club.south.press("Concede")
        answer = await club.north.slash("game export")
        (tmp_path / "game.json").write_bytes(await answer.attachments[0].read())

    assert main(["verify", str(tmp_path / "game.json")]) == 0
    assert "Verified" in capsys.readouterr().out


async def test_the_end_of_a_turn_is_undone_after_the_computer_has_played_its_own(club):
    await club.north.slash("game new", game="space-hulk")
    await club.north.slash("game computer")
    await club.north.slash("game start")
    await club.north.press("Deployed")
    before = position(club)
    await club.north.slash("move", unit="end")
    assert "Turn 2 of" in club.last.content

    offer = (await club.north.slash("game undo")).content
    assert "The move that led to Turn 1" in offer and "The computer allows it" in offer
    await club.north.press("Take it back")
    assert position(club) == before
