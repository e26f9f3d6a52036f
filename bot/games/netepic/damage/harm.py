"""What a hit does, whatever dealt it. A `Toll` gathers the dice of one attack into one message."""

from collections import Counter
from dataclasses import dataclass, replace
from typing import Literal

from bot.dice.faces import counted
from bot.engine.scene import Marker
from bot.engine.wording import bold, listed
from bot.games.netepic.armies.cards import Weapon
from bot.games.netepic.battle import Action, Epic
from bot.games.netepic.damage import superheavies
from bot.games.netepic.damage.morale import Reckoning, loss_of
from bot.games.netepic.modifiers import case_of, may, modified
from bot.games.netepic.rules import Case, Cue, in_force
from bot.games.netepic.tables import table_of
from bot.games.netepic.tables.table import Aspect, has_flanks
from bot.tabletop.units import Model, Unit

NO_SAVE = 7
MOST_DICE_LISTED = 24


@dataclass(frozen=True)
class Hit:
    kind: Literal["shot", "barrage", "fight", "psychic", "other"]
    source: Model | None = None
    weapon: Weapon | None = None
    tsm: int = 0
    aspect: Aspect = "front"
    distance: float = 0
    # By how much a fight was won.
    margin: int = 0
    # The players have said that its victim is an HQ among other troops.
    screened: bool = False

    def case(self, view: Epic, victim: Model) -> Case:
        case = case_of(view, victim, self.source)
        return replace(case, weapon=self.weapon, distance=self.distance)


def save_needed(view: Epic, hit: Hit, model: Model) -> int:
    """The better of its armour and its fixed save."""
    stand, case = view.stand(model), hit.case(view, model)
    armour = (stand.save or NO_SAVE) - modified(view, "save", case, hit.tsm)
    if hit.aspect != "front" and has_flanks(view, model):
        armour += view.figure("side-and-rear-shots", f"{hit.aspect}_penalty")
    return min(armour, (stand.fixed_save or NO_SAVE) - modified(view, "fixed save", case), NO_SAVE)


def faces(dice: list[int], needed: int) -> str:
    """With the successes in bold."""
    if len(dice) > MOST_DICE_LISTED:
        return f"{bold(sum(die >= needed for die in dice))} of {len(dice)} dice"
    return " ".join(bold(die) if die >= needed else str(die) for die in sorted(dice)[::-1])


def _tallied(words: list[str]) -> list[str]:
    return [one if count == 1 else f"{one} ×{count}" for one, count in Counter(words).items()]


class Toll:
    def __init__(self, play: Action, heading: str, by: Unit | None = None) -> None:
        self.play, self.battle, self.heading, self.by = play, play.state, heading, by
        self.fallen: list[Model] = []
        self._rolls: dict[tuple[str, int], list[int]] = {}
        self._attacks: set[tuple[str, int]] = set()
        self._grazes: Counter[int] = Counter()
        self._notes: list[str] = []
        # The names of weapons that had nobody left to fire at.
        self.unfired: list[str] = []

    def rolled(self, label: str, needed: int, dice: list[int]) -> None:
        """Dice with the same label and target share a line."""
        self._rolls.setdefault((label, needed), []).extend(dice)

    def attacked(self, label: str, needed: int, dice: list[int]) -> None:
        """Every weapon's line comes before the saves."""
        self._attacks.add((label, needed))
        self.rolled(label, needed, dice)

    def note(self, line: str) -> None:
        self._notes.append(line)

    def strike(self, hit: Hit, model: Model) -> None:
        if any(rule.takes(self, hit, model) for rule in in_force(self.battle, "takes")):
            return
        if not self.saves(model, save_needed(self.battle, hit, model)):
            self.wound(hit, model)

    def makes(self, model: Model, needed: int, label: str) -> bool:
        """Roll one die for a model, and list it."""
        die = self.play.d6(by=self.battle.units[model.unit].side)
        self.rolled(f"{label} on {max(needed, 1)}+", needed, [die])
        return die >= needed

    def saves(self, model: Model, needed: int, label: str = "Saves") -> bool:
        return needed < NO_SAVE and self.makes(model, needed, label)

    def wound(self, hit: Hit, model: Model) -> None:
        """After a failed save, or where there is none."""
        battle = self.battle
        if self._is_immune(model):
            return
        if any(rule.suffers(self, hit, model) for rule in in_force(battle, "suffers")):
            return
        if model.wounds > 1:
            self.graze(model)
        elif battle.stand(model).kind != "superheavy" or hit.kind == "fight":
            self.remove(model)
        else:
            result, destroyed = superheavies.roll_damage(
                self.play, model, hit.weapon.penetrating if hit.weapon else 0
            )
            self.note(result)
            if destroyed:
                self.remove(model)

    def graze(self, model: Model) -> None:
        """It loses a wound that is not its last."""
        model.wounds -= 1
        self._grazes[model.id] += 1

    def _is_immune(self, model: Model) -> bool:
        if immune := not may(self.battle, "be harmed", model):
            self.note(f"Nothing can harm {self.battle.name_of(model)}.")
        return immune

    def remove(self, model: Model) -> None:
        """Outright, whatever its saves and wounds."""
        if not model.alive or self._is_immune(model):
            return
        model.wounds = 0
        self.fallen.append(model)
        superheavies.write_off(self.battle, model)
        unit = self.battle.units[model.unit]
        if not unit.absent:
            fallen = Marker(kind="fallen", at=model.at, side=unit.side)
            table_of(self.battle).trace(self.play, fallen)

    def losses(self) -> str:
        counts = Counter(model.unit for model in self.fallen).items()
        parts = [loss_of(self.battle.units[unit], count) for unit, count in counts]
        parts += (
            f"{self.battle.name_of(model)} lost {counted(count, 'wound')} ({model.wounds} left)"
            for number, count in self._grazes.items()
            if (model := self.battle.model(number)).alive
        )
        return f"{listed(parts)}." if parts else "No losses."

    def close(self, kind: str = "attack") -> None:
        """Tell it. Passengers, break points and morale are seen to next."""
        rolls = (
            f"{label}: {faces(self._rolls[label, needed], needed)}"
            for label, needed in sorted(self._rolls, key=lambda line: line not in self._attacks)
        )
        notes = _tallied(self._notes)
        if self.unfired:
            notes.append(f"No target left in range and sight: {listed(_tallied(self.unfired))}")
        is_boon = kind == "power" and not (self._rolls or self.fallen or self._grazes)
        upshot = "" if is_boon else self.losses()
        lines = (self.heading, *rolls, *notes, *[bold(upshot)] * bool(upshot))
        self.play.announce(kind, "\n".join(lines), upshot=upshot)
        cues = (
            Cue(
                moment="casualties",
                unit=unit,
                foe=self.by.id if self.by else None,
                models=tuple(model.id for model in self.fallen if model.unit == unit),
            )
            for unit in dict.fromkeys(model.unit for model in self.fallen)
        )
        if self.fallen:
            self.play.then(*cues, Reckoning())
