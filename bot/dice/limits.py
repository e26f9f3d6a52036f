"""Bounds that keep every roll quick. docs/dice.md states them."""

MAX_LENGTH = 500
MAX_NESTING = 20
MAX_NUMBER = 1_000_000
MAX_TOTAL = 10**15

# These hold for a whole text, with each repeat counted.
MAX_DICE = 10_000
MAX_TERMS = 200
MAX_ROLLS = 100

# Rerolls and explosions: the average throws that one die may lead to, and the same for a text.
MAX_THROWS_PER_DIE = 10
MAX_THROWS = 30_000
# Fair dice within those bounds chain this long less than once in 10^18 rolls.
MAX_CHAIN = 500

MAX_ODDS_VALUES = 200_000
# In estimated nanoseconds.
MAX_ODDS_WORK = 1_000_000_000
