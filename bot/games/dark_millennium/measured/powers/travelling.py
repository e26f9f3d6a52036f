"""Templates that cross the table: Death Wave, the Destructor and the Vortex."""

import shapely
from shapely.geometry.base import BaseGeometry

from bot.engine.fields import Option, Place
from bot.engine.form import Form
from bot.engine.scene import Area, Arrow, Point
from bot.engine.state import Seat
from bot.engine.steps import Effect, Question
from bot.engine.wording import bold
from bot.games.dark_millennium.battle import Action, Battle
from bot.games.dark_millennium.measured import modifiers
from bot.games.dark_millennium.measured.damage import harm, hazards, psychic, vehicles
from bot.games.dark_millennium.measured.damage.toll import Toll
from bot.games.dark_millennium.measured.modifiers import stat
from bot.games.dark_millennium.measured.powers import victims
from bot.games.dark_millennium.psychic import lasting
from bot.games.dark_millennium.psychic.casts import Cast, InPlay
from bot.tabletop import templates
from bot.tabletop.geometry import TOUCH
from bot.tabletop.units import Model

# How finely the Destructor's advance is followed.
STEP = 0.5


def launch(toll: Toll, cast: Cast) -> None:
    """What was aimed as a line starts as a round template at the line's near end."""
    if (one := toll.battle.sustaining(cast)) and one.area:
        one.area = one.area.model_copy(update={"outline": one.area.outline[:1]})


def rolls_on(toll: Toll, cast: Cast) -> None:
    if (one := toll.battle.sustaining(cast)) and one.area:
        distance = psychic.rolled(toll, cast, "range_dice")
        move(toll, one, templates.shifted(one.area, cast.heading, distance))


def move(toll: Toll, one: InPlay, to: Area) -> None:
    """It strikes what it crosses, but not what it lay over already."""
    assert one.area
    battle, start, one.area = toll.battle, one.area, to
    if to != start:
        way = Arrow(kind="scatter", path=(start.at, to.at), side=to.side)
        toll.play.trace(way, to.model_copy(update={"label": ""}))
    crossed = templates.swept(start, to)
    covered = victims.under(battle, one.cast.power, crossed, start.outline[0])
    fresh = [c for c in covered if c.model.id not in one.inside]
    struck = victims.caught(toll, one.cast, fresh)
    if one.rule.overwhelms:
        _overwhelm(toll, one.cast, struck)
    else:
        hazards.afflict(toll, one, crossed, struck)
    hazards.note_who_is_inside(battle, one)
    if one.rule.travels and battle.bars(start.outline[0], to.outline[0]):
        _end(toll, one, "broke against a dome")
    elif not battle.ground.holds(to.at):
        _end(toll, one, "left the table")


def _overwhelm(toll: Toll, cast: Cast, struck: list[Model]) -> None:
    """The caster's roll must reach the Toughness, so the very tough are safe."""
    battle, caster = toll.battle, toll.battle.caster_of(cast)
    for victim in struck:
        for _ in range(_hits_on(toll, cast, victim)):
            if victim.alive and toll.test("To kill", stat(battle, victim, "T"), caster, on=victim):
                harm.slay(toll, victim)


def _hits_on(toll: Toll, cast: Cast, victim: Model) -> int:
    """A vehicle takes none, but each of its crew may."""
    battle, caster = toll.battle, toll.battle.caster_of(cast)
    if not modifiers.is_vehicle(battle, victim):
        return int(not harm.is_warded(toll, victim))
    crew = vehicles.crew_left(battle, victim)
    needs = battle.figure(cast.power, "crew")
    return sum(toll.test("Crewman hit on", needs, caster) for _ in range(crew))


def _end(toll: Toll, one: InPlay, why: str) -> None:
    if one in toll.battle.in_play:
        toll.say(f"It {why}")
        lasting.take_back(toll.play, one)


def destructor(toll: Toll, cast: Cast) -> None:
    _sweep(toll, cast, 0)


def sweeps_on(toll: Toll, cast: Cast) -> None:
    _sweep(toll, cast, toll.battle.figure(cast.power, "distance"))


def _sweep(toll: Toll, cast: Cast, distance: float) -> None:
    """The Destructor advances until a vehicle or a building stops it."""
    one = toll.battle.sustaining(cast)
    if not (one and one.area):
        return
    solid, steps = _solid(toll.battle, cast), range(int(distance / STEP) + 1)
    way = [templates.shifted(one.area, cast.heading, step * STEP) for step in steps]
    stop = next((area for area in way if templates.shape_of(area).intersects(solid)), None)
    if distance:
        toll.say(f"It advanced {toll.battle.ground.length(way.index(stop or way[-1]) * STEP)}")
    move(toll, one, stop or way[-1])
    if stop:
        _end(toll, one, "struck something solid, and went out")


def _solid(battle: Battle, cast: Cast) -> BaseGeometry:
    machines = (model for model in battle.standing() if modifiers.is_vehicle(battle, model))
    hulls = (shapely.Point(model.at).buffer(model.radius - TOUCH) for model in machines)
    return shapely.union_all([*battle.going([battle.caster_of(cast)]).impassable, *hulls])


class Drift(Question, tag="dm.drift"):
    """The Vortex grenade's chart is in a book that we do not have."""

    power: int

    def task(self, view: Battle) -> str:
        return "roll on the Vortex chart"

    def answer(self, view: Battle, seat: Seat, form: Form) -> Effect:
        one = next((one for one in view.in_play if one.id == self.power), None)
        guide = view.guide(self.side, one.area.at if one and one.area else None)
        options: list[Option[Point | str]] = [
            Option("gone", "It vanishes", "gone"),
            Option("pass", "It stays", "stays"),
        ]
        prompt = "Roll on the Vortex grenade's chart in the Wargear book. If it moves, type where."
        fate = form.place(
            Place("to", prompt, options, guide.place, view.ground.extent, sketch=view.scene)
        )

        def drift(play: Action) -> None:
            toll = Toll(play)
            if one and one.area and isinstance(fate, Point):
                toll.say(f"It moved to {view.ground.cell_of(fate)}")
                move(toll, one, one.area.model_copy(update={"outline": (fate,)}))
            elif one and fate == "gone":
                _end(toll, one, "vanished")
            else:
                toll.say("It stayed where it was")
            toll.report("upkeep", f"{seat.name} rolled for the {bold('Vortex')}.")

        return drift
