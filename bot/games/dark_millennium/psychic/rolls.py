"""The dice that a psyker rolls for himself, which Prescience lets him roll again."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.engine.wording import bold
from bot.games.dark_millennium.battle import Action
from bot.tabletop.units import Unit


@dataclass(frozen=True)
class Outcome:
    score: int
    passed: bool
    first_try: int | None = None

    def __str__(self) -> str:
        if self.first_try is None:
            return str(self.score)
        return f"{self.first_try}, then with Prescience {self.score}"


def attempt(
    play: Action,
    psyker: Unit | None,
    roll: Callable[[], int],
    passes: Callable[[int], bool],
    rolled: int | None = None,
) -> Outcome:
    score = rolled or roll()
    if passes(score) or not (psyker and play.state.sustains(psyker, "prescience")):
        return Outcome(score, passes(score))
    again = roll()
    return Outcome(again, passes(again), first_try=score)


def d6_test(play: Action, psyker: Unit | None, needs: int) -> Outcome:
    side = psyker.side if psyker else None
    return attempt(play, psyker, lambda: play.d6(by=side), lambda score: score >= needs)


def roll_under(play: Action, psyker: Unit, characteristic: int) -> Outcome:
    def roll() -> int:
        return play.total("2D6", by=psyker.side, wants="low")

    return attempt(play, psyker, roll, lambda score: score <= characteristic)


def contest(play: Action, attacker: Unit, defender: Unit, dice: int = 1) -> tuple[int, int]:
    """A D6 and mastery each, the attacker keeping the best of `dice`. Returns both totals."""
    mastery = play.state.mastery

    def attack() -> int:
        return max(play.roll(dice, by=attacker.side))

    def defend() -> int:
        return play.d6(by=defender.side)

    def total(psyker: Unit, roll: Outcome) -> int:
        score = roll.score + mastery(psyker)
        text = f"{psyker.name} rolled {roll} + mastery {mastery(psyker)}: {bold(score)}."
        play.announce("contest", text)
        return score

    blow, guard, edge = attack(), defend(), mastery(attacker) - mastery(defender)
    struck = attempt(play, attacker, attack, lambda score: score + edge > guard, blow)
    held = attempt(play, defender, defend, lambda score: score >= struck.score + edge, guard)
    return total(attacker, struck), total(defender, held)
