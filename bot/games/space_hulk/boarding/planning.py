"""Before the game: choosing the mission."""

from collections.abc import Sequence

from bot.compendium.books import Book
from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.state import Seat
from bot.engine.steps import Effect
from bot.engine.wording import bold
from bot.games.space_hulk.hulk import Game, Hulk
from bot.games.space_hulk.maps.generator import GENERATED, generate
from bot.games.space_hulk.maps.missions import Mission, bundled, read_mission

LAST_SEED, SEEDS = 999_999, (1, 2, 3, 4)


def equip(play: Game, packs: Sequence[Book]) -> None:
    entries = (entry for pack in packs for entry in pack.entries.values())
    play.state.uploaded = [read_mission(entry) for entry in entries if "map" in entry.play]


def mission_of(view: Hulk) -> Mission:
    """With any settings changed since it was chosen."""
    keys = (entry.key for entry in bundled() if entry.id == view.mission.id)
    return next((read_mission(view.entry(key)) for key in keys if not view.started), view.mission)


def choose_mission(view: Hulk, seat: Seat, form: Form) -> Effect:
    options: list[Option[Mission | None]] = [
        Option(mission.id, mission.title, mission, _summary(mission))
        for mission in (*(read_mission(view.entry(e.key)) for e in bundled()), *view.uploaded)
    ]
    options.append(Option(GENERATED, view.title(GENERATED), None, "from a seed"))
    mission = form.choice("mission", "Which mission?", options) or generate(
        form.number("seed", "Any number. The same seed gives the same hulk.", 1, LAST_SEED, SEEDS),
        view.entry(GENERATED),
    )

    def choose(play: Game) -> None:
        play.state.mission = mission
        boarders = view.side_name(view.boarders)
        text = f"{seat.name} chose {bold(mission.title)}: {boarders} must {task_of(mission)}."
        play.announce("mission", text, shows_board=True)

    return choose


def task_of(mission: Mission) -> str:
    return f"{mission.objective} the objective within {mission.turns} turns"


def _summary(mission: Mission) -> str:
    """The forces go by their keys, as their titles would not fit on a phone's button."""
    sides = (key.replace("-", " ").title() for key in (mission.boarders, mission.defenders))
    return f"{' v '.join(sides)}, {mission.objective}"
