"""Choosing what one detachment fires at."""

from collections.abc import Iterator
from functools import cache, partial

from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.lazy import Lazy
from bot.engine.steps import Effect
from bot.engine.wording import bold
from bot.games.netepic.battle import Epic
from bot.games.netepic.fire import volleys
from bot.games.netepic.fire.aiming import Aiming
from bot.games.netepic.fire.shots import Shot
from bot.games.netepic.modifiers import case_of, why_not
from bot.games.netepic.rules import in_force
from bot.games.netepic.tables.table import Table
from bot.tabletop.asking.previews import Course
from bot.tabletop.units import Unit


def _actions(view: Epic, form: Form, unit: Unit) -> list[Option[Course]]:
    rules = in_force(view, "actions")
    return [action for rule in rules for action in rule.actions(view, form, unit, "fire")]


def why_idle(table: Table, unit: Unit) -> str:
    view, aiming = table.view, Aiming(table, unit)
    if any(aiming.choices()) or any(not one.why_not for one in _actions(view, Form({}), unit)):
        return ""
    ban = why_not(view, "fire", case_of(view, unit.living[0]))
    return ban or f"{unit.name} has nothing that it can shoot at."


def aim(table: Table, form: Form, unit: Unit) -> Effect:
    aiming = Aiming(table, unit)
    options = [*_targets(aiming, form), *_actions(table.view, form, unit)]
    if len({weapon.name for _, weapon in aiming.guns}) > 1 and aiming.in_reach[1:]:
        split = partial(_split, aiming, form)
        options.append(Option("split", "Weapon by weapon…", split, synonyms=("split",)))
    options.append(Option("none", "Hold fire", partial(volleys.declare, table, form, unit, [])))
    return form.choice("target", f"What does {bold(unit.name)} shoot at?", options)()


def _targets(aiming: Aiming, form: Form) -> Iterator[Option[Course]]:
    table, unit = aiming.table, aiming.unit

    def direct(target: Unit) -> Option[Course]:
        shots = cache(lambda: aiming.shots(target) if aiming.reaches(target) else [])
        return Lazy(
            f"u{target.id}",
            target.name,
            lambda: volleys.declare(table, form, unit, aiming.shots(target, form)),
            lambda: volleys.prospects(table, shots()) if shots() else "",
            lambda: "" if shots() else aiming.why_no_shot(target),
        )

    beyond = (u for u in table.view.enemies(unit.side) if not aiming.reaches(u))
    yield from map(direct, (*aiming.in_reach, *beyond))
    for target in aiming.in_reach:
        if shots := aiming.indirect(target):
            fire = partial(volleys.declare, table, form, unit, shots)
            detail = partial(indirect_prospects, table, shots, ", if a friend spots it")
            yield Lazy(f"indirect-{target.id}", f"Indirect: {target.name}", fire, detail)


def indirect_prospects(table: Table, shots: list[Shot], proviso: str = "") -> str:
    """The players' own table asks nothing more, so this says what they must check."""
    if table.view.measured:
        return volleys.prospects(table, shots)
    reach = table.view.ground.length(min(shot.weapon.range for shot in shots))
    return f"within {reach}{proviso}"


def _split(aiming: Aiming, form: Form) -> Effect:
    table, declared = aiming.table, list[Shot]()
    for number, name in enumerate(dict.fromkeys(weapon.name for _, weapon in aiming.guns)):
        options: list[Option[Unit | None]] = [
            Lazy(f"u{target.id}", target.name, target, partial(volleys.prospects, table, shots))
            for target in aiming.in_reach
            if (shots := aiming.shots(target, only=name))
        ]
        hold = Option("none", "Do not fire it", None)
        prompt = f"{bold(name)}: at what?"
        if options and (target := form.choice(f"weapon-{number}", prompt, [*options, hold])):
            declared += aiming.shots(target, form, name)
    return volleys.declare(table, form, aiming.unit, declared)


def best_shots(table: Table, unit: Unit) -> list[Shot]:
    return max(Aiming(table, unit).choices(), key=partial(volleys.worth, table), default=[])
