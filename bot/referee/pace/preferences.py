"""When and how a player may be disturbed."""

from collections.abc import Iterable
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from bot.engine.scene import Shown
from bot.store import timer
from bot.store.database import Database

ONE_DAY = timedelta(days=1)


class Preferences(Shown):
    zone: str = "UTC"
    quiet: tuple[time, time] | None = None
    # The first day and the last.
    away: tuple[date, date] | None = None
    # 0 for no reminders.
    remind_hours: int = 24
    dms: bool = True

    def local(self, moment: float) -> datetime:
        return datetime.fromtimestamp(moment, ZoneInfo(self.zone))

    def away_until(self, moment: float) -> float | None:
        leaves, returns = self._absence()
        return returns if leaves <= moment < returns else None

    def free_at(self, moment: float) -> float:
        """That moment, or the first after it that is neither quiet nor away."""
        moment = self._awake_at(moment)
        return self._awake_at(self.away_until(moment) or moment)

    def after(self, start: float, seconds: float) -> float:
        """The first free moment after so long, not counting time away."""
        leaves, returns = self._absence()
        overlaps = start < returns and start + seconds >= leaves
        return self.free_at(start + seconds + overlaps * (returns - max(start, leaves)))

    def _absence(self) -> tuple[float, float]:
        if not self.away:
            return 0, 0
        first, last = self.away
        return self._moment(first, time()), self._moment(last + ONE_DAY, time())

    def _awake_at(self, moment: float) -> float:
        if not self.quiet:
            return moment
        (start, end), now = self.quiet, self.local(moment)
        quiet = start <= now.time() < end if start < end else not end <= now.time() < start
        morning = self._moment(now.date() + ONE_DAY * (now.time() >= end), end)
        # In the hour that is repeated when clocks go back, the end may have passed once already.
        return max(moment, morning) if quiet else moment

    def _moment(self, day: date, at: time) -> float:
        return datetime.combine(day, at, ZoneInfo(self.zone)).timestamp()


async def preferences_of(database: Database, users: Iterable[int]) -> dict[int, Preferences]:
    chosen = dict.fromkeys(users, "{}")
    chosen |= await timer.preferences(database, chosen)
    return {user: Preferences.model_validate_json(text) for user, text in chosen.items()}
