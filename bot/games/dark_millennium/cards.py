"""What the `play` table of a card's entry says about applying it."""

from functools import cache
from typing import Literal

from bot.compendium.books import load_book
from bot.compendium.entry import Data
from bot.games.dark_millennium.army.armoury import BOOK
from bot.tabletop.units import Unit

# Flesh is life or an exposed crewman. A gazer is of a brood that can hypnotise, and the unblessed
# are all but Nurgle's own. A marksman has a target within twice his range. Nerve can break.
Need = Literal[
    "eldar", "daemon", "brood", "gazer", "life", "flesh", "psyker", "unblessed", "marksman", "nerve"
]


class Power(Data):
    target: Literal[
        "self", "friend", "enemy", "around", "enemy-psyker", "enemy-psykers", "place"
    ] = "self"
    attack: bool = False
    vehicles: bool = True
    lasts: Literal["instant", "phase", "in-play", "lingers"] = "instant"
    template: bool = False
    travels: bool = False
    resisted: bool = False
    # It has no hit or test to roll a ward against, so one is rolled as it arrives.
    warded_at_once: bool = False
    stuns: bool = False
    withdrawable: bool = True
    outlives_caster: bool = False
    ends_with_target: bool = False
    squad_wide: bool = False
    recast: bool = False
    farseer_only: bool = False
    effect: str | None = None
    # What becomes of a victim that fails to resist it.
    leaves: str = ""

    # The rest is for the measured table.
    aim: Literal[
        "self",
        "around",
        "psyker",
        "psykers",
        "path",
        "model",
        "any-model",
        "unit",
        "unit-or-model",
        "spot",
        "gate",
        "line",
        "cone",
    ] = "self"
    by_touch: bool = False
    # What a model must be, to be affected.
    needs: tuple[Need, ...] = ()
    spares_friends: bool = False
    # A model counts as under its template only if more than half of it is.
    over_half: bool = False
    # Its workings as it takes effect, and as each later psychic phase begins.
    does: tuple[str, ...] = ()
    again: tuple[str, ...] = ()
    # The characteristic that resists it, and whether an equal roll fails.
    against: str = ""
    strictly_under: bool = False
    walkers_dodge: bool = False
    allows_armour: bool = True
    # Whether a dodge or a displacer field saves against it.
    allows_dodging: bool = True
    summons: str = ""
    # What it does to a model that comes into it: a hit, or what the players say.
    on_touch: Literal["", "hit", "ask"] = ""
    # It kills whatever it travels over, on a roll of the victim's Toughness.
    overwhelms: bool = False
    # The players say where its template goes as each turn begins.
    drifts: bool = False
    may_be_brief: bool = False
    pushable: bool = False
    pushes_templates: bool = False
    blocks: tuple[Literal["sight", "movement", "everything"], ...] = ()

    @property
    def picks(self) -> bool:
        """Whether it needs a target to be cast at all."""
        return self.aim in ("path", "model", "any-model", "unit", "unit-or-model", "psyker")

    def can_affect(self, unit: Unit) -> bool:
        return unit.present and (self.vehicles or not unit.is_vehicle)


class Strategy(Data):
    when: Literal["before-deployment", "before-enemy", "set-up", "deployment", "own-turn", "battle"]
    cancels: tuple[str, ...] = ()


class Faction(Data):
    barred_missions: tuple[str, ...] = ()
    barred_for_enemy: tuple[str, ...] = ()


@cache
def power(key: str) -> Power:
    return Power.model_validate(load_book(BOOK).entries[key].play)


@cache
def strategy(key: str) -> Strategy:
    return Strategy.model_validate(load_book(BOOK).entries[key].play)


@cache
def faction(key: str) -> Faction:
    return Faction.model_validate(load_book(BOOK).entries[key].play)


def deck(name: str) -> list[str]:
    return load_book(BOOK).deck(name)
