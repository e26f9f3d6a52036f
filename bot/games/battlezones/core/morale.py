"""The morale phase, with Insane Bravery."""

from bot.dice.faces import counted
from bot.editions.attacks.toll import Toll
from bot.editions.battle import NEUTRAL
from bot.editions.codex.abilities import reminders
from bot.editions.rules.modifiers import Modifier, Modifiers
from bot.editions.rules.rule import Case
from bot.editions.rules.throws import Throw
from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.state import Seat
from bot.engine.steps import Effect, Question, Step
from bot.engine.wording import bold
from bot.games.battlezones.command import stratagems
from bot.games.battlezones.warzone import Action, Warzone
from bot.tabletop.units import Unit

BRAVERY = "insane-bravery"


def leadership(view: Warzone, unit: Unit) -> tuple[int, Modifiers]:
    leader = max(unit.living, key=lambda model: view.stat(model, "Ld"))
    return int(view.stat(leader, "Ld")), view.modifiers("Ld", Case(unit, model=leader))


def test_for(view: Warzone, unit: Unit) -> "MoraleTest":
    slain = Modifier(source="slain", add=view.conduct(unit).slain)
    modifiers = (slain, *view.modifiers("morale", Case(unit)))
    return MoraleTest(unit=unit.id, need=leadership(view, unit)[0], modifiers=modifiers)


def fleeing(view: Warzone, unit: Unit, face: int) -> int:
    test = test_for(view, unit)
    return min(unit.models, max(0, int(Modifiers(test.modifiers).on(face) - test.need)))


class Morale(Step, tag="bz.morale"):
    def run(self, play: Action) -> None:
        battle = play.state
        units = sorted(battle.on_table(), key=lambda unit: unit.side != battle.active)
        play.then(*(Nerve(side=u.side, unit=u.id) for u in units if battle.conduct(u).slain))


class Nerve(Question, tag="bz.nerve"):
    """A test that cannot be failed is not rolled. Its player is asked only if failure is likely."""

    unit: int

    def run(self, play: Action) -> None:
        battle, unit = play.state, play.state.units[self.unit]
        if not (unit.present and fleeing(battle, unit, 6)):
            return
        if exempt := battle.why_not("test morale", Case(unit)):
            play.announce("morale", exempt)
        elif (
            unit.side == NEUTRAL
            or stratagems.why_not_afford(battle, self.side, BRAVERY)
            or not fleeing(battle, unit, 4)
        ):
            self.roll(play)
        else:
            play.ask(self)

    def roll(self, play: Action) -> None:
        if (unit := play.state.units[self.unit]).alive:
            test_for(play.state, unit).roll(play, play.state.entry("morale").figures["dice"])

    def task(self, view: Warzone) -> str:
        return f"test the morale of {view.units[self.unit].name}"

    def answer(self, view: Warzone, seat: Seat, form: Form) -> Effect:
        unit, why_not = view.units[self.unit], stratagems.why_not_afford(view, self.side, BRAVERY)
        if not unit.alive:
            return self.roll
        options = [
            Option("yes", stratagems.label(view, BRAVERY), True, why_not=why_not),
            Option("pass", "Roll the test", False, synonyms=("roll",)),
        ]
        size = counted(unit.models, "model")
        risk = f"{fleeing(view, unit, 1)} to {fleeing(view, unit, 6)} of {size}"
        prompt = (
            f"The morale test would cost {bold(unit.name)} {risk}. {view.title(BRAVERY)} "
            f"passes it with no roll. You have {view.command_points(self.side)} CP."
        )
        if form.choice("play", prompt + reminders(view, "test morale", unit), options):
            return self.stand
        return self.roll

    def stand(self, play: Action) -> None:
        stratagems.spend(play, self.side, BRAVERY)
        play.announce("morale", f"Morale of {bold(play.state.units[self.unit].name)}: held.")


class MoraleTest(Throw, tag="bz.morale-test"):
    name, wants = "morale test", "low"

    @property
    def passed(self) -> bool:
        return self.total <= self.need

    def run(self, play: Action) -> None:
        battle, toll, unit = play.state, Toll(play, fate="fled"), play.state.units[self.unit]
        if not unit.alive:
            return
        against = f"Ld {self.need:g}{leadership(battle, unit)[1]}"
        over = max(0, int(self.total - self.need))
        fled = min(unit.models, over * battle.figure("morale", "models_per_point"))
        toll.remove(unit, fled)
        result = "held" if not fled else "failed" if unit.alive else "all fled"
        toll.close("morale", f"Morale of {bold(unit.name)}: {self} against {against}, {result}.")
