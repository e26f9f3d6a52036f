"""Leadership tests: morale after shooting, pinning and regrouping."""

from collections import defaultdict
from functools import partial
from typing import NamedTuple

from bot.editions.attacks.toll import Toll
from bot.editions.rules import throws
from bot.editions.rules.modifiers import Modifier
from bot.engine.steps import Step
from bot.engine.wording import bold, listed
from bot.games.house_rules.battle import Action, Fray
from bot.games.house_rules.movement.falling_back import FallBack
from bot.games.house_rules.tokens.characters import leadership, opponents, squad_of, whole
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


def pin(play: Action, party: list[Unit], tested: bool = True) -> None:
    """One test for a squad and its characters, on the best Leadership among them."""
    if not (party := [one for one in party if one.alive]):
        return
    battle, unit = play.state, party[0]
    leader = max(party, key=partial(leadership, battle))
    if any(is_steadfast(battle, one) for one in party):
        play.announce("pinning", f"{bold(unit.name)} is Fearless, and cannot be pinned.")
        return
    if tested and not leadership(battle, leader):
        play.announce(
            "pinning", f"Take a pinning test for {bold(unit.name)}, whose Ld is not listed."
        )
        return
    passed, dice = check(play, leader) if tested else Result(False, "no test")
    if not passed:
        for one in party:
            battle.mark(one, "pinned")
    outcome = "kept going" if passed else f"became {bold('pinned')}"
    play.announce("pinning", f"{listed(bold(one.name) for one in party)} {outcome}: {dice}.")


class Pin(Step, tag="hr.pin"):
    unit: int

    def run(self, play: Action) -> None:
        battle, unit = play.state, play.state.units[self.unit]
        if unit.alive and not squad_of(battle, unit):
            pin(play, whole(battle, unit))


class CountLosses(Step, tag="hr.count-losses"):
    """Every unit that has lost a quarter of its models since `before` checks its morale."""

    # For each squad with its characters, the models of each of those units.
    before: list[dict[int, int]]

    @classmethod
    def from_now(cls, view: Fray) -> "CountLosses":
        """Passengers too, since an explosion may put them on the table."""
        parties: dict[int, dict[int, int]] = defaultdict(dict)
        for unit in view.units.values():
            parties[(squad_of(view, unit) or unit).id][unit.id] = unit.models
        return cls(before=[party for party in parties.values() if sum(party.values()) > 1])

    def run(self, play: Action) -> None:
        battle = play.state
        for party in self.before:
            left = [battle.units[unit] for unit in party if battle.units[unit].present]
            before = sum(party.values())
            lost = before - sum(unit.models for unit in left)
            if not left or 100 * lost < battle.figure(MORALE, "percent") * before:
                continue
            unit = squad_of(battle, left[0]) or left[0]
            # A character is still one of them, though the losses may have left him standing apart.
            if not any(is_steadfast(battle, one) or opponents(battle, one) for one in left):
                leader = max(left, key=partial(leadership, battle))
                passed, dice = (
                    Result(False, "already broken") if unit.broken else check(play, leader)
                )
                outcome = "held" if passed else bold("broke")
                names = listed(bold(battle.units[one].name) for one in party)
                play.announce("morale", f"{names} lost {lost}, and {outcome}: {dice}.")
                if not passed:
                    runners = dict.fromkeys(one.id for one in (*whole(battle, unit), *left))
                    play.then(FallBack(units=list(runners)))


def _rally(play: Action, unit: Unit) -> bool:
    """The test to regroup, for a squad and its characters."""
    battle, everyone = play.state, whole(play.state, unit)
    left, size = sum(one.models for one in everyone), sum(one.size for one in everyone)
    remnant = 100 * left <= battle.figure(MORALE, "percent") * size
    penalty = leadership(battle, unit) - HEROISM if remnant else 0
    dauntless = battle.has(unit, NO_FEAR)
    passed, dice = Result(True, "it knows no fear") if dauntless else check(play, unit, penalty)
    outcome = bold("regrouped") if passed else "did not regroup"
    play.announce("regroup", f"{bold(unit.name)} {outcome}: {dice}.")
    for one in everyone:
        one.broken = not passed
    return passed


def turn_at_bay(play: Action, unit: Unit) -> None:
    """A broken unit that a charge has reached regroups, or is lost."""
    if not _rally(play, unit):
        toll = Toll(play)
        for one in whole(play.state, unit):
            toll.destroy(one)
        toll.close("morale", f"{bold(unit.name)} was caught as it fled.")


class Regroup(Step, tag="hr.regroup"):
    """As a broken unit is activated."""

    unit: int

    def run(self, play: Action) -> None:
        battle, unit = play.state, play.state.units[self.unit]
        if not (unit.broken and unit.present) or opponents(battle, unit):
            return
        if battle.conduct(unit).pace:
            return
        everyone, passed = whole(battle, unit), _rally(play, unit)
        for one in everyone:
            if not passed:
                battle.note(one, pace="fell back")
            elif not battle.has(unit, NO_FEAR):
                most = battle.figure(MORALE, "regroup_move")
                limit = Modifier(source="after regrouping", at_most=most)
                battle.mark(one, "regrouped", modifiers={"M": limit}, until="turn-end")
        if not passed:
            play.then(FallBack(units=[one.id for one in everyone]))
