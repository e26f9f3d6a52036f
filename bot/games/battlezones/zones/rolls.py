"""The rolls that several battlezones make."""

from collections.abc import Sequence

from bot.editions.attacks.toll import Toll
from bot.editions.rules import throws
from bot.engine.wording import bold
from bot.games.battlezones.warzone import Action
from bot.tabletop.units import Unit


def roll_on(play: Action, key: str, side: int) -> tuple[int, str]:
    """A D6 on an entry's table: the face, and the result in words."""
    [face] = throws.roll(play, 1, side)
    row = play.state.row(key, face)
    return face, f"Rolled {face}: {bold(row.title)}. {row.text}"


def die_each(play: Action, units: Sequence[Unit]) -> tuple[list[tuple[Unit, int]], str]:
    """A D6 for each unit, and all of them in words."""
    rolled = [(unit, throws.roll(play, 1, unit.side)[0]) for unit in units]
    return rolled, ", ".join(f"{unit.name} rolled {face}" for unit, face in rolled)


def mishap(play: Action, key: str, units: Sequence[Unit]) -> None:
    """Each unit that rolls low enough suffers the entry's mortal wounds."""
    entry, toll = play.state.entry(key), Toll(play)
    (rolled, dice), bad = die_each(play, units), entry.number("mishap_on")
    for unit, face in rolled:
        if face <= bad:
            toll.mortal(unit, entry.figures["mortal_wounds"])
    if units:
        toll.close("mishap", f"{bold(entry.title)} wounds on a {bad}: {dice}.")


def at_random(play: Action, units: Sequence[Unit]) -> Unit | None:
    return throws.at_random(play, units) if units else None
