"""A move under the eyes of the enemy: those on overwatch may stop it part-way and fire."""

from collections.abc import Iterator
from itertools import pairwise
from math import dist

from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.scene import Arrow, Point
from bot.engine.state import Seat, enemy_of
from bot.engine.steps import Effect, Question, Step
from bot.engine.wording import bold
from bot.games.dark_millennium.battle import Action, Battle
from bot.games.dark_millennium.measured.damage.hazards import Tracks
from bot.games.dark_millennium.measured.fire.aiming import Aiming
from bot.games.dark_millennium.measured.fire.opening_fire import Fire
from bot.games.dark_millennium.measured.fire.prospects import prospects
from bot.games.dark_millennium.measured.fire.shots import Shot, best
from bot.games.dark_millennium.measured.moves import moving
from bot.tabletop.geometry import TOUCH, along, apart
from bot.tabletop.movement.marching import March
from bot.tabletop.sighting.shelter import is_in_cover
from bot.tabletop.templates import tape
from bot.tabletop.units import Unit

# How many points of each leg of a move are looked at.
GLIMPSES = 4

Spots = dict[int, Point]


def advance(play: Action, unit: Unit, march: March, charged: int | None = None) -> None:
    battle = play.state
    tracks = moving.tracks_of(battle, march)
    watches = _watches(battle, unit, tracks, charged) if march.cost else ()
    in_order = (watch for _, watch in sorted(watches, key=lambda timed: timed[0]))
    play.then(*in_order, Arrive(march=march, tracks={m: list(t) for m, t in tracks.items()}))


def _watches(
    battle: Battle, mover: Unit, tracks: Tracks, charged: int | None
) -> Iterator[tuple[int, "Watch"]]:
    """Each watcher's best moment to fire, which is the last among equals."""
    watchers = [u for u in battle.on_table(enemy_of(mover.side)) if battle.conduct(u).overwatch]
    if not watchers:
        return
    glimpses = list(_glimpses(tracks))
    first, last = (is_in_cover(battle.ground, list(glimpses[end].values())) for end in (0, -1))
    moments = [_midway(battle, mover, spots) for spots in glimpses]
    for watcher in watchers:
        fleeting, rated = first != last or watcher.id == charged, []
        for moment, then in enumerate(moments):
            if shots := _shots(then, watcher, then.units[mover.id], fleeting):
                rated.append((sum(shot.kills(then) for shot in shots), moment))
        if rated:
            _, moment = max(rated)
            side, spots = watcher.side, glimpses[moment]
            watch = Watch(
                side=side, unit=watcher.id, mover=mover.id, spots=spots, fleeting=fleeting
            )
            yield moment, watch


def _glimpses(tracks: Tracks) -> Iterator[Spots]:
    for legs in zip(*map(pairwise, tracks.values()), strict=True):
        for step in range(GLIMPSES + 1):
            yield {
                model: along(start, end, dist(start, end) * step / GLIMPSES)
                for model, (start, end) in zip(tracks, legs, strict=True)
            }


def _midway(battle: Battle, mover: Unit, spots: Spots) -> Battle:
    ghost = mover.model_copy(update={"members": [model.model_copy() for model in mover.members]})
    _stand(ghost, spots)
    return battle.model_copy(update={"units": {**battle.units, mover.id: ghost}})


def _stand(unit: Unit, spots: Spots) -> None:
    for model in unit.living:
        model.at = spots.get(model.id, model.at)


def _still_going(battle: Battle, spots: Spots) -> Spots:
    """A vehicle stops where a shot immobilised it."""
    return {m: at for m, at in spots.items() if not battle.marked(battle.model(m), "immobilised")}


def _shots(battle: Battle, watcher: Unit, mover: Unit, fleeting: bool) -> list[Shot]:
    if not (mover.present and watcher.present):
        return []
    aiming, distance = Aiming(battle, True, fleeting), apart(watcher.living, mover.living)
    if distance <= TOUCH or distance > aiming.longest_range(watcher.living):
        return []
    if aiming.why_not_fire(watcher) or aiming.why_screened(watcher.living, mover):
        return []
    return best(battle, aiming.shots(watcher.living, mover))


class Watch(Question, tag="dm.watch"):
    unit: int
    mover: int
    # Where the mover's models are at the best moment to fire.
    spots: Spots
    fleeting: bool

    def run(self, play: Action) -> None:
        battle = play.state
        watcher, mover = battle.units[self.unit], battle.units[self.mover]
        start = mover.at
        _stand(mover, _still_going(battle, self.spots))
        if _shots(battle, watcher, mover, self.fleeting):
            if mover.at != start:
                play.trace(Arrow(kind="move", path=(start, mover.at), side=mover.side))
            play.trace(tape(watcher, mover))
            seen = f"{mover.name} on the way, at {battle.ground.cell_of(mover.at)}"
            play.announce("spotted", f"{bold(watcher.name)}, on overwatch, saw {seen}.")
            play.ask(self)

    def task(self, view: Battle) -> str:
        return "fire on overwatch or hold fire"

    def answer(self, view: Battle, seat: Seat, form: Form) -> Effect:
        watcher, mover = view.units[self.unit], view.units[self.mover]
        shots = _shots(view, watcher, mover, self.fleeting)
        options = [Option("fire", "Fire", True, prospects(view, shots))] if shots else []
        prompt = f"Does {bold(watcher.name)} fire at {bold(mover.name)}? It can fire only once."
        options.append(Option("pass", "Hold fire", False, synonyms=("wait",)))
        if not form.choice("play", prompt, options):
            return lambda play: play.announce("held", f"{watcher.name} stayed on overwatch.")

        def fire(play: Action) -> None:
            play.state.note_conduct(watcher, overwatch=False)
            Fire.of(shots, overwatch=True, fleeting=self.fleeting).open(play)

        return fire


class Arrive(Step, tag="dm.arrive"):
    march: March
    tracks: dict[int, list[Point]]

    def run(self, play: Action) -> None:
        spots = _still_going(play.state, self.march.spots)
        tracks = {model: self.tracks[model] for model in spots}
        moving.make(play, self.march.model_copy(update={"spots": spots}), tracks)


class GoToGround(Step, tag="dm.go-to-ground"):
    """A unit hides only once it has arrived, so that it can be shot on its way."""

    unit: int

    def run(self, play: Action) -> None:
        play.state.units[self.unit].hidden = True
