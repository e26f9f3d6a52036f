"""The rolls on offer after a roll. Each can be taken once."""

from bot.dice import follow_ups
from bot.dice.rolling import Rolled

# These keys are in buttons. An offer to carry the successes has its target number for a key.
AGAIN, RESTART, FAILURES = "again", "restart", "failures"
REPEATS = (AGAIN, RESTART)

Offers = dict[str, str]


def offers_after(rolled: Rolled, first: str | None = None) -> Offers:
    """`first` is the roll that this one's dice were rerolled or carried from, in the end."""
    offers = {RESTART: first} if first else {AGAIN: follow_ups.again(rolled)}
    if failures := follow_ups.reroll_failures(rolled):
        offers[FAILURES] = failures
    return offers | {str(target): dice for target, dice in follow_ups.carries(rolled).items()}


def left_after(offers: Offers, taken: str) -> Offers:
    """Dice that were rerolled or carried have moved on, and the new roll has its own offers."""
    if taken in REPEATS:
        return {key: dice for key, dice in offers.items() if key != taken}
    return {}
