"""A daemon army's Warp Storm, rolled before the first token. Its table is in the codex."""

from collections.abc import Iterator

from bot.editions.rules.moments import Moment
from bot.editions.rules.rule import Rule
from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.state import Seat
from bot.engine.steps import Effect, Question, Step
from bot.engine.wording import bold
from bot.games.house_rules.battle import BOOK, Action, Fray

STORM = "warp-storm"


def daemonic_sides(view: Fray) -> list[int]:
    def is_daemonic(side: int) -> bool:
        forces = (view.forces.get(seat.id) for seat in view.seats_on(side))
        factions = " ".join(force.faction.casefold() for force in forces if force)
        named = any(view.has(unit, "warp storm") for unit in view.units_of(side))
        return named or "daemons" in factions or "demons" in factions

    return list(filter(is_daemonic, (0, 1)))


class Storms(Rule[Fray], on=BOOK):
    def at(self, play: Action, moment: Moment) -> Iterator[Step]:
        """The computer has no codex, so its opponent applies its storm."""
        for side in daemonic_sides(play.state) if moment.kind == "turn-start" else ():
            yield WarpStorm(side=play.state.spokesman(side), daemons=side)


class WarpStorm(Question, tag="hr.warp-storm"):
    daemons: int

    beside = ("adjust",)

    def run(self, play: Action) -> None:
        score = play.roll_figure(STORM, "dice", by=self.daemons)
        rolled = f"🌀 The Warp Storm roll of {play.state.side_name(self.daemons)} is {bold(score)}."
        play.announce(STORM, f"{rolled} Its result is in the daemons' codex.")
        play.ask(self)

    def task(self, view: Fray) -> str:
        return "apply the Warp Storm"

    def answer(self, view: Fray, seat: Seat, form: Form) -> Effect:
        prompt = (
            "Look the roll up in the daemons' codex, and apply it with Adjust. "
            "If it changes nothing, or you play without it, just draw the first token."
        )
        form.choice(
            "ready", prompt, [Option("pass", "Draw the first token", None, synonyms=("done",))]
        )
        return lambda play: play.announce(STORM, "The Warp Storm has passed.")
