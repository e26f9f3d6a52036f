"""/help, and the command reference."""

import re
from pathlib import Path

import pytest

from bot.chat.guides import GAMES
from bot.chat.help import GUIDES
from bot.games.systems import SYSTEMS
from cogs.reference import reference
from tests.support.club import labels

ROOT = Path(__file__).parents[2]


def test_the_command_reference_is_up_to_date():
    assert (ROOT / "docs/commands.md").read_text("utf-8") == reference(), "Run `make docs`."


def test_the_guides_name_every_command_and_no_other():
    commands = set(re.findall(r"^\| `/(\w+)", reference(), re.MULTILINE))
    named = {name for guide in GUIDES.values() for name in re.findall(r"`/(\w+)", guide.text)}

    assert named == set(re.findall(r"`/(\w+)", GUIDES["commands"].text)) == commands - {"help"}
    assert [*GAMES] == [*SYSTEMS]


@pytest.mark.parametrize("game", ["house-rules", "battlezones", "netepic", "space-hulk"])
async def test_taps_alone_lead_from_help_to_a_game_against_the_computer(club, game):
    north, title = club.north, GAMES[game].title
    assert (await north.slash("help")).ephemeral
    await north.choose(title)
    armies = labels(await north.press("Open this game here"))
    await north.press(armies[1])
    await north.press("Play the computer")
    await north.press("Start")

    assert any("SHA-256" in message.content for message in club.public)
    guide = await north.slash("help")
    assert guide.content.startswith(f"**{title}**")
    assert labels(guide) == ["Other games and topics", "All commands"]
    assert "`/privacy`" in (await north.press("All commands")).content
    assert "has no game" in (await north.choose("Open table")).content


async def test_help_opens_a_game_on_the_own_table_and_the_lobby_says_what_is_missing(club):
    await club.north.slash("help")
    await club.north.choose("NetEpic")
    await club.north.press("Open it for our own table")
    assert "own table" in club.last.content
    assert club.last.content.endswith("South needs a player.")

    await club.south.press("Join South", club.last)
    assert club.last.content.endswith("North needs an army.\n⏳ South needs an army.")

    for player in (club.north, club.south):
        await player.slash("army use", army="eldar")
    assert club.last.content.endswith("Any player can then start.")
