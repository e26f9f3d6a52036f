"""Who has won, if anyone has."""

from bot.engine.state import enemy_of
from bot.engine.wording import bold
from bot.games.space_hulk.combat import guns
from bot.games.space_hulk.hulk import Game, Hulk, Model
from bot.games.space_hulk.points import commands, true_profile
from bot.games.space_hulk.profiles import weapon


def can_destroy(view: Hulk, model: Model) -> bool:
    return model.has("wrecker") or any(
        weapon(gun).destroys
        and not model.has("tracking")
        and (guns.shots_left(view, model, gun) > 0 or guns.reloads_left(view, model, gun) > 0)
        for gun in true_profile(view, model).weapons
    )


def is_vital(view: Hulk, model: Model) -> bool:
    """Whether it could achieve the boarders' objective."""
    return can_destroy(view, model) if view.mission.objective == "destroy" else model.specialist


def judge(play: Game) -> bool:
    """End the game if it is decided."""
    hulk = play.state
    boarders, defenders = hulk.boarders, enemy_of(hulk.boarders)
    models = [*hulk.models.values(), *(body.model for body in hulk.fallen)]
    destroying = hulk.mission.objective == "destroy"
    # A horde is endless, so only time can stop it.
    hopeless = commands(hulk, boarders) and not any(
        is_vital(hulk, model) for model in models if model.owner == boarders
    )
    if hulk.achieved:
        finish(play, boarders, f"The objective is {hulk.mission.done}.")
    elif hopeless:
        lost = "weapon that could destroy the objective" if destroying else "Mission Specialist"
        finish(play, defenders, f"The last {lost} is gone.")
    elif {*hulk.deck.objective} <= {*hulk.wrecked}:
        finish(play, defenders, "Nothing is left to analyse.")
    elif commands(hulk, defenders) and not any(model.owner == defenders for model in models):
        finish(play, boarders, "No defender is left.")
    return hulk.finished


def finish(play: Game, winner: int, why: str) -> None:
    hulk = play.state
    hulk.finished, hulk.winner, hulk.stack, hulk.decisions = True, winner, [], []
    play.announce("result", f"{why} {bold(hulk.side_name(winner))} won.", shows_board=True)
