"""Sealed orders: a side's own words, hidden until both sides have written or it reveals them."""

from collections import Counter

from bot.engine.events import EVERYONE, NOBODY
from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.play import Play
from bot.engine.state import Seat, enemy_of
from bot.engine.steps import Effect, Question
from bot.engine.wording import bold, shortened
from bot.games.open_table.menus import Use, choose_use
from bot.games.open_table.table import BOTH_SIDES, SLIP, OpenTable, short_key
from bot.games.open_table.turns import withdraw
from bot.refusal import Refusal

LONGEST = 500
LONGEST_LABEL = 70
MOST_KEPT = 10
OPENED = "orders opened"
# Blank slips, which are what the secrecy test deals in place of the real ones.
PAD = "orders pad"
BLANKS = 4


def matched(side: int) -> str:
    """The pile of the order that opens once the other side has written too."""
    return f"orders matched {side}"


def kept(side: int) -> str:
    return f"orders kept {side}"


def lay_out(play: Play[OpenTable]) -> None:
    play.add_pile(PAD, NOBODY, [SLIP] * BLANKS)
    for side in BOTH_SIDES:
        play.add_pile(matched(side), side)
        play.add_pile(kept(side), side)


def sealed_by(view: OpenTable, side: int) -> list[tuple[str, str]]:
    """Each slip, after the pile that it lies in."""
    piles = (matched(side), kept(side)) if view.started else ()
    return [(pile, slip) for pile in piles for slip in view.piles[pile].cards]


def slips(table: OpenTable) -> Counter[str]:
    written = (slip for side in BOTH_SIDES for _, slip in sealed_by(table, side))
    return Counter([*written, *[SLIP] * BLANKS])


class WriteOrders(Question, tag="open.orders"):
    def task(self, view: OpenTable) -> str:
        return "write sealed orders"

    def answer(self, view: OpenTable, seat: Seat, form: Form) -> Effect:
        slip = _ask_slip(form)
        form.confirm("opens", f"Both sides' orders then open.\n{view.title(slip)}", "Seal and open")
        return lambda play: _match(play, seat, slip)


def use_orders(view: OpenTable, seat: Seat, form: Form) -> Effect:
    none = "" if sealed_by(view, seat.side) else "Your side has no sealed orders."
    uses = (Use("reveal", "Reveal orders", _reveal, none), Use("write", "Write orders", _write))
    return choose_use(view, seat, form, "Only your side sees its orders until they open.", uses)


def _ask_slip(form: Form) -> str:
    return SLIP + form.text("orders", "What are your orders?", LONGEST, "No orders")


def _write(view: OpenTable, seat: Seat, form: Form) -> Effect:
    slip = _ask_slip(form)
    replaces = " (replaces yours)" * view.size(matched(seat.side))
    # No command answers this, since a public reply would show what was typed.
    if form.whether(
        "opens",
        f"When do these orders open?\n{view.title(slip)}",
        f"When both have written{replaces}",
        "When I reveal it",
    ):
        return lambda play: _match(play, seat, slip)
    if view.size(kept(seat.side)) >= MOST_KEPT:
        raise Refusal(f"A side keeps {MOST_KEPT} sealed orders at most. Reveal one first.")

    def keep(play: Play[OpenTable]) -> None:
        play.state.piles[kept(seat.side)].cards.append(slip)
        play.announce("sealed", f"{seat.name} sealed orders, to reveal later.")

    return keep


def _match(play: Play[OpenTable], seat: Seat, slip: str) -> None:
    table, other = play.state, enemy_of(seat.side)
    replaced = table.size(matched(seat.side))
    table.piles[matched(seat.side)].cards = [slip]
    play.announce("sealed", f"{seat.name} {'rewrote their' if replaced else 'sealed'} orders.")
    if table.size(matched(other)):
        for side in BOTH_SIDES:
            _open(play, side, matched(side), *table.cards(matched(side)))
    elif not replaced:
        play.ask(WriteOrders(side=other))


def _reveal(view: OpenTable, seat: Seat, form: Form) -> Effect:
    options = {
        sealed: Option(
            short_key("".join(sealed)), shortened(view.title(sealed[1]), LONGEST_LABEL), sealed
        )
        for sealed in sealed_by(view, seat.side)
    }
    pile, slip = form.choice("slip", "Reveal which orders?", list(options.values()))
    return lambda play: _open(play, seat.side, pile, slip)


def _open(play: Play[OpenTable], side: int, pile: str, slip: str) -> None:
    table = play.state
    # The slip passes through an open pile, which tells an undo that it was seen.
    play.add_pile(OPENED, EVERYONE)
    play.move([slip], pile, OPENED)
    del table.piles[OPENED]
    if pile == matched(side):
        withdraw(table, WriteOrders)
    play.announce("orders", f"The orders of {bold(table.side_name(side))}: {table.title(slip)}")
