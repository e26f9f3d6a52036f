"""What players can ask to see. Each is written from the asker's view."""

from collections.abc import Iterator

from bot.engine.events import Section
from bot.engine.settings import changed_settings
from bot.engine.state import SIDES, Seat
from bot.engine.wording import bold, listed
from bot.games.netepic.armies.cards import Stand, Weapon
from bot.games.netepic.battle import Epic
from bot.games.netepic.damage import morale
from bot.games.netepic.fate import deck
from bot.games.netepic.muster import agreeing
from bot.games.netepic.records import Fielded
from bot.games.netepic.rules import in_force
from bot.games.netepic.tables import table_of
from bot.games.netepic.turn import orders, victory
from bot.refusal import Refusal
from bot.tabletop.units import Unit

# How the label of a switch ends. Those are listed by name instead.
SWITCH = "(1 is on)"


def status(view: Epic, seat: Seat | None) -> list[Section]:
    terms = [
        f"Optional rules: {agreeing.agreed_rules(view)}",
        *(f"Setting: {line}" for line in changed_settings(view) if SWITCH not in line),
        *view.conditions(),
    ]
    sections = [Section(title=view.moment, lines=terms)]
    for side in (0, 1):
        lines = [_force(view, own) for own in view.seats_on(side)]
        lines += (f"• {_detachment(view, unit)}" for unit in view.alive(side) if view.started)
        sections.append(Section(title=SIDES[side], lines=lines or ["No player yet."]))
    return sections


def _force(view: Epic, seat: Seat) -> str:
    if seat.id not in view.forces:
        return f"{bold(seat.name)} has no army yet."
    points = sum(one.card.cost for one in view.fielded.values() if one.seat == seat.id)
    return f"{bold(seat.name)}: {view.forces[seat.id].title}, {points} points"


def _detachment(view: Epic, unit: Unit) -> str:
    """With public facts only, since a status is posted for all to see."""
    troops = view.troops[unit.id]
    facts = (
        f"{unit.models} of {unit.size}",
        table_of(view).whereabouts(unit),
        "orders face down" if troops.order == "sealed" else troops.order.title(),
        "has fired" * troops.fired,
        *dict.fromkeys(mark.source for mark in troops.marks),
    )
    return f"{unit.name}: {', '.join(filter(None, facts))}"


def roster(view: Epic, seat: Seat | None) -> list[Section]:
    return [
        Section(title=f"{view.seat(one.seat).name}: {one.card.name}", lines=list(_card(view, one)))
        for one in view.fielded.values()
    ] or [Section(title="No army has been chosen yet.")]


def _card(view: Epic, fielded: Fielded) -> Iterator[str]:
    card, units = fielded.card, [view.units[n] for n in fielded.units]
    if not any(unit.models for unit in units):
        yield f"{card.cost} points, {card.vp} VP, wiped out"
        return
    lost = morale.losses(view, fielded)
    state = " (broken)" if fielded.broken else f" ({lost} lost)" * bool(lost)
    yield (
        f"{card.cost} points, {card.vp} VP, morale {card.morale or '-'}, "
        f"break point {card.break_point}{state}"
    )
    yield listed(f"{unit.name} ({unit.models})" for unit in units)
    yield from (f"• {_stand(stand)}" for stand in dict.fromkeys(card.stands))


def _stand(stand: Stand) -> str:
    saves = filter(
        None, (stand.save and f"{stand.save}+", stand.fixed_save and f"{stand.fixed_save}+f")
    )
    figures = f"{stand.move} cm, save {'/'.join(map(str, saves)) or '-'}, CAF {stand.caf:+}"
    return "; ".join((f"{bold(stand.name)} {figures}", *map(_weapon, stand.weapons)))


def _weapon(weapon: Weapon) -> str:
    attack = f"{weapon.barrage} BP" if weapon.barrage else f"{weapon.dice}×{weapon.to_hit}+"
    return f"{weapon.name} {weapon.range} cm, {attack}" + f", TSM {weapon.tsm}" * bool(weapon.tsm)


def hand(view: Epic, seat: Seat | None) -> list[Section]:
    if seat is None:
        raise Refusal("Only a seated player has orders. /game join takes a seat.")
    given = [(unit, orders.known_order(view, unit)) for unit in view.alive(seat.side)]
    lines = orders.by_order([(unit, order) for unit, order in given if order])
    secrets = (one for rule in in_force(view, "hand") for one in rule.hand(view, seat.side))
    own = Section(title="Your orders", lines=lines or ["You have given none in this turn."])
    # At the end, when the hands are shown, every order has been turned up.
    return [*[own] * (not view.finished), *secrets]


def mission(view: Epic, seat: Seat | None) -> list[Section]:
    lines = [
        f"Have {bold(victory.needed(view))} VP in an End Phase, and more than the enemy; or have "
        f"more after turn {view.figure('victory-points', 'last_turn')}.",
        f"Each objective is worth {view.figure('objectives', 'vp')} VP while you hold it, and each "
        "enemy card its own VP once it is broken.",
    ]
    more = (one for rule in in_force(view, "mission") for one in rule.mission(view))
    return [Section(title="To win", lines=[goal] if (goal := victory.goal(view)) else lines), *more]


def score(view: Epic, seat: Seat | None) -> list[Section]:
    needed = "" if victory.goal(view) else f" of {victory.needed(view)}"
    return [
        Section(
            title=f"{view.side_name(side)}: {victory.score(view, side)}{needed} VP",
            lines=[f"• {one.source}: {one.add}" for one in victory.earnings(view, side)],
        )
        for side in (0, 1)
    ]


def glance(view: Epic, seat: Seat) -> list[str]:
    due = view.phase == "Orders" and view.turn > 1 and not victory.goal(view)
    points = f"Victory points, of {victory.needed(view)} to win: {victory.standing(view)}."
    held = (f"Your fate card: {bold(view.title(card))}." for card in deck.held(view, seat.side))
    return [*[points] * due, *held]
