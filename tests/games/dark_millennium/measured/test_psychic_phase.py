"""Who counts in the psychic phase, by what is on the measured table."""

from tests.games.dark_millennium.measured.fighting import men
from tests.games.dark_millennium.measured.support import Troops, caster, table
from tests.games.dark_millennium.support import FORCE

FAR = men("Far", (65, 45))
SEER = caster("farseer", "eldar-farseer", (30, 40), "fortune", name="Seer", weapons=())


def librarian(**more):
    return caster("librarian", "codicier", (30, 10), "prescience", mastery=1, weapons=(), **more)


def test_a_weirdboy_soaks_up_the_power_of_enemy_orks():
    weirdboy = caster("weirdboy", "weirdboy-profile", (30, 10), mastery=2, weapons=())
    game = table([weirdboy], [Troops("Rivals", "ork-boy", (25, 19), 6, weapons=())])
    assert "against Waaagh! power 3" in game.psychic_phase().said


def test_a_stupefied_psyker_adds_no_die_to_the_flux():
    game = table([librarian()], [SEER])
    game.state.mark(game.unit("Seer").members[0], "stupefied")
    assert "Warp flux on 1D6" in game.psychic_phase().said


def test_blue_horrors_alone_are_no_psyker():
    horrors = caster("daemons", "blue-horror", (30, 10), god="tzeentch", count=4, weapons=())
    game = table([horrors], [SEER]).psychic_phase(["energy-drain"], [FORCE])
    assert game.waiting == ["South to cast or pass"]


def test_a_psyker_saved_from_a_daemon_keeps_his_stored_force():
    game = table([librarian(weapon="force-rod")], [FAR]).psychic_phase([FORCE] * 2)
    game.north.passes()
    game.psychic_phase([FORCE], ["daemonic-attack"], side=1).north.holds_strategy("saved")
    game.north.plays("Prescience")
    game.south.plays("Daemonic Attack", rolls=[1])
    game.north.plays("Play Saved!", "Caster")
    assert game.stored("Caster") == 2
