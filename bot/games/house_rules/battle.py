"""What a game of the house rules remembers."""

from typing import Any

from pydantic import BaseModel

from bot.editions.battle import Battle
from bot.editions.datasheets.sheet import Weapon
from bot.editions.datasheets.stats import ORDER
from bot.editions.rules.records import Lasting
from bot.editions.rules.rule import Deed
from bot.engine.play import Play
from bot.games.house_rules.movement import terrain
from bot.games.house_rules.tables.sequence import SEQUENCES, Sequence
from bot.tabletop.modes import MEASURED
from bot.tabletop.units import Model, Unit

BOOK = "house-rules"
# These last until the end of the turn in which their unit is next activated.
PASSING = ("pinned", "shaken", "stunned")
STILL: tuple[Deed, ...] = ("move", "advance", "charge")
BANS: dict[str, tuple[Deed, ...]] = {
    "pinned": (*STILL, "overwatch"),
    "stunned": STILL,
    "immobilised": STILL,
    "regrouped": ("advance", "charge"),
}
LOST, SURGE, BONUSES = "lost", "warp-surge", "order-bonuses"


class Pools(BaseModel):
    casting: int = 0
    dispelling: int = 0

    def shrink(self, dice: int) -> "Pools":
        """Returns what they lost."""
        lost = Pools(casting=min(dice, self.casting), dispelling=min(dice, self.dispelling))
        self.casting -= lost.casting
        self.dispelling -= lost.dispelling
        return lost

    def regain(self, lost: "Pools") -> None:
        self.casting += lost.casting
        self.dispelling += lost.dispelling

    def __str__(self) -> str:
        return f"{self.casting} to cast, {self.dispelling} to dispel"


class Fray(Battle):
    """The bag is not stored: it holds a token for each living unit that has none beside it."""

    book = terrain_book = BOOK
    characteristics = ORDER
    round_word = "turn"

    # The units that have a token beside them.
    acted: list[int] = []
    # Those of them whose activation is under way.
    acting: list[int] = []
    # The side whose token has been drawn, and not yet given to a unit.
    in_hand: int | None = None
    # By side.
    pools: list[Pools] = [Pools(), Pools()]
    # The units whose psykers have not yet been taken from the pools.
    psykers: list[int] = []
    # The dice that were taken for each of the others in this turn.
    mourned: dict[int, Pools] = {}
    # The officer of each unit that has been given an order in this turn.
    ordered: dict[int, int] = {}
    # The models of vehicles.
    exploded: list[int] = []
    # Which of the turn's rounds of close combat is being fought.
    combat_round: int = 0
    # The squad of each character, where it is settled for the rest of the turn: as those rounds
    # began, so that pile-ins and losses change nothing, or as his player said on their own table.
    bonds: dict[int, int | None] = {}

    @property
    def sequence(self) -> Sequence:
        return SEQUENCES[self.mode or MEASURED]

    @property
    def moment(self) -> str:
        shared = self.phase == "start" or "combat" in self.phase
        return (
            f"Turn {self.round}: {self.phase}" if shared and not self.finished else super().moment
        )

    def waiting(self, side: int) -> list[Unit]:
        return [unit for unit in self.units_of(side) if unit.alive and unit.id not in self.acted]

    def tokens(self, side: int) -> int:
        """Those in the bag."""
        return max(0, len(self.waiting(side)) - (self.in_hand == side))

    def mark(self, unit: Unit, key: str, source: str = "", **effect: Any) -> None:
        """Put a unit in a state that /adjust can end, such as being pinned."""
        new = Lasting(source=source or key, key=key, unit=unit.id, bans=BANS.get(key, ()), **effect)
        same = [old for old in self.lasts(key, unit) if old.source == new.source and key != LOST]
        # In place, since /adjust works on a view that shares this list.
        self.effects[:] = [*(old for old in self.effects if old not in same), new]

    def losses(self, unit: Unit) -> list[str]:
        """The names of the weapons and powers that it has lost."""
        return [effect.source.removesuffix(f" {LOST}") for effect in self.lasts(LOST, unit)]

    def lose(self, unit: Unit, name: str) -> None:
        self.mark(unit, LOST, f"{name} {LOST}")

    def arms(self, model: Model) -> list[Weapon]:
        arms = super().arms(model)
        for mount in self.losses(self.units[model.unit]):
            for setting in dict.fromkeys(weapon for weapon in arms if weapon.mount == mount):
                arms.remove(setting)
        return arms

    def is_inert(self, unit: Unit) -> bool:
        """A vehicle or building that cannot fight back."""
        return unit.is_vehicle and not any(profile.stats.get("WS") for profile in unit.profiles)

    def has_charged(self, unit: Unit) -> bool:
        """It counts for the first round of combat only."""
        return self.combat_round == 1 and self.conduct(unit).charged is not None

    def cover(self, firer: Model, target: Unit) -> str:
        saves = [terrain.cover_save(self, model, firer) for model in target.living]
        return "terrain" if 2 * sum(map(bool, saves)) >= len(saves) else ""

    def condition(self, unit: Unit) -> str:
        if not unit.alive:
            return unit.lost_word
        states = (
            e.source for e in self.effects if e.key not in ("", BONUSES) and e.unit == unit.id
        )
        has_acted = unit.id in self.acted and not self.finished
        acted = ("acting" if unit.id in self.acting else "acted") * has_acted
        return ", ".join(filter(None, (super().condition(unit), *states, acted)))


Action = Play[Fray]


def forbid_charge(battle: Battle, unit: Unit, why: str) -> None:
    battle.effects.append(Lasting(source=why, unit=unit.id, bans=("charge",), until="turn-end"))
