"""The timer's work, and stopping it: reminders, deadlines and pauses."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from bot.durations import HOUR, MINUTE
from bot.engine.deputy import Charge
from bot.engine.events import EVERYONE, Event
from bot.engine.play import Play
from bot.engine.policy import defaults
from bot.engine.state import SIDES, Seat
from bot.engine.system import ANSWERED, Stale
from bot.referee.game import Caller, Game
from bot.referee.ledger import Applied, Ledger
from bot.referee.notices import Notice, Reminder, post
from bot.referee.outcome import save
from bot.referee.pace.schedule import Schedule, schedule_for
from bot.referee.past.history import DEFAULT
from bot.referee.standing import standing
from bot.referee.thinking import think
from bot.refusal import Refusal
from bot.store import outbox, timer
from bot.store.database import Connection
from bot.store.outbox import Address
from bot.store.timer import Outage

GAMES_IN_A_SWEEP = 200
HEARTBEAT_SECONDS = MINUTE
SHORTEST_OUTAGE = 10 * MINUTE
MOVED = Event(audience=EVERYONE, kind="deadline", text="⏰ The deadline has moved.")


class Timekeeper:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger, self._database, self._clock = ledger, ledger.database, ledger.clock

    async def due(self) -> list[int]:
        """The games to attend to. A long time between two calls counts as an outage."""
        now, (seen, _) = self._clock(), await timer.uptime(self._database)
        if seen is not None and now - seen >= SHORTEST_OUTAGE:
            await timer.mark_back(self._database, Outage(back=now, lost=now - seen))
        elif seen is None or now - seen >= HEARTBEAT_SECONDS:
            await timer.mark_up(self._database, now)
        return await timer.due(self._database, now, GAMES_IN_A_SWEEP)

    async def attend(self, game_id: int) -> None:
        """Take one default at most, or else put what is due in the outbox."""
        bot = Caller.the_bot(game_id)
        async with self._ledger.locked(bot) as game:
            try:
                await self._attend(game, bot)
            except Exception:
                await timer.wake_at(self._database, game_id, self._clock() + HOUR)
                raise

    async def pause(self, caller: Caller, *, paused: bool) -> Applied:
        def switch(game: Game, play: Play[Any]) -> None:
            name = game.official(caller.user)
            game.check_started()
            if game.pace.paused == paused:
                raise Refusal(f"The game is {'paused already' if paused else 'not paused'}.")
            game.pace.paused = paused
            play.announce("paused", f"{name} {'paused' if paused else 'resumed'} the game.")

        return await self._ledger.act(caller, "pause" if paused else "resume", switch)

    async def hurry(self, caller: Caller, ticket: str) -> Applied:
        """The game master takes a stalled player's default."""
        async with self._ledger.locked(caller) as game:
            game.check_live()
            if not game.is_master(caller.user):
                raise Refusal("Only the game master can take a player's default.")
            why = f"{game.official(caller.user)} moved the game on"
            return await self._take_default(game, caller, ticket, why)

    async def _attend(self, game: Game, bot: Caller) -> None:
        pace, channel = game.pace, Address(game.row.channel, direct=False)
        schedule = await schedule_for(self._database, game, self._clock())
        owed: list[tuple[Address, Notice]] = []
        if any(row.failures for row in await outbox.owed(self._database, channel)):
            # The players may not know that it is their move, so their time starts again.
            replace(schedule, outage=Outage(schedule.now, pace.hours * HOUR)).keep(game)
            game.row.wake = game.row.wake and schedule.now + HOUR
        else:
            announced = dict(pace.deadlines)
            schedule.keep(game)
            for wait in standing(game).awaited:
                deadline = pace.deadlines.get(wait.ticket)
                if deadline and not deadline.last_call and deadline.at <= schedule.now:
                    # It goes on record as the player's, who can then ask to undo it.
                    late = replace(bot, user=wait.users[0])
                    await self._take_default(game, late, wait.ticket, "⏰ The deadline passed")
                    return
            if pace.deadlines != announced:
                owed = [(channel, Notice(standing=standing(game), events=[MOVED], interaction=0))]
            owed += _reminders(game, schedule)
            schedule.keep(game)

        def commit(connection: Connection) -> None:
            save(connection, game)
            post(connection, game, owed)

        await self._database.transaction(commit)

    async def _take_default(self, game: Game, caller: Caller, ticket: str, why: str) -> Applied:
        state = game.state
        asked = next((one.question for one in state.decisions if str(one.id) == ticket), None)
        if asked is None:
            raise Stale(ANSWERED)
        seat = next(filter(asked.is_for, state.seats))
        reply = await think(lambda: Charge(seat, ticket, defaults).reply(game.system, state))

        def take(play: Play[Any]) -> None:
            name = seat.name if asked.seat else state.side_name(seat.side)
            play.announce(DEFAULT, f"{why}, so {name} took the safe default.")
            reply.give(game.system, play)
            # Their ping was for this decision, so the next one needs another.
            seats = filter(asked.is_for, state.seats)
            game.pace.called -= {user for one in seats for user in game.users_for(one)}
            if not caller.interaction:
                _pause_if_deserted(game, play, seat)

        action = {"ticket": ticket, "answers": reply.answers}
        return await self._ledger.apply(game, caller, action, take, side=seat.side)


def _pause_if_deserted(game: Game, play: Play[Any], seat: Seat) -> None:
    """A game that everyone has left does not play itself to the end."""
    lapsed = game.pace.lapsed = [*game.pace.lapsed, seat.side]
    peopled = {side for side in range(len(SIDES)) if game.users_on(side)}
    if len(lapsed) > 1 and peopled <= set(lapsed) and not game.state.finished:
        game.pace.paused = True
        play.announce("paused", "Nobody is answering, so the game is paused.")


def _reminders(game: Game, schedule: Schedule) -> Iterator[tuple[Address, Notice]]:
    """One for each player, even if a reminder and a last call are both overdue."""
    pace, now = game.pace, standing(game)
    last_calls: set[int] = set()
    for wait in now.awaited:
        deadline = pace.deadlines.get(wait.ticket)
        if deadline and deadline.last_call and deadline.last_call <= schedule.now:
            deadline.last_call = None
            last_calls.update(wait.users)
    for user, waiter in pace.waiters.items():
        if user in last_calls or schedule.reminder_due(user, waiter) == schedule.now:
            waiter.reminded, waiter.reminders = schedule.now, waiter.reminders + 1
            reminder = Reminder(
                user=user, label=game.label, since=waiter.since, last_call=user in last_calls
            )
            ping = [user] if schedule.is_free(user) else []
            notice = Notice(standing=now, events=(), interaction=0, ping=ping, reminder=reminder)
            yield Address(user, direct=True), notice
