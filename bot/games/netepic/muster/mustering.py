"""An army takes the field: each detachment of each card becomes a unit."""

from bot.dice.faces import counted
from bot.engine.state import Seat
from bot.engine.wording import bold
from bot.games.netepic.armies.cards import Army, Card, Detachment, StandKind
from bot.games.netepic.battle import Action, Epic
from bot.games.netepic.records import Fielded, Force, Troops
from bot.tabletop.units import Profile, Unit, UnitKind, models_for

# Of each base, in centimetres.
RADII: dict[StandKind, float] = {
    "infantry": 1,
    "cavalry": 1.2,
    "walker": 1.2,
    "vehicle": 1.5,
    "flier": 1.8,
    "superheavy": 2.4,
    "titan": 4,
}


def field_card(battle: Epic, seat: Seat, card: Card) -> Fielded:
    """Its detachments become units, which are not on the table yet."""
    number = battle.new_id()
    fielded = battle.fielded[number] = Fielded(card=card, seat=seat.id, side=seat.side)
    for place, detachment in enumerate(card.detachments):
        unit = _unit(battle, seat, detachment, card.cost * detachment.size // card.size)
        battle.take_in(unit)
        battle.troops[unit.id] = Troops(card=number, place=place)
        fielded.units.append(unit.id)
    return fielded


def _unit(battle: Epic, seat: Seat, detachment: Detachment, points: int) -> Unit:
    number = battle.new_id()
    profiles = tuple(
        Profile(name=stand.name, count=count, stats={"W": stand.wounds}, radius=RADII[stand.kind])
        for stand, count in ((line.stand, line.count) for line in detachment.lines)
    )
    return Unit(
        id=number,
        seat=seat.id,
        side=seat.side,
        name=detachment.name,
        kind=_kind(detachment),
        points=points,
        profiles=profiles,
        members=list(models_for(number, profiles)),
    )


def _kind(detachment: Detachment) -> UnitKind:
    stand, alone = detachment.lines[-1].stand, detachment.size == 1
    if stand.has("artillery"):
        return "battery"
    if stand.kind in ("infantry", "cavalry"):
        return "character" if alone else "squad"
    return "vehicle" if alone else "squadron"


def disband(play: Action, seat: Seat) -> None:
    battle = play.state
    battle.forces.pop(seat.id, None)
    for number, fielded in list(battle.fielded.items()):
        if fielded.seat == seat.id:
            withdraw(battle, number)


def withdraw(battle: Epic, card: int) -> None:
    for unit in battle.fielded.pop(card).units:
        del battle.units[unit], battle.troops[unit]


def muster(play: Action, seat: Seat, army: Army) -> None:
    """Give a seat this army in place of the one that it has."""
    battle = play.state
    detachments = sum(len(card.detachments) for card in army.cards)
    disband(play, seat)
    battle.forces[seat.id] = Force(title=army.title, race=army.race)
    for card in army.cards:
        field_card(battle, seat, card)
    size = f"{army.points} points in {counted(detachments, 'detachment')}"
    play.announce("army", f"{seat.name} took {bold(army.title)}, {size}.")
