"""What a player or a spectator may look at without changing anything."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.engine.events import Section
from bot.engine.scene import Scene
from bot.referee.game import ADJUST, HAND, Caller
from bot.referee.ledger import Ledger
from bot.referee.standing import Standing, standing
from bot.referee.thinking import think
from bot.refusal import Refusal


@dataclass(frozen=True)
class Menu:
    """All that the caller can look at or do now, as ids and labels."""

    standing: Standing
    reports: Sequence[tuple[str, str]]
    moves: Sequence[tuple[str, str]]
    seated: bool
    presides: bool
    has_orders: bool
    has_computer: bool
    has_two_sides: bool


class Views:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger

    async def report(
        self, caller: Caller, name: str, *, private: bool
    ) -> tuple[Standing, list[Section]]:
        """A report that will be shown to everyone is written from a spectator's view."""
        game = await self._ledger.find(caller)
        if name not in game.system.reports:
            raise Refusal(f"That command is not part of {game.system.title}.")
        seat = game.seat_of(caller.user) if private else None
        view = game.state.view(seat.side if seat else None)
        return standing(game), await think(lambda: game.system.reports[name].write(view, seat))

    async def board(self, caller: Caller) -> tuple[Standing, Scene, Sequence[tuple[str, str]]]:
        """The public picture, and the moves that change it."""
        game = await self._ledger.find(caller)
        moves = [(move.id, move.label) for move in game.open_moves if move.on_board]
        return standing(game), await think(game.scene), moves

    async def system_here(self, caller: Caller) -> str | None:
        """The id of what is being played in this channel, or in a direct message by its user."""
        try:
            game = await self._ledger.find(caller)
        except Refusal:
            return None
        return game.system.id if game.row.live else None

    async def menu(self, caller: Caller) -> Menu:
        game = await self._ledger.find(caller)
        acts, presides = game.is_seated(caller.user), game.is_master(caller.user)
        moves = (move for move in game.open_moves if acts or (presides and move.id == ADJUST))
        labels = {name: report.label for name, report in game.system.reports.items()}
        labels[HAND] = game.hand_label
        return Menu(
            standing=standing(game),
            reports=[(name, label) for name, label in labels.items() if label],
            moves=[(move.id, move.label) for move in moves],
            seated=acts,
            presides=presides,
            has_orders=bool(game.system.orders),
            has_computer=game.system.opponent is not None,
            has_two_sides=len({seat.side for seat in game.state.seats}) > 1,
        )
