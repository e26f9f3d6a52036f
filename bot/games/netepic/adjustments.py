"""/adjust in this game: the facts of any table, and those that only the battle keeps."""

from collections.abc import Iterator
from functools import partial

from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.state import Seat
from bot.engine.steps import Effect
from bot.games.netepic.battle import Action, Epic
from bot.games.netepic.damage import morale
from bot.games.netepic.records import Mark, Order, Stat
from bot.games.netepic.tables import table_of
from bot.games.netepic.turn import orders
from bot.tabletop import templates
from bot.tabletop.by_hand import adjusting
from bot.tabletop.by_hand.adjusting import Adjuster, Change, Fact, signed
from bot.tabletop.units import Unit

MOST_TURNS_ADDED, LARGEST_MODIFIER = 2, 5
SHARED = ("models", "place", "contact", "wounds", "off")
ORDERS: tuple[Order, ...] = ("first fire", "advance", "charge", "fall back", "")
# With what each step of the modifier is worth.
STATS: dict[Stat, tuple[str, int]] = {
    "hit": ("To hit", 1),
    "be hit": ("To be hit", 1),
    "dice": ("Attack dice", 1),
    "save": ("Save", 1),
    "caf": ("CAF", 1),
    "fight dice": ("Close combat dice", 1),
    "morale": ("Morale", 1),
    "move": ("Move", 5),
    "range": ("Range", 5),
}


def adjust(view: Epic, seat: Seat, form: Form) -> Effect:
    facts = partial(_about, view, form)
    return adjusting.adjust(view, seat, form, _totals(view, form), facts, _follow_through)


def _totals(view: Epic, form: Form) -> Iterator[Fact]:
    def award(side: int, points: int) -> None:
        view.adjustments[side] += points

    yield from adjusting.victory_points(view, form, award)
    for label in (marker.label for marker in view.ground.objectives):
        yield Option(f"o-{label}", label, partial(_holder, view, form, label), "objective")
    yield Option("turns", "Number of turns", partial(_turns, view, form))


def _follow_through(play: Action, unit: Unit) -> None:
    battle, fielded = play.state, play.state.card_of(unit)
    if unit.present and unit.placed:
        battle.troops[unit.id].aboard = None
        table_of(battle).trace(play, templates.spotlight(unit))
    if (order := battle.troops[unit.id].order) != "sealed":
        orders.impose(battle, unit, order)
    fielded.broken &= morale.is_at_break_point(battle, fielded)
    # The stack waits for the open question, and these steps must not.
    waiting = len(battle.stack)
    play.then(morale.Reckoning())
    while len(battle.stack) > waiting:
        battle.stack.pop().run(play)


def _holder(view: Epic, form: Form, label: str) -> Change:
    sides: list[Option[int | None]] = [Option(str(s), view.side_name(s), s) for s in (0, 1)]
    side = form.choice("value", "Who holds it?", [*sides, Option("none", "Nobody", None)])
    if side is None:
        return Change("held by nobody", lambda: _forget(view.holders, label))
    return Change(f"held by {view.side_name(side)}", partial(view.holders.update, {label: side}))


def _forget(holders: dict[str, int], label: str) -> None:
    holders.pop(label, None)


def _turns(view: Epic, form: Form) -> Change:
    most = max(view.turn, view.figure("victory-points", "last_turn")) + MOST_TURNS_ADDED
    turns = form.number("value", "Which turn is the last?", max(view.turn, 1), most)

    def make() -> None:
        view.settings.setdefault("victory-points", {})["last_turn"] = turns

    return Change(f"{turns} turns at most", make)


def _about(view: Epic, form: Form, unit: Unit) -> list[Fact]:
    adjuster = Adjuster(view, form, unit, view.coherency(unit))
    facts = [fact for fact in adjuster.facts() if fact.key in SHARED]
    if unit.alive:
        facts += _facts(view, form, unit)
    return facts


def _facts(view: Epic, form: Form, unit: Unit) -> Iterator[Fact]:
    troops = view.troops[unit.id]

    def order() -> Change:
        options = [Option(one or "none", orders.named(one).capitalize(), one) for one in ORDERS]
        given = form.choice("value", "Which orders does it have, face up?", options)
        return Change(f"on {orders.named(given)}", partial(setattr, troops, "order", given))

    def modifier(stat: Stat) -> Change:
        label, step = STATS[stat]
        prompt = f"Which modifier? {f'Each step is {step} cm.' * (step > 1)}".strip()
        add = step * signed(form, "value", prompt, LARGEST_MODIFIER)
        lasting = form.whether("lasting", "For how long?", "The battle", "This turn")
        mark = Mark(source="by hand", stat=stat, add=add, lasting=lasting)
        told = f"{label} {add:+} for {'the battle' if lasting else 'this turn'}"
        return Change(told, partial(view.mark, unit, mark))

    def act_again() -> None:
        troops.activated = troops.fired = False

    def repair() -> None:
        troops.marks, unit.hurt = [], False

    yield Option("orders", "Orders", order)
    yield Option("again", "May act again", lambda: Change("it may move and fire again", act_again))
    for stat, (label, _) in STATS.items():
        yield Option(stat.replace(" ", "-"), f"{label} ±", partial(modifier, stat))
    if troops.marks:
        yield Option("clear", "No damage or modifiers", lambda: Change("as good as new", repair))
    if any(view.model(model).unit == unit.id for pair in view.contacts for model in pair):
        parted = Change("out of close combat", partial(view.part, unit.members))
        yield Option("part", "Out of close combat", lambda: parted)
