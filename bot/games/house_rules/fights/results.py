"""Who has lost a round of combat, and whether they hold, run or are cut down."""

from bot.editions.attacks.toll import Toll
from bot.editions.rules import throws
from bot.engine.steps import Step
from bot.engine.wording import bold
from bot.games.house_rules import morale
from bot.games.house_rules.battle import Action
from bot.games.house_rules.movement.falling_back import FallBack
from bot.games.house_rules.tokens import characters
from bot.tabletop.units import Unit


class CombatResult(Step, tag="hr.combat-result"):
    """The side that lost more wounds checks its morale, and may be cut down as it runs."""

    units: list[int]
    lost: list[int]

    def run(self, play: Action) -> None:
        battle, margin = play.state, abs(self.lost[0] - self.lost[1])
        loser = self.lost.index(max(self.lost))
        units = [battle.units[unit] for unit in self.units if battle.units[unit].present]
        winners = [unit for unit in units if unit.side != loser]
        # A character shares the fate of his squad.
        squads = [unit for unit in units if characters.squad_of(battle, unit) not in units]
        for unit in squads if margin and winners else ():
            if unit.side == loser and not morale.is_steadfast(battle, unit):
                penalty = 0 if battle.has(unit, "stubborn") else margin
                passed, dice = morale.check(play, unit, penalty)
                heading = f"{bold(unit.name)} lost by {margin}, and"
                if passed:
                    play.announce("morale", f"{heading} held: {dice}.")
                else:
                    _sweep(play, unit, winners, f"{heading} {bold('broke')}: {dice}.")


def _sweep(play: Action, unit: Unit, winners: list[Unit], heading: str) -> None:
    battle, toll = play.state, Toll(play)

    def pace(units: list[Unit]) -> int:
        best = max(battle.stat(model, "I") for one in units for model in one.living)
        return int(best) + throws.roll(play, 1, units[0].side)[0]

    runners = characters.whole(battle, unit)
    flight, pursuit = pace(runners), pace(winners)
    race = f"Initiative and a D6, {flight} against {pursuit}"
    if flight > pursuit:
        toll.say(f"It got away: {race}.")
        play.then(FallBack(units=[one.id for one in runners]))
    elif battle.has(unit, morale.NO_FEAR):
        toll.say(f"It was caught, and fought on: {race}.")
    else:
        toll.say(f"It was cut down as it ran: {race}.")
        for one in runners:
            toll.destroy(one)
    toll.close("morale", heading)
