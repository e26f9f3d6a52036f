"""A player's turn on the measured table, phase by phase."""

from bot.engine.state import enemy_of
from bot.engine.steps import Step
from bot.engine.wording import bold
from bot.games.dark_millennium.battle import Action
from bot.games.dark_millennium.measured import windows
from bot.games.dark_millennium.measured.fights import melee, morale
from bot.games.dark_millennium.measured.fire import shooting
from bot.games.dark_millennium.measured.moves import crews, movement, moving, transports
from bot.games.dark_millennium.measured.powers import auras
from bot.games.dark_millennium.measured.records import Conduct, Phase
from bot.games.dark_millennium.measured.stratagems import arrivals
from bot.games.dark_millennium.psychic import phase
from bot.tabletop.units import Unit


def _moving(side: int, *late: Step) -> list[Step]:
    orders = (movement.OpenMovement(), movement.Manoeuvre(side=side), *late)
    return [Enter(phase="movement"), *orders, movement.CloseMovement(), Reckon()]


def _shooting() -> list[Step]:
    return [Enter(phase="shooting"), shooting.OpenShooting(), OpenFire(), Reckon()]


def _fighting() -> list[Step]:
    return [Enter(phase="hand-to-hand"), melee.OpenCombat(), Reckon()]


def _casting() -> list[Step]:
    return [Enter(phase="psychic"), OpenPsychic(), Reckon()]


def _rallying(side: int) -> list[Step]:
    cards = (windows.Dishearten(side=enemy_of(side)), Reckon(), windows.Hearten(side=side))
    return [Enter(phase="rally"), *cards, Rally(), Reckon()]


def aftermath(first: int) -> list[Step]:
    """Between the last turn and the count of victory points."""
    last_words = (windows.LastWord(side=side) for side in (first, enemy_of(first)))
    return [*last_words, Reckon(), CountStragglers()]


class OpenTurn(Step, tag="dm.open-turn"):
    def run(self, play: Action) -> None:
        battle, side = play.state, play.state.active
        units = battle.units_of(side)
        late = [arrivals.CallIn(unit=u.id) for u in units if arrivals.is_delayed(battle, u)]
        battle.phase, battle.nerves, battle.greenskins_fought = "", {}, False
        for unit in units:
            # An ambush starts the battle on overwatch, which lasts through one enemy turn.
            watching = battle.conducts.pop(unit.id, Conduct()).overwatch
            if watching and (battle.turn, side) == (1, battle.first):
                battle.note_conduct(unit, overwatch=True)
        auras.open_turn(play)
        play.then(*_moving(side, *late), *_shooting(), *_fighting(), *_casting(), *_rallying(side))


class Enter(Step, tag="dm.enter"):
    phase: Phase

    def run(self, play: Action) -> None:
        battle = play.state
        if battle.phase == "shooting":
            battle.wear_off("shooting-ends", battle.active)
        if self.phase == "psychic":
            battle.wear_off("psychic-begins")
        battle.stage, battle.phase, battle.waived = "turn", self.phase, False


class OpenFire(Step, tag="dm.open-fire"):
    def run(self, play: Action) -> None:
        shooting.Shoot(side=play.state.active).run(play)
        if not play.state.decisions:
            play.then(windows.Bombard(side=play.state.active))


class OpenPsychic(Step, tag="dm.open-psychic"):
    def run(self, play: Action) -> None:
        phase.open_phase(play)


class Reckon(Step, tag="dm.reckon"):
    """The latest casualties: a chance for each side to save a model, and then Break tests."""

    def run(self, play: Action) -> None:
        transports.bail_out(play, *play.state.units.values())
        if play.state.fresh_casualties():
            play.then(TestNerves())
            for side in (0, 1):
                windows.Rescue(side=side).run(play)


class TestNerves(Step, tag="dm.test-nerves"):
    def run(self, play: Action) -> None:
        # Those who break may be cut down as they run.
        play.then(Reckon())
        morale.reckon(play)


class Rally(Step, tag="dm.rally"):
    def run(self, play: Action) -> None:
        battle = play.state
        for unit in battle.on_table(battle.active):
            if battle.marked(unit.living[0], "inspired"):
                _take_a_turn(play, unit, *_fighting())
            elif (unit.broken or unit.shaken) and morale.rally(play, unit):
                _take_a_turn(play, unit)


def _take_a_turn(play: Action, unit: Unit, *more: Step) -> None:
    phases = (*_moving(unit.side), *_shooting(), *more)
    play.then(Alone(unit=unit.id), *phases, Enter(phase="rally"), Alone(unit=None))


class Alone(Step, tag="dm.alone"):
    """A unit begins or ends a turn of its own."""

    unit: int | None

    def run(self, play: Action) -> None:
        battle = play.state
        battle.alone = self.unit
        if self.unit:
            battle.conducts[self.unit], name = Conduct(), battle.units[self.unit].name
            play.announce("turn-alone", f"{bold(name)} takes a turn at once.")


class CountStragglers(Step, tag="dm.count-stragglers"):
    """A vehicle or gun that ends the game away from its unit or its crew counts as destroyed."""

    def run(self, play: Action) -> None:
        for unit in play.state.on_table():
            if unit.kind in ("squadron", "battery"):
                _strike_off(play, unit)


def _strike_off(play: Action, unit: Unit) -> None:
    crews.man_guns(play, unit)
    if play.state.guns_left_by(unit):
        unit.models = 0
        play.announce("strays", f"{unit.name} counts as lost, with no crew at its guns.")
    elif strays := moving.strays(play.state, unit):
        for model in strays:
            model.wounds = 0
        play.announce("strays", f"{unit.name} counts {len(strays)} as lost, out of coherency.")
