"""The Book of Salvation, which lies where its bearer fell until his chapter recovers it."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Literal

from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.scene import Marker
from bot.engine.state import enemy_of
from bot.engine.steps import Step
from bot.engine.wording import bold
from bot.games.netepic.abilities.holding import Held, borne, tags
from bot.games.netepic.battle import Action, Epic
from bot.games.netepic.moves import strides
from bot.games.netepic.records import Deed, Order, Stat
from bot.games.netepic.rules import Case, Cue, Modifier, Rule
from bot.tabletop.asking.previews import Course, at_once
from bot.tabletop.geometry import gap_to
from bot.tabletop.units import Unit

BOOK = "Book of Salvation"


def _lost(view: Epic, side: int) -> Iterator[Held]:
    for model in map(view.model, view.feats.relics):
        if view.units[model.unit].side == side:
            yield from borne(view, model, "relic")


def _sought_by(view: Epic, unit: Unit) -> Held | None:
    chapter = view.card_of(unit).card.faction
    own = (one for one in _lost(view, unit.side) if chapter in tags(view, one.bearer))
    return next(own, None)


def _maddening(view: Epic, unit: Unit | None) -> Held | None:
    is_troops = unit and view.feats.relics and view.kind(unit) == "infantry"
    return _sought_by(view, unit) if unit and is_troops else None


class Relics(Rule, key="special-characters"):
    def at(self, play: Action, cue: Cue) -> None:
        battle, unit = play.state, play.state.units.get(cue.unit or 0)
        if cue.moment == "casualties":
            for model in map(battle.model, cue.models):
                if borne(battle, model, "relic"):
                    carrier = battle.units.get(battle.troops[model.unit].aboard or 0)
                    model.at = carrier.at if carrier else model.at
                    battle.feats.relics.append(model.id)
                    play.announce("ability", f"The {bold(BOOK)} lies where he fell.")
        elif cue.moment in ("halted", "charged") and battle.measured and unit and unit.present:
            one = _sought_by(battle, unit)
            if one and any(gap_to(m, one.bearer.at) <= one.bearer.radius for m in unit.living):
                play.then(Recover(unit=unit.id))

    def actions(
        self, view: Epic, form: Form, unit: Unit, instead_of: Literal["move", "fire"]
    ) -> Iterator[Option[Course]]:
        is_told = instead_of == "move" and not view.measured
        if is_told and _sought_by(view, unit) and strides.can_set_off(view, unit):
            recover = partial(strides.go_unseen, unit, Recover(unit=unit.id))
            yield Option("recover", f"Moved, and reached the {BOOK}", at_once(recover))

    def orders(self, view: Epic, unit: Unit, usual: Sequence[Order]) -> Sequence[Order]:
        return ("charge",) if _maddening(view, unit) else usual

    def modifiers(self, view: Epic, stat: Stat, case: Case) -> Iterator[Modifier]:
        if stat == "caf" and (one := _maddening(view, case.unit)):
            yield Modifier(BOOK, one.entry.number("caf_bonus"))

    def forbids(self, view: Epic, deed: Deed, case: Case) -> str:
        if deed == "test morale" and case.unit and _maddening(view, case.unit):
            return f"{case.unit.name} needs no morale test while the {BOOK} is lost."
        return ""

    def points(self, view: Epic, side: int) -> Iterator[Modifier]:
        for one in _lost(view, enemy_of(side)):
            yield Modifier(f"The {BOOK} is lost", one.entry.number("book_vp"))

    def drawn(self, view: Epic) -> Iterator[Marker]:
        for model in map(view.model, view.feats.relics):
            yield Marker(
                kind="counter", at=model.at, label="Book", side=view.units[model.unit].side
            )


class Recover(Step, tag="ne.recover"):
    unit: int

    def run(self, play: Action) -> None:
        unit = play.state.units[self.unit]
        if unit.present and (one := _sought_by(play.state, unit)):
            play.state.feats.relics.remove(one.bearer.id)
            play.announce("ability", f"{bold(unit.name)} recovered the {BOOK}.")
