from tests.games.house_rules.support import GUARD, fray, hero, squad

RIFLES, FOES = squad("Rifles", (10, 10), 5), squad("Foes", (10, 30), 5)


def scores(game):
    return [game.state.score(side) for side in (0, 1)]


def test_kills_at_one_initiative_are_first_blood_for_both_sides():
    game = fray([squad("Man", (10, 10))], [squad("Foe", (10, 20))])
    game.ends_turn()
    game.place("Foe", (10, 11))
    game.ends_turn(rolls=[6, 6, 1, 6, 6, 1])
    assert scores(game) == [1, 1]


def test_a_kill_at_a_later_initiative_is_not():
    quick = squad("Quick", (9, 20), stats=GUARD.replace("I3", "I5"))
    game = fray([squad("Man", (10, 10)), squad("Mate", (8, 10))], [quick])
    game.ends_turn()
    game.place("Quick", (9, 10))
    game.ends_turn(rolls=[6, 6, 1, 6, 6, 1])
    assert not game.unit("Quick").alive and scores(game) == [0, 1]


def test_a_corrected_loss_gives_back_its_points_and_no_more_dice_than_it_took():
    game = fray([hero((10, 10), "mastery 2")], [FOES], mode="own", rolls=[3, 1])
    game.unit("Hero").commander, game.state.pools[0].casting = True, 1
    game.north.does("loss", "Hero", 0)
    assert scores(game) == [0, 2] and game.pools() == (0, 3)
    assert "First Blood is taken back" in game.north.does("loss", "Hero", 2)
    assert scores(game) == [0, 0] and game.pools() == (1, 5)
    game.north.does("loss", "Hero", 0)
    assert scores(game) == [0, 2] and game.pools() == (0, 3)


def test_first_blood_then_passes_to_the_next_kill():
    game = fray([RIFLES], [FOES], mode="own")
    game.until(lambda state: state.round == 2)
    for unit, left in (("Rifles", 0), ("Foes", 0), ("Rifles", 5)):
        game.north.does("loss", unit, left)
    assert scores(game) == [1, 0]
