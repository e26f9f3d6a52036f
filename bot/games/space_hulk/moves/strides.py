"""Taking one step, turn or door of a move, and the shot that it includes."""

from bot.engine.scene import Square
from bot.engine.state import enemy_of
from bot.games.space_hulk.actions.action import move_on, perform, stir
from bot.games.space_hulk.actions.common import shots, work_door
from bot.games.space_hulk.combat import guns
from bot.games.space_hulk.combat.harm import break_door
from bot.games.space_hulk.combat.odds import chance
from bot.games.space_hulk.combat.shooting import strike
from bot.games.space_hulk.hulk import Deed, Game, Hulk, Model
from bot.games.space_hulk.maps.compass import FACINGS, beside, name
from bot.games.space_hulk.maps.deck import FAR
from bot.games.space_hulk.moves.ground import DOOR, Ground, Stride
from bot.games.space_hulk.points import pay
from bot.games.space_hulk.profiles import weapon
from bot.games.space_hulk.unseen.sight import covers


def stand(model: Model, square: Square, facing: int) -> str:
    return name(square) + f", facing {FACINGS[facing]}" * (not model.hidden)


def destination(model: Model, stride: Stride) -> str:
    return stand(model, stride.to, stride.facing)


def take(play: Game, model: Model, stride: Stride) -> None:
    hulk = play.state
    pay(hulk, model, stride.cost)
    move_on(hulk, model.side)
    stir(model)
    straight = model.at is not None and stride.to == beside(model.at, model.facing)
    model.run_up = model.run_up + 1 if straight and stride.action != DOOR else 0
    model.missed, model.aiming = "", False
    model.free_shot = includes_shot(model, stride)
    if stride.action == DOOR:
        work_door(play, model, stride.to)
        return
    if stride.to in hulk.closed and model.has("servo-arm"):
        break_door(play, stride.to)
    stepped = stride.to != model.at
    model.at, model.facing, model.entry = stride.to, stride.facing, ""
    model.turns_made = Ground(hulk, model).turns_after(model.turns_made, stride)
    if stepped and (flamer := dict(hulk.fires).get(stride.to)) and not model.has("fireproof"):
        play.then(*strike(play, enemy_of(model.side), flamer, model, "Flames on"))


def includes_shot(model: Model, stride: Stride) -> bool:
    armed = any("on-the-move" in weapon(gun).traits for gun in guns.in_hand(model))
    return armed and stride.cost > 0 and stride.action in model.profile.unit.fires_on


class FreeShot(Deed, tag="sh.free-shot"):
    """The shot that a step includes goes at the nearest enemy: unasked, if it risks nothing."""

    # By a reaction, which has no later chance.
    ordered: bool = False

    def do(self, play: Game, model: Model) -> None:
        hulk = play.state
        for shot in shots(hulk, model) if model.free_shot else ():
            if shot.cost or not shot.aim or not shot.aim.target:
                continue
            if self.ordered or _costs_nothing(hulk, model, shot.aim):
                perform(play, model, shot)
                return
        model.free_shot &= not self.ordered


def _costs_nothing(hulk: Hulk, model: Model, aim: guns.Aim) -> bool:
    risky = weapon(aim.weapon).traits & {"slow", "immolation"}
    endless = guns.shots_left(hulk, model, aim.weapon) == FAR
    return endless and not risky and covers(hulk, model, aim.at) and chance(hulk, model, aim) > 0
