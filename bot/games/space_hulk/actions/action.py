"""An action, and what taking any one does to the model that takes it."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

from bot.games.space_hulk.combat.guns import Aim
from bot.games.space_hulk.hulk import Game, Hulk, Model
from bot.games.space_hulk.points import pay, price


@dataclass(frozen=True)
class Action:
    key: str
    label: str
    cost: int
    do: Callable[[Game], None]
    aim: Aim | None = None
    # It leaves overwatch and guard as they are.
    calm: bool = False
    # It is no action of its own, so the enemy cannot answer it.
    unnoticed: bool = False
    # Its odds and dangers in a few words, worked out only when a player is shown it.
    notes: Callable[[], Iterable[str]] = tuple

    @property
    def kind(self) -> str:
        return self.key.partition(":")[0]

    def summary(self, view: Hulk, model: Model) -> str:
        return " · ".join((price(view, model, self.cost), *self.notes()))


Offers = Iterator[Action]


def perform(play: Game, model: Model, action: Action) -> None:
    pay(play.state, model, action.cost)
    move_on(play.state, model.side)
    if not action.calm:
        stir(model)
    if not action.aim:
        model.missed = ""
    if action.cost and not model.has("massive"):
        model.turns_made = 0
    action.do(play)
    model.run_up, model.aiming = 0, action.key == "aim"


def move_on(hulk: Hulk, side: int) -> None:
    """A step's shot is part of that step, so it is lost once anyone does anything else."""
    for model in hulk.team(side):
        model.free_shot = False


def stir(model: Model) -> None:
    """Acting ends overwatch, guard, an analysis and a hold on a captive."""
    model.stance = ""
    model.drop("analysing")
    if model.has("mancatcher"):
        model.fixed_on = None
