"""Stratagems that do something for one of a side's own units."""

from collections.abc import Iterator

from bot.editions.attacks.shooting import Shoot
from bot.editions.rules.moments import Moment
from bot.editions.rules.records import Lasting, MomentKind
from bot.engine.form import Form
from bot.engine.steps import Effect, Step
from bot.engine.wording import bold
from bot.games.battlezones.command.stratagems import Offer, Stratagem
from bot.games.battlezones.warzone import Action, Warzone
from bot.tabletop.units import Unit


class Boon(Stratagem):
    until: MomentKind = "phase-end"

    def suits(self, view: Warzone, unit: Unit) -> bool:
        raise NotImplementedError

    def effects(self, view: Warzone, unit: Unit, plain: Lasting) -> Iterator[Lasting]:
        yield plain

    def grant(self, play: Action, unit: Unit) -> None:
        play.state.effects += self.effects(play.state, unit, self._plain(play.state, unit))
        play.announce("boon", f"{bold(unit.name)} has {play.state.title(self.key)}.")

    def _plain(self, view: Warzone, unit: Unit) -> Lasting:
        return Lasting(source=view.title(self.key), key=self.key, unit=unit.id, until=self.until)

    def offer_for_range(self, view: Warzone, moment: Moment) -> Iterator[Step]:
        """The phase would pass over a unit that has a target only with this."""

        def needs_it(unit: Unit) -> bool:
            trial = view.model_copy(update={"effects": [*view.effects, self._plain(view, unit)]})
            why_not = Shoot(side=unit.side).why_not
            return bool(why_not(view, unit)) and not why_not(trial, unit)

        opens = (moment.kind, view.phase) == ("phase-start", "shooting")
        if opens and any(map(needs_it, self.candidates(view, view.active))):
            yield Offer(side=view.active, key=self.key)

    def has(self, view: Warzone, unit: Unit) -> bool:
        return bool(view.lasts(self.key, unit))

    def candidates(self, view: Warzone, side: int) -> list[Unit]:
        return [unit for unit in view.on_table(side) if self.suits(view, unit)]

    def why_useless(self, view: Warzone, side: int) -> str:
        title = view.title(self.key)
        return "" if self.candidates(view, side) else f"No unit of yours can use {title} now."

    def pick(self, view: Warzone, side: int, form: Form) -> Unit:
        entry, units = view.entry(self.key), self.candidates(view, side)
        return form.choice(
            "target", f"{entry.fill(entry.text)} For whom?", [u.option() for u in units]
        )

    def ask(self, view: Warzone, side: int, form: Form) -> Effect:
        unit = self.pick(view, side, form)
        return lambda play: self.grant(play, unit)
