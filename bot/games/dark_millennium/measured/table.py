"""The facts of the table, measured rather than asked for."""

from collections.abc import Sequence
from math import inf

import shapely

from bot.compendium.entry import Entry
from bot.engine.form import Form
from bot.engine.state import enemy_of
from bot.games.dark_millennium.battle import Battle
from bot.games.dark_millennium.measured import modifiers
from bot.games.dark_millennium.measured.modifiers import has, stat
from bot.games.dark_millennium.measured.powers import aims
from bot.games.dark_millennium.measured.powers.reach import least_force
from bot.games.dark_millennium.psychic.casts import Aim, Cast, InPlay
from bot.games.dark_millennium.table import Crowd, Fate, fate_of, minderz_of
from bot.tabletop import templates
from bot.tabletop.asking import setting_down
from bot.tabletop.geometry import gap_to, within
from bot.tabletop.table import MeasuredTable
from bot.tabletop.units import Model, Unit


class MeasuredBattleTable(MeasuredTable):
    def __init__(self, battle: Battle) -> None:
        self.battle = battle

    def characteristic(self, form: Form, unit: Unit, name: str) -> int:
        return stat(self.battle, (unit.living or unit.members)[0], name)

    def why_not_aim(self, caster: Unit, power: str) -> str:
        return aims.why_not(self.battle, caster, power)

    def least_force(self, caster: Unit, power: str) -> int:
        return least_force(self.battle, caster, power)

    def aim(self, form: Form, caster: Unit, power: str, force: int) -> Aim:
        return aims.ask(self.battle, form, caster, power, force)

    def rebound(self, form: Form, cast: Cast, distance: int) -> Aim | None:
        return aims.rebound(self.battle, cast, distance)

    def may_reach(self, one: InPlay, psykers: Sequence[Unit], reach: int) -> bool:
        near = one.area and one.area.model_copy(update={"radius": one.area.radius + reach})
        return any(near and templates.under(near, unit.living) for unit in psykers)

    def proviso(self, reach: int) -> str:
        return ""

    def greenskins_fought(self, form: Form) -> bool:
        return self.battle.greenskins_fought

    def crowd(self, form: Form, weirdboy: Unit, rule: Entry) -> Crowd | None:
        battle = self.battle
        units = (u for u in battle.on_table() if not (u.hidden or u.broken or u is weirdboy))
        near = within(weirdboy.living, [m for u in units for m in u.living], rule.number("within"))
        orks = sum(has(battle, model, "ork") for model in near)
        if orks > rule.number("some") or any(has(battle, model, "madboy") for model in near):
            return "many_orks"
        if orks:
            return "some_orks" if orks > rule.number("few") else "few_orks"
        return "gretchin" if any(has(battle, model, "gretchin") for model in near) else None

    def has_minderz(self, form: Form, warphead: Unit) -> bool:
        return any(model.alive for model in minderz_of(self.battle, warphead))

    def is_crewman(self, form: Form, target: Unit | None) -> bool:
        return bool(target and target.is_vehicle)

    def commanders_fate(self, form: Form, side: int) -> Fate:
        """With no single commander named, the dearest character among them leads."""
        enemies = self.battle.units_of(enemy_of(side))
        leader = max(
            enemies, key=lambda u: (u.commander, u.kind == "character", u.points), default=None
        )
        return fate_of(leader) if leader else "unharmed"

    def broke_through(self, form: Form, side: int) -> bool:
        zone = setting_down.zone(self.battle, enemy_of(side))
        raiders = filter(self._is_fit_to_raid, self.battle.standing(side))
        return any(zone.intersects(shapely.Point(model.at)) for model in raiders)

    def _is_fit_to_raid(self, model: Model) -> bool:
        unit = self.battle.unit_of(model)
        if unit.is_vehicle and not (unit.hurt or modifiers.is_damaged(self.battle, model)):
            return True
        squads = (one for one in (unit, *self.battle.passengers(unit)) if one.kind == "squad")
        return any(2 * squad.models > squad.size and not squad.broken for squad in squads)

    def holds_objective(self, form: Form, side: int, mission: Entry) -> bool:
        place = self.battle.objective_of(side).at
        own, enemy = (
            min((gap_to(model, place) for model in self.battle.standing(whose)), default=inf)
            for whose in (side, enemy_of(side))
        )
        return own <= mission.number("within") and own <= enemy

    def killed_in_melee(self, form: Form, side: int) -> int:
        battle = self.battle
        slain = (battle.model(one.model) for one in battle.casualties if one.in_melee_by == side)
        return sum(battle.unit_of(model).side != side for model in slain)

    def wrecks_near_home(self, form: Form, side: int, reach: int) -> int:
        battle = self.battle
        vehicles = (unit for unit in battle.units_of(enemy_of(side)) if unit.is_vehicle)
        wrecks = (m for unit in vehicles if unit.placed for m in unit.members if not m.alive)
        return sum(abs(side * battle.ground.depth - m.at.y) - m.radius <= reach for m in wrecks)
