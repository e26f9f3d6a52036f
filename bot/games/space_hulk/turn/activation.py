"""A side's turn: pick a model, move several, or end it."""

from functools import partial

from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.state import Seat
from bot.engine.steps import Effect, Question
from bot.games.space_hulk.actions.action import Action
from bot.games.space_hulk.actions.offers import actions
from bot.games.space_hulk.combat.melee import helpless
from bot.games.space_hulk.hulk import Deed, Game, Hulk, Model
from bot.games.space_hulk.maps.deck import FAR
from bot.games.space_hulk.moves.reactions import act
from bot.games.space_hulk.moves.routes import explore
from bot.games.space_hulk.points import budget, command_points, commands, own_points
from bot.games.space_hulk.turn.commanding import command, fire
from bot.games.space_hulk.turn.marching import marchers, several
from bot.games.space_hulk.turn.urges import sudden_urges
from bot.games.space_hulk.turn.verdict import judge
from bot.games.space_hulk.views.captions import model_option
from bot.games.space_hulk.views.picture import close_up
from bot.games.space_hulk.views.reports import primer

END, WATCH, SEVERAL = "pass", "watch", "several"


def able(view: Hulk, side: int) -> list[Model]:
    return [
        model
        for model in view.team(side)
        if not model.automatic
        and (model.at or model.entry)
        and not helpless(view, model)
        and not {"led-astray", "analysing"} & {*model.flags}
        and (not model.done or commands(view, side))
    ]


def front_first(view: Hulk, side: int, models: list[Model]) -> list[Model]:
    """The order in which they block nobody, after the one whose activation it is."""
    steps = view.way_ahead(side)
    return sorted(
        models, key=lambda m: (m.id != view.active, m.done, steps.get(view.where(m), FAR))
    )


def _free(view: Hulk, model: Model) -> bool:
    """Whether it can pay for any move or action."""
    points = budget(view, model)
    return any(explore(view, model, points)) or any(a.cost <= points for a in actions(view, model))


def _in_order(view: Hulk, side: int, models: list[Model]) -> list[Model]:
    """As a player is shown them: from the front, and those with no AP last."""
    steps = view.way_ahead(side)
    fresh = [model for model in front_first(view, side, models) if own_points(view, model)]
    spent = (model for model in models if model not in fresh)
    return [*fresh, *sorted(spent, key=lambda model: steps.get(view.where(model), FAR))]


def _who_acts(view: Hulk, side: int, models: list[Model]) -> str:
    if view.turn == 1 and view.active is None:
        return "\n".join(["Who acts?", *primer(view, side)])
    for model in models:
        if model.id == view.active and (left := own_points(view, model)):
            return f"Who acts? {model.label} loses its last {left} AP once another spends any."
    if any(own_points(view, model) for model in models):
        return "Who acts?"
    if any(command_points(view, model) for model in models):
        return "Nobody has AP left. Spend CP now, or keep them for the enemy's turn."
    return "Nobody has points left."


class Activate(Question, tag="sh.activate"):
    def run(self, play: Game) -> None:
        if judge(play):
            return
        if urges := sudden_urges(play.state, self.side):
            play.then(*urges, self)
        else:
            play.ask(self)

    def task(self, view: Hulk) -> str:
        return f"play turn {view.turn}"

    def answer(self, view: Hulk, seat: Seat, form: Form) -> Effect:
        models = able(view, self.side)
        if named := [m for m in models if m.label == form.answers.get("unit") and _free(view, m)]:
            # The form is run again for each field, and the whole list is slow to make.
            model = form.choice("unit", "Who acts?", [model_option(view, named[0])])
            return self._again(command(view, model, form))
        if "firer" in form.answers:
            return self._again(fire(view, models, form))
        options: list[Option[Model | str]] = [
            model_option(view, m, f"{m.label} can do nothing more." * (not _free(view, m)))
            for m in _in_order(view, self.side, models)
        ]
        if len(movers := marchers(view, models)) > 1:
            options.append(Option(SEVERAL, "Move several", SEVERAL))
        if any(_last_orders(view, model, watch=True) for model in models if model.profile.weapons):
            options.append(Option(WATCH, "Everyone else on overwatch, and end the turn", WATCH))
        options.append(Option(END, "End the turn", END, synonyms=("end", "done")))
        sketch = partial(close_up, view, [view.where(model) for model in (*models, *view.aboard())])
        chosen = form.choice("unit", _who_acts(view, self.side, models), options, sketch)
        if isinstance(chosen, Model):
            return self._again(command(view, chosen, form))
        if chosen == SEVERAL:
            return self._again(several(view, front_first(view, self.side, movers), form))
        fresh = (model for model in models if not model.done)
        ordered = sorted(fresh, key=lambda model: model.id != view.active)
        return lambda play: play.then(
            *(StandTo(model=m.id, watch=chosen == WATCH) for m in ordered)
        )

    def _again(self, effect: Effect) -> Effect:
        def then_again(play: Game) -> None:
            play.then(self)
            effect(play)

        return then_again


def _last_orders(hulk: Hulk, model: Model, watch: bool) -> list[Action]:
    """What its own AP could still buy: an analysis, or overwatch for others and then itself."""
    watch = watch and not model.stance
    kinds, points = ["analyse", *["order", "overwatch"] * watch], own_points(hulk, model)
    found = actions(hulk, model) if points and (watch or model.specialist) else []
    return [a for kind in kinds for a in found if a.kind == kind and a.cost <= points]


class StandTo(Deed, tag="sh.stand-to"):
    watch: bool

    def do(self, play: Game, model: Model) -> None:
        if orders := _last_orders(play.state, model, self.watch):
            play.then(self)
            act(play, model, orders[0])
