"""The vocabulary of an entry's `play.effects`."""

from functools import cache
from typing import Literal

from bot.compendium.entry import Data
from bot.games.netepic.armies.catalogue import Amount, bundled, keys_with

# Added to the figure of the same name.
Bonus = Literal["caf", "move", "hit", "be hit", "dice", "tsm", "save", "morale", "initiative"]
# In place of the stand's own figure, if they are better.
Figure = Literal["armour", "fixed save", "psychic save", "hits on", "morale value", "charge rate"]
Knack = Literal[
    # Moving and orders
    "move times",
    "infiltration",
    "forward deployment",
    "deep strike",
    "on foot",
    "no first fire",
    "no advance",
    "no objectives",
    "changes orders",
    "late orders",
    "hunts",
    "advances",
    # Shooting and being shot
    "volleys",
    "quickdraw",
    "fire on the fly",
    "sniper",
    "hq",
    "seen within",
    "regeneration",
    # Close combat
    "combat dice",
    "extra combat dice",
    "reroll up to",
    "reroll",
    "elite",
    "never outnumbered",
    "combat wounds",
    "daemon hunter",
    # Morale
    "fearless",
    "steadfast",
    "morale reroll",
    "fear",
    "terror",
    # It rests on a rule that no source gives, and is shown for the players to settle.
    "reminder",
]
# Each is the name of one rule of the book, which its entry explains.
Oddity = Literal[
    "avenged",
    "battle howl",
    "blinks",
    "boomerang",
    "break rerolls",
    "breaks off",
    "calms",
    "clumsy",
    "confusion",
    "dread",
    "duplication",
    "elusive",
    "flak",
    "force field",
    "frenzy",
    "homicidal",
    "impostor",
    "manglers",
    "many hits",
    "marksman",
    "missile",
    "mourned",
    "mutates",
    "or barrage",
    "plague",
    "plasma",
    "psychic shots",
    "range bands",
    "relic",
    "retribution",
    "rings",
    "sappers",
    "scream",
    "second sight",
    "seizures",
    "sensorium",
    "siege",
    "soulless",
    "spoil",
    "spotter",
    "unnerving",
    "vengeance",
    "waaagh",
    "war howl",
    "warp wave",
    "wary",
    "watchful",
    "withers",
]
Gives = Bonus | Figure | Knack | Oddity
Place = Literal["in cover", "in woods", "at a building", "on snow"]
When = (
    Place
    | Literal[
        "",
        "charging",
        "after a charge",
        "first fire",
        "not first fire",
        "winning",
        "aimed at",
        "shelled",
    ]
)


class Gift(Data):
    gives: Gives
    # A number or a figure's name, with a minus before it for a penalty.
    by: Amount = 1
    to: Literal["self", "card", "friends", "enemies", "everyone"] = "self"
    # One stand in reach does for its detachment, unless it is for `each` in reach.
    within: Amount = 0
    each: bool = False
    sight: bool = False
    # A stand's tags are its key, class, traits, abilities, race and faction.
    # It needs all of `who`, and its foe any of `against`.
    who: frozenset[str] = frozenset()
    against: frozenset[str] = frozenset()
    # The race of the enemy army.
    facing: str = ""
    when: When = ""
    # The moment of a reminder.
    at: str = ""


@cache
def gifts_of(abilities: tuple[str, ...]) -> dict[Gives, list[tuple[str, Gift]]]:
    """By what they give, each with the key of its entry."""
    gifts: dict[Gives, list[tuple[str, Gift]]] = {}
    for key in abilities:
        for gift in map(Gift.model_validate, bundled(key).play["effects"]):
            gifts.setdefault(gift.gives, []).append((key, gift))
    return gifts


@cache
def shared() -> frozenset[Gives]:
    """What any stand can give to another."""
    everything = gifts_of(tuple(keys_with("effects"))).values()
    return frozenset(gift.gives for gifts in everything for _, gift in gifts if gift.to != "self")
