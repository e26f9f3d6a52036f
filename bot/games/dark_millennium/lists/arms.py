"""The weapons that a list names, and how they go with a troop's usual ones."""

import re
from collections.abc import Iterable, Sequence

from bot.games.dark_millennium.army.armoury import Weapon, bundled_weapon
from bot.games.dark_millennium.army.wargear import weapon_named
from bot.games.dark_millennium.lists.own import Unusable, unread, weapon_of
from bot.games.dark_millennium.lists.reading import Reading
from bot.tabletop.rosters.roster import Profile, stem

MOST_WEAPONS = 12
MARINE_DREADNOUGHT = "space-marine-dreadnought"
# What catalogues add to a weapon's name.
ASIDES = re.compile(r" #\d+$| for (the )?squad$| ?\(.*\)$", re.IGNORECASE)
SWAPS = (
    re.compile(r"(?P<new>.+) (?:instead of|in place of|replaces|replacing) (?P<old>.+)"),
    re.compile(r"swap (?P<old>.+) for (?P<new>.+)"),
)


def swap_in(name: str) -> tuple[str, str] | None:
    found = next(filter(None, (swap.fullmatch(name.lower()) for swap in SWAPS)), None)
    return (found["old"], found["new"]) if found else None


def standard(name: str, datafax: str = "") -> tuple[str, ...]:
    name = ASIDES.sub("", name)
    arm = weapon_named(f"dreadnought {name}") if datafax == MARINE_DREADNOUGHT else ()
    # "Frag and krak grenades" is read as two things.
    return arm or weapon_named(name) or weapon_named(f"{name} grenade")


def keys_for(name: str, datafax: str, reading: Reading) -> tuple[str, ...]:
    """The list's own profile comes first. A gun with several settings has a key for each."""
    bundled = standard(name, datafax)
    profiles = [profile for profile in reading.roster.profiles_of(name) if profile.is_weapon]
    if not profiles or (reading.roster.system and bundled[1:]):
        return bundled
    like = bundled[0] if len(bundled) == len(profiles) == 1 else ""
    mount = stem(name) if profiles[1:] else ""
    keys = (_own(profile, like, mount, reading) for profile in profiles[:MOST_WEAPONS])
    return tuple(filter(None, keys)) or bundled


def _own(profile: Profile, like: str, mount: str, reading: Reading) -> str:
    usual = bundled_weapon(like) if like else None
    try:
        weapon = weapon_of(profile, usual, mount)
    except Unusable as why:
        instead = " The standard one is used." if usual else ""
        reading.notes.append(f"The profile of {profile.name} is not used: {why}.{instead}")
        return ""
    reading.unused += [f"{profile.name}'s “{part}”" for part in unread(profile)]
    # Catalogues spell out the usual penetration, which makes no new weapon.
    spelt_out = {"penetration": usual.penetration} if usual and reading.roster.system else {}
    if weapon.model_copy(update=spelt_out) == usual:
        return like
    key = "/".join(dict.fromkeys(("own", stem(profile.of), stem(profile.name), like))).rstrip("/")
    reading.weapons[key] = weapon
    return key


def ammunition(names: Iterable[str]) -> set[str]:
    """Those that are only a setting of another among them, as krak missiles are of a launcher."""
    keys = {name: standard(name) for name in names}
    settings = {(key,) for gun in keys.values() if gun[1:] for key in gun}
    return {name for name in keys if keys[name] in settings}


def is_grenade(key: str) -> bool:
    return bool(re.search(r"(grenade|bomb)\b", key)) and not key.startswith("launched")


def kept(usual: Sequence[str], named: Sequence[str], reading: Reading) -> list[str]:
    """A named weapon takes the place of the usual gun, pistol or blade. Grenades only add."""

    def sort(key: str) -> str:
        weapon: Weapon = reading.weapons.get(key) or bundled_weapon(key)
        if is_grenade(key):
            return key
        return "pistol" if "pistol" in weapon.traits else "gun" if weapon.shoots else "blade"

    replaced = set(map(sort, named))
    return [key for key in usual if sort(key) not in replaced]
