import pytest

from bot.refusal import Refusal
from tests.games.dark_millennium.measured.fighting import (
    FAIL,
    ONE_TURN,
    PASS,
    before_deployment,
    blue,
    fight,
    holding,
    men,
    play_out,
    red,
    until_asked,
)
from tests.games.dark_millennium.measured.support import Troops, piece

# It has no moment in the battle, so its holder can only bluff.
DUD = "special-issue"
SQUAD, FOES, HERO = red(4), blue(4, at=(30, 40)), men("Hero", (40, 5))
WOODS = piece("woods", 32, 20, 12, 6)
SLAIN = [3, 4, 6]


def preparing(card, *enemy_cards, **options):
    return before_deployment([SQUAD, HERO], [FOES], [card], enemy_cards, **options)


def brawl(game, *rolls):
    """North holds a card, so it is asked about a Barrage on its way to hand-to-hand."""
    fight(game)
    game.north.plays("Carry on", rolls=list(rolls))
    return game.said


def betray(game):
    assert game.waiting[-1].startswith("South to answer")
    game.south.plays("Play Traitor", rolls=[])
    assert "is cancelled" in game.said


@pytest.mark.parametrize("card", ["brilliant-strategy", "traitor"])
def test_a_better_strategy_rating_changes_who_deploys_first(card):
    game = preparing(card, factions=("orks", "space-marines"))
    game.north.plays_strategy(card, rolls=[3])
    game.until("deploy")

    assert "North 6, South 5" in game.said
    assert game.waiting == ["South to deploy"]


def test_traitor_cancels_brilliant_strategy():
    game = preparing("brilliant-strategy", "traitor")
    game.north.plays_strategy("Brilliant Strategy", rolls=[])
    betray(game)

    assert "North 5, South 3" in game.until("deploy").said


def test_a_forced_march_deploys_eighteen_inches_in_before_the_enemy():
    game = preparing("forced-march")
    game.north.plays_strategy("Forced March")
    assert game.until("deploy").waiting == ["North to deploy those on a Forced March"]
    with pytest.raises(Refusal, match="outside"):
        game.north.plays("Red", "30, 24", "Put it here")

    game.north.plays("Red", "30, 17", "Put it here")
    game.until("turn")
    assert 12 < game.unit("Red").at.y <= 18
    assert game.unit("Hero").at.y <= 12


def test_traitor_cancels_a_forced_march():
    game = preparing("forced-march", "traitor")
    game.north.plays_strategy("Forced March")
    betray(game)

    assert game.until("deploy").waiting == ["South to deploy"]


def ambushing(*enemy_cards):
    game = until_asked(preparing("ambush", *enemy_cards, terrain=[WOODS]), "North to deploy")
    game.north.plays_strategy("Ambush", "Red", "32, 20", "Put it here")
    return game


def test_an_ambush_starts_forward_hidden_and_on_overwatch():
    game = ambushing().until("turn")

    assert game.unit("Red").at.y == pytest.approx(20, abs=1)
    assert game.state.condition(game.unit("Red")) == "hidden, overwatch"


def test_an_ambush_is_not_lost_by_finishing_deployment_while_the_enemy_thinks():
    game = ambushing(DUD)
    game.north.plays("Deployed")
    game.south.allows()

    assert game.unit("Red").hidden


def test_traitor_cancels_an_ambush():
    game = ambushing("traitor")
    betray(game)

    assert game.unit("Red").at.y <= 12 and not game.state.condition(game.unit("Red"))


def test_a_delayed_unit_must_come_on_from_its_edge_in_its_first_movement_phase():
    game = preparing("delayed")
    game.north.plays_strategy("Delayed", "Blue")
    until_asked(game, "South to move")
    assert game.unit("Blue").absent

    game.south.plays("End movement")
    assert game.unit("Blue").present and game.unit("Blue").at.y >= 44


def test_traitor_cancels_delayed():
    game = preparing("delayed", "traitor")
    game.north.plays_strategy("Delayed", "Blue")
    betray(game)

    assert game.until("turn").unit("Blue").present


def test_delayed_is_too_late_once_the_enemy_sets_up():
    with pytest.raises(Refusal, match="before the enemy begins"):
        preparing("delayed").until("deploy").north.plays_strategy("Delayed", "Blue")


def test_special_issue_asks_for_the_card_that_was_drawn():
    game = preparing("special-issue")
    game.north.plays_strategy("Special Issue", "Hero", "Displacer field")

    assert "Hero carries Displacer field" in game.said
    assert game.unit("Hero").profiles[0].stats["Field"] == 3


@pytest.mark.parametrize(("card", "applied"), [("Plasma pistol", True), ("Combat drugs", False)])
def test_special_issue_arms_him_with_a_weapon_that_the_bot_knows(card, applied):
    game = preparing("special-issue")
    game.north.plays_strategy("Special Issue", "Hero", card)

    assert ("plasma-pistol" in game.unit("Hero").profiles[0].weapons) == applied
    assert ("/adjust" in game.said) != applied


def test_divine_inspiration_adds_one_to_leadership_tests():
    game = preparing("divine-inspiration", terrain=[WOODS])
    game.north.plays_strategy("Divine Inspiration")
    until_asked(game, "North to move").place("Red", *[(30 + n, 20) for n in range(4)])
    game.north.does("adjust", "Red", "Broken")

    assert "rolled 8 against Ld8 and rallied" in fight(game, 4, 4)


@pytest.mark.parametrize(
    "card",
    [
        "ambush",
        "delayed",
        "forced-march",
        "brilliant-strategy",
        "divine-inspiration",
        DUD,
        "traitor",
    ],
)
def test_a_card_for_before_the_battle_is_refused_in_it(card):
    with pytest.raises(Refusal, match=r"is played (before|during deployment)"):
        holding([SQUAD, HERO], [FOES], [card]).north.plays_strategy(card)


def test_barrage_waits_for_a_shooting_phase_and_has_one_even_if_nobody_can_shoot():
    game = holding([SQUAD], [blue(2, at=(30, 40), stats={"W": 9, "Sv": 3})], ["barrage"])
    with pytest.raises(Refusal, match="in your shooting phase"):
        game.north.plays_strategy("Barrage")

    fight(game)
    # It scatters 7" south, hits the first model for seven wounds and misses the second.
    game.north.plays("Play Barrage", "30, 33", "Play it", rolls=[1, 180, 3, 4, 4, 2, 5, 7, 3])
    assert game.wounds("Blue") == [2, 9]
    assert "Armour save 6+" in game.said


def test_barrage_has_its_own_penetration():
    game = holding([SQUAD], [Troops("Rhino", "rhino", (30, 40))], ["barrage"])
    fight(game)
    game.north.plays("Play Barrage", "Rhino", "Play it", rolls=[1, 180, 1, 1, 4, 1, 6, 4, 5])

    assert "D6+D10+5 = 15" in game.said and game.marks("Rhino") == ["immobilised"]


def test_traitor_cancels_a_barrage():
    game = holding([SQUAD], [FOES], ["barrage"], ["traitor"])
    fight(game)
    game.north.plays("Play Barrage", "Blue", "Play it", rolls=[])
    betray(game)

    assert game.unit("Blue").models == 4


def test_booby_traps_go_off_at_once_and_again_under_those_who_come_near():
    game = holding([red(stats={"W": 2})], [blue(at=(30, 27), stats={"W": 2})], ["booby-traps"])
    game.north.plays_strategy("Booby Traps", "30, 22", "Play it", rolls=[5, 3])
    assert (game.wounds("Red"), game.wounds("Blue")) == ([1], [2])

    fight(game)
    game.south.plays("Blue", "3 north", "Move", rolls=[6, 3])
    assert game.wounds("Blue") == [1]


def test_a_preview_warns_of_traps_in_the_way():
    game = holding([red(at=(30, 15))], [blue(at=(30, 40))], ["booby-traps"])
    game.north.plays_strategy("Booby Traps", "30, 22", "Play it", rolls=[])

    assert "Booby Traps" in game.north.field("Red", "4 south").prompt
    assert "Booby Traps" not in game.north.field("Red", "4 north").prompt


def test_traitor_cancels_booby_traps():
    game = holding([SQUAD], [FOES], ["booby-traps"], ["traitor"])
    game.north.plays_strategy("Booby Traps", "Blue", "Play it", rolls=[])
    betray(game)

    assert not game.state.counters


def test_a_virus_asks_for_its_outcome_at_once_and_of_those_who_come_near():
    game = holding([red(at=(30, 35))], [blue(5, at=(30, 40))], ["virus-outbreak"], ["traitor"])
    game.north.plays_strategy("Virus Outbreak", "30, 40", "Play it", rolls=[])
    assert "reached 2 of" in game.south.field().prompt

    game.south.plays(1)
    game.north.plays("Red", "3 south", "Move")
    game.north.plays(0)
    assert (game.unit("Blue").models, game.unit("Red").models) == (4, 0)


def losing(card, *north, **options):
    game = holding(north, [blue(), men("Far", (60, 44))], [card], **options)
    game.north.does("adjust", "Blue", "condition", "Immobilised")
    return game


def test_saved_brings_a_model_back_before_its_squad_would_test():
    game = losing("saved", red(4, apart=2))
    brawl(game, *SLAIN)
    game.north.plays("Play Saved!", "Red", rolls=[])

    assert game.unit("Red").models == 4
    assert game.waiting == ["South to move"]


def test_saved_is_offered_for_those_cut_down_as_they_break_off():
    game = losing("saved", red(4, apart=2)).place("Far", (32, 21))
    brawl(game, *SLAIN, 4, 4)
    game.north.plays("Carry on", rolls=[*FAIL, 2, 4, 6, 1, 1])

    assert game.unit("Red").models == 2
    assert game.waiting == ["North to accept the losses"]


def test_saved_is_offered_for_the_very_last_casualty_of_the_game():
    game = holding([red()], [FOES], ["saved"], ["booby-traps"], settings=ONE_TURN)
    until_asked(game, "South to end the battle")
    game.south.plays("Play Booby Traps", "Red", "Play it")
    game.north.allows(rolls=[6, 6])
    game.north.plays("Play Saved!", "Red")

    assert game.state.finished and game.unit("Red").alive


def test_saved_is_not_for_vehicles():
    rhino = Troops("Rhino", "rhino", (30, 18.5), weapons=())
    game = holding([rhino], [blue(weapons=["power-fist"])], ["saved"])
    brawl(game, 3, 6, 20, 6, 5)
    with pytest.raises(Refusal, match="needs a model"):
        game.north.plays_strategy("Saved")

    assert not game.unit("Rhino").alive


def test_look_out_sir_kills_a_trooper_within_three_inches_instead():
    game = losing("look-out-sir", red(), men("Guards", (30, 16), 5), men("Distant", (30, 15), 5))
    brawl(game, *SLAIN)
    game.north.plays("Play Look Out Sir", "Red", rolls=[])

    assert [game.unit(name).models for name in ("Red", "Guards", "Distant")] == [1, 4, 5]


def test_look_out_sir_needs_a_trooper_close_by():
    game = losing("look-out-sir", red(), men("Distant", (30, 15.5), 5))
    brawl(game, *SLAIN)

    assert list(game.north.options()) == ["Carry on"]


def wavering(state, cards=(), enemy_cards=(), **options):
    game = holding([SQUAD], [blue(at=(30, 26))], cards, enemy_cards, terrain=[WOODS], **options)
    game.north.does("adjust", "Red", state)
    return game


def test_craven_cowardice_removes_a_broken_squad_before_it_can_rally():
    game = wavering("Broken", enemy_cards=["craven-cowardice"])
    fight(game)
    game.south.plays("Play Craven Cowardice", "Red", rolls=[])

    assert not game.unit("Red").alive


def test_craven_cowardice_breaks_shaken_marines_even_after_the_last_turn():
    game = wavering("Shaken", enemy_cards=["craven-cowardice"], settings=ONE_TURN)
    fight(game)
    game.south.plays("Carry on", rolls=FAIL)
    until_asked(game, "South to end the battle").south.plays("Play Craven Cowardice", "Red")

    assert game.state.finished and game.unit("Red").broken


def test_insane_courage_rallies_with_no_roll_and_gives_a_whole_turn():
    game = wavering("Broken", ["insane-courage"]).place("Blue", (30, 23.5))
    brawl(game)
    game.north.plays("Play Insane Courage", "Red", rolls=[])
    game.north.plays("Red", "Charge Blue", "Charge")
    game.north.plays("End movement")

    assert not game.unit("Red").broken and "Red fought Blue" in game.said


def test_insane_courage_needs_a_squad_that_may_try_to_rally():
    game = holding([SQUAD], [FOES], ["insane-courage"])
    game.north.does("adjust", "Red", "Broken")

    assert "cannot rally" in brawl(game)


def flanking(*enemy_cards):
    game = holding([SQUAD, HERO], [FOES], ["flank-march"], enemy_cards)
    game.north.does("adjust", "Red", "Off the table")
    with pytest.raises(Refusal, match="from turn 2"):
        game.north.plays_strategy("Flank March")
    fight(game)
    return until_asked(game, "North to move")


def test_a_flank_march_tests_each_turn_until_it_comes_on_from_a_side_edge():
    game = flanking()
    game.north.plays_strategy("Flank March", "Red", rolls=FAIL)
    assert "Red" not in game.north.options()

    fight(game)
    game.south.plays("End movement", rolls=PASS)
    game.north.plays("Red", "2, 30", "Put it here")
    assert game.unit("Red").present and game.unit("Red").at.x <= 4


def test_traitor_turns_a_flank_march_into_a_delay():
    game = flanking("traitor")
    game.north.plays_strategy("Flank March", "Red", rolls=[])
    betray(game)
    fight(game)

    assert game.unit("Red").present and game.unit("Red").at.y <= 4


def bereaved(*enemy_cards):
    game = holding([SQUAD, HERO], [blue(at=(10, 10))], ["reinforcements"], enemy_cards)
    game.north.does("adjust", "Red", "Models left", 0)
    return game


def test_reinforcements_come_on_away_from_the_enemy_and_can_be_scored_again():
    game = bereaved()
    game.north.plays_strategy("Reinforcements", "Red")
    with pytest.raises(Refusal, match="outside"):
        game.north.plays("Red 2", "15, 2", "Put it here")

    game.north.plays("Red 2", "50, 2", "Put it here")
    assert (game.unit("Red 2").models, game.south.score) == (4, 1)
    game.north.does("adjust", "Red 2", "Models left", 0)
    assert game.south.score == 2


def test_reinforcements_are_too_late_once_a_unit_has_moved():
    game = bereaved()
    game.north.plays("Hero", "2 south", "Move")
    with pytest.raises(Refusal, match="as your movement phase starts"):
        game.north.plays_strategy("Reinforcements")


def test_reinforcements_are_not_lost_by_moving_while_the_enemy_thinks():
    game = bereaved(DUD)
    game.north.plays_strategy("Reinforcements", "Red")
    game.north.plays("Hero", "2 south", "Move")
    game.south.allows()

    assert "Red 2" in game.north.options()


def test_traitor_cancels_reinforcements():
    game = bereaved("traitor")
    game.north.plays_strategy("Reinforcements", "Red")
    betray(game)

    assert len(game.state.units_of(0)) == 2


def gunnery(weapon, target, cards=(), enemy_cards=(), troop="guardsman"):
    gunner = men("Gunner", (30, 10), weapons=[weapon], troop=troop)
    game = holding([gunner], [target], cards, enemy_cards)
    fight(game)
    return game


def test_crack_shot_halves_the_armour_rounding_up():
    game = gunnery("boltgun", Troops("Rhino", "rhino", (30, 20)), ["crack-shot"])
    game.north.plays("Gunner", "Rhino", "Boltgun", rolls=[6, 3, 6, 4])

    assert "pierced armour 10" in game.said and not game.north.strategy


def test_crack_shot_is_kept_on_a_miss():
    game = gunnery("boltgun", Troops("Rhino", "rhino", (30, 20)), ["crack-shot"])
    game.north.plays("Gunner", "Rhino", "Boltgun", rolls=[1])

    assert game.north.strategy == ["crack-shot"]


def test_malfunction_wrecks_a_heavy_weapon_and_hits_its_bearer():
    game = gunnery("lascannon", FOES, enemy_cards=["malfunction"])
    game.north.plays("Gunner", "Blue", rolls=[])
    game.south.plays("Malfunction", rolls=[3])

    assert not game.unit("Gunner").alive and game.unit("Blue").models == 4


@pytest.mark.parametrize(("card", "told"), [("malfunction", False), (DUD, True)])
def test_a_player_with_nothing_to_play_is_told_why_he_is_asked(card, told):
    game = gunnery("lascannon", FOES, enemy_cards=[card])
    game.north.plays("Gunner", "Blue", rolls=[])

    assert ("gives nothing away" in game.south.field().prompt) == told


def test_malfunction_on_a_vehicle_rolls_on_its_damage_table():
    game = gunnery("lascannon", FOES, enemy_cards=["malfunction"], troop="ork-dreadnought")
    game.north.plays("Gunner", "Blue", rolls=[])
    game.south.plays("Malfunction", rolls=[1])

    assert "Damage 1" in game.said and game.marks("Gunner") == ["wrecked"]


def test_who_is_asked_never_depends_on_the_cards_held():
    def asked(*hands):
        game = holding([SQUAD], [blue(stats={"WS": 9})], *hands, terrain=[WOODS], settings=ONE_TURN)
        game.north.does("adjust", "Red", "Broken")
        game.script.rolls(*[4] * 99)
        return play_out(game)

    bluffing = asked([DUD, "ambush"], ["delayed", "forced-march"])

    assert bluffing == asked(["saved", "insane-courage"], ["barrage", "craven-cowardice"])
    assert {wait.partition(" to ")[2] for wait in bluffing} >= {
        "accept the losses",
        "end the shooting phase",
        "let the enemy rally",
        "rally",
        "end the battle",
    }


@pytest.mark.parametrize(("first", "watching"), [(0, True), (1, False)])
def test_the_overwatch_of_an_ambush_lasts_through_one_enemy_turn(first, watching):
    game = ambushing()
    game.state.armies[first].rating_bonus += 20
    until_asked(game, "North to move")
    assert game.state.conduct(game.unit("Red")).overwatch == watching


def test_reinforcements_measure_to_the_enemy_from_the_table_edge():
    game = bereaved().place("Blue", (30, 22))
    game.north.plays_strategy("Reinforcements", "Red")
    with pytest.raises(Refusal, match="outside"):
        game.north.plays("Red 2", "30, 1", "Put it here")
    game.north.plays("Red 2", "44, 1", "Put it here")
    assert game.unit("Red 2").present


def test_reinforcements_are_kept_while_no_point_of_the_edge_is_clear():
    game = holding([SQUAD, HERO], [blue(2, at=(18, 8), apart=36)], ["reinforcements"])
    game.north.does("adjust", "Red", "Models left", 0)
    with pytest.raises(Refusal, match='more than 24" from every enemy'):
        game.north.plays_strategy("Reinforcements")


def test_a_flank_march_brings_on_a_unit_that_was_told_to_stay_in_reserve():
    game = flanking()
    game.north.plays("Red", "Stay in reserve")
    game.north.plays_strategy("Flank March", "Red", rolls=PASS)
    game.north.plays("Red", "2, 30", "Put it here")
    assert game.unit("Red").present


def test_the_turn_that_insane_courage_gives_is_no_turn_for_other_units():
    game = holding([SQUAD, HERO], [FOES], ["insane-courage"], terrain=[WOODS])
    game.north.does("adjust", "Red", "Broken")
    until_asked(game, "North to rally")
    game.state.mark(game.unit("Hero").members[0], "prone", "movement-begins")
    game.north.plays("Play Insane Courage", "Red")
    assert game.marks("Hero") == ["prone"]


def test_look_out_sir_costs_a_battery_one_crewman():
    guns = Troops("Guns", "thudd-gun-and-crew", (30, 17), 2, "battery", apart=5, weapons=())
    game = losing("look-out-sir", red(), guns)
    brawl(game, *SLAIN)
    game.north.plays("Play Look Out Sir", "Red", rolls=[])
    assert game.wounds("Guns") == [1, 2]


def test_reinforcements_come_on_in_the_phase_of_their_card():
    game = bereaved()
    game.north.plays_strategy("Reinforcements", "Red")
    fight(game)
    assert game.unit("Red 2").present


def test_minderz_are_neither_delayed_nor_sent_to_an_ambush():
    escort = men("Minderz", (10, 5), 4, traits=("minder",))
    game = before_deployment([SQUAD, escort], [FOES], ["ambush"], ["delayed"])
    assert list(game.south.options("Delayed", ticket="strategy")) == ["Red"]
    until_asked(game, "North to deploy")
    assert list(game.north.options("Ambush", ticket="strategy")) == ["Red"]
