"""Break points, morale tests, Fall Back and rallying."""

from bot.engine.state import enemy_of
from bot.engine.steps import Step
from bot.engine.wording import bold
from bot.games.netepic.battle import Action, Epic
from bot.games.netepic.modifiers import applied, case_of, in_brackets, modifiers, re_roll, why_not
from bot.games.netepic.moves import transports
from bot.games.netepic.records import Deed, Fielded
from bot.games.netepic.rules import Case, Cue, Stage, in_force
from bot.games.netepic.turn import orders
from bot.tabletop.units import Unit


def passes(
    play: Action, unit: Unit, cause: Unit | None = None, *, breaking: bool = False
) -> tuple[bool, str]:
    """Whether it passes a morale test, and the roll in words."""
    battle = play.state
    value, case = battle.card_of(unit).card.morale, case_of(battle, unit, cause)
    if not value:
        return True, f"{unit.name} needs no morale test"
    deeds: list[Deed] = ["test morale", "test for breaking"] if breaking else ["test morale"]
    if why := next(filter(None, (why_not(battle, deed, case) for deed in deeds)), ""):
        return True, why.removesuffix(".")
    if boon := next(filter(None, (r.spares(play, unit) for r in in_force(battle, "spares"))), ""):
        return True, f"{unit.name} has {boon}"
    changes = modifiers(battle, "morale", case)
    needed, die = value - applied(0, changes), play.d6(by=unit.side)
    roll = f"{unit.name} rolled {die} for {needed}+{in_brackets(changes)}"
    if die < needed and (source := _second_chance(play, unit, case, breaking)):
        die = play.d6(by=unit.side)
        roll += f", then {die} by the reroll of {source}"
    return die >= needed, roll


def _second_chance(play: Action, unit: Unit, case: Case, breaking: bool) -> str:
    """What lets it roll a failed test again, if anything does."""
    spent = (rule.retests(play, unit) for rule in in_force(play.state, "retests") if breaking)
    return re_roll(play.state, "morale re-roll", case).source or next(filter(None, spent), "")


def test(play: Action, unit: Unit, cause: Unit | None = None, *, breaking: bool = False) -> bool:
    passed, roll = passes(play, unit, cause, breaking=breaking)
    if passed:
        play.announce("morale", f"Morale: {roll}, and holds.")
    else:
        fail(play, unit, roll)
    return passed


def fail(play: Action, unit: Unit, roll: str) -> None:
    """Fall Back, or the end of a detachment that is falling back already."""
    if play.state.troops[unit.id].order == "fall back":
        rout(play, unit, f"Morale: {roll}")
    else:
        play.announce("morale", f"Morale: {roll}, and {bold('falls back')}.")
        fall_back(play, unit)


def fall_back(play: Action, unit: Unit) -> None:
    orders.impose(play.state, unit, "fall back")
    play.state.troops[unit.id].activated = True
    play.then(Cue(moment="fell back", unit=unit.id))


def rout(play: Action, unit: Unit, why: str) -> None:
    fallen, unit.models = tuple(model.id for model in unit.living), 0
    play.announce("rout", f"{why}, and {bold('is removed')}.")
    play.then(Cue(moment="casualties", unit=unit.id, models=fallen), Reckoning())


def loss_of(unit: Unit, count: int) -> str:
    if unit.alive:
        return f"{unit.name} lost {count} ({unit.models} left)"
    return f"{unit.name} was {unit.lost_word}"


def losses(view: Epic, fielded: Fielded) -> int:
    return sum(view.units[unit].size - view.units[unit].models for unit in fielded.units)


def is_at_break_point(view: Epic, fielded: Fielded) -> bool:
    card, leader = fielded.card, view.units[fielded.units[0]].members[0]
    beheaded = card.breaks_with_leader and not leader.alive
    return beheaded or losses(view, fielded) >= min(card.break_point, card.size)


def scores_for_breaking(view: Epic, side: int) -> bool:
    return not why_not(view, "score for breaking", Case(side))


class Reckoning(Step, tag="ne.reckoning"):
    """What follows from any loss."""

    def run(self, play: Action) -> None:
        battle = play.state
        for carrier in battle.units.values():
            self._lose_passengers(play, carrier)
        for unit in battle.units.values():
            if not unit.alive:
                orders.impose(battle, unit, "")
                battle.troops[unit.id].aboard = None
        for number, fielded in battle.fielded.items():
            if not fielded.broken and is_at_break_point(battle, fielded):
                fielded.broken = True
                play.then(Break(card=number))

    def _lose_passengers(self, play: Action, carrier: Unit) -> None:
        for unit in reversed(play.state.passengers(carrier)):
            if (excess := -transports.room_in(play.state, carrier)) > 0:
                fallen = unit.living[-excess:]
                unit.models -= len(fallen)
                # Whatever they carried lies at the wreck, and not where they boarded.
                for model in fallen:
                    model.at = carrier.at
                lost = bold(loss_of(unit, len(fallen)))
                play.announce("passengers", f"{lost} aboard {carrier.name}.")
                play.then(Cue(moment="casualties", unit=unit.id, models=[m.id for m in fallen]))


class Break(Stage, tag="ne.break"):
    card: int

    def as_usual(self, play: Action) -> None:
        battle = play.state
        fielded = battle.fielded[self.card]
        enemy = enemy_of(fielded.side)
        gain = f" {fielded.card.vp} VP to {battle.side_name(enemy)}." * scores_for_breaking(
            battle, enemy
        )
        play.announce("broken", f"{bold(f'Broken: {battle.card_name(self.card)}')}.{gain}")
        play.then(*(Cue(moment="broken", unit=unit) for unit in fielded.units))
        for unit in (battle.units[number] for number in fielded.units):
            if unit.alive and fielded.card.morale and unit.id not in battle.mission.escaped:
                test(play, unit, breaking=True)


class Rally(Stage, tag="ne.rally"):
    def as_usual(self, play: Action) -> None:
        battle = play.state
        for unit in battle.alive():
            troops = battle.troops[unit.id]
            if troops.order == "fall back" and troops.fled:
                passed, roll = passes(play, unit)
                if passed:
                    troops.order = ""
                    play.announce("rally", f"Rally: {roll}, and {bold('rallies')}.")
                else:
                    rout(play, unit, f"Rally: {roll}")
