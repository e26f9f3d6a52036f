"""A roster's unit as recruits: its kind, its psyker, and what the book says that it costs."""

import re
from collections import Counter
from collections.abc import Iterator
from math import ceil
from typing import cast, get_args

from bot.compendium.books import load_book
from bot.engine.wording import shortened
from bot.games.dark_millennium.army import costs
from bot.games.dark_millennium.army.armies import MOST_UNIT_POINTS, Recruit
from bot.games.dark_millennium.army.armoury import BOOK
from bot.games.dark_millennium.army.wargear import armour_named, bundled_troop, datafax_named
from bot.games.dark_millennium.lists import arms
from bot.games.dark_millennium.lists.mustering import Mustered, muster
from bot.games.dark_millennium.lists.names import exactly, is_character, troop_for
from bot.games.dark_millennium.lists.outfit import TRAITS
from bot.games.dark_millennium.lists.psychic import is_psychic_word, librarians_rank, psyker_of
from bot.games.dark_millennium.lists.reading import Reading
from bot.games.dark_millennium.psychic.psykers import HIGHEST_MASTERY
from bot.refusal import Refusal
from bot.tabletop.rosters.extras import with_extra_weapons
from bot.tabletop.rosters.outline import is_group
from bot.tabletop.rosters.roster import Gear, Models, RosterUnit, stem
from bot.tabletop.units import LONGEST_NAME, MOST_MODELS, UnitKind

COMMANDER = re.compile(r"(army )?(commander|warlord|general)")
TELEPORTS = re.compile(r"teleport(ing|er|ed)?( in)?")
COMBAT_SQUADS = re.compile(r"((as|in|into) )?(2 |two )?combat squad")
WORN = re.compile(r" (?:in|on) (?:an? )?(.+)", re.IGNORECASE)
PLURAL = re.compile("(?:(?<=ss)|(?<=x))es$|(?<=[^isu])[sz]$")
# Below this, the count in "2 Tactical Squads" may be one of units.
SMALLEST_SQUAD = 5
LAND_RAIDER, MINDERZ = "land-raider", "minderz"


def recruits(unit: RosterUnit, reading: Reading) -> Iterator[Recruit]:
    if not reading.roster.system:
        unit = with_extra_weapons(
            unit, lambda name: bool(arms.standard(name)) and not exactly(name, reading.faction)
        )
    if unit.size > MOST_MODELS:
        raise Refusal(f"A unit has {MOST_MODELS} models at most, and {unit.name} has {unit.size}.")
    unit = unit.model_copy(update={"models": [_dressed(one, reading) for one in unit.models]})
    said = [stem(gear.name) for gear in unit.all_gear()]
    rides = any(map(_is_a_ride, said))
    mustered = muster(_with_only_kit(unit), reading)
    minderz = [profile for profile in mustered.profiles if "minder" in profile.traits]
    others = [profile for profile in mustered.profiles if profile not in minderz]
    profiles = others or minderz
    kind = _kind(unit, mustered, sum(profile.count for profile in profiles), said)
    apart = kind == "squad" and "squad" not in said and _are_characters(unit, reading)
    casters = [profiles[0].model_copy(update={"count": 1})] if apart else profiles
    recruit = Recruit(
        name=shortened(unit.name, LONGEST_NAME),
        kind=kind,
        points=ceil(unit.points or 0) + mustered.points,
        profiles=tuple(profiles),
        commander=any(map(COMMANDER.fullmatch, said)),
        teleports=any(map(TELEPORTS.fullmatch, said)),
        psyker=psyker_of(unit, casters, reading) if others else None,
    )
    if not reading.roster.system:
        reading.notes += _doubts_of_size(unit, recruit)
    if mustered.points:
        change = f"{mustered.points:+} points by the book"
        reading.notes.append(f"{unit.name} swaps guns for {change}, and costs {recruit.points}.")
    is_knights = recruit.psyker and recruit.psyker.kind == "grey-knights"
    if recruit.psyker and recruit.psyker.kind == "warphead":
        _price(recruit, unit, costs.warphead_cost(), reading)
    elif is_knights:
        _price_knights(recruit, unit, rides, reading)
    elif unit.points is None and others:
        reading.faults.append(f"{unit.name} has no points. Add them, as in “{unit.name} 100 pts”.")
    if not 0 <= recruit.points <= MOST_UNIT_POINTS:
        reading.faults.append(f"{unit.name} must cost from 0 to {MOST_UNIT_POINTS} points.")
    if any(map(COMBAT_SQUADS.fullmatch, said)):
        yield from _combat_squads(recruit, reading)
    else:
        yield from _one_by_one(recruit, reading) if apart else [recruit]
    if minderz and others:
        yield Recruit(name="Minderz", kind="squad", points=0, profiles=tuple(minderz))
    if rides and is_knights:
        yield _land_raider(recruit)
    elif rides:
        reading.notes.append(f"{unit.name}'s Land Raider is not used. Give it a line of its own.")


def _are_characters(unit: RosterUnit, reading: Reading) -> bool:
    """Several of one kind, as in "2 Chaplains"."""
    first, *others = (troop_for(models, unit, reading.faction)[0] for models in unit.models)
    return is_character(first) and all(one == first for one in others) and not is_group(unit.name)


def _one_by_one(several: Recruit, reading: Reading) -> Iterator[Recruit]:
    reading.notes.append(
        f"{several.name}: {several.size} characters, who share the {several.points} points. "
        "For other prices, give each a line; for one unit, add “squad”."
    )
    models = (one for one in several.profiles for _ in range(one.count))
    for place, profile in enumerate(models):
        own = {
            "name": _singular(several.name),
            "kind": "character",
            "points": (several.points + place) // several.size,
            "profiles": (profile.model_copy(update={"count": 1}),),
            "commander": several.commander and not place,
        }
        yield several.model_copy(update=own)


def _singular(name: str) -> str:
    return PLURAL.sub("", re.sub("ies$", "y", name))


def _combat_squads(squad: Recruit, reading: Reading) -> Iterator[Recruit]:
    """Two halves, each worth half the points, that share the leader and the special weapons."""
    full = load_book(BOOK).entries["vp-squads"].number("marines")
    if squad.size != full or not all("marine" in one.traits for one in squad.profiles):
        why = f"Only {full} Space Marines split into combat squads"
        reading.faults.append(f"{why}, so {squad.name} cannot.")
        return
    models = [place for place, one in enumerate(squad.profiles) for _ in range(one.count)]
    models.sort(key=lambda place: squad.profiles[place].count)
    for half in (0, 1):
        counts = sorted(Counter(models[half::2]).items())
        profiles = tuple(squad.profiles[at].model_copy(update={"count": n}) for at, n in counts)
        share = {"points": (squad.points + half) // 2, "commander": squad.commander and not half}
        yield squad.model_copy(update={**share, "profiles": profiles})


def missing_minderz(units: list[Recruit]) -> list[Recruit]:
    has_warphead = any(unit.psyker and unit.psyker.kind == "warphead" for unit in units)
    if not has_warphead or any("minder" in p.traits for unit in units for p in unit.profiles):
        return []
    count = load_book(BOOK).entries["warphead"].number(MINDERZ)
    escort = bundled_troop(MINDERZ).model_copy(update={"count": count})
    return [Recruit(name="Minderz", kind="squad", points=0, profiles=(escort,))]


def _dressed(models: Models, reading: Reading) -> Models:
    """A Captain in Terminator armour has it among his gear, and one on a bike is told of it."""
    found = WORN.search(models.name)
    if not found or exactly(models.name, reading.faction):
        return models
    worn = [Gear(name=found[1])] if armour_named(found[1]) or datafax_named(found[1]) else []
    return models.model_copy(update={"gear": [*models.gear, *worn]})


def _doubts_of_size(unit: RosterUnit, recruit: Recruit) -> Iterator[str]:
    name = unit.name
    plural = PLURAL.search(name.partition(" of ")[0])
    if unit.size == 1 and (is_group(name) or plural):
        yield f"{name} is one model. For more, put a count before it."
    elif is_group(name) and recruit.kind == "squad" and unit.size < SMALLEST_SQUAD:
        yield f"{name} is one unit of {unit.size} models. For several, give each a line."


def _with_only_kit(unit: RosterUnit) -> RosterUnit:
    """Without the words that are about the unit, and are nothing that a model carries."""

    def kit(gear: list[Gear]) -> list[Gear]:
        return [one for one in gear if not _is_about_a_unit(stem(one.name))]

    models = [one.model_copy(update={"gear": kit(one.gear)}) for one in unit.models]
    if rank := librarians_rank(unit):
        models[0].gear.append(Gear(name=f"as {rank}"))
    return unit.model_copy(update={"gear": kit(unit.gear), "models": models})


def _is_a_ride(word: str) -> bool:
    return datafax_named(word.removeprefix("in ")) == LAND_RAIDER


def _is_about_a_unit(word: str) -> bool:
    psychic = is_psychic_word(word) and word not in TRAITS
    orders = any(order.fullmatch(word) for order in (COMMANDER, TELEPORTS, COMBAT_SQUADS))
    return bool(_is_a_ride(word) or orders or word in get_args(UnitKind) or psychic)


def _kind(unit: RosterUnit, mustered: Mustered, size: int, said: list[str]) -> UnitKind:
    stated = next((word for word in said if word in get_args(UnitKind)), "")
    if mustered.is_vehicle or stated in ("vehicle", "squadron") or "squadron" in stem(unit.name):
        return "vehicle" if size == 1 else "squadron"
    if mustered.is_gun or stated == "battery" or "battery" in stem(unit.name):
        return "battery"
    alone = size == 1 and (stated or ("squad" if is_group(unit.name) else "character"))
    return cast(UnitKind, alone or "squad")


def _price(recruit: Recruit, unit: RosterUnit, book: int, reading: Reading) -> None:
    if unit.points is None:
        recruit.points = book
        reading.notes.append(f"{unit.name}: {book} points, by the book.")
    elif unit.points != book:
        reading.notes.append(f"{unit.name}: the list has {unit.points} points; the book, {book}.")


def _price_knights(recruit: Recruit, unit: RosterUnit, rides: bool, reading: Reading) -> None:
    assert recruit.psyker
    options = {
        "aegis": any("aegis" in profile.traits for profile in recruit.profiles),
        "refractors": any("Field" in profile.stats for profile in recruit.profiles),
        "land_raider": rides,
        "teleports": recruit.teleports,
    }
    mastery = min(recruit.psyker.mastery, HIGHEST_MASTERY)
    _price(recruit, unit, costs.grey_knights_cost(mastery, **options), reading)
    if recruit.size != (models := load_book(BOOK).entries["grey-knights"].number("models")):
        reading.notes.append(
            f"{unit.name}: the list has {recruit.size}; the book, {models} models."
        )


def _land_raider(knights: Recruit) -> Recruit:
    """It is a unit of its own, and takes its share of the squad's points."""
    book = load_book(BOOK).entries["grey-knights"].number("land_raider_points")
    points = min(book, knights.points)
    knights.points -= points
    raider = bundled_troop(LAND_RAIDER)
    return Recruit(name=raider.name, kind="vehicle", points=points, profiles=(raider,))
