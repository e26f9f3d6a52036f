"""A superheavy that fails its save, by the standard table or the modified one."""

from bot.engine.wording import bold
from bot.games.netepic.battle import Action, Epic
from bot.games.netepic.records import Mark
from bot.tabletop.units import Model

STANDARD, MODIFIED = "core-superheavy-damage", "superheavy-damage"
DAMAGED, LIGHT, HEAVY, DESTROYED = "damaged", "light damage", "heavy damage", "destroyed"
DAMAGE = (DAMAGED, LIGHT, HEAVY)
# What a new result makes of the damage that it has, where that is not just the new result.
WORSE = {
    (DAMAGED, DAMAGED): DESTROYED,
    (LIGHT, LIGHT): HEAVY,
    (HEAVY, LIGHT): HEAVY,
    (HEAVY, HEAVY): DESTROYED,
}


def _damage_of(view: Epic, model: Model) -> list[Mark]:
    marks = view.troops[model.unit].marks
    return [mark for mark in marks if mark.model == model.id and mark.source in DAMAGE]


def write_off(battle: Epic, model: Model) -> None:
    """The damage of one that is destroyed is no longer its detachment's."""
    troops = battle.troops[model.unit]
    if own := _damage_of(battle, model):
        troops.marks = [mark for mark in troops.marks if mark not in own]
        battle.units[model.unit].hurt = any(mark.source in DAMAGE for mark in troops.marks)


def roll_damage(play: Action, model: Model, penetrating: int = 0) -> tuple[str, bool]:
    """What happened, in words, and whether it is destroyed."""
    battle = play.state
    entry = battle.entry(MODIFIED if battle.agreed(MODIFIED) else STANDARD)
    assert entry.table
    unit, troops = battle.units[model.unit], battle.troops[model.unit]
    die = play.d6(by=unit.side, wants="low") + penetrating
    old = _damage_of(battle, model)
    rolled = entry.table.row(die).title.lower()
    result = WORSE.get((old[0].source if old else "", rolled), rolled)
    if result in DAMAGE:
        unit.hurt = True
        troops.marks = [mark for mark in troops.marks if mark not in old]
        damage = Mark(source=result, model=model.id, lasting=True)
        troops.marks.append(
            damage.model_copy(update={"stat": "hit", "add": -entry.number("hit_penalty")})
        )
        if result == HEAVY:
            troops.marks.append(damage.model_copy(update={"stat": "caf", "times": 0.5}))
    return f"Damage roll {die}: {bold(result)}.", result == DESTROYED
