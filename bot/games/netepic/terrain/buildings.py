"""Buildings that are hit, fail their save, and come down on whoever is inside."""

from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.scene import Area, Terrain
from bot.engine.state import Seat
from bot.engine.steps import Effect, Fact
from bot.engine.wording import bold
from bot.games.netepic.armies.cards import AUTOMATIC, Weapon
from bot.games.netepic.battle import Action, Epic
from bot.games.netepic.damage.harm import NO_SAVE, Toll
from bot.games.netepic.terrain.perils import Peril
from bot.tabletop import templates
from bot.tabletop.ground.layout import footprint
from bot.tabletop.ground.pieces import counts_as, patterns_of
from bot.tabletop.survey import inside, pieces_of, shapes
from bot.tabletop.units import Model, Unit

BUILDING = "building"


def buildings(view: Epic) -> list[Terrain]:
    return pieces_of(view.ground, BUILDING)


def option(view: Epic, piece: Terrain) -> Option[Terrain]:
    return Option(f"t{view.ground.terrain.index(piece)}", view.ground.name_of(piece), piece)


def batter(play: Action, side: int, piece: Terrain, to_hit: int, tsm: int | None = 0) -> None:
    """With no TSM there is no save."""
    battle, die = play.state, play.d6(by=side)
    needs = f" on {to_hit}+: {die}" * (to_hit != AUTOMATIC)
    told = f"The {bold(battle.ground.name_of(piece))} is hit{needs}."
    falls = die >= to_hit
    if falls and tsm is not None:
        sort = next(key for key in counts_as(piece) if "save" in battle.entry(key).figures)
        needed, roll = battle.figure(sort, "save") - tsm, play.roll_figure(BUILDING, "dice")
        told += f" It saves on {needed}+: {roll}." if needed < NO_SAVE else " It has no save."
        falls = roll < needed
    play.announce("building", f"{told} It {bold('collapses') if falls else 'stands'}.")
    if falls:
        rubble = patterns_of(battle.entry("rubble").id)[0]
        heap = rubble.at(piece.centre, (piece.width, piece.depth))
        terrain = tuple(heap if one == piece else one for one in battle.ground.terrain)
        battle.layout = battle.ground.changed(terrain=terrain)
        play.then(Collapse(side=side, piece=piece))


class Battering(Fact, tag="ne.battering"):
    """Each building under a template is attacked once."""

    weapon: Weapon
    # The players' own table has none.
    area: Area | None

    def task(self, view: Epic) -> str:
        return "say which buildings are under the template"

    def answer(self, view: Epic, seat: Seat, form: Form) -> Effect:
        if self.area:
            shape = templates.shape_of(self.area)
            covered = [piece for piece in buildings(view) if footprint(piece).intersects(shape)]
        else:
            options = [option(view, piece) for piece in buildings(view)]
            covered = form.subset("buildings", "Which buildings are under the template?", options)
        tsm = None if self.weapon.has("destroys buildings") else self.weapon.tsm

        def attack(play: Action) -> None:
            for piece in covered:
                batter(play, self.side, piece, self.weapon.to_hit, tsm)

        return attack


class Collapse(Peril, tag="ne.collapse"):
    def where(self, view: Epic) -> str:
        return f"inside the {view.ground.name_of(self.piece)}"

    def threatens(self, view: Epic, unit: Unit) -> bool:
        return view.kind(unit) == "infantry"

    def catches(self, view: Epic, unit: Unit) -> list[Model]:
        return inside(shapes([self.piece]), unit.living)

    def befall(self, toll: Toll, model: Model) -> None:
        if not toll.saves(model, toll.battle.figure(BUILDING, "escape"), "Escapes"):
            toll.remove(model)
