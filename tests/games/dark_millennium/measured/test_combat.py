import pytest

from bot.games.dark_millennium import battle as piles
from bot.games.dark_millennium.psychic.psykers import Psyker
from bot.refusal import Refusal
from tests.games.dark_millennium.measured.fighting import blue, fight, kill, men, red
from tests.games.dark_millennium.measured.support import Troops, piece, table

# It cannot be wounded, so no dice follow a fight that it loses.
TOUGH = {"T": 10}
RHINO = Troops("Rhino", "rhino", (30, 22.5))


def duel(north=None, south=None, *rolls, terrain=(), **arms):
    own = red(stats=TOUGH | (north or {}), weapons=arms.get("weapons", ()))
    foe = blue(stats=TOUGH | (south or {}), weapons=arms.get("against", ()))
    return fight(table([own], [foe], terrain), *rolls)


def test_the_winner_lands_as_many_hits_as_the_margin():
    game = table([red(stats={"WS": 4})], [blue(stats={"W": 5})])
    said = fight(game, 5, 3, 4, 3, 6)

    assert "Red [5] 9 v Blue [3] 6" in said
    assert game.wounds("Blue") == [3]


@pytest.mark.parametrize(
    ("dice", "told"),
    [
        ((2, 5, 3, 4, 2), "Red [2 5 3] 8 v Blue [4 2] 7"),
        ((2, 5, 3, 1, 1), "Red [2 5 3] 10 v Blue [1 1] 4"),
        ((6, 6, 6, 6, 2), "Red [6 6 6] 11 v Blue [6 2] 9"),
    ],
    ids=["best die", "fumbles", "criticals"],
)
def test_the_combat_score(dice, told):
    assert told in duel({"A": 3}, {"A": 2}, *dice)


@pytest.mark.parametrize(
    ("weapons", "dice"),
    [
        (("hand-weapon",), 1),
        (("hand-weapon", "bolt-pistol"), 2),
        (("hand-weapon", "hand-weapon", "bolt-pistol"), 2),
        (("hand-weapon", "lasgun"), 1),
        (("two-handed-weapon", "bolt-pistol"), 1),
    ],
)
def test_a_pair_of_weapons_gives_one_more_die(weapons, dice):
    assert f"[{' '.join('3' * dice)}] 6" in duel({}, {}, *[3] * dice, 4, weapons=weapons)


def test_a_heavy_weapon_encumbers():
    assert "Red [4] 6 v Blue [4] 7" in duel({}, {}, 4, 4, weapons=("lascannon",))


@pytest.mark.parametrize(("y", "score"), [(17.5, 8), (20, 7)], ids=["above", "both on it"])
def test_higher_ground(y, score):
    said = duel({}, {}, 4, 4, terrain=[piece("hill", 30, y, 12, 6)])

    assert f"Red [4] {score} v Blue [4] 7" in said


@pytest.mark.parametrize(("terrain", "score"), [((), 8), ([piece("wall", 30, 19.6, 20, 0.5)], 7)])
def test_a_charge_gives_one_for_a_round_unless_it_crosses_an_obstacle(terrain, score):
    game = table([red(at=(30, 17), stats=TOUGH)], [blue(stats=TOUGH)], terrain)
    game.north.plays("Red", "Charge Blue", "Charge")
    assert f"Red [4] {score} v Blue [4] 7" in fight(game, 4, 4)

    game.south.plays("End movement", rolls=[4, 4])
    assert "Red [4] + WS3 = 7 v Blue [4] + WS3 = 7" in game.said


@pytest.mark.parametrize(
    ("initiative", "more", "wounds"), [(4, [6], [3, 2]), (2, [6], [2, 3]), (3, [], [3, 3])]
)
def test_a_tie_gives_the_higher_initiative_one_hit(initiative, more, wounds):
    game = table([red(stats={"I": initiative, "W": 3})], [blue(stats={"W": 3})])
    fight(game, 4, 4, *more)

    assert game.wounds("Red") + game.wounds("Blue") == wounds


@pytest.mark.parametrize(
    ("weapons", "against", "dice", "told"),
    [
        (["sword"], [], (3, 5, 2), "6 v Blue [2, a 5 parried] 5"),
        (["sword"], [], (3, 4, 6), "6 v Blue [6, a 4 parried] 9"),
        (["sword"], [], (3, 5, 1), "7 v Blue [1, a 5 parried] 4"),
        (["sword"], [], (2, 3), "5 v Blue [3] 6"),
        (["sword"], [], (6, 5), "9 v Blue [5] 8"),
        (["sword"], ["sword"], (3, 6), "6 v Blue [6] 9"),
        (["sword"] * 2, [], (3, 3, 6, 5, 2), "6 v Blue [2, a 6 parried, a 5 parried] 5"),
        (["sword"] * 2, ["sword"], (3, 3, 6, 5), "6 v Blue [5, a 6 parried] 8"),
    ],
    ids=["helps", "stands", "fumble", "low die", "winning", "cancel", "two", "two against one"],
)
def test_parries(weapons, against, dice, told):
    assert told in duel({}, {}, *dice, weapons=weapons, against=against)


def test_each_further_attacker_gains_a_die_and_a_point():
    game = table([red(3, stats=TOUGH)], [blue(stats=TOUGH)])
    game.place("Red", (30, 20), (29, 21), (31, 21))
    said = fight(game, 3, 2, 3, 3, 2, 3, 3, 3, 2)

    assert "[3] 6 v" in said and "[3 3] 7 v" in said and "[3 3 3] 8 v" in said


@pytest.mark.parametrize(
    ("strength", "weapon", "wound", "save"),
    [(3, "power-sword", "2+", "6+"), (6, "chainsword", "2+", "6+"), (3, "chainsword", "3+", "4+")],
)
def test_a_blow_has_the_better_strength_and_save_modifier(strength, weapon, wound, save):
    game = table([red(weapons=[weapon], stats={"S": strength})], [blue(stats={"Sv": 3})])
    said = fight(game, 4, 3, 6, 6)

    assert f"To wound {wound}" in said and f"Armour save {save}" in said


def test_twenty_models_fight_in_one_short_message():
    game = table([red(10, stats={"Ld": 10})], [blue(10)])
    fight(game, *kill(2), *[3, 4, 1] * 4, *[4, 4] * 4)
    [told] = [event.text for event in game.events if event.kind == "combat"]

    assert len(told.splitlines()) <= 5 and len(told) < 300
    assert "Guardsman: 7–6, 7–6, 6–7" in game.said
    assert "Blue lost 2: 8 left" in game.said


def won(*others):
    game = table([red()], [blue(), *others])
    fight(game, *kill(1))
    assert game.waiting == ["North to follow up with Red"]
    return game


def test_a_victor_follows_up_two_inches_at_most():
    game = won(men("Far", (60, 40)))
    game.north.plays("5 east")

    assert game.spots("Red") == [(32, 20)]


def test_one_tap_follows_up_towards_the_nearest_enemy():
    game = won(men("Far", (60, 20)))
    game.north.plays("Towards Far")

    assert game.spots("Red") == [(32, 20)]


def test_a_victor_may_engage_another_enemy_which_fights_in_the_next_turn():
    game = won(men("Next", (32.5, 20)))
    game.north.plays("Engage Next", rolls=[])
    game.south.plays("End movement", rolls=[4, 4])

    assert "Red fought Next" in game.said


def test_shaken_marines_do_not_follow_up_towards_the_enemy():
    game = won(men("Next", (32.5, 20)))
    game.north.does("adjust", "Red", "Shaken")

    assert list(game.north.options()) == ["North", "South", "Stay"]
    with pytest.raises(Refusal, match="shaken"):
        game.north.plays("1 east")


def test_a_victor_goes_to_help_a_squad_that_still_fights():
    game = table([red(2, apart=2.2)], [blue(), men("Next", (32.2, 21))])
    fight(game, *kill(1), 4, 4)
    game.south.plays("End movement", rolls=[4, 4, 3, 3, 4])

    assert "[3 3] + WS3 + 1 = 7 v Next" in game.said


def test_breaking_off_is_a_round_at_no_skill_with_no_parry_and_then_flight():
    game = table([red(weapons=["sword"], stats=TOUGH)], [blue()])
    game.north.plays("Red", "Break off", "Break off", rolls=[6, 5, 3, 4])

    assert "Blue [6] + WS3 = 9 v Red [5] + WS0 = 5" in game.said
    assert game.unit("Red").broken
    assert game.spots("Red") == [(30, 13)]


def test_a_broken_squad_that_was_caught_is_struck_as_it_flees_again():
    game = table([red()], [blue(2)])
    game.unit("Blue").broken = True

    assert "Blue broke off" in fight(game, 3, 3, 2, 4, 1, 3, 4)
    assert "Blue fled 7" in game.said


def test_what_cannot_be_broken_breaks_off_unbroken():
    game = table([red(traits=("fearless",))], [blue()])
    game.north.plays("Red", "Break off", "Break off", rolls=[2, 5, 3, 4])

    assert game.spots("Red") == [(30, 13)]
    assert not game.unit("Red").broken


def test_several_gang_up_on_a_model_that_breaks_off():
    game = table([red(stats=TOUGH)], [blue(2)]).place("Blue", (30, 21), (31, 20))
    game.north.plays("Red", "Break off", "Break off", rolls=[3, 2, 3, 3, 2, 1, 1])

    assert "[3 3] + WS3 + 1 = 7 v Red" in game.said


def test_each_attack_hits_a_vehicle_and_a_halted_one_is_easier_to_pierce():
    game = table([red(weapons=["power-fist"], stats={"A": 2})], [RHINO])
    said = fight(game, 3, 1, 1, 1, 3, 6, 6, 6, 5)

    assert "8+D6+D20+D6 fell short of armour 19: 11" in said
    assert not game.unit("Rhino").alive


def test_a_vehicle_that_moved_gives_no_extra_die():
    game = table([red(weapons=["power-fist"])], [RHINO])
    rhino = game.unit("Rhino")
    game.state.note_conduct(rhino, travelled={rhino.members[0].id: 5})

    assert "8+D6+D20 fell short of armour 19: 10" in fight(game, 3, 1, 1)
    assert game.waiting == ["South to move"]


def dreadnought():
    fist = Troops(
        "Dread", "space-marine-dreadnought", (30, 19.3), weapons=["dreadnought-power-fist"]
    )
    game = table([fist], [RHINO])
    fight(game)
    return game


def test_three_hits_make_one_tear_at_plus_two_and_one_ordinary_hit():
    game = dreadnought()
    game.north.plays("Tracks", rolls=[6, 6, 6, 3, 3, 1, 1, 1])

    assert game.said.count("It tore at the tracks") == 1
    assert "Damage 5: immobilised" in game.said
    assert "hull: 8+D6+D20+D6 fell short of armour 19: 11" in game.said


def test_a_dreadnought_need_not_tear():
    game = dreadnought()
    game.north.plays("No tearing", rolls=[3, 1, 1, 1] * 3)

    assert "hull: 8+D6+D20+D6 fell short of armour 19: 11 11 11" in game.said


def psychic_fight(weapon, foe, stored=0):
    psyker = Psyker(kind="librarian", mastery=2, weapon=weapon)
    game = table([red(weapons=[weapon], psyker=psyker)], [foe])
    game.arrange(piles.stored_force(game.unit("Red")), ["force"] * stored, piles.WARP_DECK)
    return game


def swing(game, *answers, rolls):
    """Whatever dice the psychic phase then rolls are left to chance."""
    game.script.rolls(*rolls)
    game.north.plays(*answers)
    return game.said


@pytest.mark.parametrize(
    ("weapon", "answer", "wound", "save", "left"),
    [
        ("force-sword", "Keep it", "6+", "3+", 1),
        ("force-sword", "Spend it", "4+", "5+", 0),
        ("force-axe", "Spend it", "3+", "6+", 0),
    ],
)
def test_a_force_weapon_adds_mastery_and_may_spend_a_card(weapon, answer, wound, save, left):
    game = psychic_fight(weapon, blue(stats={"T": 7, "Sv": 1}), stored=1)
    fight(game)
    said = swing(game, answer, rolls=[4, 3, 6, 6])

    assert f"To wound {wound}" in said and f"Armour save {save}" in said
    assert game.stored("Red") == left


def test_a_psyker_who_loses_keeps_his_card():
    game = psychic_fight("force-axe", blue(), stored=1)
    fight(game)
    swing(game, "Spend it", rolls=[3, 4, 1])

    assert game.stored("Red") == 1


def test_a_force_weapon_wounds_a_daemon_with_no_roll_and_no_save():
    game = psychic_fight("force-rod", blue(troop="bloodletter", stats=TOUGH), stored=1)
    said = swing(game, "End movement", rolls=[4, 3])

    assert not game.unit("Blue").alive
    assert "To wound" not in said and "save" not in said


@pytest.mark.parametrize(("knights", "needs"), [(5, "3+"), (3, "4+")])
def test_a_nemesis_weapon_adds_the_mastery_that_the_squad_has_left(knights, needs):
    psyker = Psyker(kind="grey-knights", mastery=4)
    squad = red(5, weapons=["nemesis-force-weapon"], psyker=psyker)
    game = table([squad], [blue(stats={"T": 6})])
    game.unit("Red").models = knights

    assert f"To wound {needs}" in swing(game, "End movement", rolls=[4, 3, 1])


def test_the_dice_against_each_side_have_a_line_of_their_own():
    game = table([red(2, apart=2)], [blue(2, apart=2)])
    said = fight(game, 4, 3, 1, 3, 4, 2)

    assert "To wound 4+ (Blue): 1 → no" in said
    assert "To wound 4+ (Red): 2 → no" in said


@pytest.mark.parametrize(("order", "facing"), [("2 north", 180), ("2 north facing east", 90)])
def test_a_follow_up_ends_facing_the_enemy_or_as_told(order, facing):
    game = table([red()], [blue(), men("Far", (30, 40))])
    fight(game, *kill(1))
    game.north.plays(order)

    assert game.unit("Red").facing == facing


def test_a_unit_that_a_follow_up_engages_hides_no_longer():
    game = table([red(stats={"I": 1})], [blue(), men("Lurker", (32.5, 20))])
    game.unit("Lurker").hidden = True
    fight(game, *kill(1))
    assert game.unit("Lurker").hidden
    game.north.plays("Engage Lurker")

    assert not game.unit("Lurker").hidden


def test_a_line_that_breaks_off_flees_straight_back():
    game = table([red(4)], [blue(4)])
    game.north.plays("Red", "Break off…", "yes", rolls=[3, 6] * 4 + [3, 3])

    assert game.unit("Red").at == (32.25, 14)


def test_a_walker_that_cannot_move_cannot_break_off():
    game = table([Troops("Dread", "space-marine-dreadnought", (30, 19.3))], [blue()])
    game.state.mark(game.unit("Dread").members[0], "immobilised")

    assert list(game.north.options("Dread")) == ["Stay"]


def test_ganging_up_adds_no_hits_on_a_tank():
    game = table([red(2)], [RHINO])
    (x, y), reach = RHINO.at, game.unit("Rhino").members[0].radius + 0.5
    game.place("Red", (x, y - reach), (x, y + reach)).north.plays("End movement")

    assert game.said.count("on Rhino: 1") == 2
