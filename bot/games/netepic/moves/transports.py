"""Who can ride in what. A detachment rides whole, and is off the table while it does."""

from collections.abc import Iterable

from bot.games.netepic.battle import Epic
from bot.games.netepic.modifiers import may
from bot.tabletop.units import Unit

# The flag of a transport that has loaded or unloaded in this turn.
OPENED = "doors opened"


def room_in(view: Epic, carrier: Unit) -> int:
    seats = sum(view.stand(model).transport for model in carrier.living)
    return seats - sum(unit.models for unit in view.passengers(carrier))


def fits(view: Epic, unit: Unit, carrier: Unit) -> bool:
    on_foot = all(stand.kind == "infantry" for stand in view.stands(unit))
    on_foot = on_foot and may(view, "board", unit)
    return on_foot and carrier is not unit and room_in(view, carrier) >= unit.models


def own_carrier(view: Epic, unit: Unit) -> Unit | None:
    """The one on its card that fits it best."""
    mates = (view.units[number] for number in view.card_of(unit).units)
    fitting = (mate for mate in mates if fits(view, unit, mate))
    return min(fitting, key=lambda carrier: room_in(view, carrier), default=None)


def riders(view: Epic, units: Iterable[Unit]) -> list[Unit]:
    """Those that find room on their own cards, if they board in this order."""
    trial = view.model_copy(update={"troops": dict(view.troops)})
    seated = []
    for unit in units:
        if carrier := carrier_of(trial, unit) or own_carrier(trial, unit):
            trial.troops[unit.id] = view.troops[unit.id].model_copy(update={"aboard": carrier.id})
            seated.append(unit)
    return seated


def board(battle: Epic, unit: Unit, carrier: Unit) -> None:
    battle.troops[unit.id].aboard = carrier.id
    battle.hold_back(unit)


def carrier_of(view: Epic, unit: Unit) -> Unit | None:
    aboard = view.troops[unit.id].aboard
    return None if aboard is None else view.units[aboard]


def why_absent(view: Epic, unit: Unit) -> str:
    carrier = carrier_of(view, unit)
    return f"in {carrier.name}" if carrier else "off the table" * unit.absent
