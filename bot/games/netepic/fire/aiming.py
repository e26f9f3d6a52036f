"""What a detachment can shoot at, and with what."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from bot.engine.form import Form
from bot.games.netepic.abilities.holding import has
from bot.games.netepic.armies.cards import Weapon
from bot.games.netepic.battle import Epic
from bot.games.netepic.fire.shots import Shot
from bot.games.netepic.modifiers import case_of, may, modified, why_not
from bot.games.netepic.rules import in_force
from bot.games.netepic.tables.table import Sighting, Sightings, Table
from bot.tabletop.units import Model, Unit

IGNORING = "ignoring-close-combat"


@dataclass
class Aiming:
    table: Table
    unit: Unit
    # For snap fire: the detachment on the move.
    mover: Unit | None = None
    anti_air_only: bool = False

    @property
    def view(self) -> Epic:
        return self.table.view

    @cached_property
    def _locked(self) -> set[int]:
        return self.table.engaged(
            charging(self.view, self.mover), pinned=self.view.agreed(IGNORING)
        )

    @cached_property
    def _point_blank(self) -> set[tuple[int, int]]:
        """A model that is not pinned may fire at those that it pins."""
        pairs = (pair for both in self.table.contacts for pair in (both, both[::-1]))
        free = {model.id for model in self.firers}
        return {(own.id, foe.id) for own, foe in pairs if own.id in free}

    @cached_property
    def guns(self) -> list[tuple[Model, Weapon]]:
        """Each weapon that may fire, with its range as it is now."""
        view, guns = self.view, []
        for model in self.unit.living:
            for weapon in view.stand(model).weapons if model.id not in self._locked else ():
                case = replace(case_of(view, model), weapon=weapon, snap=bool(self.mover))
                if self._suits(model, weapon) and not why_not(view, "fire", case):
                    reach = modified(view, "range", case, weapon.range)
                    guns.append((model, weapon.model_copy(update={"range": reach})))
        return guns

    def _suits(self, model: Model, weapon: Weapon) -> bool:
        if not self.mover:
            return True
        if weapon.has("aa") and self.view.kind(self.mover) == "flier":
            return True
        return not (self.anti_air_only or weapon.barrage or self.view.stand(model).has("artillery"))

    @cached_property
    def firers(self) -> list[Model]:
        return list({model.id: model for model, _ in self.guns}.values())

    @cached_property
    def reach(self) -> int:
        return max((weapon.range for _, weapon in self.guns), default=0)

    @cached_property
    def in_reach(self) -> list[Unit]:
        enemies = self.view.enemies(self.unit.side)
        return self.table.may_reach(self.firers, enemies, self.reach) if self.guns else []

    def reaches(self, target: Unit) -> bool:
        return any(unit is target for unit in self.in_reach)

    def exposed(self, target: Unit) -> list[Model]:
        fought = {foe for _, foe in self._point_blank}
        free = (m for m in target.living if m.id not in self._locked or m.id in fought)
        return [model for model in free if may(self.view, "be shot", model, self.unit)]

    def shots(self, target: Unit, form: Form | None = None, only: str = "") -> list[Shot]:
        """With a form, as the player confirms them. `only` names one weapon."""
        guns = [(model, weapon) for model, weapon in self.guns if only in ("", weapon.name)]
        sightings = self.table.sightings(self.firers, self.exposed(target))
        shots = list(self._shots(guns, sightings))
        if not (form and shots):
            return shots
        ranges = sorted({far for shot in shots for far in self._bands(shot)})
        armed = {shot.firer.id: sightings[shot.firer.id] for shot in shots if shot.firer}
        part, shelling = self.guns.index(guns[0]), all(shot.weapon.barrage for shot in shots)
        sightings = self.table.verify(form, armed, ranges, part, shelling=shelling)
        shots = list(self._shots(guns, sightings))
        for rule in in_force(self.view, "aims"):
            shots = [rule.aims(self.view, form, shot) for shot in shots]
        return shots

    def _bands(self, shot: Shot) -> list[int]:
        case, rules = shot.case(self.view, shot.seen[0]), in_force(self.view, "bands")
        nearer = (far for rule in rules for far in rule.bands(self.view, case))
        return [shot.weapon.range, *(far for far in nearer if far < shot.weapon.range)]

    def indirect(self, target: Unit) -> list[Shot]:
        """Artillery on First Fire needs only a friend who sees the target."""
        view = self.view
        guns = [(m, w) for m, w in self.guns if w.barrage and may_fire_indirectly(view, m)]
        if not guns or view.troops[self.unit.id].order != "first fire":
            return []
        exposed = self.exposed(target)
        calls = (
            replace(case_of(view, view.model(spotter), one.model), distance=one.distance)
            for friend in view.on_table(self.unit.side)
            for spotter, seen in self.table.sightings(friend.living, exposed).items()
            for one in seen
        )
        if all(why_not(view, "spot", call) for call in calls):
            return []
        return self.lobbed(guns, target)

    def lobbed(self, guns: Sequence[tuple[Model, Weapon]], target: Unit) -> list[Shot]:
        """Whether or not anybody sees it."""
        sightings = self.table.sightings(self.firers, self.exposed(target), unseen=True)
        return list(self._shots(guns, sightings, indirect=True))

    def _shots(
        self, guns: Sequence[tuple[Model, Weapon]], sightings: Sightings, indirect: bool = False
    ) -> Iterator[Shot]:
        for model, weapon in guns:
            shot = Shot(model, weapon, (), bool(self.mover), indirect)
            if not (seen := [one for one in sightings.get(model.id, ()) if self._can(shot, one)]):
                continue
            if weapon.is_flame:
                yield from replace(shot, seen=self.table.flamed(model, weapon, seen)).each()
            else:
                # A leader falls last, except to one who can pick any stand.
                picks = bool(has(self.view, "marksman", model))
                yield replace(shot, seen=sorted(seen, key=self._is_leader, reverse=picks))

    def _can(self, shot: Shot, at: Sighting) -> bool:
        view = self.view
        if at.distance > shot.weapon.range:
            return False
        pair = (shot.firer and shot.firer.id, at.model.id)
        if at.model.id in self._locked and pair not in self._point_blank:
            return False
        if shot.weapon.barrage and view.stand(at.model).kind == "flier":
            return False
        return not (in_force(view, "forbids") and why_not(view, "shoot at", shot.case(view, at)))

    def _is_leader(self, one: Sighting) -> bool:
        return not one.model.profile and len(self.view.units[one.model.unit].profiles) > 1

    def choices(self) -> Iterator[list[Shot]]:
        for target in self.in_reach:
            yield from filter(None, (self.shots(target), self.indirect(target)))

    def why_no_shot(self, target: Unit) -> str:
        if not self.reaches(target):
            return f"{target.name} is out of range, which is {self.view.ground.length(self.reach)}."
        if not (exposed := self.exposed(target)):
            ban = why_not(self.view, "be shot", case_of(self.view, target.living[0], self.unit))
            return ban or f"{target.name} is in close combat."
        sightings = self.table.sightings(self.firers, exposed)
        bans = (
            why_not(self.view, "shoot at", Shot(model, weapon, ()).case(self.view, one))
            for model, weapon in self.guns
            for one in sightings[model.id]
        )
        return next(filter(None, bans), f"No gun has {target.name} both in sight and in range.")


def charging(view: Epic, mover: Unit | None) -> Unit | None:
    """The mover, if its contacts are those of a charge, which snap fire comes before."""
    return mover if mover and view.troops[mover.id].charged else None


def may_fire_indirectly(view: Epic, model: Model) -> bool:
    return view.stand(model).has("artillery")
