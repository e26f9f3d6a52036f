"""The shooting phase: a unit and its target are one decision."""

from collections import defaultdict
from collections.abc import Sequence
from functools import partial

from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.lazy import Lazy
from bot.engine.state import Seat, enemy_of
from bot.engine.steps import Effect, Question, Step
from bot.engine.wording import bold
from bot.games.dark_millennium.battle import Action, Battle
from bot.games.dark_millennium.measured.fire.aiming import Aiming
from bot.games.dark_millennium.measured.fire.opening_fire import Fire, plan_crack_shot
from bot.games.dark_millennium.measured.fire.prospects import prospects
from bot.games.dark_millennium.measured.fire.shots import Shot, best, hand_of
from bot.games.dark_millennium.measured.records import Moment
from bot.tabletop.units import Unit

# For each enemy unit in reach, the shots that can be taken at it.
Targets = Sequence[Sequence[Shot]]


class OpenShooting(Step, tag="dm.open-shooting"):
    """One jam of each weapon is cleared, and rattled crews recover, which takes the whole phase.

    Overwatch is that phase's shot put off, so it is lost too.
    """

    def run(self, play: Action) -> None:
        battle = play.state
        for unit in battle.acting(battle.active):
            until: Moment = "movement-begins" if battle.conduct(unit).overwatch else "shooting-ends"
            for model in unit.living:
                jams = {mark.of: mark for mark in battle.marked(model, "jammed")}.values()
                for mark in (*jams, *battle.marked(model, "rattled")):
                    battle.unmark(model, mark)
                    battle.mark(model, mark.kind, until, mark.of)


def why_not_shoot(aiming: Aiming, unit: Unit) -> str:
    if why_not := aiming.why_not_fire(unit):
        return why_not
    if aiming.has_target(unit.living):
        return ""
    unready = aiming.why_unready(unit)
    return f"{unit.name} has no target in its sight, arc and range{unready and f', and {unready}'}."


class Shoot(Question, tag="dm.shoot"):
    beside = ("strategy",)

    def run(self, play: Action) -> None:
        aiming = Aiming(play.state)
        if not all(why_not_shoot(aiming, unit) for unit in play.state.acting(self.side)):
            play.ask(self)

    def task(self, view: Battle) -> str:
        return "shoot"

    def answer(self, view: Battle, seat: Seat, form: Form) -> Effect:
        aiming = Aiming(view)
        options: list[Option[Unit | None]] = [
            Lazy(f"u{unit.id}", unit.name, unit, why_not=partial(why_not_shoot, aiming, unit))
            for unit in view.acting(self.side)
        ]
        options.append(Option("pass", "End shooting", None, synonyms=("end", "done")))
        unit = form.choice("firer", "Who shoots?", options)
        if unit is None:
            return lambda play: play.announce("ceased", f"{seat.name} ended the shooting phase.")
        shots = _declare(aiming, form, unit)
        crack_shot = plan_crack_shot(view, seat, form, shots)

        def declare(play: Action) -> None:
            play.state.note_conduct(unit, fired=bool(shots))
            play.then(self)
            if shots:
                Fire.of(shots).open(play, crack_shot)
            else:
                play.announce("held", f"{unit.name} held fire.")

        return declare


def _option(view: Battle, shots: Sequence[Shot]) -> Option[Sequence[Shot]]:
    target = view.units[shots[0].target]
    return Lazy(f"u{target.id}", target.name, shots, partial(prospects, view, shots))


def _declare(aiming: Aiming, form: Form, unit: Unit) -> Sequence[Shot]:
    view, targets = aiming.battle, list(aiming.targets(unit.living))
    options: list[Option[Sequence[Shot] | None]] = [_option(view, best(view, t)) for t in targets]
    reached = {shots[0].target for shots in targets}
    for enemy in view.on_table(enemy_of(unit.side)):
        if enemy.id not in reached:
            why_not = partial(aiming.why_out_of_reach, unit.living, enemy)
            options.append(Lazy(f"u{enemy.id}", enemy.name, None, why_not=why_not))
    weapons = _by_weapon(unit, targets)
    if len(weapons) > 1:
        options.append(Option("split", "Weapon by weapon…", None, synonyms=("split",)))
    sketch = partial(view.with_tapes, unit, [view.units[enemy] for enemy in sorted(reached)])
    chosen = form.choice("target", f"What does {bold(unit.name)} shoot at?", options, sketch)
    return _split(view, form, weapons) if chosen is None else chosen


def _by_weapon(unit: Unit, targets: Targets) -> list[tuple[str, Targets]]:
    """A squad's weapons of one kind fire together. Any other unit's fire one by one."""
    weapons: dict[tuple[str, str], dict[int, list[Shot]]] = defaultdict(lambda: defaultdict(list))
    numbers = {model.id: number for number, model in enumerate(unit.members, 1)}
    for shots in targets:
        for shot in shots:
            name, use = shot.arm.name, "" if unit.kind == "squad" else shot.arm.id
            if use and unit.size > 1:
                name += f" of number {numbers[shot.firer.id]}"
            weapons[name, use][shot.target].append(shot)
    return [(name, list(aims.values())) for (name, _), aims in weapons.items()]


def _split(view: Battle, form: Form, weapons: Sequence[tuple[str, Targets]]) -> list[Shot]:
    declared: dict[tuple[int, str], Shot] = {}

    def free(shots: Sequence[Shot]) -> list[Shot]:
        return [shot for shot in shots if hand_of(view, shot) not in declared]

    for number, (name, targets) in enumerate(weapons):
        if options := [_option(view, shots) for shots in map(free, targets) if shots]:
            options.append(Option("none", "Do not fire it", []))
            for shot in form.choice(f"weapon-{number}", f"{bold(name)}:", options):
                declared[hand_of(view, shot)] = shot
    return list(declared.values())
