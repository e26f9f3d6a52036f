"""The dice and the damage of one attack, gathered into one readable message."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from bot.dice.faces import counted
from bot.engine.events import EVERYONE
from bot.engine.scene import Marker, Point
from bot.engine.wording import bold
from bot.games.dark_millennium import losses
from bot.games.dark_millennium.battle import Action, Battle
from bot.games.dark_millennium.measured import modifiers
from bot.games.dark_millennium.measured.records import Casualty
from bot.games.dark_millennium.psychic import rolls
from bot.tabletop.units import Model

# Past this many, a line gives the count alone.
DICE_SHOWN = 20


@dataclass(frozen=True, kw_only=True)
class Hit:
    kind: Literal["shot", "blow", "power", "hazard"]
    strength: int = 0
    damage: str = "1"
    # None means that of its Strength.
    save_modifier: int | None = None
    # Empty means the usual sum.
    penetration: str = ""
    # A score that wounds whatever the Toughness.
    wounds_on: int = 0
    allows_armour: bool = True
    allows_dodging: bool = True
    # Of a blast or a template.
    is_area: bool = False
    is_force: bool = False
    # Of a power whose victim has had his roll for any ward.
    past_wards: bool = False
    source: Point
    attacker: Model | None = None

    @property
    def unwardable(self) -> "Hit":
        return replace(self, past_wards=True)


@dataclass
class Throw:
    # What a good roll is called, where "yes" would not say whose luck it was.
    success: str = ""
    scores: list[str] = field(default_factory=list)
    passed: int = 0

    def __str__(self) -> str:
        if len(self.scores) == 1:
            good, bad = (self.success, "failed") if self.success else ("yes", "no")
            return f"{self.scores[0]} → {bold(good if self.passed else bad)}"
        share = f"{bold(self.passed)} of {len(self.scores)} {self.success}".strip()
        return share if len(self.scores) > DICE_SHOWN else f"{' '.join(self.scores)} → {share}"


class Line(NamedTuple):
    text: str
    cause: str = ""
    # The unit whose fate its dice decide.
    victim: int | None = None


class Toll:
    def __init__(self, play: Action) -> None:
        self.play = play
        # Each line is said outright, or is the label of a throw, a tally or some scores.
        self._lines: list[Line] = []
        self._throws: dict[Line, Throw] = {}
        self._tallies: Counter[Line] = Counter()
        self._scores: dict[Line, list[int]] = {}
        self._cause = ""
        self._wounds: Counter[int] = Counter()
        self.fallen: list[Model] = []
        # Whether each model's Psychic Shield held. One roll serves for the whole attack.
        self.shields: dict[int, bool] = {}
        self._afterwards: list[Callable[..., None]] = []

    @property
    def battle(self) -> Battle:
        return self.play.state

    @property
    def wounds(self) -> int:
        return self._wounds.total()

    @property
    def happened(self) -> bool:
        return bool(self._lines or self._wounds or self._afterwards)

    @property
    def has_dice(self) -> bool:
        return bool(self._throws)

    def afterwards(self, consequence: Callable[..., None]) -> None:
        """Something with a message of its own, which follows this one. It is given the play."""
        self._afterwards.append(consequence)

    @contextmanager
    def caused_by(self, cause: str) -> Iterator[None]:
        """What happens meanwhile is not the attack's own doing, and its lines say so."""
        before, self._cause = self._cause, cause
        yield
        self._cause = before

    def say(self, text: str) -> None:
        self._lines.append(Line(text, self._cause))

    def tally(self, label: str) -> None:
        """Count one more model to which this happened."""
        line = Line(label, self._cause)
        if line not in self._tallies:
            self._lines.append(line)
        self._tallies[line] += 1

    def note(self, label: str, score: int) -> None:
        """List one more score that had this result."""
        line = Line(label, self._cause)
        if line not in self._scores:
            self._lines.append(line)
        self._scores.setdefault(line, []).append(score)

    def total(self, dice: str, roller: Model | None) -> int:
        return self.play.total(dice, by=self.battle.unit_of(roller).side if roller else None)

    def damage(self, hit: Hit, victim: Model) -> int:
        """Its dice are shown unless any score would do the same."""
        wounds = self.total(hit.damage, hit.attacker)
        if victim.wounds > 1 and not hit.damage.isdecimal():
            self.say(f"Wounds on {hit.damage}: {bold(wounds)}")
        return wounds

    def test(self, label: str, needs: int, roller: Model | None, on: Model | None = None) -> bool:
        """Roll for a score or more. The dice for a hit `on` one unit are not mixed with others."""
        line = Line(f"{label} {needs}+", self._cause, on.unit if on else None)
        return self._attempt(line, roller, "D6", range(needs, 1000), "high")

    def save(self, label: str, needs: int, victim: Model, dice: int = 1) -> bool:
        label += f" on {dice}D6," if dice > 1 else ""
        line = Line(f"{label} {needs}+", self._cause, victim.unit)
        return self._attempt(line, victim, f"{dice}D6", range(needs, 1000), "high", "saved")

    def test_under(self, label: str, most: int, roller: Model | None, dice: str) -> bool:
        text = f"{label}, {most} or less on {dice.removeprefix('1')}"
        line = Line(text, self._cause, roller.unit if roller else None)
        return self._attempt(line, roller, dice, range(most + 1), "low", "passed")

    def _attempt(
        self,
        line: Line,
        roller: Model | None,
        dice: str,
        good: range,
        wants: Literal["high", "low"],
        success: str = "",
    ) -> bool:
        unit = self.battle.unit_of(roller) if roller else None

        def roll() -> int:
            return self.play.total(dice, by=unit.side if unit else None, wants=wants)

        # In a psychic squad, only the model that cast it has Prescience.
        foresees = roller and modifiers.subject_to(self.battle, roller, "prescience")
        outcome = rolls.attempt(self.play, unit if foresees else None, roll, good.__contains__)
        if line not in self._throws:
            self._lines.append(line)
        throw = self._throws.setdefault(line, Throw(success))
        again = "" if outcome.first_try is None else f"{outcome.first_try}↻"
        throw.scores.append(f"{again}{outcome.score}")
        throw.passed += outcome.passed
        return outcome.passed

    def slayer(self, hit: Hit) -> int | None:
        """The side whose kill in hand-to-hand this hit would be."""
        striker = hit.attacker if hit.kind == "blow" else None
        return self.battle.unit_of(striker).side if striker else None

    def take(self, model: Model, wounds: int, in_melee_by: int | None = None) -> None:
        """Wounds that nothing has stopped."""
        wounds, unit = min(wounds, model.wounds), self.battle.unit_of(model)
        if not wounds:
            return
        model.wounds -= wounds
        self._wounds[unit.id] += wounds
        unit.hurt |= unit.is_single
        if not model.alive:
            self.fallen.append(model)
            self.battle.nerve(unit).lost += 1
            self.battle.casualties.append(Casualty(model=model.id, in_melee_by=in_melee_by))
            self.play.trace(Marker(kind="fallen", at=model.at, side=unit.side))

    def remove(self, model: Model, in_melee_by: int | None = None) -> None:
        self.take(model, model.wounds, in_melee_by)

    def take_a_life(self, model: Model, in_melee_by: int | None = None) -> None:
        """In a battery, that is one of a gun's crew."""
        crewed = self.battle.unit_of(model).kind == "battery"
        self.take(model, 1 if crewed else model.wounds, in_melee_by)

    def report(self, kind: str, headline: str = "") -> None:
        outcomes, events = list(map(self._outcome, self._wounds)), self.play.events
        cause = events[-1].text if events and events[-1].audience == EVERYONE else ""
        bullets = (self._bullet(line, headline or cause) for line in self._lines)
        lines, upshot = [*bullets, *outcomes], " ".join(outcomes)
        if headline:
            self.play.announce(kind, "\n".join((headline, *lines)), upshot=upshot)
        elif self._lines and cause:
            # With no headline of their own, the dice go under the event that caused them.
            text = "\n".join((cause, *lines))
            events[-1] = events[-1].model_copy(update={"text": text, "upshot": upshot})
        elif lines:
            self.play.announce(kind, "\n".join(lines))
        for unit in self._wounds:
            losses.settle(self.play, self.battle.units[unit])
        for consequence in self._afterwards:
            consequence(self.play)

    def _bullet(self, line: Line, heading: str) -> str:
        text = f"{line.cause}: {line.text}" if line.cause else line.text
        others = {*self._wounds, *(throw.victim for throw in self._throws)} - {None, line.victim}
        name = "" if line.victim is None else self.battle.units[line.victim].name
        if name and (others or line.cause or name not in heading):
            text += f" ({name})"
        if line in self._throws:
            return f"• {text}: {self._throws[line]}"
        if line in self._scores:
            return f"• {text}: {' '.join(map(str, self._scores[line]))}"
        return f"• {text}: {bold(self._tallies[line])}" if line in self._tallies else f"• {text}"

    def _outcome(self, number: int) -> str:
        unit = self.battle.units[number]
        fallen = sum(model.unit == number for model in self.fallen)
        if not unit.alive:
            return f"💥 {bold(unit.name)}: {unit.lost_word}."
        if fallen:
            return f"💥 {bold(unit.name)} lost {fallen}: {unit.models} left."
        left = min(model.wounds for model in unit.living)
        return f"💥 {bold(unit.name)} took {counted(self._wounds[number], 'wound')}: {left} left."
