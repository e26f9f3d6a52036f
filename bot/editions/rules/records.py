"""What a battle remembers: what each unit has done, the effects that last, and points won."""

from typing import Literal

from pydantic import BaseModel

from bot.editions.rules.modifiers import Modifier, Stat
from bot.editions.rules.rule import Case, Deed
from bot.engine.scene import Shown

Pace = Literal["", "stayed", "moved", "advanced", "fell back", "arrived", "charged", "piled in"]
# "battle-start" comes before deployment. "arriving", "advancing" and "charging" come before
# their dice, and a charge is "declared" before Overwatch.
# "moved" follows every kind of move, and "attacked" every volley and round of blows.
# A destroyed unit is "restored" when the players correct its loss.
MomentKind = Literal[
    "battle-start", "round-start", "turn-start", "phase-start",
    "phase-end", "turn-end", "round-end", "battle-end",
    "arriving", "advancing", "declared", "charging", "moved", "attacked", "destroyed", "restored",
]  # fmt: skip


class Force(BaseModel):
    title: str
    faction: str = ""
    command_points: int = 0


class Conduct(Shown):
    """A unit's turn so far."""

    # That of its movement phase, and how far it went.
    pace: Pace = ""
    inches: float = 0
    disembarked: bool = False
    fired: bool = False
    # Whom it shot at.
    targets: tuple[int, ...] = ()
    fired_overwatch: bool = False
    tried_charge: bool = False
    # The first unit that its charge reached, and then all that it was declared at.
    charged: int | None = None
    declared: tuple[int, ...] = ()
    fought: bool = False
    # The powers that it has tried, and how many it has tried to deny.
    cast: tuple[str, ...] = ()
    denied: int = 0
    slain: int = 0

    @property
    def moved(self) -> bool:
        return self.disembarked or self.pace not in ("", "stayed")


class Lasting(Shown):
    """An effect that holds until a moment. It may carry modifiers and bans, or just be there."""

    # What players know it as.
    source: str
    # An entry, whose rules are in force meanwhile.
    key: str = ""
    # Whom it is on. With neither, it is on everyone.
    unit: int | None = None
    side: int | None = None
    # The one model of that unit that it is for.
    model: int | None = None
    modifiers: dict[Stat, Modifier] = {}
    # Its modifiers are for the enemies who attack the unit.
    against: bool = False
    bans: tuple[Deed, ...] = ()
    # It ends at the next such moment: of that side's turn and of that phase, if they are given.
    until: MomentKind = "battle-end"
    whose: int | None = None
    phase: str = ""

    def is_on(self, case: Case) -> bool:
        unit = case.other if self.against else case.unit
        if self.model and case.model and case.model.id != self.model:
            return False
        return bool(unit and self.unit in (None, unit.id) and self.side in (None, unit.side))


class Award(Shown):
    side: int
    points: int
    why: str
    # The unit whose destruction earned it.
    unit: int | None = None
