"""A token spent on a unit in reserve: it holds, or tries to come on."""

from functools import partial

from bot.dice.special import roll_scatter
from bot.editions.attacks.toll import Toll
from bot.editions.battle import Battle
from bot.editions.movement import moves
from bot.editions.movement.reserves import SetDown
from bot.editions.rules import throws
from bot.editions.rules.rule import Case
from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.scene import Arrow
from bot.engine.state import Seat, enemy_of
from bot.engine.steps import Effect, Question
from bot.engine.wording import bold
from bot.games.house_rules.battle import Action, Fray
from bot.games.house_rules.movement.hazards import TerrainTest
from bot.tabletop.geometry import circles, offset
from bot.tabletop.movement.marching import March
from bot.tabletop.movement.room import Room
from bot.tabletop.units import Unit

RESERVES, MISHAP = "reserves", "deep-strike-mishap"
EDGE, DEEP_STRIKE = "edge", "deep-strike"


class Reserve(Question, tag="hr.reserve"):
    unit: int

    def run(self, play: Action) -> None:
        battle, unit = play.state, play.state.units[self.unit]
        if not unit.absent or unit.id in battle.aboard or not unit.alive:
            return
        if battle.round < (first := battle.figure(RESERVES, "first_turn")):
            play.announce("reserve", f"{unit.name} cannot come on before turn {first}.")
        elif why_not := battle.why_not("arrive", Case(unit)):
            play.announce("reserve", why_not)
        else:
            play.ask(self)

    def task(self, view: Fray) -> str:
        return f"say whether {view.units[self.unit].name} comes on"

    def answer(self, view: Fray, seat: Seat, form: Form) -> Effect:
        unit, needs = view.units[self.unit], view.figure(RESERVES, "needs")
        ways = [Option(DEEP_STRIKE, "Deep strike", DEEP_STRIKE)] * view.has(unit, "deep strike")
        ways += [Option(EDGE, "From my table edge", EDGE), Option("pass", "Stay in reserve", "")]
        way = form.choice("to", f"{bold(unit.name)} comes on with a roll of {needs}+.", ways)
        if not (way and unit.alive):
            return lambda play: play.announce("reserve", f"{unit.name} stayed in reserve.")

        def roll(play: Action) -> None:
            face = throws.roll(play, 1, unit.side)[0]
            outcome = bold("arrived") if face >= needs else "did not arrive"
            play.announce(
                "reserve", f"{bold(unit.name)} rolled {face} for {needs}+, and {outcome}."
            )
            if face >= needs and way == DEEP_STRIKE:
                play.then(DeepStrike(side=unit.side, unit=unit.id))
            elif face >= needs:
                inches = max(moves.speed(view, unit)[0], view.figure("movement", "infantry"))
                play.then(SetDown(side=unit.side, unit=unit.id, within=inches))

        return roll


class DeepStrike(SetDown, tag="hr.deep-strike"):
    def where(self, view: Battle) -> str:
        return "by deep strike, which may scatter, and makes difficult ground dangerous"

    def arrive(self, unit: Unit, march: March, play: Action) -> None:
        battle = play.state
        if not march.spots:
            super().arrive(unit, march, play)
            return
        (die,) = roll_scatter(1, play)
        inches = 0 if die.hit else play.roll_figure(MISHAP, "scatter")
        drift = partial(offset, heading=die.degrees, distance=inches)
        spots = {model: drift(spot) for model, spot in march.spots.items()}
        landed = march.model_copy(update={"spots": spots, "path": (drift(march.path[-1]),)})
        told = f"scatters {battle.ground.length(inches)}" if inches else "lands on target"
        play.announce("deep-strike", f"{unit.name} {told}.")
        if inches:
            play.trace(Arrow(kind="scatter", path=(*march.path, *landed.path), side=unit.side))
        bases = circles(model.model_copy(update={"at": spots[model.id]}) for model in unit.living)
        if not inches or Room(battle.going(unit.living)).free(bases).all():
            super().arrive(unit, landed, play)
            play.then(TerrainTest.rolled(play, unit, landed, dropping=True))
        else:
            _mishap(play, unit)


def _mishap(play: Action, unit: Unit) -> None:
    table, toll = play.state.entry(MISHAP).table, Toll(play)
    assert table
    row = table.row(face := throws.roll(play, 1, unit.side)[0])
    if row.title == "Destroyed":
        toll.destroy(unit)
    elif row.title == "Misplaced":
        play.then(SetDown(side=enemy_of(unit.side), unit=unit.id, otherwise="Leave it in reserve"))
    toll.close("mishap", f"There is no room there. Mishap {face}: {bold(row.title)}. {row.text}")
