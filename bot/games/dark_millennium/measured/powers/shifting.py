"""Powers after which a player moves the models that they were cast on."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, partial
from math import dist

from bot.engine.fields import Option, Place
from bot.engine.form import Form
from bot.engine.scene import Arrow, Point, Traces, centre
from bot.engine.state import Seat, enemy_of
from bot.engine.steps import Effect, Question
from bot.engine.wording import bold
from bot.games.dark_millennium.battle import Action, Battle
from bot.games.dark_millennium.measured import modifiers
from bot.games.dark_millennium.measured.damage import harm, psychic
from bot.games.dark_millennium.measured.damage.toll import Toll
from bot.games.dark_millennium.measured.moves import moving
from bot.games.dark_millennium.measured.powers import pushes, victims
from bot.games.dark_millennium.psychic.casts import Cast
from bot.tabletop import templates
from bot.tabletop.geometry import apart
from bot.tabletop.movement import marching
from bot.tabletop.movement.marching import March
from bot.tabletop.movement.routes import Going
from bot.tabletop.places.directions import EXAMPLES
from bot.tabletop.units import Model

ENEMIES_OFFERED = 3


def leap(toll: Toll, cast: Cast) -> None:
    """Teleportation and Displacement: the distance is rolled before the place is chosen."""
    models = cast.models or [model.id for model in toll.battle.casters_of(cast)]
    reach = psychic.rolled(toll, cast, "range_dice")
    toll.play.ask(Shift(side=cast.wielder, models=models, reach=reach, flies=True))


def assail(toll: Toll, cast: Cast) -> None:
    battle, card = toll.battle, toll.battle.entry(cast.power)
    for victim in victims.of(toll, cast):
        unit = battle.unit_of(victim)
        if modifiers.is_vehicle(battle, victim):
            needs, caster = card.number("out_of_control"), battle.caster_of(cast)
            if not battle.has_moved(victim):
                toll.say(f"{unit.name} is not moving, so it keeps control")
            elif toll.test("Out of control on", needs, caster):
                pushes.unsettle(toll, victim)
        elif unit.side == cast.wielder or not harm.is_warded(toll, victim):
            _knock_off_watch(battle, victim)
            reach = card.number("distance")
            toll.say(f"{battle.name_of(victim)} can be flung {battle.ground.length(reach)}")
            toll.play.ask(Shift(side=cast.wielder, models=[victim.id], reach=reach))


def _knock_off_watch(battle: Battle, model: Model) -> None:
    """The rest of its squad keeps watch."""
    unit = battle.unit_of(model)
    if unit.models == 1:
        battle.note_conduct(unit, overwatch=False)
    elif battle.conduct(unit).overwatch:
        battle.mark(model, "pinned", "movement-begins")


@dataclass
class Shifting:
    """Where a side sends these models, shown before it is settled."""

    view: Battle
    side: int
    models: list[Model]
    reach: float
    flies: bool = False

    def ask(self, form: Form) -> Effect:
        view, unit, length = self.view, self.view.unit_of(self.models[0]), self.view.ground.length
        name = bold(unit.name if len(self.models) > 1 else view.name_of(self.models[0]))
        prompt = f"{name} moves up to {length(self.reach)}. Tap a place, or type {EXAMPLES}."
        ring = Traces.of(templates.ring(self._start, self.reach, length(self.reach), self.side))
        sketch = partial(view.showing, ring)
        march = form.place(
            Place("to", prompt, [*self._options()], self._typed, view.ground.extent, sketch=sketch)
        )
        if march is None:
            return stay
        end = march.path[-1]
        arrow = Traces.of(Arrow(kind="move", path=(self._start, end), side=unit.side))
        how = f"{length(dist(self._start, end))} to {view.ground.cell_of(end)}."
        form.confirm("confirm", how, "Move", lambda: view.after(unit, march).crop(arrow))
        return partial(_fly if self.flies else _walk, march, f"{name} was moved {how}")

    @cached_property
    def _start(self) -> Point:
        return centre(model.at for model in self.models)

    @cached_property
    def _going(self) -> Going:
        return replace(self.view.going(self.models), airborne=self.flies, portals=())

    def _towards(self, *waypoints: Point) -> March:
        coherency = self.view.coherency(self.view.unit_of(self.models[0]))
        return marching.march(self._going, self.models, waypoints, self.reach, coherency)

    def _typed(self, text: str) -> March:
        waypoints, facing = self.view.guide(self.side, self._start, self.models[0].facing).read(
            text
        )
        march = self._towards(*waypoints)
        return march if facing is None else march.facing(facing)

    def _options(self) -> Iterator[Option[March | None]]:
        view, models = self.view, self.models
        side = view.unit_of(models[0]).side
        foes = sorted(view.on_table(enemy_of(side)), key=lambda foe: apart(models, foe.living))
        for foe in foes[:ENEMIES_OFFERED]:
            if march := marching.charge(self._going, models, foe.living, self.reach):
                yield Option(f"fight-{foe.id}", f"Into combat with {foe.name}", march)
            else:
                yield Option(f"towards-{foe.id}", f"Towards {foe.name}", self._towards(foe.at))
        for one in view.in_play:
            if side != self.side and one.rule.on_touch and one.area:
                label = f"Towards the {view.title(one.cast.power)}"
                yield Option(f"p{one.id}", label, self._towards(one.area.at))
        for key, label, edge in view.guide(self.side).long_edges(self._start):
            yield Option(key, label, self._towards(edge))
        yield Option("pass", "Stay", None)


def stay(play: Action) -> None:
    play.announce("stayed", "Nobody was moved.")


def _walk(march: March, news: str, play: Action) -> None:
    play.announce("moved", news)
    moving.make(play, march)


def _duels(battle: Battle) -> set[tuple[int, int]]:
    return {(one.id, other.id) for one, other in modifiers.in_contact(battle)}


def _fly(march: March, news: str, play: Action) -> None:
    battle, before = play.state, _duels(play.state)
    play.announce("moved", news)
    moving.blink(play, march, march.path[0])
    met = {model for duel in _duels(battle) - before for model in duel}
    chargers = sorted(met & modifiers.locked(battle) & {*march.spots})
    for model in chargers:
        battle.mark(battle.model(model), "charging", "combat-ends")
    if chargers:
        play.announce("moved", "That counts as a charge in the next round of hand-to-hand.")


class Shift(Question, tag="dm.shift"):
    models: list[int]
    reach: float
    # It goes through anything, and counts as charging where it lands.
    flies: bool = False

    def task(self, view: Battle) -> str:
        return "say where the power moves its target"

    def answer(self, view: Battle, seat: Seat, form: Form) -> Effect:
        if models := [model for model in view.standing() if model.id in self.models]:
            return Shifting(view, self.side, models, self.reach, self.flies).ask(form)
        form.confirm("to", "Nobody is left to move.", "Carry on")
        return stay
