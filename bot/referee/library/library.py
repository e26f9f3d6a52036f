"""The books as one server reads them."""

from bot.referee.ledger import Ledger


class Library:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger

    async def figures(self, guild: int, book: str) -> dict[str, dict[str, int | float]]:
        """The figures that a server has overridden, by entry. A new game starts from these."""
        return {}
