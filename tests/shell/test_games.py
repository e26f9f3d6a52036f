"""`warpflux simulate` and `warpflux demo --transcript`."""

import json
import re
from unittest.mock import AsyncMock

import pytest

from bot.cli import main
from bot.demo import autoplay
from bot.demo.games import DEMOS
from bot.engine.trials import simulation
from bot.referee import lobby


@pytest.fixture(autouse=True)
def seeded_games(monkeypatch):
    monkeypatch.setattr(lobby, "new_seed", lambda: bytes(32))


def simulated(capsys, *flags, game="dark-millennium"):
    assert main(["simulate", game, "--json", *flags]) == 0
    return json.loads(capsys.readouterr().out)


def test_simulate_prints_the_same_json_for_the_same_seed_with_any_number_of_jobs(capsys):
    first, second = (
        simulated(capsys, "--games=2", f"--jobs={n}", game="open-table") for n in (1, 2)
    )

    assert first == second
    assert (first["games"], first["finished"]) == (2, 2)
    assert first["actions"] > 20


def test_standing_orders_cut_the_handoffs_and_still_cast_and_nullify(capsys):
    orders, asked = (
        simulated(capsys, "--games=1", "--mode=own", flag)
        for flag in ("--standing-orders", "--ask-every-time")
    )

    assert orders["handoffs_per_phase"] <= 2 < asked["handoffs_per_phase"]
    assert asked["handoffs_per_phase"] == round(asked["handoffs"] / asked["phases"], 2)
    assert all(run["casts"] and run["nullifies"] for run in (orders, asked))


def test_the_computer_takes_each_side_against_random_play(capsys):
    result = simulated(capsys, "--computer", "--games=2", "--mode=measured")

    assert result["finished"] == result["won"] + result["drawn"] + result["lost"] == 2
    assert result["won"] > result["lost"]


def test_a_game_that_fails_is_named_and_the_others_are_still_counted(capsys, monkeypatch):
    def flawed(system, seed, number, *terms):
        assert number != 4, "A card was lost"
        return simulation.Tally(games=1, finished=1)

    monkeypatch.setattr(simulation, "random_game", flawed)
    with pytest.raises(SystemExit, match="1"):
        main(["simulate", "open-table", "--first=3", "--games=3", "--json"])
    printed = capsys.readouterr()
    result = json.loads(printed.out)
    assert (result["finished"], result["failed"]) == (2, [4])
    assert "Game 4 failed" in printed.err and "A card was lost" in printed.err


def test_simulate_names_the_games_that_it_knows(capsys):
    assert main(["simulate", "chess"]) == 2
    assert "Choose from: dark-millennium" in capsys.readouterr().err


def test_the_transcript_holds_a_whole_game_and_its_pictures(tmp_path, monkeypatch):
    brief = DEMOS["dark-millennium"]._replace(patience=2)
    monkeypatch.setitem(DEMOS, "dark-millennium", brief)
    folder = tmp_path / "new" / "transcript"
    assert main(["demo", "--turns", "1", "--transcript", str(folder)]) == 0
    pages = {page.name: page.read_text("utf-8") for page in folder.glob("*.md")}
    pictures = re.findall(r"\]\((pictures/.+?)\)", "".join(pages.values()))

    assert pages.keys() == {"channel.md", "dm-eldar-player.md", "dm-marine-player.md"}
    assert " VP to " in pages["channel.md"]
    assert "Your mission is" in pages["dm-eldar-player.md"]
    assert "Your mission is" not in pages["channel.md"]
    assert {folder / picture for picture in pictures} == set(folder.glob("pictures/*"))


def test_the_space_hulk_demo_is_a_mission_against_the_computer(tmp_path):
    assert main(["demo", "space-hulk", "--transcript", str(tmp_path)]) == 0
    channel = (tmp_path / "channel.md").read_text("utf-8")

    assert "Marine player v Computer" in channel
    assert "The game is over" in channel


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["space-hulk", "--turns", "1"], "from 3 to 40"),
        (["--set", "hats=1"], "“hats” is not open to you"),
        (["open-table", "--turns", "1"], "no last turn"),
    ],
)
def test_a_demo_refuses_a_setting_as_the_game_does(tmp_path, capsys, arguments, cause):
    assert main(["demo", *arguments, "--transcript", str(tmp_path)]) == 2
    assert cause in capsys.readouterr().err


def test_a_demo_whose_players_get_nowhere_stops_and_says_why(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr(autoplay, "take_next_move", AsyncMock())

    assert main(["demo", "space-hulk", "--transcript", str(tmp_path)]) == 2
    assert re.search("stalled at .* to deploy", capsys.readouterr().err)


def test_the_open_tables_demo_has_its_tools_laid_out(tmp_path):
    assert main(["demo", "open-table", "--transcript", str(tmp_path)]) == 0
    channel = (tmp_path / "channel.md").read_text("utf-8")

    assert all(thing in channel for thing in ("Fate card", "Glory", "Titan"))
