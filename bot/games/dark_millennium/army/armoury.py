"""What a 2nd edition profile, weapon and datafax can say."""

from functools import cache
from typing import Literal

from bot.compendium.books import load_book
from bot.compendium.entry import Data

BOOK = "dark-millennium"

# A profile may also have "Sv" for its armour and "Field" for an unmodified save. A vehicle has its
# crew's BS, T, I and Ld, and a walker all but T and W as its own. A gun in a battery has its
# crew's profile, with a wound for each crewman.
CHARACTERISTICS = ("M", "WS", "BS", "S", "T", "W", "I", "A", "Ld")
SPEEDS = ("slow", "combat", "fast")

Trait = Literal[
    "aegis",
    "blue",
    "brood",
    "crewed",
    "daemon",
    "dreadnought",
    "elusive",
    "fear",
    "fearless",
    "flak",
    "gretchin",
    "large",
    "madboy",
    "marine",
    "minder",
    "motorised",
    "nurgle",
    "ork",
    "servitor",
    "skimmer",
    "spawn",
    "standard",
    "targeter",
    "terminator",
    "terror",
    "unliving",
]
WeaponTrait = Literal[
    "pistol",
    "heavy",
    # A heavy weapon that may fire after a move.
    "mobile",
    # It blows up on three jams at once.
    "volatile",
    "melee",
    "two-handed",
    "parry",
    "rapid",
    "force",
    # The special rules of a Space Marine Dreadnought's arms.
    "steady",
    "salvo",
    "aimed",
    "tear",
]
Damage = Literal[
    "none", "shaken", "weapon", "crew", "slowed", "swerves", "immobilised", "destroyed", "explodes"
]


class Weapon(Data):
    name: str
    # With neither range nor template, it is for hand-to-hand alone.
    short: float = 0
    long: float = 0
    hit_short: int = 0
    hit_long: int = 0
    # None means the wielder's.
    strength: int | None = None
    damage: str = "1"
    save_modifier: int = 0
    # Only if it is not the usual sum for this strength and damage.
    penetration: str = ""
    sustained: int = 0
    # The radius of its blast marker.
    blast: float = 0
    template: Literal["", "hand_flamer", "flamer", "heavy_flamer"] = ""
    # Linked barrels roll once to hit, and each scores the hit.
    linked: int = 1
    # Weapons with the same mount are one gun's settings or missiles: just one of them fires.
    mount: str = ""
    traits: tuple[WeaponTrait, ...] = ()

    @property
    def shoots(self) -> bool:
        return bool(self.long or self.template)

    @property
    def is_heavy(self) -> bool:
        return "heavy" in self.traits or "mobile" in self.traits


class Location(Data):
    name: str
    # The D6 scores that hit it.
    on: tuple[int, ...]
    front: int
    side: int
    # The result of each D6 score on its damage table, from 1 to 6.
    table: tuple[Damage, Damage, Damage, Damage, Damage, Damage]


class Datafax(Data):
    name: str
    # Slow, combat and fast. A walker has none, and moves as troops do.
    speeds: tuple[float, float, float] | None = None
    ram: int
    crew: int = 1
    enclosed: bool = True
    # Neither a transport nor a squad on bikes has to join the army's squadrons.
    role: Literal["", "transport", "bike"] = ""
    locations: tuple[Location, ...]


@cache
def bundled_weapon(key: str) -> Weapon:
    """An entry that is `like` another starts from that weapon's profile."""
    entry = load_book(BOOK).entries[key]
    play = dict(entry.play)
    like = bundled_weapon(play.pop("like")).model_dump() if "like" in play else {}
    # A force weapon's figures are what a spent Force card adds, not its own profile.
    own = () if "force" in play.get("traits", ()) else Weapon.model_fields
    figures = {name: value for name, value in entry.figures.items() if name in own}
    return Weapon.model_validate({**like, "name": entry.title, **figures, **play})


@cache
def bundled_datafax(key: str) -> Datafax:
    entry = load_book(BOOK).entries[key]
    assert entry.chart
    speeds = [entry.figures[speed] for speed in SPEEDS if speed in entry.figures]
    return Datafax(
        name=entry.profiles[0].name,
        ram=entry.number("ram"),
        crew=entry.number("crew"),
        locations=tuple(_location(*map(str, row)) for row in entry.chart.rows),
        **{"speeds": speeds or None, **entry.play["datafax"]},
    )


def _location(name: str, scores: str, front: str, side: str, results: str) -> Location:
    low, _, high = scores.partition("-")
    on = range(int(low), int(high or low) + 1)
    return Location.model_validate(
        {"name": name, "on": on, "front": front, "side": side, "table": results.split(", ")}
    )
