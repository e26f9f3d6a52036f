"""The computer opponent: which policy answers what."""

from bot.engine.fields import Field, Number
from bot.engine.policy import Brief, Opponent, first, offered
from bot.engine.state import Seat
from bot.games.dark_millennium.battle import Battle
from bot.games.dark_millennium.measured.damage.hazards import VIRUS
from bot.games.dark_millennium.tactics import (
    aiming,
    deployment,
    fighting,
    movement,
    psychic,
    stratagems,
)

WINDOWS = ("betray", "bombard", "dishearten", "hearten", "last-word")
ON_A_MEASURED_TABLE = (
    "Where a card needs a chart from another book, it counts half of its models there as lost."
)
ON_THEIR_OWN_TABLE = (
    "It plays its cards, but cannot see your table. Move, shoot and fight for it before you answer "
    "in its psychic phase, and record its losses. It takes its long-range powers to reach, fails "
    "the tests that it cannot roll, and claims no mission bonus that needs the table."
)


def _volunteers(view: Battle, seat: Seat) -> str | None:
    if seat.id not in view.forces:
        return "army"
    return "strategy" if stratagems.wanted(view, seat) else None


def _army(brief: Brief[Battle], field: Field) -> str:
    """It varies with the players' names, having no dice."""
    samples = [key for key in offered(field) if key != "own"]
    names = "".join(seat.name for seat in brief.view.seats)
    return samples[(sum(map(ord, names)) + len(brief.view.units)) % len(samples)]


def _redraw(brief: Brief[Battle], field: Field) -> str:
    unit = brief.view.units[int(field.name.removeprefix("swap-"))]
    powers = enumerate(brief.view.powers(unit))
    return ",".join(
        str(n) for n, power in powers if not aiming.is_sensible(brief.view, brief.seat, power)
    )


def _survivors(brief: Brief[Battle], field: Field) -> str | None:
    """It has no Wargear book: half outlive a virus, and none a Vortex."""
    if isinstance(field, Number) and brief.question.card == VIRUS:
        return str(field.high // 2)
    return None


COMPUTER = Opponent[Battle](
    policies={
        "army": _army,
        "strategy": stratagems.play,
        "dm.redraw": _redraw,
        "dm.deploy-measured": deployment.deploy,
        "dm.manoeuvre": movement.manoeuvre,
        "dm.shoot": fighting.shoot,
        "dm.watch": fighting.watch,
        "dm.sabotage": fighting.sabotage,
        "dm.rescue": fighting.rescue,
        "dm.brace": fighting.brace,
        "dm.follow-up": fighting.follow_up,
        **{f"dm.{window}": stratagems.play for window in WINDOWS},
        "dm.go": psychic.cast_what_helps,
        "dm.respond": psychic.respond,
        "dm.bid": psychic.bid,
        **psychic.SEQUELS,
        "dm.absorb": lambda brief, field: first(field, "few_orks"),
        "dm.outcome": _survivors,
    },
    volunteers=_volunteers,
    shares=frozenset({"dm.deploy-measured", "dm.manoeuvre", "dm.shoot", "dm.go"}),
    caveat=lambda view: ON_A_MEASURED_TABLE if view.measured else ON_THEIR_OWN_TABLE,
    moment=lambda view: view.moment,
)
