"""Taking actions back: at once where that is free, and otherwise if the opponent agrees."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Literal

from bot.engine.play import Play
from bot.engine.state import SIDES, enemy_of
from bot.engine.system import Stale
from bot.referee.game import NEUTRAL, Caller, Game
from bot.referee.ledger import Applied, Ledger
from bot.referee.pace.terms import PLAYS_OFFERED
from bot.referee.past.history import LAPSED, REQUEST_LAPSED, read, seen_by
from bot.referee.past.rewind import Rewind, restored
from bot.referee.standing import UNDO
from bot.refusal import Refusal
from bot.store import history

NOTHING_TO_UNDO = "You have nothing to undo. Undo reaches back to the previous turn's start."
NOTHING_ADJUSTED = (
    "You can undo an adjustment of yours only until a player acts. /adjust sets it back."
)
OUT_OF_REACH = "That action can no longer be undone. /game undo shows what can."

Grantor = Literal["computer", "master"] | None


@dataclass(frozen=True)
class Proposal:
    """An undo for a player to confirm. Nothing has changed yet."""

    game: int
    revision: int
    to: int
    summary: str
    why_not_free: str
    # Who allows it without being asked: the computer, or the game master themselves.
    granted_by: Grantor
    consequences: Sequence[str]
    # The other plays of the side that it could go back to, as revisions and headlines.
    others: Sequence[tuple[int, str]]


class Undo:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger, self._database = ledger, ledger.database

    async def last(self, caller: Caller, revision: int | None) -> Applied | Proposal:
        """Undo the side's last play, if that is free and the game is where the caller saw it."""
        async with self._ledger.locked(caller) as game:
            [rewind] = await self._rewinds(game, caller, only_last=True)
            if rewind.why_not_free() or revision not in (None, game.row.revision):
                return await self._propose(game, caller, rewind.to)
            return await self._take_back(game, caller, rewind)

    async def propose(self, caller: Caller, to: int) -> Proposal:
        async with self._ledger.locked(caller) as game:
            return await self._propose(game, caller, to)

    async def confirm(self, caller: Caller, revision: int, to: int) -> Applied:
        async with self._ledger.locked(caller) as game:
            rewinds = await self._rewinds(game, caller)
            if revision != game.row.revision:
                raise Stale("The game has moved on, so nothing changed. /game undo starts again.")
            rewind = _chosen(rewinds, to)
            if rewind.why_not_free() and not _granted_by(game, rewind):
                return await self._request(game, caller, rewind)
            return await self._take_back(game, caller, rewind)

    async def answer(self, caller: Caller, revision: int, *, agreed: bool) -> Applied:
        async with self._ledger.locked(caller) as game:
            game.check_live()
            seat, side, to = game.seated(caller.user), game.row.undo_side, game.row.undo_to
            if side is None or to is None or revision != game.row.revision:
                raise Stale("That request is no longer open, so nothing changed.")
            if agreed and seat.side == side:
                raise Refusal("Only your opponent can allow that undo.")
            if not agreed:
                text = f"{seat.name} {'withdrew' if seat.side == side else 'refused'} the undo."
                return await self._ledger.apply(
                    game, caller, "no undo", lambda play: play.announce(UNDO, text)
                )
            points = await history.undo_points(self._database, game.row, side, PLAYS_OFFERED)
            if to not in points:
                raise Stale(OUT_OF_REACH)
            rows = await history.actions(self._database, game.row, points[to])
            rewind = Rewind(side, await asyncio.to_thread(read, rows))
            return await self._take_back(game, caller, rewind)

    async def _rewinds(self, game: Game, caller: Caller, only_last: bool = False) -> list[Rewind]:
        """Latest first, and built from nothing that the caller may not see."""
        game.check_live()
        side = game.seated(caller.user).side
        if not game.state.started:
            raise Refusal("Nothing is fixed before the start, so simply choose again.")
        nothing = NOTHING_ADJUSTED if side == NEUTRAL else NOTHING_TO_UNDO
        # A computer teammate would only make its own plays again, so those are passed over.
        allied = any(seat.computer for seat in game.state.seats_on(side))
        most = 1 if only_last and not allied else PLAYS_OFFERED
        points = await history.undo_points(self._database, game.row, side, most)
        if not points:
            raise Refusal(nothing)
        rows = await history.actions(self._database, game.row, min(points.values()))
        entries = await asyncio.to_thread(seen_by, caller.user, game, rows)
        starts = [n for n, e in enumerate(entries) if e.side == side and e.revision in points]
        now = self._ledger.clock()
        rewinds = [
            Rewind(side, entries[n:], game.pace.is_too_late_for(entries[n].revision, now))
            for n in reversed(starts)
            if entries[n].user
        ]
        rewinds = [one for one in rewinds if side != NEUTRAL or one.is_one_sided]
        if not rewinds:
            raise Refusal(nothing)
        return rewinds[:1] if only_last else rewinds

    async def _propose(self, game: Game, caller: Caller, to: int) -> Proposal:
        rewinds = await self._rewinds(game, caller)
        rewind = _chosen(rewinds, to)
        return Proposal(
            game=game.row.id,
            revision=game.row.revision,
            to=to,
            summary=rewind.summary,
            why_not_free=rewind.why_not_free(),
            granted_by=_granted_by(game, rewind),
            consequences=list(rewind.consequences(game.state)),
            others=[(one.to, one.entries[0].headline) for one in rewinds if one is not rewind],
        )

    async def _request(self, game: Game, caller: Caller, rewind: Rewind) -> Applied:
        """The request stands beside the game's decisions, and any action ends it."""
        if game.row.undo_to == rewind.to:
            raise Refusal("You have asked for that undo already.")
        if not game.users_on(enemy_of(rewind.side)):
            raise Refusal("Nobody sits on the other side to allow that undo.")

        def ask(play: Play[Any]) -> None:
            game.row.undo_side, game.row.undo_to = rewind.side, rewind.to
            asked = f"{game.seated(caller.user).name} asked to take back {rewind.summary}."
            play.announce(UNDO, "\n".join((asked, *rewind.consequences(game.state))))

        return await self._ledger.apply(game, caller, "ask for undo", ask)

    async def _take_back(self, game: Game, caller: Caller, rewind: Rewind) -> Applied:
        seat, now = game.seated(caller.user), game.state
        old = now.model_validate_json(
            await history.snapshot(self._database, game.row.id, rewind.to)
        )
        lines = [f"{seat.name} took back {rewind.summary}."]
        if seat.side != rewind.side:
            allowed = f"{seat.name} let {now.side_name(rewind.side)} take back {rewind.summary}."
            lines = [allowed, *rewind.consequences(now)]
        elif rewind.why_not_free():
            lines += rewind.consequences(now)

        free = seat.side == rewind.side and not rewind.why_not_free()
        # A decision that has been open all along keeps any time that it has gained since.
        stood = game.pace.earlier_deadlines.get(rewind.to, {}) | game.pace.deadlines if free else {}
        deadlines = [stood.get(str(decision.id)) for decision in old.decisions]
        overtakes_request = game.row.undo_to not in (None, rewind.to)

        def go_back(play: Play[Any]) -> None:
            before = game.scene()
            game.state = play.state = restored(old, now)
            # The time runs on, or a move and an undo could put off a deadline for ever.
            reopened = zip(game.state.decisions, deadlines, strict=True)
            game.pace.deadlines = {str(one.id): due for one, due in reopened if due}
            play.announce(UNDO, "\n".join(lines), shows_board=game.scene() != before)
            if overtakes_request:
                play.announce(LAPSED, REQUEST_LAPSED)
            for side in range(len(SIDES)):
                # A free undo was built from the asker's view, so it has nothing to tell.
                if told := rewind.told_to(side):
                    play.tell(side, UNDO, f"Undone, but you still know: {' '.join(told)}")

        applied = await self._ledger.apply(game, caller, "undo", go_back, back_to=rewind.to)
        more = await history.undo_points(self._database, game.row, rewind.side, 1)
        return replace(applied, undoable=bool(more) and seat.side == rewind.side)


def _granted_by(game: Game, rewind: Rewind) -> Grantor:
    if rewind.side == NEUTRAL:
        return "master"
    enemy = enemy_of(rewind.side)
    alone = not game.users_on(enemy) and any(seat.computer for seat in game.state.seats_on(enemy))
    return "computer" if alone else None


def _chosen(rewinds: Sequence[Rewind], to: int) -> Rewind:
    for rewind in rewinds:
        if rewind.to == to:
            return rewind
    raise Stale(OUT_OF_REACH)
