"""The twelve Rogue Traders."""

import pytest

from bot.engine.play import Play
from bot.games.space_hulk.system import SPACE_HULK
from tests.games.space_hulk.support import Loaded, Table, at, new_game, square

STEALER = "genestealer"


def crew(**options):
    return Table("rogue-traders", **options)


def test_wallace_aims_once_a_turn():
    t = crew()
    wallace, stealer = t.put("wallace", "F3 e"), t.foe(STEALER, "M3")
    t.do(wallace, "aim")
    t.shoot(wallace, stealer, 4)
    assert t.alive(stealer) == [False] and "aim" not in t.offers(wallace)


def test_wallace_loses_two_squares_drawing_his_pistol():
    t = crew(side=1)
    t.put("wallace", "F3 e", stance="overwatch")
    text = t.do(t.foe(STEALER, "M3 w"), "H3 w", 1, 1)
    assert (text.count("Sniper Rifle"), text.count("Las Pistol")) == (1, 1)


@pytest.mark.parametrize(
    ("kit", "friend"), [("wallace", "stormtrooper lasgun"), ("moraliath", "death-jester")]
)
def test_old_loyalties(kit, friend):
    t = crew()
    pirate, foe = t.put(kit, "F3 e"), t.foe(friend, "J3")
    assert not [key for key in t.offers(pirate) if key.endswith(foe.label)]


def test_a_commissar_in_sight_gives_wallace_an_ap():
    t = crew(side=1)
    wallace = t.put("wallace", "F3 e")
    t.foe("commissar", "M3")
    t.end()
    assert wallace.extra_ap == 1


def test_the_engineer_walks_through_doors_and_jams_after_a_kill():
    t = crew()
    engineer, stealer = t.put("the-engineer", "P3 e"), t.foe(STEALER, "T3")
    t.do(engineer, "Q3 e", 6, 6)
    assert (t.hulk.broken, engineer.spent) == ([square("Q3")], 1)
    assert t.alive(stealer) == [False] and engineer.jammed


@pytest.mark.parametrize(("watched", "end"), [(True, "J3"), (False, "H")])
def test_the_engineer_strays_at_a_junction_that_no_friend_sees(watched, end):
    t = crew()
    engineer = t.put("the-engineer", "G3 e")
    t.put("samuels", "D3 e" if watched else "D3 w")
    t.do(engineer, "J3 e")
    assert at(engineer).startswith(end) and bool(t.offers(engineer)) == watched


def test_corvus_fires_both_ways_at_a_junction_for_two_fuel():
    t = crew()
    corvus, stealers = t.put("corvus", "H3 e"), [t.foe(STEALER, "M3"), t.foe(STEALER, "H6")]
    [both] = [key for key in t.offers(corvus) if key.startswith("both")]
    t.do(corvus, both, 3, 3)
    assert (t.alive(*stealers), corvus.fired) == ([False, False], {"fuel-allocation": 2})


def test_corvus_explodes_on_five():
    t = crew(side=1)
    stealer = t.foe(STEALER, "I3 w")
    t.attack(stealer, t.put("corvus", "H3 e"), 6, 6, 6, 1, 5)
    assert t.alive(stealer) == [False] and square("H3") in t.hulk.wrecked


def test_samuels_adds_two_command_points():
    t = crew(side=1)
    t.put("samuels", "F3 e")
    t.end(1)
    assert t.cp() == 3


@pytest.mark.parametrize(("kit", "held"), [("cultist", True), (STEALER, False)])
def test_osprey_ties_up_an_enemy_with_one_die(kit, held):
    t = crew()
    osprey, foe = t.put("osprey", "F3 e"), t.foe(kit, "G3 w")
    t.do(osprey, f"restrain:{foe.label}")
    t.end()
    assert bool(t.offers(foe)) != held
    if not held:
        t.attack(foe, osprey, 1, 1, 1)


def test_oscar_switches_guns_and_stands_over_lucinda_until_she_is_revived():
    t = crew(side=1)
    lucinda, oscar, medic = (
        t.put("lucinda", "K3 e"),
        t.put("oscar", "H3 e"),
        t.put("margaret", "F3 e"),
    )
    t.attack(t.foe(STEALER, "L3 w"), lucinda, 1, 1, 1)
    t.hulk.models.popitem()
    t.end()
    assert at(oscar) == "K3" and "J3" not in t.offers(oscar) and "L3" in t.offers(medic)
    t.do(oscar, "switch:flamer")
    t.do(medic, "I3 e")
    oscar.at = square("J3")
    t.do(medic, f"revive:{lucinda.label}")
    assert t.alive(lucinda) == [True] and not oscar.mourns


def test_oscar_is_on_overwatch_the_moment_lucinda_falls_beside_him():
    t = crew(side=1)
    t.put("oscar", "F3 e", holding="flamer")
    horror = t.foe("horror", "M3 w")
    t.shoot(horror, t.put("lucinda", "G3 e"), 6)
    t.do(horror, "K3 w", 6)
    assert t.alive(horror) == [False]


@pytest.mark.parametrize("first", ["oscar", "lucinda"])
def test_both_bensons_fall_and_are_revived(first):
    t = crew(side=1)
    places = ("C3 e", "B3 e") if first == "oscar" else ("B3 e", "C3 e")
    oscar, lucinda = map(t.put, ("oscar", "lucinda"), places)
    medic, horror = t.put("margaret", "B2 e"), t.foe("horror", "M3 w")
    for benson in (oscar, lucinda) if first == "oscar" else (lucinda, oscar):
        t.shoot(horror, benson, 6)
    t.end()
    t.do(medic, f"revive:{lucinda.label}")
    t.do(medic, f"revive:{oscar.label}")
    t.round()
    assert "D3" in t.offers(oscar) or "A3" in t.offers(oscar)
    assert lucinda.extra_ap == 2


def test_lucinda_gains_her_ap_in_the_turn_that_oscar_falls():
    t = crew()
    oscar, lucinda = t.put("oscar", "G3 e"), t.put("lucinda", "F3 e")
    horror = t.foe("horror", "P3 w", stance="overwatch")
    t.shoot(oscar, horror, 1, 6)
    assert t.offers(lucinda)["L3"] == "6 AP"


def test_a_model_that_osprey_ties_up_has_no_overwatch():
    t = crew()
    marine = t.foe("terminator storm-bolter", "G3 w", stance="overwatch")
    assert "overwatch" not in t.do(t.put("osprey", "F3 e"), f"restrain:{marine.label}")


def test_the_marker_light_needs_the_carbines_regular_mode():
    t = crew()
    euon, stealer = t.put("euon-vu", "F3 e"), t.foe(STEALER, "K3")
    t.do(euon, "switch:photon-grenade")
    assert f"marker-light:{stealer.label}" not in t.offers(euon)


def test_the_engineer_turns_to_the_way_that_he_is_sent():
    t = crew()
    engineer = t.put("the-engineer", "G3 e")
    t.do(engineer, "J3 e")
    assert (at(engineer), engineer.facing) == ("H1", 0)


def test_lucinda_gains_two_ap_but_keeps_oscar_in_sight():
    t = crew(side=1)
    oscar, lucinda = t.put("oscar", "M3 e"), t.put("lucinda", "I3 w")
    t.attack(t.foe(STEALER, "N3 w"), oscar, 1, 1, 1)
    t.end(1)
    assert t.offers(lucinda)["C3"] == "6 AP" and "H5" not in t.offers(lucinda)


def test_euon_scans_through_walls_and_marks_for_his_allies():
    t = crew()
    scout, blip, stealer = t.put("euon-vu", "J3 e"), t.blip("one", "S2"), t.foe(STEALER, "M3")
    t.do(scout, "scan")
    t.shoot(scout, stealer, gun="marker-light")
    t.shoot(t.put("careto", "O3 w"), stealer, 5)
    assert not blip.hidden and t.alive(stealer) == [False]


def test_a_photon_grenade_ends_the_targets_turn():
    t = crew(side=1)
    t.put("euon-vu", "F3 e", stance="overwatch", holding="photon-grenade")
    stealer = t.foe(STEALER, "L3 w")
    t.do(stealer, "G3 w", 5)
    assert at(stealer) == "K3" and not t.offers(stealer)


def test_stormgrul_is_bored_by_an_idle_overwatch():
    t = crew()
    ork = t.put("stormgrul", "F3 e")
    t.do(ork, "overwatch")
    t.round()
    assert "overwatch" not in t.offers(ork)
    t.round()
    assert "overwatch" in t.offers(ork)


def test_euons_switch_on_overwatch_costs_one_square_and_no_points():
    t = crew(side=1)
    t.orders = {"react": "ask"}
    scout, stealer = t.put("euon-vu", "F3 e", stance="overwatch"), t.foe(STEALER, "L3 w")
    t.do(stealer, "K3 w")
    assert "Photon Grenade at" not in t.answer(unit=scout.label, to="switch:photon-grenade")
    t.orders = {}
    assert "stunned" in t.do(stealer, "J3 w", 5)
    assert (scout.stance, scout.spent) == ("overwatch", 0)


def test_euons_switch_in_his_own_turn_costs_an_ap():
    t = crew()
    scout = t.put("euon-vu", "F3 e")
    assert t.offers(scout)["switch:photon-grenade"] == "1 AP"


def test_a_stunned_model_has_no_ap_left_to_dodge_with():
    t = crew(defenders="daemons")
    scout, masque = t.put("euon-vu", "F3 e", holding="photon-grenade"), t.foe("masque", "J3")
    t.shoot(scout, masque, 5, gun="photon-grenade")
    t.shoot(t.put("careto", "M3 w"), masque, 6)
    assert t.alive(masque) == [False]


@pytest.mark.parametrize(("burnt", "kills"), [(17, True), (18, False)])
def test_corvus_burns_fuel_to_win_a_fight(burnt, kills):
    t = crew()
    corvus = t.put("corvus", "F3 e", fired={"fuel-allocation": burnt})
    stealer = t.foe(STEALER, "G3 w")
    t.attack(corvus, stealer, 4, 4, 1, 1)
    assert (t.alive(stealer), corvus.fired) == ([not kills], {"fuel-allocation": 18})


def test_corvus_needs_two_fuel_for_a_heavy_flame():
    t = crew()
    corvus, stealer = t.put("corvus", "F3 e", fired={"fuel-allocation": 15}), t.foe(STEALER, "M3")
    t.shoot(corvus, stealer, 2, gun="heavy-flamer")
    guns = {key.partition(":")[0] for key in t.offers(corvus)}
    assert t.hulk.fires and "flamer" in guns and "heavy-flamer" not in guns


def test_osprey_takes_a_die_from_his_captive_for_an_ally():
    t = crew()
    osprey, stealer = t.put("osprey", "F3 e"), t.foe(STEALER, "G3 e")
    t.do(osprey, f"restrain:{stealer.label}")
    t.attack(t.put("careto", "H3 w"), stealer, 5, 1, 4, 4)
    assert t.alive(stealer) == [False]


def test_the_hand_cannon_may_jam_after_a_kill():
    t = crew()
    osprey = t.put("osprey", "F3 e")
    t.shoot(osprey, t.foe(STEALER, "M3"), 4, 6)
    assert t.offers(osprey)["unjam"] == "2 AP"


def test_lucinda_keeps_a_revived_oscar_in_sight_and_not_the_place_where_he_fell():
    t = crew()
    lucinda = t.put("lucinda", "I3 w", mourns=square("M3"))
    t.put("oscar", "H7")
    assert "H5" in t.offers(lucinda) and "K3" not in t.offers(lucinda)


def test_wallaces_rifle_watches_beyond_twelve_squares():
    t = crew(side=1)
    t.put("wallace", "A3 e", stance="overwatch")
    stealer = t.foe(STEALER, "P3 w")
    t.do(stealer, "O3 w", 5)
    assert t.alive(stealer) == [False]


def test_wallace_fires_on_the_guards_sentry():
    t = crew()
    sentry = t.foe("sentry-gun sentry-heavy-bolter", "J3")
    t.shoot(t.put("wallace", "F3 e"), sentry, 5)
    assert t.alive(sentry) == [False]


@pytest.mark.parametrize(("fifth", "holding"), [("moraliath", 5), ("osprey", 0)])
def test_a_defending_crew_starts_on_the_objective_only_with_moraliath(fifth, holding):
    hulk = new_game()
    play, team = Play(hulk, Loaded(None)), ["stormgrul", "corvus", "lucinda", "margaret", fifth]
    answers = {f"crew{number}": kit for number, kit in enumerate(team, 1)}
    SPACE_HULK.act(
        play, hulk.seat(1), "army", {"army": "own", "faction": "rogue-traders", **answers}
    )
    SPACE_HULK.begin(play)
    assert sum(model.at in hulk.deck.objective for model in hulk.team(1)) == holding


def test_a_step_includes_a_photon_grenade_but_only_if_euon_chooses():
    t = crew()
    scout, stealer = t.put("euon-vu", "F3 e", holding="photon-grenade"), t.foe(STEALER, "M3")
    grenade = f"photon-grenade:{stealer.label}"
    assert grenade not in t.offers(scout)
    t.do(scout, "G3 e")
    assert "stunned" in t.do(scout, grenade, 5) and scout.spent == 1
    assert "miss" in t.do(scout, grenade, 4) and scout.spent == 2
    assert grenade not in t.offers(scout)


def test_the_marker_light_reaches_twelve_squares_for_two_ap():
    t = crew()
    scout, stealer = t.put("euon-vu", "C3 e"), t.foe(STEALER, "P3")
    assert f"marker-light:{stealer.label}" not in t.offers(scout)
    stealer.at = square("O3")
    t.shoot(scout, stealer, gun="marker-light")
    assert scout.spent == 2


def test_oscar_and_lucinda_have_each_others_backs():
    t = crew()
    pair = t.put("oscar", "K3 w"), t.put("lucinda", "L3 e")
    t.end()
    assert [model.stance for model in pair] == ["overwatch"] * 2
