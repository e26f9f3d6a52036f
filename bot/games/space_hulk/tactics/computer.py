"""The computer opponent. It weighs one action at a time, from its own side's view."""

from bot.engine.fields import Field
from bot.engine.policy import Brief, Opponent, best
from bot.engine.state import enemy_of
from bot.games.space_hulk.actions.action import Action
from bot.games.space_hulk.actions.offers import actions
from bot.games.space_hulk.combat import guns
from bot.games.space_hulk.combat.odds import fight_odds
from bot.games.space_hulk.hulk import Hulk, Model
from bot.games.space_hulk.maps.compass import FACINGS, name
from bot.games.space_hulk.maps.deck import FAR
from bot.games.space_hulk.points import budget, commands, own_points
from bot.games.space_hulk.profiles import weapon
from bot.games.space_hulk.tactics.orders import ORDERS
from bot.games.space_hulk.tactics.outlook import NEAR, Outlook
from bot.games.space_hulk.tactics.worth import worth_of
from bot.games.space_hulk.turn.activation import END, able, front_first
from bot.games.space_hulk.turn.arrivals import guarded, newcomers
from bot.games.space_hulk.unseen.blips import crowded_out

Plan = dict[str, str]
# What a shot must be worth, with endless and with scarce ammunition.
WORTH_A_SHOT, WORTH_A_ROUND = 0.07, 0.6
# How near a blip comes before it is revealed.
POUNCE = 7
ALWAYS = ("analyse", "revive", "charge", "entrance", "unjam", "reload", "litanies")


def activate(brief: Brief[Hulk], field: Field) -> str | None:
    if field.name != "unit":
        return None
    view, side = brief.view, brief.seat.side
    outlook, models = Outlook(view, side), front_first(view, side, able(view, side))
    for choose in (_act, _stand_to):
        for model in models:
            if plan := choose(outlook, model):
                brief.answers.update(plan)
                return model.label
    return END


def _act(outlook: Outlook, model: Model) -> Plan | None:
    view = outlook.view
    points = budget(view, model) if outlook.leads(model) else own_points(view, model)
    if not (points or model.free_shot or model.id == view.active) or model.stance:
        return None
    options = [action for action in actions(view, model) if action.cost <= budget(view, model)]
    if model.has("blip") and crowded_out(view, model):
        options = [action for action in options if action.key != "reveal"]
    # Command points are no use to a leader who is held up behind a fight.
    fighting = budget(view, model) if outlook.breaks_through(model) else points
    rated = [(_worth(outlook, model, action, fighting), action) for action in options]
    worth, action = max(rated, key=lambda pair: pair[0], default=(0, None))
    if action and worth > 0:
        return {"to": action.key}
    if pose := outlook.best_move(model, points):
        return {"to": name(pose[0]), "facing": "go" if model.hidden else FACINGS[pose[1]]}
    for action in options:
        stuck = action.key == "reveal" and model.at and outlook.threat(model) <= 2 * POUNCE
        useful = _massed(action) or outlook.clears_the_way(model, action)
        if stuck or (action.cost <= points and useful):
            return {"to": action.key}
    return _stand_to(outlook, model) if model.id == view.active and not model.done else None


def _massed(action: Action) -> bool:
    """Such a shot waits until the firer has made room for those behind."""
    aim = action.aim
    return aim is not None and aim.key == "objective" and not weapon(aim.weapon).blasts


def _worth(outlook: Outlook, model: Model, action: Action, points: int) -> float:
    view, kind, rest = outlook.view, action.kind, action.key.partition(":")[2]
    threat = outlook.threat(model)
    if rest == "objective":
        return 0 if _massed(action) else FAR
    if action.cost > points:
        return 0
    if aim := action.aim:
        worth = worth_of(view, model, aim)
        left = guns.shots_left(view, model, aim.weapon)
        if left < FAR:
            last = outlook.vital(model) and left <= 1
            worth *= worth >= WORTH_A_ROUND and not last and threat <= NEAR
        saving = action.cost > points - outlook.reserve(model) and threat > 1
        if action.cost and outlook.hurried and outlook.leads(model):
            armed = aim.target is not None and bool(aim.target.profile.weapons)
            worth *= (outlook.in_front(aim.at) + armed) / action.cost
        return 0 if worth < WORTH_A_SHOT or saving else worth + (not action.cost)
    if kind == "assault":
        foe = next(foe for foe in view.foes(model) if foe.label == rest)
        win, lose = fight_odds(view, model, foe)
        reckless = not commands(view, model.side) or (outlook.hurried and not outlook.vital(model))
        return win if win > lose or reckless else 0
    if kind == "reveal":
        there = outlook.boarding and outlook.to_objective[view.where(model)] <= POUNCE
        return threat <= POUNCE or there
    if kind == "show" and (outlook.leads(model) or threat <= NEAR) and own_points(view, model):
        way = view.deck.downhill(
            model.square, outlook.to_foes if threat <= NEAR else outlook.goal(model)
        )
        return rest == FACINGS[way] and outlook.fights_uncloaked(model)
    return 2 * (kind in ALWAYS)


def _stand_to(outlook: Outlook, model: Model) -> Plan | None:
    """With nothing better to do, get ready for the enemy's turn."""
    view = outlook.view
    if model.stance or model.hidden or outlook.threat(model) > 2 * NEAR:
        return None
    # The leader has the first call on command points, when time is short.
    spoken_for = outlook.hurried and outlook.leader is not None and not outlook.leader.done
    urgent = outlook.threat(model) <= NEAR and not spoken_for
    points = budget(view, model) if urgent else own_points(view, model)
    keys = [action.key for action in actions(view, model) if action.cost <= points]
    orders = [key for key in keys if key.startswith("order:")]
    wanted = [*orders, "overwatch", *["guard"] * (outlook.threat(model) <= NEAR)]
    return next(({"to": key} for key in wanted if key in keys), None)


def arrive(brief: Brief[Hulk], field: Field) -> str | None:
    """Near the enemy's path but not held back by them, and not all in one place."""
    view, side = brief.view, brief.seat.side
    steps = view.steps_to(*(foe.square for foe in view.aboard(enemy_of(side))))
    newcomer = newcomers(view, side)[0]
    crowd = [*brief.answers.values(), *(model.entry for model in view.team(side))]

    def appeal(entry: str) -> float:
        distance = steps.get(view.deck.entrance(entry), 0)
        return 2 * FAR - distance - NEAR * guarded(view, newcomer, entry) - 2 * crowd.count(entry)

    return best(field, appeal) if field.name != "together" else None


OPPONENT: Opponent[Hulk] = Opponent(
    {tag: policy for order in ORDERS for tag, policy in order.policies.items()}
    | {"sh.activate": activate, "sh.arrive": arrive}
)
