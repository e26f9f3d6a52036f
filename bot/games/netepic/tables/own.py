"""The players' own table: they measure and move, and tell the bot what its dice depend on."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from itertools import cycle

from bot.dice.faces import counted
from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.scene import Area, Arrow, Marker, Point, Terrain
from bot.engine.steps import Effect, Step
from bot.engine.wording import bold, listed
from bot.games.netepic.armies.cards import Weapon
from bot.games.netepic.battle import Action
from bot.games.netepic.moves import transports
from bot.games.netepic.rules import Cue, Modifier, in_force
from bot.games.netepic.tables.deployment import SetUp
from bot.games.netepic.tables.table import (
    Aspect,
    Leeway,
    Pair,
    Sighting,
    Sightings,
    Stride,
    Table,
    has_flanks,
)
from bot.tabletop.asking.previews import Course, at_once
from bot.tabletop.by_hand.adjusting import signed
from bot.tabletop.movement.marching import March
from bot.tabletop.units import Model, Unit

LARGEST_MODIFIER = 3
ASPECTS: tuple[Aspect, ...] = ("rear", "side", "front")


def _how_many(form: Form, name: str, prompt: str, most: int) -> int:
    return form.number(name, prompt, 1, most) if most > 1 else most


def _as_it_stands(unit: Unit) -> March:
    return March.unseen(unit.at)


class OwnTable(Table):
    why_not_aim = "The bot cannot see your table, so name each target."

    @cached_property
    def contacts(self) -> list[Pair]:
        view = self.view
        pairs = ((view.model(one), view.model(other)) for one, other in view.contacts)
        return [
            (other, one) if view.units[one.unit].side else (one, other)
            for one, other in pairs
            if all(model.alive and view.units[model.unit].present for model in (one, other))
        ]

    def trace(self, play: Action, *marks: Area | Arrow | Marker) -> None:
        """They are not where the picture has them."""

    def show(self, play: Action, kind: str, text: str) -> None:
        play.announce(kind, text)

    def whereabouts(self, unit: Unit) -> str:
        return transports.why_absent(self.view, unit)

    def apart(self, models: Sequence[Model], others: Sequence[Model]) -> float:
        return 0

    def stands_on(self, unit: Unit, pieces: Sequence[Terrain]) -> bool:
        return False

    def deployment(self, side: int) -> Step:
        self.view.line_up()
        return SetUp(side=side)

    def may_reach(self, models: Sequence[Model], units: Sequence[Unit], reach: float) -> list[Unit]:
        return list(units)

    def move(self, form: Form, leeway: Leeway) -> Effect:
        unit = leeway.unit
        options: list[Option[Course]] = []
        if leeway.movers:
            options += (
                Option(
                    f"charge-{enemy.id}",
                    f"Charge {enemy.name}",
                    partial(self._charge, form, leeway, enemy),
                    why_not=leeway.why_not_charge(enemy),
                )
                for enemy in self.view.enemies(unit.side)
            )
            options.append(Option("moved", "Moved", partial(leeway.go, Stride())))
        options += [*leeway.others, Option("pass", "Stay", at_once(leeway.stay))]
        length = self.view.ground.length(leeway.distance)
        may = f"moves up to {length}" if leeway.movers else "cannot move"
        return form.choice("to", leeway.worded(self.view, f"{bold(unit.name)} {may}."), options)()

    def _charge(self, form: Form, leeway: Leeway, enemy: Unit) -> Effect:
        count = _how_many(form, "stands", "How many reach contact?", len(leeway.movers))
        chargers, foes = leeway.movers[::-1][:count], self._met(form, enemy)
        pairs = zip(chargers, cycle(foes)) if count >= len(foes) else zip(cycle(chargers), foes)
        return leeway.go(Stride(charged=enemy, contacts=list(pairs)))

    def _met(self, form: Form, enemy: Unit) -> list[Model]:
        met = _how_many(form, "met", f"With how many of {enemy.name}?", enemy.models)
        busy, free = self._by_contact(enemy.living)
        least, most = max(0, met - len(free)), min(met, len(busy))
        prompt = "How many of those were in close combat already?"
        again = form.number("again", prompt, least, most) if most > least else most
        return [*free[: met - again], *busy[:again]]

    def _by_contact(self, models: Sequence[Model]) -> tuple[list[Model], list[Model]]:
        """Those that are in close combat and those that are not, each with any leader last."""
        engaged = self.engaged()
        busy = [model for model in reversed(models) if model.id in engaged]
        return busy, [model for model in reversed(models) if model.id not in engaged]

    def come_on(self, form: Form, unit: Unit, distance: float) -> March | None:
        far, flank = self.view.ground.length(distance), self.view.mission.flanks.get(unit.id)
        edge = f"the {flank}" if flank else "its own"
        prompt = f"Does {bold(unit.name)} come on, up to {far} in from {edge} edge?"
        return _as_it_stands(unit) if form.whether("to", prompt) else None

    def beside(self, unit: Unit, carrier: Unit) -> March | None:
        return _as_it_stands(unit)

    def strafe(self, form: Form, unit: Unit) -> March | None:
        prompt = f"Lay the straight flight of {bold(unit.name)} from your edge to the enemy's."
        return _as_it_stands(unit) if form.whether("to", prompt, "Fly", "Stay away") else None

    def retreat(self, play: Action, unit: Unit, distance: float) -> str:
        play.state.part(unit.living)
        play.state.troops[unit.id].spent = 1
        play.then(Cue(moment="moved", unit=unit.id))
        what = "the blast" if self.view.troops[unit.id].shocked else "the enemy, for cover"
        return f"falls back: move it {self.view.ground.length(distance)} from {what}"

    def shift(self, play: Action, unit: Unit, heading: float, distance: float) -> None:
        """The players move it."""

    def is_off(self, form: Form, unit: Unit) -> bool:
        return form.whether("off", f"Does that take {bold(unit.name)} off the table?")

    def went_beyond(self, form: Form, unit: Unit, share: float, prompt: str) -> bool:
        return form.whether("fast", prompt)

    def may_close(self, models: Sequence[Model], foes: Sequence[Model], reach: float) -> bool:
        return bool(models and foes)

    def close_in(
        self, form: Form, models: Sequence[Model], foes: Sequence[Model], reach: float
    ) -> Callable[[Action], int]:
        unit, length = self.view.units[models[0].unit], self.view.ground.length(reach)
        prompt = f"How many of {bold(unit.name)} reach contact with a move of {length}?"
        count = form.number(f"closing-{unit.id}", prompt, 0, len(models))
        busy, free = self._by_contact(foes)
        pairs = [(m.id, foe.id) for m, foe in zip(models[::-1][:count], cycle(busy or free))]

        def close(play: Action) -> int:
            play.state.contacts += pairs
            return count

        return close

    def press_on(
        self, play: Action, models: Sequence[Model], foes: Sequence[Model], reach: float
    ) -> None:
        """The players move them."""

    def sightings(
        self, firers: Sequence[Model], targets: Sequence[Model], *, unseen: bool = False
    ) -> Sightings:
        # The last on the list fall first, which spares a leader.
        return {firer.id: [Sighting(model) for model in reversed(targets)] for firer in firers}

    def verify(
        self, form: Form, sightings: Sightings, ranges: Sequence[int], part: int, *, shelling: bool
    ) -> Sightings:
        firers, target = list(sightings), next(iter(sightings.values()))[0].model
        name, length = bold(self.view.units[target.unit].name), self.view.ground.length
        told: dict[str, object] = {}

        def field(what: str) -> str:
            return f"{what}-{part}"

        if len(ranges) > 1:
            bands = [Option(str(far), f"Within {length(far)}", far) for far in ranges]
            told["distance"] = form.choice(field("range"), f"How near is {name}?", bands)
        more = Option("more", "More to say…", "more")
        # Cover from a barrage is asked once it has landed.
        covers = self._covers() if self.view.takes_cover(target) and not shelling else []
        prompt = f"Measure {length(ranges[-1])} to {name}, and check the line of sight."
        rules, unit = in_force(self.view, "cautions"), self.view.units[target.unit]
        own = self.view.units[self.view.model(firers[0]).unit]
        prompt = " ".join(
            (prompt, *(one for rule in rules for one in rule.cautions(self.view, own, unit)))
        )
        options = [more, *(covers or [Option("open", "Fire", None)])]
        told["cover"] = form.choice(field("shot"), prompt + " Where is it?" * bool(covers), options)
        if told["cover"] == "more":
            prompt = f"Where is {name}?"
            told["cover"] = form.choice(field("cover"), prompt, covers) if covers else None
            firers = firers[-_how_many(form, field("firers"), "How many fire?", len(firers)) :]
            if has_flanks(self.view, target) and not shelling:
                aspects = [Option(aspect, aspect.capitalize(), aspect) for aspect in ASPECTS]
                told["aspect"] = form.choice(field("armour"), "Which armour is hit?", aspects)
            prompt = "Any other modifier to hit?"
            if not shelling and (
                added := signed(form, field("modifier"), prompt, LARGEST_MODIFIER)
            ):
                told["modifier"] = Modifier("by hand", added)
        return {
            firer: [one._replace(**told) for one in sightings[firer]]  # type: ignore[arg-type]
            for firer in firers
        }

    def _covers(self) -> list[Option[object]]:
        return [
            Option("fortified", "Fortified", self.cover(fortified=True)),
            Option("cover", "In cover", self.cover(fortified=False)),
            Option("open", "In the open", None),
        ]

    def prospects(self, nearest: Sighting, kills: Callable[[], float]) -> str:
        return counted(self.view.units[nearest.model.unit].models, "stand")

    def aim(
        self, form: Form, name: str, prompt: str, targets: Sequence[Option[Unit]], side: int
    ) -> Unit | Point:
        return form.choice(name, prompt, targets)

    def flamed(self, firer: Model, weapon: Weapon, seen: Sequence[Sighting]) -> Sequence[Sighting]:
        return seen[: self.view.figure("own-table", "flamed")]

    def thickest(self, targets: Sequence[Model], radius: float) -> Point | None:
        return None

    def under(
        self, form: Form, area: Area | None, aimed_at: Unit | None, *, cover_counts: bool = True
    ) -> list[Sighting]:
        units = sorted(self.view.on_table(), key=lambda unit: unit is not aimed_at)
        options = [unit.option() for unit in units if self.view.kind(unit) != "flier"]
        covered = []
        for unit in form.subset("under", "Which have stands under the template?", options):
            count = _how_many(form, f"under-{unit.id}", f"How many of {unit.name}?", unit.models)
            prompt = f"Where is {unit.name}?"
            may_hide = cover_counts and self.view.takes_cover(unit.living[-1])
            cover = form.choice(f"cover-{unit.id}", prompt, self._covers()) if may_hide else None
            assert cover is None or isinstance(cover, Modifier)
            covered += [Sighting(model, cover=cover) for model in unit.living[-count:]]
        return covered

    def holders(
        self, form: Form, objectives: Sequence[Marker], claimants: Sequence[Model]
    ) -> dict[str, int]:
        view, labels = self.view, [objective.label for objective in objectives]
        held = {label: side for label, side in view.holders.items() if label not in labels}
        now = (
            f"{view.side_name(side)}: {listed(n for n in labels if view.holders.get(n) == side)}."
            for side in (0, 1)
        )
        reach = view.ground.length(view.figure("objectives", "range"))
        prompt = (
            f"The nearest unit within {reach} takes an objective, unless it is in close combat "
            f"or falling back. {' '.join(now)} Has any changed hands?"
        )
        if not (labels and form.whether("changed", prompt)):
            return view.holders
        for side in (0, 1):
            options = [Option(label, label, label) for label in labels if label not in held]
            prompt = f"Which does {bold(view.side_name(side))} hold now?"
            held |= dict.fromkeys(form.subset(f"held-{side}", prompt, options), side)
        return held
