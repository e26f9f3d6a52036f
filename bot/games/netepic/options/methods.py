"""Close combat by Method II, which finds a winner, and Method III, which goes by the odds."""

from collections import Counter
from collections.abc import Iterator, Sequence

from bot.engine.form import Form
from bot.engine.state import Seat, enemy_of
from bot.engine.steps import Effect, Fact, Step
from bot.engine.wording import bold
from bot.games.netepic.abilities.gifts import Gives
from bot.games.netepic.abilities.holding import held
from bot.games.netepic.battle import Action, Epic
from bot.games.netepic.damage import morale
from bot.games.netepic.damage.harm import Hit, Toll
from bot.games.netepic.modifiers import applied, case_of, in_brackets
from bot.games.netepic.moves import movement
from bot.games.netepic.options.countercharge import free_to_close
from bot.games.netepic.rules import Modifier, Rule, Stage
from bot.games.netepic.tables import table_of
from bot.games.netepic.tables.table import Pair
from bot.games.netepic.turn.close_combat import Brawl, Melee, caf
from bot.tabletop.units import Model, Unit

SECOND, THIRD = "close-combat-method-2", "close-combat-method-3"
# The abilities that count when most of a side has them.
QUALITIES: tuple[Gives, ...] = ("elite", "fearless", "terror")


class MethodThree(Rule, key=THIRD):
    def objection(self, view: Epic) -> str:
        both = "Close combat Methods II and III are alternatives. Agree on one."
        return both if view.agreed(SECOND) else ""

    def replaces(self, play: Action, stage: Stage) -> bool:
        if not isinstance(stage, Melee):
            return False
        if pairs := stage.pairs(play.state):
            Brawl(play, pairs).fight_out(_by_the_odds(play.state, pairs)).close()
        return True


def _by_the_odds(view: Epic, pairs: Sequence[Pair]) -> Iterator[Pair]:
    """Counted afresh as models fall. The weakest attack first, so the best get the most dice."""
    while pairs := [pair for pair in pairs if all(model.alive for model in pair)]:
        attackers = Counter(model.id for pair in pairs for model in pair)
        beset = max(
            (model for pair in pairs for model in pair),
            key=lambda m: (attackers[m.id], view.units[m.unit].side != view.initiative),
        )
        own = [pair for pair in pairs if beset in pair]
        yield from sorted(own, key=lambda pair: caf(view, pair[pair[0] is beset], beset))
        pairs = [pair for pair in pairs if pair not in own]


class MethodTwo(Rule, key=SECOND):
    def replaces(self, play: Action, stage: Stage) -> bool:
        if not isinstance(stage, Melee):
            return False
        if pairs := stage.pairs(play.state):
            brawl = Brawl(play, pairs).fight_out(pairs)
            lost = Counter(play.state.units[model.unit].side for model in brawl.toll.fallen)
            play.then(Result(units=stage.units, inflicted=(lost[1], lost[0])))
            brawl.close()
        return True


def _has_quality(view: Epic, model: Model, quality: Gives) -> bool:
    """It has the quality against everybody, and by its own right."""
    return any(one.gift.to == "self" for one in held(view, quality, case_of(view, model)))


def _left(view: Epic, units: Sequence[int], side: int) -> list[Unit]:
    return [unit for unit in view.on_table(side) if unit.id in units]


class Result(Step, tag="ne.melee-result"):
    units: tuple[int, ...]
    inflicted: tuple[int, int]

    def run(self, play: Action) -> None:
        battle = play.state
        sides = [[m for u in _left(battle, self.units, s) for m in u.living] for s in (0, 1)]
        if not all(sides):
            return
        scores, lines = [], ["The result of the melee:"]
        for side in (0, 1):
            changes = list(self._modifiers(battle, side, sides[side], len(sides[enemy_of(side)])))
            die = max(play.roll(2, by=side))
            scores.append(applied(die, changes))
            lines.append(
                f"{battle.side_name(side)} rolled {die}{in_brackets(changes)}: {bold(scores[-1])}"
            )
        if scores[0] == scores[1]:
            play.announce("melee", "\n".join((*lines, "A tie.")))
            order = (battle.first, enemy_of(battle.first))
            play.then(*(Consolidate(side=side, units=self.units) for side in order))
            return
        loser, toll = scores.index(min(scores)), Toll(play, "\n".join(lines))
        cheapest = sorted(sides[loser], key=lambda model: (caf(battle, model), -model.id))
        wounds = [model for model in cheapest for _ in range(model.wounds)]
        for model in wounds[: abs(scores[0] - scores[1])]:
            toll.wound(Hit("fight"), model)
        play.then(*(GiveWay(unit=unit.id) for unit in _left(battle, self.units, loser)))
        toll.close("melee")

    def _modifiers(
        self, view: Epic, side: int, models: Sequence[Model], enemies: int
    ) -> Iterator[Modifier]:
        def most(count: int) -> bool:
            return 2 * count > len(models)

        charging = sum(view.troops[model.unit].order == "charge" for model in models)
        values = Counter(view.card_of(view.units[model.unit]).card.morale for model in models)
        changes: dict[str, int] = {
            "casualties": self.inflicted[side],
            "numbers": (len(models) > enemies) + (len(models) >= 2 * enemies),
            "Charge orders": int(most(charging)),
            **{q: int(most(sum(_has_quality(view, m, q) for m in models))) for q in QUALITIES},
            "morale": -values.most_common(1)[0][0],
        }
        return (Modifier(source, add) for source, add in changes.items() if add)


class GiveWay(Step, tag="ne.give-way"):
    unit: int

    def run(self, play: Action) -> None:
        if not (unit := play.state.units[self.unit]).present:
            return
        passed, roll = morale.passes(play, unit)
        if passed:
            play.announce("morale", f"Morale: {roll}. {movement.retreat(play, unit, 'advance')}")
        else:
            morale.rout(play, unit, f"Morale: {roll}")


class Consolidate(Fact, tag="ne.consolidate"):
    units: tuple[int, ...]

    def task(self, view: Epic) -> str:
        return "consolidate"

    def answer(self, view: Epic, seat: Seat, form: Form) -> Effect:
        table, reach = table_of(view), view.figure(SECOND, "consolidation")
        foes = [m for unit in _left(view, self.units, enemy_of(self.side)) for m in unit.living]
        moves = [
            (unit, table.close_in(form, free, foes, reach))
            for unit in _left(view, self.units, self.side)
            if foes and (free := free_to_close(view, unit))
        ]

        def consolidate(play: Action) -> None:
            for unit, close in moves:
                joined = f": {count} more in contact" if (count := close(play)) else ""
                play.announce("moved", f"{unit.name} consolidated{joined}.")
                table.press_on(play, free_to_close(play.state, unit), foes, reach)

        return consolidate
