"""The boarders rearrange their line."""

from functools import partial

from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.scene import Square
from bot.engine.state import Seat
from bot.engine.steps import Effect, Question
from bot.games.space_hulk.hulk import Game, Hulk, Model
from bot.games.space_hulk.maps.compass import FACINGS, name
from bot.games.space_hulk.views.captions import model_option
from bot.games.space_hulk.views.picture import close_up


class Deploy(Question, tag="sh.deploy"):
    """The boarders stand in a line already, which their player may change."""

    def run(self, play: Game) -> None:
        if play.state.team(self.side):
            play.ask(self)

    def task(self, view: Hulk) -> str:
        return "deploy"

    def answer(self, view: Hulk, seat: Seat, form: Form) -> Effect:
        team = sorted(view.team(self.side), key=lambda model: view.deck.to_objective[model.square])
        options: list[Option[Model | None]] = [model_option(view, model) for model in team]
        options.append(Option("pass", "Deployed", None, synonyms=("done", "end")))
        zone = view.deck.zone(len(team))
        sketch = partial(close_up, view, zone)
        model = form.choice("unit", "Move anyone before the start?", options, sketch)
        if not model:
            return lambda play: None
        others = {other.square: other for other in team if other.id != model.id}
        places: list[Option[Square | None]] = [
            Option(name(s), name(s), s, f"swap with {others[s].label}" if s in others else "")
            for s in zone
            if s in others or s not in view.occupants()
        ]
        places.append(Option(name(model.square), "Turn on the spot", model.square))
        unnamed = not (model.specialist or any(other.has("mission-specialist") for other in team))
        if unnamed and view.mission.objective == "analyse" and not model.has("tracking"):
            places.insert(0, Option("specialist", "Make it the Mission Specialist", None))
        square = form.choice("to", f"Where does {model.name} stand?", places, sketch)
        already = f"{model.label} stands so already."
        ways = [
            Option(
                word, word.title(), way, "", already * ((square, way) == (model.at, model.facing))
            )
            for way, word in FACINGS.items()
        ]
        way = form.choice("facing", "Facing which way?", ways) if square else model.facing

        def deploy(play: Game) -> None:
            play.then(self)
            if not square:
                for other in team:
                    other.specialist = other.id == model.id
                play.announce("specialist", f"{model.name} is the Mission Specialist.")
                return
            if rival := others.get(square):
                rival.at, rival.facing = model.at, model.facing
            model.at, model.facing = square, way
            text = f"{model.name} stands at {name(square)}, facing {FACINGS[way]}."
            play.announce("deployed", text, shows_board=True)

        return deploy
