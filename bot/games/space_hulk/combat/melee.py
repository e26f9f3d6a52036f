"""Who can strike whom, with how many dice and what bonus."""

from collections.abc import Sequence

from bot.engine.scene import Square
from bot.games.space_hulk.combat import guns
from bot.games.space_hulk.hulk import Hulk, Model
from bot.games.space_hulk.maps.compass import FACINGS, beside, facing_to


def reach(model: Model) -> list[Square]:
    """The squares that it can strike."""
    ways = FACINGS if model.has("articulated-structure") else [model.facing]
    return [beside(model.square, way) for way in ways]


def faces(model: Model, foe: Model) -> bool:
    return model.has("articulated-structure") or facing_to(model.square, foe.square) == model.facing


def captor(hulk: Hulk, model: Model) -> Model | None:
    holding = (f for f in hulk.foes(model) if f.has("mancatcher") and f.fixed_on == model.id)
    return next((foe for foe in holding if model.at in reach(foe)), None)


def helpless(hulk: Hulk, model: Model) -> bool:
    held = model.at and captor(hulk, model)
    pinned = held and hulk.stat(model, "assault_dice") <= hulk.figure("mancatcher", "dice_removed")
    return bool(pinned) or "stunned" in model.flags


def _unready(hulk: Hulk, model: Model) -> bool:
    """It has put its weapon away to go on overwatch."""
    return model.stance == "overwatch" and hulk.stat(model, "overwatch_assault_dice", -1) >= 0


def dice_of(hulk: Hulk, model: Model, foe: Model) -> int:
    dice = hulk.stat(model, "overwatch_assault_dice" if _unready(hulk, model) else "assault_dice")
    if model.profile.gear and not faces(model, foe):
        dice = hulk.figure(model.profile.key, "assault_dice")
    if faces(foe, model):
        dice -= hulk.stat(foe, "dice_removed") * bool(foe.has("storm-shield") or foe.profile.gear)
    if (foe.has("mancatcher") and faces(foe, model)) or captor(hulk, model):
        dice -= hulk.figure("mancatcher", "dice_removed")
    return max(0, dice)


def score_of(dice: Sequence[int], bonus: int, mighty: bool = False) -> int:
    """The best die, to which a Mighty Blow adds the worst."""
    return max(dice) + min(dice) * (mighty and len(dice) > 1) + bonus if dice else 0


def bonus_of(hulk: Hulk, model: Model, foe: Model) -> int:
    dry = model.has("fuel-allocation") and not guns.fuel_left(hulk, model)
    armed = faces(model, foe) and not _unready(hulk, model) and not dry
    return hulk.stat(model, "assault_bonus") * armed
