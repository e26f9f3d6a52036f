"""What the board calls each detachment, and how large."""

from bot.render.board import bare_table, paint_table
from bot.render.frame import Frame
from bot.render.overlays.labels import paint_labels
from tests.games.netepic.support import TANK, Troops, deployed

FAR = Troops("X", TANK, (170, 110))


def named(*names):
    spots = ((15 + 25 * (n % 7), 10 + 22 * (n // 7)) for n in range(len(names)))
    return deployed([Troops(name, TANK, at) for name, at in zip(names, spots, strict=True)], [FAR])


def test_a_long_name_is_cut_to_a_word_that_tells_it_from_the_rest():
    shorts = {
        "Storm Trooper": "Trooper",
        "Storm Trooper 2": "Trooper 2",
        "Storm Trooper HQ": "HQ",
        "Rhino": "Rhino",
        "Command Rhino": "Command",
        "Jain Zar": "Jain Zar",
        "Tarantula (Autocannon)": "Autocannon",
        "7": "7",
    }
    tokens = named(*shorts).state.scene().tokens
    assert {token.label: token.short for token in tokens} == shorts | {"X": "X"}


def test_thirty_detachments_are_lettered_large_enough_for_a_phone():
    scene = named(*["Storm Trooper"] * 29).state.scene()
    stage = bare_table(Frame.of(scene), scene)
    plates = paint_labels(stage, paint_table(stage, scene))
    assert len(plates) == 30 and all(plate.height > 50 and plate.width < 250 for plate in plates)
