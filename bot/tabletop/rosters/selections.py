"""Telling the models in a tree of selections from their gear.

Catalogues agree on little: a model may be typed as an upgrade, and have its profile on its unit.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field

from rapidfuzz import fuzz

from bot.refusal import Refusal
from bot.tabletop.rosters.roster import Gear, Models, Profile, RosterUnit, as_points, stem

MOST_PROFILES_OF_MODELS = 40
OF_A_MODEL = re.compile(r"(unit|vehicle|walker)( ?/.*)?", re.IGNORECASE)
AFTER_THE_NAME = re.compile(r" ?[(\[].*| w/.*| with .*", re.IGNORECASE)


@dataclass(eq=False)
class Selection:
    name: str
    custom_name: str
    type: str
    number: int
    points: float
    profiles: list[Profile]
    rules: list[str]
    keywords: list[str]
    command_points: float
    children: list["Selection"]
    # The profiles that are those of models.
    bodies: list[Profile] = field(init=False)

    def __post_init__(self) -> None:
        self.bodies = [profile for profile in self.profiles if _is_body(profile)]

    def walk(self) -> Iterator["Selection"]:
        yield self
        for child in self.children:
            yield from child.walk()

    @property
    def cost(self) -> float:
        return sum(one.points for one in self.walk())

    @property
    def is_unit(self) -> bool:
        return self.type in ("unit", "model") or any(one.bodies for one in self.walk())


def _is_body(profile: Profile) -> bool:
    return bool(OF_A_MODEL.fullmatch(profile.kind))


def _plain(name: str) -> str:
    return stem(AFTER_THE_NAME.sub("", name))


def _likeliest(name: str, bodies: list[Profile]) -> Profile | None:
    plain = _plain(name)
    return max(bodies, key=lambda body: fuzz.ratio(plain, _plain(body.name)), default=None)


def _bodies_of_models(unit: Selection) -> dict[Selection, Profile | None]:
    """The selections that are models, each with its profile if the roster has one."""
    pool = list({body.name: body for one in unit.walk() for body in one.bodies}.values())
    if len(pool) > MOST_PROFILES_OF_MODELS:
        raise Refusal(f"“{unit.name}” has more than {MOST_PROFILES_OF_MODELS} kinds of model.")
    names = {_plain(body.name) for body in pool}

    def within(selection: Selection) -> dict[Selection, Profile | None]:
        below = {key: body for child in selection.children for key, body in within(child).items()}
        taken = {body.name for body in below.values() if body}
        if spare := [body for body in selection.bodies if body.name not in taken]:
            return {selection: _likeliest(selection.name, spare), **below}
        named = selection.children or selection.number > 1 or selection.points
        is_model = selection.type == "model" or (named and _plain(selection.name) in names)
        if not below and (is_model or selection is unit):
            return {selection: _likeliest(selection.name, pool)}
        return below

    return within(unit)


class Sorter:
    """Sorts selections into units, and keeps each profile of their gear once."""

    def __init__(self) -> None:
        self.profiles: list[Profile] = []
        self._names: dict[tuple[str, str], str] = {}
        self._taken: dict[str, int] = {}

    def unit(self, selection: Selection) -> RosterUnit:
        bodies = _bodies_of_models(selection)
        worn = {body.name for body in bodies.values() if body}

        def carried(holder: Selection, count: int) -> list[Gear]:
            own = (p for p in holder.profiles if not (p.name in worn and _is_body(p)))
            names = [*(self._described(profile.name, [profile]) for profile in own), *holder.rules]
            gear = [Gear(name=name) for name in dict.fromkeys(names)]
            for child in holder.children:
                if child not in bodies:
                    holds_models = any(one in bodies for one in child.walk())
                    gear += carried(child, count) if holds_models else self.gear(child, count)
            return gear

        models = [
            Models(
                name=one.name,
                count=one.number,
                characteristics=body.characteristics if body else {},
                gear=carried(one, one.number),
            )
            for one, body in bodies.items()
        ]
        size = sum(one.count for one in models)
        return RosterUnit(
            name=selection.custom_name or selection.name,
            points=as_points(selection.cost),
            models=models,
            gear=[] if selection in bodies else carried(selection, size),
            keywords=list(dict.fromkeys(word for one in selection.walk() for word in one.keywords)),
        )

    def gear(self, selection: Selection, models: int) -> list[Gear]:
        name, profiles = selection.name, selection.profiles
        count = None if selection.number == models else selection.number
        own = next((profile for profile in profiles if stem(profile.name) == stem(name)), None)
        if own and not own.is_weapon:
            # Armour, say, that brings a standard kit. It is chosen once for the whole squad.
            count = None if selection.number == 1 and len(profiles) > 1 else count
            gear = [Gear(name=self._described(p.name, [p]), count=count) for p in profiles]
        elif not profiles and any(stem(child.name) == stem(name) for child in selection.children):
            # Only a heading for the thing itself.
            gear = []
        else:
            gear = [Gear(name=self._described(name, profiles), count=count)]
        return gear + [one for child in selection.children for one in self.gear(child, models)]

    def _described(self, name: str, profiles: list[Profile]) -> str:
        """The name, numbered if other profiles go by it already."""
        if not profiles:
            return name
        key = stem(name), repr([(p.kind, p.name, p.characteristics) for p in profiles])
        if key not in self._names:
            number = self._taken[key[0]] = self._taken.get(key[0], 0) + 1
            self._names[key] = of = name if number == 1 else f"{name} #{number}"
            self.profiles += [profile.model_copy(update={"of": of}) for profile in profiles]
        return self._names[key]
