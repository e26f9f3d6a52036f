from math import dist

import pytest

from bot.editions.battle import NEUTRAL
from bot.engine import deputy
from bot.engine.orders import in_force
from bot.engine.scene import Point
from bot.games.battlezones.system import BATTLEZONES
from bot.refusal import Refusal
from bot.render.board import draw_board
from bot.tabletop.geometry import apart
from tests.games.battlezones.support import battle, guards, hero, marines, piece, tank

ZONE, FAR = "genestealer-infestation", tank((60, 46), name="Far")
MIDDLE = Point(36, 24)


def infested(north, south=(FAR,), **table):
    """With one blip, which North has put in the middle."""
    game = battle(north, south, ZONE, settings={"sensor-blips": {"markers": 1}}, **table)
    if game.state.table.measures:
        game.north.plays("36,24")
    return game


def revealed(*rolls, gear="", charge=(6, 6)):
    game = infested([tank((36, 10), gear), guards((5, 5))])
    game.north.plays("Tank", "7 south", rolls=rolls)
    game.north.plays(rolls=charge)
    return game


def test_the_players_take_turns_to_place_six_blips_near_the_centre():
    game, placers = battle([tank((10, 5))], [FAR], ZONE), []
    game.north.plays("36,24")
    for place in ("36,25", "36,30.2"):
        with pytest.raises(Refusal, match='within 6" of the centre and over 1"'):
            game.south.plays(place)
    while game.asked == "bz.place-blip":
        placers.append(game.awaited.side)
        game.awaited.plays()

    blips = [marker.at for marker in game.state.scene().lasting.markers if marker.kind == "blip"]
    assert placers == [1, 0, 1, 0, 1] and len(set(blips)) == 6
    assert all(dist(blip, MIDDLE) < 6.02 for blip in blips)


def test_the_winner_of_a_roll_off_moves_a_blip_by_his_own_die_and_sets_up_its_brood():
    game = infested([tank((36, 13))])
    game.north.plays()
    game.south.plays(rolls=[3, 3, 2, 4])
    assert game.waiting == ['South to move blip 1 up to 4"']

    assert "Blip 1 is 5 Genestealers" in game.south.plays("9 north", rolls=[2, 3])
    assert game.waiting == ["South to set up Brood"]
    assert game.state.decisions[-1].question.near == (36, 20)


def test_a_move_that_ends_within_6_inches_reveals_a_blip():
    game = infested([tank((36, 10)), hero((30, 18)), guards((5, 5))])
    assert "Genestealers" not in game.north.plays("Tank", "6.4 south")
    assert "reveals blip 1" in game.north.field("Hero", "3.7 east").prompt
    game.north.plays("Hero", "3.7 east", rolls=[6, 6])
    game.north.plays("Middle", rolls=[1, 1])

    brood = game.unit("Brood")
    assert (brood.side, brood.models, game.state.blips) == (NEUTRAL, 12, {})
    assert "Genestealers (purple bases): Brood ×12" in draw_board(game.state.scene()).alt
    assert all(dist(model.at, MIDDLE) + model.radius <= 3.02 for model in brood.living)


def test_a_new_brood_charges_the_nearest_unit_through_overwatch():
    game = revealed(2, 2, gear="lascannon", charge=[5, 6, 6])

    assert "Tank fired Overwatch at Brood" in game.heard
    assert game.state.table.locked(game.unit("Brood")) == [game.unit("Tank")]


def test_a_brood_fights_first_with_a_flurry_of_rending_claws_and_a_5_up_ward():
    game = revealed(5, 5)
    heard = game.north.plays("End movement", rolls=[6, 6])
    brood = game.unit("Brood").living[0]

    assert "Brood fought Tank" in heard and "(A =4 Flurry of Claws)" in heard
    assert game.state.stat(brood, "Inv") == 5
    game.unit("Brood").models = 9
    assert game.state.stat(brood, "A") == 3


def test_rending_claws_pierce_at_minus_4_on_a_6():
    game = revealed(1, 1)
    heard = game.north.plays("End movement", rolls=[3, 3, 1, 1, 1, 1, 6, 5, 4])

    assert "no save (-4 AP: Rending Claws) for 1" in heard and "save 4+ (-1 AP): 4" in heard
    assert game.wounds("Tank") == 10


def test_as_the_round_ends_a_brood_advances_at_the_nearest_unit_and_charges():
    game = revealed(2, 2, charge=[1, 1])
    game.place("Tank", (60, 5))
    game.place("Far", (36, 44))
    game.north.plays("End movement")
    before = apart(game.unit("Brood").living, game.unit("Far").living)
    heard = game.south.plays(rolls=[2, 6, 6])

    assert before > 12 and 'Brood Advanced 10"' in heard and "it reached Far" in heard
    assert "fought" not in heard


def prowling(zone):
    """With a brood in the middle, and South's last answer still to give."""
    game = revealed(2, 2, charge=[1, 1])
    game.place("Tank", (60, 5))
    game.north.plays("End movement")
    game.state.zones.append(zone)
    return game


def test_the_earth_cracks_under_a_brood_in_its_own_turn():
    game = prowling("fire-and-fury")
    game.state.layout = game.state.ground.changed(terrain=(piece("Crater", 36, 24, 9, 9),))
    told = game.until(lambda state: state.round == 2)

    assert "The Earth Cracks under Brood" in told and "Move halved by The Earth Cracks" in told


def test_the_storm_scours_a_brood_in_its_own_turn():
    game = prowling("wasteland-dust-storm")
    game.state.remembered |= {"the-stormfront": 1, "ebb-and-flow": 30}

    assert "4 against 4+: Brood suffered 1 mortal wound" in game.south.plays(rolls=[4])


def test_the_broods_turn_brings_no_empyric_event():
    told = prowling("empyric-storms").south.plays(rolls=[1])
    their_turn = told.partition("Round 2")[0]

    assert "Brood Advanced" in their_turn and "Empyric" not in their_turn


def test_on_their_own_table_the_players_say_which_blips_are_revealed_and_who_is_nearest():
    game = infested([marines((10, 5), 3, "")], mode="own")
    game.north.plays("Marines", "Move")
    assert "7 Genestealers" in game.north.plays("Blip 1", rolls=[3, 4])

    assert "it reached Marines" in game.north.plays("Marines", 5, rolls=[2, 2])
    assert "Brood fought Marines" in game.north.plays(2)


def test_the_usual_orders_place_move_and_reveal_blips_unasked(caplog):
    game = battle([tank((36, 13))], [tank((36, 35), name="Other")], ZONE)
    orders = {seat.id: in_force(BATTLEZONES, {}) for seat in game.state.seats}
    for player in (None, game.north, game.south):
        if player:
            player.plays()
        game.apply(lambda play: deputy.follow_orders(BATTLEZONES, play, orders))

    assert game.state.on_table(NEUTRAL) and game.waiting == ["North to move"]
    assert not caplog.records


def test_a_brood_that_has_advanced_still_cannot_charge_a_flyer():
    game = revealed(3, 3, gear="flyer", charge=())
    told = game.until(lambda state: state.round == 2)

    assert "Brood Advanced" in told and "declared a charge" not in told


def test_a_brood_that_has_won_consolidates_past_a_flyer():
    south = [tank((60, 46), "flyer", name="Jet"), tank((60, 30), name="Far")]
    game = infested([marines((36, 12), gear=""), guards((5, 5))], south)
    game.north.plays("Marines", "6 south", rolls=[1, 1])
    game.north.plays(rolls=[6, 6])
    game.place("Jet", (30, 20))
    heard = game.north.plays("End movement", rolls=[6] * 12)

    assert "Brood consolidated towards Far" in heard
