"""Standing orders, whose defaults let a turn be played by its own player alone."""

from bot.engine.fields import Field
from bot.engine.policy import ASK, Brief, Order, Policy, best, defaults
from bot.games.space_hulk.actions.common import shots, upkeep
from bot.games.space_hulk.combat.guns import Aim, shots_left
from bot.games.space_hulk.combat.melee import helpless
from bot.games.space_hulk.combat.overwatch import watch_gun
from bot.games.space_hulk.hulk import Hulk, Model
from bot.games.space_hulk.maps.compass import apart, beside
from bot.games.space_hulk.maps.deck import FAR
from bot.games.space_hulk.points import command_points, unspent
from bot.games.space_hulk.profiles import weapon
from bot.games.space_hulk.tactics.worth import worth_of
from bot.games.space_hulk.unseen.sight import sees

# A counter of this or less is likelier to rise than to fall when drawn again.
POOR_COUNTER = 3
CLOSE = 2


def redraw(brief: Brief[Hulk], field: Field) -> str:
    return "yes" if brief.question.drawn(brief.view) <= POOR_COUNTER else "no"


def react(brief: Brief[Hulk], field: Field) -> str | None:
    view = brief.view
    actor = view.models[brief.question.actor]
    for model in view.aboard(brief.seat.side):
        points = command_points(view, model)
        if not points or helpless(view, model) or "analysing" in model.flags:
            continue
        # A gun that has had its only shot on overwatch is not worth clearing.
        cleared = model.jammed and watch_gun(view, model.model_copy(update={"jammed": False}))
        wanted = [a for a in upkeep(view, model) if a.key == "unjam" and model.stance and cleared]
        close = apart(model.square, actor.square) <= CLOSE
        if close and not model.stance and brief.orders.get("react") != "unjam":
            wanted += [
                shot
                for shot in shots(view, model)
                if shot.aim and shot.aim.target == actor and _prudent(view, model, shot.aim)
            ]
        # Always the cheapest, so that the choice of weapon tells nothing of the points left.
        cheapest = min(wanted, key=lambda action: action.cost, default=None)
        if cheapest and cheapest.cost <= points:
            brief.answers["to"] = cheapest.key
            return model.label
    return None


def _prudent(view: Hulk, firer: Model, aim: Aim) -> bool:
    """It is worth the risk to friends, and leaves a shot for the objective."""
    wanted = view.must_destroy(firer.side) and weapon(aim.weapon).destroys
    last = wanted and shots_left(view, firer, aim.weapon) == 1
    return not last and worth_of(view, firer, aim) > 0


def dodge(brief: Brief[Hulk], field: Field) -> str | None:
    own = unspent(brief.view, brief.view.models[brief.question.model])
    return "yes" if own or brief.orders.get("dodge") != "ap" else None


def unless_ahead(brief: Brief[Hulk], field: Field) -> str:
    """A tie is kept unless the die to be rolled again is likely to move the right way."""
    question, view = brief.question, brief.view
    lead = question.lead(view)
    if field.name == "parry":
        promising = max(view.melee[question.fight.other(question.model)]) > POOR_COUNTER
    else:
        dice = view.melee[question.model]
        keeps_best = view.stat(view.models[question.model], "guard_rerolls", len(dice)) < len(dice)
        promising = keeps_best or max(dice) <= POOR_COUNTER
    return "yes" if lead < 0 or (lead == 0 and promising) else "no"


def always(brief: Brief[Hulk], field: Field) -> str:
    return "yes"


def emerge(brief: Brief[Hulk], field: Field) -> str | None:
    """Our own go nearest the enemy. The enemy's go furthest from us, in sight if they can."""
    view = brief.view
    first = view.models[brief.question.first]
    foes = view.foes(first)
    steps = view.steps_to(*(foe.square for foe in foes))
    if first.side == brief.seat.side:
        return best(field, lambda square: -steps.get(square, 0), -2 * FAR)
    return best(field, lambda s: 2 * steps.get(s, 0) + any(sees(view, foe, s) for foe in foes))


def stray(brief: Brief[Hulk], field: Field) -> str | None:
    here = brief.view.models[brief.question.model].square
    return best(field, lambda way: brief.view.to_objective[beside(here, way)])


def _order(
    key: str, title: str, choices: dict[str, str], policies: dict[str, Policy[Hulk]]
) -> Order[Hulk]:
    return Order(key, title, {**choices, ASK: "Ask me"}, policies, default=next(iter(choices)))


ORDERS = (
    _order(
        "react",
        "Command points in the enemy's turn",
        {"defend": "Clear jams, and shoot at an enemy who comes close", "unjam": "Only clear jams"},
        {"sh.react": react},
    ),
    _order(
        "redraw",
        "The command counter",
        {"poor": f"Redraw {POOR_COUNTER} or less"},
        {"sh.redraw": redraw},
    ),
    _order(
        "dodge",
        "Dodging",
        {"always": "Dodge with AP, then command points", "ap": "Dodge only with unspent AP"},
        {"sh.dodge": dodge},
    ),
    _order(
        "melee",
        "Close assault",
        {"best": "Parry and re-roll when it helps, and turn to face an attacker"},
        {"sh.parry": unless_ahead, "sh.reroll": unless_ahead, "sh.face": always},
    ),
    _order(
        "emerge",
        "Placing revealed models",
        {"auto": "Mine nearest the enemy, theirs furthest from me"},
        {"sh.emerge": emerge},
    ),
    _order(
        "stray",
        "An enemy with a Hidden Agenda",
        {"away": "Send him away from the objective"},
        {"sh.stray": stray},
    ),
    _order(
        "swap",
        "Swapping cloaked models",
        {"never": "Leave them as they are"},
        {"sh.swap": defaults},
    ),
)
