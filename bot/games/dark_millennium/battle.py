"""The state of a Dark Millennium battle."""

from typing import Literal

from pydantic import BaseModel

from bot.engine.play import Play
from bot.engine.scene import Marker, Point, Scene, Shape, Traces
from bot.games.dark_millennium.army.armoury import (
    BOOK,
    CHARACTERISTICS,
    Datafax,
    Weapon,
    bundled_datafax,
)
from bot.games.dark_millennium.army.arms import Arm, arms_of
from bot.games.dark_millennium.measured.records import VISIBLE
from bot.games.dark_millennium.psychic.psychics import Psychics
from bot.tabletop.movement.marching import March
from bot.tabletop.units import Model, Unit

Stage = Literal["muster", "deal", "prepare", "deploy", "turn", "psychic", "debrief", "scoring"]

STAGES = {
    "muster": "Mustering",
    "deal": "Dealing",
    "prepare": "Before deployment",
    "deploy": "Deployment",
    "debrief": "After the battle",
    "scoring": "After the battle",
}

WARP_DECK, WARP_DISCARDS = "warp-deck", "warp-discards"
STRATEGY_DECK, STRATEGY_PLAYED = "strategy-deck", "strategy-played"
MISSION_DECK, MISSIONS_SHOWN = "mission-deck", "missions-shown"
FORGOTTEN = "forgotten"


def warp_hand(side: int) -> str:
    return f"warp/{side}"


def mission_hand(side: int) -> str:
    return f"mission/{side}"


def strategy_hand(seat: int) -> str:
    return f"strategy/{seat}"


def discipline_deck(discipline: str) -> str:
    return f"discipline/{discipline}"


def secret_powers(psyker: Unit) -> str:
    return f"secret/{psyker.id}"


def shown_powers(psyker: Unit) -> str:
    return f"shown/{psyker.id}"


def shed_powers(psyker: Unit) -> str:
    """Given up as a unit's mastery fell, and taken back if its models return."""
    return f"shed/{psyker.id}"


def stored_force(psyker: Unit) -> str:
    return f"weapon/{psyker.id}"


class Force(BaseModel):
    title: str
    faction: str
    points: int = 0
    # It came as a whole list, rather than unit by unit.
    listed: bool = False
    # Its player said that it has psykers, so the game waits until they are entered.
    psychic: bool = False
    leadership_bonus: int = 0
    weapons: dict[str, Weapon] = {}
    datafaxes: dict[str, Datafax] = {}


class Army(BaseModel):
    """What a side has gained so far."""

    rating_bonus: int = 0
    forced_march: bool = False
    has_begun_deploying: bool = False
    has_deployed: bool = False
    # Victory points that the players added or took away.
    adjustment: int = 0
    mission: str | None = None
    mission_bonus: int | None = None


class Battle(Psychics):
    book = BOOK
    characteristics = (*CHARACTERISTICS, "Sv", "Field")

    stage: Stage = "muster"
    forces: dict[int, Force] = {}
    armies: tuple[Army, Army] = (Army(), Army())
    turn: int = 0
    first: int = 0
    active: int = 0
    passes: int = 0

    @property
    def last_turn(self) -> int:
        return self.figure("game-length", "turns")

    @last_turn.setter
    def last_turn(self, turn: int) -> None:
        self.settings.setdefault("game-length", {})["turns"] = turn

    def points(self, seat: int) -> int:
        """What the force was said to cost, or what its listed units add up to if that is more."""
        listed = sum(unit.points for unit in self.units.values() if unit.seat == seat)
        return max(self.forces[seat].points, listed)

    def powers(self, psyker: Unit) -> list[str]:
        return sorted(self.cards(secret_powers(psyker)) + self.cards(shown_powers(psyker)))

    def arms(self, model: Model) -> list[Arm]:
        if model.id in self.abandoned:
            return []
        supplied = self.forces[self.unit_of(model).seat].weapons
        carried = arms_of(self.profile(model).weapons, supplied)
        return [arm for arm in carried if not self.marked(model, "wrecked", arm.mount)]

    def datafax(self, vehicle: Model) -> Datafax:
        key = self.profile(vehicle).datafax
        return self.forces[self.unit_of(vehicle).seat].datafaxes.get(key) or bundled_datafax(key)

    def coherency(self, unit: Unit) -> float:
        if unit.kind in ("squadron", "battery"):
            return self.figure("squadron-coherency", "apart")
        return self.figure("squad-coherency", "distance")

    def settle(self, unit: Unit, march: March) -> None:
        super().settle(unit, march)
        self.arrivals.pop(unit.id, None)

    def digs_in(self, unit: Unit, place: Point) -> bool:
        deploying = self.stage == "deploy" and unit.kind == "battery"
        return deploying and self.ground.is_impassable(place)

    def in_cover(self, unit: Unit, march: March | None = None) -> bool:
        """Crews that are dug into a building hide and rally there."""
        dug_in = unit.kind == "battery" and self.ground.is_impassable(unit.living[0].at)
        return dug_in or super().in_cover(unit, march)

    def hold_back(self, unit: Unit) -> None:
        super().hold_back(unit)
        self.arrivals.setdefault(unit.id, "teleport" if unit.teleports else "home")

    def objective_of(self, side: int) -> Marker:
        """Where Take and Hold sends a side. Left is that of a player at his own edge."""
        card, ground = self.entry("take-and-hold"), self.ground
        across, forward = min(card.number("from_left"), ground.width), card.number("forward")
        at = (
            Point(across, ground.depth - forward) if side else Point(ground.width - across, forward)
        )
        return Marker(kind="objective", at=at, label=card.title, side=side)

    def objectives(self) -> list[Marker]:
        """Until it is revealed, a secret mission's is there only in its holder's view."""

        def missions(side: int) -> list[str | None]:
            hand = self.piles.get(mission_hand(side))
            return [self.armies[side].mission, *(hand.cards if hand else ())]

        held = (side for side in (0, 1) if "take-and-hold" in missions(side))
        return [*self.ground.objectives, *map(self.objective_of, held)]

    @property
    def moment(self) -> str:
        phase = "psychic" if self.stage == "psychic" else self.phase
        turn = f"Turn {self.turn}: {self.side_name(self.active)}"
        return STAGES.get(self.stage, f"{turn}, {phase} phase" if phase else turn)

    def lasting(self) -> Traces:
        machines = (unit for unit in self.units.values() if unit.is_vehicle and unit.placed)
        wrecks = [m for unit in machines for m in unit.members if self.measured and not m.alive]
        markers = (Marker(kind="wreck", at=m.at, side=self.unit_of(m).side) for m in wrecks)
        guns = (
            Marker(kind="counter", at=at, label="Gun", side=self.unit_of(crew).side)
            for number, at in self.abandoned.items()
            if (crew := self.model(number)).alive
        )
        return Traces.of(*self.auras(), *markers, *guns, *self.objectives(), *self.counters)

    def condition(self, unit: Unit) -> str:
        marks = (mark.kind for model in unit.living for mark in self.marks.get(model.id, ()))
        shown = dict.fromkeys(kind for kind in marks if kind in VISIBLE)
        watching = ["overwatch"] if self.conduct(unit).overwatch else []
        riders = sum(rider.models for rider in self.passengers(unit))
        laden = f"{riders} aboard" if riders else ""
        return ", ".join(filter(None, (unit.condition, laden, *watching, *shown)))

    def shape(self, unit: Unit) -> Shape:
        if not unit.profile_of(first := unit.living[0]).datafax:
            return "squad" if first.id in self.abandoned else super().shape(unit)
        datafax = self.datafax(first)
        if not datafax.speeds:
            return "walker"
        if "skimmer" in unit.profile_of(first).traits:
            return "skimmer"
        ridden = datafax.role == "bike" or (datafax.crew == 1 and not datafax.enclosed)
        return "bike" if ridden else "vehicle"

    def scene(self) -> Scene:
        return self.draw(self.moment, self.psykers)


Action = Play[Battle]
