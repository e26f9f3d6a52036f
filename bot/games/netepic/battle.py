"""The state of a NetEpic battle."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache

from bot.engine.play import Play
from bot.engine.scene import Area, Marker, Scene, Shape, Traces
from bot.games.netepic.abilities.feats import Feats
from bot.games.netepic.armies.cards import Stand, StandKind, Trait
from bot.games.netepic.armies.catalogue import BOOK, bundled
from bot.games.netepic.records import Fielded, Force, Mark, Troops
from bot.games.netepic.remembered import Counter, Fate, Mission, Shells, Sky
from bot.games.netepic.rules import AGREED, in_force
from bot.games.netepic.short_names import short_names
from bot.games.netepic.terrain.generators import generators
from bot.tabletop.battlefield import Battlefield
from bot.tabletop.ground.generator import Generator
from bot.tabletop.ground.layout import Layout, ready_made
from bot.tabletop.ground.pieces import Keywords
from bot.tabletop.movement.marching import March
from bot.tabletop.movement.routes import Going
from bot.tabletop.sighting.sight import Sight, sight_over
from bot.tabletop.units import Model, Unit

USUAL_LAYOUT = "ash-plains"
# Of one kind, in a picture. A plan can move some thirty detachments at once.
MOST_ARROWS = 5
SHAPES: dict[StandKind, Shape] = {
    "cavalry": "bike",
    "walker": "walker",
    "titan": "walker",
    "flier": "aircraft",
}


@cache
def _usually_agreed(key: str) -> int:
    return int(bundled(key).figures.get(AGREED, 1))


class Epic(Battlefield):
    book = terrain_book = BOOK

    # By seat, by an id of their own, and by unit.
    forces: dict[int, Force] = {}
    fielded: dict[int, Fielded] = {}
    troops: dict[int, Troops] = {}

    turn: int = 0
    phase: str = "Mustering"
    # The side that won the initiative, and the side that it chose to start.
    initiative: int | None = None
    first: int = 0
    # How many fights each model has had in this turn.
    fights: dict[int, int] = {}
    # On the players' own table, the models that they have said are in contact.
    contacts: list[tuple[int, int]] = []

    feats: Feats = Feats()
    shells: Shells = Shells()
    sky: Sky = Sky()
    fate: Fate = Fate()
    counters: list[Counter] = []
    mission: Mission = Mission()

    # The side that holds each objective, by its label.
    holders: dict[str, int] = {}
    # Victory points that the players added or took away.
    adjustments: list[int] = [0, 0]
    winner: int | None = None

    @property
    def ground(self) -> Layout:
        return self.layout or ready_made(BOOK)[USUAL_LAYOUT]

    @property
    def moment(self) -> str:
        return f"Turn {self.turn}: {self.phase}" if self.turn else self.phase

    def agreed(self, key: str) -> bool:
        return bool(self.settings.get(key, {}).get(AGREED, _usually_agreed(key)))

    def card_of(self, unit: Unit) -> Fielded:
        return self.fielded[self.troops[unit.id].card]

    def cards_of(self, side: int) -> list[Fielded]:
        return [fielded for fielded in self.fielded.values() if fielded.side == side]

    def card_name(self, card: int) -> str:
        """With its first detachment, if its side has others like it."""
        fielded = self.fielded[card]
        name, first = fielded.card.name, self.units[fielded.units[0]].own_name
        has_twin = sum(one.card.name == name for one in self.cards_of(fielded.side)) > 1
        return f"{name} ({first})" if has_twin else name

    def points(self, side: int) -> int:
        return sum(fielded.card.cost for fielded in self.cards_of(side))

    def stand(self, model: Model) -> Stand:
        troops = self.troops[model.unit]
        return self.fielded[troops.card].card.detachments[troops.place].lines[model.profile].stand

    def name_of(self, model: Model) -> str:
        """A leader goes by his own name, which his detachment bears too."""
        own = self.profile(model)
        is_leader = own.count == 1 and self.units[model.unit].name.startswith(own.name)
        return self.units[model.unit].name if is_leader else super().name_of(model)

    def stands(self, unit: Unit) -> list[Stand]:
        return [self.stand(model) for model in unit.living or unit.members]

    def kind(self, unit: Unit) -> StandKind:
        """That of the troops, since a leader comes first."""
        return self.stand(unit.members[-1]).kind

    def all_have(self, unit: Unit, trait: Trait) -> bool:
        return all(stand.has(trait) for stand in self.stands(unit))

    def alive(self, side: int | None = None) -> list[Unit]:
        return [unit for unit in self.units.values() if side in (None, unit.side) and unit.alive]

    def mark(self, unit: Unit, *marks: Mark) -> None:
        self.troops[unit.id].marks += marks

    def part(self, models: Sequence[Model]) -> None:
        """These leave whatever contacts they were said to have."""
        gone = {model.id for model in models}
        self.contacts[:] = [pair for pair in self.contacts if gone.isdisjoint(pair)]

    def coherency(self, unit: Unit) -> float:
        loose = self.all_have(unit, "no coherency")
        return self.ground.width if loose else self.figure("coherency", "apart")

    def generators(self) -> Mapping[str, Generator]:
        return generators()

    def keywords(self, unit: Unit) -> Keywords:
        return frozenset({self.kind(unit), self.troops[unit.id].order})

    def takes_cover(self, model: Model) -> bool:
        return self.stand(model).kind not in ("flier", "titan")

    def in_cover(self, unit: Unit, march: March | None = None) -> bool:
        return self.takes_cover(unit.members[-1]) and super().in_cover(unit, march)

    def is_aloft(self, movers: Sequence[Model]) -> bool:
        return all(
            stand.kind == "flier" or stand.has("skimmer") or stand.has("jump pack")
            for stand in map(self.stand, movers)
        )

    def going(self, movers: Sequence[Model]) -> Going:
        return replace(super().going(movers), airborne=self.is_aloft(movers))

    def sight(self, screens: Sequence[Area] = (), walls: Sequence[Area] = ()) -> Sight:
        """At this scale no model blocks the view."""
        dense = (area for rule in in_force(self, "walls") for area in rule.walls(self))
        return sight_over(self.ground.terrain, tuple(screens), (*walls, *dense))

    def objectives(self) -> list[Marker]:
        return [
            marker.model_copy(update={"side": self.holders.get(marker.label)})
            for marker in self.ground.objectives
        ]

    def lasting(self) -> Traces:
        drawn = (mark for rule in in_force(self, "drawn") for mark in rule.drawn(self))
        return Traces.of(*self.objectives(), *drawn)

    def condition(self, unit: Unit) -> str:
        facts = ("fall back" * (self.troops[unit.id].order == "fall back"), "damaged" * unit.hurt)
        return ", ".join(filter(None, facts))

    def aside(self, unit: Unit) -> str:
        """Orders are shown only while they tell who has moved."""
        troops = self.troops[unit.id]
        has_moved = troops.activated and self.phase == "Movement" and troops.order != "fall back"
        facts = (troops.order * has_moved, "loaded" * bool(self.passengers(unit)))
        return ", ".join(filter(None, facts))

    def passengers(self, carrier: Unit) -> list[Unit]:
        riders = (self.units[unit] for unit, one in self.troops.items() if one.aboard == carrier.id)
        return [unit for unit in riders if unit.alive]

    def shape(self, unit: Unit) -> Shape:
        shape = SHAPES.get(self.kind(unit)) or super().shape(unit)
        return "skimmer" if shape == "vehicle" and self.all_have(unit, "skimmer") else shape

    def conditions(self) -> tuple[str, ...]:
        return tuple(note for rule in in_force(self, "notes") for note in rule.notes(self))

    def scene(self) -> Scene:
        psykers = [unit.id for unit in self.alive() if self.stand(unit.living[0]).has("psyker")]
        scene = self.draw(self.moment, psykers)
        short = [short_names(self.units_of(side)) for side in (0, 1)]
        tokens = tuple(t.model_copy(update={"short": short[t.side][t.label]}) for t in scene.tokens)
        scene = scene.model_copy(update={"tokens": tokens, "most_arrows": MOST_ARROWS})
        return scene.marked(self.traces)


Action = Play[Epic]
