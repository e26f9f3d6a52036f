"""The computer plays sensibly, and from its own side's view alone."""

from random import Random

import pytest

from bot.engine.deputy import play_computer
from bot.engine.state import State
from bot.engine.trials.secrecy import redeal
from bot.games.dark_millennium.battle import warp_hand
from bot.games.dark_millennium.tactics import movement, psychic, worth
from tests.games.dark_millennium.measured.support import Troops, caster, mustered, piece, table
from tests.games.dark_millennium.support import FORCE, NULLIFY, SYSTEM, battle
from tests.games.dark_millennium.tactics.support import computer_plays, next_reply

MARINES = Troops("Marines", "space-marine", (30, 10), 5, points=150)


def orks(y, name="Orks", x=30, **more):
    return Troops(name, "ork-boy", (x, y), 5, **more)


def first_move(north, south, mission="engage-and-destroy", **options):
    game = table(north, south, **options)
    game.north.holds_mission(mission)
    computer_plays(game, game.north)
    return game


def test_it_deploys_its_guns_in_cover():
    game = mustered([MARINES], [orks(40)], [piece("ruins", 20, 6, 10, 8)]).start().until("deploy")
    game.north.holds_strategy()
    while game.state.stage == "deploy":
        computer_plays(game, game.north) or game.awaited.takes_the_default()

    assert game.unit("Marines").at == pytest.approx((20, 6), abs=2)


def test_it_holds_with_a_target_and_advances_without():
    assert first_move([MARINES], [orks(20)]).unit("Marines").at.y == 10
    assert first_move([MARINES], [orks(46)]).unit("Marines").at.y > 15


def test_it_steps_into_cover_to_shoot():
    game = first_move([MARINES], [orks(24)], terrain=[piece("crater", 33, 13.5, 9, 4)])

    assert game.unit("Marines").at.y == pytest.approx(13.5, abs=1)


def test_it_charges_only_when_that_is_good():
    brutes = Troops("Brutes", "space-marine", (30, 10), 5, weapons=(), stats={"WS": 7})

    assert "charged" in first_move([brutes], [orks(16)]).said
    assert "charged" not in first_move([MARINES], [orks(16, stats={"WS": 9})]).said


def test_it_goes_for_its_objective_in_the_last_turns():
    game = table([MARINES], [orks(46, x=2)])
    game.north.holds_mission("take-and-hold")
    game.state.last_turn = 3
    while not game.state.finished:
        computer_plays(game, game.north) or game.awaited.takes_the_default()

    assert game.state.armies[0].mission_bonus == 5


def test_it_shoots_the_dearer_of_two_targets():
    game = table([MARINES], [orks(20, x=24, points=50), orks(20, "Nobz", x=36, points=300)])
    game.north.holds_mission("engage-and-destroy")
    computer_plays(game.until_phase("shooting"), game.north)

    assert "Marines fired at Nobz" in game.said


@pytest.mark.parametrize(("friends_at", "casts"), [((5, 5), True), ((30, 21.2), False)])
def test_it_does_not_cast_on_its_own_men(friends_at, casts):
    chief = caster("librarian", "space-marine", (33, 10), "smite", mastery=1)
    friends = Troops("Friends", "space-marine", friends_at, 5)
    game = table([chief, friends], [orks(20)]).psychic_phase([FORCE] * 3)
    game.place("Caster", (33, 10))
    computer_plays(game, game.north)

    assert ("cast Smite" in game.said) == casts


def test_it_plays_a_strategy_card_on_the_enemy():
    game = table([MARINES], [orks(30)])
    game.north.holds_strategy("booby-traps")
    computer_plays(game, game.north)

    assert "North played Booby Traps" in game.said
    assert game.state.counters[0].at.y == 30


def test_after_a_fault_it_takes_the_defaults(monkeypatch, caplog):
    game = table([MARINES], [orks(46)])
    game.state.seats[0].computer = True
    monkeypatch.setattr(movement, "_next_unit", None)
    game.apply(lambda play: play_computer(SYSTEM, play))

    assert "North ended the movement phase" in game.said
    assert "TypeError" in caplog.text


def differs_in_a_twin(state, side):
    twin = state.model_copy(deep=True)
    redeal(twin, side, (), Random(state.last_id), share=1)
    return next_reply(twin) != next_reply(state)


def test_its_answers_are_the_same_whatever_it_cannot_see():
    chief = caster("librarian", "space-marine", (33, 8), "smite", "quickening", mastery=2)
    weirdboy = caster("weirdboy", "ork-boy", (33, 32), name="Weirdboy", mastery=2)
    game = table([chief, MARINES], [weirdboy, orks(30)])
    game.south.holds_strategy("saved", "traitor")
    game.state.seats[0].computer = True
    while not game.state.finished:
        assert not differs_in_a_twin(game.state, 0)
        computer_plays(game, game.north) or game.awaited.takes_the_default()


def test_a_peek_at_the_enemys_hand_changes_nothing_unless_the_view_leaks(monkeypatch):
    def peek(brief, keys):
        return honest(brief, keys * (NULLIFY not in brief.view.cards(warp_hand(1))))

    def replies():
        for hand in ([NULLIFY], [FORCE]):
            game = battle().psychic_phase([FORCE], hand)
            yield computer_plays(game, game.north).answers

    honest = psychic._helpful
    monkeypatch.setattr(psychic, "_helpful", peek)
    one, other = replies()
    assert one == other
    monkeypatch.setattr(State, "view", lambda state, viewer: state)
    one, other = replies()
    assert one != other


BRUTES = Troops("Brutes", "space-marine", (33, 7), 3, weapons=(), stats={"WS": 8}, points=150)


def casting(power, kind, *friends, enemy_at=20):
    chief = caster(kind, "chief-librarian", (30, 10), power, mastery=1, weapons=("force-sword",))
    game = table([chief, *friends], [orks(enemy_at)]).psychic_phase([FORCE] * 3)
    game.script.rolls(*[5] * 4)
    while game.state.stage == "psychic":
        computer_plays(game, game.north) or game.awaited.takes_the_default()
    return game


@pytest.mark.parametrize(
    ("power", "kind"), [("teleportation", "librarian"), ("displacement", "prime-psyker")]
)
def test_it_leaps_into_a_fight_that_it_should_win(power, kind):
    assert casting(power, kind).marks("Caster") == ["charging"]
    assert casting(power, kind, enemy_at=40).unit("Caster").at == (30, 10)


def test_it_flings_an_enemy_back_and_traps_others():
    assert max(spot.y for spot in casting("assail", "prime-psyker").spots("Orks")) > 24
    assert casting("force-dome", "ancestor-lord").state.divides((33, 20), (33, 10))


def test_it_burns_a_holocaust_only_away_from_its_own_men():
    def was_cast(*friends):
        game = casting("holocaust", "inquisitor", *friends)
        return game.unit("Orks").models < 5

    assert was_cast()
    assert not was_cast(BRUTES)


def test_it_opens_a_gate_for_its_brawlers_and_takes_them_through():
    game = casting("gate", "prime-psyker", BRUTES, enemy_at=46)
    game.until_phase("movement")
    while game.state.phase == "movement":
        computer_plays(game, game.north) or game.awaited.takes_the_default()

    assert game.unit("Brutes").at.y > 25


def holding(card, until):
    game = mustered([BRUTES, MARINES], [orks(40)]).start().until("prepare")
    game.north.holds_strategy(card)
    game.south.holds_strategy()
    game.state.armies[0].rating_bonus += 20
    while not until(game.state):
        computer_plays(game, game.north) or game.awaited.takes_the_default()
    return game


def test_it_sends_its_brawlers_ahead_on_a_forced_march():
    game = holding("forced-march", lambda battle: battle.turn == 1)

    assert game.unit("Brutes").at.y > 14 > game.unit("Marines").at.y


def test_it_keeps_a_squad_back_for_a_flank_march():
    def arrived(battle):
        return battle.turn and not battle.arrivals

    game = holding("flank-march", arrived)

    assert game.state.turn > 1
    assert abs(game.unit("Brutes").at.x - 36) > 30


def test_a_warphead_follows_a_mob_and_not_his_own_minderz():
    north = [caster("warphead", "warphead", (30, 10)), Troops("Minderz", "minderz", (28, 8), 4)]
    game = table([*north, orks(22, x=28)], [orks(46, "Foes")], factions=("orks", "orks"))
    game.north.holds_mission("engage-and-destroy")
    game.north.plays("Orks", "Stay")
    while game.state.phase == "movement" and not game.state.conduct(game.unit("Caster")).ordered:
        computer_plays(game, game.north)

    assert game.unit("Caster").at.y > 14


def test_one_heavy_gun_does_not_hold_a_mob_back():
    game = mustered([MARINES], [orks(40)])
    game.south.does("army", "orks")
    mob = game.unit("Goff Boyz")

    assert worth.gun_range(game.state, mob) > worth.SIDEARM
    assert worth.is_brawler(game.state, mob)
