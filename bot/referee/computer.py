"""The computer opponent's seats and moves."""

from dataclasses import dataclass, field
from functools import partial
from typing import Any

from bot.engine.deputy import Reply, follow_orders, play_computer
from bot.engine.events import TURN
from bot.engine.form import Unanswered
from bot.engine.play import Play
from bot.engine.state import SIDES, Seat, State
from bot.engine.wording import bold
from bot.referee.game import Caller, Game
from bot.referee.ledger import Applied, Ledger
from bot.referee.lobby import MOST_SEATS_A_SIDE
from bot.referee.thinking import think
from bot.refusal import Refusal
from bot.store import computers

# The most answers that go into one message.
LONGEST_RUN = 30


@dataclass
class Run:
    """The computer's answers within one phase, worked out on a copy of the game."""

    game: Game
    play: Play[Any]
    replies: list[Reply] = field(default_factory=list)

    def extend(self) -> bool:
        """Add one answer, and say whether another may follow."""
        system, state = self.game.system, self.play.state
        assert system.opponent
        newest, moment = state.last_id, system.opponent.moment(state.view(None))
        if not (reply := play_computer(system, self.play)):
            return False
        self.replies.append(reply)
        follow_orders(system, self.play, self.game.orders_followed, newer_than=newest)
        new_turn = any(event.kind == TURN for event in self.play.events)
        moved_on = new_turn or system.opponent.moment(state.view(None)) != moment
        return not moved_on and len(self.replies) < LONGEST_RUN

    def side_of(self, reply: Reply) -> int:
        return self.game.state.seat(reply.seat).side


class Computer:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger
        self.listeners = ledger.listeners

    async def seat(self, caller: Caller, side: int | None, army: str | None) -> Applied:
        return await self._ledger.act(caller, "computer", partial(_sit, caller, side, army))

    async def games(self) -> list[int]:
        return await computers.live_games(self._ledger.database)

    async def move(self, game_id: int) -> Applied | None:
        """Make its next run of answers as one action, if it has any to give."""
        caller = Caller.the_bot(game_id)
        while True:
            # It thinks with the game unlocked, so that no button has to wait for it.
            seen = await self._ledger.find(caller)
            if not seen.row.live or seen.pace.paused:
                return None
            deserted = not (seen.state.started or seen.row.players)
            run = Run(seen, Play(seen.state, self._ledger.stream(seen, caller)))
            while await think(run.extend):
                pass
            if not (run.replies or deserted):
                return None
            async with self._ledger.locked(caller) as game:
                if game.row != seen.row:
                    continue
                if deserted:
                    return await self._ledger.apply(game, caller, "end", partial(_close, game))
                return await self._commit(game, caller, run)

    async def _commit(self, game: Game, caller: Caller, run: Run) -> Applied:
        def adopt(play: Play[Any]) -> None:
            vars(play).update(vars(run.play))
            game.state = play.state

        side = run.side_of(run.replies[0])
        # A side may read its own actions, so the other's answers are left out.
        own = (reply for reply in run.replies if run.side_of(reply) == side)
        action = {"computer": [{"ticket": one.ticket, "answers": one.answers} for one in own]}
        return await self._ledger.apply(game, caller, action, adopt, side=side)


def _close(game: Game, play: Play[Any]) -> None:
    game.row.live = False
    play.announce("closed", "Only the computer was left, so the game is closed.")


def _sit(caller: Caller, side: int | None, army: str | None, game: Game, play: Play[Any]) -> None:
    state, opponent = game.state, game.system.opponent
    if not opponent:
        raise Refusal(f"The computer does not play {game.system.title}.")
    if not game.has_played(caller.user):
        raise Refusal("Only this game's players can seat the computer. /game join takes a seat.")
    seated = sum(seat.computer for seat in state.seats)
    name = f"Computer {seated + 1}" if seated else "Computer"
    if state.started:
        seat = _vacated(game, side, army)
        play.announce("joined", f"{name} took over the seat of {seat.name}.")
        seat.name = name
        if game.pace.paused and not (game.seated_users or game.vacant_seats()[1:]):
            game.pace.paused = False
            play.announce("paused", "Nobody is left to resume the game, so it goes on.")
    else:
        seat = Seat(id=state.new_id(), side=_side_with_room(state, side), name=name)
        state.seats.append(seat)
        play.announce("joined", f"{name} joined the {bold(SIDES[seat.side])} side.")
    seat.computer, seat.vacant = True, False
    if army is not None:
        _take(game, play, seat, army)
    elif not state.started:
        play_computer(game.system, play)
    if caveat := opponent.caveat(state.view(None)):
        play.announce("computer", f"{bold(name)}: {caveat}")


def _side_with_room(state: State, side: int | None) -> int:
    sizes = [len(state.seats_on(side)) for side in range(len(SIDES))]
    if side is None and all(sizes):
        raise Refusal("Both sides have a player. To add the computer as an ally, name its side.")
    if side is not None and sizes[side] >= MOST_SEATS_A_SIDE:
        raise Refusal(f"{SIDES[side]} has no room for the computer.")
    return sizes.index(0) if side is None else side


def _vacated(game: Game, side: int | None, army: str | None) -> Seat:
    if not (vacant := game.vacant_seats(side)):
        raise Refusal("The game has started, and no seat is free there. /game leave frees yours.")
    if army is not None:
        raise Refusal("In mid-game the computer takes over the army that is there. Leave that out.")
    return vacant[0]


def _take(game: Game, play: Play[Any], seat: Seat, army: str) -> None:
    system = game.system
    asked = system.asking(play.state, seat, system.first_move).next_field({})
    assert asked
    try:
        system.act(play, seat, system.first_move, {asked.name: army})
    except Unanswered:
        raise Refusal("The computer takes only a sample army. Pick one from the list.") from None
