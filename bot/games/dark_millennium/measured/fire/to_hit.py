"""The roll to hit, and all that makes it easier or harder."""

from collections.abc import Iterator
from functools import cache

from bot.dice.attacks.attack import Attack
from bot.dice.attacks.editions import Step, steps
from bot.games.dark_millennium.battle import Battle
from bot.games.dark_millennium.measured import charts, modifiers
from bot.games.dark_millennium.measured.modifiers import HIGHEST, has, subject_to
from bot.tabletop.sighting.sight import cover
from bot.tabletop.units import Model

RULE, STORM = "to-hit-modifiers", "storm-of-wrath"
# No sum of modifiers beyond this changes the roll.
DECISIVE = 12

Modifier = tuple[str, int]


@cache
def rolls(skill: int, modifier: int) -> list[Step]:
    """One roll, or two when more than a 6 is needed."""
    modifier = max(-DECISIVE, min(DECISIVE, modifier))
    return steps(Attack(edition=2, bs=min(skill, HIGHEST), hit_modifier=modifier))


def circumstances(
    battle: Battle, firer: Model, victim: Model, fleeting: bool
) -> Iterator[Modifier]:
    """Every modifier but the weapon's own."""
    own, theirs = (battle.conduct(battle.unit_of(model)) for model in (firer, victim))
    fast, very_fast = (battle.figure(RULE, speed) for speed in ("fast", "very_fast"))
    went = theirs.travelled.get(victim.id, 0)
    shelter = cover(battle.ground, victim.at, firer.at)
    speeds = modifiers.is_vehicle(battle, firer) and battle.datafax(firer).speeds
    cases = {
        "Soft cover": shelter == "soft",
        "Hard cover": shelter == "hard",
        "Fast target": fast <= went <= very_fast,
        "Very fast target": went > very_fast,
        "Firing at fast speed": speeds and battle.has_moved(firer) and own.spent > speeds[1],
        "Fleeting target": fleeting,
        "Large target": has(battle, victim, "large"),
        "Targeter": has(battle, firer, "targeter"),
    }
    for case, applies in cases.items():
        if applies:
            yield case.lower(), charts.number(RULE, case)
    yield "adjusted", own.to_hit
    if subject_to(battle, firer, "battle-fate"):
        yield battle.title("battle-fate"), battle.figure("battle-fate", "bonus")
    if _through_a_storm(battle, firer, victim):
        yield battle.title(STORM), -battle.figure(STORM, "penalty")


def _through_a_storm(battle: Battle, firer: Model, victim: Model) -> bool:
    at_an_enemy = battle.unit_of(firer).side != battle.unit_of(victim).side
    into_it = at_an_enemy and modifiers.around(battle, victim, STORM, friendly=True)
    return into_it or modifiers.around(battle, firer, STORM, friendly=False)
