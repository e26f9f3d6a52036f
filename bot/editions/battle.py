"""A battle of 7th or 8th edition. Each game subclasses it, and names its book."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any, ClassVar, Self

from bot.editions.datasheets.sheet import Datasheet, Weapon
from bot.editions.edition import EDITIONS, Edition
from bot.editions.rules.modifiers import NO_SAVE, Modifiers, Stat
from bot.editions.rules.records import Award, Conduct, Force, Lasting
from bot.editions.rules.rule import RULES, Case, Deed, Rule
from bot.editions.tables.table import TABLES, Table
from bot.engine.play import Play
from bot.engine.scene import Scene, Shape, Traces
from bot.tabletop.battlefield import Battlefield
from bot.tabletop.ground.pieces import Keywords
from bot.tabletop.modes import MEASURED
from bot.tabletop.movement.routes import Going
from bot.tabletop.sighting.sight import cover
from bot.tabletop.units import Model, Unit

# The side of the units that the bot plays, which are everyone's enemy.
NEUTRAL = 2
IDLE = Conduct()
LOOKS: dict[str, Shape] = {
    "walker": "walker",
    "monster": "walker",
    "biker": "bike",
    "flyer": "aircraft",
    "skimmer": "skimmer",
}


def has_hull(unit: Unit) -> bool:
    """A vehicle of 7th edition, whose wounds are called hull points."""
    return "Front" in unit.profiles[0].stats


class Battle(Battlefield):
    # What the game calls one go for every unit.
    round_word: ClassVar[str] = "round"
    neutral_name: ClassVar[str] = "The bot"

    # By seat.
    forces: dict[int, Force] = {}
    # The rest are by unit.
    sheets: dict[int, Datasheet] = {}
    conducts: dict[int, Conduct] = {}
    # The transport that each passenger is in.
    aboard: dict[int, int] = {}

    round: int = 0
    first: int = 0
    active: int = 0
    phase: str = ""
    effects: list[Lasting] = []
    awards: list[Award] = []
    # The units that have been destroyed, in order.
    kills: list[int] = []

    # Who fights whom, on the players' own table.
    melees: list[tuple[int, int]] = []

    @property
    def table(self) -> Table:
        return TABLES[self.mode or MEASURED](self)

    @property
    def edition(self) -> Edition:
        return EDITIONS[self.book]

    @property
    def moment(self) -> str:
        if not self.round:
            return "Deployment" if self.started else "Mustering"
        if self.finished:
            return f"The end of {self.round_word} {self.round}"
        phase = f", {self.phase}" if self.phase else ""
        return f"{self.round_word.capitalize()} {self.round}: {self.side_name(self.active)}{phase}"

    @property
    def witness(self) -> int:
        """The side to ask about the table."""
        return self.spokesman(self.first if self.active == NEUTRAL else self.active)

    def in_force(self) -> Iterable[str]:
        """The keys of the entries whose rules apply just now."""
        return [effect.key for effect in self.effects if effect.key]

    @property
    def rules(self) -> list[Rule[Self]]:
        ids = (self.book, *(f"{self.book}/{key}" for key in dict.fromkeys(self.in_force())))
        return [rule for one in ids for rule in RULES.get(one, ())]

    def modifiers(self, stat: Stat, case: Case) -> Modifiers:
        found = [one for rule in self.rules for one in rule.modifiers(self, stat, case)]
        found += (e.modifiers[stat] for e in self.effects if stat in e.modifiers and e.is_on(case))
        return Modifiers(found)

    def why_not(self, deed: Deed, case: Case) -> str:
        for effect in self.effects:
            if deed in effect.bans and effect.is_on(case):
                return f"{case.unit.name} cannot {deed}: {effect.source}."
        return next(filter(None, (rule.forbids(self, deed, case) for rule in self.rules)), "")

    def remarks(self, deed: Deed, case: Case) -> list[str]:
        return [line for rule in self.rules for line in rule.remarks(self, deed, case)]

    def prompts(self, side: int) -> list[str]:
        lines = (line for rule in self.rules for line in rule.prompts(self, side))
        return [*lines, *self.table.cautions()]

    def lasts(self, key: str, unit: Unit | None = None) -> list[Lasting]:
        """The effects of this entry: all of them, or those on a unit."""
        return [e for e in self.effects if e.key == key and (not unit or e.is_on(Case(unit)))]

    def printed(self, model: Model, stat: str) -> int:
        """A characteristic before any modifier, by the damage table if there is one."""
        stats = self.sheets[model.unit].stats(self.profile(model), model.wounds)
        return stats.get(stat) or (NO_SAVE if stat in ("Sv", "Inv") else 0)

    def stat(self, model: Model, stat: Stat) -> float:
        modifiers = self.modifiers(stat, Case(self.units[model.unit], model=model))
        return max(0, modifiers.on(self.printed(model, stat)))

    def arms(self, model: Model) -> list[Weapon]:
        lent = (weapon for rule in self.rules for weapon in rule.arms(self, model))
        return [*self.sheets[model.unit].arms(self.profile(model)), *lent]

    def has(self, unit: Unit, *traits: str) -> bool:
        """Any of these."""
        return any(trait in profile.traits for profile in unit.profiles for trait in traits)

    def keywords(self, unit: Unit) -> Keywords:
        return frozenset(trait for profile in unit.profiles for trait in profile.traits)

    def conduct(self, unit: Unit) -> Conduct:
        return self.conducts.get(unit.id, IDLE)

    def note(self, unit: Unit, **deeds: object) -> None:
        self.conducts[unit.id] = self.conduct(unit).model_copy(update=deeds)

    def passengers(self, transport: Unit) -> list[Unit]:
        riding = (self.units[unit] for unit, ride in self.aboard.items() if ride == transport.id)
        return [unit for unit in riding if unit.alive]

    def score(self, side: int) -> int:
        return sum(award.points for award in self.awards if award.side == side)

    def side_name(self, side: int) -> str:
        return self.neutral_name if side == NEUTRAL else super().side_name(side)

    def cover(self, firer: Model, target: Unit) -> str:
        """The terrain that gives a unit cover from this model, measured. Empty if none does."""
        keywords = self.keywords(target)
        sheltered = all(cover(self.ground, m.at, firer.at, keywords) for m in target.living)
        return "terrain" if sheltered else ""

    def going(self, movers: Sequence[Model]) -> Going:
        unit = self.units[movers[0].unit]
        going = replace(super().going(movers), airborne=self.has(unit, "fly"))
        for rule in self.rules:
            going = rule.going(self, unit, going)
        return going

    def lasting(self) -> Traces:
        marks = (mark for rule in self.rules for mark in rule.marks(self))
        return Traces.of(*self.objectives(), *marks)

    def conditions(self) -> tuple[str, ...]:
        return tuple(words for rule in self.rules for words in rule.conditions(self))

    def condition(self, unit: Unit) -> str:
        return ", ".join(self._conditions_of(unit)) if unit.alive else unit.lost_word

    def _conditions_of(self, unit: Unit) -> Iterator[str]:
        if unit.models < unit.size:
            yield f"{unit.models} of {unit.size}"
        if unit.size == 1 and unit.members[0].wounds < unit.profiles[0].stats.get("W", 1):
            yield f"{'HP' if has_hull(unit) else 'W'}{unit.members[0].wounds}"
        if unit.broken:
            yield "broken"
        if unit.id in self.aboard:
            yield f"in {self.units[self.aboard[unit.id]].name}"
        elif unit.absent:
            yield "in reserve"
        elif self.passengers(unit):
            yield "laden"

    def shape(self, unit: Unit) -> Shape:
        looks = (look for trait, look in LOOKS.items() if self.has(unit, trait))
        return next(looks, super().shape(unit))

    def scene(self) -> Scene:
        psykers = [unit for unit, sheet in self.sheets.items() if sheet.psyker]
        scene, third = self.draw(self.moment, psykers), self.on_table(NEUTRAL)
        sides = (*scene.sides, *[self.side_name(NEUTRAL)] * bool(third))
        return scene.model_copy(update={"sides": sides})


Action = Play[Any]
