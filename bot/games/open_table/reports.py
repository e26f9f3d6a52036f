"""What a player can ask to see of the open table."""

from bot.dice.faces import counted
from bot.engine.events import Section
from bot.engine.state import Seat
from bot.engine.wording import bold, listed, unmarked
from bot.games.open_table import bag, orders
from bot.games.open_table.table import BOTH_SIDES, Deck, OpenTable

NO_SEAT = Section(title="You have no seat in this game", lines=["/game join takes one."])


def status(view: OpenTable, seat: Seat | None) -> list[Section]:
    stage = f"Round {view.round}" if view.started else "Setting up"
    lines = [
        f"Turn order: {listed((one.name for one in view.turn_order()), 'then')}.",
        f"{view.ground.title}, {view.ground.size}, with {counted(len(view.units), 'token')}.",
    ]
    for side in BOTH_SIDES:
        if sealed := len(orders.sealed_by(view, side)):
            lines.append(f"{view.side_name(side)}: {counted(sealed, 'sealed order')}.")
    sections = [Section(title=f"Open table: {stage}", lines=lines)]
    sections += [_deck(view, deck) for deck in view.decks.values()]
    if view.bag:
        lines = [bag.contents(view), f"Drawn: {listed(bag.drawn(view))}."]
        sections.append(Section(title="Token bag", lines=lines))
    return [*sections, _counters(view)] if view.counters else sections


def hand(view: OpenTable, seat: Seat | None) -> list[Section]:
    if seat is None:
        return [NO_SEAT]
    sections = [
        Section(title=deck.title, lines=[view.names(cards)], cards=view.faces(cards))
        for deck in view.decks.values()
        if (cards := view.cards(deck.hand(seat.side)))
    ]
    sections = sections or [Section(title="Hand", lines=["No cards."])]
    if peeked := view.notes.get(seat.side):
        sections.append(Section(title="Last peek", lines=peeked))
    return [*sections, *sealed_orders(view, seat)] if _orders(view, seat) else sections


def sealed_orders(view: OpenTable, seat: Seat | None) -> list[Section]:
    if seat is None:
        return [NO_SEAT]
    none = "None. The open table has no missions, but /open orders seals one of your own."
    return [Section(title="Sealed orders", lines=_orders(view, seat) or [none])]


def score(view: OpenTable, seat: Seat | None) -> list[Section]:
    return [_counters(view)]


def tokens(view: OpenTable, seat: Seat | None) -> list[Section]:
    def line(side: int) -> str:
        return listed(f"{one.name} ({view.ground.cell_of(one.at)})" for one in view.units_of(side))

    return [Section(title=f"Tokens of {view.side_name(s)}", lines=[line(s)]) for s in BOTH_SIDES]


def _orders(view: OpenTable, seat: Seat) -> list[str]:
    return [view.title(slip) for _, slip in orders.sealed_by(view, seat.side)]


def _counters(view: OpenTable) -> Section:
    lines = [f"{one.name}: {bold(one.value)}" for one in view.counters.values()]
    return Section(title="Counters", lines=lines or ["None. /open counter makes one."])


def _deck(view: OpenTable, deck: Deck) -> Section:
    pinned = f", the top {len(deck.pinned)} peeked at" if deck.pinned else ""
    lines = [f"{view.left_in(deck)} left{pinned}."]
    for side in BOTH_SIDES:
        played = view.cards(deck.played(side))
        shown = f", and has played {view.names(played)}" if played else ""
        lines.append(f"{view.side_name(side)} holds {view.size(deck.hand(side))}{shown}.")
    if discards := view.cards(deck.discards):
        lines.append(f"Discards: {unmarked(view.names(discards))}.")
    return Section(title=f"{deck.title} deck", lines=lines)
