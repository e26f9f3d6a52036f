"""The alternate flier rules: dogfights and strafing runs, in a phase before movement."""

from collections.abc import Sequence
from itertools import cycle

from bot.engine.form import Form
from bot.engine.state import Seat, enemy_of
from bot.engine.steps import Effect, Question, Step
from bot.engine.wording import bold
from bot.games.netepic.battle import Action, Epic
from bot.games.netepic.fire.segments import FireOnce
from bot.games.netepic.fire.snap_fire import SnapFire
from bot.games.netepic.modifiers import may
from bot.games.netepic.moves import strides
from bot.games.netepic.records import Deed, Mark, Order
from bot.games.netepic.rules import Case, Cue, Rule
from bot.games.netepic.tables import table_of
from bot.games.netepic.tables.table import Pair
from bot.games.netepic.turn import orders
from bot.games.netepic.turn.close_combat import Brawl
from bot.tabletop.units import Model, Unit

EVASION = "evasive-maneuvers"
# How many places on each half of a flight the AA may fire at.
GLIMPSES = 6


def fliers(view: Epic, side: int | None = None) -> list[Unit]:
    return [unit for unit in view.alive(side) if view.kind(unit) == "flier"]


def _on(view: Epic, order: Order, side: int) -> list[Unit]:
    return [unit for unit in fliers(view, side) if view.troops[unit.id].order == order]


class AlternateFliers(Rule, key="alternate-fliers"):
    def orders(self, view: Epic, unit: Unit, usual: Sequence[Order]) -> Sequence[Order]:
        if view.kind(unit) != "flier":
            return usual
        return ("strafe",) if view.passengers(unit) else ("dogfight", "strafe")

    def forbids(self, view: Epic, deed: Deed, case: Case) -> str:
        if deed in ("deploy", "activate") and case.unit and view.kind(case.unit) == "flier":
            return f"{case.unit.name} flies only in the Fliers Phase."
        return ""

    def at(self, play: Action, cue: Cue) -> None:
        battle = play.state
        about = fliers(battle) if cue.moment == "initiative" else ()
        flying = [unit for unit in about if battle.troops[unit.id].order not in ("", "fall back")]
        if not flying:
            return
        battle.phase = "Fliers"
        given = [(unit, orders.reveal(play, unit)) for unit in flying]
        play.announce("fliers", "\n".join((bold("The Fliers Phase"), *orders.by_order(given))))
        sides = (battle.first, enemy_of(battle.first))
        strafers = (unit for side in sides for unit in _on(battle, "strafe", side))
        play.then(Dogfight(), *(Strafe(side=unit.side, unit=unit.id) for unit in strafers))


def _pair_up(
    fighters: Sequence[Sequence[Model]], strafers: Sequence[Sequence[Model]]
) -> list[Pair]:
    """Fighters meet fighters. The spare ones take a strafer each, and any still spare pile in."""
    side = int(len(fighters[1]) > len(fighters[0]))
    foes = cycle([*fighters[enemy_of(side)], *strafers[enemy_of(side)]])
    pairs = zip(fighters[side], foes, strict=False)
    return [(foe, own) if side else (own, foe) for own, foe in pairs]


class Dogfight(Step, tag="ne.dogfight"):
    def run(self, play: Action) -> None:
        battle = play.state

        def models(order: Order) -> list[list[Model]]:
            return [
                [m for unit in _on(battle, order, side) for m in unit.living] for side in (0, 1)
            ]

        if pairs := _pair_up(models("dogfight"), models("strafe")):
            for model in {model.id: model for pair in pairs for model in pair}.values():
                busy = Mark(source="dogfight", model=model.id, bans=("move", "fire", "be shot"))
                battle.mark(battle.units[model.unit], busy)
            Brawl(play, pairs, "Dogfight").fight_out(pairs).close()


class Strafe(Question, tag="ne.strafe"):
    unit: int

    def _flying(self, view: Epic) -> list[Model]:
        free = view.troops[self.unit].order == "strafe"
        return [m for m in view.units[self.unit].living if free and may(view, "move", m)]

    def run(self, play: Action) -> None:
        if self._flying(play.state):
            play.ask(self)

    def task(self, view: Epic) -> str:
        return f"fly {view.units[self.unit].name}"

    def answer(self, view: Epic, seat: Seat, form: Form) -> Effect:
        unit, flying = view.units[self.unit], self._flying(view)
        if not (flying and (march := table_of(view).strafe(form, unit))):
            return lambda play: play.announce("stayed", f"{bold(unit.name)} stayed away.")
        penalty = view.figure(EVASION, "hit_penalty")
        prompt = f"How many evade? They make no attack, and are at -{penalty} to be hit."
        evading = flying[: form.number("evading", prompt, 0, len(flying))]
        lands = bool(view.passengers(unit)) and form.whether("land", "Do its troops get out there?")

        def fly(play: Action) -> None:
            play.state.settle(unit, march)
            for model in evading:
                evasion = Mark(
                    source="evading", model=model.id, stat="be hit", add=-penalty, bans=("fire",)
                )
                play.state.mark(unit, evasion)
            if march.spots:
                play.trace(march.arrow(unit.side))
            how = f", {len(evading)} of them evading" if evading else ""
            play.announce("strafe", f"{bold(unit.name)} flew across the table{how}.")
            enemy, way = enemy_of(unit.side), strides.glimpses(march.path, GLIMPSES)
            # It is a target for more than the AA only where it stops.
            stops = lands or len(evading) < len(flying)
            play.then(
                SnapFire(side=enemy, mover=unit.id, way=way, anti_air_only=True),
                *[SnapFire(side=enemy, mover=unit.id)] * stops,
                FireOnce(side=unit.side, unit=unit.id),
                FlyOff(unit=unit.id, lands=lands),
            )

        return fly


class FlyOff(Step, tag="ne.fly-off"):
    unit: int
    lands: bool

    def run(self, play: Action) -> None:
        battle, flier = play.state, play.state.units[self.unit]
        for unit in battle.passengers(flier) if self.lands else ():
            if march := table_of(battle).beside(unit, flier):
                strides.arrive(play, unit, march, f"got out of {flier.name}")
        battle.hold_back(flier)
