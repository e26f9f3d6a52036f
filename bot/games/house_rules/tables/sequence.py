"""What each table makes of an activation and of the turn's fights."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, ClassVar

from bot.editions.datasheets.sheet import Power
from bot.engine.form import Form
from bot.engine.steps import Effect, Step
from bot.tabletop.units import Unit

if TYPE_CHECKING:
    from bot.games.house_rules.battle import Fray

SEQUENCES: dict[str, Sequence] = {}


class Sequence:
    """The parts of a turn that the bot plays on its own table, and prompts for on the players'."""

    # Whether a unit that has no profile can be played, and so be summoned.
    plays_bare_names: ClassVar[bool] = False

    def __init_subclass__(cls, mode: str) -> None:
        SEQUENCES[mode] = cls()

    def activation(self, view: Fray, party: list[Unit], phases: tuple[str, ...]) -> Iterable[Step]:
        raise NotImplementedError

    def first_move(self, view: Fray, form: Form, party: list[Unit]) -> Effect | None:
        """The move that opens an activation, if it can be ordered as the token is given."""
        return None

    def bonus(self, view: Fray, form: Form, officer: Unit, unit: Unit) -> str:
        """The name of an officer's order, where the bot rolls the shots that it bears on."""
        return ""

    def deployment(self, view: Fray, side: int) -> Step:
        return view.table.deployment(side)

    def as_played(self, power: Power) -> Power:
        return power

    def close_combats(self, view: Fray) -> Iterable[Step]:
        raise NotImplementedError
