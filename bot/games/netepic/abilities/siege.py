"""Siege robots and engineers give up their shooting to attack a building, or to clear mines."""

from collections.abc import Iterator
from functools import partial
from typing import Literal

from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.scene import Terrain
from bot.engine.state import Seat
from bot.engine.steps import Effect, Question
from bot.engine.wording import bold
from bot.games.netepic.abilities.circumstances import is_fighting
from bot.games.netepic.abilities.holding import Held, bearers, has
from bot.games.netepic.battle import Action, Epic
from bot.games.netepic.damage.harm import faces
from bot.games.netepic.modifiers import may
from bot.games.netepic.rules import Cue, Rule
from bot.games.netepic.terrain.buildings import batter, buildings, option
from bot.tabletop.asking.previews import Course
from bot.tabletop.survey import near, pieces_of, shapes, survey
from bot.tabletop.units import Model, Unit

MINEFIELDS = ("minefield", "dispersed-minefield")


def _workers(view: Epic, one: Held) -> list[Model]:
    return [model for model in view.units[one.bearer.unit].living if may(view, "fire", model)]


def _at_hand(view: Epic, one: Held, pieces: list[Terrain]) -> list[Terrain]:
    """On the players' own table, any may be."""
    if not (models := _workers(view, one)):
        return []
    return [p for p in pieces if not view.measured or near(shapes([p]), models, one.amount)]


def _work(view: Epic, form: Form, one: Held, piece: Terrain) -> Effect:
    unit = view.units[one.bearer.unit]
    prompt = f"How many are within {view.ground.length(one.amount)} of it?"
    hands = survey(view, form).count(
        "hands", prompt, unit, lambda _: near(shapes([piece]), _workers(view, one), one.amount)
    )

    def work(play: Action) -> None:
        play.state.troops[unit.id].fired = True
        (_attack if piece in buildings(view) else _clear)(play, one, piece, len(hands))

    return work


def _attack(play: Action, one: Held, piece: Terrain, hands: int) -> None:
    unit, rule = play.state.units[one.bearer.unit], one.entry
    play.announce("siege", f"{bold(unit.name)} attacked the {piece.name}.")
    for _ in range(hands):
        if piece in play.state.ground.terrain:
            batter(play, unit.side, piece, rule.number("works_on"), rule.number("building_tsm"))


def _clear(play: Action, one: Held, piece: Terrain, hands: int) -> None:
    battle, unit = play.state, play.state.units[one.bearer.unit]
    needed, dice = one.entry.number("works_on"), play.roll(hands, by=unit.side)
    tried = f"{bold(unit.name)} clears the {battle.ground.name_of(piece)} on {needed}+"
    if is_clear := any(die >= needed for die in dice):
        left = tuple(other for other in battle.ground.terrain if other != piece)
        battle.layout = battle.ground.changed(terrain=left)
    result = bold("It is gone." if is_clear else "It stays.")
    play.announce("siege", f"{tried}: {faces(dice, needed) or 'no dice'}. {result}")


class Sappers(Rule, key="assault-engineers"):
    def actions(
        self, view: Epic, form: Form, unit: Unit, instead_of: Literal["move", "fire"]
    ) -> Iterator[Option[Course]]:
        if not (instead_of == "fire" and (one := has(view, "sappers", unit))):
            return
        if is_fighting(view, unit):
            return
        jobs = {"Clear": pieces_of(view.ground, *MINEFIELDS), "Demolish": buildings(view)}
        for job, pieces in jobs.items():
            for piece in _at_hand(view, one, pieces):
                label = f"{job} the {view.ground.name_of(piece)}"
                yield Option(option(view, piece).key, label, partial(_work, view, form, one, piece))


class Sieges(Rule, key="colossus"):
    def at(self, play: Action, cue: Cue) -> None:
        if cue.moment == "close combat":
            units = dict.fromkeys(one.bearer.unit for one in bearers(play.state, "siege"))
            play.then(*(Siege(side=play.state.units[unit].side, unit=unit) for unit in units))


class Siege(Question, tag="ne.siege"):
    unit: int

    def _touched(self, view: Epic) -> list[Terrain]:
        unit, troops = view.units[self.unit], view.troops[self.unit]
        is_free = unit.present and not troops.fired and troops.order != "fall back"
        one = has(view, "siege", unit)
        return _at_hand(view, one, buildings(view)) if one and is_free else []

    def run(self, play: Action) -> None:
        if self._touched(play.state):
            play.ask(self)

    def task(self, view: Epic) -> str:
        return f"say whether {view.units[self.unit].name} attacks a building"

    def answer(self, view: Epic, seat: Seat, form: Form) -> Effect:
        unit = view.units[self.unit]
        prompt = (
            f"Does {bold(unit.name)} give up its shooting to attack a building that it touches?"
        )
        touched = [option(view, piece) for piece in self._touched(view)]
        piece = form.choice("building", prompt, [*touched, Option("pass", "No", None)])
        one = has(view, "siege", unit)
        return _work(view, form, one, piece) if one and piece else lambda play: None
