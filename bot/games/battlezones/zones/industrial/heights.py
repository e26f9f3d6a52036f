"""Height Advantage, Grappling Hooks and Long Bomb."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from bot.editions.datasheets.sheet import Weapon
from bot.editions.rules.modifiers import Modifier, Stat
from bot.editions.rules.moments import Moment
from bot.editions.rules.rule import Case, Deed, Rule
from bot.engine.steps import Step
from bot.games.battlezones.command.boons import Boon
from bot.games.battlezones.terrain.nearby import Spot
from bot.games.battlezones.terrain.tables import OfferTables
from bot.games.battlezones.warzone import BOOK, Action, Warzone
from bot.games.battlezones.zones.industrial.firing import BeforeFiring
from bot.tabletop.ground.layout import ready_made
from bot.tabletop.movement.routes import Going
from bot.tabletop.survey import Survey
from bot.tabletop.units import Model, Unit

ZONE, HEIGHT = "battlezones/industrial-worlds", "height-advantage"
UPSTAIRS = Spot(HEIGHT, "a Sector Mechanicus structure", ("sector-mechanicus",))


def has_height(view: Warzone, model: Model, target: Unit) -> bool:
    unit = view.units[model.unit]

    def is_high_enough() -> bool:
        level = view.ground.level
        below = max(level(one.at, view.keywords(target)) for one in target.living)
        return level(model.at, view.keywords(unit)) - below >= view.figure(HEIGHT, "height")

    # Players say only who is upstairs, so a target that they have named is not below.
    is_level = view.was_found(target, UPSTAIRS.situation(view))
    return (
        bool(UPSTAIRS.there(view, unit, [model]))
        and not is_level
        and view.table.may(is_high_enough)
    )


def own_arms(view: Warzone, models: Sequence[Model]) -> list[Weapon]:
    return [w for model in models for w in view.sheets[model.unit].arms(view.profile(model))]


class HeightAdvantage(Rule[Warzone], on=ZONE):
    def at(self, play: Action, moment: Moment) -> Iterator[Step]:
        battle = play.state
        if moment.kind == "battle-start" and not UPSTAIRS.pieces(battle):
            tables = [ready_made(BOOK)["manufactorum"]]
            yield OfferTables(side=battle.witness, lacking="Sector Mechanicus", tables=tables)
        elif (moment.kind, battle.phase) == ("phase-end", "movement"):
            yield Survey(side=battle.witness, situations=(UPSTAIRS.situation(battle),))

    def modifiers(self, view: Warzone, stat: Stat, case: Case) -> Iterator[Modifier]:
        if stat == "cover" and case.attacker and has_height(view, case.attacker, case.unit):
            yield Modifier(source=view.title(HEIGHT), times=0)

    def conditions(self, view: Warzone) -> Iterator[str]:
        yield view.title("industrial-worlds")


class GrapplingHooks(Boon, on=ZONE):
    key, phases, until = "grappling-hooks", ("movement",), "turn-end"
    opens_movement = True
    upshot = "climbing costs no movement in this turn"

    def suits(self, view: Warzone, unit: Unit) -> bool:
        return view.has(unit, "infantry") and not view.conduct(unit).pace

    def going(self, view: Warzone, unit: Unit, going: Going) -> Going:
        return replace(going, nimble=True) if self.has(view, unit) else going


class LongBomb(BeforeFiring, on=ZONE):
    key, in_overwatch = "long-bomb", False
    upshot = "grenades thrown from above have range ×{multiplier} in this phase"

    def _grenades(self, view: Warzone, unit: Unit, models: Sequence[Model] = ()) -> list[Weapon]:
        arms = own_arms(view, UPSTAIRS.there(view, unit, models))
        return [weapon for weapon in arms if weapon.kind == "grenade"]

    def is_equipped(self, view: Warzone, unit: Unit) -> bool:
        return bool(self._grenades(view, unit))

    def arms(self, view: Warzone, model: Model) -> Iterator[Weapon]:
        unit = view.units[model.unit]
        for grenade in self._grenades(view, unit, [model]) if self.has(view, unit) else ():
            further = grenade.range * view.figure(self.key, "multiplier")
            name, rules = f"{grenade.name} ({view.title(self.key)})", (*grenade.rules, self.key)
            yield grenade.model_copy(update={"name": name, "range": further, "rules": rules})

    def forbids(self, view: Warzone, deed: Deed, case: Case) -> str:
        if not (deed == "target" and case.other and case.weapon and self.key in case.weapon.rules):
            return ""
        is_above = any(has_height(view, model, case.other) for model in case.unit.living)
        return "" if is_above else f"{case.other.name} is not far enough below."
