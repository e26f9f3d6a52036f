from tests.games.house_rules.support import fray, hero, squad, tank

RIFLES, FOES = squad("Rifles", (10, 10), 5, "lasgun, 1 mortar"), squad("Foes", (10, 30), 5)


def own(north, south=(FOES,), **more):
    return fray(north, south, mode="own", **more)


def test_an_activation_is_one_prompt_with_the_house_rules_that_bear_on_it():
    game = own([RIFLES])
    game.activates("Rifles")
    assert "a miss scatters 2D6 less BS" in game.north.field().prompt
    assert "A token for North" in game.north.plays("Done")


def test_a_joined_character_takes_a_token_when_his_player_says_so():
    game = own([RIFLES, hero((40, 10), "mastery 1, smite")], rolls=[3, 1])
    game.activates("Rifles")
    game.north.plays("With Hero")
    assert game.tokens() == [1, 2]
    told = game.north.plays("Hero: Cast", "Smite", "Foes", 2, rolls=[4, 4])
    assert "Smite is yours to apply" in told and game.pools() == (2, 4)


def test_an_order_activates_its_unit_within_the_officers_turn():
    game = own([RIFLES, hero((60, 10), "voice of command")])
    game.activates("Hero")
    game.north.plays("Order", "Rifles", rolls=[1, 2])
    assert game.waiting == ["North to play Rifles"]
    game.north.plays("Done")
    assert game.waiting == ["North to play Hero"] and [*game.north.options()] == ["Done"]


def test_an_unlisted_summoning_adds_a_unit_and_its_token():
    game = own([hero((10, 10), "mastery 1")], rolls=[3, 1])
    game.activates("Hero")
    game.north.plays("Cast", "Another summoning", 2, "Imps", 5, 2, rolls=[4, 4])
    game.north.plays("Done")
    assert game.waiting == ["North to play Imps"]
    assert "Turn 2 of 5. Bag: North 3" in game.until(lambda state: state.round == 2)


def test_a_recorded_loss_takes_a_token_scores_and_pins_the_passengers():
    game = own([RIFLES], [FOES, tank((30, 30), "transport 10")])
    game.boards("Foes", "Tank")
    told = game.north.does("loss", "Tank", 0)
    assert "comes out of the bag" in told and "First Blood" in told
    assert "Foes became pinned" in game.north.plays("Yes")


def test_the_turn_ends_with_a_prompt_for_the_fights_and_then_the_objectives():
    game = own([RIFLES], objectives=[(30, 20)])
    game.ends_turn()
    assert "Fight 2 rounds of every combat" in game.north.field().prompt
    game.north.plays("Fought")
    assert 'a model within 3". Broken units do not count.' in game.north.field().prompt
    assert "Holding A in turn 1" in game.north.plays("Rifles")


def test_a_character_who_acts_with_a_squad_lends_it_his_leadership():
    game = own([RIFLES, hero((40, 10), "voice of command")])
    game.activates("Rifles")
    game.north.plays("With Hero")
    assert "obeyed: 4+5 against Ld 9" in game.north.plays("Hero: Order", "Rifles", rolls=[4, 5])


def test_a_squad_and_its_character_leave_a_wreck_on_one_test():
    game = own([hero((40, 10)), RIFLES, tank((30, 10), "transport 10")])
    game.boards("Hero", "Tank")
    game.boards("Rifles", "Tank")
    assert "Tank: destroyed" in game.north.does("loss", "Tank", 0)
    assert "Rifles and Hero kept going: 4+5 against Ld 9" in game.north.plays("no", rolls=[4, 5])


def test_a_pinned_unit_cannot_embark():
    game = own([RIFLES, tank((30, 10), "transport 10")])
    game.state.mark(game.unit("Rifles"), "pinned")
    game.activates("Rifles")
    assert [*game.north.options()] == ["Done"]
