"""The strategy cards that a side holds."""

from collections.abc import Iterable

from bot.engine.events import face
from bot.engine.fields import Option
from bot.engine.wording import bold, stopped
from bot.games.dark_millennium.battle import STRATEGY_PLAYED, Action, Battle, strategy_hand


def holder(view: Battle, side: int, card: str) -> int | None:
    """The seat on this side that holds a card."""
    seats = view.seats_on(side)
    return next((seat.id for seat in seats if card in view.cards(strategy_hand(seat.id))), None)


def may_hold(battle: Battle, side: int, card: str) -> bool:
    """Judged from what everyone can see, so that a question gives nothing away."""
    holds_any = any(battle.piles[strategy_hand(seat.id)].cards for seat in battle.seats_on(side))
    return holds_any and card not in battle.cards(STRATEGY_PLAYED)


def lay_down(play: Action, side: int, card: str, how: str = "") -> None:
    battle = play.state
    seat = holder(battle, side, card)
    assert seat is not None
    play.move([card], strategy_hand(seat), STRATEGY_PLAYED)
    entry = battle.entry(card)
    text = stopped(f"{battle.seat(seat).name} played {bold(entry.title)}{how}")
    play.announce("strategy", text, played=card, cards=[face(entry)])


def why_asked(options: Iterable[Option[object]]) -> str:
    """For a player who can play none of these cards, and so may wonder."""
    if any(not option.why_not for option in options):
        return ""
    return (
        "\nYou have no card for this, and are asked so that the wait gives nothing away. "
        "/game orders can answer for you."
    )
