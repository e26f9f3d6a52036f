"""Wounds and casualties, gathered into one message."""

from collections import Counter
from collections.abc import Sequence

from bot.dice.faces import counted
from bot.editions.battle import Action, Battle, has_hull
from bot.editions.rules import throws
from bot.editions.rules.moments import Moment
from bot.engine.scene import Marker
from bot.engine.wording import bold
from bot.tabletop.units import Model, Unit


class Toll:
    """Queue whatever comes next before closing it: a unit's destruction is dealt with first."""

    def __init__(self, play: Action, by: Unit | None = None, fate: str = "slain") -> None:
        self.play, self.by, self.fate = play, by, fate
        self.battle: Battle = play.state
        self.lines: list[str] = []
        # By unit.
        self.wounds: Counter[int] = Counter()
        self.fallen: list[Model] = []
        self.saves: list[tuple[int, int]] = []
        # The units that it has destroyed, in order, in groups that fell at the same time.
        self.destroyed: list[list[int]] = [[]]

    def later(self) -> None:
        """What follows is not simultaneous with what went before."""
        self.destroyed.append([])

    def say(self, line: str) -> None:
        self.lines.append(line)

    def wound(self, model: Model, damage: int) -> None:
        """What is more than the model has left is wasted."""
        unit, lost = self.battle.units[model.unit], min(damage, model.wounds)
        model.wounds -= lost
        self.wounds[unit.id] += lost
        if lost and not model.alive:
            self.fallen.append(model)
            self.battle.note(unit, slain=self.battle.conduct(unit).slain + 1)
            self.destroyed[-1] += [unit.id] * (not unit.alive)

    def slay(self, model: Model) -> None:
        self.wound(model, model.wounds)

    def remove(self, unit: Unit, count: int) -> None:
        """So many of its models, as its player would choose them."""
        for _ in range(count):
            self.slay(self.battle.edition.victim(self.battle, unit, None))

    def destroy(self, unit: Unit) -> None:
        for model in unit.living:
            self.slay(model)

    def mortal(
        self, unit: Unit, dice: object, cause: str = "", first: Sequence[Model] = ()
    ) -> None:
        """So many mortal wounds, or a roll for them. Each that is left over finds a new model.

        They fall on the `first` models while any of those lives.
        """
        count = throws.total(self.play, dice, unit.side, "low")
        rolled = f" ({dice})" if str(dice) != str(count) else ""
        line = f"{unit.name} suffered {counted(count, 'mortal wound')}{rolled}."
        self.say(f"{cause}: {line}" if cause else line)
        for _ in range(count):
            if unit.alive:
                usual = self.battle.edition.victim(self.battle, unit, None)
                due = [model for model in first if model.alive] or [usual]
                self.wound(usual if usual in due else due[0], 1)

    def risk(self, unit: Unit, needs: int, dice: object, first: Sequence[Model] = ()) -> bool:
        """A D6, and these mortal wounds if it comes to `needs`. Says whether it did."""
        [face] = throws.roll(self.play, 1, unit.side, "low")
        if face >= needs:
            self.mortal(unit, dice, f"Rolled {face} against {needs}+", first)
        else:
            self.say(f"Rolled {face} against {needs}+: {unit.name} took no harm.")
        return face >= needs

    def close(self, kind: str, heading: str, unhurt: str = "") -> None:
        battle, play = self.battle, self.play
        hurt = [battle.units[unit] for unit, lost in self.wounds.items() if lost]
        upshot = " ".join(map(self._outcome, hurt)) or unhurt
        play.announce(kind, "\n".join(filter(None, (heading, *self.lines, upshot))), upshot=upshot)
        for model in self.fallen:
            if not (unit := battle.units[model.unit]).absent:
                battle.table.draw(play, Marker(kind="fallen", at=model.at, side=unit.side))
        by = self.by.id if self.by else None
        ends = ((unit, tuple(group)) for group in self.destroyed for unit in group)
        play.then(*(Moment(kind="destroyed", unit=u, other=by, at_once=group) for u, group in ends))

    def _outcome(self, unit: Unit) -> str:
        if not unit.alive:
            return f"☠️ {bold(unit.name)} {unit.lost_word}."
        if slain := sum(model.unit == unit.id for model in self.fallen):
            return f"{unit.name}: {bold(f'{slain} {self.fate}')}, {unit.models} left."
        lost = bold(counted(self.wounds[unit.id], "hull point" if has_hull(unit) else "wound"))
        hurt = (m.wounds for m in unit.living if m.wounds < unit.profile_of(m).stats.get("W", 1))
        left, whose = min(hurt, default=unit.living[0].wounds), " on that model" * (unit.models > 1)
        return f"{unit.name}: {lost} lost, {left} left{whose}."


def mortal_wounds(play: Action, unit: Unit, dice: object, heading: str) -> None:
    """One unit's, in a message of their own."""
    toll = Toll(play)
    toll.mortal(unit, dice)
    toll.close("mortal-wounds", heading)
