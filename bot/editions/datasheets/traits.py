"""What a model is: its unit type, its keywords and the special rules that the bot knows by name."""

import re
from collections.abc import Iterable

from bot.editions.datasheets.reading import Reading, plain
from bot.tabletop.rosters.roster import Characteristics, stem

TYPES = (
    *("infantry", "character", "vehicle", "monster", "swarm", "beast", "cavalry", "artillery"),
    *("bike", "biker", "jetbike", "jump", "jump pack", "jet pack", "fly", "flyer", "titanic"),
    *("walker", "tank", "fast", "skimmer", "open-topped", "transport", "heavy", "super-heavy"),
    *("monstrous creature", "building", "fortification", "daemon", "psyker", "imperium"),
)
RULES = (
    *("warlord", "independent character", "deep strike", "assault vehicle", "split fire"),
    *("fearless", "stubborn", "and they shall know no fear", "relentless", "hammer of wrath"),
    *("adamantium will", "eternal warrior", "move through cover", "furious charge", "rage"),
    *("voice of command", "senior officer", "warp storm", "summoned", "troops", "teleport strike"),
)
KNOWN = {stem(trait): trait for trait in (*TYPES, *RULES)}
IMPLIED = {
    "monstrous creature": ("monster",),
    "independent character": ("character",),
    "senior officer": ("voice of command",),
    "teleport strike": ("deep strike",),
    "walker": ("vehicle",),
    "tank": ("vehicle",),
    "bike": ("biker",),
    "jetbike": ("biker", "fly"),
    "jump": ("jump pack", "fly"),
    "jump pack": ("fly",),
    "skimmer": ("fly",),
    "flyer": ("fly",),
    "fortification": ("building",),
}
BODIES = ("infantry", "vehicle", "monster", "biker", "swarm", "beast", "cavalry", "building")
ARRIVES = re.compile(r"set (it|them|this \w+|up this \w+) (up )?anywhere on the battlefield")
RADII = {"titanic": 2.5, "walker": 1.2, "building": 2, "vehicle": 1.5, "monster": 1.2, "biker": 0.8}
ON_FOOT = 0.5


def known(name: str) -> str | None:
    return KNOWN.get(stem(re.sub(r"^faction: | infantry$| ?\(.*", "", plain(name).lower())))


def traits_of(
    characteristics: Characteristics, names: Iterable[str], texts: str, stats: dict[str, int]
) -> tuple[str, ...]:
    """`names` are its keywords and gear, and `texts` what its abilities say."""
    typed = " ".join(value for key, value in characteristics.items() if "type" in key.lower())
    traits = [trait for trait in (*TYPES, *RULES) if f" {stem(trait)} " in f" {stem(typed)} "]
    traits += filter(None, map(known, names))
    traits += ["deep strike"] * bool(ARRIVES.search(texts))
    traits += ["vehicle"] * ("Front" in stats) + ["walker"] * ("Front" in stats and "WS" in stats)
    traits += [implied for trait in traits for implied in IMPLIED.get(trait, ())]
    traits += ["infantry"] * (not any(body in traits for body in BODIES))
    return tuple(dict.fromkeys(traits))


def radius_of(traits: tuple[str, ...]) -> float:
    return next((radius for trait, radius in RADII.items() if trait in traits), ON_FOOT)


def move_of(traits: tuple[str, ...], reading: Reading) -> int:
    """7th edition has no Move characteristic: the unit type says how far a model goes."""
    rule = reading.entry("movement")
    kinds = ("building", "walker", "heavy", "vehicle", "jump_pack", "biker", "beast", "cavalry")
    return rule.number(next((one for one in kinds if one.replace("_", " ") in traits), "infantry"))
