"""What both games are to the engine."""

from collections import Counter
from collections.abc import Callable
from functools import partial
from typing import Any

from bot.editions import mustering, reports, scoring
from bot.editions.battle import Battle
from bot.editions.codex import adjustments
from bot.editions.datasheets.samples import sample_rosters
from bot.editions.edition import EDITIONS
from bot.editions.rules.rule import B
from bot.editions.tables import measured, own
from bot.engine.events import TURN
from bot.engine.play import Play
from bot.engine.reports import Report, five_reports
from bot.engine.settings import change_setting
from bot.engine.system import Move, System, before_the_start, once_started
from bot.tabletop.by_hand.placing import TABLE_MOVES
from bot.tabletop.modes import MODES

# Importing these makes their tables known.
PLUGGED_IN = (measured, own)
OPEN_QUESTIONS = frozenset(
    f"ed.{tag}" for tag in ("deploy", "deploy-own", "manoeuvre", "shoot", "declare-charge")
)


def on_table(measures: bool, instead: str) -> Callable[[Battle], str]:
    return lambda view: once_started(view) if view.table.measures == measures else instead


MOVES: tuple[Move[Any], ...] = (
    Move("army", "Choose an army", mustering.choose_army, before_the_start),
    Move(
        "loss",
        "Record a loss",
        adjustments.record_loss,
        on_table(False, "On this table, the bot records losses, and /adjust mends them."),
    ),
    *TABLE_MOVES,
    Move(
        "measure",
        "Measure",
        reports.measure,
        on_table(True, "The models are on your own table, so the bot cannot measure."),
        on_board=True,
        enquiry=True,
    ),
    Move("adjust", "Adjust", adjustments.adjust, once_started),
    Move("setting", "Change a setting", change_setting, before_the_start),
)
REPORTS: dict[str, Report[Any]] = five_reports(
    reports.status,
    reports.datasheets,
    reports.mission,
    reports.score,
    reports.forces,
    hand_label="My army",
    secret=False,
)


def system_of(battle: type[B], title: str, start: Callable[[Play[B]], None]) -> System[B]:
    """A game replaces the parts to which it has something to add."""
    number = EDITIONS[battle.book].number
    return System(
        id=battle.book,
        title=title,
        state_type=battle,
        format=1,
        start=start,
        unseat=mustering.disband,
        moves=MOVES,
        first_move="army",
        lacks_army=lambda view, seat: seat.id not in view.forces,
        reports=REPORTS,
        scene=battle.scene,
        glance=lambda view, seat: [],
        census=lambda view: Counter(card for pile in view.piles.values() for card in pile.cards),
        edition=number,
        modes=MODES,
        bring=mustering.bring,
        samples=partial(sample_rosters, number),
        winner=scoring.winner,
        phase_opens=TURN,
        in_phase=lambda view: bool(view.round),
    )
