"""A game turn: its start, token after token until the bag is empty, and its end."""

from collections.abc import Iterator

from bot.editions import mustering, scoring
from bot.editions.battle import Battle
from bot.editions.rules import throws
from bot.editions.rules.moments import Moment
from bot.editions.rules.rule import Rule
from bot.engine.events import TURN
from bot.engine.state import enemy_of
from bot.engine.steps import Step
from bot.engine.wording import bold
from bot.games.house_rules.battle import BOOK, Action, Fray
from bot.games.house_rules.psychic import pools
from bot.games.house_rules.tokens import bag
from bot.games.house_rules.tokens.activation import Activate


def start(play: Action) -> None:
    battle = play.state
    mustering.take_the_field(battle)
    scoring.brief(play)
    first = throws.roll_off(play, "deploying second")
    deployments = (battle.sequence.deployment(battle, side) for side in (enemy_of(first), first))
    play.then(Moment(kind="battle-start"), *deployments, Turn())


class Turn(Step, tag="hr.turn"):
    def run(self, play: Action) -> None:
        battle = play.state
        if scoring.is_over(battle):
            play.then(Moment(kind="battle-end"), scoring.Verdict())
            return
        battle.round += 1
        battle.phase, battle.combat_round, battle.bonds = "start", 0, {}
        bag.refill(battle)
        title = f"Turn {battle.round} of {battle.figure(scoring.MISSION, 'rounds')}"
        heading = f"{bold(title)}. {bag.contents(battle)}."
        if battle.round > 1:
            battle.table.show(play, TURN, heading)
        else:
            play.announce(TURN, heading)
        turn = Moment(kind="turn-start").around(RollPools(), Draw(), EndOfTurn())
        play.then(*Moment(kind="round-start").around(*turn), Turn())


class RollPools(Step, tag="hr.pools"):
    def run(self, play: Action) -> None:
        pools.roll(play)


class Draw(Step, tag="hr.draw"):
    def run(self, play: Action) -> None:
        if not scoring.is_decided(play.state) and (side := bag.draw(play)) is not None:
            play.then(Activate(side=side), self)


class EndOfTurn(Step, tag="hr.end-of-turn"):
    def run(self, play: Action) -> None:
        battle = play.state
        battle.phase = "close combat"
        if not scoring.is_decided(battle):
            play.then(*battle.sequence.close_combats(battle))


class Tokens(Rule[Fray], on=BOOK):
    def at(self, play: Action, moment: Moment) -> None:
        battle = play.state
        if moment.kind == "destroyed" and moment.unit:
            bag.forfeit(play, battle.units[moment.unit])
        pools.mourn(play)
        pools.make_good(play)

    def conditions(self, view: Fray) -> Iterator[str]:
        if view.round and not view.finished:
            yield bag.contents(view)


class Mission(scoring.Mission, on=BOOK):
    proviso = "Broken units do not count."

    def draws_first_blood(self, view: Battle, side: int) -> bool:
        if view.round > view.figure("first-blood", "turn"):
            return super().draws_first_blood(view, side)
        return not any((one.side, one.why) == (side, scoring.FIRST_BLOOD) for one in view.awards)
