"""The forms on which a player plans a turn's moves and fire."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from math import dist

from bot.engine.fields import Option, Place
from bot.engine.form import Form
from bot.engine.lazy import Lazy
from bot.engine.scene import Point, Scene, Traces
from bot.engine.state import Seat
from bot.engine.wording import bold
from bot.games.netepic.battle import Epic
from bot.games.netepic.fire import volleys
from bot.games.netepic.fire.aiming import Aiming
from bot.games.netepic.fire.targets import why_idle
from bot.games.netepic.moves import strides
from bot.games.netepic.tables import table_of
from bot.games.netepic.tactics.plans import STAY, Aim, Plan, Rest
from bot.games.netepic.turn import orders
from bot.tabletop import templates
from bot.tabletop.places.directions import EXAMPLES, Directions
from bot.tabletop.units import Unit

ENEMIES_OFFERED, OBJECTIVES_OFFERED = 4, 3
# Plans made in any other phase are for the next turn's moves.
BEFORE_MOVES_END = ("Orders", "Fliers", "Movement")


@dataclass(frozen=True)
class Planner:
    """What planning moves and planning fire have in common."""

    # With a place for the turn.
    opening: str
    # What leads to an enemy's name.
    preposition: str
    # The ways to end a list. The last leaves the rest to the player.
    endings: Mapping[Rest, str]

    def compose(
        self, view: Epic, form: Form, turn: int, units: Sequence[Unit], aim: Callable[[Unit], Aim]
    ) -> str:
        plan = Plan(turn=turn)
        while left := [unit for unit in units if unit.id not in plan.aims]:
            options: list[Option[Unit | Rest]] = [
                *(unit.option(orders.known_order(view, unit).title()) for unit in left),
                *(Option(rest, label, rest, featured=True) for rest, label in self.endings.items()),
            ]
            so_far = f"{self._in_words(view, plan)}. Who is next?"
            prompt = so_far if plan.aims else self.opening.format(turn)
            chosen = form.choice(f"unit-{len(plan.aims)}", prompt, options)
            if not isinstance(chosen, Unit):
                plan.rest = chosen
                break
            plan.aims[chosen.id] = aim(chosen)
        return plan.model_dump_json()

    def spell_out(self, view: Epic, text: str) -> str:
        plan = Plan.read(text)
        parts = (self._in_words(view, plan), self.endings[plan.rest] * (plan.rest != "none"))
        if plan.turn < view.turn or not any(parts):
            return "None"
        return f"Turn {plan.turn}: {'. '.join(filter(None, parts))}"

    def _in_words(self, view: Epic, plan: Plan) -> str:
        def told(aim: Aim) -> str:
            if isinstance(aim, int):
                return f"{self.preposition} {view.units[aim].name}"
            if aim is None:
                return "as the bot likes"
            if not aim.waypoints:
                return "stays"
            named = (one.label for one in view.objectives() if one.at == aim.waypoints[-1])
            return f"to {next(named, view.ground.cell_of(aim.waypoints[-1]))}"

        aims = (f"{view.units[unit].name} {told(aim)}" for unit, aim in plan.aims.items())
        return ", then ".join(aims)


MOVING = Planner(
    f"{bold('Your moves in turn {}.')} The bot makes them in your order, between the enemy's. "
    "Who goes first?",
    "towards",
    {"bot": "The bot moves the rest", "stay": "The rest stay", "none": "Ask me about the rest"},
)
FIRING = Planner(
    f"{bold('Your fire in turn {}.')} The bot takes your shots in your order, between the "
    "enemy's. Who fires first?",
    "at",
    {"bot": "The rest fire at will", "none": "Ask me about the rest"},
)


def moves_shortcut(view: Epic) -> str:
    """From the first sealing of orders."""
    is_sealed = any(troops.order == "sealed" for troops in view.troops.values())
    return "Plan my moves" * (view.measured and is_sealed and view.phase in BEFORE_MOVES_END)


def fire_shortcut(view: Epic) -> str:
    return "Plan my fire" * (view.measured and view.phase in ("First Fire", "Advance fire"))


def compose_moves(view: Epic, seat: Seat, form: Form) -> str:
    later = view.phase not in BEFORE_MOVES_END
    units = [u for u in view.alive(seat.side) if later or not view.troops[u.id].activated]
    return MOVING.compose(view, form, view.turn + later, units, partial(_destination, view, form))


def _nearest_enemies(view: Epic, unit: Unit) -> list[Unit]:
    anywhere = view.ground.width + view.ground.depth
    return table_of(view).may_reach(unit.living, view.enemies(unit.side), anywhere)


def _destination(view: Epic, form: Form, unit: Unit) -> Aim:
    order = orders.known_order(view, unit) if view.phase in BEFORE_MOVES_END else ""
    if order == "first fire":
        return STAY
    here = view.units[view.troops[unit.id].aboard or unit.id]
    enemies = _nearest_enemies(view, here)[:ENEMIES_OFFERED]
    objectives = sorted(view.objectives(), key=lambda one: dist(one.at, here.at))
    verb = "Charge" if order in (*strides.CHARGING, "") else "Towards"

    def away(place: Point) -> str:
        return view.ground.length(round(dist(here.at, place))) * here.present

    options: list[Option[Aim]] = [
        *(Option(f"u{one.id}", f"{verb} {one.name}", one.id, away(one.at)) for one in enemies),
        *(
            Option(o.label, f"To {o.label}", Directions((o.at,)), away(o.at))
            for o in objectives[:OBJECTIVES_OFFERED]
        ),
        Option("other", "As the bot likes", None),
        Option("pass", "Stay", STAY),
    ]
    guide = view.guide(unit.side, here.at, here.facing)
    reach = strides.allowance(view, unit, order)
    how_far = f", up to {view.ground.length(reach)}" * bool(reach)
    prompt = f"Where will {bold(unit.name)} go{how_far}? Tap a move, or type {EXAMPLES}."
    size = view.ground.extent
    ring = templates.ring(here.at, reach, view.ground.length(reach) * bool(reach), unit.side)

    def sketch() -> Scene:
        return view.scene().model_copy(update={"traces": Traces.of(ring)})

    return form.place(Place(f"to-{unit.id}", prompt, options, guide.read, size, sketch=sketch))


def compose_fire(view: Epic, seat: Seat, form: Form) -> str:
    table, have_moved = table_of(view), view.phase not in BEFORE_MOVES_END

    def may_fire(unit: Unit) -> bool:
        if view.troops[unit.id].fired or orders.known_order(view, unit) in ("charge", "fall back"):
            return False
        if have_moved:
            return unit.present and not why_idle(table, unit)
        return any(stand.weapons for stand in view.stands(unit))

    def option(aiming: Aiming, enemy: Unit) -> Option[Aim]:
        prospects = cache(partial(_prospects, aiming, enemy))

        def why_not() -> str:
            return aiming.why_no_shot(enemy) if have_moved and not prospects() else ""

        return Lazy(f"u{enemy.id}", enemy.name, enemy.id, prospects, why_not)

    def target(unit: Unit) -> Aim:
        aiming = Aiming(table, unit)
        options: list[Option[Aim]] = [
            option(aiming, enemy) for enemy in _nearest_enemies(view, unit)
        ]
        prompt = f"What will {bold(unit.name)} fire at? If it cannot, it takes the best target."
        return form.choice(
            f"at-{unit.id}", prompt, [*options, Option("other", "The best target", None)]
        )

    units = list(filter(may_fire, view.alive(seat.side)))
    return FIRING.compose(view, form, max(view.turn, 1), units, target)


def _prospects(aiming: Aiming, enemy: Unit) -> str:
    is_near = aiming.unit.present and aiming.reaches(enemy)
    shots = is_near and (aiming.shots(enemy) or aiming.indirect(enemy))
    return volleys.prospects(aiming.table, shots) if shots else ""
