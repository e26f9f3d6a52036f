"""Keeping blips far enough apart for their models to come out."""

from bot.engine.scene import Square
from bot.games.space_hulk.hulk import Hulk, Model
from bot.games.space_hulk.maps.compass import apart
from bot.games.space_hulk.unseen.blips import crowded_out


def squeezed(view: Hulk, mover: Model, square: Square) -> int:
    """How many models would have no room, in it and in the blips beside it, if it stood there."""
    if not mover.has("blip"):
        return 0
    moved = mover.model_copy(update={"at": square})
    trial = view.model_copy(update={"models": view.models | {mover.id: moved}})
    near = (model for model in trial.aboard(mover.side) if apart(model.square, square) <= 1)
    return sum(crowded_out(trial, model) for model in near if model.has("blip"))
