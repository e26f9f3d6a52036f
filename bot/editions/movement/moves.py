"""Making a move, whichever table it was ordered on."""

from collections.abc import Iterator

from bot.editions.battle import Action, Battle
from bot.editions.rules.modifiers import Modifiers
from bot.editions.rules.moments import Moment
from bot.editions.rules.records import Pace
from bot.editions.rules.rule import Case
from bot.editions.rules.throws import Throw
from bot.engine.steps import Step
from bot.engine.wording import bold
from bot.tabletop.movement.marching import March
from bot.tabletop.units import Unit


def speed(view: Battle, unit: Unit) -> tuple[float, Modifiers]:
    """The Move of its slowest model."""
    slowest = min(unit.living, key=lambda model: view.stat(model, "M"))
    return view.stat(slowest, "M"), view.modifiers("M", Case(unit, model=slowest))


def why_still(view: Battle, unit: Unit) -> str:
    case = Case(unit)
    leaving = view.why_not("fall back", case) if view.table.locked(unit) else ""
    still = "" if speed(view, unit)[0] else f"{unit.name} has no Move."
    return view.why_not("move", case) or leaving or still


def cut_short(view: Battle, unit: Unit, march: March, inches: float) -> March:
    return view.march(unit.living, march.path[1:], inches) if march.cost > inches else march


def shift(play: Action, unit: Unit, pace: Pace, march: March | None) -> None:
    """Put the models there and tell the rules. It is not yet announced."""
    if march:
        march.apply(unit.members)
        if len(march.path) > 1:
            play.trace(march.arrow(unit.side))
    play.then(Moment(kind="moved", unit=unit.id, pace=pace, march=march))


def stay(unit: Unit, play: Action) -> None:
    play.state.note(unit, pace="stayed")
    play.announce("stayed", f"{unit.name} stayed put.")


def move(unit: Unit, pace: Pace, march: March | None, play: Action, dice: str = "") -> None:
    battle: Battle = play.state
    if march and march.cost:
        march = battle.edition.headway(play, unit, march)
    if march and not march.cost and pace != "advanced":
        march.apply(unit.members)
        stay(unit, play)
        return
    battle.note(unit, pace=pace, inches=march.cost if march else 0)
    if pace == "fell back":
        battle.table.disengage(unit)
    ground, modifiers = battle.ground, speed(battle, unit)[1].named("Move")
    shift(play, unit, pace, march)
    where = f" {ground.length(march.cost)} to {ground.cell_of(unit.at)}" if march else ""
    verb = battle.edition.hurried if pace == "advanced" else pace
    play.announce("moved", f"{bold(unit.name)} {verb}{where}{modifiers}{dice}.")


def advance(unit: Unit, march: March | None, usual: float) -> Iterator[Step]:
    """Along this way, as far as `usual` and the roll allow."""
    yield Moment(kind="advancing", unit=unit.id, march=march)
    yield RollAdvance(unit=unit.id, march=march, usual=usual)


class RollAdvance(Step, tag="ed.roll-advance"):
    unit: int
    march: March | None
    usual: float

    def run(self, play: Action) -> None:
        battle: Battle = play.state
        if (unit := battle.units[self.unit]).present:
            modifiers = battle.modifiers("advance", Case(unit, march=self.march))
            test = Advance(unit=unit.id, modifiers=modifiers, march=self.march, usual=self.usual)
            test.roll(play, battle.entry("advancing").figures["dice"])


class Advance(Throw, tag="ed.advance"):
    name = "Advance"
    march: March | None
    usual: float

    def run(self, play: Action) -> None:
        battle: Battle = play.state
        unit = battle.units[self.unit]
        if self.march:
            # What lies further on than the dice could take it does not slow it.
            unhindered = battle.modifiers("advance", Case(unit)).on(sum(self.faces))
            way = cut_short(battle, unit, self.march, self.usual + unhindered)
            self.modifiers = battle.modifiers("advance", Case(unit, march=way))
        march = self.march and cut_short(battle, unit, self.march, self.usual + max(0, self.total))
        move(unit, "advanced", march, play, f", with a roll of {self}")
