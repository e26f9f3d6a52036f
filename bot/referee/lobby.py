"""Opening and ending a game, and who sits in its seats."""

import asyncio
from functools import partial
from typing import Any

from bot.dice.stream import fingerprint, new_seed
from bot.engine.play import Play
from bot.engine.state import SIDES, Seat
from bot.engine.wording import bold, in_groups
from bot.games.systems import SYSTEMS
from bot.referee.game import Caller, Game, player_name
from bot.referee.ledger import Applied, Ledger
from bot.referee.library.library import Library
from bot.referee.limits import Limits
from bot.refusal import Refusal
from bot.store import games
from bot.store.games import GameRow, Player

MOST_SEATS_A_SIDE = 4


class Lobby:
    def __init__(self, ledger: Ledger, library: Library, limits: Limits) -> None:
        self._ledger, self._library, self._limits = ledger, library, limits
        # Games open one at a time, so that no two take one id.
        self._opening = asyncio.Lock()

    async def open(self, caller: Caller, system_id: str, mode: str | None = None) -> Applied:
        if caller.guild is None:
            raise Refusal("A game lives in a server's channel, thread or forum post.")
        system = SYSTEMS[system_id]
        mode = mode or next(iter(system.modes), "")
        if mode and mode not in system.modes:
            raise Refusal(f"{system.title} is not played on that table. Leave the option out.")
        settings = await self._library.figures(caller.guild, system.state_type.book)
        shelf = await self._library.shelf(caller)
        game = Game(
            GameRow(
                id=0,
                guild=caller.guild,
                channel=caller.channel,
                system=system.id,
                live=True,
                seed=new_seed(),
                actions=0,
                format=system.format,
                snapshot=system.state_type(mode=mode, settings=settings).model_dump_json(),
                players=[],
            )
        )

        def open_table(play: Play[Any]) -> None:
            play.announce("opened", bold(f"A new game: {system.title}"))
            if mode:
                play.announce("mode", f"{system.modes[mode]}.")
            _sit(caller, 0, game, play)
            if system.equip:
                system.equip(play, shelf.packs)

        async with self._opening, self._limits.new_game(caller.user, caller.guild):
            game.row.id = await games.next_id(self._ledger.database)
            return await self._ledger.apply(game, caller, "new", open_table)

    async def join(self, caller: Caller, side: int | None) -> Applied:
        return await self._ledger.act(caller, "join", partial(_sit, caller, side))

    async def leave(self, caller: Caller) -> Applied:
        return await self._ledger.act(caller, "leave", partial(stand_up, caller.user))

    async def start(self, caller: Caller) -> Applied:
        def begin(game: Game, play: Play[Any]) -> None:
            game.seated(caller.user)
            if game.state.started:
                raise Refusal("The game has started already. /game status shows how it stands.")
            for side, name in enumerate(SIDES):
                if not game.state.seats_on(side):
                    raise Refusal(f"{name} has no player yet. Someone has to /game join.")
            play.announce("started", bold(game.label))
            proof = in_groups(fingerprint(game.row.seed))
            play.announce("seed", f"SHA-256 of the secret seed: {proof}")
            game.system.begin(play)

        return await self._ledger.act(caller, "start", begin)

    async def endable(self, caller: Caller) -> int:
        """The id of the game, if the caller may end it."""
        game = await self._ledger.find(caller)
        _check_may_end(game, caller)
        return game.row.id

    async def end(self, caller: Caller) -> Applied:
        def close(game: Game, play: Play[Any]) -> None:
            _check_may_end(game, caller)
            game.row.live = False
            play.announce("closed", bold(f"{player_name(caller.name)} ended the game."))

        return await self._ledger.act(caller, "end", close)


def _check_may_end(game: Game, caller: Caller) -> None:
    game.check_live()
    if not (game.is_moderated_by(caller) or game.is_seated(caller.user)):
        raise Refusal("Only this game's players, or someone with Manage Channels, can end it.")


def check_may_sit(game: Game, user: int, side: int | None, name: str = "") -> None:
    """Give the `name` of someone who is not the caller."""
    has, who = (f"{name} has", "they") if name else ("You have", "you")
    if seat := game.seat_of(user):
        change = "" if name or game.state.started else " To change sides, /game leave first."
        raise Refusal(f"{has} a seat already, on the {SIDES[seat.side]} side.{change}")
    if game.is_master(user):
        raise Refusal("A game master cannot take a seat, unless they step down with /game master.")
    if side is not None and game.sides_seen(user) - {side}:
        raise Refusal(f"{has} seen the other side's secrets, so {who} cannot take that seat.")


def stand_up(user: int, game: Game, play: Play[Any]) -> None:
    seat = game.seated(user)
    game.give_orders(seat, {})
    game.drop_motion(play)
    game.row.players = [p for p in game.row.players if p.user != user]
    if game.state.started:
        seat.vacant = True
        game.row.players.append(Player(user, seat.side, None))
        play.announce("left", f"{seat.name} left. /game join takes over the seat.")
    else:
        game.system.unseat(play, seat)
        game.state.seats.remove(seat)
        play.announce("left", f"{seat.name} left.")
        # Nobody could end an empty lobby, and it would hold the channel.
        game.row.live = bool(game.state.seats)


def take_over(game: Game, play: Play[Any], seat: Seat, user: int, name: str) -> None:
    """Whoever held the seat stays on record as having seen its side's secrets."""
    did = "returned to their seat" if name == seat.name else f"took over the seat of {seat.name}"
    play.announce("joined", f"{name} {did}.")
    seat.name, seat.computer, seat.vacant = name, False, False
    game.give_orders(seat, {})
    for decision in game.state.decisions:
        if decision.question.is_for(seat):
            game.pace.deadlines.pop(str(decision.id), None)
    _occupy(game, seat, user)


def _sit(caller: Caller, side: int | None, game: Game, play: Play[Any]) -> None:
    state, name = game.state, player_name(caller.name)
    check_may_sit(game, caller.user, None)
    game.drop_motion(play)
    if state.started:
        take_over(game, play, _vacant_seat(game, caller.user, side), caller.user, name)
        return
    if side is None:
        side = min(range(len(SIDES)), key=lambda side: len(state.seats_on(side)))
    if len(state.seats_on(side)) >= MOST_SEATS_A_SIDE:
        raise Refusal(f"{SIDES[side]} is full: a side has {MOST_SEATS_A_SIDE} seats at most.")
    seat = Seat(id=state.new_id(), side=side, name=name)
    state.seats.append(seat)
    play.announce("joined", f"{name} joined the {bold(SIDES[side])} side.")
    _occupy(game, seat, caller.user)


def _occupy(game: Game, seat: Seat, user: int) -> None:
    others = (player for player in game.row.players if player.user != user)
    kept = [player._replace(seat=None) if player.seat == seat.id else player for player in others]
    game.row.players = [*kept, Player(user, seat.side, seat.id)]


def _vacant_seat(game: Game, user: int, side: int | None) -> Seat:
    vacant, seen = game.vacant_seats(side), game.sides_seen(user)
    # The computer yields only to someone who has played on its side.
    lent = (s for s in game.state.seats if s.computer and s.side in seen and side in (None, s.side))
    free = [*vacant, *lent]
    if not free:
        raise Refusal("The game has started, and no seat is free there.")
    seat = next((seat for seat in free if seat.side in seen), free[0])
    check_may_sit(game, user, seat.side)
    return seat
