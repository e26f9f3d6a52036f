"""Where a game stands and whom it waits for, as anyone may know."""

from collections.abc import Iterator
from typing import Literal

from bot.engine.scene import Shown
from bot.engine.state import SIDES, Decision, Seat, State, enemy_of
from bot.engine.wording import listed
from bot.referee.game import Game

UNDO = "undo"


def is_decision(ticket: str) -> bool:
    return ticket.isdecimal()


class Awaited(Shown):
    # A decision's id, or the name of a request that stands beside the game's decisions.
    ticket: str
    users: tuple[int, ...]
    task: str
    names: str = ""
    # The names on the seats asked, if their whole side has left.
    vacant: tuple[str, ...] = ()
    computers: tuple[str, ...] = ()
    deadline: float | None = None
    away_until: float | None = None

    @property
    def is_decision(self) -> bool:
        return is_decision(self.ticket)


class Standing(Shown):
    game: int
    channel: int
    stage: Literal["lobby", "playing", "over"]
    awaited: tuple[Awaited, ...]
    first_move: str
    first_label: str
    hand_label: str = "My hand"
    shortcuts: tuple[tuple[str, str], ...] = ()
    revision: int
    undo_asked: bool
    paused: bool
    # The deadline of each decision; 0 for none.
    hours: int
    master: int | None
    motion: int | None
    # Who won, if anyone did.
    winner: str
    conceded: bool = False
    # A game that was ended early has no winner either, but is not drawn.
    drawn: bool = False
    # The sides that nobody has joined.
    unmanned: tuple[int, ...] = ()
    # The sides on which someone has yet to choose an army.
    unarmed: tuple[int, ...] = ()


def _seats(game: Game, decision: Decision) -> list[Seat]:
    return [seat for seat in game.state.seats if decision.question.is_for(seat)]


def _users(game: Game, seats: list[Seat]) -> tuple[int, ...]:
    return tuple(dict.fromkeys(user for seat in seats for user in game.users_for(seat)))


def _awaited(game: Game, public: State, decision: Decision) -> Awaited:
    ticket, seats = str(decision.id), _seats(game, decision)
    users = _users(game, seats)
    computers = () if users else tuple(seat.name for seat in seats if seat.computer)
    deadline, waiters = game.pace.deadlines.get(ticket), game.pace.waiters
    returns = [waiters[user].away_until or 0 for user in users if user in waiters]
    return Awaited(
        ticket=ticket,
        users=users,
        task=decision.question.task(public),
        names=listed(seat.name for seat in seats),
        vacant=() if users or computers else tuple(seat.name for seat in seats),
        computers=computers,
        deadline=deadline.at if deadline else None,
        away_until=min(returns, default=0) or None,
    )


def _requests(game: Game) -> Iterator[Awaited]:
    if game.row.undo_side is not None and (asked := game.users_on(enemy_of(game.row.undo_side))):
        yield Awaited(ticket=UNDO, users=tuple(asked), task="allow or refuse the undo")
    if motion := game.pace.motion:
        for users in motion.needs:
            ticket = f"motion {motion.id} for {users[0]}"
            yield Awaited(ticket=ticket, users=tuple(users), task=f"agree to {motion.text}")


def awaited_users(game: Game) -> dict[str, tuple[int, ...]]:
    """Whom a running game waits for, by ticket."""
    deciding = {str(one.id): _users(game, _seats(game, one)) for one in game.state.decisions}
    return deciding | {request.ticket: request.users for request in _requests(game)}


def standing(game: Game) -> Standing:
    state, live, pace = game.state, game.row.live, game.pace
    public = state.view(None)
    deciding = (_awaited(game, public, decision) for decision in state.decisions)
    awaited = (*deciding, *_requests(game)) if live else ()
    winner = game.system.winner(state) if state.finished and pace.winner is None else pace.winner
    return Standing(
        game=game.row.id,
        channel=game.row.channel,
        stage="over" if not live else "playing" if state.started else "lobby",
        awaited=awaited,
        first_move=game.system.first_move,
        first_label=next(m.label for m in game.system.moves if m.id == game.system.first_move),
        hand_label=game.hand_label,
        shortcuts=game.shortcuts(public),
        revision=game.row.revision,
        undo_asked=any(wait.ticket == UNDO for wait in awaited),
        paused=pace.paused and bool(live),
        hours=pace.hours,
        master=pace.master.user if pace.master else None,
        motion=pace.motion.id if pace.motion and live else None,
        winner="" if winner is None else state.side_name(winner),
        conceded=pace.winner is not None,
        drawn=state.finished and winner is None,
        unmanned=tuple(side for side in range(len(SIDES)) if not state.seats_on(side)),
        unarmed=tuple(sorted({s.side for s in public.seats if game.system.lacks_army(public, s)})),
    )
