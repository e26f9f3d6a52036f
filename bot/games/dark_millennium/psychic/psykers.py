"""The kinds of psyker, and what one is like during a battle."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from pydantic import BaseModel

from bot.tabletop.units import Profile

GODS = ("slaanesh", "tzeentch", "nurgle")
FORCE_WEAPONS = ("force-sword", "force-axe", "force-rod", "witch-blade")
HIGHEST_MASTERY = 4


@dataclass(frozen=True)
class Kind:
    title: str
    # No primary discipline means that of the psyker's god.
    primary: str | None
    tertiary: tuple[str, ...] = ()
    # A squad's mastery is capped by its models; a pack's is set by them.
    form: Literal["model", "squad", "pack"] = "model"
    # The entry that fixes its mastery level, if one does.
    mastery_from: str | None = None
    farseer: bool = False
    knows_all: bool = False
    waaagh: bool = False
    minded: bool = False
    resists_daemons: bool = False
    armed: bool = True


KINDS = {
    "librarian": Kind("Librarian", "librarian", ("inquisition", "adeptus")),
    "inquisitor": Kind("Inquisitor", "inquisition", ("librarian", "adeptus")),
    "grey-knights": Kind(
        "Grey Knights", "inquisition", ("librarian", "adeptus"), "squad", resists_daemons=True
    ),
    "prime-psyker": Kind("Prime Psyker", "adeptus"),
    "ancestor-lord": Kind("Ancestor Lord", "squat", ("adeptus",)),
    "weirdboy": Kind("Weirdboy", "ork", waaagh=True, resists_daemons=True),
    "warphead": Kind(
        "Warphead", "ork", mastery_from="warphead", waaagh=True, minded=True, resists_daemons=True
    ),
    "warlock": Kind("Warlock", "eldar"),
    "farseer": Kind("Farseer", "eldar", farseer=True),
    "chaos-magus": Kind("Chaos Magus", None, ("adeptus",)),
    "daemons": Kind("Daemon unit", None, form="pack", armed=False),
    "greater-daemon": Kind(
        "Greater Daemon", None, mastery_from="greater-daemons", knows_all=True, armed=False
    ),
    "hive-tyrant": Kind("Hive Tyrant or Patriarch", "tyranid", armed=False),
    "genestealer-magus": Kind("Genestealer Magus", "tyranid", ("adeptus",)),
}


class Psyker(BaseModel):
    kind: str
    # At the start of the battle. Losses can lower the level in use.
    mastery: int
    god: str | None = None
    weapon: str | None = None
    # How many powers to deal from each tertiary discipline.
    borrowed: dict[str, int] = {}
    minderz: bool = True
    # For each power given up to losses, the mastery level that brings it back.
    shed_at: dict[str, int] = {}
    # Who was near a Weirdboy at the last count. Empty before the first.
    crowd: str = ""

    # The rest lasts until the next psychic phase begins.
    used: list[str] = []
    silenced: bool = False
    stunned: bool = False
    waaagh: int = 0
    rampaged: bool = False

    @property
    def nature(self) -> Kind:
        return KINDS[self.kind]

    @property
    def primary(self) -> str:
        return self.nature.primary or str(self.god)

    def refresh(self) -> None:
        self.used, self.waaagh = [], 0
        self.silenced = self.stunned = self.rampaged = False


def casting_daemons(models: Iterable[Profile]) -> int:
    """Of Horrors, only the Pink count."""
    return sum("blue" not in profile.traits for profile in models)


def pack_mastery(daemons: int, to_a_level: int) -> int:
    return min(HIGHEST_MASTERY, -(-daemons // to_a_level))
