"""NetEpic as the engine sees it."""

from bot.engine.reports import five_reports
from bot.engine.settings import change_setting
from bot.engine.system import Move, System, before_the_start, once_started
from bot.games.netepic import adjustments, plugged_in, reports, tape
from bot.games.netepic.armies.samples import sample_rosters
from bot.games.netepic.battle import Epic
from bot.games.netepic.fate import deck, playing
from bot.games.netepic.missions import choosing
from bot.games.netepic.muster import agreeing, mustering, recruiting
from bot.games.netepic.tactics.computer import COMPUTER
from bot.games.netepic.tactics.standing import ORDERS
from bot.games.netepic.turn import sequence
from bot.tabletop.by_hand.placing import TABLE_MOVES
from bot.tabletop.modes import MODES

PLUGGED_IN = plugged_in.MODULES


NETEPIC = System[Epic](
    id=Epic.book,
    title="NetEpic",
    state_type=Epic,
    format=1,
    start=sequence.start,
    unseat=mustering.disband,
    moves=(
        Move("army", "Choose an army", recruiting.choose_army, before_the_start),
        Move("settle", recruiting.SETTLE, recruiting.settle, recruiting.nothing_to_settle),
        Move("rules", "Optional rules", agreeing.choose_rules, before_the_start),
        Move("scenario", "Scenario", choosing.choose_scenario, before_the_start),
        Move("strategy", "Play a fate card", playing.play_card, playing.why_no_cards),
        *TABLE_MOVES,
        Move("measure", "Measure", tape.measure, once_started, on_board=True, enquiry=True),
        Move("adjust", "Adjust", adjustments.adjust, once_started),
        Move("setting", "Change a setting", change_setting, before_the_start),
    ),
    first_move="army",
    lacks_army=lambda view, seat: seat.id not in view.forces,
    reports=five_reports(
        reports.status, reports.hand, reports.mission, reports.score, reports.roster
    ),
    scene=Epic.scene,
    glance=reports.glance,
    census=deck.census,
    modes=MODES,
    open_questions=frozenset({"ne.deploy", "ne.choose-who-starts", "ne.fire", "ne.countercharge"}),
    orders=ORDERS,
    opponent=COMPUTER,
    bring=recruiting.bring,
    samples=sample_rosters,
    winner=lambda battle: battle.winner,
    phase_opens="turn",
    in_phase=lambda battle: battle.turn > 0,
)
