"""Who may share an activation: joined characters, and a transport with its passengers."""

from bot.games.house_rules.battle import Fray
from bot.tabletop.units import Unit


def is_independent(view: Fray, unit: Unit) -> bool:
    return view.has(unit, "independent character")


def can_be_joined(view: Fray, unit: Unit) -> bool:
    return unit.kind == "squad" and not view.has(unit, "monster") and not is_independent(view, unit)


def squad_of(view: Fray, character: Unit) -> Unit | None:
    """A character is part of the nearest squad that he is in coherency with."""
    if not (character.present and is_independent(view, character)):
        return None
    if character.id in view.bonds and (squad := view.units[view.bonds[character.id]]).present:
        return squad
    squads = [unit for unit in view.on_table(character.side) if can_be_joined(view, unit)]
    return view.table.beside(character, squads)


def joined(view: Fray, squad: Unit) -> list[Unit]:
    return [unit for unit in view.on_table(squad.side) if squad_of(view, unit) is squad]


def whole(view: Fray, unit: Unit) -> list[Unit]:
    """The squad that a unit is or has joined, and then its characters."""
    squad = squad_of(view, unit) or unit
    return [squad, *joined(view, squad)]


def opponents(view: Fray, unit: Unit) -> list[Unit]:
    """A squad and its characters are in combat together, whichever of them is in contact."""
    return [foe for one in whole(view, unit) for foe in view.table.locked(one)]


def companions(view: Fray, unit: Unit) -> list[Unit]:
    """Those that have yet to act, and could act with it."""
    transport = view.units[view.aboard.get(unit.id, unit.id)]
    together = [*whole(view, unit), transport, *view.passengers(transport)]
    others = {one.id: one for one in together if one is not unit and one.id not in view.acted}
    return list(others.values())


def leadership(view: Fray, unit: Unit) -> int:
    """The best among it and its characters. A vehicle has none, and is given the highest."""
    if unit.is_vehicle:
        return view.figure("morale", "vehicle_leadership")
    models = (model for one in whole(view, unit) for model in one.living)
    return int(max((view.stat(model, "Ld") for model in models), default=0))
