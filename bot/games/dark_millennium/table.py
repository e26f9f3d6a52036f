"""The facts of the table that only this game needs."""

from collections.abc import Sequence
from typing import Literal, Protocol

from bot.compendium.entry import Entry
from bot.engine.form import Form
from bot.games.dark_millennium.battle import Battle
from bot.games.dark_millennium.psychic.casts import Aim, Cast, InPlay
from bot.tabletop.table import Table
from bot.tabletop.units import Model, Unit

Fate = Literal["unharmed", "wounded", "killed"]
# The rows of the Waaagh! power table, by the names of their figures.
Crowd = Literal["gretchin", "few_orks", "some_orks", "many_orks"]


def fate_of(unit: Unit) -> Fate:
    if not unit.alive:
        return "killed"
    return "wounded" if unit.hurt or unit.models < unit.size else "unharmed"


def minderz_of(battle: Battle, warphead: Unit) -> list[Model]:
    """Alive or dead. A force that was entered by hand lists none."""
    own = (unit for unit in battle.units.values() if unit.seat == warphead.seat)
    return [m for unit in own for m in unit.members if "minder" in unit.profile_of(m).traits]


class BattleTable(Table, Protocol):
    def why_not_aim(self, caster: Unit, power: str) -> str: ...

    def least_force(self, caster: Unit, power: str) -> int:
        """The least that is worth paying for it."""

    def aim(self, form: Form, caster: Unit, power: str, force: int) -> Aim: ...

    def rebound(self, form: Form, cast: Cast, distance: int) -> Aim | None:
        """What a reflected power meets, unless it falls short."""

    def may_reach(self, one: InPlay, psykers: Sequence[Unit], reach: int) -> bool:
        """Whether to offer something that needs a template within reach of one of these."""

    def proviso(self, reach: int) -> str:
        """What a player must check for himself before he plays such a card."""

    def greenskins_fought(self, form: Form) -> bool: ...

    def crowd(self, form: Form, weirdboy: Unit, rule: Entry) -> Crowd | None: ...

    def has_minderz(self, form: Form, warphead: Unit) -> bool: ...

    def is_crewman(self, form: Form, target: Unit | None) -> bool: ...

    def commanders_fate(self, form: Form, side: int) -> Fate:
        """Of the commander whom this side hunts."""

    def broke_through(self, form: Form, side: int) -> bool: ...

    def holds_objective(self, form: Form, side: int, mission: Entry) -> bool: ...

    def killed_in_melee(self, form: Form, side: int) -> int: ...

    def wrecks_near_home(self, form: Form, side: int, reach: int) -> int: ...
