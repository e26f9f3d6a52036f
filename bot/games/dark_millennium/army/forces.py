"""Mustering: a sample army, or points, psykers and units entered by hand."""

from bot.compendium.books import load_book
from bot.dice.faces import counted
from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.state import Seat
from bot.engine.steps import Effect
from bot.engine.wording import bold, listed
from bot.games.dark_millennium.army.armies import (
    MOST_POINTS,
    MOST_PSYKERS,
    MOST_UNIT_POINTS,
    MOST_UNITS,
    ArmyList,
    Recruit,
    sample_armies,
)
from bot.games.dark_millennium.army.armoury import BOOK
from bot.games.dark_millennium.battle import Action, Battle, Force
from bot.games.dark_millennium.psychic.psykers import (
    FORCE_WEAPONS,
    GODS,
    HIGHEST_MASTERY,
    KINDS,
    Psyker,
)
from bot.refusal import Refusal
from bot.tabletop.units import LONGEST_NAME, MOST_MODELS, Profile, Unit, UnitKind, models_for

UNIT_KINDS: dict[UnitKind, str] = {
    "squad": "Squad",
    "character": "Character",
    "vehicle": "Vehicle",
    "squadron": "Vehicle squadron",
    "battery": "Support weapon battery",
}

USUAL_FORCES, USUAL_SIZES = (500, 1000, 1500, 2000), (3, 5, 10, 20)
# The tops of the bands in which victory points are scored.
USUAL_COSTS = (50, 100, 200, 300, 400)


def enlist(battle: Battle, seat: Seat, recruit: Recruit) -> Unit:
    number = battle.new_id()
    unit = Unit(
        id=number,
        seat=seat.id,
        side=seat.side,
        members=list(models_for(number, recruit.profiles)),
        **recruit.model_dump(exclude={"psyker"}),
    )
    battle.take_in(unit)
    if recruit.psyker:
        battle.psykers[unit.id] = recruit.psyker.model_copy(deep=True)
    return unit


def dismiss(battle: Battle, unit: Unit) -> None:
    del battle.units[unit.id]
    battle.psykers.pop(unit.id, None)


def disband(play: Action, seat: Seat) -> None:
    play.state.forces.pop(seat.id, None)
    for unit in play.state.units_of_seat(seat):
        dismiss(play.state, unit)


def describe(battle: Battle, unit: Unit) -> str:
    facts = [] if unit.is_single else [counted(unit.size, "model")]
    if psyker := battle.psykers.get(unit.id):
        facts.append(f"mastery {battle.mastery(unit) if unit.alive else psyker.mastery}")
        if psyker.weapon:
            facts.append(battle.title(psyker.weapon).lower())
    if unit.commander:
        facts.append("commander")
    return f"{unit.name} ({', '.join([*facts, f'{unit.points} pts'])})"


def muster(play: Action, seat: Seat, army: ArmyList) -> None:
    """Give a seat this army in place of the one that it has."""
    battle = play.state
    _check_room_for(battle, seat, army)
    disband(play, seat)
    battle.forces[seat.id] = Force(
        title=army.title,
        faction=army.faction,
        listed=True,
        weapons=army.weapons,
        datafaxes=army.datafaxes,
    )
    units = [enlist(battle, seat, recruit) for recruit in army.units]
    masteries = (f"{u.name} ({battle.mastery(u)})" for u in units if u.id in battle.psykers)
    play.announce(
        "army",
        f"{seat.name} took {bold(army.title)}, {battle.points(seat.id)} points. "
        f"Psykers, by mastery: {listed(masteries)}.",
    )


def choose_army(view: Battle, seat: Seat, form: Form) -> Effect:
    options: list[Option[ArmyList | None]] = [
        Option(key, army.title, army) for key, army in sample_armies().items()
    ]
    needs_profiles = "This table needs each model's profile, so bring your list with /army import."
    why_not = needs_profiles if view.measured else ""
    options.append(Option("own", "Enter my own…", None, why_not=why_not))
    own = "bring your own with /army import" if view.measured else "enter your own"
    prompt = f"Take a sample army of 1500 points, or {own}."
    if view.units_of_seat(seat):
        prompt += " A sample army replaces the units that you have."
    army = form.choice("army", prompt, options)
    if army is None:
        return _own_force(view, seat, form)
    return lambda play: muster(play, seat, army)


def _own_force(view: Battle, seat: Seat, form: Form) -> Effect:
    entries = load_book(BOOK).entries.values()
    factions = [Option(e.key, e.title, e) for e in entries if "strategy_rating" in e.figures]
    faction = form.choice("faction", "Which army list? It sets your strategy rating.", factions)
    points = form.number(
        "points", "How many points is your whole force?", 1, MOST_POINTS, USUAL_FORCES
    )
    psychic = form.whether("psykers", "Does it have psykers? You add them next.")

    def declare(play: Action) -> None:
        if seat.id in view.forces and view.forces[seat.id].listed:
            disband(play, seat)
        play.state.forces[seat.id] = Force(
            title=faction.title, faction=faction.key, points=points, psychic=psychic
        )
        play.announce("army", f"{seat.name} brought {points} points of {bold(faction.title)}.")

    return declare


def add_psyker(view: Battle, seat: Seat, form: Form) -> Effect:
    _check_room(view, seat)
    if len(view.psyker_units(seat.side)) >= MOST_PSYKERS:
        raise Refusal(f"A side has {MOST_PSYKERS} psykers at most.")
    key = form.choice(
        "kind", "What kind of psyker?", [Option(k, kind.title, k) for k, kind in KINDS.items()]
    )
    kind = KINDS[key]
    gods = [Option(god, god.capitalize(), god) for god in GODS]
    god = None if kind.primary else form.choice("god", "Of which god?", gods)
    size = view.figure("grey-knights", "models") if kind.form == "squad" else 1
    if kind.form == "pack":
        size = form.number(
            "models", "How many daemons? Count only Pink Horrors.", 1, MOST_MODELS, USUAL_SIZES
        )
        mastery = view.pack_mastery(size)
    elif kind.mastery_from:
        mastery = view.figure(kind.mastery_from, "mastery")
    else:
        mastery = form.number("mastery", "Which mastery level?", 1, HIGHEST_MASTERY)
    weapons: list[Option[str | None]] = [Option(w, view.title(w), w) for w in FORCE_WEAPONS]
    weapons.append(Option("none", "No force weapon", None))
    weapon = form.choice("weapon", "With a force weapon?", weapons) if kind.armed else None
    recruit = Recruit(
        points=_ask_points(form),
        name=form.text("name", "What is this psyker called?", LONGEST_NAME, kind.title),
        kind="character" if kind.form == "model" else "squad",
        profiles=(Profile(count=size),),
        psyker=Psyker(kind=key, mastery=mastery, god=god, weapon=weapon),
    )
    return lambda play: _add(play, seat, recruit)


def add_unit(view: Battle, seat: Seat, form: Form) -> Effect:
    _check_room(view, seat)
    kinds = [Option(kind, title, kind) for kind, title in UNIT_KINDS.items()]
    kind = form.choice("kind", "What kind of unit? It picks the victory point table.", kinds)
    single = kind in ("character", "vehicle")
    prompt = "How many models? For a battery, count the weapons."
    size = 1 if single else form.number("models", prompt, 1, MOST_MODELS, USUAL_SIZES)
    recruit = Recruit(
        kind=kind,
        profiles=(Profile(count=size),),
        points=_ask_points(form),
        name=form.text("name", "What is it called?", LONGEST_NAME, UNIT_KINDS[kind]),
    )
    return lambda play: _add(play, seat, recruit)


def remove_unit(view: Battle, seat: Seat, form: Form) -> Effect:
    options = [unit.option() for unit in view.units_of_seat(seat)]
    if not options:
        raise Refusal("You have no units to remove.")
    unit = form.choice("unit", "Which unit leaves your force?", options)

    def remove(play: Action) -> None:
        dismiss(play.state, unit)
        play.announce("army", f"{seat.name} removed {bold(unit.name)}.")

    return remove


def _ask_points(form: Form) -> int:
    return form.number("points", "How many points, with wargear?", 0, MOST_UNIT_POINTS, USUAL_COSTS)


def _check_room(view: Battle, seat: Seat) -> None:
    if seat.id not in view.forces:
        raise Refusal("Choose your army first, with /army use.")
    if len(view.units_of(seat.side)) >= MOST_UNITS:
        raise Refusal(f"A side has {MOST_UNITS} units at most.")


def _check_room_for(battle: Battle, seat: Seat, army: ArmyList) -> None:
    allies = [unit for unit in battle.units_of(seat.side) if unit.seat != seat.id]
    psykers = sum(u.id in battle.psykers for u in allies) + sum(bool(u.psyker) for u in army.units)
    if len(allies) + len(army.units) > MOST_UNITS or psykers > MOST_PSYKERS:
        raise Refusal(f"A side has {MOST_UNITS} units and {MOST_PSYKERS} psykers at most.")


def _add(play: Action, seat: Seat, recruit: Recruit) -> None:
    unit = enlist(play.state, seat, recruit)
    play.announce("army", f"{seat.name} added {describe(play.state, unit)}.")
