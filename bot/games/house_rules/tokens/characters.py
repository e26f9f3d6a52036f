"""Who may share an activation: joined characters, and a transport with its passengers."""

from collections.abc import Sequence

from bot.games.house_rules.battle import Fray
from bot.tabletop.units import Unit


def is_independent(view: Fray, unit: Unit) -> bool:
    return view.has(unit, "independent character")


def can_be_joined(view: Fray, unit: Unit) -> bool:
    return unit.kind == "squad" and not view.has(unit, "monster") and not is_independent(view, unit)


def squad_of(view: Fray, character: Unit, among: Sequence[Unit] = ()) -> Unit | None:
    """A character is part of the nearest squad that he is in coherency with."""
    if not (character.present and is_independent(view, character)):
        return None
    if character.id in view.bonds:
        squad = view.units.get(view.bonds[character.id] or 0)
        return squad if squad and squad.present else None
    friends = among or view.on_table(character.side)
    squads = [unit for unit in friends if unit.present and can_be_joined(view, unit)]
    # One that only stands by is not drawn into his flight or his fight, nor he into its flight.
    squads = [squad for squad in squads if squad.broken == character.broken]
    if view.table.locked(character):
        squads = list(filter(view.table.locked, squads))
    return view.table.beside(character, squads)


def joined(view: Fray, squad: Unit) -> list[Unit]:
    return [unit for unit in view.on_table(squad.side) if squad_of(view, unit) is squad]


def whole(view: Fray, unit: Unit) -> list[Unit]:
    """The squad that a unit is or has joined, and then its characters."""
    squad = squad_of(view, unit) or unit
    return [squad, *joined(view, squad)]


def acting_with(view: Fray, unit: Unit) -> list[Unit]:
    """The unit, and those of its squad and characters that share its activation."""
    return [one for one in whole(view, unit) if one is unit or one.id in view.acting]


def opponents(view: Fray, unit: Unit) -> list[Unit]:
    """A squad and its characters are in combat together, whichever of them is in contact."""
    return [foe for one in whole(view, unit) for foe in view.table.locked(one)]


def companions(view: Fray, unit: Unit) -> list[Unit]:
    """Those that have yet to act, and could act with it. Its fellow passengers come first."""
    transport = view.units[view.aboard.get(unit.id, unit.id)]
    together = [*whole(view, unit), *view.passengers(transport), transport]
    others = {one.id: one for one in together if one is not unit and one.id not in view.acted}
    return list(others.values())


def leadership(view: Fray, unit: Unit) -> int:
    """The best among it and its characters. A vehicle has none, and is given the highest."""
    if unit.is_vehicle:
        return view.figure("morale", "vehicle_leadership")
    models = (model for one in whole(view, unit) for model in one.living)
    return int(max((view.stat(model, "Ld") for model in models), default=0))
