"""What a psychic power does once it has worked."""

from functools import partial

from bot.editions.attacks.toll import Toll
from bot.editions.datasheets.sheet import Power
from bot.editions.rules.modifiers import Modifiers
from bot.editions.rules.rule import Case
from bot.engine.form import Form
from bot.engine.scene import Arrow
from bot.engine.state import Seat
from bot.engine.steps import Effect, Fact
from bot.engine.wording import bold
from bot.games.battlezones.psychic import psykers
from bot.games.battlezones.warzone import Action, Warzone
from bot.tabletop.units import Unit


def reach(view: Warzone, unit: Unit, power: Power) -> tuple[float, Modifiers]:
    modifiers = view.modifiers("power range", Case(unit))
    return modifiers.on(power.range), modifiers


class Manifest(Fact, tag="bz.manifest"):
    """The bot applies a Smite. Any other power it shows, for the players to apply."""

    unit: int
    power: Power
    total: int = 0
    target: int | None = None
    # It is taking effect for a second time.
    again: bool = False

    def task(self, view: Warzone) -> str:
        return f"aim {self.power.name}"

    def answer(self, view: Warzone, seat: Seat, form: Form) -> Effect:
        unit = view.units[self.unit]
        if not (unit.present and psykers.gift(view, unit)):
            return lambda play: None
        if not self.power.mortal_wounds:
            return partial(self._show, unit)
        if self.target and view.units[self.target].present:
            return partial(self._smite, unit, view.units[self.target])
        return partial(self._smite, unit, ask_victim(view, form, unit, self.power))

    def _show(self, unit: Unit, play: Action) -> None:
        distance, modifiers = reach(play.state, unit, self.power)
        lines = [f"{bold(self.power.name)} takes effect. Apply it with /adjust.", self.power.text]
        lines += [f'Its range is now {distance:g}"{modifiers}.'] * bool(modifiers and distance)
        if repeats := play.state.modifiers("effects", Case(unit)):
            lines.append(f"It takes effect more than once{repeats}.")
        play.announce("manifested", "\n".join(filter(None, lines)))

    def _smite(self, unit: Unit, target: Unit | None, play: Action) -> None:
        battle, power, toll = play.state, self.power, Toll(play, unit)
        if not target:
            play.announce("manifested", f"{power.name} found no enemy in range and sight.")
            return
        repeats = battle.modifiers("effects", Case(unit))
        if repeats.on(1) > 1 and not self.again:
            play.then(self.model_copy(update={"again": True}))
        surges = power.surge_wounds and self.total >= battle.figure("smite", "boosted_needs")
        cause = bold(power.name) + (f" again{repeats}" if self.again else "")
        toll.mortal(target, power.surge_wounds if surges else power.mortal_wounds, cause)
        battle.table.draw(play, Arrow(kind="shot", path=(unit.at, target.at), side=unit.side))
        toll.close("manifested", "")


def ask_victim(view: Warzone, form: Form, unit: Unit, power: Power) -> Unit | None:
    distance = reach(view, unit, power)[0]
    prompt = f'Which is the nearest enemy that {bold(unit.name)} sees within {distance:g}"?'
    return view.table.one_of(form, prompt, view.table.nearest(unit, distance), "None of them")
