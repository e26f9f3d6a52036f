"""Leadership tests: morale after shooting, pinning and regrouping."""

from typing import NamedTuple

from bot.editions.rules import throws
from bot.editions.rules.modifiers import Modifier
from bot.engine.steps import Step
from bot.engine.wording import bold
from bot.games.house_rules.battle import Action, Fray
from bot.games.house_rules.movement.falling_back import FallBack
from bot.games.house_rules.tokens.characters import leadership, squad_of, whole
from bot.tabletop.units import Unit

MORALE = "morale"
NO_FEAR = "and they shall know no fear"
# Double 1 passes any test.
HEROISM = 2


class Result(NamedTuple):
    passed: bool
    dice: str


def check(play: Action, unit: Unit, penalty: int = 0) -> Result:
    """A Leadership test."""
    own = leadership(play.state, unit)
    faces = throws.roll(play, 2, unit.side, "low")
    dice = f"{'+'.join(map(str, faces))} against Ld {own}" + f" less {penalty}" * bool(penalty)
    return Result(sum(faces) <= max(HEROISM, own - penalty), dice)


def is_steadfast(view: Fray, unit: Unit) -> bool:
    return unit.is_vehicle or any(view.has(one, "fearless") for one in whole(view, unit))


def pin(play: Action, unit: Unit, tested: bool = True) -> None:
    battle = play.state
    # A character shares the test of his squad.
    if not unit.alive or squad_of(battle, unit):
        return
    if is_steadfast(battle, unit):
        play.announce("pinning", f"{bold(unit.name)} is Fearless, and cannot be pinned.")
        return
    if tested and not leadership(battle, unit):
        play.announce(
            "pinning", f"Take a pinning test for {bold(unit.name)}, whose Ld is not listed."
        )
        return
    passed, dice = check(play, unit) if tested else Result(False, "no test")
    if not passed:
        for one in whole(battle, unit):
            battle.mark(one, "pinned")
    outcome = "kept going" if passed else f"became {bold('pinned')}"
    play.announce("pinning", f"{bold(unit.name)} {outcome}: {dice}.")


class Pin(Step, tag="hr.pin"):
    unit: int
    tested: bool = True

    def run(self, play: Action) -> None:
        pin(play, play.state.units[self.unit], self.tested)


class CountLosses(Step, tag="hr.count-losses"):
    """Every unit that has lost a quarter of its models since `before` checks its morale."""

    before: dict[int, int]

    @classmethod
    def from_now(cls, view: Fray) -> "CountLosses":
        """Passengers too, since an explosion may put them on the table."""
        return cls(before={u.id: u.models for u in view.units.values() if u.models > 1})

    def run(self, play: Action) -> None:
        battle = play.state
        for number, before in self.before.items():
            unit = battle.units[number]
            lost = before - unit.models
            if not unit.present or 100 * lost < battle.figure(MORALE, "percent") * before:
                continue
            if not (is_steadfast(battle, unit) or battle.table.locked(unit)):
                passed, dice = Result(False, "already broken") if unit.broken else check(play, unit)
                outcome = "held" if passed else bold("broke")
                play.announce("morale", f"{bold(unit.name)} lost {lost}, and {outcome}: {dice}.")
                if not passed:
                    play.then(FallBack(units=[one.id for one in whole(battle, unit)]))


class Regroup(Step, tag="hr.regroup"):
    """As a broken unit is activated."""

    unit: int

    def run(self, play: Action) -> None:
        battle, unit = play.state, play.state.units[self.unit]
        if not (unit.broken and unit.present) or battle.table.locked(unit):
            return
        if battle.conduct(unit).pace:
            return
        everyone, dauntless = whole(battle, unit), battle.has(unit, NO_FEAR)
        remnant = 100 * unit.models <= battle.figure(MORALE, "percent") * unit.size
        penalty = leadership(battle, unit) - HEROISM if remnant else 0
        passed, dice = Result(True, "it knows no fear") if dauntless else check(play, unit, penalty)
        outcome = bold("regrouped") if passed else "did not regroup"
        play.announce("regroup", f"{bold(unit.name)} {outcome}: {dice}.")
        for one in everyone:
            one.broken = not passed
            if not passed:
                battle.note(one, pace="fell back")
            elif not dauntless:
                most = battle.figure(MORALE, "regroup_move")
                limit = Modifier(source="after regrouping", at_most=most)
                battle.mark(one, "regrouped", modifiers={"M": limit}, until="turn-end")
        if not passed:
            play.then(FallBack(units=[one.id for one in everyone]))
