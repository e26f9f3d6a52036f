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
from bot.games.dark_millennium.measured.modifiers import is_driven
from bot.games.dark_millennium.measured.moves import moving
from bot.tabletop.geometry import TOUCH, along, apart, bearing
from bot.tabletop.movement.marching import March
from bot.tabletop.templates import tape
from bot.tabletop.units import Unit

# How many points of each leg of a move are looked at.
GLIMPSES = 4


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
    glimpses = list(_glimpses(battle, tracks))
    first, last = (battle.in_cover(mover, glimpses[end]) for end in (0, -1))
    moments = [_midway(battle, mover, glimpse) for glimpse in glimpses]
    for watcher in watchers:
        fleeting, rated = first != last or watcher.id == charged, []
        for moment, then in enumerate(moments):
            if shots := _shots(then, watcher, then.units[mover.id], fleeting):
                rated.append((sum(shot.kills(then) for shot in shots), moment))
        if rated:
            _, moment = max(rated)
            side, so_far = watcher.side, glimpses[moment]
            watch = Watch(
                side=side, unit=watcher.id, mover=mover.id, so_far=so_far, fleeting=fleeting
            )
            yield moment, watch


def _glimpses(battle: Battle, tracks: Tracks) -> Iterator[March]:
    """The move as far as each point that is looked at. A hull points the way that it is going."""
    for stage in zip(*map(pairwise, tracks.values()), strict=True):
        legs = list(zip(map(battle.model, tracks), stage, strict=True))
        facings = {m.id: bearing(*leg) if is_driven(battle, m) else m.facing for m, leg in legs}
        for step in range(GLIMPSES + 1):
            spots = {m.id: along(a, b, dist(a, b) * step / GLIMPSES) for m, (a, b) in legs}
            yield March(path=(), spots=spots, facings=facings)


def _midway(battle: Battle, mover: Unit, so_far: March) -> Battle:
    ghost = mover.model_copy(update={"members": [model.model_copy() for model in mover.members]})
    so_far.apply(ghost.living)
    return battle.model_copy(update={"units": {**battle.units, mover.id: ghost}})


def _still_going(battle: Battle, march: March) -> March:
    """A vehicle stops where a shot immobilised it, and a squad that a card broke has fled."""
    models = map(battle.model, march.spots)
    going = (m for m in models if not (battle.marked(m, "immobilised") or battle.unit_of(m).broken))
    return march.model_copy(update={"spots": {model.id: march.spots[model.id] for model in going}})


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
    # The move up to the best moment to fire.
    so_far: March
    fleeting: bool

    def run(self, play: Action) -> None:
        battle = play.state
        watcher, mover = battle.units[self.unit], battle.units[self.mover]
        start = mover.at
        _still_going(battle, self.so_far).apply(mover.living)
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
        march = _still_going(play.state, self.march)
        moving.make(play, march, {model: self.tracks[model] for model in march.spots})


class GoToGround(Step, tag="dm.go-to-ground"):
    """A unit hides only once it has arrived, so that it can be shot on its way."""

    unit: int

    def run(self, play: Action) -> None:
        play.state.units[self.unit].hidden = True
