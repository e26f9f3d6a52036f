"""Where two rules meet."""

from bot.engine.play import Play
from bot.engine.system import MY_MOVE
from bot.games.space_hulk.combat.harm import wreck
from bot.games.space_hulk.system import SPACE_HULK
from bot.games.space_hulk.unseen.stealth import cloak_unseen
from bot.games.space_hulk.views.reports import forces
from tests.games.space_hulk.support import Loaded, Table, at, new_game, square


def test_a_charge_carries_on_into_a_blip():
    t = Table("daemons")
    crusher, stealer = t.put("bloodcrusher", "I3 e"), t.foe("genestealer", "L3 w")
    blip = t.blip("three", "M3")
    t.do(crusher, "K3 e")
    t.do(crusher, f"charge:{stealer.label}", *[6, 6, 1, 1, 1] * 3)
    assert t.alive(stealer, blip) == [False, False]
    assert [at(model) for model in t.hulk.aboard()] == ["M3"]


def test_nobody_fires_at_a_swarm_that_is_passing_himself():
    t = Table("chosen", "daemons", side=1)
    gunner = t.put("chosen-gunner plasma-gun", "K3 e", stance="overwatch")
    swarm = t.foe("nurglings", "J3 e")
    t.do(swarm, "L3 e", 6, 5)
    assert (t.alive(gunner, swarm), at(swarm)) == ([True, False], "L3")


def test_a_revived_sister_has_lost_her_sustained_fire():
    t = Table("sisters", side=1)
    sister = t.put("sister sos-storm-bolter", "K3 e", stance="overwatch")
    medic, stealer = t.put("hospitalier", "J3 e"), t.foe("genestealer", "M3 w")
    t.do(stealer, "L3 w", 1, 2)
    t.attack(stealer, sister, 1, 2, 3)
    t.end(1)
    t.do(medic, f"revive:{sister.label}")
    t.shoot(sister, stealer, 5, 1)
    assert t.alive(stealer) == [True]


def test_a_line_of_drones_follows_from_the_front():
    t = Table("tau", "grots")
    suit = t.put("xv25 burst-cannon", "K3 e")
    drones = [t.put("gun-drone", place, fixed_on=suit.id) for place in ("D3 e", "E3 e")]
    t.end()
    assert [*map(at, drones)] == ["G3", "H3"]


def test_the_sergeant_orders_the_front_of_the_line_on_overwatch():
    t = Table("stormtroopers")
    rear, front = (t.put("stormtrooper lasgun", place) for place in ("D3 e", "K3 e"))
    t.put("stormtrooper-sergeant", "J3 e", spent=3)
    t.answer(None, unit="watch")
    assert (rear.stance, front.stance) == ("", "overwatch")


def test_an_order_neither_prevents_nor_adds_to_an_analysis():
    for first in ("sergeant", "specialist"):
        t = Table("stormtroopers", goal="analyse")
        sergeant = t.put("stormtrooper-sergeant", "K3 e")
        man = t.put("stormtrooper lasgun", "S3 e", specialist=True)
        t.do(*((sergeant, f"order:{man.label}") if first == "sergeant" else (man, "analyse")))
        t.answer(None, unit="watch")
        assert (man.flags, man.stance) == (["analysing"], "")


def test_command_points_do_not_hurry_a_newcomer_who_is_held_back():
    t = Table("tau", "grots", side=1, cp=3)
    bot = t.hulk.enlist("scrap-bot", 1, "1")
    assert "H1" in t.offers(bot)
    bot.done = True
    assert not t.offers(bot)


def test_a_capture_reveals_the_blip_behind():
    t = Table("chosen", "daemons", side=1)
    t.put("furio", "D3 e")
    t.foe("masque", "K3 e"), t.foe("false-bride", "L3 e")
    blip, horror = t.blip("one", "N3", "daemon-blip"), t.foe("horror", "H6 n", spent=4)
    t.do(horror, "H6 e", 4)
    assert blip.kit == "horror"


def test_the_marker_light_is_no_mode_of_its_own():
    t = Table("rogue-traders")
    offers = t.offers(t.put("euon-vu", "K3 e", holding="photon-grenade"))
    assert [key for key in offers if key.startswith("switch")] == ["switch:pulse-carbine"]


def test_a_section_that_is_blown_away_takes_its_door_and_entry_along():
    t = Table()
    marine = t.put("terminator storm-bolter", "M3 e")
    for place in ("Q3", "H1"):
        wreck(Play(t.hulk, Loaded(None)), square(place))
    assert not t.hulk.closed and not any("Q3" in key for key in t.offers(marine))
    t.hulk.mission = t.hulk.mission.model_copy(update={"blips": 1})
    t.end()
    entries = SPACE_HULK.asking(t.hulk, t.seat, MY_MOVE).next_field({}).offered
    assert [option.key for option in entries] == ["2"]


def test_the_forces_report_names_the_matriarchs_squad():
    hulk = new_game("sisters")
    SPACE_HULK.begin(Play(hulk, Loaded(None)))
    assert sum("Matriarch's squad" in line for line in forces(hulk, None)[0].lines) == 5


def test_wallace_draws_his_sidearm_while_the_enemy_is_beyond_its_range():
    t = Table("rogue-traders", side=1)
    t.put("wallace", "C3 e", stance="overwatch")
    stealer = t.foe("genestealer", "O3 w")
    t.do(stealer, "J3 w", 1, 6)
    assert t.alive(stealer) == [False]


def test_a_cloaked_suit_that_a_kill_brings_into_sight_draws_overwatch():
    t = Table("tau", "terminators")
    t.foe("terminator storm-bolter", "O3 w", stance="overwatch")
    engineer, suit = t.put("tau-engineer", "K3 n"), t.put("xv25 burst-cannon", "J3 e")
    cloak_unseen(Play(t.hulk, Loaded(None)))
    t.do(engineer, "K3 w", 6, 1, 6, 1)
    assert t.alive(engineer, suit) == [False, False]
