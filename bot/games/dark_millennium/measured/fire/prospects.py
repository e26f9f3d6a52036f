"""What a player is told of a target before he shoots: its range, its cover and the odds."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from bot.games.dark_millennium.battle import Battle
from bot.games.dark_millennium.measured.fire import chances
from bot.games.dark_millennium.measured.fire.chances import Chances
from bot.games.dark_millennium.measured.fire.shots import Shot
from bot.tabletop.sighting.sight import cover
from bot.tabletop.units import Model


def prospects(battle: Battle, shots: Sequence[Shot]) -> str:
    nearest = min(shots, key=lambda shot: shot.range)
    shelter = cover(battle.ground, nearest.victims[0].at, nearest.firer.at)
    target = battle.units[nearest.target]
    if target.is_single:
        odds = _odds_on_one(battle, shots, target.living[0])
    else:
        at_risk = {model.id for shot in shots for model in shot.at_risk}
        kills = min(len(at_risk), _kills(battle, shots))
        odds = (
            f"≈{kills:.1f} kills" if kills >= 0.05 else "under 0.1 kills" if kills else "no kills"
        )
    where = f"{shelter} cover" if shelter else "open"
    return f"{battle.ground.length(nearest.range)}, {where}, {odds}"


def _wounds_by_model(battle: Battle, shots: Iterable[Shot]) -> dict[int, Chances]:
    dealt: dict[int, list[Chances]] = defaultdict(list)
    for shot in shots:
        for victim, wounds in shot.wounds(battle):
            dealt[victim.id].append(wounds)
    return {victim: chances.together(parts) for victim, parts in dealt.items()}


def _odds_on_one(battle: Battle, shots: Sequence[Shot], victim: Model) -> str:
    wounds = _wounds_by_model(battle, shots)[victim.id]
    if fatal := sum(wounds[victim.wounds :]):
        return f"{_percent(fatal)} to kill"
    return f"{_percent(sum(wounds[1:]))} to wound" if any(wounds[1:]) else "cannot kill it"


def _percent(chance: float) -> str:
    return f"≈{chance:.0%}" if chance >= 0.01 else "under 1%"


def _kills(battle: Battle, shots: Sequence[Shot]) -> float:
    """Markers that fall on the same models kill each only once."""
    kills = sum(shot.kills(battle) for shot in shots if not shot.marker)
    for victim, wounds in _wounds_by_model(battle, (s for s in shots if s.marker)).items():
        left = battle.model(victim).wounds
        kills += chances.mean(wounds, left) / left
    return kills
