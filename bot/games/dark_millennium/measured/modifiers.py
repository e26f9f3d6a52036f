"""A model's characteristics as they are now, with all that powers and damage do to them."""

from collections.abc import Iterator
from math import ceil

from bot.games.dark_millennium.army.armoury import Trait
from bot.games.dark_millennium.battle import Battle
from bot.games.dark_millennium.measured.records import MarkKind
from bot.games.dark_millennium.psychic.casts import InPlay
from bot.tabletop.contacts import contacts
from bot.tabletop.geometry import gap
from bot.tabletop.templates import under
from bot.tabletop.units import Model

HIGHEST = 10
ENFEEBLING = ("beam-of-slaanesh", "acquiescence")
# What keeps a model from moving and shooting, the worst first.
IDLING_POWERS = {"scourging": "stunned", "pavane-of-slaanesh": "dancing", "holocaust": "burning"}
IDLING_MARKS: tuple[MarkKind, ...] = ("stunned", "spawn", "mesmerised", "stupefied", "pinned")


def has(battle: Battle, model: Model, trait: Trait) -> bool:
    return trait in battle.profile(model).traits


def is_vehicle(battle: Battle, model: Model) -> bool:
    return bool(battle.profile(model).datafax)


def is_walker(battle: Battle, model: Model) -> bool:
    return is_vehicle(battle, model) and not battle.datafax(model).speeds


def is_driven(battle: Battle, model: Model) -> bool:
    """A vehicle that neither walks nor fights."""
    return is_vehicle(battle, model) and not is_walker(battle, model)


def has_life(battle: Battle, model: Model) -> bool:
    """What the cards mean by living, which a daemon is."""
    return not (has(battle, model, "unliving") or is_vehicle(battle, model))


def is_living(battle: Battle, model: Model) -> bool:
    return has_life(battle, model) and not has(battle, model, "daemon")


def can_break(battle: Battle, model: Model) -> bool:
    steadfast = has(battle, model, "fearless") or has(battle, model, "servitor")
    return is_living(battle, model) and not (steadfast or battle.marked(model, "spawn"))


def follows_nurgle(battle: Battle, model: Model) -> bool:
    psyker = battle.psykers.get(model.unit)
    return has(battle, model, "nurgle") or (psyker is not None and psyker.god == "nurgle")


def is_greenskin(battle: Battle, model: Model) -> bool:
    return any(has(battle, model, trait) for trait in ("ork", "gretchin", "madboy"))


def is_eldar(battle: Battle, model: Model) -> bool:
    return battle.forces[battle.unit_of(model).seat].faction == "eldar"


def in_play(battle: Battle, *powers: str) -> Iterator[InPlay]:
    return (one for one in battle.in_play if one.cast.power in powers)


def subject_to(battle: Battle, model: Model, *powers: str) -> bool:
    return any(model.id in one.subjects for one in in_play(battle, *powers))


def around(battle: Battle, model: Model, power: str, friendly: bool | None = None) -> bool:
    """Whether it is within the radius of a power in play: of its own side, the other, or either."""
    side = battle.unit_of(model).side
    return any(
        friendly in (None, battle.units[one.cast.caster].side == side)
        and battle.unit_of(bearer := battle.bearer(one)).present
        and gap(bearer, model) <= battle.figure(power, "radius")
        and not battle.divides(bearer.at, model.at)
        for one in in_play(battle, power)
    )


def reaches_unit(battle: Battle, model: Model, power: str) -> bool:
    """Whether a friendly power in play reaches any model of its unit."""
    mates = battle.unit_of(model).living if any(in_play(battle, power)) else []
    return any(around(battle, mate, power, friendly=True) for mate in mates)


def is_fortunate(battle: Battle, model: Model) -> bool:
    blessed = around(battle, model, "fortune", friendly=True)
    return blessed and is_eldar(battle, model) and is_living(battle, model)


def is_cursed(battle: Battle, model: Model) -> bool:
    areas = (one.area for one in in_play(battle, "machine-curse") if one.area)
    return any(under(area, [model]) for area in areas)


def is_frenzied(battle: Battle, model: Model) -> bool:
    return subject_to(battle, model, "catalyst")


def stat(battle: Battle, model: Model, name: str) -> int:
    value, unit = battle.profile(model).stats.get(name, 0), battle.unit_of(model)
    if name == "T" and not value:
        value = battle.figure("vehicle-damage", "crew_toughness")
    if name == "Ld":
        value = min(HIGHEST, value + battle.forces[unit.seat].leadership_bonus)
    if battle.in_play and not is_vehicle(battle, model):
        value = _with_powers(battle, model, name, value)
    if name == "WS":
        if unit.id in battle.psykers and battle.psykers[unit.id].stunned:
            return min(value, battle.figure("psychic-scream", "weapon_skill"))
        if battle.marked(model, "prone") or battle.marked(model, "afraid"):
            return ceil(value / 2)
    return value


def _with_powers(battle: Battle, model: Model, name: str, value: int) -> int:
    if subject_to(battle, model, *ENFEEBLING):
        value = ceil(value / 2)
    if name in ("M", "I", "A") and subject_to(battle, model, "quickening"):
        value *= 2
    if subject_to(battle, model, "iron-arm"):
        doubled = min(battle.figure("iron-arm", "limit"), 2 * value)
        value = {"S": doubled, "T": doubled, "M": ceil(value / 2)}.get(name, value)
    if name == "A":
        value *= 2 if is_frenzied(battle, model) else 1
        if around(battle, model, "aura-of-decay") and not follows_nurgle(battle, model):
            value = max(0, value - battle.figure("aura-of-decay", "penalty"))
    if name == "WS" and is_roused(battle, model):
        value += battle.figure("waaagh", "bonus")
    if name == "Ld" and reaches_unit(battle, model, "aura-of-fortitude"):
        value = max(value, battle.figure("aura-of-fortitude", "leadership"))
    return value


def is_roused(battle: Battle, model: Model) -> bool:
    return is_greenskin(battle, model) and reaches_unit(battle, model, "waaagh")


def why_idle(battle: Battle, model: Model) -> str:
    """Why it can neither move nor shoot."""
    for power, word in IDLING_POWERS.items() if battle.in_play else ():
        if subject_to(battle, model, power):
            return word
    if marks := battle.marks.get(model.id):
        kinds = {mark.kind for mark in marks}
        if kind := next((kind for kind in IDLING_MARKS if kind in kinds), ""):
            return kind
    psyker = battle.psykers.get(model.unit)
    # Unlike the stunned, a psyker who reels from the Scream still fights.
    return "reeling" if psyker and psyker.stunned else ""


def why_still(battle: Battle, model: Model) -> str:
    """Why it cannot move."""
    if battle.marked(model, "immobilised"):
        return "immobilised"
    if battle.unit_of(model).kind == "battery" and battle.ground.is_impassable(model.at):
        return "dug in"
    # A monster may save as a Terminator does, but it wears no suit.
    suited = has(battle, model, "terminator") and not has(battle, model, "large")
    mechanical = suited or has(battle, model, "motorised") or is_vehicle(battle, model)
    return "cursed" if mechanical and is_cursed(battle, model) else why_idle(battle, model)


def can_turn(battle: Battle, model: Model) -> bool:
    return why_still(battle, model) in ("", "dug in") and not why_idle(battle, model)


def in_contact(battle: Battle) -> list[tuple[Model, Model]]:
    """Each pair of enemies that touch, North's model first."""
    return contacts(battle.standing(0), battle.standing(1))


def locked(battle: Battle) -> set[int]:
    """The models held in hand-to-hand. A driven vehicle neither holds nor is held."""
    pairs = (p for p in in_contact(battle) if not any(is_driven(battle, model) for model in p))
    return {model.id for pair in pairs for model in pair}


def is_damaged(battle: Battle, vehicle: Model) -> bool:
    lasting: tuple[MarkKind, ...] = ("wrecked", "slowed", "immobilised", "crewman lost")
    return any(battle.marked(vehicle, kind) for kind in lasting)
