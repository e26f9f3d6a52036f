"""Stratagems that do something for one of a side's own units."""

from collections.abc import Iterator, Sequence
from typing import ClassVar

from bot.editions.rules.records import Lasting, MomentKind
from bot.engine.form import Form
from bot.engine.steps import Effect
from bot.engine.wording import bold, listed
from bot.games.battlezones.command.stratagems import Stratagem, was_offered
from bot.games.battlezones.warzone import Action, Warzone
from bot.tabletop.units import Unit


class Boon(Stratagem):
    until: MomentKind = "phase-end"
    # What everyone is told of the unit, with the entry's figures in braces.
    upshot: ClassVar[str]

    def suits(self, view: Warzone, unit: Unit) -> bool:
        raise NotImplementedError

    def effects(self, view: Warzone, unit: Unit, plain: Lasting) -> Iterator[Lasting]:
        yield plain

    def grant(self, play: Action, unit: Unit) -> None:
        self.grant_to_all(play, [unit])

    def grant_to_all(self, play: Action, units: Sequence[Unit]) -> None:
        battle = play.state
        for unit in units:
            battle.effects += self.effects(battle, unit, self._plain(battle, unit))
        names = listed(bold(unit.name) for unit in units)
        play.announce("boon", f"{names}: {battle.entry(self.key).fill(self.upshot)}.")

    def _plain(self, view: Warzone, unit: Unit) -> Lasting:
        return Lasting(source=view.title(self.key), key=self.key, unit=unit.id, until=self.until)

    def trial(self, view: Warzone, unit: Unit) -> Warzone:
        """The battle as it would be if the unit had this."""
        return view.model_copy(update={"effects": [*view.effects, self._plain(view, unit)]})

    def has(self, view: Warzone, unit: Unit) -> bool:
        return bool(view.lasts(self.key, unit))

    def candidates(self, view: Warzone, side: int) -> list[Unit]:
        return [unit for unit in view.on_table(side) if self.suits(view, unit)]

    def why_useless(self, view: Warzone, side: int) -> str:
        title = view.title(self.key)
        return "" if self.candidates(view, side) else f"No unit of yours can use {title} now."

    def pick(self, view: Warzone, side: int, form: Form) -> Unit:
        entry, units = view.entry(self.key), self.candidates(view, side)
        if was_offered(form) and not units[1:]:
            return units[0]
        text = "" if was_offered(form) else f"{entry.fill(entry.text)}\n"
        return form.choice("target", f"{text}For whom?", [unit.option() for unit in units])

    def ask(self, view: Warzone, side: int, form: Form) -> Effect:
        unit = self.pick(view, side, form)
        return lambda play: self.grant(play, unit)
