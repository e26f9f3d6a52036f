"""The rolls on offer after a roll. Each can be taken once."""

from bot.dice import follow_ups
from bot.dice.expression import Pool
from bot.dice.rolling import Result, Rolled

# These keys are in buttons. An offer to carry the successes has its target number for a key.
AGAIN, RESTART, FAILURES = "again", "restart", "failures"
REPEATS = (AGAIN, RESTART)
MOST_SIDES_CARRIED = 20

Offers = dict[str, str]


def offers_after(rolled: Rolled, first: str | None = None) -> Offers:
    """`first` is the roll that this one's dice were rerolled or carried from, in the end."""
    offers = {RESTART: first} if first else {AGAIN: follow_ups.again(rolled)}
    if failures := follow_ups.reroll_failures(rolled):
        offers[FAILURES] = failures
    match rolled.results:
        case [Result(expression=Pool(sides=sides))] if sides <= MOST_SIDES_CARRIED:
            targets = range(2, sides + 1) if follow_ups.can_carry(rolled) else ()
            offers |= {str(target): follow_ups.carry(rolled, target) for target in targets}
    return offers


def left_after(offers: Offers, taken: str) -> Offers:
    """Dice that were rerolled or carried have moved on, and the new roll has its own offers."""
    if taken in REPEATS:
        return {key: dice for key, dice in offers.items() if key != taken}
    return {}
