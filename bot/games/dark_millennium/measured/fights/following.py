"""Following up, once a round of hand-to-hand has left models with no opponent."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from bot.engine.fields import Option, Place
from bot.engine.form import Form
from bot.engine.state import Seat, enemy_of
from bot.engine.steps import Effect, Question
from bot.engine.wording import bold
from bot.games.dark_millennium.battle import Action, Battle
from bot.games.dark_millennium.measured import modifiers
from bot.games.dark_millennium.measured.moves import moving
from bot.refusal import Refusal
from bot.tabletop.geometry import apart
from bot.tabletop.movement.marching import March
from bot.tabletop.places.directions import Directions
from bot.tabletop.sighting.rangefinder import Rangefinder
from bot.tabletop.sighting.shelter import shelters
from bot.tabletop.units import Model, Unit


def _opponents(battle: Battle, unit: Unit) -> list[Model]:
    touching = modifiers.in_contact(battle)
    return [pair[enemy_of(unit.side)] for pair in touching if pair[unit.side].unit == unit.id]


def _free(battle: Battle, models: list[Model]) -> list[Model]:
    """Those that can move and have no opponent."""
    busy = {model.id for pair in modifiers.in_contact(battle) for model in pair}
    unopposed = (model for model in models if model.alive and model.id not in busy)
    return [model for model in unopposed if not modifiers.why_still(battle, model)]


def _engage(battle: Battle, models: list[Model], foes: list[Model]) -> March | None:
    models = [model for model in models if not moving.is_astray(battle, model)]
    if not models or battle.unit_of(models[0]).shaken:
        return None
    return battle.charge(models, foes, battle.figure("follow-up", "distance"))


def follow_up(play: Action, unit: Unit, fighters: list[Model]) -> None:
    """Victors go to the help of a squad that still fights. Otherwise their player chooses."""
    battle = play.state
    victors = _free(battle, fighters)
    if unit.broken or not victors or modifiers.is_driven(battle, victors[0]):
        return
    if not (foes := _opponents(battle, unit)):
        play.ask(FollowUp(side=unit.side, unit=unit.id))
        return
    for victor in victors:
        if march := _engage(battle, [victor], foes):
            moving.make(play, march)


class FollowUp(Question, tag="dm.follow-up"):
    unit: int

    def task(self, view: Battle) -> str:
        return f"follow up with {view.units[self.unit].name}"

    def answer(self, view: Battle, seat: Seat, form: Form) -> Effect:
        unit, reach = view.units[self.unit], view.figure("follow-up", "distance")
        # The enemy may have followed up first, and caught it.
        free = unit.present and not _opponents(view, unit)
        movers = moving.able_to_move(view, unit) if free else []
        options: list[Option[March | None]] = [
            Option(f"u{foe.id}", f"Engage {foe.name}", march)
            for foe in view.on_table(enemy_of(unit.side))
            if movers and apart(movers, foe.living) <= reach
            if (march := _engage(view, movers, foe.living))
        ]
        options += _steps(view, unit, movers) if movers else ()
        options.append(Option("pass", "Stay", None))
        may = f'has no opponent left, and may follow up {reach}"' if movers else "cannot follow up"
        walk = partial(_typed, view, unit, movers)
        prompt, sketch = f"{bold(unit.name)} {may}.", partial(view.close_up, unit)
        chosen = form.place(Place("to", prompt, options, walk, view.ground.extent, sketch=sketch))

        def follow(play: Action) -> None:
            play.announce("followed", f"{unit.name} {'followed up' if chosen else 'stayed'}.")
            if chosen:
                moving.make(play, chosen)

        return follow


def _steps(view: Battle, unit: Unit, movers: list[Model]) -> Iterator[Option[March | None]]:
    """The usual ways to go, short of engaging anyone."""
    foes = Rangefinder(view.enemies(unit.side)).ranges(movers)[:1]
    ways = [
        *(("towards", f"Towards {foe.name}", foe.at) for _, foe in foes),
        *(("cover", f"To the {name}", at) for name, at in shelters(view.ground, unit.at)[:1]),
        *view.guide(unit.side).long_edges(unit.at),
    ]
    for key, label, place in ways:
        with suppress(Refusal):
            yield Option(key, label, _walk(view, unit, movers, Directions((place,))))


def _typed(view: Battle, unit: Unit, movers: list[Model], text: str) -> March:
    if not movers:
        raise Refusal(f"{unit.name} can no longer follow up.")
    guide = view.guide(unit.side, unit.at, unit.facing)
    return _walk(view, unit, movers, guide.read(text))


def _walk(view: Battle, unit: Unit, movers: list[Model], directions: Directions) -> March:
    if why_not := moving.why_not_go(view, unit, *directions.waypoints):
        raise Refusal(why_not)
    march = view.march(movers, directions.waypoints, view.figure("follow-up", "distance"))
    if directions.facing is None:
        return moving.facing_the_enemy(view, movers, march)
    return march.facing(directions.facing)
