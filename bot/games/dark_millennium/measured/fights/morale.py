"""Leadership: Break tests and rallying."""

from dataclasses import dataclass

from bot.engine.wording import bold
from bot.games.dark_millennium import losses
from bot.games.dark_millennium.battle import Action, Battle
from bot.games.dark_millennium.measured import modifiers
from bot.games.dark_millennium.measured.fights.flight import disperse, remove, rout
from bot.games.dark_millennium.measured.modifiers import has, stat
from bot.games.dark_millennium.psychic import rolls
from bot.tabletop.geometry import apart
from bot.tabletop.units import Model, Unit


@dataclass(frozen=True)
class Test:
    leadership: int
    scores: list[int]

    @property
    def passed(self) -> bool:
        return self.scores[-1] <= self.leadership

    def __str__(self) -> str:
        return f"rolled {', then '.join(map(str, self.scores))} against Ld{self.leadership}"


def can_break(battle: Battle, unit: Unit) -> bool:
    return unit.present and any(modifiers.can_break(battle, model) for model in unit.living)


def own_leadership(battle: Battle, unit: Unit) -> int:
    return max(stat(battle, model, "Ld") for model in unit.living)


def leadership(battle: Battle, unit: Unit) -> int:
    """The better of its own and a nearby leader's."""
    return max(own_leadership(battle, one) for one in (unit, *_leaders(battle, unit)))


def _steadied(battle: Battle, battery: Unit) -> int:
    """What its guns make of a crew's Leadership, in a Break test."""
    rule = battle.entry("battery-morale")
    return min(
        rule.number("most_leadership"), own_leadership(battle, battery) + rule.number("bonus")
    )


def _leaders(battle: Battle, unit: Unit) -> list[Unit]:
    """The commander, if he is near. Madboyz heed nobody but a Warphead."""
    friends = [one for one in battle.on_table(unit.side) if not one.broken]
    if all(has(battle, model, "madboy") for model in unit.living):
        psykers = (one for one in friends if one.id in battle.psykers)
        leaders = [one for one in psykers if battle.psykers[one.id].kind == "warphead"]
        reach = battle.figure("warphead", "madboyz_within")
    else:
        leaders = [one for one in friends if one.commander]
        reach = battle.figure("leadership-tests", "commander_within")
    return [leader for leader in leaders if apart(leader.living, unit.living) <= reach]


def test(play: Action, unit: Unit, own: bool = False) -> Test:
    """A test that is on its `own` Leadership borrows nobody's."""
    return _roll(play, unit, (own_leadership if own else leadership)(play.state, unit))


def _roll(play: Action, unit: Unit, needs: int, rerolls: int = 0) -> Test:
    rerolls += any(modifiers.is_roused(play.state, model) for model in unit.living)
    scores: list[int] = []
    for _ in range(1 + rerolls):
        outcome = rolls.roll_under(play, unit, needs)
        scores += filter(None, (outcome.first_try, outcome.score))
        if outcome.passed:
            break
    return Test(needs, scores)


def _has_standard(battle: Battle, unit: Unit) -> bool:
    bearers = [model for model in battle.standing(unit.side) if has(battle, model, "standard")]
    reach = battle.figure("break-tests", "standard_within")
    return bool(bearers) and apart(bearers, unit.living) <= reach


def break_test(play: Action, unit: Unit, why: str) -> None:
    battle = play.state
    if unit.broken or not can_break(battle, unit):
        return
    nerve = battle.nerve(unit)
    standard = _has_standard(battle, unit) and not nerve.used_standard
    needs = max(leadership(battle, unit), _steadied(battle, unit) if unit.kind == "battery" else 0)
    result = _roll(play, unit, needs, rerolls=standard)
    nerve.used_standard |= standard and len(result.scores) > 1
    hold_or_break(play, unit, why, result)


def hold_or_break(play: Action, unit: Unit, why: str, result: Test) -> None:
    shakes = not unit.shaken and all(has(play.state, model, "marine") for model in unit.living)
    fate = "held" if result.passed else bold("was shaken" if shakes else "broke")
    play.announce("break-test", f"{bold(unit.name)} tested for {why}: {result} and {fate}.")
    if not result.passed and shakes:
        unit.shaken = True
    elif not result.passed:
        rout(play, unit)


def reckon(play: Action) -> None:
    """The tests that the latest casualties call for."""
    battle = play.state
    fallen, battle.reckoned = battle.fresh_casualties(), len(battle.casualties)
    last_to_fall = {model.unit: model for model in fallen}.values()
    for model in last_to_fall:
        if battle.unit_of(model).commander and not battle.unit_of(model).alive:
            _mourn(play, model)
    for model in last_to_fall:
        count_losses(play, battle.unit_of(model))


def _mourn(play: Action, commander: Model) -> None:
    battle = play.state
    reach = battle.figure("break-tests", "commander_within")
    for unit in battle.on_table(battle.unit_of(commander).side):
        if unit.alive and apart([commander], unit.living) <= reach:
            break_test(play, unit, "the commander's death")


def count_losses(play: Action, unit: Unit) -> None:
    battle, nerve = play.state, play.state.nerve(unit)
    if not unit.present or disperse(play, unit) or nerve.tested:
        return
    rule = "battery-morale" if unit.kind == "battery" else "break-tests"
    if 100 * nerve.lost >= battle.figure(rule, "losses_percent") * (unit.models + nerve.lost):
        nerve.tested = True
        break_test(play, unit, "losses")


def why_not_rally(battle: Battle, unit: Unit) -> str:
    friends = [other for other in battle.on_table(unit.side) if other is not unit]
    nearest = min(friends, key=lambda other: apart(other.living, unit.living), default=None)
    reasons = {
        "it fled in this turn": battle.conduct(unit).fled,
        "it is not in cover": not battle.in_cover(unit),
        "its nearest friends are broken too": nearest and nearest.broken,
    }
    return next((reason for reason, applies in reasons.items() if applies), "")


def rally(play: Action, unit: Unit) -> bool:
    """Whether it earned a turn of its own."""
    battle, rule, broken = play.state, play.state.entry("rallying"), unit.broken
    if why_not := why_not_rally(battle, unit):
        play.announce("rally", f"{unit.name} cannot rally: {why_not}.")
        return False
    result = test(play, unit)
    fate = bold("rallied") if result.passed else "failed to rally"
    play.announce("rally", f"{bold(unit.name)} {result} and {fate}.")
    if result.passed:
        unit.broken = unit.shaken = False
        losses.settle(play, unit)
    elif broken and result.scores[-1] == rule.number("removed_on"):
        remove(play, unit, "scattered for good")
    return broken and result.scores[-1] == rule.number("free_turn_on")
