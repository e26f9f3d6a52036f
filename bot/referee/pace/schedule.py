"""When reminders and deadlines fall. Only public facts go into it."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from bot.durations import DAY, HOUR
from bot.referee.game import Game
from bot.referee.pace.preferences import Preferences, preferences_of
from bot.referee.pace.terms import Deadline, Waiter
from bot.referee.standing import awaited_users, is_decision
from bot.store import timer
from bot.store.database import Database
from bot.store.timer import Outage

MOST_REMINDERS = 5
LONGEST_GAP_HOURS = 7 * 24
# The last call comes this share of a deadline before its end, and a day at most.
LAST_CALL, EARLIEST_LAST_CALL = 1 / 4, DAY
USUAL = Preferences()


@dataclass(frozen=True)
class Schedule:
    now: float
    preferences: Mapping[int, Preferences]
    outage: Outage

    def keep(self, game: Game) -> None:
        """Start the clocks of those who are newly awaited, and stop those of the others."""
        pace = game.pace
        playing = game.row.live and game.state.started and not pace.paused
        awaited = awaited_users(game) if playing else {}
        pace.waiters = {
            user: pace.waiters.get(user) or Waiter(since=self.now, reminded=self.now)
            for users in awaited.values()
            for user in users
            if game.is_seated(user)
        }
        for user, waiter in pace.waiters.items():
            waiter.away_until = self._of(user).away_until(self.now)
        pace.deadlines = {
            ticket: self._deadline(pace.deadlines.get(ticket), pace.hours, users)
            for ticket, users in awaited.items()
            if pace.hours and users and is_decision(ticket)
        }
        moments = [
            *(self.reminder_due(user, waiter) for user, waiter in pace.waiters.items()),
            *(waiter.away_until for waiter in pace.waiters.values()),
            *(deadline.last_call or deadline.at for deadline in pace.deadlines.values()),
        ]
        game.row.wake = min(filter(None, moments), default=None)

    def reminder_due(self, user: int, waiter: Waiter) -> float | None:
        """Each gap is twice the last, counted from when the last reminder really went."""
        player = self._of(user)
        if not player.remind_hours or waiter.reminders >= MOST_REMINDERS:
            return None
        hours = min(player.remind_hours * 2**waiter.reminders, LONGEST_GAP_HOURS)
        return player.free_at(max(waiter.reminded + hours * HOUR, self.now))

    def is_free(self, user: int) -> bool:
        return self._of(user).free_at(self.now) == self.now

    def _of(self, user: int) -> Preferences:
        return self.preferences.get(user, USUAL)

    def _deadline(self, old: Deadline | None, hours: int, users: Sequence[int]) -> Deadline:
        """Once announced, a deadline only ever moves later."""
        players, length = [self._of(user) for user in users], hours * HOUR
        notice = min(length * LAST_CALL, EARLIEST_LAST_CALL)
        known = old or Deadline(since=self.now)

        def counted(start: float, seconds: float) -> Deadline:
            last_call = max(player.after(start, max(seconds - notice, 0)) for player in players)
            at = max(player.after(last_call, notice) for player in players)
            return Deadline(since=known.since, at=at, last_call=last_call)

        fair = [known, counted(known.since, length)]
        if self.outage.back > known.since:
            fair.append(counted(self.outage.back, min(self.outage.lost, length)))
        if any(player.away_until(known.at) for player in players):
            fair.append(counted(known.at, notice))
        return max(fair, key=lambda deadline: deadline.at)


async def schedule_for(
    database: Database, game: Game, now: float, others: Iterable[int] = ()
) -> Schedule:
    chosen = json.loads(game.row.preferences).items()
    preferences = {int(user): Preferences.model_validate_json(text) for user, text in chosen}
    if newcomers := {*others} - {player.user for player in game.row.players} - {0}:
        preferences |= await preferences_of(database, newcomers)
    outage = (await timer.uptime(database))[1] if game.pace.hours else Outage()
    return Schedule(now, preferences, outage)
