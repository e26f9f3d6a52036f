"""Geothermal Eruption: a row of counters that the players push, and the lava behind them."""

from collections.abc import Iterator
from dataclasses import replace

from bot.dice.faces import counted
from bot.editions.attacks.toll import Toll
from bot.editions.rules import throws
from bot.editions.rules.moments import Moment
from bot.editions.rules.rule import Rule
from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.scene import Area, Marker, Point
from bot.engine.state import Seat, enemy_of
from bot.engine.steps import Effect, Fact, Question, Step
from bot.engine.wording import bold
from bot.games.battlezones.warzone import Action, Warzone
from bot.tabletop.geometry import point
from bot.tabletop.movement.routes import Going
from bot.tabletop.survey import near, survey
from bot.tabletop.templates import shape_of
from bot.tabletop.units import Unit

ZONE, LAVA = "battlezones/geothermal-eruption", "encroaching-lava"
# 1 if the lava comes from the east. The other two edges are the players' own.
FROM_THE_EAST = f"{LAVA} east"
# The lava reaches a little beyond the table, so that no model slips round its ends.
OVERSPILL = 1


def counters(view: Warzone) -> dict[int, Point]:
    """By number, from north to south. There are none until the edge is chosen."""
    if FROM_THE_EAST not in view.remembered:
        return {}
    ground, count = view.ground, view.figure(LAVA, "markers")

    def place(number: int) -> Point:
        inches = min(
            view.figure(LAVA, "edge_range") + view.remembered.get(f"{LAVA} {number}", 0),
            ground.width,
        )
        x = ground.width - inches if view.remembered[FROM_THE_EAST] else inches
        return point(x, ground.depth * (number - 1) / (count - 1))

    return {number: place(number) for number in range(1, count + 1)}


def _lava(view: Warzone) -> list[Area]:
    if not (front := list(counters(view).values())):
        return []
    x = view.ground.width + OVERSPILL if view.remembered[FROM_THE_EAST] else -OVERSPILL
    top, bottom = -OVERSPILL, view.ground.depth + OVERSPILL
    ends = (Point(front[-1].x, bottom), Point(x, bottom), Point(x, top), Point(front[0].x, top))
    return [Area(kind="hazard", outline=(*front, *ends), label="Lava")]


class Eruption(Rule[Warzone], on=ZONE):
    """No order takes a model into the lava."""

    def at(self, play: Action, moment: Moment) -> Iterator[Step]:
        if moment.kind == "battle-start":
            yield LavaEdge(side=throws.roll_off(play, "the lava's edge"))
        elif moment.kind == "round-start":
            yield PushLava(
                side=throws.roll_off(play, "pushing the lava"), left=list(counters(play.state))
            )
            yield Engulf(side=play.state.witness)

    def going(self, view: Warzone, unit: Unit, going: Going) -> Going:
        for lava in [] if view.has(unit, "fly") else _lava(view):
            table = going.footing or view.ground.outline
            going = replace(going, barriers=(*going.barriers, lava), footing=table - shape_of(lava))
        return going

    def cautions(self, view: Warzone) -> Iterator[str]:
        yield "A model without Fly that enters the lava is lost."

    def marks(self, view: Warzone) -> Iterator[Area | Marker]:
        yield from _lava(view)
        for number, (x, y) in counters(view).items():
            # Those on the edges are drawn a little way in, to be seen whole.
            yield Marker(
                kind="disc", at=Point(x, min(max(y, 1), view.ground.depth - 1)), label=str(number)
            )

    def conditions(self, view: Warzone) -> Iterator[str]:
        yield view.title("geothermal-eruption")


class LavaEdge(Question, tag="bz.lava-edge"):
    def task(self, view: Warzone) -> str:
        return "choose the lava's edge"

    def answer(self, view: Warzone, seat: Seat, form: Form) -> Effect:
        edges = [Option(edge, edge.capitalize(), edge) for edge in ("east", "west")]
        edge = form.choice("play", "From which edge does the lava come?", edges, view.scene)

        def erupt(play: Action) -> None:
            play.state.remembered[FROM_THE_EAST] = int(edge == "east")
            row = f"{view.figure(LAVA, 'markers')} counters, numbered from the north"
            play.announce("lava", f"The lava comes from the {bold(edge)}: {row}.")

        return erupt


class PushLava(Question, tag="bz.push-lava"):
    # The counters that have not moved in this round.
    left: list[int]
    inches: int = 0

    def run(self, play: Action) -> None:
        inches = throws.total(play, play.state.entry(LAVA).figures["move"], self.side)
        rolled = self.model_copy(update={"inches": inches})
        if self.left[1:]:
            play.ask(rolled)
        else:
            rolled.push(self.left[0], play)

    def task(self, view: Warzone) -> str:
        return "push a lava counter"

    def answer(self, view: Warzone, seat: Seat, form: Form) -> Effect:
        places = counters(view)
        options = [Option(str(n), str(n), n, view.ground.cell_of(places[n])) for n in self.left]
        number = form.choice(
            "play", f'Which lava counter moves {self.inches}"?', options, view.scene
        )
        return lambda play: self.push(number, play)

    def push(self, number: int, play: Action) -> None:
        battle, name = play.state, f"{LAVA} {number}"
        battle.remembered[name] = battle.remembered.get(name, 0) + self.inches
        play.announce(
            "lava", f'{battle.side_name(self.side)} pushed lava counter {number} by {self.inches}".'
        )
        if left := [other for other in self.left if other != number]:
            play.then(PushLava(side=enemy_of(self.side), left=left))

    def worth(self, view: Warzone, number: int) -> float:
        """To its side: a long push is for the enemy's lane, and a short one for its own."""
        place = counters(view)[number]
        threat = sum(
            (-1 if unit.side == self.side else 1)
            / (1 + abs(m.at.x - place.x) + abs(m.at.y - place.y) ** 2)
            for unit in view.on_table()
            for m in unit.living
        )
        return threat * (self.inches - throws.average(view.entry(LAVA).figures["move"]))


class Engulf(Fact, tag="bz.engulf"):
    def task(self, view: Warzone) -> str:
        return "say who is behind the lava front"

    def answer(self, view: Warzone, seat: Seat, form: Form) -> Effect:
        lava = list(map(shape_of, _lava(view)))
        units = [unit for unit in view.on_table() if not view.has(unit, "fly")]
        prompt = "Which have models even partly behind the lava front?"
        models = survey(view, form).models("behind", prompt, units, lambda u: near(lava, u.living))

        def engulf(play: Action) -> None:
            toll = Toll(play)
            for model in models:
                toll.slay(model)
            for transport in (unit for unit in units if not unit.alive):
                for unit in play.state.passengers(transport):
                    if not view.has(unit, "fly"):
                        toll.destroy(unit)
            lost = counted(len(toll.fallen), "model") if toll.fallen else "nobody"
            toll.close("lava", f"The lava engulfed {lost}.")

        return engulf
