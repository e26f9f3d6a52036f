"""`warpflux roll` and `warpflux odds`."""

import json
import subprocess
import sys

import pytest

from bot.cli import main


@pytest.fixture
def as_json(capsys):
    def run(*arguments):
        assert main(arguments) == 0
        return json.loads(capsys.readouterr().out)

    return run


def test_a_roll_gives_its_total_and_every_die(as_json):
    answer = as_json("roll", "3d6+2 charge", "--json")
    [dice] = answer["dice"]
    assert len(dice["faces"]) == 3 and answer["total"] == sum(dice["faces"]) + 2
    assert answer["comment"] == "charge"


@pytest.mark.parametrize(
    ("arguments", "total"),
    [
        (["-d1", "--json"], -1),
        (["--json", "-2d1+5"], 3),
        (["--json", "--", "-d1"], -1),
        (["4d1", "-", "1", "-d1", "--json"], 2),
    ],
)
def test_an_expression_may_start_with_a_minus_or_be_several_words(as_json, arguments, total):
    assert as_json("roll", *arguments)["total"] == total
    assert as_json("odds", *arguments)["distribution"] == {str(total): 1}


def test_odds_give_the_mean_and_the_distribution(as_json):
    answer = as_json("odds", "2d6", "--json")
    assert answer["mean"] == pytest.approx(7)
    assert answer["distribution"] == pytest.approx(
        {str(total): (6 - abs(total - 7)) / 36 for total in range(2, 13)}
    )
    assert answer["at_least"]["11"] == pytest.approx(3 / 36)
    assert answer["cut_off"] is answer["slain"] is None


def test_odds_state_models_slain_and_where_explosions_stop(as_json):
    attack = as_json("odds", "attack", "6", "hit", "3+", "-1", "w1", "--json")
    assert attack["slain"]["mean"] == pytest.approx(3)
    assert as_json("odds", "d6!", "--json")["cut_off"]["chance"] < 1e-15


def test_without_json_the_answer_is_plain_text(capsys):
    main(["roll", "2d1"])
    main(["odds", "d2"])
    main(["roll", "--help"])
    printed = capsys.readouterr().out
    assert printed.startswith("2D1 (1, 1) = 2\n1D2\nMean 1.50\n")
    assert "usage: warpflux roll EXPR... [--json]" in printed


@pytest.mark.parametrize("command", ["roll", "odds"])
@pytest.mark.parametrize("words", [["2d6", "and", "1d3"], ["--json"], ["d6", "--jsno"], ["1d1!"]])
def test_a_refusal_exits_2_with_its_message(capsys, command, words):
    assert main([command, *words]) == 2
    printed = capsys.readouterr()
    assert "▶" in printed.err and not printed.out


def test_a_roll_loads_nothing_heavy():
    code = "import sys, bot.cli; bot.cli.main(['roll', 'd6']); print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"discord", "numpy", "pydantic", "PIL"} & set(loaded)
