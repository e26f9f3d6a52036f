"""One round of hand-to-hand between two models."""

from dataclasses import dataclass, field

from bot.engine.wording import bold
from bot.games.dark_millennium.battle import Battle
from bot.games.dark_millennium.measured import charts, modifiers
from bot.games.dark_millennium.measured.damage.toll import Toll
from bot.games.dark_millennium.measured.fights.wielding import hand_arms, land
from bot.games.dark_millennium.measured.modifiers import has, stat, subject_to
from bot.tabletop.units import Model

# A combat of more pairs than this is told by its scores alone.
FIGHTS_IN_FULL = 4


@dataclass
class Tally:
    """How the fights of one combat are told."""

    pairs: int
    scores: dict[str, list[str]] = field(default_factory=dict)

    def tell(self, toll: Toll, in_full: str, match_up: str, score: str) -> None:
        if self.pairs > FIGHTS_IN_FULL:
            self.scores.setdefault(match_up, []).append(score)
        else:
            toll.say(in_full)

    def under(self, headline: str) -> str:
        lines = (f"• {match_up}: {', '.join(scores)}" for match_up, scores in self.scores.items())
        return "\n".join((headline, *lines))


@dataclass
class Fighter:
    model: Model
    # How many friends have fought this opponent already.
    backing: int = 0
    charging: bool = False
    fleeing: bool = False
    # Only its image is there, and that cannot be hurt.
    spectral: bool = False
    dice: list[int] = field(default_factory=list)
    # The dice that it was made to roll again.
    parried: list[int] = field(default_factory=list)


def is_helpless(battle: Battle, model: Model) -> bool:
    """It is hit without a fight."""
    cursed = modifiers.is_vehicle(battle, model) and modifiers.is_cursed(battle, model)
    entranced = battle.marked(model, "mesmerised") or battle.marked(model, "spawn")
    return modifiers.is_driven(battle, model) or cursed or bool(entranced)


def attack_dice(battle: Battle, fighter: Fighter) -> int:
    model = fighter.model
    if is_helpless(battle, model) or modifiers.why_idle(battle, model) in ("dancing", "stunned"):
        return 0
    one_handed = [arm for arm in hand_arms(battle, model) if "two-handed" not in arm.weapon.traits]
    paired = len(one_handed) > 1 and not modifiers.is_vehicle(battle, model)
    return (
        stat(battle, model, "A")
        + paired * battle.figure("hand-to-hand", "second_weapon_dice")
        + fighter.backing * battle.figure("multiple-attackers", "dice")
    )


def parries(battle: Battle, fighter: Fighter) -> int:
    if fighter.fleeing or not fighter.dice or modifiers.is_frenzied(battle, fighter.model):
        return 0
    return sum("parry" in arm.weapon.traits for arm in hand_arms(battle, fighter.model))


def _is_on_a_hill(battle: Battle, model: Model) -> bool:
    return any(piece.kind == "hill" for piece in battle.ground.terrain_at(model.at))


def _is_encumbered(battle: Battle, model: Model) -> bool:
    braced = modifiers.is_vehicle(battle, model) or has(battle, model, "terminator")
    return not braced and any("heavy" in arm.weapon.traits for arm in battle.arms(model))


def _skill(battle: Battle, fighter: Fighter) -> int:
    if fighter.fleeing:
        return battle.figure("breaking-off", "weapon_skill")
    return stat(battle, fighter.model, "WS")


def score(battle: Battle, fighter: Fighter, foe: Fighter) -> int:
    model = fighter.model
    cases = {
        "Fumble: each 1 that the enemy rolls": foe.dice.count(1),
        "Critical: each 6 after your first": max(0, fighter.dice.count(6) - 1),
        "Charging": fighter.charging or bool(battle.marked(model, "charging")),
        "Higher ground": _is_on_a_hill(battle, model) and not _is_on_a_hill(battle, foe.model),
        "Encumbered": _is_encumbered(battle, model),
        "Charging across an obstacle": bool(battle.marked(model, "over an obstacle")),
    }
    return (
        max(fighter.dice, default=0)
        + _skill(battle, fighter)
        + sum(times * charts.number("combat-modifiers", case) for case, times in cases.items())
        + fighter.backing * battle.figure("multiple-attackers", "score")
        + subject_to(battle, model, "battle-fate") * battle.figure("battle-fate", "bonus")
    )


def fight(toll: Toll, one: Fighter, other: Fighter, tally: Tally | None = None) -> Fighter | None:
    """The winner, who has struck his blows."""
    battle, tally = toll.battle, tally or Tally(1)
    if is_helpless(battle, other.model):
        return _strike_unopposed(toll, one, other, tally)
    if is_helpless(battle, one.model):
        return _strike_unopposed(toll, other, one, tally)
    for fighter in (one, other):
        fighter.dice = _roll(toll, fighter, attack_dice(battle, fighter))
    _parry(toll, one, other)
    _parry(toll, other, one)
    first, second = score(battle, one, other), score(battle, other, one)
    edge = first - second or stat(battle, one.model, "I") - stat(battle, other.model, "I")
    left, right = bold(first) if edge > 0 else first, bold(second) if edge < 0 else second
    in_full = f"{_sum(battle, one, first)} = {left} v {_sum(battle, other, second)} = {right}"
    if first == second:
        in_full += ", settled by Initiative" if edge else ", a stand-off"
    tally.tell(toll, in_full, f"{_name(battle, one)} v {_name(battle, other)}", f"{left}–{right}")
    if not edge:
        return None
    winner, loser = (one, other) if edge > 0 else (other, one)
    if winner.dice and not loser.spectral:
        hits = abs(first - second) or battle.figure("hand-to-hand", "tie_hits")
        land(toll, winner.model, loser.model, hits)
    return winner


def _strike_unopposed(toll: Toll, fighter: Fighter, foe: Fighter, tally: Tally) -> Fighter | None:
    battle = toll.battle
    # Ganging up wears a defender down, and this one puts up no defence.
    if not (hits := attack_dice(battle, Fighter(fighter.model))):
        return None
    match_up = f"Unopposed hits by {_name(battle, fighter)} on {_name(battle, foe)}"
    tally.tell(toll, f"{match_up}: {bold(hits)}", match_up, bold(hits))
    land(toll, fighter.model, foe.model, hits)
    return fighter


def _roll(toll: Toll, fighter: Fighter, dice: int) -> list[int]:
    return [*toll.play.roll(dice, by=toll.battle.unit_of(fighter.model).side)]


def _parry(toll: Toll, fighter: Fighter, foe: Fighter) -> None:
    battle = toll.battle
    for _ in range(parries(battle, fighter) - parries(battle, foe)):
        best = max(foe.dice, default=0)
        behind = score(battle, foe, fighter) >= score(battle, fighter, foe)
        # A 6 can only get worse, so it is parried even by a winner.
        if best == 6 or (behind and best >= battle.figure("measured-combat", "parry_from")):
            foe.parried.append(best)
            [foe.dice[foe.dice.index(best)]] = _roll(toll, foe, 1)


def _name(battle: Battle, fighter: Fighter) -> str:
    unit = battle.unit_of(fighter.model)
    own = battle.profile(fighter.model).name
    return own + unit.side_mark if own and unit.size > 1 else unit.name


def _sum(battle: Battle, fighter: Fighter, total: int) -> str:
    """Its dice, its skill, and all its modifiers as one."""
    faces = " ".join(map(str, fighter.dice))
    parried = "".join(f", a {die} parried" for die in fighter.parried)
    skill = _skill(battle, fighter)
    rest = total - max(fighter.dice, default=0) - skill
    modifier = f" {'+' if rest > 0 else '-'} {abs(rest)}" if rest else ""
    return f"{_name(battle, fighter)} [{faces}{parried}] + WS{skill}{modifier}"
