import pytest

from bot.compendium.books import load_book
from bot.engine.wording import unmarked
from tests.games.dark_millennium.measured.gunnery import firer, target
from tests.games.dark_millennium.measured.support import piece, table

TERRAIN = load_book("dark-millennium").entries["terrain-kinds"].chart.rows


def measured(game, *ends):
    return unmarked(game.north.field(*ends, ticket="measure").prompt)


def test_the_tape_gives_range_sight_cover_and_odds():
    game = table([firer(count=4)], [target(count=5)], [piece("woods", 33, 25, 12, 6)])

    assert measured(game, "Firer", "Target").splitlines() == [
        'Firer to Target: 14" (36 cm).',
        "5 of 5 in sight, in soft cover.",
        'Shooting as they stand: 14", soft cover, ≈0.7 kills.',
    ]


def test_the_tape_says_why_there_is_no_shot():
    game = table([firer()], [target(y=40)])

    assert 'the longest range is 24"' in measured(game, "Firer", "Target")


@pytest.mark.parametrize(
    ("template", "covered"),
    [
        ('Blast 2"', "Target (3 wholly, 0 partly)"),
        ('Blast 1.5"', "Target (1 wholly, 2 partly)"),
        ("Hand flamer", "nobody"),
        ("Flamer", "Target (1 wholly, 2 partly)"),
    ],
)
def test_the_tape_counts_those_under_a_template(template, covered):
    game = table([firer(at=(31.2, 10))], [target(count=3, y=17, apart=1.2)])

    assert measured(game, "Firer", "Target", template).endswith(f"covers {covered}.")


@pytest.mark.parametrize(("kind", "cover", "sight", "rate"), TERRAIN)
def test_each_kind_of_terrain_does_what_its_entry_says(kind, cover, sight, rate):
    game = table([firer(at=(30, 13.4))], [target()], [piece(kind.lower(), 30, 18, 10, 8)])
    shelter = "in the open" if cover == "None" else f"in {cover.lower()} cover"
    game.north.plays("Firer", "3 south", "yes")
    moved = game.spots("Firer")[0].y - 13.4
    game.place("Firer", (30, 10))

    assert ("No line of sight" in measured(game, "Firer", "Target")) == (sight == "Blocks")
    assert shelter in measured(game, "Firer", "30,18")
    assert moved == pytest.approx(
        {"Full rate": 3, "Half rate": 2.3, "Impassable": 0}[rate], abs=0.3
    )


def test_the_tape_gives_the_cover_of_an_empty_place():
    game = table([firer()], [target()], [piece("woods", 33, 25, 12, 6)])

    assert "In sight, in soft cover." in measured(game, "Firer", "36,25")


def test_a_building_shields_those_behind_it_from_a_blast():
    game = table([firer()], [target(y=21)], [piece("building", 30, 19.5, 8, 1)])

    assert measured(game, "Firer", "30,18.5", 'Blast 3"').endswith(
        "covers nobody. A building shields 1 model under it."
    )
