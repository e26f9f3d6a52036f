"""The conditions on which an ability depends."""

import shapely

from bot.engine.scene import TerrainKind
from bot.games.netepic.abilities.gifts import Place, When
from bot.games.netepic.battle import Epic
from bot.games.netepic.rules import Case
from bot.games.netepic.tables import table_of
from bot.games.netepic.turn import victory
from bot.tabletop.ground.layout import footprint
from bot.tabletop.sighting.sight import cover
from bot.tabletop.units import Model, Unit

KINDS: dict[Place, tuple[TerrainKind, ...]] = {
    "in woods": ("woods", "growth"),
    "at a building": ("ruins", "building", "wall"),
    "on snow": ("ice",),
}
# In centimetres: how near counts as at the edge of woods, or touching a building.
EDGE = 1


def is_fighting(view: Epic, unit: Unit) -> bool:
    return any(model.unit == unit.id for pair in table_of(view).contacts for model in pair)


def holds(view: Epic, when: When, case: Case) -> bool:
    assert case.unit
    troops, weapon = view.troops[case.unit.id], case.weapon
    match when:
        case "charging":
            return troops.order == "charge" or troops.charged is not None
        case "after a charge":
            return troops.charged is not None
        case "first fire":
            return troops.order == "first fire"
        case "not first fire":
            return troops.order != "first fire"
        case "winning":
            return victory.leader(view) == case.side
        case "aimed at":
            return not (weapon and (weapon.barrage or weapon.is_flame))
        case "shelled":
            return bool(weapon and weapon.barrage)
        case "on snow" if "deep-snow" in view.sky.conditions:
            return True
        case "":
            return True
    if not view.measured:
        return view.was_found(case.unit, when)
    models = [case.model] if case.model else case.unit.living
    foes = [case.foe_model] if case.foe_model and when == "at a building" else []
    return case.unit.present and any(_lies(view, model, when) for model in (*models, *foes))


def _lies(view: Epic, model: Model, place: Place) -> bool:
    ground = view.ground
    if place == "in cover":
        return bool(cover(ground, model.at, None, view.keywords(view.units[model.unit])))
    if place == "on snow" and ground.soil == "snow":
        return True
    spot = shapely.Point(model.at)
    pieces = (piece for piece in ground.terrain if piece.kind in KINDS[place])
    return any(footprint(piece).dwithin(spot, model.radius + EDGE) for piece in pieces)
