"""A battery pools its barrage points into one template, which scatters if it is indirect."""

from collections.abc import Sequence
from typing import Self

from bot.dice.faces import ARROWS, counted
from bot.dice.special import Scatter, roll_scatter
from bot.engine.form import Form
from bot.engine.scene import Area, Arrow, Point
from bot.engine.state import Seat
from bot.engine.steps import Effect, Fact
from bot.engine.wording import bold
from bot.games.netepic.armies.cards import Weapon
from bot.games.netepic.armies.printed import number
from bot.games.netepic.battle import Action, Epic
from bot.games.netepic.damage.harm import Toll
from bot.games.netepic.fire.shots import Shot
from bot.games.netepic.modifiers import case_of, may, modified
from bot.games.netepic.rules import Case, Stage
from bot.games.netepic.tables import table_of
from bot.games.netepic.tables.table import Sighting, Table
from bot.games.netepic.terrain.buildings import Battering
from bot.tabletop import templates
from bot.tabletop.geometry import offset
from bot.tabletop.units import Model, Unit


def needed_for(view: Epic, points: int) -> int:
    chart = view.entry("barrages").chart
    assert chart
    enough = (to_hit for band, to_hit in chart.rows if points <= number(band))
    return number(next(enough, chart.rows[-1][1]))


def radius(view: Epic) -> float:
    return view.figure("barrages", "template") / 2


class Barrage(Stage, tag="ne.barrage"):
    side: int
    # One of the models that fire it, unless it comes from off the table.
    firer: int | None = None
    # With the points of them all, and what those need to hit.
    weapon: Weapon
    target: int | None = None
    # The players' own table has none.
    at: Point | None = None
    indirect: bool = False
    # What a rule has loaded it with, if anything.
    load: str = ""

    @classmethod
    def of(cls, table: Table, shots: Sequence[Shot]) -> Self:
        view, first = table.view, shots[0]
        assert first.firer
        points = sum(shot.weapon.barrage for shot in shots)
        pooled = {"barrage": points, "to_hit": needed_for(view, points), "dice": 1}
        seen = {one.model.id: one.model for shot in shots for one in shot.seen}
        return cls(
            side=view.units[first.firer.unit].side,
            firer=first.firer.id,
            weapon=first.weapon.model_copy(update=pooled),
            target=first.target,
            at=table.thickest(list(seen.values()), radius(view)),
            indirect=first.indirect,
        )

    def area(self, view: Epic) -> Area | None:
        return self.at and templates.blast(self.at, radius(view), side=self.side)

    def gun(self, view: Epic) -> Model | None:
        return None if self.firer is None else view.model(self.firer)

    def battery(self, view: Epic) -> Unit | None:
        return view.units[gun.unit] if (gun := self.gun(view)) else None

    def is_from_artillery(self, view: Epic) -> bool:
        return bool((gun := self.gun(view)) and view.stand(gun).has("artillery"))

    def shot(self, view: Epic, seen: Sequence[Sighting]) -> Shot:
        return Shot(self.gun(view), self.weapon, seen, indirect=self.indirect)

    def as_usual(self, play: Action) -> None:
        battle, landed = play.state, self.land(play)
        if self.is_from_artillery(battle) or self.weapon.harms_buildings:
            play.then(Battering(side=self.side, weapon=self.weapon, area=landed.area(battle)))
        play.then(Burst(side=self.side, barrage=landed))

    def land(self, play: Action) -> Self:
        """Tell where it comes down, and give it as it is there."""
        battle, at, battery = play.state, self.at, self.battery(play.state)
        who = (battery or self.weapon).name
        whom = "" if self.target is None else f" at {bold(battle.units[self.target].name)}"
        text = f"{bold(who)} fired {self.weapon.barrage} BP{whom}"
        if self.indirect or (battery and not may(battle, "aim barrages", battery)):
            [scatter] = roll_scatter(1, play)
            distance = 0 if scatter.hit else self._deviation(play)
            text += f"{', indirectly' * self.indirect}: {_scattered(battle, scatter, distance)}"
            if self.at and distance:
                at = offset(self.at, scatter.degrees, distance)
                play.trace(Arrow(kind="scatter", path=(self.at, at), side=self.side))
        landed = self.model_copy(update={"at": at})
        if area := landed.area(battle):
            play.trace(area)
        play.announce("barrage", f"{text}.")
        return landed

    def _deviation(self, play: Action) -> int:
        battle = play.state
        case = case_of(battle, gun) if (gun := self.gun(battle)) else Case(self.side)
        more = play.roll(modified(battle, "scatter", case), by=self.side, wants="low")
        return play.roll_figure("indirect-fire", "scatter", by=self.side, wants="low") + sum(more)


def _scattered(view: Epic, scatter: Scatter, distance: int) -> str:
    if scatter.hit:
        return "HIT, so it does not scatter"
    arrow = ARROWS[round(scatter.degrees / 45) % len(ARROWS)]
    return f"it scatters {view.ground.length(distance)} {arrow} ({scatter.degrees}° from north)"


class Burst(Fact, tag="ne.burst"):
    barrage: Barrage

    def task(self, view: Epic) -> str:
        return "say who is under the template"

    def under(self, view: Epic, form: Form, *, cover_counts: bool = True) -> list[Sighting]:
        target = view.units.get(self.barrage.target or 0)
        return table_of(view).under(
            form, self.barrage.area(view), target, cover_counts=cover_counts
        )

    def answer(self, view: Epic, seat: Seat, form: Form) -> Effect:
        shot = self.barrage.shot(view, self.under(view, form))

        def burst(play: Action) -> None:
            battery = self.barrage.battery(view)
            toll = Toll(play, f"The template covers {counted(len(shot.seen), 'stand')}.", battery)
            for one in shot.each():
                one.roll(toll)
            toll.close()

        return burst if shot.seen else lambda play: play.announce("attack", "It covers nobody.")
