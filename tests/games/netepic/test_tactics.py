"""Standing orders, the computer and random play."""

from dataclasses import replace
from random import Random

import pytest

from bot.engine import deputy
from bot.engine.form import Form, Unanswered
from bot.engine.orders import edit
from bot.engine.scene import Marker, Point
from bot.engine.trials.simulation import RandomGame, Tally
from bot.games.netepic.fire.snap_fire import SnapFire
from bot.games.netepic.muster import agreeing
from bot.games.netepic.system import NETEPIC
from bot.games.netepic.tactics.planning import MOVING
from bot.games.netepic.turn import orders
from tests.games.netepic.support import (
    CARRIER,
    FLIER,
    GUN,
    INFANTRY,
    SUPERHEAVY,
    UNARMED,
    Troops,
    assert_caught,
    battle,
    deployed,
    like,
    mustered,
)


def ordered(game, side, *typed, given=None):
    """The standing orders that these answers to /game orders give."""
    view, seat, answers = game.state.view(side), game.state.seats[side], {}
    for answer in (*typed, None):
        try:
            return {seat.id: edit(NETEPIC, view, seat, given or {}, Form(answers))}
        except Unanswered as unanswered:
            answers[unanswered.field.name] = answer
    raise AssertionError(f"More is asked: {list(answers)[-1]}")


def follow(game, held, rolls=None):
    game.apply(lambda play: deputy.follow_orders(NETEPIC, play, held), rolls)


def test_planned_moves_are_made_in_order_between_the_enemys_and_then_the_player_is_asked():
    north = [
        Troops(name, UNARMED, (x, 50), order="charge")
        for name, x in (("A", 20), ("B", 60), ("C", 90))
    ]
    game = battle(north, [Troops(name, UNARMED, (x, 65)) for name, x in (("X", 60), ("Y", 120))])
    plan = ordered(
        game, 0, "Planned moves", "B", "Charge X", "A", "5 east then 5 north facing west", "Ask me"
    )
    follow(game, plan)
    assert game.heard == "B (Charge) charged X."
    game.south.plays("Y", "Stay")
    follow(game, plan)
    game.south.plays()
    follow(game, plan)
    assert (game.unit("A").at, game.unit("A").facing) == ((25, 45), 270)
    assert list(game.north.options())[:-1] == ["C"]


@pytest.mark.parametrize(("rest", "moved"), [("The bot moves", True), ("The rest stay", False)])
def test_a_plan_can_see_to_the_detachments_that_it_does_not_list(rest, moved):
    north = [Troops("A", UNARMED, (20, 20)), Troops("B", UNARMED, (60, 20))]
    game = battle(north, [Troops("X", UNARMED, (60, 100))])
    plan = ordered(game, 0, "Planned moves", "A", "5 east", rest)
    follow(game, plan)
    game.south.plays()
    follow(game, plan)
    assert game.unit("A").at == (25, 20) and (game.unit("B").at != (60, 20)) == moved
    assert game.state.turn == 2


@pytest.mark.parametrize(("movers", "arrows"), [(5, 5), (6, 0)])
def test_a_picture_of_many_moves_is_the_whole_table_without_their_arrows(movers, arrows):
    north = [Troops(f"A{n}", UNARMED, (20 + 10 * n, 20)) for n in range(movers)]
    game = battle([*north, Troops("B", INFANTRY, (60, 70))], [Troops("X", UNARMED, (60, 100))])
    game.north.plays("B", "Stay")
    game.south.plays()
    follow(game, ordered(game, 0, "Planned moves", "The bot moves"))
    picture = game.state.showing(game.state.traces)
    assert (len(picture.traces.arrows), picture.cropped) == (arrows, bool(arrows))
    assert game.state.scene().traces == picture.traces


def test_a_plan_names_its_objectives():
    ford = Marker(kind="objective", at=Point(20, 50), label="Ford")
    north, south = [Troops("A", UNARMED, (20, 20))], [Troops("X", UNARMED, (60, 100))]
    game = battle(north, south, objectives=[ford])
    plan = ordered(game, 0, "Planned moves", "A", "To Ford")
    assert "A to Ford" in MOVING.spell_out(game.state, *plan[game.state.seats[0].id].values())


def test_fire_at_will_can_be_planned_for_both_segments():
    north = [Troops("A", INFANTRY, (60, 30), order="first fire"), Troops("B", INFANTRY, (70, 30))]
    game = battle(north, [Troops("X", UNARMED, (60, 70), 3)])
    plan = ordered(game, 0, "Planned fire", "at will")
    follow(game.until("ne.fire"), plan, rolls=[1, 1])
    assert "A fired at X" in game.heard and "Advance fire\nB fired at X" in game.heard


def test_a_plan_lasts_one_turn():
    game = battle([Troops("A", UNARMED, (20, 20))], [Troops("X", UNARMED, (60, 100))])
    plan = ordered(game, 0, "Planned moves", "A", "5 south")
    follow(game.until("ne.give-orders").give_orders(), plan)
    assert not game.troops("A").activated


def test_planned_fire_goes_in_order_and_falls_back_on_the_best_target():
    north = [Troops("A", INFANTRY, (60, 30)), Troops("B", INFANTRY, (70, 30))]
    south = [Troops("X", UNARMED, (60, 70), cost=10), Troops("Y", UNARMED, (70, 70), 2, cost=500)]
    game = battle(north, south)
    plan = ordered(game, 0, "Planned fire", "B", "X", "A", "X")
    follow(game.until("ne.fire"), plan, rolls=[6, 1])
    assert game.heard.index("B fired at X") < game.heard.index("A fired at Y")


def test_unless_told_otherwise_first_fire_snaps_only_at_its_chargers():
    north = [Troops(name, UNARMED, (x, 50), order="charge") for name, x in (("A", 40), ("B", 60))]
    game = battle(north, [Troops("X", INFANTRY, (60, 65), order="first fire")])
    game.north.plays("A", "5 south")
    follow(game, {}, rolls=[])
    assert game.troops("X").order == "sealed"
    game.south.plays()
    game.north.plays("B", "Charge X")
    follow(game, {}, rolls=[6])
    assert not game.unit("B").alive


def test_the_computer_takes_an_objective_shoots_and_charges_the_weak():
    south = [
        Troops("Foot", INFANTRY, (60, 80), 2),
        Troops("Brute", like(UNARMED, caf=6), (120, 60)),
    ]
    north = [Troops("A", like(UNARMED, save=1), (60, 30)), Troops("B", UNARMED, (120, 45))]
    game = deployed(
        north, south, objectives=[Marker(kind="objective", at=Point(60, 60), label="Ford")]
    )
    game.state.seats[1].computer, heard = True, ""
    while game.state.turn == 1:
        game.apply(lambda play: deputy.play_computer(NETEPIC, play))
        heard += game.heard
        if not game.events and game.awaited is game.north:
            game.north.plays()
    assert "Brute (Charge) charged B" in heard and "Foot fired at A" in heard
    assert game.state.holders == {"Ford": 1}


def random_play(seed, mode):
    """Small armies with one of everything, and a random half of the optional rules."""
    army = [
        Troops(stand.name, like(stand, move=30), (0, 0), 2, morale=4, break_point=1)
        for stand in (INFANTRY, CARRIER, GUN, SUPERHEAVY, FLIER)
    ]
    random = Random(seed)
    state = mustered(army, army, mode=mode, settings={"victory-points": {"last_turn": 2}}).state
    for key in agreeing.switches(state):
        state.settings.setdefault(key, {})["agreed"] = random.randrange(2)
    moves = ("rules", "adjust")
    system = replace(NETEPIC, moves=[move for move in NETEPIC.moves if move.id in moves])
    game = RandomGame(system, random, Tally(), mode)
    game.state, game.saved = state, state.model_dump_json()
    game.orders = {seat.id: {"snap": "ask"} for seat in state.seats}
    game.play_out()
    return game.tally


@pytest.mark.parametrize("mode", ["measured", "own"])
def test_a_random_game_finishes_and_keeps_its_secrets(mode):
    tally = random_play(1, mode)
    assert tally.finished and tally.secrecy_checks > 0.9 * tally.actions
    assert {"ne.give-orders", "ne.activate"} <= tally.decisions


def test_skipping_snap_fire_on_secret_grounds_fails_the_secrecy_test(monkeypatch):
    def run(self, play):
        if any(
            orders.known_order(play.state, u) == "first fire" for u in play.state.alive(self.side)
        ):
            play.ask(self)

    game = battle([Troops("A", UNARMED, (60, 30))], [Troops("X", INFANTRY, (60, 70))])
    assert_caught(monkeypatch, game.north, SnapFire, run, "A", "5 south")
