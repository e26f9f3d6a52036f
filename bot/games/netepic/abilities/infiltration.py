"""A move after deployment, for infiltrators and snipers."""

from typing import Literal

from bot.engine.state import enemy_of
from bot.engine.steps import Step
from bot.engine.wording import bold
from bot.games.netepic.abilities.holding import bearers, has, held
from bot.games.netepic.battle import Action
from bot.games.netepic.modifiers import case_of
from bot.games.netepic.moves import strides
from bot.games.netepic.rules import Cue, Rule
from bot.tabletop.geometry import apart

ON_FOOT = ("infantry", "walker")


class Infiltration(Rule, key="infiltration"):
    def at(self, play: Action, cue: Cue) -> None:
        battle = play.state
        for unit in reversed(battle.on_table()) if cue.moment == "deployed" else ():
            moves = [one.amount for one in held(battle, "infiltration", case_of(battle, unit))]
            moves += [1] * bool(has(battle, "forward deployment", unit))
            play.then(*[Infiltrate(unit=unit.id)] * max(moves, default=0))


class Infiltrate(Step, tag="ne.infiltrate"):
    """The move is cut short, so that it cannot end too near an enemy."""

    unit: int

    def run(self, play: Action) -> None:
        battle, unit = play.state, play.state.units[self.unit]
        pace: Literal["charge", "advance"] = "charge" if battle.kind(unit) in ON_FOOT else "advance"
        forward = has(battle, "forward deployment", unit)
        distance = forward.amount if forward else strides.allowance(battle, unit, pace)
        enemy = enemy_of(unit.side)
        berths = [(one.amount, [one.bearer]) for one in bearers(battle, "watchful", enemy)]
        berths += [
            (one.amount, battle.standing(enemy))
            for one in held(battle, "wary", case_of(battle, unit))
        ]
        for berth, foes in berths if battle.measured else ():
            if foes and battle.units[foes[0].unit].present:
                distance = min(distance, apart(unit.living, foes) - berth)
        if distance > 0:
            keep = max((berth for berth, _ in berths), default=0)
            clear = f", keeping {battle.ground.length(keep)} from the enemy" * bool(keep)
            play.announce("infiltration", f"{bold(unit.name)} may infiltrate{clear}.")
            play.then(strides.MoveOn(side=unit.side, unit=unit.id, distance=round(distance, 1)))
