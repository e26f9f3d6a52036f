"""A unit's models as 2nd edition profiles."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import cycle, islice

from bot.engine.wording import listed, shortened, words
from bot.games.dark_millennium.army.armoury import (
    CHARACTERISTICS,
    Datafax,
    Weapon,
    bundled_datafax,
    bundled_weapon,
)
from bot.games.dark_millennium.army.wargear import armour_named
from bot.games.dark_millennium.lists import arms, own
from bot.games.dark_millennium.lists.names import (
    COUNTS_AS,
    counts_as,
    title_of,
    troop_for,
)
from bot.games.dark_millennium.lists.outfit import Outfit, is_for_all
from bot.games.dark_millennium.lists.reading import Reading
from bot.tabletop.rosters.roster import Gear, Models, RosterUnit, stem
from bot.tabletop.units import LONGEST_NAME, Profile

OF_A_CREW = ("BS", "T", "I", "Ld")
OF_A_WALKER = ("M", "WS", "BS", "S", "I", "A", "Ld")
OF_A_DATAFAX = re.compile("speed|front|side|rear|ram|location|^crew$|^hp$", re.IGNORECASE)
OWN_VEHICLE_RADIUS = 1.5
# No squad's basic gun is this strong.
SPECIAL_STRENGTH = 6


@dataclass
class Mustered:
    profiles: list[Profile]
    is_vehicle: bool
    is_gun: bool
    # What swapped guns add to the unit's cost.
    points: int


def muster(unit: RosterUnit, reading: Reading) -> Mustered:
    troops = [troop_for(models, unit, reading.faction) for models in unit.models]
    bases = [_base(m, unit, *troop, reading) for m, troop in zip(unit.models, troops, strict=True)]
    driven = [
        bool(base.datafax) or any(map(OF_A_DATAFAX.search, models.characteristics))
        for base, models in zip(bases, unit.models, strict=True)
    ]
    profiles, points = [], 0
    for base, is_vehicle, kits in zip(bases, driven, _kits(unit, reading), strict=True):
        for kit, count in Counter(kits).items():
            outfit = Outfit(base, reading, is_vehicle)
            for name, number in Counter(kit).items():
                outfit.take(name, number)
            profiles.append(outfit.finished(count))
            if count > 2 and not is_vehicle and not reading.roster.system:
                reading.notes += _doubts(base, kit, unit)
            points += outfit.points * count
    if any(driven) and not all(driven):
        profiles = _crewed(unit.name, profiles, reading)
    is_gun = all("crewed" in profile.traits for profile in profiles)
    return Mustered(profiles, any(driven), is_gun, points)


def _doubts(base: Profile, kit: tuple[str, ...], unit: RosterUnit) -> Iterator[str]:
    """Players write "with flamer" of a squad that has just the one."""
    shared = (gear.name for gear in unit.all_gear() if gear.count is None and gear.name in kit)
    for name in (name for name in shared if stem(name) == " ".join(words(name))):
        guns = [bundled_weapon(key) for key in arms.standard(name) if key not in base.weapons]
        if any(map(_is_special, guns)):
            yield f"{base.name}: every model has “{name}”. For only one, write “1 {name}”."


def _is_special(gun: Weapon) -> bool:
    strong = gun.shoots and "pistol" not in gun.traits and (gun.strength or 0) >= SPECIAL_STRENGTH
    return bool(strong or gun.template or "heavy" in gun.traits)


def datafax_for(key: str, reading: Reading) -> Datafax:
    return reading.datafaxes.get(key) or bundled_datafax(key)


def _kits(unit: RosterUnit, reading: Reading) -> list[list[tuple[str, ...]]]:
    """Each model's gear. Counted items go round, so that each has a bearer of its own."""
    kits: list[list[list[str]]] = [[[] for _ in range(models.count)] for models in unit.models]
    # The rank and file carry a squad's special weapons.
    everyone = [kit for line in sorted(kits, key=len, reverse=True) for kit in line]
    holders = [(everyone, unit.gear), *zip(kits, (m.gear for m in unit.models), strict=True)]
    names = {item.name for item in unit.all_gear()}
    no_kit = {*filter(COUNTS_AS.fullmatch, names), *arms.ammunition(names)}
    for bearers, gear in holders:
        turns = cycle(bearers)
        for item in (one for one in gear if one.name not in no_kit):
            for kit in bearers if is_for_all(item, reading) else _some(turns, item, len(bearers)):
                kit.append(item.name)
    return [[tuple(kit) for kit in line] for line in kits]


def _some(turns: "cycle[list[str]]", item: Gear, bearers: int) -> list[list[str]]:
    return list(islice(turns, min(item.count or 1, bearers * (arms.MOST_WEAPONS + 1))))


def _base(
    models: Models, unit: RosterUnit, troop: Profile | None, sure: bool, reading: Reading
) -> Profile:
    """The standard troop, with the list's own characteristics and datafax in place of its own."""
    name, stats = models.name, _stats(models, reading)
    datafax = _own_datafax(models, unit, reading)
    if not (troop or datafax) and (said := counts_as(models, unit)):
        reading.faults.append(f"{name} cannot count as {said}, which is not a standard troop.")
    if not (troop or datafax or stats) and (arms.standard(name) or armour_named(name)):
        reading.faults.append(f"{name} is gear. Start its line with + to add it to a unit.")
    if troop and not sure:
        if datafax or (stats.keys() >= set(CHARACTERISTICS) and not reading.roster.system):
            # It is described in full, and has only a word in common with a standard troop.
            troop = None
        else:
            reading.notes.append(f"{name} counts as {title_of(troop)}.")
    base = troop or Profile(radius=OWN_VEHICLE_RADIUS if datafax else Profile().radius)
    datafax = datafax or base.datafax
    stats = {k: v for k, v in (base.stats | stats).items() if v or k in CHARACTERISTICS}
    needed: tuple[str, ...] = CHARACTERISTICS
    if datafax:
        needed = OF_A_CREW if datafax_for(datafax, reading).speeds else OF_A_WALKER
        stats.pop("W", None)
    if any(map(OF_A_DATAFAX.search, models.characteristics)):
        # Catalogues have a vehicle's armour, but neither its hit scores nor its damage tables.
        if not datafax:
            reading.unplayable.setdefault(name, "No datafax is known or given")
        else:
            reading.notes.append(f"{name} has the speeds and armour of its datafax here.")
    if missing := [stat for stat in needed if stat not in stats]:
        lacks = f"The profile lacks {listed(missing)}" if stats else "No profile is known or given"
        reading.unplayable.setdefault(name, lacks)
    changes = {"name": shortened(name, LONGEST_NAME), "stats": stats, "datafax": datafax}
    return base.model_copy(update=changes)


def _stats(models: Models, reading: Reading) -> dict[str, int]:
    others = (key for key in models.characteristics if key.lower() not in own.STATS)
    strange = (key for key in others if "type" not in key.lower() and not OF_A_DATAFAX.search(key))
    reading.unused += [f"{models.name}'s “{key}”" for key in strange]
    try:
        return own.stats_of(models.characteristics)
    except own.Unusable as why:
        reading.unplayable[models.name] = str(why)
        return {}


def _own_datafax(models: Models, unit: RosterUnit, reading: Reading) -> str:
    name = counts_as(models, unit) or models.name
    sheets = [profile for profile in reading.roster.profiles_of(name) if profile.kind == "Datafax"]
    if not sheets:
        return ""
    try:
        reading.datafaxes[key := f"own/{stem(name)}"] = own.datafax_of(sheets)
    except own.Unusable as why:
        reading.faults.append(f"The datafax of {name} cannot be used: {why}.")
        return ""
    return key


def _crewed(name: str, profiles: list[Profile], reading: Reading) -> list[Profile]:
    """Troops that are listed with vehicles are their crew, if there are seats for them."""
    vehicles = [profile for profile in profiles if profile.datafax]
    crew = [profile for profile in profiles if not profile.datafax]
    seats = sum(datafax_for(one.datafax, reading).crew * one.count for one in vehicles)
    if sum(one.count for one in crew) > seats:
        reading.unplayable[name] = "Vehicles and troops need a line each"
        return profiles
    skills = {stat: crew[0].stats[stat] for stat in OF_A_CREW if stat in crew[0].stats}
    manned = listed(dict.fromkeys(one.name for one in crew))
    reading.notes.append(f"{name} is crewed by {manned}, whose own gear is not used.")
    for one in crew:
        reading.unplayable.pop(one.name, None)
    return [one.model_copy(update={"stats": one.stats | skills}) for one in vehicles]
