"""Losses that call up a reserve: the Sister of Retribution, and the Kans."""

from collections import Counter

from bot.engine.wording import bold
from bot.games.space_hulk.hulk import Game, Hulk, Model, tested
from bot.games.space_hulk.profiles import profile


def lose(play: Game, model: Model) -> None:
    """The model is past saving."""
    army = play.state.armies[model.side]
    if model.has("avenged") and (kit := _reserve(play.state, model.side)):
        army.kits.remove(kit)
        _call_up(play, kit, model.side)


def call_minders(play: Game, swarm: Model) -> None:
    hulk = play.state
    roll = play.d6(by=swarm.side)
    score = hulk.figure("minders", "kan_on")
    play.announce("minders", tested("Does a Kan hear?", roll, score))
    aboard = sum(model.has("reserve") for model in hulk.team(swarm.side))
    kit = _reserve(hulk, swarm.side)
    if roll >= score and kit and aboard < hulk.figure("minders", "max_models"):
        _call_up(play, kit, swarm.side)


def _reserve(hulk: Hulk, side: int) -> str:
    """The first kit in reserve that is not in play."""
    waiting = Counter(hulk.armies[side].kits) - Counter(model.kit for model in hulk.team(side))
    return next((kit for kit in waiting if "reserve" in profile(kit).unit.traits), "")


def _call_up(play: Game, kit: str, side: int) -> None:
    play.announce("reserve", f"{bold(play.state.enlist(kit, side).name)} is on the way.")
