"""What terrain does for, or to, the models that stand by it or on it."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

import shapely

from bot.editions.attacks.toll import Toll
from bot.editions.datasheets.sheet import Weapon
from bot.editions.rules.modifiers import Modifier, Stat
from bot.editions.rules.moments import Moment
from bot.editions.rules.rule import Case, Deed, Rule
from bot.engine.scene import Terrain
from bot.engine.steps import Step
from bot.engine.wording import bold
from bot.games.battlezones.psychic.psykers import adepts
from bot.games.battlezones.terrain.cover import FOREST, PLANTS, REACTORS
from bot.games.battlezones.terrain.crossing import mishaps
from bot.games.battlezones.warzone import BOOK, Action, Warzone
from bot.tabletop.geometry import closest
from bot.tabletop.survey import Survey, inside, near, pieces_of, shapes
from bot.tabletop.units import Model, Unit

CONTAINERS = "munitorum-armoured-containers"
CONDUITS, REGULATORS = "thermic-plasma-conduits", "thermic-plasma-regulators"


class Spot(NamedTuple):
    """Within the `range` of its rule from certain pieces, or on them if the rule has none."""

    rule: str
    name: str
    keys: tuple[str, ...]
    title: str = ""

    def pieces(self, view: Warzone) -> list[Terrain]:
        return [p for p in pieces_of(view.ground, *self.keys) if self.title in ("", p.title)]

    def reach(self, view: Warzone) -> int:
        return int(view.entry(self.rule).figures.get("range", 0))

    def situation(self, view: Warzone) -> str:
        reach = self.reach(view)
        return f'within {reach}" of {self.name}' if reach else f"on top of {self.name}"

    def measure(self, view: Warzone, models: Sequence[Model]) -> Sequence[Model]:
        ground, reach = shapes(self.pieces(view)), self.reach(view)
        return near(ground, models, reach) if reach else inside(ground, models)

    def there(self, view: Warzone, unit: Unit, models: Sequence[Model] = ()) -> Sequence[Model]:
        """Those of these models, or of the whole unit."""
        models = () if unit.absent else models or unit.living
        measure = partial(self.measure, view, models)
        return view.table.found_among(models, self.situation(view), measure)


STATUE = Spot("imperial-statuary", "a statue", ("imperial-statuary",))
ELDRITCH = Spot("eldritch-ruin", "an Eldritch Ruin", ("eldritch-ruin",))
THICKET = Spot(FOREST, "Death World Forest", PLANTS)
VOLATILE = Spot("hazardous-cover", "Hazardous Cover", (REACTORS, CONDUITS, REGULATORS))
FUEL = Spot("fuel-pipes", "Fuel Pipes", ("fuel-pipes",))
GUN_DECK = Spot(CONTAINERS, "an Armed Container", (CONTAINERS,), "Armed Container")
ROOF = Spot(CONTAINERS, "a Container", (CONTAINERS,))
SPOTS = (STATUE, ELDRITCH, THICKET, VOLATILE, FUEL, GUN_DECK)


class Surroundings(Rule[Warzone], on=BOOK):
    def at(self, play: Action, moment: Moment) -> Iterator[Step]:
        battle = play.state
        if (moment.kind, battle.phase) == ("phase-end", "movement") or battle.ends_moves(moment):
            situations = (spot.situation(battle) for spot in SPOTS if spot.pieces(battle))
            yield Survey(side=battle.witness, situations=tuple(situations))
        elif moment.kind == "attacked" and moment.attack == "shot" and moment.other:
            _rupture(play, battle.units[moment.other], moment.saves)

    def modifiers(self, view: Warzone, stat: Stat, case: Case) -> Iterator[Modifier]:
        unit, striker = case.unit, [case.model] if case.model else []

        def by(spot: Spot, figure: str, sign: int = 1) -> Modifier:
            return Modifier(source=view.title(spot.rule), add=sign * view.figure(spot.rule, figure))

        if stat == "Ld" and STATUE.there(view, unit) and _is_imperial(view, unit):
            yield by(STATUE, "leadership_bonus")
        elif stat in ("psychic", "deny") and ELDRITCH.there(view, unit, adepts(view, unit)):
            yield by(ELDRITCH, "psychic_bonus")
        elif stat == "hit" and case.kind == "fight" and THICKET.there(view, unit, striker):
            yield by(THICKET, "hit_penalty", -1)
        elif stat == "cover" and len(ROOF.there(view, unit)) == unit.models:
            yield Modifier(source="on a Container", times=0)
        elif stat == "reach" and case.other and _is_barricaded(view, unit, case.other):
            yield Modifier(source="Barricade", becomes=view.figure("barricades", "fight_range"))

    def forbids(self, view: Warzone, deed: Deed, case: Case) -> str:
        unit, target = case.unit, case.other
        if deed != "charge" or not target or view.table.may(lambda: _can_reach(view, unit, target)):
            return ""
        return f"{unit.name} cannot climb up to {target.name}."

    def arms(self, view: Warzone, model: Model) -> Iterator[Weapon]:
        unit = view.units[model.unit]
        # The plainest have the least to give up.
        on_top = sorted(GUN_DECK.there(view, unit), key=lambda one: unit.profile_of(one).count)
        gunners = on_top[-view.figure(CONTAINERS, "firers") :] if on_top else ()
        if model.id in [one.id for one in gunners] and view.has(unit, "infantry"):
            yield _storm_bolter(view)


def _is_imperial(view: Warzone, unit: Unit) -> bool:
    """By its own keyword, or by its army's faction."""
    faction = view.forces[unit.seat].faction.lower() if unit.seat in view.forces else ""
    known = view.entry(STATUE.rule).play["factions"]
    return view.has(unit, "imperium") or (
        "chaos" not in faction and any(name in faction for name in known)
    )


def _can_reach(view: Warzone, unit: Unit, enemy: Unit) -> bool:
    level, own, theirs = view.ground.level, view.keywords(unit), view.keywords(enemy)
    return any(level(model.at, own) >= level(model.at, theirs) for model in enemy.living)


def _is_barricaded(view: Warzone, unit: Unit, enemy: Unit) -> bool:
    if not (walls := shapes(pieces_of(view.ground, "barricades"))):
        return False
    between = shapely.LineString([model.at for model in closest(unit.living, enemy.living)])
    return bool(shapely.intersects(between, walls).any())


def _storm_bolter(view: Warzone) -> Weapon:
    [profile] = view.entry(CONTAINERS).profiles
    stats, name = profile.stats, f"Container's {profile.name.lower()}"
    return Weapon(
        name=name,
        mount=name,
        kind="rapid fire",
        range=float(str(stats["Range"]).rstrip('"')),
        shots=str(stats["Type"]).split()[-1],
        strength=int(stats["S"]),
        ap=int(stats["AP"]),
        damage=str(stats["D"]),
        rules=("alone",),
    )


def _rupture(play: Action, unit: Unit, saves: Sequence[tuple[int, int]]) -> None:
    """One die for each very good save, however many hazards are near."""
    battle, toll, left = play.state, Toll(play), list(saves)
    for spot in (VOLATILE, FUEL) if battle.phase == "shooting" and unit.alive else ():
        enough = battle.figure(spot.rule, "save_total")
        risky = [
            s for s in left if s[1] >= enough and spot.there(battle, unit, [battle.model(s[0])])
        ]
        mishaps(toll, unit, spot.rule, len(risky))
        left = [save for save in left if save not in risky]
    if toll.lines:
        toll.close("terrain", f"Shots at {bold(unit.name)} struck its cover.")
