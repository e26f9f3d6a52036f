"""What the players' own table asks and says, when it knows the armies' lists."""

from tests.games.dark_millennium.support import FORCE, NULLIFY, mustered


def first_turn(north, south, rolls=(6, 1)):
    game = mustered((), ())
    game.north.does("army", north)
    game.south.does("army", south)
    game.start().until("deploy")
    game.awaited.plays("Deployed")
    game.awaited.plays("Deployed", rolls=rolls)
    return game


def test_a_power_is_offered_only_the_units_that_it_can_affect():
    game = first_turn("Tyranids", "Squats")
    game.teach("Hive Tyrant", ["hypnotic-gaze"])
    game.psychic_phase(north=[FORCE])

    *units, _ = game.north.options("Hypnotic Gaze")
    assert units == ["Warriors (North)", "Genestealers", "Hybrids"]


def test_a_loss_says_whose_it_is_if_both_sides_have_the_name():
    game = first_turn("Tyranids", "Squats")
    game.north.records("Warriors South", 9)

    assert "Warriors (South): 9 of 10." in game.said


def test_a_power_reflected_onto_its_caster_names_him():
    game = first_turn("Squats", "Tyranids")
    game.teach("Ancestor Lord", ["domination"])
    game.psychic_phase(north=[FORCE], south=["reflection"])
    game.north.plays("Domination", "Magus")
    game.south.plays("Reflection")
    game.south.plays("Ancestor Lord")

    assert "Domination on Ancestor Lord went through." in game.said


def test_a_beam_leaves_one_model_stupid_and_a_failed_nullify_names_it():
    game = first_turn("Nurgle and Slaanesh", "Squats")
    game.teach("Slaanesh Magus", ["beam-of-slaanesh"])
    game.psychic_phase(north=[FORCE] * 2, south=[NULLIFY])
    game.north.plays("Beam of Slaanesh", "Thunderers")
    game.south.allows()
    game.south.plays("Failed")
    assert "It left one model of Thunderers stupid" in game.said

    game.south.plays("Nullify Beam", rolls=[1])
    assert "It failed to stop Beam of Slaanesh." in game.said


def test_the_roll_for_the_first_turn_shows_its_sums():
    game = first_turn("Orks", "Squats", rolls=[4, 5])

    assert "Orks have a rule of their own for the first turn: North counts" in game.said
    assert "counts a rating of 6." in game.said
    assert "North 4 + 6 = 10, South 5 + 2 = 7." in game.said


def test_guerrillas_claim_no_more_wrecks_than_the_enemy_had_vehicles():
    game = first_turn("Tyranids", "Squats")
    for player in game.players:
        player.holds_mission("guerrilla-war")
    game.state.last_turn = 1
    game.until("scoring")

    assert game.north.field(0).high == game.unit("Guild Trikes").size
    assert game.south.field(0) is None
