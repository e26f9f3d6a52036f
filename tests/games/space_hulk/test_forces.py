"""Each force's own rules."""

from collections import deque

import pytest

from bot.engine.play import Play
from bot.engine.state import Sealed
from bot.games.space_hulk.points import secret_of, true_profile
from bot.games.space_hulk.system import SPACE_HULK
from bot.games.space_hulk.views.picture import scene
from tests.games.space_hulk.support import Loaded, Table, at, new_game, square

MARINE, STEALER, GUARDSMAN = "terminator storm-bolter", "genestealer", "stormtrooper lasgun"


class TestStormtroopers:
    def sentry(self, t, gun, place, shots=5):
        sentry = t.put(f"sentry-gun sentry-{gun}", place, stance="overwatch")
        t.hulk.sealed[secret_of(sentry)] = Sealed(seen_by=0, value=shots, low=0, high=12)
        return sentry

    def test_only_an_order_puts_a_guardsman_on_overwatch(self):
        t = Table("stormtroopers")
        man, sergeant = t.put(GUARDSMAN, "G3 e"), t.put("stormtrooper-sergeant", "E3 e")
        assert "overwatch" not in t.offers(man)
        t.do(sergeant, f"order:{man.label}")
        assert (man.stance, sergeant.spent) == ("overwatch", 1)

    def test_concentrated_fire_counts_another_mans_miss(self):
        t = Table("stormtroopers")
        men, stealer = [t.put(GUARDSMAN, "G3 e"), t.put(GUARDSMAN, "F3 e")], t.foe(STEALER, "M3")
        t.do(t.put("stormtrooper-sergeant", "D3 e"), f"focus:{stealer.label}")
        t.shoot(men[0], stealer, 5)
        t.shoot(men[1], stealer, 5)
        assert t.alive(stealer) == [False]

    def test_concentrated_fire_helps_a_flamer_and_counts_its_miss(self):
        t = Table("stormtroopers")
        man, stealer = t.put("stormtrooper flamer", "F3 e"), t.foe(STEALER, "M3")
        t.do(t.put("stormtrooper-sergeant", "D3 e"), f"focus:{stealer.label}")
        t.shoot(man, stealer, 2)
        assert t.alive(stealer) == [True]
        t.shoot(man, stealer, 2)
        assert t.alive(stealer) == [False]

    def test_the_commissar_adds_a_point_and_executes_the_straggler(self):
        t = Table("stormtroopers", side=1)
        commissar, last = t.put("commissar", "G3 w"), t.put(GUARDSMAN, "E3 e")
        t.put(GUARDSMAN, "K3 e")
        t.end(3)
        assert [key for key in t.offers(commissar) if "execute" in key] == [f"execute:{last.label}"]
        t.do(commissar, f"execute:{last.label}")
        assert (t.cp(), t.alive(last)) == (3 + 1 + 2, [False])

    def test_a_sentrys_ammunition_is_six_and_a_secret_die(self):
        hulk = new_game("stormtroopers")
        SPACE_HULK.begin(Play(hulk, Loaded(deque([4]))))
        badges = [{piece.badge for piece in scene(hulk.view(v)).deck.pieces} for v in (0, 1)]
        assert badges == [{"", "10"}, {""}]

    def test_a_sentry_swings_a_quarter_for_each_square_and_runs_dry(self):
        t = Table("stormtroopers", side=1)
        sentry = self.sentry(t, "heavy-bolter", "F3 w", shots=1)
        assert "out of ammunition" in t.do(t.foe(STEALER, "M3 w"), "J3 w", 1, 2)
        assert (sentry.facing, sentry.stance) == (2, "")

    def test_a_sentry_stays_on_its_first_target_though_another_comes_nearer(self):
        t = Table("stormtroopers", side=1)
        self.sentry(t, "heavy-bolter", "H3 e")
        first = t.foe(STEALER, "N3 w")
        t.do(first, "M3 w", 1, 2)
        second = t.foe(STEALER, "H7 n")
        t.do(second, "H6 n", 3, 1)
        assert t.alive(first, second) == [False, True]

    def test_a_flamer_sentry_may_explode_when_it_is_destroyed(self):
        t = Table("stormtroopers", side=1)
        sentry, stealer = self.sentry(t, "flamer", "H3 w"), t.foe(STEALER, "I3 w")
        t.attack(stealer, sentry, 1, 1, 1, 6)
        assert t.alive(sentry, stealer) == [False, False]

    def test_a_quad_launcher_splashes_with_half_its_dice(self):
        t = Table("stormtroopers", side=1)
        self.sentry(t, "quad-launcher", "F3 e")
        stealers = t.foe(STEALER, "L3 w"), t.foe(STEALER, "M3 w")
        t.do(stealers[0], "L3 n", 1, 2, 3, 4, 6, 1)
        assert t.alive(*stealers) == [True, False]

    def test_a_flamer_sentry_that_swings_right_round_may_take_its_section_with_it(self):
        t = Table("stormtroopers", side=1)
        sentry = self.sentry(t, "flamer", "H3 w")
        t.do(t.foe(STEALER, "M3 w"), "L3 w", 6)
        assert t.alive(sentry) == [False] and square("H4") in t.hulk.wrecked


class TestChaos:
    @pytest.mark.parametrize(("kit", "dice"), [("vulk", []), ("dural", [1])])
    def test_overwatch_leaves_the_axe_and_fist_unready(self, kit, dice):
        t = Table("chosen", side=1)
        marine = t.put(kit, "F3 e", stance="overwatch")
        t.attack(t.foe(STEALER, "G3 w"), marine, 2, 1, 1, *dice)
        assert t.alive(marine) == [False]

    def test_maiden_claw_rerolls_one_die_on_guard(self):
        t = Table("chosen", side=1)
        marine, stealer = t.put("maiden-claw", "F3 e", stance="guard"), t.foe(STEALER, "G3 w")
        t.attack(stealer, marine, 5, 1, 1, 2, 1, 6)
        assert t.alive(stealer) == [False]

    def test_maiden_claw_rerolls_his_worse_die_to_break_a_tie(self):
        t = Table("chosen", side=1)
        marine, stealer = t.put("maiden-claw", "F3 e", stance="guard"), t.foe(STEALER, "G3 w")
        t.attack(stealer, marine, 6, 1, 1, 5, 1, 6)
        assert t.alive(stealer) == [False]

    def test_no_command_point_is_spent_on_a_gun_that_has_had_its_only_shot(self):
        t = Table("chosen", side=1, cp=2)
        gunner = t.put("chosen-gunner plasma-gun", "F3 e", stance="overwatch")
        t.do(t.foe(STEALER, "N3 w"), "J3 w", 1, 1)
        assert (gunner.jammed, t.cp()) == (True, 2)

    def test_a_hellbrute_chooses_its_weapon_anew_after_firing_in_the_enemys_turn(self):
        t = Table(defenders="hellbrute-force", cp=1)
        brute, horror = t.foe("hellbrute", "J3 w"), t.put("horror", "G3 e")
        t.do(horror, "H3 e", 1, 1, 2)
        t.end(1)
        t.shoot(brute, horror, 1, 1, 2, gun="hellbrute-missile-launcher")
        assert f"hellbrute-autocannon:{horror.label}" not in t.offers(brute)

    @pytest.mark.parametrize(("roll", "kits"), [(3, ["cultist"] * 2), (1, ["cultist-leader"])])
    def test_endless_followers(self, roll, kits):
        t = Table(defenders="cultists")
        t.end(roll)
        assert t.kits(1) == kits

    def test_the_first_cultist_is_the_leader_whatever_the_roll(self):
        t = Table(defenders="cultists")
        t.hulk.turn = 1
        t.end(3)
        assert t.kits(1) == ["cultist", "cultist-leader"]

    def test_a_cultist_fires_safely_past_the_friend_just_ahead(self):
        t = Table(defenders="cultists", side=1)
        marine, friend = t.put(MARINE, "F3 w"), t.foe("cultist", "J3 w")
        t.shoot(t.foe("cultist", "K3 w"), marine, 5)
        assert t.alive(friend) == [True]

    def test_cultists_barge_past_friends_and_shoot_them(self):
        t = Table(defenders="cultists", side=1)
        marine, friend, cultist = (
            t.put(MARINE, "F3 w"),
            t.foe("cultist", "I3 w"),
            t.foe("cultist", "K3 w"),
        )
        assert "H3" in t.offers(cultist)
        t.shoot(cultist, marine, 5, 4)
        assert t.alive(friend) == [False]

    @pytest.mark.parametrize(
        ("present", "dice", "new"),
        [
            ([], [6, 4], ["horror"] * 2),
            ([], [1], ["false-bride"]),
            (["false-bride"], [1], ["masque"]),
            (["masque"], [6], ["bloodcrusher"]),
        ],
    )
    def test_daemonic_arrival(self, present, dice, new):
        t = Table(defenders="daemons", side=1)
        for kit in present:
            t.foe(kit, "M3")
        t.do(t.blip("two", "I7", "daemon-blip"), "reveal", *dice)
        assert t.kits(1) == sorted(present + new)

    def test_the_masque_runs_down_the_bride(self):
        t = Table(defenders="daemons")
        pair = t.foe("masque", "F3 e"), t.foe("false-bride", "J3 e")
        t.end()
        assert t.alive(*pair) == [False, False]

    def test_the_masque_gives_chase_if_she_sees_the_bride_during_her_turn(self):
        t = Table(defenders="daemons", side=1)
        masque, bride = t.foe("masque", "F3 w"), t.foe("false-bride", "J3 e")
        t.do(masque, "F3 e")
        assert t.alive(masque, bride) == [False, False]

    def test_the_chase_waits_for_the_activation_that_opened_her_line_of_sight(self):
        t = Table(defenders="daemons", side=1)
        masque, bride = t.foe("masque", "F3 e"), t.foe("false-bride", "J3 e")
        horror = t.foe("horror", "H3 s")
        t.do(horror, "H4 s")
        assert (at(masque), horror.done) == ("F3", False)
        t.end()
        assert t.alive(masque, bride) == [False, False]

    def test_entrance_holds_a_single_model_and_no_sentry(self):
        t = Table(defenders="daemons", side=1)
        masque, sentry = t.foe("masque", "B3 e"), t.put("sentry-gun sentry-flamer", "B4")
        first, second = t.put(MARINE, "C3 e"), t.put(MARINE, "A3 w")
        assert f"entrance:{sentry.label}" not in t.offers(masque)
        t.do(masque, f"entrance:{first.label}")
        assert f"entrance:{second.label}" not in t.offers(masque)

    def test_the_bride_flees_and_never_attacks(self):
        t = Table(defenders="daemons")
        t.foe("masque", "D3 w")
        bride = t.foe("false-bride", "J3 e")
        marine = t.put(MARINE, "O3 e")
        t.end()
        bride.done, bride.spent = False, 0
        assert at(bride) == "N3" and f"assault:{marine.label}" not in t.offers(bride)

    def test_the_cornered_bride_fights_back_with_two_dice(self):
        t = Table(defenders="daemons")
        marine = t.put(MARINE, "F3 e")
        t.attack(marine, t.foe("false-bride", "G3 w"), 4, 1, 5)
        assert t.alive(marine) == [False]

    def test_entrance_lends_a_model_for_the_turn_but_not_moraliath(self):
        t = Table(defenders="daemons", side=1)
        masque, marine, pirate = (
            t.foe("masque", "K3 e"),
            t.put(MARINE, "L3 e"),
            t.put("moraliath", "J3 w"),
        )
        assert f"entrance:{pirate.label}" not in t.offers(masque)
        t.do(masque, f"entrance:{marine.label}")
        t.do(marine, "P3 e")
        t.end()
        assert (at(marine), marine.side) == ("P3", 0)


class TestXenos:
    def test_the_cerebral_link(self):
        t = Table(defenders="canoptek")
        swarm = t.foe("scarab-swarm", "I7")
        t.shoot(t.put(MARINE, "F3 e"), t.foe("canoptek-guardian", "M3"), 6, 1)
        t.end()
        assert (swarm.extra_ap, len(t.hulk.team(1))) == (6, 1)
        t.end()
        t.end(6, 6)
        assert swarm.extra_ap == -3 and "canoptek-guardian" in t.kits(1)
        t.round()
        assert swarm.extra_ap == 0 and t.kits(1).count("scarab-swarm") == 8

    @pytest.mark.parametrize(
        ("kit", "seen"), [("death-jester", True), ("xv25 burst-cannon", True), (MARINE, False)]
    )
    def test_ever_aware_and_a_sensor_suite_see_blips_to_the_side(self, kit, seen):
        t = Table("harlequins")
        blip = t.blip("one", "H6")
        t.do(t.put(kit, "G3 e"), "H3 e")
        assert blip.hidden != seen

    def test_the_death_jester_sweeps_before_the_enemy_closes(self):
        t = Table("harlequins", side=1)
        t.put("death-jester", "F3 e", stance="guard")
        stealer = t.foe(STEALER, "I3 w")
        t.do(stealer, "G3 w", 5, 4, 1, 1)
        assert t.alive(stealer) == [False]

    def test_defending_harlequins_start_on_the_objective(self):
        hulk = new_game(defenders="harlequins")
        SPACE_HULK.begin(Play(hulk, Loaded(None)))
        assert {model.at for model in hulk.team(1)} <= {*hulk.deck.objective}

    def test_grots_harm_nobody_and_their_deaths_call_a_kan(self):
        t = Table("grots", side=1)
        grots, stealer = t.put("grot-swarm", "F3 e"), t.foe(STEALER, "G3 w")
        assert "does no harm" in t.attack(stealer, grots, 1, 1, 1, 6, 6, 6)
        t.attack(stealer, grots, 6, 1, 1, 1, 1, 1, 6)
        assert t.alive(stealer) == [True] and t.kits(0) == ["grot-kan big-shoota"]

    def test_each_kan_has_its_own_gun_and_no_fourth_comes(self):
        t = Table("grots", side=1)
        kans = ["grot-kan big-shoota", "grot-kan burna", "grot-kan grotzuka"]
        t.hulk.armies[0].kits[-3:] = kans
        stealer = t.foe(STEALER, "G3 w")
        for _ in range(4):
            t.attack(stealer, t.put("grot-swarm", "F3 e"), 6, 1, 1, 1, 1, 1, 6)
        assert t.kits(0) == kans

    def test_a_kan_comes_in_at_once_even_by_a_guarded_entry(self):
        t = Table(defenders="grots")
        t.put(MARINE, "H3 n")
        kan = t.hulk.enlist("grot-kan burna", 1)
        t.end(1)
        t.answer(**{f"entry-{kan.label}": "1"})
        assert t.offers(kan)["H1"] == "1 AP"

    def test_a_kan_smashes_a_door_without_a_roll_and_dies_without_exploding(self):
        t = Table("grots")
        kan = t.put("grot-kan burna", "P3 e")
        t.do(kan, "batter:Q3")
        t.end()
        t.shoot(t.foe("hellbrute", "M3 e"), kan, 5, 5, 1)
        assert (t.hulk.broken, t.alive(kan), t.hulk.wrecked) == ([square("Q3")], [False], [])

    def test_a_kans_jam_may_blow_it_up(self):
        t = Table("grots", side=1)
        kan = t.put("grot-kan big-shoota", "F3 e", stance="overwatch")
        t.do(t.foe(STEALER, "M3 w"), "L3 w", 2, 2, 6)
        assert t.alive(kan) == [False] and square("F3") in t.hulk.wrecked


class TestTau:
    def test_unseen_models_cloak_swap_in_secret_and_keep_their_own_ap(self):
        t = Table("tau", side=1)
        t.orders = {"swap": "ask"}
        one, other = t.put("xv25 fusion-blaster", "F3 e"), t.put("gun-drone", "E3 e")
        t.end(1)
        assert not t.answer(swap1=one.label, with1=other.label)
        assert true_profile(t.hulk, one).key == "gun-drone" and t.offers(one)["J3"] == "3 AP + 1 CP"
        assert {(p.name, p.badge) for p in scene(t.hulk.view(1)).deck.pieces} == {("Blip", "")}
        t.foe(STEALER, "H6 n")
        t.do(one, "J3")
        assert (at(one), one.kit) == ("H3", "gun-drone")

    def test_drones_follow_or_watch_but_not_for_the_fusion_suit(self):
        t = Table("tau")
        t.foe(STEALER, "P3 w")
        suit, fusion = t.put("xv25 burst-cannon", "J3 e"), t.put("xv25 fusion-blaster", "I7 e")
        follower, watcher = t.put("gun-drone", "F3 e"), t.put("gun-drone", "D3 e")
        assert not t.offers(follower) and f"order:{watcher.label}" not in t.offers(fusion)
        t.do(suit, f"follow:{follower.label}")
        t.do(suit, f"order:{watcher.label}")
        t.round()
        assert (at(follower), watcher.stance) == ("I3", "overwatch")

    def test_a_drone_keeps_following_under_its_cloak(self):
        t = Table("tau")
        suit, drone = t.put("xv25 burst-cannon", "J3 e"), t.put("gun-drone", "I3 e")
        t.do(suit, f"follow:{drone.label}")
        t.round()
        t.do(suit, "M3")
        t.end()
        assert (drone.hidden, at(drone)) == (True, "L3")

    def test_the_shield_drone_follows_the_engineer(self):
        t = Table("tau")
        t.put("tau-engineer", "J3 e")
        drone = t.put("shield-drone", "F3 e")
        t.end()
        assert at(drone) == "I3"

    def test_a_shield_drone_takes_a_die_from_shots_at_the_engineer(self):
        t = Table("tau", side=1)
        engineer = t.put("tau-engineer", "F3 e")
        t.put("shield-drone", "E3 e")
        assert "no dice" in t.shoot(t.foe("horror", "M3 w"), engineer)

    def test_a_shield_drone_shields_itself(self):
        t = Table("tau", side=1)
        drone = t.put("shield-drone", "F3 e")
        assert "no dice" in t.shoot(t.foe("horror", "M3 w"), drone)

    def test_the_engineer_has_six_sonic_charges(self):
        t = Table("tau")
        engineer = t.put("tau-engineer", "F3 e", fired={"sonic-charges": 5})
        t.shoot(engineer, "here", gun="sonic-charges")
        assert engineer.spent == 2 and "sonic-charges:here" not in t.offers(engineer)

    def test_a_sonic_charge_spares_the_engineer_and_destroys_the_objective(self):
        t = Table("tau")
        engineer, stealer = t.put("tau-engineer", "R3 e"), t.foe(STEALER, "T4")
        rival = t.foe("tau-engineer", "T2")
        t.shoot(engineer, "objective", 2, gun="sonic-charges")
        assert (t.alive(engineer, rival, stealer), t.hulk.winner) == ([True, True, False], 0)


class TestSisters:
    @pytest.mark.parametrize("treated", [True, False])
    def test_a_hospitalier_has_one_turn_to_revive_and_her_loss_is_avenged(self, treated):
        t = Table("sisters", side=1)
        fallen, medic = t.put("hospitalier", "F3 e"), t.put("hospitalier", "E3 e")
        t.attack(t.foe(STEALER, "G3 w"), fallen, 1, 1, 1)
        t.end()
        if treated:
            t.do(medic, f"revive:{fallen.label}")
        t.end()
        assert t.kits(0) == ["hospitalier", "hospitalier" if treated else "sister-of-retribution"]

    def test_an_analysis_fails_once_no_hospitalier_is_left_to_revive_the_other(self):
        t = Table("sisters", side=1, goal="analyse")
        t.spare.specialist = False
        for medic, place in (("B3 e", "C3 w"), ("H3 e", "I3 w")):
            t.put("hospitalier", medic, specialist=True)
            t.foe(STEALER, place)
        for stealer, medic in zip(t.hulk.aboard(1), t.hulk.aboard(0), strict=True):
            t.attack(stealer, medic, 1, 1, 1)
        assert t.hulk.winner == 1

    def test_an_entranced_hospitalier_can_still_revive_once_she_is_free(self):
        t = Table("sisters", "daemons", side=1)
        medic, sister = t.put("hospitalier", "B3 e"), t.put("sister sos-flamer", "C3 e")
        t.do(t.foe("masque", "A3 e"), f"entrance:{medic.label}")
        t.attack(t.foe("horror", "D3 w"), sister, 1)
        t.end()
        assert f"revive:{sister.label}" in t.offers(medic)

    @pytest.mark.parametrize(
        ("side", "last", "offered"), [(0, 1, False), (1, 1, True), (1, 2, False)]
    )
    def test_no_overwatch_with_a_shredder_that_will_be_recharging(self, side, last, offered):
        t = Table("sisters", "sisters", side=side)
        sister = t.put("sister-of-retribution", "F3 e", side, last_fired={"neural-shredder": last})
        assert ("overwatch" in t.offers(sister)) == offered

    def test_the_litanies_favour_one_squad_until_they_are_spent(self):
        t = Table("sisters", side=1)
        matriarch, other = t.put("matriarch", "I3 e", favoured=True), t.put("canoness", "H7 n")
        t.end(1)
        assert t.offers(matriarch)["P3"] == "5 AP + 2 CP" and "H1" not in t.offers(other)
        t.do(matriarch, "litanies")
        assert (t.cp(), t.hulk.armies[0].blessing) == (4, 1)
        t.round()
        assert "litanies" not in t.offers(matriarch) and not t.hulk.armies[0].blessing

    @pytest.mark.parametrize(("kit", "dice"), [("canoness", [4, 1]), ("moraliath", [5])])
    def test_a_shot_on_guard(self, kit, dice):
        t = Table("sisters", side=1)
        guard, stealer = t.put(kit, "F3 e", stance="guard"), t.foe(STEALER, "I3 w")
        t.do(stealer, "G3 w", *dice)
        assert (t.alive(stealer), guard.stance) == ([False], "guard")

    def test_calling_on_the_emperor_does_not_forfeit_an_overwatch_shot(self):
        t = Table("sisters", side=1)
        t.orders = {"react": "ask"}
        matriarch = t.put("matriarch", "F3 e", stance="overwatch")
        stealer = t.foe(STEALER, "K3 w")
        t.do(stealer, "I3 w")
        t.answer(unit="nobody")
        t.answer(unit=matriarch.label, to="litanies")
        t.answer([5], unit="nobody")
        assert (t.alive(stealer), t.cp()) == ([False], 3)

    def test_retribution_dodges_blows_but_not_shots(self):
        t = Table("sisters", side=1)
        sister, stealer = t.put("sister-of-retribution", "F3 w"), t.foe(STEALER, "G3 w")
        assert "dodges" in t.attack(stealer, sister, 6, 6, 6, 1, 1)
        t.shoot(t.foe("hellbrute", "D3 e"), sister, 3, 3, 1)
        assert t.alive(sister) == [False]


def test_two_enigmatic_forces_roll_off_for_the_objective():
    hulk = new_game("harlequins", "harlequins")
    SPACE_HULK.begin(Play(hulk, Loaded(deque([3, 3, 5, 2]))))
    assert hulk.boarders == 1 and {model.at for model in hulk.team(0)} <= {*hulk.deck.objective}


@pytest.mark.parametrize(
    ("kit", "dice"),
    [
        ("harlequin shuriken-pistol", 2),
        ("harlequin fusion-pistol", 2),
        ("cultist-leader", 2),
        ("canoptek-guardian", 2),
        ("furio", 2),
        ("commissar", 2),
        ("canoness", 2),
        ("sister-of-retribution", 2),
        ("matriarch", 1),
        ("stormtrooper-sergeant", 1),
        ("the-engineer", 1),
    ],
)
def test_who_parries_and_with_how_many_dice(kit, dice):
    t = Table()
    stealer = t.foe(STEALER, "G3 w")
    t.attack(t.put(kit, "F3 e"), stealer, *[3] * dice, 6, 1, 1, 1)
    assert t.alive(stealer) == [False]
