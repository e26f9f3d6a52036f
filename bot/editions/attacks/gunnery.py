"""The shots that a unit could take, and the best of them."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from math import inf

from bot.editions.attacks.salvos import Shot
from bot.editions.battle import Battle
from bot.editions.datasheets.sheet import Weapon
from bot.editions.rules.modifiers import Modifiers
from bot.editions.rules.rule import AttackKind, Case
from bot.engine.form import Form, Unanswered
from bot.tabletop.units import Unit

# These fire at what their bearer cannot see.
UNSIGHTED = {"indirect", "barrage"}
# A setting that can kill its bearer is fired only when it is asked for.
RISKY = {"overheats", "overheats mortal"}
# One that a stratagem has bought is fired, whatever its odds.
PAID_FOR = "paid for"


class Gunnery:
    def __init__(self, view: Battle, unit: Unit, kind: AttackKind = "shot") -> None:
        self.view, self.unit, self.kind = view, unit, kind
        self._bans: dict[tuple[int, str], str] = {}

    @cached_property
    def _arms(self) -> dict[int, list[Weapon]]:
        return {m.id: [w for w in self.view.arms(m) if not w.is_melee] for m in self.unit.living}

    @cached_property
    def _reaches(self) -> dict[Weapon, Modifiers]:
        weapons = dict.fromkeys(weapon for arms in self._arms.values() for weapon in arms)
        cases = {weapon: Case(self.unit, kind=self.kind, weapon=weapon) for weapon in weapons}
        return {weapon: self.view.modifiers("range", case) for weapon, case in cases.items()}

    @cached_property
    def ranges(self) -> dict[Weapon, float]:
        """A charger runs into a template, however far off he starts."""
        walls = [w for w in self._reaches if self.kind == "overwatch" and "template" in w.rules]
        return {w: inf if w in walls else reach.on(w.range) for w, reach in self._reaches.items()}

    @property
    def names(self) -> list[str]:
        return list(dict.fromkeys(weapon.name for weapon in self.ranges))

    @cached_property
    def aside(self) -> Modifiers:
        """Whatever changes the range of any of its weapons."""
        changes = (one for w, reach in self._reaches.items() for one in reach.bearing_on(w.range))
        return Modifiers(dict.fromkeys(changes)).named("range")

    @cached_property
    def targets(self) -> list[Unit]:
        """The enemies that may be in range."""
        return self.view.table.enemies(self.unit, max(self.ranges.values())) if self.ranges else []

    def _ban(self, target: Unit, weapon: Weapon) -> str:
        if (key := (target.id, weapon.name)) not in self._bans:
            case = Case(self.unit, target, kind=self.kind, weapon=weapon)
            self._bans[key] = self.view.why_not("target", case)
        return self._bans[key]

    def _sighted(self, form: Form, target: Unit) -> Iterator[Shot]:
        if all(self._ban(target, weapon) for weapon in self.ranges):
            return
        for model, distance, seen in self.view.table.aims(form, self.unit, target):
            copies: Counter[str] = Counter()
            for weapon in self._arms[model.id]:
                in_range = weapon.least_range <= distance <= self.ranges[weapon]
                in_sight = seen or UNSIGHTED & {*weapon.rules}
                if in_range and in_sight and not self._ban(target, weapon):
                    yield Shot(
                        model=model.id,
                        weapon=weapon,
                        copy_number=copies[weapon.name],
                        target=target.id,
                        kind=self.kind,
                        distance=distance,
                        seen=seen,
                    )
                copies[weapon.name] += 1

    def shots(self, form: Form, target: Unit) -> list[Shot]:
        """Every one that could be taken at a target, though not all of them together."""
        view, shots = self.view, list(self._sighted(form, target))
        firers = dict.fromkeys(shot.model for shot in shots)
        rules = view.modifiers("cover", Case(target, self.unit))
        given = next((one.source for one in rules if one.becomes), "")
        cover = {m: given or view.table.cover(form, view.model(m), target) for m in firers}
        return [s.model_copy(update={"cover": c}) if (c := cover[s.model]) else s for s in shots]

    def why_not(self, target: Unit) -> str:
        """As far as the bot can tell without asking."""
        if not any(near is target for near in self.targets):
            return f"{target.name} is out of range{self.aside}."
        try:
            if any(self._sighted(Form({}), target)):
                return ""
        except Unanswered:
            return ""
        bans = filter(None, (self._ban(target, weapon) for weapon in self.ranges))
        unseen = f"No weapon of {self.unit.name} has {target.name} in range and sight{self.aside}."
        return next(bans, unseen)

    def has_target(self) -> bool:
        return not all(map(self.why_not, self.targets))

    def best(self, shots: Sequence[Shot]) -> list[Shot]:
        """The most telling that can be fired together."""
        worth: dict[tuple[str, int], float] = {}

        def rating(shot: Shot) -> tuple[bool, bool, float, int]:
            model, rules = self.view.model(shot.model), {*shot.weapon.rules}
            key = shot.weapon.name, model.profile
            if key not in worth:
                worth[key] = self.view.edition.salvo(self.view, shot).expected()
            # The plainest model throws the grenade, since it has the least to give up.
            plainness = self.unit.profile_of(model).count
            return bool(RISKY & rules), PAID_FOR not in rules, -worth[key], -plainness

        return self.view.edition.together(self.view, self.added([], sorted(shots, key=rating)))

    def added(self, declared: Sequence[Shot], more: Iterable[Shot]) -> list[Shot]:
        """As many of `more` as can be fired beside those that are declared."""
        shots = list(declared)
        used = set(map(_hand, shots))
        for shot in more:
            if _hand(shot) not in used and self.view.edition.may_add(self.view, shots, shot):
                shots.append(shot)
                used.add(_hand(shot))
        return shots[len(declared) :]


def _hand(shot: Shot) -> tuple[int, str, int]:
    """The settings of one weapon share it, and so do all of a unit's grenades."""
    if shot.weapon.kind == "grenade":
        return 0, "grenade", 0
    return shot.model, shot.weapon.mount or shot.weapon.name, shot.copy_number
