"""Grapple Weed, which hunts as each battle round starts."""

from collections.abc import Iterator
from math import dist

import numpy as np
import shapely

from bot.editions.attacks.toll import Toll
from bot.editions.rules import throws
from bot.editions.rules.moments import Moment
from bot.editions.rules.rule import Rule
from bot.editions.tables.chores import Chore
from bot.engine.form import Form
from bot.engine.scene import Arrow, Point, Terrain
from bot.engine.state import Seat
from bot.engine.steps import Effect, Fact, Step
from bot.engine.wording import bold
from bot.games.battlezones.warzone import BOOK, Action, Warzone
from bot.tabletop.geometry import TOUCH, along, gap_to
from bot.tabletop.movement.detours import up_to
from bot.tabletop.survey import near, pieces_of, shapes
from bot.tabletop.units import Model

WEED = "grapple-weed"


class GrappleWeed(Rule[Warzone], on=BOOK):
    def at(self, play: Action, moment: Moment) -> Iterator[Step]:
        battle = play.state
        if moment.kind == "round-start" and pieces_of(battle.ground, WEED):
            yield from (Hunt(), Grapple(side=battle.witness))


class Hunt(Chore, tag="bz.hunt"):
    def do(self, play: Action) -> None:
        for weed in pieces_of(play.state.ground, WEED):
            _crawl(play, weed)

    def delegate(self, play: Action) -> None:
        ground, entry = play.state.ground, play.state.entry(WEED)
        whither = 'the nearest unit that it sees within {hunt_range}", and stop {gap}" short'
        for weed in pieces_of(ground, WEED):
            how_far = bold(ground.length(throws.total(play, entry.figures["move"])))
            text = f"Move the {ground.name_of(weed)} {how_far} towards {entry.fill(whither)}."
            play.announce("weed", text)


def _prey(play: Action, weed: Terrain) -> Model | None:
    battle, sight = play.state, play.state.sight()
    close = near(shapes([weed]), battle.standing(), battle.figure(WEED, "hunt_range"))
    seen = sorted((gap_to(m, weed.centre), m.id) for m in close if sight.sees(weed.centre, m.at))
    tied = {battle.model(m).unit: battle.model(m) for gap, m in seen[::-1] if gap == seen[0][0]}
    return throws.at_random(play, list(tied.values())) if tied else None


def _crawl(play: Action, weed: Terrain) -> None:
    battle, ground = play.state, play.state.ground
    if not (prey := _prey(play, weed)):
        return
    rolled = throws.total(play, battle.entry(WEED).figures["move"])
    to = _halt(battle, weed, prey, rolled)
    if dist(to, weed.centre) < 2 * TOUCH:
        play.announce(
            "weed", f"The {ground.name_of(weed)} rolled {rolled}, and could get no nearer."
        )
        return
    battle.layout = ground.with_moved(weed, to)
    play.trace(Arrow(kind="scatter", path=(weed.centre, to)))
    hunted = f"{bold(battle.units[prey.unit].name)}, to {ground.cell_of(to)}"
    play.announce("weed", f"The {ground.name_of(weed)} rolled {rolled} and crawled at {hunted}.")


def _halt(view: Warzone, weed: Terrain, prey: Model, inches: int) -> Point:
    """Short of any unit or piece in its way. It gets no nearer to one that it is beside."""
    start, berth = weed.centre, view.figure(WEED, "gap") + max(weed.width, weed.depth) / 2
    others = shapes(
        p for p in view.ground.terrain if p is not weed and p.kind not in ("hill", "plateau")
    )
    bases = [shapely.Point(model.at).buffer(model.radius) for model in view.standing()]
    things = np.array([*others, *bases], object)
    away = shapely.distance(things, shapely.Point(start)) - TOUCH / 2
    stops = shapely.buffer(things[away > 0], np.minimum(berth, away[away > 0]))
    goal = along(start, prey.at, min(inches, max(0, gap_to(prey, start) - berth)))
    return up_to([start, goal], stops)[-1]


class Grapple(Fact, tag="bz.grapple"):
    def task(self, view: Warzone) -> str:
        return "say who is near the Grapple Weed"

    def answer(self, view: Warzone, seat: Seat, form: Form) -> Effect:
        entry, weeds = view.entry(WEED), shapes(pieces_of(view.ground, WEED))
        reach, needs = entry.number("attack_range"), entry.number("attack_needs")
        prompt = f'Which are now within {reach}" of a Grapple Weed?'
        units = view.table.which(
            form, "near", prompt, view.on_table(), lambda u: bool(near(weeds, u.living, reach))
        )

        def grapple(play: Action) -> None:
            toll = Toll(play)
            for unit in units:
                toll.risk(unit, needs, entry.figures["attack_mortal_wounds"])
            if units:
                toll.close("weed", f"{bold(entry.title)} lashed out.")

        return grapple
