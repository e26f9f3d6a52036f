"""What a player is told of a shot or a blow before choosing it."""

from collections.abc import Iterator

from bot.engine.wording import listed
from bot.games.space_hulk.combat.guns import Aim, figure, hits_needed, shots_left
from bot.games.space_hulk.combat.odds import chance, endangered, fight_odds
from bot.games.space_hulk.hulk import Hulk, Model
from bot.games.space_hulk.profiles import weapon


def danger_notes(view: Hulk, firer: Model, *aims: Aim) -> Iterator[str]:
    if friends := {friend.label for aim in aims for friend in endangered(view, firer, aim)}:
        yield f"risks {listed(sorted(friends))}"


def shot_notes(view: Hulk, firer: Model, aim: Aim) -> Iterator[str]:
    yield from danger_notes(view, firer, aim)
    rolled = aim.target or "area-effect" not in weapon(aim.weapon).traits
    if rolled and figure(view, aim.weapon, "kill"):
        odds = chance(view, firer, aim)
        if not odds and (needed := hits_needed(view, aim.weapon, aim.target)) > 1:
            yield f"too few dice: needs {needed} hits"
        else:
            yield f"{odds:.0%} to {_harm(view, aim)}"
    if shots_left(view, firer, aim.weapon) == 1:
        yield "last shot"


def _harm(view: Hulk, aim: Aim) -> str:
    if not aim.target:
        return "hit" if aim.key == "objective" else "destroy"
    return "wound" if view.stat(aim.target, "wounds", 1) - aim.target.wounds > 1 else "kill"


def fight_notes(
    view: Hulk, attacker: Model, defender: Model, charging: bool = False
) -> Iterator[str]:
    win, lose = fight_odds(view, attacker, defender, charging)
    yield f"wins {win:.0%}, is hit {lose:.0%}" + ", carries on after a kill" * charging
