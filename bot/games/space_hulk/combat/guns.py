"""Whether a weapon can fire, at what, and the score that it needs."""

from dataclasses import dataclass

from bot.engine.scene import Square
from bot.games.space_hulk.hulk import Hulk, Model
from bot.games.space_hulk.maps.compass import apart, behind, name
from bot.games.space_hulk.maps.deck import FAR
from bot.games.space_hulk.profiles import chart, weapon
from bot.games.space_hulk.unseen.sight import bears_on, covers, on_the_walls, screen

FUEL, OBJECTIVES = "fuel-allocation", "location-objectives"


@dataclass(frozen=True)
class Aim:
    """A weapon, and the model, door, section or objective that it points at."""

    weapon: str
    at: Square
    key: str
    label: str
    target: Model | None = None


def figure(hulk: Hulk, gun: str, which: str, default: int = 0) -> int:
    value = hulk.entry(gun).figures.get(which, default)
    return FAR if value == "unlimited" else int(value)


def fuel_for(use: str) -> int:
    return next(fuel for row, [fuel] in chart(FUEL) if row.startswith(use))


def fuel_left(hulk: Hulk, model: Model) -> int:
    return max(0, hulk.figure(FUEL, "fuel") - model.fired.get(FUEL, 0))


def shots_left(hulk: Hulk, model: Model, gun: str) -> int:
    """A sentry's are secret, so they count as endless here."""
    if model.has("fuel-allocation"):
        return fuel_left(hulk, model) // fuel_for(hulk.title(gun))
    if model.has("tracking") or not (shots := figure(hulk, gun, "shots")):
        return FAR
    return shots - model.fired.get(gun, 0)


def reloads_left(hulk: Hulk, model: Model, gun: str) -> int:
    return figure(hulk, gun, "reloads") - model.reloads.get(gun, 0)


def in_hand(model: Model) -> list[str]:
    guns = model.profile.weapons
    if "Switch weapon" not in model.profile.costs:
        return list(guns)
    held = model.holding or guns[0]
    # A Marker Light is part of the first gun's regular mode.
    return [g for g in guns if g == held or ("mark" in weapon(g).traits and held == guns[0])]


def loaded(hulk: Hulk, model: Model, gun: str, turn: int) -> bool:
    """Whether it has a shot for that turn."""
    resting = "slow" in weapon(gun).traits and model.last_fired.get(gun, -1) >= turn - 1
    return not resting and shots_left(hulk, model, gun) > 0


def ready(hulk: Hulk, model: Model, gun: str) -> bool:
    jammed = model.jammed and "jam" in weapon(gun).traits
    other = model.has("one-weapon") and hulk.side == model.side and model.holding not in ("", gun)
    return loaded(hulk, model, gun, hulk.turn) and not (jammed or other)


def may_target(model: Model, target: Model) -> bool:
    spares = model.profile.unit.spares
    return not (spares and target.has(spares))


def aims(hulk: Hulk, model: Model, gun: str) -> list[Aim]:
    rules, here, deck = weapon(gun), model.square, hulk.deck
    reach = figure(hulk, gun, "range")
    wanted = rules.destroys and hulk.must_destroy(model.side)
    if "sonic" in rules.traits:
        on_it = wanted and here in deck.objective
        return [Aim(gun, here, "objective" if on_it else "here", "this section")]

    def in_reach(square: Square) -> bool:
        return 0 < apart(here, square) <= reach

    found = [
        Aim(gun, foe.square, foe.label, foe.name, foe)
        for foe in sorted(hulk.foes(model), key=lambda foe: apart(here, foe.square))
        if in_reach(foe.square) and may_target(model, foe) and bears_on(hulk, model, foe)
    ]
    if "mark" in rules.traits:
        return [aim for aim in found if aim.target and "marked" not in aim.target.flags]
    if "stun" in rules.traits:
        return found
    barred = {*(friend.square for friend in hulk.friends(model)), *hulk.closed, *hulk.wrecked}

    def open_square(squares: tuple[Square, ...] | list[Square]) -> Square | None:
        free = (s for s in squares if s not in barred and in_reach(s) and covers(hulk, model, s))
        return next(free, None)

    # A room may be too full of a horde to have a square to aim at.
    inside = "massed" in rules.traits and here in deck.objective
    if wanted and (square := here if inside else open_square(deck.objective)):
        found.insert(0, Aim(gun, square, "objective", "the objective"))
    if "area-effect" in rules.traits:
        for section in deck.sections:
            if not any(aim.at in section for aim in found) and (square := open_square(section)):
                found.append(
                    Aim(gun, square, f"at-{name(square)}", f"the section at {name(square)}")
                )
    elif "passive" not in rules.traits:
        doors = (door for door in hulk.closed if in_reach(door) and covers(hulk, model, door))
        found += [Aim(gun, d, f"door-{name(d)}", f"the door at {name(d)}") for d in doors]
    return found


def filled(hulk: Hulk, at: Square, door: Square | None = None) -> list[Square]:
    """An Area Effect fills a section, as far as the closed doors and this one."""
    return list(hulk.deck.spread([at], {*hulk.deck.section_of[at]} - {*hulk.closed, door}))


def caught(hulk: Hulk, gun: str, squares: list[Square]) -> list[Model]:
    sonic = "sonic" in weapon(gun).traits
    return [m for m in hulk.aboard() if m.at in squares and not (sonic and m.has("sonic-proof"))]


def in_the_way(hulk: Hulk, firer: Model, target: Model) -> Model | None:
    """Get Out of My Way: the nearest friend in between, whom a miss would hit."""
    if not firer.has("get-out-of-my-way") or on_the_walls(hulk, target):
        return None
    if covers(hulk, firer, target.square):
        return None
    between = {s for line in hulk.deck.lines(firer.square, target.square) for s in line.squares}
    friends = [f for f in hulk.friends(firer) if f.at in between and f not in screen(hulk, firer)]
    return min(friends, key=lambda friend: apart(friend.square, firer.square), default=None)


def burnt_next(hulk: Hulk, firer: Model, gun: str, at: Square) -> Model | None:
    """Immolation: whoever stands right behind the target."""
    second = hulk.occupants().get(behind(firer.square, at))
    return second if "immolation" in weapon(gun).traits else None


def score_needed(hulk: Hulk, gun: str, target: Model | None, modifier: int = 0) -> int:
    score = figure(hulk, gun, "kill") + modifier
    if target:
        score += hulk.stat(target, "armour")
        score += hulk.figure("marker-light", "kill_modifier") * ("marked" in target.flags)
    return max(score, hulk.figure("armour", "always_fails") + 1)


def edge(hulk: Hulk, firer: Model, aim: Aim) -> int:
    """What Sustained Fire, Concentrate Fire, Aim and massed fire do to the score needed."""
    rules, army = weapon(aim.weapon).traits, hulk.armies[firer.side]
    if "massed" in rules and aim.key == "objective":
        return hulk.figure(OBJECTIVES, "massed_score") - figure(hulk, aim.weapon, "kill")
    focused = firer.has("guardsman") and aim.target is not None and army.focus == aim.target.id
    sustained = "sustained-fire" in rules and firer.missed == f"{aim.weapon} {aim.key}"
    modifier = hulk.figure("sustained-fire", "kill_modifier")
    modifier *= sustained or (focused and army.focus_missed)
    return modifier + hulk.figure("aim", "kill_modifier") * ("aim" in rules and firer.aiming)


def hits_needed(hulk: Hulk, gun: str, target: Model | None) -> int:
    rules = weapon(gun)
    if (
        not (target and target.has("hard-to-kill"))
        or (target.has("swarm") and rules.blasts)
        or (target.has("machine") and "easy-to-kill" in rules.traits)
    ):
        return 1
    return hulk.figure("hard-to-kill", "hits_needed")


def shield_dice(hulk: Hulk, target: Model | None) -> int:
    if not target or not (target.has("shield") or target.has("shielded")):
        return 0
    for drone in hulk.aboard(target.side):
        if drone.has("shield") and apart(drone.square, target.square) <= hulk.stat(drone, "range"):
            return hulk.stat(drone, "dice_removed")
    return 0
