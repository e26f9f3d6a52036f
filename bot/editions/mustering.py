"""Armies: a sample or an imported one before the battle, and the units that join it later."""

from bot.editions.battle import NEUTRAL, Action, Battle
from bot.editions.datasheets.conversion import MOST_UNITS, army_of
from bot.editions.datasheets.samples import sample_armies
from bot.editions.datasheets.sheet import Army, Datasheet
from bot.editions.rules.records import Force
from bot.editions.scoring import lay_objectives
from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.state import Seat
from bot.engine.steps import Effect
from bot.engine.wording import bold, listed
from bot.refusal import Refusal
from bot.tabletop.rosters.roster import Roster
from bot.tabletop.units import Unit, models_for


def enlist(battle: Battle, sheet: Datasheet, side: int, seat: Seat | None = None) -> Unit:
    """A new unit, not yet on the table. One of the `NEUTRAL` side is the bot's to play."""
    number = battle.new_id()
    unit = Unit(
        id=number,
        seat=(seat or battle.seats_on(side % NEUTRAL)[0]).id,
        side=side,
        name=sheet.name,
        kind=sheet.kind,
        points=sheet.points,
        profiles=sheet.profiles,
        members=list(models_for(number, sheet.profiles)),
        commander=sheet.warlord,
        absent=battle.started,
    )
    battle.take_in(unit)
    battle.sheets[number] = sheet
    return unit


def disband(play: Action, seat: Seat) -> None:
    battle: Battle = play.state
    battle.forces.pop(seat.id, None)
    for unit in battle.units_of_seat(seat):
        del battle.units[unit.id], battle.sheets[unit.id]


def muster(play: Action, seat: Seat, army: Army) -> None:
    """Give a seat this army in place of the one that it has."""
    battle: Battle = play.state
    allies = [unit for unit in battle.units_of(seat.side) if unit.seat != seat.id]
    if len(allies) + len(army.units) > MOST_UNITS:
        raise Refusal(f"A side has {MOST_UNITS} units at most.")
    disband(play, seat)
    battle.forces[seat.id] = Force(
        title=army.title, faction=army.faction, command_points=army.command_points
    )
    for sheet in army.units:
        enlist(battle, sheet, seat.side, seat)
    points = f"{army.points} points" + f", {army.command_points} CP" * bool(army.command_points)
    play.announce("army", f"{seat.name} took {bold(army.title)}, {points}.")


def choose_army(view: Battle, seat: Seat, form: Form) -> Effect:
    options = [
        Option(key, army.title, army, f"{army.points} points")
        for key, army in sample_armies(view.edition.number).items()
    ]
    army = form.choice("army", "Take a sample army, or bring your own with /army import.", options)
    return lambda play: muster(play, seat, army)


def bring(play: Action, seat: Seat, roster: Roster) -> None:
    battle: Battle = play.state
    if battle.started:
        raise Refusal("An army can only be brought before the game starts.")
    army = army_of(roster, battle.edition.number, measured=battle.table.measures)
    muster(play, seat, army)
    for note in army.notes:
        play.announce("list", note)


def take_the_field(battle: Battle) -> None:
    """The first thing that a game's start does."""
    if unready := [seat.name for seat in battle.seats if seat.id not in battle.forces]:
        raise Refusal(f"Every player needs an army first. Still to choose: {listed(unready)}.")
    lay_objectives(battle)
