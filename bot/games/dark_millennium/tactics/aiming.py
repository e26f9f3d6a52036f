"""Where a power is best aimed, and what it is worth there."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from bot.engine.fields import Field, Subset
from bot.engine.form import Answers, Form, Unanswered
from bot.engine.policy import offered
from bot.engine.state import Seat, enemy_of
from bot.games.dark_millennium import cards
from bot.games.dark_millennium.battle import Battle
from bot.games.dark_millennium.measured.fire.aiming import guided
from bot.games.dark_millennium.measured.powers import reach
from bot.games.dark_millennium.psychic import casting
from bot.games.dark_millennium.psychic.casts import Aim
from bot.games.dark_millennium.psychic.warp import Payment
from bot.games.dark_millennium.tables import table_of
from bot.games.dark_millennium.tactics.ploys import PLOYS
from bot.games.dark_millennium.tactics.worth import damage, price, worth, worth_of
from bot.tabletop import templates
from bot.tabletop.geometry import within
from bot.tabletop.units import Model, Unit

# Its chart is in another book.
NEVER = "vortex"
# Standing orders cast these only from the queue, since they move or hurt a player's own models.
DARING = {*PLOYS, "holocaust"}
# These help only in hand-to-hand, so they wait until the enemy is this close.
FOR_BRAWLS, CLOSE = {"aura-of-decay", "iron-arm", "hypnotic-gaze"}, 12
# In points, for a power that harms nobody.
BLESSINGS = {"boon-of-tzeentch": 500, "scan": 2}
BLESSING = 10
# The share of a victim's worth that an attack can expect to take.
AGAINST_TROOPS, AGAINST_VEHICLES = 0.3, 0.05
# On the players' own table, only a power with this much range is taken to reach.
LONG_RANGE = 24


class Plan(NamedTuple):
    """The worth is negative if it would harm a friend."""

    worth: float
    answers: Answers
    targets: list[int]


def plans(view: Battle, caster: Unit, power: str) -> list[Plan]:
    """Every aim that is on offer, the best first."""
    force, rate = _force(view, caster, power), _measured if view.measured else _unmeasured
    aimed = _ways(lambda form: table_of(view).aim(form, caster, power, force), {})
    found = (Plan(rate(view, caster, power, aim), answers, aim.targets) for answers, aim in aimed)
    return sorted(found, key=lambda plan: -plan.worth)


def _force(view: Battle, caster: Unit, power: str) -> int:
    """What will be paid, which is as much as the power can use."""
    ways = casting.usual_payments(view, caster, power)
    return max(ways, key=strength).force if ways else view.figure(power, "force")


def strength(way: Payment) -> float:
    """Ultimate Force is kept for when nothing else will do."""
    return 0.5 if way.is_ultimate else way.force


def _ways(ask: Callable[[Form], Aim], answers: Answers) -> Iterator[tuple[Answers, Aim]]:
    try:
        yield answers, ask(Form(answers))
    except Unanswered as unanswered:
        for key in _worth_trying(unanswered.field):
            yield from _ways(ask, {**answers, unanswered.field.name: key})


def _worth_trying(field: Field) -> list[str]:
    """Every target, and of its models all or else the nearest."""
    if isinstance(field, Subset):
        return [field.everything]
    keys = offered(field)
    return keys if field.name in ("target", "other-end") else ["all"] if "all" in keys else keys[:1]


def is_sensible(view: Battle, seat: Seat, power: str) -> bool:
    """Whether to cast it without being told to."""
    if power in DARING:
        return seat.computer and view.measured
    if power == NEVER or view.measured:
        return power != NEVER
    furthest = float(view.entry(power).figures.get("range", 0))
    return cards.power(power).target == "self" or furthest >= LONG_RANGE


def _unmeasured(view: Battle, caster: Unit, power: str, aim: Aim) -> float:
    rule, units = cards.power(power), [view.units[target] for target in aim.targets]
    if rule.target == "friend":
        return BLESSING + sum(map(worth, units)) / 100 if units else 0
    if not rule.attack:
        return BLESSINGS.get(power, BLESSING)
    return sum(map(_harm, units))


def _harm(unit: Unit) -> float:
    """To one of its models."""
    return price(unit) * (AGAINST_VEHICLES if unit.is_vehicle else AGAINST_TROOPS)


def _measured(view: Battle, caster: Unit, power: str, aim: Aim) -> float:
    if power in PLOYS:
        return PLOYS[power](view, caster, power, aim)
    rule, models = cards.power(power), [view.model(model) for model in aim.models]
    if rule.attack and rule.target != "friend":
        if friends := _friends_hit(view, caster, power, aim):
            return -worth_of(view, friends)
        struck = (model for model in models if reach.can_affect(view, power, model))
        return sum(_harm(view.unit_of(model)) for model in struck)
    if power == "guide":
        targets = guided(view, _force(view, caster, power)).targets(models)
        return max((damage(view, [shot]) for shots in targets for shot in shots), default=0)
    if power in FOR_BRAWLS and not within(models, view.standing(enemy_of(caster.side)), CLOSE):
        return 0
    if rule.aim == "psykers" and not models:
        return 0
    return BLESSINGS.get(power, BLESSING) + len(models) / 10 + worth_of(view, models) / 1000


def _friends_hit(view: Battle, caster: Unit, power: str, aim: Aim) -> list[Model]:
    rule = cards.power(power)
    friends = [model for model in view.standing(caster.side) if model.id != aim.origin]
    if aim.area:
        return [one.model for one in templates.under(aim.area, friends)]
    if rule.aim == "around" and "hits" in rule.does:
        return within(caster.living, friends, reach.reach_of(view, power))
    struck = [view.model(model) for model in aim.models]
    if radius := float(view.entry(power).figures.get("radius", 0)) * (rule.aim == "path"):
        return within(struck, friends, radius)
    return [model for model in struck if view.unit_of(model).side == caster.side]
