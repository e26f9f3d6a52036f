"""Standing orders: the queue of activations, and the answers in the enemy's activations."""

from typing import Any

from bot.editions.picking import Picking
from bot.editions.tactics import sees
from bot.engine.fields import Field, Option
from bot.engine.form import Form
from bot.engine.policy import ASK, Brief, Order, Orders, defaults
from bot.engine.state import Seat
from bot.engine.wording import bold
from bot.games.house_rules import tactics, warp_storm
from bot.games.house_rules.battle import Fray
from bot.tabletop.units import Unit

QUEUE, QUEUED = "queue", "queued"
OPENING = (
    f"{bold('Your tokens, in every turn.')} Each goes to the next unit on your list, without "
    "asking you. Who acts first?"
)


def _queue(view: Fray, text: str) -> list[Unit]:
    """A unit of an army that has since been changed is no longer in it."""
    return [view.units[unit] for unit in map(int, text.split()) if unit in view.units]


def _in_words(units: list[Unit]) -> str:
    return ", then ".join(unit.name for unit in units)


def compose(view: Fray, seat: Seat, form: Form) -> str:
    left, queue = [unit for unit in view.units_of(seat.side) if unit.alive], list[Unit]()
    while left:
        options: list[Option[list[Unit]]] = [Option(f"u{u.id}", u.name, [u]) for u in left]
        options.append(Option("rest", "The rest, in this order", left))
        options.append(Option("none", "That is all" if queue else "No queue", []))
        prompt = f"{_in_words(queue)}. And then?" if queue else OPENING
        if not (chosen := form.choice(f"unit-{len(queue)}", prompt, options)):
            break
        queue, left = queue + chosen, [unit for unit in left if unit not in chosen]
    return " ".join(str(unit.id) for unit in queue)


def _next_up(view: Fray, orders: Orders) -> Unit | None:
    waiting = (unit for unit in _queue(view, orders[QUEUE]) if unit.id not in view.acted)
    return next((unit for unit in waiting if unit.alive), None)


def _activate(brief: Brief[Fray], field: Field) -> str | None:
    unit = _next_up(brief.view, brief.orders)
    return tactics.give_token(brief, field, lambda: f"u{unit.id}" if unit else None)


def _is_queued(view: Fray, question: Any, orders: Orders) -> bool:
    unit = question.only[0] if isinstance(question, Picking) else question.unit
    return sees(view) and str(unit) in orders[QUEUE].split()


def _conduct(brief: Brief[Fray], field: Field) -> str | None:
    tag = brief.question.tag
    if brief.orders[QUEUED] == "hold" and tag in ("hr.move", "ed.declare-charge"):
        return None
    return tactics.CONDUCT[tag](brief, field)


ORDERS = (
    Order[Fray](
        QUEUE,
        "Queue of activations",
        {},
        {"hr.activate": _activate},
        default="",
        applies=lambda view, question, orders: bool(_next_up(view, orders)),
        compose=compose,
        shortcut=lambda view: "Plan my tokens" * (view.in_hand is not None),
        spell_out=lambda view, text: _in_words(_queue(view, text)) or "Empty",
    ),
    Order[Fray](
        QUEUED,
        "Units in the queue",
        {
            "hold": "Stay put, cast and shoot",
            "play": "Move, shoot and charge as the computer would",
            ASK: "Ask me for their orders",
        },
        dict.fromkeys(tactics.CONDUCT, _conduct),
        applies=_is_queued,
        offered=sees,
    ),
    Order[Fray](
        "deny",
        "Enemy powers",
        {
            "even": "Deny with dice enough for an even chance",
            "all": "Deny with every die",
            "never": "Let them through",
            ASK: "Ask me",
        },
        {"hr.deny": tactics.deny},
        recommended="even",
    ),
    Order[Fray](
        "abilities",
        "Abilities before the fights",
        {"skip": "Do not wait for me", ASK: "Remind me"},
        {"hr.brace": defaults},
        recommended="skip",
        offered=sees,
    ),
    Order[Fray](
        "storm",
        "The Warp Storm",
        {"skip": "Do not wait for me to apply it", ASK: "Wait for me"},
        {"hr.warp-storm": defaults},
        offered=lambda view: bool(warp_storm.daemonic_sides(view)),
    ),
)
