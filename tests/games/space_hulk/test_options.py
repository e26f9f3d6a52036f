"""What a player is told before choosing."""

import pytest

from bot.engine.system import MY_MOVE
from bot.games.space_hulk.system import SPACE_HULK
from tests.games.space_hulk.support import Table, at


def asked(table, **answers):
    return SPACE_HULK.asking(table.hulk, table.seat, MY_MOVE).next_field(answers)


def offered(table, **answers):
    return asked(table, **answers).offered


@pytest.mark.parametrize(
    ("kit", "friend", "detail"),
    [
        ("terminator heavy-flamer", "A1", "2 AP · risks 1S · 83%"),
        ("terminator heavy-flamer", "M3", "2 AP · 83%"),
        ("chosen-gunner plasma-gun", "A3", "1 AP · risks 1S · 89%"),
        ("cultist", "D3", "1 AP · risks 1S · 17%"),
        ("cultist", "E3", "1 AP · 17%"),
    ],
)
def test_a_shot_names_the_friends_that_it_risks(kit, friend, detail):
    t = Table()
    firer, stealer = t.put(kit, "F3 w"), t.foe("genestealer", "B3")
    t.put("terminator-sergeant", friend)
    assert t.offers(firer)[f"{firer.profile.weapons[0]}:{stealer.label}"] == f"{detail} to kill"


@pytest.mark.parametrize(
    ("kit", "facing", "odds"),
    [
        ("genestealer", "e", "wins 66%, is hit 17%"),
        ("genestealer", "w", "wins 66%, is hit 0%"),
        ("bloodcrusher", "e", "wins 84%, is hit 9%"),
    ],
)
def test_an_assault_shows_its_odds(kit, facing, odds):
    t = Table(side=1)
    marine = t.put("terminator storm-bolter", f"E3 {facing}")
    assert t.offers(t.foe(kit, "F3 w"))[f"assault:{marine.label}"] == f"1 AP · {odds}"


def test_a_charge_shows_its_odds_without_the_mighty_blow():
    t = Table(defenders="daemons", side=1)
    beast, marine = t.foe("bloodcrusher", "K3 w", run_up=2), t.put("terminator", "J3 e")
    assert t.offers(beast)[f"charge:{marine.label}"].startswith("2 AP · wins 58%, is hit 25%")


def test_a_reveal_warns_of_a_lack_of_room_and_names_who_comes_out():
    t = Table(side=1)
    blip = t.blip("three", "H1")
    assert t.offers(blip)["reveal"] == "free · no room for 1 of its 3"
    assert t.do(blip, "reveal").splitlines() == [
        "1B is revealed at H1: 3 × Genestealer. 1G takes its place.",
        "2G joins it at H2.",
        "One has no room beside 1G, and is lost.",
    ]


def test_the_model_in_action_is_listed_first_and_then_the_front_of_the_line():
    t = Table()
    rear, middle, front = (t.put("terminator storm-bolter", f"{x}3 e") for x in "DFH")
    t.do(rear, "E3 e")
    assert [option.value for option in offered(t)[:3]] == [rear, front, middle]


def test_models_with_no_ap_come_last_and_the_question_says_what_is_left():
    t = Table(cp=1)
    rear, front = (t.put("terminator storm-bolter", f"{x}3 e") for x in "DJ")
    t.do(front, "N3 e")
    assert [option.value for option in offered(t)[:2]] == [rear, front]

    t.do(rear, "H3 e")
    assert [option.value for option in offered(t)[:2]] == [front, rear]
    assert "Nobody has AP left. Spend CP" in asked(t).prompt


def test_one_tap_takes_a_model_as_far_ahead_as_its_ap_go_and_a_second_spends_cp():
    t = Table(cp=3)
    marine = t.put("terminator storm-bolter", "E3 e")
    assert t.offers(marine)["towards-I3"] == "I3 · 4 AP"
    t.do(marine, "Towards the objective")
    assert at(marine) == "I3" and t.offers(marine)["towards-L3"] == "L3 · 3 CP"


def test_a_defender_is_offered_the_way_to_the_enemy():
    t = Table(side=1)
    t.put("terminator storm-bolter", "E3 w")
    assert t.offers(t.foe("genestealer", "P3 w"))["towards-J3"] == "J3 · 6 AP"


def test_squares_that_take_command_points_are_named_more_faintly():
    t = Table(cp=1)
    sketch = asked(t, unit=t.put("terminator storm-bolter", "M3 e").label).sketch()
    assert {"N3", "P3"} <= {marker.label for marker in sketch.traces.markers}
    assert {m.label for m in sketch.lasting.markers if m.kind == "disc"} == {"J3"}


def test_actions_are_featured_and_squares_are_in_the_order_of_their_names():
    t = Table(cp=1)
    marine = t.put("terminator storm-bolter", "M3 e")
    options = offered(t, unit=marine.label)
    featured = [o.label for o in options if o.featured]
    assert featured == ["Overwatch", "Guard", "Towards the objective", "Turn on the spot"]
    squares = [o.key for o in options if o.key == o.label]
    assert squares == ["K3", "L3", "N3", "O3", "P3", "J3", "Q3"]


def test_a_cloaked_model_is_not_offered_a_turn_on_the_spot():
    t = Table("tau")
    suit = t.put("xv25 burst-cannon", "E3 e")
    t.round()
    assert suit.hidden and {"E3", "F3"} & {*t.offers(suit)} == {"F3"}


def test_a_marked_target_is_not_offered_for_marking_again():
    t = Table()
    euon, stealer = t.put("euon-vu", "E3 e"), t.foe("genestealer", "K3")
    t.shoot(euon, stealer, gun="marker-light")
    assert f"marker-light:{stealer.label}" not in t.offers(euon)


def test_a_fight_shows_the_bonus_and_the_die_that_is_parried():
    t = Table(side=1)
    sergeant = t.put("terminator-sergeant", "E3 e")
    assert t.attack(t.foe("genestealer", "F3 w"), sergeant, 3, 6, 2, 4, 1).splitlines()[:3] == [
        "1G Genestealer assaults 1S Terminator Sergeant: [3 6 2] against [4]+1.",
        "1S parries: 1G re-rolls a 6, for [3 1 2].",
        "1S wins, 5 to 3.",
    ]
