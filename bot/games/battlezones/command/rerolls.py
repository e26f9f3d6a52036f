"""Command Re-roll: offered after a test that went badly, or ordered ahead for an attack."""

from bot.editions.attacks.toll import Toll
from bot.editions.battle import NEUTRAL
from bot.editions.rules import throws
from bot.editions.rules.records import Lasting
from bot.editions.rules.throws import Die, Score, Throw
from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.state import Seat
from bot.engine.steps import AnyStep, Effect, Question, Step
from bot.engine.wording import bold
from bot.games.battlezones.command import stratagems
from bot.games.battlezones.command.stratagems import Stratagem
from bot.games.battlezones.warzone import BOOK, Action, Warzone
from bot.tabletop.units import Unit

KEY = "command-re-roll"
ROLLS = {"hit": "to hit", "wound": "to wound", "save": "to save"}


def offer(view: Warzone, test: Throw) -> Step:
    side = view.units[test.unit].side
    if side == NEUTRAL or test.before or not test.went_badly(view):
        return test
    if not any(test.chance_without(face, view) for face in test.faces):
        return test
    return (
        test if stratagems.why_not_afford(view, side, KEY) else SecondChance(side=side, test=test)
    )


class SecondChance(Question, tag="bz.second-chance"):
    test: AnyStep

    @property
    def throw(self) -> Throw:
        assert isinstance(self.test, Throw)
        return self.test

    def task(self, view: Warzone) -> str:
        return f"keep or re-roll a {self.throw.name} of {self.throw.total}"

    def answer(self, view: Warzone, seat: Seat, form: Form) -> Effect:
        test, why_not = self.throw, stratagems.why_not_afford(view, self.side, KEY)
        cost = f"{stratagems.cost(view, KEY)} CP"
        options = [
            Option(
                f"d{face}", f"Re-roll the {face}", face, f"{cost}, {chance:.0%} to mend it", why_not
            )
            for face in sorted(set(test.faces))
            if (chance := test.chance_without(face, view))
        ]
        need = f"{test.need:g}" + " or less" * (test.wants == "low")
        perils = ", but brings Perils of the Warp" * (not test.failed(view))
        prompt = (
            f"The {test.name} of {bold(view.units[test.unit].name)} came to {test}, "
            f"and needs {need}{perils}. You have {view.command_points(self.side)} CP."
        )
        face = form.choice("play", prompt, [*options, Option("pass", "Keep it", 0)])

        def settle(play: Action) -> None:
            if face:
                stratagems.spend(play, self.side, KEY)
                faces = list(test.faces)
                [faces[faces.index(face)]] = throws.roll(play, 1, self.side, test.wants)
                test.before, test.faces = test.faces, tuple(faces)
            play.then(test)

        return settle


class CommandReroll(Stratagem, on=BOOK):
    """An attack is rolled at one go, so its re-roll is ordered beforehand."""

    key, phases, in_either_turn = KEY, ("shooting", "charge", "fight"), True
    # It is nearly always open, so naming it would say nothing.
    named = False

    def why_useless(self, view: Warzone, side: int) -> str:
        return "" if view.on_table(side) else "You have no unit on the table."

    def ask(self, view: Warzone, side: int, form: Form) -> Effect:
        unit = form.choice("unit", "For which unit?", [u.option() for u in view.on_table(side)])
        options = [Option(roll, words.capitalize(), words) for roll, words in ROLLS.items()]
        words = form.choice(
            "roll", "Its next failed roll in this turn is rolled again. Which?", options
        )
        effect = Lasting(source=_source(words), key=KEY, unit=unit.id, until="turn-end")

        def order(play: Action) -> None:
            play.state.effects.append(effect)
            play.announce("ordered", f"{bold(unit.name)} will re-roll its next failure {words}.")

        return order


def _source(words: str) -> str:
    return f"Command Re-roll {words}"


def one_failure(toll: Toll, score: Score, unit: Unit, dice: list[Die]) -> list[Die]:
    source = _source(ROLLS.get(score.step.name, ROLLS["save"]))
    ordered = [effect for effect in toll.battle.lasts(KEY, unit) if effect.source == source]
    failed = [place for place, die in enumerate(dice) if not (die.passed or die.first)]
    if ordered and failed:
        toll.battle.effects.remove(ordered[0])
        [face] = throws.roll(toll.play, 1, unit.side)
        dice[failed[0]] = Die(face, face >= score.step.need, dice[failed[0]].face)
        toll.say(f"{source}: {dice[failed[0]]}.")
    return dice
