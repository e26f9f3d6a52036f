"""Choosing the model or the unit that a power is aimed at."""

from collections.abc import Sequence
from functools import partial

from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.lazy import Lazy
from bot.engine.scene import Marker, Scene, Traces
from bot.engine.wording import bold
from bot.games.dark_millennium import cards
from bot.games.dark_millennium.battle import Battle
from bot.games.dark_millennium.measured.powers import reach
from bot.games.dark_millennium.psychic.casts import Aim
from bot.tabletop.geometry import apart, closest, gap, gap_to
from bot.tabletop.units import Model, Unit

WEAPONS_NAMED = 2


def has_target(battle: Battle, caster: Unit, power: str) -> bool:
    return bool(reach.in_reach(battle, caster, power) or _templates(battle, caster, power))


def nominee(view: Battle, form: Form, caster: Unit, power: str) -> Model:
    """The model of a psychic squad that a power is centred on."""
    rule, models = cards.power(power), caster.living
    squad_wide = rule.squad_wide and view.psykers[caster.id].nature.form == "squad"
    if len(models) == 1 or squad_wide or not (rule.attack or rule.does or rule.lasts != "instant"):
        return models[0]
    options = _options(view, models, [""] * len(models))
    prompt = f"Which model casts {bold(view.title(power))}?"
    return form.choice("origin", prompt, options, partial(_numbered, view, models))[0]


def ask(view: Battle, form: Form, caster: Unit, power: str, force: int) -> Aim:
    chosen = _which_unit(view, form, caster, power, force)
    if isinstance(chosen, Aim):
        return chosen
    models = _which_models(view, form, caster, power, chosen)
    if cards.power(power).aim == "path":
        origin, struck = _flight(view, caster, models[0])
        return Aim.on(origin, [struck])
    return Aim.on(closest(caster.living, models)[0], models)


def _which_unit(
    view: Battle, form: Form, caster: Unit, power: str, force: int
) -> Aim | list[Model]:
    """Its models that are in reach, nearest first."""
    by_unit: dict[int, list[Model]] = {}
    in_reach = reach.in_reach(view, caster, power, force)
    for model in sorted(in_reach, key=lambda model: apart(caster.living, [model])):
        by_unit.setdefault(model.unit, []).append(model)
    options: list[Option[Aim | list[Model]]] = [
        Option(f"u{unit}", view.units[unit].name, models, _way_to(view, caster, power, models))
        for unit, models in by_unit.items()
    ]
    options += (
        Lazy(f"u{unit.id}", unit.name, [], why_not=partial(_why_missed, view, caster, power, unit))
        for unit in view.on_table()
        if unit.id not in by_unit
    )
    prompt = f"What is {bold(view.title(power))} aimed at?"
    return form.choice("target", prompt, [*options, *_templates(view, caster, power)])


def _why_missed(view: Battle, caster: Unit, power: str, unit: Unit) -> str:
    rule, title, length = cards.power(power), view.title(power), view.ground.length
    away, furthest = apart(caster.living, unit.living), reach.reach_of(view, power)
    if away > furthest:
        limit = "needs base contact" if rule.by_touch else f"reaches {length(furthest)}"
        return f"{unit.name} is {length(away)} away, and {title} {limit}."
    if unit.is_vehicle and not rule.vehicles:
        return f"{title} does not affect vehicles."
    return f"{title} cannot be aimed at {unit.name}."


def _which_models(
    view: Battle, form: Form, caster: Unit, power: str, models: list[Model]
) -> list[Model]:
    aim, everyone = cards.power(power).aim, view.unit_of(models[0]).living
    if aim == "unit":
        riders = view.passengers(view.unit_of(models[0]))
        return [*everyone, *(model for rider in riders for model in rider.living)]
    options = _options(view, models, [_way_to(view, caster, power, [model]) for model in models])
    if aim == "unit-or-model" and len(everyone) > 1:
        options.append(Option("all", "The whole unit", everyone, synonyms=("all",)))
    if len(options) == 1 or aim == "psyker":
        return models[:1]
    return form.choice("model", "Which model?", options, partial(_numbered, view, models))


def _options(view: Battle, models: list[Model], ways: list[str]) -> list[Option[list[Model]]]:
    """Numbered as in the picture. Weapons are named only if they tell the models apart."""
    armed = [", ".join(arm.name for arm in view.arms(model)[:WEAPONS_NAMED]) for model in models]
    options = []
    for number, (model, way, weapons) in enumerate(zip(models, ways, armed, strict=True), 1):
        label = f"{number}. {view.profile(model).name}"
        detail = ", ".join(filter(None, (way, weapons if len({*armed}) > 1 else "")))
        options.append(Option(f"m{model.id}", label, [model], detail, synonyms=(str(number),)))
    return options


def _numbered(view: Battle, models: Sequence[Model]) -> Scene:
    discs = (Marker(kind="disc", at=m.at, label=str(n)) for n, m in enumerate(models, 1))
    return view.showing(Traces.of(*discs))


def _way_to(view: Battle, caster: Unit, power: str, models: list[Model]) -> str:
    """How far they are, and who would take a bolt in their place if none is in the clear."""
    if models == caster.living:
        return "the caster"
    distance = view.ground.length(apart(caster.living, models))
    if cards.power(power).aim != "path" or any(_flight(view, caster, m)[1] is m for m in models):
        return distance
    screen = _flight(view, caster, models[0])[1]
    who = "another of them" if screen.unit == models[0].unit else view.unit_of(screen).name
    return f"{distance}, behind {who}"


def _flight(view: Battle, caster: Unit, target: Model) -> tuple[Model, Model]:
    """The nearest caster who sees the target, and the first model in his bolt's way."""
    origin = min(view.sight().visible([target], caster.living), key=lambda one: gap(one, target))
    others = [model for model in view.standing() if model.unit != caster.id]
    return origin, reach.first_in_path(origin.at, target.at, others) or target


def _templates(view: Battle, caster: Unit, power: str) -> list[Option[Aim | list[Model]]]:
    """Those in range that this power can push."""
    if not cards.power(power).pushes_templates:
        return []
    origin, furthest = caster.living[0], reach.reach_of(view, power)
    return [
        Option(f"p{one.id}", view.title(one.cast.power), Aim(origin=origin.id, pushes=one.id))
        for one in view.in_play
        if one.rule.pushable and one.area and gap_to(origin, one.area.at) <= furthest
    ]
