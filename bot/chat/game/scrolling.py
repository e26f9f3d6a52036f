"""Notices land below the private panel that caused them, and push it up a phone's screen."""

from math import ceil

from cachetools import LRUCache

from bot.engine.events import EVERYONE
from bot.referee.ledger import Applied

# On a phone: the letters in a line, and the lines that fit below a panel.
LINE, ROOM = 48, 16
# The lines that a notice's author, its wait and its buttons take.
TRIMMINGS = 5
PANELS_KEPT = 1024


class Scrolling:
    def __init__(self) -> None:
        # By the panel's message. One that is forgotten only stays where it is a little longer.
        self._lines_below = LRUCache[int, int](PANELS_KEPT)

    def pushes_off(self, panel: int, applied: Applied) -> bool:
        """Count this action's notice, and tell whether the panel is then out of sight."""
        told = (event.text for event in applied.events if event.audience == EVERYONE)
        lines = sum(ceil(len(line) / LINE) for text in told for line in text.split("\n"))
        below = self._lines_below[panel] = self._lines_below.get(panel, 0) + TRIMMINGS + lines
        return applied.pictured or below > ROOM
