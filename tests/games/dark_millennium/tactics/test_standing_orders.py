"""What standing orders answer, and that they give nothing away."""

import pytest

from bot.games.dark_millennium.psychic.defence import Respond
from bot.games.dark_millennium.tactics import psychic
from tests.games.dark_millennium.measured.support import Troops, table
from tests.games.dark_millennium.support import FORCE, GUARDIANS, NULLIFY, battle
from tests.games.dark_millennium.tactics.support import RECOMMENDED, obey

CHOOSY = {"powers": "2", "keep": "1", "goes": "pass"}


def destructor(south):
    game = battle().psychic_phase([FORCE] * 4, south)
    game.north.plays("Destructor", "Tacticals")
    return game


def test_a_power_of_force_2_is_nullified_but_one_card_is_kept():
    game = destructor([NULLIFY] * 3)
    obey(game, south=CHOOSY, rolls=[1, 1])

    assert game.said.count("played Nullify") == 2
    assert "went through" in game.said
    assert game.south.warp == [NULLIFY]
    assert game.waiting == ["North to cast or pass"]


def test_a_weaker_power_is_let_through():
    game = battle().psychic_phase([FORCE] * 4, [NULLIFY] * 3)
    game.north.plays("Fortune")
    obey(game, south=CHOOSY, rolls=[])

    assert game.in_play == ["fortune"]


def test_orders_look_like_a_player_and_the_same_with_a_useless_hand():
    by_hand = destructor([NULLIFY])
    by_hand.south.allows()
    heard = by_hand.said
    by_hand.south.passes()
    for hand in ([NULLIFY], [FORCE], ["psychic-duel"]):
        game = destructor(hand)
        obey(game, south=CHOOSY)
        assert game.north.heard == f"{heard}\n{by_hand.said}"
        assert game.waiting == by_hand.waiting


def test_with_no_orders_the_player_is_asked():
    game = destructor([FORCE])
    obey(game)

    assert game.waiting == ["South to answer Destructor"]


def test_recommended_orders_leave_a_player_his_own_turn():
    game = battle().psychic_phase([FORCE, NULLIFY], [FORCE] * 2)
    obey(game, north=RECOMMENDED, south=RECOMMENDED)
    assert game.waiting == ["North to cast or pass"]
    game.north.passes()
    obey(game, north=RECOMMENDED, south=RECOMMENDED)

    assert " cast " in game.said
    assert game.waiting[0].startswith("North to answer")


def test_the_queue_falls_back_on_the_next_cast_and_then_passes():
    game = battle().psychic_phase([], [FORCE] * 2)
    chief, captain = game.unit("Chief").id, game.unit("Captain").id
    queue = f"smite/{chief}/0 quickening/{chief}/{captain} psychic-shield/{chief}/0"
    game.north.passes()
    obey(game, south={"goes": "queue", "queue": queue})

    assert "Chief cast Quickening on Captain" in game.said
    assert game.in_play == ["quickening"]
    assert "The psychic phase is over" in game.said


@pytest.mark.parametrize(("ally", "asked"), [({}, True), ({"own-goes": "pass"}, False)])
def test_orders_answer_for_a_side_only_if_every_teammate_gave_them(ally, asked):
    game = battle(ally=[GUARDIANS]).psychic_phase([FORCE], [FORCE])
    obey(game, north={"own-goes": "pass"}, ally=ally)

    assert game.waiting[0].startswith("North or Ally") == asked


def fails(*_):
    raise ValueError("a secret card")


def fails_half_way(question, play):
    play.announce("half", "Half done.")
    play.state.units.clear()
    fails()


@pytest.mark.parametrize("fault", [(psychic, "_minds", fails), (Respond, "_allow", fails_half_way)])
def test_after_a_fault_the_player_is_asked_and_the_log_holds_no_secret(monkeypatch, caplog, fault):
    game = destructor([FORCE])
    before = game.state.model_dump_json()
    monkeypatch.setattr(*fault)
    obey(game, south=CHOOSY)

    assert (game.state.model_dump_json(), game.said) == (before, "")
    assert "ValueError in answering" in caplog.text
    assert "ValueError: a secret card" not in caplog.text


def under_fire(*cards):
    gunner = Troops("Gunner", "space-marine", (30, 10), weapons=("lascannon",))
    game = table([gunner], [Troops("Boss", "ork-boy", (30, 30))])
    game.south.holds_strategy(*cards)
    game.until_phase("shooting").north.plays("Gunner", "Boss")
    return game


def test_an_armed_malfunction_is_played():
    game = under_fire("malfunction")
    obey(game, south=RECOMMENDED)

    assert "South played Malfunction on Gunner" in game.said


def test_an_armed_saved_brings_a_character_back():
    game = under_fire("saved")
    game.script.rolls(*[6] * 9)
    obey(game, south=RECOMMENDED)

    assert "South played Saved! on Boss" in game.said
    assert game.unit("Boss").alive


def test_armed_interrupts_with_no_card_look_like_ones_that_are_never_played():
    seen = []
    for cards, orders in [
        (["ambush"], RECOMMENDED),
        (["delayed"], RECOMMENDED),
        (["saved"], {**RECOMMENDED, "rescues": "pass"}),
    ]:
        game = under_fire(*cards)
        game.script.rolls(*[6] * 9)
        obey(game, south=orders)
        seen.append((game.north.heard, game.waiting, game.state.waived))

    assert seen[0] == seen[1] == seen[2]
