"""Dice faces as Discord markdown, short however many there are."""

from collections import Counter
from collections.abc import Container, Sequence

from bot.dice.special import JAM, MISFIRE, Scatter, SpecialDie
from bot.dice.throws import SpecialThrow

MOST_LISTED = 20
ARROWS = "↑↗→↘↓↙←↖"
BLANKS = {SpecialDie.ARTILLERY: {MISFIRE: "**MISFIRE**"}, SpecialDie.SUSTAINED: {JAM: "**JAM**"}}


def counted(count: int, one: str, many: str = "") -> str:
    return f"{count} {one if count == 1 else many or one + 's'}"


def show_faces(
    faces: Sequence[int], successes: Container[int] = (), discarded: Sequence[int] = ()
) -> str:
    """Successes are bold and discards struck out. A big pool is a count for each face."""
    if len(faces) + len(discarded) <= MOST_LISTED:
        shown = [f"**{face}**" if face in successes else f"{face}" for face in faces]
        if discarded:
            shown += [f"~~{face}~~" for face in discarded]
        return ", ".join(shown)
    seen = sorted(set(faces))
    if len(seen) > MOST_LISTED:
        shown = [f"lowest {seen[0]}", f"highest {seen[-1]}"]
    else:
        shown = [
            f"**{face}s: {faces.count(face)}**"
            if face in successes
            else f"{face}s: {faces.count(face)}"
            for face in seen
        ]
    if discarded:
        shown.append(f"{len(discarded)} discarded")
    return ", ".join(shown)


def show_special(throw: SpecialThrow) -> str:
    if scatters := [face for face in throw.faces if isinstance(face, Scatter)]:
        if len(scatters) <= MOST_LISTED:
            return "; ".join(map(show_scatter, scatters))
        hits = sum(scatter.hit for scatter in scatters)
        return f"{counted(hits, 'HIT')}, {counted(len(scatters) - hits, 'arrow')}"
    scores = [face for face in throw.faces if isinstance(face, int)]
    blanks = BLANKS.get(throw.pool.die)
    if not blanks:
        return show_faces(scores)
    if len(scores) <= MOST_LISTED:
        return ", ".join(blanks.get(score, str(score)) for score in scores)
    counts = sorted(Counter(scores).items())
    return ", ".join(f"{blanks.get(score, f'{score}s')}: {count}" for score, count in counts)


def show_scatter(scatter: Scatter) -> str:
    arrow = ARROWS[round(scatter.degrees / 45) % 8]
    direction = f"{arrow} {scatter.degrees}°, {round(scatter.degrees / 30) or 12} o’clock"
    return f"**HIT**, small arrow {direction}" if scatter.hit else f"**{direction}**"
