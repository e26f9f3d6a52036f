"""What a leader can call for once in a battle, as a Movement Phase begins."""

from bot.engine.form import Form
from bot.engine.state import Seat
from bot.engine.steps import Effect, Question
from bot.engine.wording import bold, listed
from bot.games.netepic.abilities.holding import Held, bearers, borne, in_reach
from bot.games.netepic.armies.names import says
from bot.games.netepic.battle import Action, Epic
from bot.games.netepic.flags import flag, flagged
from bot.games.netepic.records import Mark
from bot.games.netepic.rules import Cue, Rule
from bot.games.netepic.turn import orders
from bot.tabletop.units import Unit

CALLED = "has called"
CRIES = {"battle howl": "the battle howl", "waaagh": "the Waaagh!"}


class Calls(Rule, key="special-characters"):
    def at(self, play: Action, cue: Cue) -> None:
        battle = play.state
        if cue.moment == "movement":
            for one in (*bearers(battle, "battle howl"), *bearers(battle, "waaagh")):
                unit = battle.units[one.bearer.unit]
                if unit.present and not flagged(battle, unit, CALLED):
                    play.then(Call(side=unit.side, leader=one.bearer.id))


class Call(Question, tag="ne.call"):
    leader: int

    def held(self, view: Epic) -> Held:
        leader = view.model(self.leader)
        return (borne(view, leader, "battle howl") or borne(view, leader, "waaagh"))[0]

    def task(self, view: Epic) -> str:
        return f"call {CRIES[self.held(view).gift.gives]} or not"

    def answer(self, view: Epic, seat: Seat, form: Form) -> Effect:
        one = self.held(view)
        cry, hearers = CRIES[one.gift.gives], in_reach(view, one)
        prompt = f"Does {bold(one.title)} call {cry} now? It can be done once."
        if not form.whether("play", prompt, "Call it", "Not yet"):
            return lambda play: None
        exempt = one.entry.play.get("exempt")
        free = [u.option() for u in hearers if exempt and _is_called(view, u, exempt)]
        deaf = form.subset("target", "Which keep their orders?", free)
        hearers = [unit for unit in hearers if unit not in deaf]

        def call(play: Action) -> None:
            flag(play.state, view.units[one.bearer.unit], CALLED, lasting=True)
            for unit in hearers:
                (_waaagh if one.gift.gives == "waaagh" else _howl)(play.state, one, unit)
            names = listed(unit.name for unit in hearers)
            play.announce("ability", f"{bold(one.title)} calls {cry} on {names}.")

        return call


def _is_called(view: Epic, unit: Unit, name: str) -> bool:
    return says(view.card_of(unit).card, name) or any(says(one, name) for one in view.stands(unit))


def _howl(battle: Epic, one: Held, unit: Unit) -> None:
    if battle.troops[unit.id].order != "fall back":
        orders.impose(battle, unit, "charge")
        faster = one.entry.number("move_multiplier") - battle.figure("charge", "move_multiplier")
        battle.mark(unit, Mark(source="battle howl", stat="pace", add=faster))


def _waaagh(battle: Epic, one: Held, unit: Unit) -> None:
    if unit.id == one.bearer.unit:
        battle.mark(unit, Mark(source="Waaagh!", model=one.bearer.id, bans=("be harmed",)))
    battle.mark(
        unit,
        Mark(source="Waaagh!", stat="be hit", add=-one.entry.number("hit_penalty")),
        Mark(source="Waaagh!", stat="fight dice", add=one.entry.number("extra_dice")),
    )
