"""What the measured battle remembers of each unit and model, besides place and wounds."""

from itertools import compress
from typing import Literal

from pydantic import BaseModel

from bot.engine.scene import Marker, Point, Shown, centre
from bot.tabletop.battlefield import Battlefield
from bot.tabletop.movement.marching import March
from bot.tabletop.units import Model, Unit

Phase = Literal["", "movement", "shooting", "hand-to-hand", "psychic", "rally"]
# A compulsory move is a rush or a bolt, which do not bar the side's charges as a chosen one does.
Pace = Literal["", "rushed", "bolted", "moved", "ran", "charged"]
Arrival = Literal["home", "flank", "flank-waiting", "teleport", "reinforcement", "aboard"]

# When a mark wears off. The first two wait for the turn of the model's own side.
Moment = Literal["movement-begins", "shooting-ends", "combat-ends", "psychic-begins", "never"]
MarkKind = Literal[
    # Of a weapon, which `of` names.
    "jammed",
    "wrecked",
    # Of a vehicle.
    "rattled",
    "slowed",
    "swerving",
    "immobilised",
    "crewman lost",
    # For the next hand-to-hand phase.
    "charging",
    "over an obstacle",
    "empowered",
    "tearing",
    "afraid",
    "tested for terror",
    # From powers and cards.
    "astray",
    "pinned",
    "prone",
    "stunned",
    "mesmerised",
    "stupefied",
    "spawn",
    "inspired",
    "special issue",
]
# Those worth a word on a unit's label.
VISIBLE = (
    "jammed",
    "rattled",
    "slowed",
    "swerving",
    "immobilised",
    "pinned",
    "stunned",
    "mesmerised",
    "stupefied",
    "spawn",
)


class Conduct(BaseModel):
    """What a unit has done since its side's turn began."""

    ordered: bool = False
    pace: Pace = ""
    # How much of its move it spent, which gives a vehicle's speed.
    spent: float = 0
    # How far each model that moved really went.
    travelled: dict[int, float] = {}
    fired: bool = False
    overwatch: bool = False
    # Its player has said which way it faces.
    turned: bool = False
    fled: bool = False
    # The players' own modifier to its shooting.
    to_hit: int = 0


class Nerve(BaseModel):
    """A unit's losses and tests in the turn under way, whoever's that is."""

    lost: int = 0
    tested: bool = False
    used_standard: bool = False


class Mark(Shown):
    kind: MarkKind
    until: Moment = "never"
    of: str = ""


class Casualty(Shown):
    model: int
    # The side that slew it hand-to-hand, if one did.
    in_melee_by: int | None = None


class Records(Battlefield):
    phase: Phase = ""
    # The unit that is taking a turn of its own, if one is.
    alone: int | None = None
    conducts: dict[int, Conduct] = {}
    nerves: dict[int, Nerve] = {}
    marks: dict[int, list[Mark]] = {}
    # How each unit in reserve will come on.
    arrivals: dict[int, Arrival] = {}
    # The transport that each unit last embarked on.
    rides: dict[int, int] = {}
    # Where each crew that fled left its gun.
    abandoned: dict[int, Point] = {}
    casualties: list[Casualty] = []
    # How many of the casualties have been reckoned with. The rest can still be saved.
    reckoned: int = 0
    counters: list[Marker] = []
    # The side not shooting has said that it will interrupt no more in this phase.
    waived: bool = False
    greenskins_fought: bool = False

    def conduct(self, unit: Unit) -> Conduct:
        return self.conducts.get(unit.id) or Conduct()

    def note_conduct(self, unit: Unit, **conduct: object) -> None:
        self.conducts[unit.id] = self.conduct(unit).model_copy(update=conduct)

    def note_move(self, unit: Unit, march: March, pace: Pace) -> None:
        # A step through The Gate is no faster for the ground that it skips.
        went = dict.fromkeys(march.spots, round(min(march.length, march.cost), 1))
        travelled = self.conduct(unit).travelled | went
        self.note_conduct(unit, pace=pace, spent=march.cost, travelled=travelled)

    def has_moved(self, model: Model) -> bool:
        return model.id in self.conduct(self.unit_of(model)).travelled

    def nerve(self, unit: Unit) -> Nerve:
        return self.nerves.setdefault(unit.id, Nerve())

    def mark(self, model: Model, kind: MarkKind, until: Moment = "never", of: str = "") -> None:
        self.marks.setdefault(model.id, []).append(Mark(kind=kind, until=until, of=of))

    def marked(self, model: Model, kind: MarkKind, of: str | None = None) -> list[Mark]:
        marks = self.marks.get(model.id, ())
        return [mark for mark in marks if mark.kind == kind and of in (None, mark.of)]

    def unmark(self, model: Model, *marks: Mark) -> None:
        for mark in marks:
            self.marks[model.id].remove(mark)

    def wear_off(self, moment: Moment, side: int | None = None) -> None:
        """A turn that one unit takes alone is no turn for the rest of its side."""
        for model, marks in list(self.marks.items()):
            unit = self.unit_of(self.model(model))
            if side is None or (side == unit.side and self.alone in (None, unit.id)):
                marks[:] = [mark for mark in marks if mark.until != moment]
            if not marks:
                del self.marks[model]

    def unit_of(self, model: Model) -> Unit:
        return self.units[model.unit]

    def by_itself(self, model: Model) -> Unit:
        """Its unit as if it had no other model, for rules that ask about units."""
        return self.unit_of(model).model_copy(update={"members": [model]})

    def ride_of(self, unit: Unit) -> Unit | None:
        return self.units[self.rides[unit.id]] if self.arrivals.get(unit.id) == "aboard" else None

    def passengers(self, transport: Unit) -> list[Unit]:
        riders = (self.units[unit] for unit, ride in self.rides.items() if ride == transport.id)
        return [unit for unit in riders if unit.alive and unit.absent and self.ride_of(unit)]

    def guns_left_by(self, battery: Unit) -> Point | None:
        """The middle of those that its living crews abandoned."""
        guns = [self.abandoned[crew.id] for crew in battery.living if crew.id in self.abandoned]
        return centre(guns) if guns else None

    def acting(self, side: int) -> list[Unit]:
        units = self.units_of(side)
        return [unit for unit in units if unit.alive and self.alone in (None, unit.id)]

    def strike_off_the_living(self) -> None:
        """Models that were saved are casualties no longer."""
        dead = [not self.model(casualty.model).alive for casualty in self.casualties]
        self.casualties = list(compress(self.casualties, dead))
        self.reckoned = sum(dead[: self.reckoned])

    def fresh_casualties(self) -> list[Model]:
        fallen = (self.model(casualty.model) for casualty in self.casualties[self.reckoned :])
        return [model for model in fallen if not model.alive]
