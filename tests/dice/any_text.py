"""What must hold for any text. With atheris installed, fuzz it:

python -m tests.dice.any_text -max_total_time=600
"""

import sys

from bot.dice.follow_ups import carries, reroll_failures
from bot.dice.limits import MAX_LENGTH
from bot.dice.luck import luck
from bot.dice.notation.parser import parse
from bot.dice.notation.spelling import spell_request
from bot.dice.rolling import roll
from bot.dice.stream import Stream
from bot.dice.wording import describe
from bot.refusal import Refusal

STARTS = ["", "d6", "4d6", "(2d8", "3#2d20", "attack 5 ", "attack 2d6 hit 3+ "]
PIECES = [
    *"0123456dkhlre!+-*/x()<>=#;% −“×≤@\n",
    *["d6", "2d10", "d66", "100", "9999", "1000000", " 4+", "wh", "kh", "rr", "eo", ">=", " held "],
    *[" scatter", " artillery", " sustained", "attack ", " hit 4+", " wound 3+", " save 3+"],
    *[" bs7", " s8 t4", " ap-2", " inv 4+", " on 2d6", " damage ", " w2", " models 3", " 2nd"],
    *[" 7th", " reroll ones", " reroll all", " -1"],
]


def check_roll(text):
    try:
        rolled = roll(text, Stream(b"any"))
    except Refusal as refusal:
        assert 0 < len(str(refusal)) < 300
        return None
    shown = describe(rolled)
    assert len(shown) <= 1500
    assert "@" not in shown
    luck(rolled)
    standard = spell_request(rolled.request)
    # Spelling out can pass a limit: it adds spaces, and turns >1000000 into 1000001+.
    if len(standard) <= MAX_LENGTH and "1000001" not in standard:
        assert roll(standard, Stream(b"any")).total == rolled.total
    for carried in carries(rolled).values():
        parse(carried)
    if failures := reroll_failures(rolled):
        parse(failures)
    return rolled


def check_bytes(data):
    """ASCII stands for itself, and each higher byte for a piece of notation."""
    check_roll("".join(chr(byte) if byte < 128 else PIECES[byte % len(PIECES)] for byte in data))


if __name__ == "__main__":
    import atheris

    atheris.instrument_all()
    atheris.Setup(sys.argv, check_bytes)
    atheris.Fuzz()
