"""Terrain that harms whoever crosses it or stays in it."""

from collections.abc import Sequence
from typing import Literal

from bot.compendium.entry import Data, Entry
from bot.engine.form import Form
from bot.engine.scene import Point, Terrain
from bot.engine.state import Seat
from bot.engine.steps import Effect, Fact
from bot.engine.wording import bold
from bot.games.netepic.armies.cards import StandKind
from bot.games.netepic.battle import Action, Epic
from bot.games.netepic.damage import morale
from bot.games.netepic.damage.harm import NO_SAVE, Hit, Toll
from bot.games.netepic.rules import Cue, Rule
from bot.games.netepic.tables.table import without
from bot.games.netepic.turn.close_combat import caf
from bot.tabletop.ground.pieces import entry_named
from bot.tabletop.survey import inside, near, shapes, survey
from bot.tabletop.units import Model, Unit

When = Literal["crossing", "inside"]


class Hazard(Data):
    """An entry's `play.hazard`, or its `play.hazard_of` one piece. A hit allows no armour save
    unless the entry has a `tsm`."""

    key: str
    title: str
    when: When = "crossing"
    does: Literal["hit", "swallow", "frighten", "maul"] = "hit"
    # Where it is only these.
    kinds: tuple[StandKind, ...] = ()
    # It reaches those who pass over it, too.
    aloft: bool = False

    def threatens(self, view: Epic, unit: Unit) -> bool:
        is_over = self.when == "crossing" and view.is_aloft(unit.living) and not self.aloft
        return not is_over and view.kind(unit) in (self.kinds or (view.kind(unit),))


def hazard_of(piece: Terrain) -> Hazard | None:
    if not piece.entry:
        return None
    entry = entry_named(piece.entry)
    if own := entry.play.get("hazard_of", {}).get(piece.title):
        return Hazard(key=entry.key, title=piece.title, **own)
    usual = entry.play.get("hazard")
    return Hazard(key=entry.key, title=entry.title, **usual) if usual else None


def hazards(view: Epic, when: When) -> dict[Hazard, list[Terrain]]:
    found: dict[Hazard, list[Terrain]] = {}
    for piece in view.ground.terrain:
        if (hazard := hazard_of(piece)) and hazard.when == when:
            found.setdefault(hazard, []).append(piece)
    return found


class Hazards(Rule, key="terrain-generators"):
    def at(self, play: Action, cue: Cue) -> None:
        battle = play.state
        if cue.moment in ("moved", "boarded") and (unit := battle.units[cue.unit or 0]).present:
            if any(hazard.threatens(battle, unit) for hazard in hazards(battle, "crossing")):
                play.then(Crossing(side=unit.side, unit=unit.id, path=cue.path, still=cue.models))
        elif cue.moment == "end phase":
            play.then(*(Staying(side=battle.first, hazard=h) for h in hazards(battle, "inside")))


class Crossing(Fact, tag="ne.crossing"):
    unit: int
    path: tuple[Point, ...]
    # Its models that stayed where they were.
    still: tuple[int, ...] = ()

    def task(self, view: Epic) -> str:
        return f"say what {view.units[self.unit].name} moved through"

    def answer(self, view: Epic, seat: Seat, form: Form) -> Effect:
        unit, pieces = without(view.units[self.unit], self.still), hazards(view, "crossing")

        def crossed(hazard: Hazard) -> Sequence[Model]:
            figures, ground = view.entry(hazard.key).figures, shapes(pieces[hazard])
            reach = int(figures.get("range", 0)) if hazard.does == "hit" else 0
            where = f"within {view.ground.length(reach)} of" if reach else "in or through"
            prompt = f"How many of {bold(unit.name)} moved {where} {hazard.title}?"
            return survey(view, form).count(
                f"{hazard.key}-{hazard.does}",
                prompt,
                unit,
                lambda _: near(ground, unit.living, reach, self.path),
            )

        caught = [(hazard, crossed(hazard)) for hazard in pieces if hazard.threatens(view, unit)]

        def suffer(play: Action) -> None:
            for hazard, models in caught:
                befall(play, hazard, models)

        return suffer


class Staying(Fact, tag="ne.staying"):
    hazard: Hazard

    def task(self, view: Epic) -> str:
        return f"say who is inside the {self.hazard.title}"

    def answer(self, view: Epic, seat: Seat, form: Form) -> Effect:
        hazard, ground = self.hazard, shapes(hazards(view, "inside").get(self.hazard, ()))
        units = [unit for unit in view.on_table() if hazard.threatens(view, unit)]
        prompt = f"Which have stands inside a {hazard.title}?"
        models = survey(view, form).models("in", prompt, units, lambda u: inside(ground, u.living))
        return lambda play: befall(play, hazard, models)


def befall(play: Action, hazard: Hazard, models: Sequence[Model]) -> None:
    battle, entry = play.state, play.state.entry(hazard.key)
    for number in dict.fromkeys(model.unit for model in models if model.alive):
        unit = battle.units[number]
        own = [model for model in models if model.unit == number and model.alive]
        heading = f"{bold(unit.name)} braved {bold(hazard.title)}."
        if hazard.does == "frighten":
            play.announce("hazard", heading)
            morale.test(play, unit)
            continue
        toll = Toll(play, heading)
        {"hit": _hit, "swallow": _swallow, "maul": _maul}[hazard.does](toll, entry, own)
        toll.close("hazard")


def _struck(toll: Toll, label: str, needed: int, models: Sequence[Model]) -> list[Model]:
    dice = toll.play.roll(len(models), by=toll.battle.units[models[0].unit].side, wants="low")
    toll.rolled(f"{label} on {needed}+", needed, dice)
    return [model for model, die in zip(models, dice, strict=True) if die >= needed]


def _hit(toll: Toll, entry: Entry, models: Sequence[Model]) -> None:
    is_heavy = toll.battle.stand(models[0]).kind in ("walker", "vehicle")
    figure = "vehicle_to_hit" if is_heavy and "vehicle_to_hit" in entry.figures else "to_hit"
    for model in _struck(toll, "Hits", entry.number(figure), models):
        toll.strike(Hit("other", tsm=int(entry.figures.get("tsm", -NO_SAVE))), model)


def _swallow(toll: Toll, entry: Entry, models: Sequence[Model]) -> None:
    die = toll.play.roll_figure(entry.key, "dice", by=toll.battle.units[models[0].unit].side)
    needed = entry.number("fails_on") + 1
    toll.rolled(f"All get through on {needed}+", needed, [die])
    if die < needed:
        for model in sorted(models, key=lambda model: -model.id)[: entry.number("stands_lost")]:
            toll.remove(model)


def _maul(toll: Toll, entry: Entry, models: Sequence[Model]) -> None:
    play = toll.play
    for model in _struck(toll, "Attacked", entry.number("attacked_on"), models):
        beasts = play.roll_figure(entry.key, "caf_dice") + play.roll_figure("close-combat", "dice")
        own = play.roll_figure("close-combat", "dice") + caf(toll.battle, model)
        toll.note(f"It scored {own} against the beasts' {beasts}.")
        if beasts > own:
            toll.wound(Hit("fight", margin=beasts - own), model)
