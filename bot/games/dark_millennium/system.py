"""Dark Millennium as the engine sees it."""

from collections.abc import Callable

from bot.engine.reports import five_reports
from bot.engine.settings import change_setting
from bot.engine.system import Move, System, before_the_start
from bot.games.dark_millennium import (
    adjustments,
    dealing,
    losses,
    reports,
    scoring,
    sequence,
    strategy,
)
from bot.games.dark_millennium.army import forces
from bot.games.dark_millennium.army.armoury import BOOK
from bot.games.dark_millennium.battle import Battle, Stage, stored_force
from bot.games.dark_millennium.lists import conversion
from bot.games.dark_millennium.lists.examples import sample_rosters
from bot.games.dark_millennium.measured import tape
from bot.games.dark_millennium.psychic import bookkeeping, warp
from bot.games.dark_millennium.tactics.computer import COMPUTER
from bot.games.dark_millennium.tactics.orders import ORDERS
from bot.tabletop.by_hand import placing
from bot.tabletop.modes import MODES

FIGHTING: tuple[Stage, ...] = ("turn", "psychic", "debrief")
BY_LIST = "armies come whole, from /army import. /game new can open your own table instead"
BY_ADJUSTING = "the bot records losses, and /adjust mends them"


def during(why_not: str, *stages: Stage) -> Callable[[Battle], str]:
    return lambda battle: "" if battle.stage in stages else why_not


def provided(why_not: str, holds: Callable[[Battle], object]) -> Callable[[Battle], str]:
    return lambda battle: "" if battle.stage in FIGHTING and holds(battle) else why_not


def on_own_table(why_not: Callable[[Battle], str], instead: str) -> Callable[[Battle], str]:
    return lambda battle: f"On this table, {instead}." if battle.measured else why_not(battle)


unscored = during(
    "The losses have been confirmed.", "muster", "deal", "prepare", "deploy", *FIGHTING
)
deployed = during("That can be done from deployment to the last turn.", "deploy", *FIGHTING)
dealt = during(
    "Strategy cards are played once the powers are dealt.", "prepare", "deploy", *FIGHTING
)
charged = provided(
    "No force weapon holds a Force card.",
    lambda battle: any(battle.cards(stored_force(unit)) for unit in battle.present_psykers()),
)

DARK_MILLENNIUM = System[Battle](
    id=BOOK,
    title="Dark Millennium",
    state_type=Battle,
    format=1,
    start=sequence.start,
    unseat=forces.disband,
    moves=(
        Move("army", "Choose an army", forces.choose_army, before_the_start),
        Move("psyker", "Add a psyker", forces.add_psyker, on_own_table(before_the_start, BY_LIST)),
        Move("strategy", "Play a strategy card", strategy.play_strategy, dealt),
        Move("loss", "Record a loss", losses.record_loss, on_own_table(deployed, BY_ADJUSTING)),
        Move(
            "place",
            "Move a unit",
            placing.move_unit,
            on_own_table(deployed, "/move gives orders, and /adjust puts a unit anywhere"),
            on_board=True,
        ),
        Move(
            "template",
            "Move a template",
            bookkeeping.move_template,
            provided("No template is in play.", bookkeeping.templates),
            on_board=True,
        ),
        Move(
            "end-power",
            "A power ended",
            bookkeeping.end_power,
            provided("No power is in play.", lambda battle: battle.in_play),
        ),
        Move(
            "spend",
            "Spend stored Force",
            bookkeeping.spend_stored_force,
            on_own_table(charged, "you are asked before each combat"),
        ),
        Move("unit", "Add a unit", forces.add_unit, on_own_table(unscored, BY_LIST)),
        Move("remove", "Remove a unit", forces.remove_unit, before_the_start),
        Move("terrain", "Change the terrain", placing.change_terrain, unscored, on_board=True),
        Move("measure", "Measure", tape.measure, deployed, on_board=True, enquiry=True),
        Move("adjust", "Adjust", adjustments.adjust, deployed),
        Move("layout", "Choose the table", placing.choose_layout, before_the_start, on_board=True),
        Move("setting", "Change a setting", change_setting, before_the_start),
    ),
    first_move="army",
    lacks_army=lambda view, seat: seat.id not in view.forces,
    reports=five_reports(
        reports.status, reports.hand, reports.mission, reports.score, reports.roster
    ),
    scene=reports.scene,
    glance=reports.glance,
    census=dealing.census,
    edition=2,
    modes=MODES,
    open_questions=frozenset(
        f"dm.{tag}"
        for tag in (
            "prepare",
            "deploy",
            "deploy-measured",
            "take-turn",
            "manoeuvre",
            "shoot",
            "watch",
        )
    ),
    bring=conversion.bring,
    samples=sample_rosters,
    orders=ORDERS,
    opponent=COMPUTER,
    winner=scoring.winner,
    phase_opens="flux",
    in_phase=lambda battle: battle.stage == "psychic",
    counted={
        "casts": lambda event: event.kind == "cast",
        "nullifies": lambda event: event.played == warp.NULLIFY,
    },
)
