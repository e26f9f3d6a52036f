"""The house rules as the engine sees them."""

from dataclasses import replace

from bot.editions import system
from bot.engine.reports import Report
from bot.games.house_rules import edition, reports, standing, tactics, turn, warp_storm
from bot.games.house_rules.battle import Fray
from bot.games.house_rules.fire import rules
from bot.games.house_rules.movement import passengers
from bot.games.house_rules.tables import measured, own

# Importing these puts their rules in force.
PLUGGED_IN = (edition, measured, own, passengers, rules, warp_storm)
OPEN = (
    "deploy", "activate", "reserve", "move", "cast", "deny", "order", "run", "shoot", "act",
    "brace", "fights", "warp-storm",
)  # fmt: skip

HOUSE_RULES = replace(
    system.system_of(Fray, "Token-bag house rules (7th edition)", turn.start),
    reports={**system.REPORTS, "status": Report("Status", reports.status)},
    open_questions=system.OPEN_QUESTIONS | {f"hr.{tag}" for tag in OPEN},
    orders=standing.ORDERS,
    opponent=tactics.COMPUTER,
    counted={
        "tokens": lambda event: event.kind == "token",
        "casts": lambda event: event.kind == "cast",
        "fights": lambda event: event.kind == "fight",
    },
)
