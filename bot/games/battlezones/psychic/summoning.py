"""The units that a battlezone gives to a player."""

from functools import cache
from importlib.resources import files

from bot.editions import mustering
from bot.editions.datasheets.conversion import MOST_UNITS, army_of
from bot.editions.datasheets.sheet import Datasheet
from bot.editions.movement.reserves import SetDown
from bot.editions.reports import characteristics
from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.scene import Point
from bot.engine.state import Seat
from bot.engine.steps import Effect, Question
from bot.engine.wording import bold
from bot.games.battlezones.warzone import BOOK, Action, Warzone
from bot.tabletop.rosters import typed


@cache
def daemons() -> dict[str, Datasheet]:
    roster = typed.read(files("data").joinpath(BOOK, "daemons.txt").read_text("utf-8"))
    return {one.name: one.model_copy(update={"warlord": False}) for one in army_of(roster, 8).units}


def squad_of(sheet: Datasheet, models: int) -> Datasheet:
    """From the datasheet of one model."""
    profiles = (sheet.profiles[0].model_copy(update={"count": models}),)
    parts = {"kind": "squad", "profiles": profiles, "points": sheet.points * models}
    return sheet.model_copy(update=parts)


class Summon(Question, tag="bz.summon"):
    """The entry names the units to choose from, and has the figures for where one goes."""

    key: str
    # Where the psyker stood, if it takes his place.
    near: Point | None = None

    def run(self, play: Action) -> None:
        if len(play.state.units_of(self.side)) < MOST_UNITS:
            play.ask(self)
        else:
            play.announce(
                "summoned", f"Nothing is summoned: a side has {MOST_UNITS} units at most."
            )

    def task(self, view: Warzone) -> str:
        names = view.entry(self.key).play["summons"]
        return f"set up {'daemons' if names[1:] else f'a {names[0]}'}"

    def _choose(self, view: Warzone, form: Form) -> Datasheet:
        entry = view.entry(self.key)
        sheets = [daemons()[name] for name in entry.play["summons"]]
        options = [
            Option(f"d{n}", one.name, one, characteristics(view, one.profiles[0]))
            for n, one in enumerate(sheets)
        ]
        sheet = form.choice("play", "Which do you summon?", options) if sheets[1:] else sheets[0]
        return squad_of(sheet, entry.number("models")) if "models" in entry.figures else sheet

    def answer(self, view: Warzone, seat: Seat, form: Form) -> Effect:
        entry, sheet = view.entry(self.key), self._choose(view, form)
        # It joins the real battle only once it has a place.
        units = {number: unit.model_copy() for number, unit in view.units.items()}
        trial = view.model_copy(update={"units": units, "sheets": dict(view.sheets)})
        unit = mustering.enlist(trial, sheet, self.side, seat)
        placing = SetDown(
            side=self.side,
            unit=unit.id,
            clear_of=entry.number("enemy_gap"),
            near=self.near,
            within=entry.number("summon_range") if self.near else 0,
            landmark="the psyker",
        )
        bounds, where = placing.bounds(trial), placing.where(trial)
        if not (march := trial.table.set_down(form, unit, bounds, where, "Do without")):
            return lambda play: play.announce("summoned", f"{seat.name} did without {sheet.name}.")

        def summon(play: Action) -> None:
            stats = characteristics(view, sheet.profiles[0])
            play.announce("summoned", f"{seat.name} gained {bold(unit.name)}: {stats}.")
            placing.arrive(mustering.enlist(play.state, sheet, self.side, seat), march, play)

        return summon
