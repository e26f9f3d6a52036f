"""Each side's two pools, which last the whole turn."""

from bot.engine.wording import bold
from bot.games.house_rules.battle import Action, Fray, Pools
from bot.tabletop.units import Model, Unit

POOLS = "psychic-pools"


def psyker_in(view: Fray, unit: Unit) -> Model | None:
    if not view.sheets[unit.id].psyker:
        return None
    return next((model for model in unit.living if "psyker" in view.profile(model).traits), None)


def mastery(view: Fray, unit: Unit) -> int:
    psyker = view.sheets[unit.id].psyker
    return psyker.mastery if psyker and psyker_in(view, unit) else 0


def _dice(view: Fray, side: int) -> int:
    """A psyker in a transport is on the table if the transport is."""
    units = view.units_of(side)
    there = (unit for unit in units if view.units[view.aboard.get(unit.id, unit.id)].present)
    return sum(mastery(view, unit) for unit in there) * view.figure(POOLS, "dice_per_level")


def roll(play: Action) -> None:
    battle, lines = play.state, []
    battle.psykers = [unit.id for unit in battle.units.values() if mastery(battle, unit)]
    battle.pools, battle.mourned = [Pools(), Pools()], {}
    if not battle.psykers:
        return
    for side in sorted((0, 1), key=lambda s: -sum(mastery(battle, u) for u in battle.units_of(s))):
        face, levels = play.roll_figure(POOLS, "dice", by=side), _dice(battle, side)
        pools = battle.pools[side] = Pools(casting=face + levels, dispelling=face + levels)
        lines.append(f"{battle.side_name(side)}: {face} + {levels} for mastery, so {bold(pools)}.")
    dice = (f"{battle.side_name(side)} {one.casting}" for side, one in enumerate(battle.pools))
    play.announce("pools", "\n".join(["🔮 Psychic pools:", *lines]), upshot=f"{', '.join(dice)}.")


def mourn(play: Action) -> None:
    """Take the dice of each psyker who has been removed."""
    battle = play.state
    for unit in [battle.units[unit] for unit in battle.psykers]:
        if (psyker := battle.sheets[unit.id].psyker) and not psyker_in(battle, unit):
            battle.psykers.remove(unit.id)
            pools = battle.pools[unit.side]
            battle.mourned[unit.id] = pools.shrink(psyker.mastery)
            lost = f"the psyker of {unit.name}" if unit.size > 1 else unit.name
            loss = f"Without {lost}, each pool loses {psyker.mastery}"
            play.announce("pools", f"{loss}: {battle.side_name(unit.side)} has {bold(pools)}.")


def make_good(play: Action) -> None:
    """Give back the dice of each psyker whose loss has been corrected."""
    battle = play.state
    for unit in [battle.units[unit] for unit in battle.mourned]:
        if psyker_in(battle, unit):
            battle.psykers.append(unit.id)
            (pools := battle.pools[unit.side]).regain(battle.mourned.pop(unit.id))
            name = battle.side_name(unit.side)
            play.announce("pools", f"The dice of {unit.name} are back: {name} has {bold(pools)}.")
