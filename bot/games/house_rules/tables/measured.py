"""An activation's four phases and the close combats, on the table that the bot keeps."""

from collections.abc import Iterator

from bot.editions.attacks.charges import DeclareCharge
from bot.editions.movement import deployment
from bot.editions.picking import asked_again
from bot.editions.rules.moments import Moment
from bot.engine.form import Form
from bot.engine.state import Seat
from bot.engine.steps import Effect, Question, Step
from bot.games.house_rules.battle import Action, Fray
from bot.games.house_rules.fights.assaults import Impact
from bot.games.house_rules.fights.combat import ROUNDS, Brace, CombatRound
from bot.games.house_rules.fire.shooting import Fusillade
from bot.games.house_rules.morale import Regroup
from bot.games.house_rules.movement.moving import Follow, Move
from bot.games.house_rules.movement.reserves import Reserve
from bot.games.house_rules.movement.running import Run
from bot.games.house_rules.psychic.casting import Cast
from bot.games.house_rules.tables.sequence import Sequence
from bot.games.house_rules.tokens import bonuses, characters, officers
from bot.tabletop.asking import setting_down
from bot.tabletop.modes import MEASURED
from bot.tabletop.units import Unit


class Refereed(Sequence, mode=MEASURED):
    def activation(self, view: Fray, party: list[Unit], phases: tuple[str, ...]) -> Iterator[Step]:
        ids = [unit.id for unit in party]
        for name in phases:
            if name == "shooting":
                yield from (
                    GiveOrder(side=u.side, seat=u.seat, unit=u.id, party=ids) for u in party
                )
            yield Phase(name=name, party=ids)
            if name == "movement":
                # Who follows whom is settled now, since the first move may come with the token.
                yield from _moves(view, party)
            yield Moment(kind="phase-end")

    def first_move(self, view: Fray, form: Form, party: list[Unit]) -> Effect | None:
        ids, followers = _in_order(view, party)
        unit = view.units[ids[0]]
        move = Move(side=unit.side, only=(unit.id,), heroes=_following(followers, unit.id))
        return None if unit.broken or move.why_not(view, unit) else move.order(view, form, unit)

    def bonus(self, view: Fray, form: Form, officer: Unit, unit: Unit) -> str:
        return bonuses.ask(view, form, officer, unit)

    def deployment(self, view: Fray, side: int) -> Step:
        return Deploy(side=side)

    def close_combats(self, view: Fray) -> Iterator[Step]:
        yield from (Brace(side=side) for side in (0, 1))
        yield from (CombatRound(number=n + 1) for n in range(view.figure(ROUNDS, "rounds")))
        yield Moment(kind="phase-end")


def _in_order(view: Fray, party: list[Unit]) -> tuple[list[int], dict[int, int]]:
    """Characters act after the squad that they have joined. Also, the squad of each."""
    squads = ((unit, characters.squad_of(view, unit, party)) for unit in party)
    followers = {hero.id: squad.id for hero, squad in squads if squad}
    return sorted((unit.id for unit in party), key=followers.__contains__), followers


def _following(followers: dict[int, int], squad: int) -> list[int]:
    return [hero for hero, joined in followers.items() if joined == squad]


def _moves(view: Fray, party: list[Unit]) -> Iterator[Step]:
    ids, followers = _in_order(view, party)
    for number in ids:
        side, seat = view.units[number].side, view.units[number].seat
        yield Reserve(side=side, seat=seat, unit=number)
        yield Regroup(unit=number)
        if number in followers:
            yield Follow(unit=number, squad=followers[number])
        yield Move(side=side, seat=seat, only=(number,), heroes=_following(followers, number))


class Deploy(deployment.Deploy, tag="hr.deploy"):
    def line_up(self, play: Action) -> None:
        """Each character starts with a squad of his own, while there are enough."""
        super().line_up(play)
        battle, units = play.state, play.state.on_table(self.side)
        heroes = [unit for unit in units if characters.is_independent(battle, unit)]
        squads = [unit for unit in units if characters.can_be_joined(battle, unit)]
        for hero, squad in zip(heroes, squads, strict=False):
            if march := setting_down.at(battle, hero, squad.at, self.bounds(battle, hero)):
                battle.settle(hero, march)


class Phase(Step, tag="hr.phase"):
    """A character goes with the squad that he is with by now, as after leaving a transport."""

    name: str
    party: list[int]

    def run(self, play: Action) -> None:
        play.state.phase = self.name
        battle = play.state
        ids, followers = _in_order(battle, [battle.units[unit] for unit in self.party])
        play.then(*(step for unit in ids for step in self._steps(battle, unit, followers)))

    def _steps(self, view: Fray, number: int, followers: dict[int, int]) -> Iterator[Step]:
        """Whoever of a side gave it the token, its own player gives the orders."""
        unit = view.units[number]
        side, seat = unit.side, unit.seat
        heroes = _following(followers, number)
        match self.name:
            case "psychic":
                # A joined psyker may cast although he sits out his squad's activation.
                idle = (one for one in characters.joined(view, unit) if one.id not in self.party)
                yield from (Cast(side=side, seat=one.seat, unit=one.id) for one in (unit, *idle))
            case "shooting" if number not in followers:
                runners = (view.units[one] for one in (number, *heroes))
                yield from (Run(side=side, seat=one.seat, unit=one.id) for one in runners)
                yield Fusillade(units=[number, *heroes])
            case "assault" if number not in followers:
                yield DeclareCharge(side=side, seat=seat, only=(number,))
                yield Impact(unit=number, characters=heroes)


class GiveOrder(Question, tag="hr.order"):
    unit: int
    party: list[int]

    def run(self, play: Action) -> None:
        battle, officer = play.state, play.state.units[self.unit]
        if officers.in_earshot(battle, officer):
            battle.phase = "orders"
            play.ask(self)

    def task(self, view: Fray) -> str:
        return "give an order"

    def answer(self, view: Fray, seat: Seat, form: Form) -> Effect:
        officer = view.units[self.unit]
        if not (command := officers.ask(view, form, officer, self.party)):
            return lambda play: play.announce("order", f"{officer.name} gave no order.")
        return asked_again(self, command)
