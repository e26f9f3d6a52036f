"""What follows each action: blips come into sight, command points are spent, overwatch fires."""

from functools import partial

from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.state import Seat, enemy_of
from bot.engine.steps import Effect, Question, Step
from bot.games.space_hulk.actions.action import Action, perform
from bot.games.space_hulk.actions.offers import actions
from bot.games.space_hulk.combat.melee import helpless
from bot.games.space_hulk.combat.overwatch import Overwatch
from bot.games.space_hulk.hulk import Game, Hulk, Model
from bot.games.space_hulk.maps.compass import FACINGS, name
from bot.games.space_hulk.moves.ground import Stride
from bot.games.space_hulk.moves.routes import routes
from bot.games.space_hulk.moves.strides import FreeShot, destination, includes_shot, take
from bot.games.space_hulk.points import betray, command_points, commands
from bot.games.space_hulk.unseen.blips import Spot
from bot.games.space_hulk.unseen.sight import spotters
from bot.games.space_hulk.views.captions import model_option
from bot.games.space_hulk.views.picture import close_up, scene

# Those with something to do that takes no command points.
FREE_TO_REACT = {"cloak", "litanies-of-faith", "quick-switch"}


def aftermath(model: Model, moved: bool = False) -> list[Step]:
    react = React(side=enemy_of(model.side), actor=model.id)
    return [Spot(), react, Overwatch(model=model.id, moved=moved)]


def _strides(view: Hulk, model: Model, points: int) -> list[Stride]:
    """Each single step or turn. Out of its turn, even a free one costs a point."""
    found = routes(view, model.model_copy(update={"done": False}), points) if points else {}
    single = (route.strides[0] for route in found.values() if len(route.strides) == 1)
    return [stride._replace(cost=stride.cost or 1) for stride in single]


class React(Question, tag="sh.react"):
    """One action for command points, after an enemy action that somebody saw."""

    actor: int

    def run(self, play: Game) -> None:
        hulk = play.state
        actor = hulk.models.get(self.actor)
        if actor and commands(hulk, self.side) and not hulk.achieved and spotters(hulk, actor):
            play.ask(self)

    def task(self, view: Hulk) -> str:
        return "spend command points or not"

    def answer(self, view: Hulk, seat: Seat, form: Form) -> Effect:
        able = [m for m in view.aboard(self.side) if not (m.automatic or helpless(view, m))]
        options: list[Option[Model | None]] = [
            model_option(view, model)
            for model in able
            if command_points(view, model) or model.profile.unit.traits & FREE_TO_REACT
        ]
        sketch = partial(scene, view)
        prompt = f"{view.models[self.actor].name} acted in sight. Who answers with command points?"
        model = form.choice("unit", prompt, [*options, Option("pass", "Nobody", None)], sketch)
        if not model:
            return lambda play: None
        points = command_points(view, model)
        affordable = (action for action in actions(view, model) if action.cost <= points)
        deeds = [action for action in affordable if action.cost or action.calm or action.unnoticed]
        choices: list[Option[Action | Stride | None]] = [
            Option(a.key, a.label, a, a.summary(view, model), featured=True) for a in deeds
        ]
        steps = _strides(view, model, points)
        for step in steps:
            label = f"{name(step.to)} {FACINGS[step.facing]}"
            choices.append(Option(label, label, step, f"{step.cost} CP"))
        prompt = "Which action?" + " It ends the analysis." * ("analysing" in model.flags)
        sketch = partial(close_up, view, [model.square, *(step.to for step in steps)])
        deed = form.choice("to", prompt, [*choices, Option("pass", "Nothing", None)], sketch)
        may_fire = isinstance(deed, Stride) and includes_shot(model, deed)
        fires = may_fire and form.whether("fire", "Fire at the nearest enemy as part of it?")

        def react(play: Game) -> None:
            if isinstance(deed, Action):
                # Uncloaking and the Litanies are no action, so the reaction is still to be made.
                play.then(*[Spot(), self] * deed.unnoticed)
                perform(play, model, deed)
            elif deed:
                play.announce("moved", f"{model.name} reacts: {destination(model, deed)}.")
                play.then(Spot(), FreeShot(model=model.id, ordered=True))
                take(play, model, deed)
                model.free_shot = fires
            if deed and deed.cost:
                betray(play, f"{model.label} could react")
                play.state.reacted = model.id
                play.state.news += not (isinstance(deed, Action) and deed.calm)

        return react


def act(play: Game, model: Model, action: Action) -> None:
    play.then(*([Spot()] if action.unnoticed else aftermath(model)))
    perform(play, model, action)
