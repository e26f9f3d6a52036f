"""Where the boarders deploy, maps of a club's own, and decks with a section blown away."""

import pytest

from benchmarks.space_hulk import MISSIONS
from bot.engine.play import Play
from bot.games.space_hulk.combat.harm import wreck
from bot.games.space_hulk.maps.deck import Deck
from bot.games.space_hulk.maps.generator import GENERATED, generate
from bot.games.space_hulk.profiles import printed
from bot.games.space_hulk.system import SPACE_HULK
from bot.games.space_hulk.tactics.outlook import Outlook
from bot.games.space_hulk.views.picture import scene
from bot.refusal import Refusal
from tests.games.space_hulk.support import DECK, Loaded, Table, at, new_game, square

LOOP = (
    # ABCDEFGHIJKLMNOPQRSTU
    "ooo####1#############",
    "oSo####.#########ooo#",
    "ooo.............+oXo2",
    "ooo####.#########ooo#",
    "ooo####.##########.##",
    "#######............##",
)


def looped(boarders="terminators", blown=""):
    t = Table(boarders)
    t.hulk.mission = t.hulk.mission.model_copy(update={"map": LOOP})
    if blown:
        blow(t, blown)
    return t


def blow(t, place):
    wreck(Play(t.hulk, Loaded(None)), square(place))


def shut_out(force, deck):
    """How many boarders start with a door between them and the start."""
    hulk = new_game(force, id="test", map=deck)
    SPACE_HULK.begin(Play(hulk, Loaded(None)))
    inside = hulk.deck.spread([hulk.deck.start], hulk.deck.floor.keys() - hulk.closed)
    return sum(model.square not in inside for model in hulk.team(0))


def test_the_largest_force_deploys_on_its_own_side_of_every_door():
    hulks = [generate(seed, printed(GENERATED)) for seed in range(8)]
    assert not any(shut_out("tau", mission.map) for mission in (*MISSIONS, *hulks))


def test_only_those_with_no_room_deploy_beyond_a_door():
    deck = ("ooo##########XX#", "oSo+.........XX1", "ooo##########XX#")
    assert (shut_out("terminators", deck), shut_out("tau", deck)) == (0, 4)


def test_a_second_objective_room_is_refused():
    with pytest.raises(Refusal, match="one room, but H6"):
        Deck(tuple(row.replace("#ooo#", "#XXX#") for row in DECK))


def test_fire_that_spreads_over_the_objective_destroys_it():
    t = looped()
    t.hulk.closed = []
    t.shoot(t.put("terminator heavy-flamer", "O3 e"), t.foe("genestealer", "R3 w"), 1)
    assert t.hulk.winner == 0


def test_an_explosion_anywhere_in_the_objectives_room_destroys_it():
    assert looped(blown="R2").hulk.achieved


def test_every_way_ahead_goes_round_a_section_that_is_blown_away():
    t = looped("stormtroopers", blown="L3")
    first, second = (t.put("stormtrooper flamer", place) for place in ("H3 e", "G3 e"))
    assert "towards-J6" in t.offers(first)
    assert Outlook(t.hulk, 0).best_move(first, 4)[0] == square("J6")
    group = f"{first.label},{second.label}"
    t.answer(unit="several", group=group, to="objective", go="yes")
    assert (at(first), at(second)) == ("J6", "I6")


def test_no_way_ahead_is_offered_to_a_model_that_is_cut_off():
    t = Table()
    blow(t, "L3")
    assert not any("towards" in key for key in t.offers(t.put("terminator storm-bolter", "D3 e")))


def test_no_fire_or_lane_is_drawn_where_a_section_was():
    t = looped()
    t.put("terminator storm-bolter", "H3 e", stance="overwatch")
    t.hulk.fires = [(square("L3"), "heavy-flamer")]
    blow(t, "L3")
    plan = scene(t.hulk).deck
    assert (plan.fires, plan.lanes[0]) == ((), (square("I3"),))


def test_oscar_is_free_to_move_once_the_body_is_blown_away():
    t = looped("rogue-traders")
    oscar, _ = t.put("oscar", "I3 e"), t.put("lucinda", "L3 e")
    blow(t, "L3")
    assert "G3" in t.offers(oscar)


def test_whoever_waits_at_an_entry_that_is_blown_away_takes_another():
    t = Table()
    stealer = t.hulk.enlist("genestealer", 1, "1")
    blow(t, "H1")
    t.round()
    assert stealer.entry == "2"
