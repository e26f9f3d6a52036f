"""The course of a battle: its battlezones, deployment, and each round, turn and phase."""

from collections.abc import Callable, Mapping, Sequence

from bot.editions import mustering, scoring
from bot.editions.attacks.charges import DeclareCharge
from bot.editions.attacks.shooting import Shoot
from bot.editions.movement.manoeuvre import Manoeuvre
from bot.editions.rules import throws
from bot.editions.rules.moments import Moment
from bot.engine.events import TURN
from bot.engine.state import enemy_of
from bot.engine.steps import AnyStep, Step
from bot.engine.wording import bold
from bot.games.battlezones.choosing import ChooseZones
from bot.games.battlezones.core.morale import Morale
from bot.games.battlezones.fights.closing import Intervene
from bot.games.battlezones.fights.combat import Fights
from bot.games.battlezones.psychic.casting import Cast
from bot.games.battlezones.warzone import Action

PHASES: dict[str, Callable[[int], tuple[Step, ...]]] = {
    "movement": lambda side: (Manoeuvre(side=side),),
    "psychic": lambda side: (Cast(side=side),),
    "shooting": lambda side: (Shoot(side=side),),
    "charge": lambda side: (DeclareCharge(side=side), Intervene(side=enemy_of(side))),
    "fight": lambda side: (Fights(next_side=side),),
    "morale": lambda side: (Morale(),),
}


def start(play: Action) -> None:
    battle = play.state
    mustering.take_the_field(battle)
    play.then(ChooseZones(side=battle.witness), Prepare(), BeginRound())


class Prepare(Step, tag="bz.prepare"):
    """Some battlezones need to know who has the first turn before anyone deploys."""

    def run(self, play: Action) -> None:
        battle = play.state
        scoring.brief(play)
        battle.first = battle.active = throws.roll_off(play, "deploying first and the first turn")
        sides = (battle.first, enemy_of(battle.first))
        play.then(Moment(kind="battle-start"), *map(battle.table.deployment, sides))


class BeginRound(Step, tag="bz.begin-round"):
    def run(self, play: Action) -> None:
        battle = play.state
        if scoring.is_over(battle):
            play.then(Moment(kind="battle-end"), scoring.Verdict())
            return
        battle.round, battle.active = battle.round + 1, battle.first
        battle.conducts = {}
        turns = (BeginTurn(side=side) for side in (battle.first, enemy_of(battle.first)))
        play.then(*Moment(kind="round-start").around(*turns), BeginRound())


class BeginTurn(Step, tag="bz.begin-turn"):
    side: int

    def run(self, play: Action) -> None:
        battle = play.state
        if scoring.is_decided(battle):
            return
        battle.active, battle.conducts = self.side, {}
        rounds, points = battle.figure(scoring.MISSION, "rounds"), battle.command_points(self.side)
        title = bold(f"Round {battle.round} of {rounds}: {battle.side_name(self.side)}")
        battle.table.show(play, TURN, f"{title}, with {points} CP")
        play.then(*turn_of({phase: steps(self.side) for phase, steps in PHASES.items()}))


def turn_of(phases: Mapping[str, Sequence[Step]]) -> tuple[Step, ...]:
    begun = (BeginPhase(phase=phase, steps=list(steps)) for phase, steps in phases.items())
    return Moment(kind="turn-start").around(*begun, BeginPhase(phase=""))


class BeginPhase(Step, tag="bz.begin-phase"):
    # Empty when the last is over.
    phase: str
    steps: list[AnyStep] = []

    def run(self, play: Action) -> None:
        battle = play.state
        battle.phase, battle.used, battle.waived = self.phase, [], []
        if self.phase and not scoring.is_decided(battle):
            play.then(*Moment(kind="phase-start").around(*self.steps))
