"""A contest in words that fit one message."""

from collections.abc import Iterator

from bot.chat.dice.wording import captioned, without_notes
from bot.chat.markup import LONGEST_MESSAGE
from bot.dice.notation.parser import parse
from bot.dice.notation.spelling import reading, spell_request
from bot.engine.wording import shortened
from bot.referee.dice.contest import Contest, Entry

LONGEST_DICE = 100
MEDALS = {1: "🥇", 2: "🥈", 3: "🥉"}


def standings(contest: Contest) -> str:
    """Every die if that fits, and otherwise the totals."""
    text = "\n".join(_lines(contest, in_full=True))
    return text if len(text) <= LONGEST_MESSAGE else "\n".join(_lines(contest, in_full=False))


def _lines(contest: Contest, *, in_full: bool) -> Iterator[str]:
    kind = ("sealed " * contest.sealed + ("opposed" if contest.opponent else "group")).capitalize()
    yield captioned(f"**{kind} roll** of {_spelt(contest.dice)}", contest.comment)
    for entry in contest.ranked:
        yield f"{_place(contest, entry)} <@{entry.user}> {_result(entry, in_full)}"
    yield _outcome(contest)
    notes = [f"{'Lowest' if contest.lowest_wins else 'Highest'} wins; ties are rolled off on a D6"]
    if in_full:
        notes += (reading(parse(dice)) for dice in (contest.dice, contest.opposing_dice))
    yield "-# " + " · ".join(filter(None, dict.fromkeys(notes)))


def _spelt(dice: str) -> str:
    return shortened(spell_request(parse(dice)), LONGEST_DICE)


def _place(contest: Contest, entry: Entry) -> str:
    if not entry.scores:
        return "🔒"
    # Those who are level share a place until they have rolled off.
    place = [other.scores for other in contest.ranked].index(entry.scores) + 1
    if contest.finished and len(contest.entries) > 1 and place in MEDALS:
        return MEDALS[place]
    return f"`{place}`"


def _result(entry: Entry, in_full: bool) -> str:
    if not entry.scores:
        return "has rolled"
    total, *roll_offs = entry.scores
    result = without_notes(entry.working) if in_full else f"**{total}**"
    return f"{result}, roll-off {', '.join(map(str, roll_offs))}" if roll_offs else result


def _outcome(contest: Contest) -> str:
    absent = contest.opponent and not contest.is_full
    if not contest.finished:
        if absent:
            return f"Waiting for <@{contest.opponent}> to roll {_spelt(contest.opposing_dice)}."
        ending = "reveals them together" if contest.sealed else "finishes it"
        return f"Everyone can roll once, then <@{contest.host}> {ending}."
    if absent:
        return f"<@{contest.opponent}> did not roll."
    if len(contest.entries) < 2:
        return "Nobody else rolled." if contest.entries else "Nobody rolled."
    first, second, *_ = contest.ranked
    margin = abs(first.scores[0] - second.scores[0])
    return f"<@{first.user}> **wins** {f'by {margin}' if margin else 'the roll-off'}."
