"""The psychic test, and Perils of the Warp."""

from bot.dice.faces import counted
from bot.editions.attacks.toll import Toll
from bot.editions.datasheets.sheet import Power
from bot.editions.rules.modifiers import Modifiers
from bot.editions.rules.rule import Case, Rule
from bot.editions.rules.throws import Throw
from bot.engine.form import Form
from bot.engine.state import Seat, enemy_of
from bot.engine.steps import Effect, Fact, Step
from bot.engine.wording import bold
from bot.games.battlezones.psychic import psykers
from bot.games.battlezones.psychic.denial import Deny
from bot.games.battlezones.psychic.manifesting import Manifest
from bot.games.battlezones.warzone import Action, Warzone
from bot.tabletop.geometry import apart
from bot.tabletop.units import Unit

PERILS = "perils-of-the-warp"


class WarpRule(Rule[Warzone]):
    """A rule that also bears on psychic tests. The first two give its name if it applies."""

    def imperils(self, view: Warzone, test: "PsychicTest") -> str:
        return ""

    def assures(self, view: Warzone, test: "PsychicTest") -> str:
        """The power works whatever the total, and cannot be denied."""
        return ""

    def perils(self, view: Warzone, test: "PsychicTest") -> Step | None:
        """What comes after the power, in place of the usual Perils before it."""
        return None


def _warp_rules(view: Warzone) -> list[WarpRule]:
    return [rule for rule in view.rules if isinstance(rule, WarpRule)]


def warp_charge(view: Warzone, unit: Unit, power: Power) -> tuple[int, Modifiers]:
    modifiers = view.modifiers("warp charge", Case(unit))
    return max(1, int(modifiers.on(power.charge))), modifiers


class PsychicTest(Throw, tag="bz.psychic-test"):
    name = "psychic test"
    power: Power
    target: int | None = None

    @property
    def is_double(self) -> bool:
        return len(set(self.faces)) == 1

    def assured_by(self, view: Warzone) -> str:
        return next(filter(None, (rule.assures(view, self) for rule in _warp_rules(view))), "")

    def imperilled_by(self, view: Warzone) -> str:
        return next(filter(None, (rule.imperils(view, self) for rule in _warp_rules(view))), "")

    def failed(self, view: Warzone) -> bool:
        return not (self.passed or self.assured_by(view))

    def is_perilous(self, view: Warzone) -> bool:
        faces = (view.figure(PERILS, "low_face"), view.figure(PERILS, "high_face"))
        return (self.is_double and self.faces[0] in faces) or bool(self.imperilled_by(view))

    def went_badly(self, view: Warzone) -> bool:
        spared = view.why_not("suffer Perils", Case(view.units[self.unit]))
        return self.failed(view) or (self.is_perilous(view) and not spared)

    def run(self, play: Action) -> None:
        battle = play.state
        unit, assured = battle.units[self.unit], self.assured_by(battle)
        result = (
            f"unstoppable ({assured})" if assured else "manifested" if self.passed else "failed"
        )
        charge = f"{self.need:g}{warp_charge(battle, unit, self.power)[1]}"
        text = f"{unit.name} tried {bold(self.power.name)}, needing {charge}: {self}, {result}."
        steps: list[Step] = []
        effect = Manifest(
            side=unit.side, unit=unit.id, power=self.power, total=self.total, target=self.target
        )
        if assured or self.passed:
            steps.append(effect if assured else Deny(side=enemy_of(unit.side), effect=effect))
        if self.is_perilous(battle):
            cause, rules = self.imperilled_by(battle), _warp_rules(battle)
            text += f" {bold('Perils of the Warp')}{f' ({cause})' if cause else ''}!"
            instead = next(filter(None, (rule.perils(battle, self) for rule in rules)), None)
            steps = [*steps, instead] if instead else [Perils(unit=unit.id), *steps]
            if spared := battle.why_not("suffer Perils", Case(unit)):
                text, steps = (
                    f"{text} {spared}",
                    [s for s in steps if isinstance(s, Manifest | Deny)],
                )
        play.announce("cast", text)
        play.then(*steps)


class Perils(Step, tag="bz.perils"):
    unit: int

    def run(self, play: Action) -> None:
        battle, toll = play.state, Toll(play)
        unit = battle.units[self.unit]
        adepts = psykers.adepts(battle, unit)
        if not adepts:
            return
        if spared := battle.why_not("suffer Perils", Case(unit)):
            play.announce("perils", spared)
            return
        # Its modifiers change the sides of the die.
        worse = battle.modifiers("perils", Case(unit))
        dice = f"D{worse.fixed:g}" if worse.fixed else battle.entry(PERILS).figures["mortal_wounds"]
        toll.mortal(unit, dice, ", ".join(one.source for one in worse), adepts)
        if not psykers.gift(battle, unit):
            play.then(Backlash(side=unit.side, unit=unit.id))
        toll.close("perils", f"{bold(unit.name)} suffered Perils of the Warp.")


class Backlash(Fact, tag="bz.backlash"):
    """A psyker's death hurts all around."""

    unit: int
    # The entry that has its figures.
    key: str = PERILS

    def task(self, view: Warzone) -> str:
        return f"say who was near {view.units[self.unit].name}"

    def answer(self, view: Warzone, seat: Seat, form: Form) -> Effect:
        psyker, entry = view.units[self.unit], view.entry(self.key)
        fallen, reach = psykers.adepts(view, psyker, slain=True), entry.number("range")
        who = f"{'the psyker of ' * (psyker.size > 1)}{bold(psyker.name)}"
        prompt = f'Which are within {reach}" of where {who} fell?'
        near = view.table.which(
            form, "near", prompt, view.on_table(), lambda unit: apart(fallen, unit.living) <= reach
        )

        def burst(play: Action) -> None:
            toll = Toll(play)
            for unit in near:
                toll.mortal(unit, entry.figures["blast_mortal_wounds"])
            dead = f"The psyker of {psyker.name}" if psyker.size > 1 else psyker.name
            hurt = counted(len(near), "unit") if near else "nobody"
            toll.close("perils", f"{dead} died of it, and hurt {hurt} nearby.")

        return burst
