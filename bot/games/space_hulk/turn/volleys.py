"""Ordering an action, which for a shot may be repeated until the target is dead."""

from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.state import Sealed
from bot.engine.steps import Effect
from bot.games.space_hulk.actions.action import Action
from bot.games.space_hulk.actions.common import shots
from bot.games.space_hulk.combat.melee import helpless
from bot.games.space_hulk.hulk import Deed, Game, Hulk, Model
from bot.games.space_hulk.moves.reactions import act
from bot.games.space_hulk.points import betray, budget, price
from bot.games.space_hulk.profiles import weapon

LONGEST_VOLLEY = 12


def order_action(view: Hulk, model: Model, action: Action, form: Form) -> Effect:
    aim, spend = action.aim, action.cost
    if aim and not weapon(aim.weapon).traits & {"area-effect", "slow", "mark", "stun"}:
        each = model.profile.costs[weapon(aim.weapon).action]
        limits = range(action.cost + each, budget(view, model) + 1, each)
        bursts = [Option(str(n), f"Up to {price(view, model, n)}", n) for n in limits]
        if bursts:
            once = Option(str(spend), f"One shot, {price(view, model, spend)}", spend)
            prompt = f"{action.label}: for how long? Firing stops when the target falls."
            spend = form.choice("shots", prompt, [*bursts, once])

    def carry_out(play: Game) -> None:
        if aim:
            # A long burst tells of command points, so its length is known only as it is fired.
            left = Sealed(seen_by=model.side, value=spend - action.cost, low=0, high=LONGEST_VOLLEY)
            play.state.sealed[_allowance(model)] = left
            play.then(Volley(model=model.id, shot=action.key, dodges=model.dodges))
        act(play, model, action)

    return carry_out


class Volley(Deed, tag="sh.volley"):
    """Fire again while the target stands and the points last."""

    shot: str
    # A dodge may have used up the points.
    dodges: int

    def do(self, play: Game, model: Model) -> None:
        hulk = play.state
        shot = next((shot for shot in shots(hulk, model) if shot.key == self.shot), None)
        stopped = hulk.achieved or helpless(hulk, model) or model.dodges != self.dodges
        left = hulk.sealed[_allowance(model)]
        points = 0 if stopped else min(left.value, budget(hulk, model))
        if shot and points and shot.cost <= points:
            betray(play, f"{model.label} fired on")
            left.value -= shot.cost
            play.then(self)
            act(play, model, shot)
        else:
            del hulk.sealed[_allowance(model)]


def _allowance(model: Model) -> str:
    return f"burst:{model.id}"
