"""The bag and the pools, for whoever asks."""

from bot.editions import reports
from bot.engine.events import Section
from bot.engine.state import Seat
from bot.engine.wording import listed
from bot.games.house_rules.battle import Fray
from bot.games.house_rules.tokens import bag


def status(view: Fray, seat: Seat | None) -> list[Section]:
    def tokens(side: int) -> Section:
        lines = [
            f"{view.tokens(side)} in the bag, {bag.set_aside(view, side)} set aside",
            f"Yet to act: {listed(unit.name for unit in view.waiting(side))}",
            f"Psychic dice: {view.pools[side]}",
        ]
        return Section(title=f"Tokens of {view.side_name(side)}", lines=lines)

    return [*reports.status(view, seat), *map(tokens, (0, 1) if view.round else ())]
