"""Reading and changing a player's standing orders."""

from functools import partial

from bot.engine.deputy import covering, follow_orders
from bot.engine.form import Answers, Form
from bot.engine.orders import edit
from bot.engine.policy import Orders
from bot.engine.state import Seat
from bot.engine.steps import Effect
from bot.engine.system import MY_MOVE, Asking
from bot.referee.game import Caller, Game
from bot.referee.ledger import Applied, Ledger
from bot.referee.thinking import think
from bot.store import games

# The ticket of the form. It never goes stale, since it changes nothing in the game.
ORDERS = "standing-orders"


def order_form(game: Game, seat: Seat) -> Asking:
    def answer(form: Form) -> Effect:
        _edited(game, seat, form)
        return lambda play: None

    return Asking(ORDERS, seat, answer, close=lambda: None, beside=(MY_MOVE,))


def _edited(game: Game, seat: Seat, form: Form) -> Orders:
    view = game.state.view(seat.side)
    return edit(game.system, view, seat, game.orders.get(seat.id, {}), form)


def _give(game: Game, seat: Seat, answers: Answers) -> bool:
    """Returns whether the new orders cover a decision that is open."""
    game.give_orders(seat, _edited(game, seat, Form(answers)))
    held = game.state.seats_held_by(seat)
    asked = (one for one in game.state.decisions if any(map(one.question.is_for, held)))
    return any(covering(game.system, game.state, one, game.orders_followed) for one in asked)


class StandingOrders:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger

    async def change(self, game: Game, caller: Caller, answers: Answers) -> Applied | None:
        """This is an action only if the new orders answer something that is open and not paused."""
        seat = game.seated(caller.user)
        covered = await think(partial(_give, game, seat, answers))
        if covered and not game.pace.paused:
            follow = partial(follow_orders, game.system, orders=game.orders_followed)
            return await self._ledger.apply(game, caller, "answer", follow, side=seat.side)
        await self._ledger.database.transaction(partial(games.update, game=game.row))
        return None
