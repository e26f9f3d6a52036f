"""One unit of a roster as a datasheet."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping

from bot.editions.datasheets import stats, traits
from bot.editions.datasheets.kits import MOST_WEAPONS, Kit, kits_of, weapons_of
from bot.editions.datasheets.psykers import is_psychic, psyker_of
from bot.editions.datasheets.reading import (
    LONGEST_TEXT,
    SEVERAL,
    Reading,
    Unusable,
    first_number,
    of_kind,
    plain,
    text_of,
    value_of,
)
from bot.editions.datasheets.sheet import Ability, Bracket, Datasheet, Weapon
from bot.engine.wording import listed, shortened
from bot.tabletop.rosters.extras import with_extra_weapons
from bot.tabletop.rosters.roster import Models, RosterUnit
from bot.tabletop.units import LONGEST_NAME, Profile, UnitKind

# Not one that is given to others, or only at times.
INVULNERABLE = re.compile(r"(?:^|\bha(?:s|ve) an? )([2-6])\+ invul[\w ]*?(?:save|sv)(?:\.|$)", re.I)
CAPACITY = re.compile(r"(?:transport|capacity)\D{0,12}\d", re.IGNORECASE)
ASIDE = re.compile(r" ?\[.*")


class Muster:
    def __init__(self, unit: RosterUnit, reading: Reading) -> None:
        self.unit = with_extra_weapons(
            unit, lambda name: any(one.is_weapon for one in reading.profiles_of(name))
        )
        self.reading = reading
        self.weapons: dict[str, Weapon] = {}
        self.brackets: tuple[Bracket, ...] = ()

    def sheet(self, summoned: Mapping[str, Datasheet]) -> Datasheet:
        unit, reading = self.unit, self.reading
        lines = [
            (self._profile(models, list(kit), count), list(kit))
            for models, kits in zip(unit.models, kits_of(unit, reading), strict=True)
            for kit, count in Counter(map(tuple, kits)).items()
        ]
        profiles = self._crewed([profile for profile, _ in lines])
        gear = list(dict.fromkeys(name for _, kit in lines for name in kit))
        gifted = (n for n, (_, kit) in enumerate(lines) if any(is_psychic(g, reading) for g in kit))
        line = next(gifted, 0 if "psyker" in profiles[0].traits else None)
        psyker = None if line is None else psyker_of(line % len(profiles), gear, reading, summoned)
        if psyker and "psyker" not in (adept := profiles[psyker.profile]).traits:
            profiles[psyker.profile] = adept.model_copy(
                update={"traits": (*adept.traits, "psyker")}
            )
        return Datasheet(
            name=shortened(ASIDE.sub("", unit.name) or unit.name, LONGEST_NAME),
            kind=_kind(profiles),
            points=max(0, round(unit.points or 0)),
            profiles=tuple(profiles),
            weapons=self.weapons,
            brackets=self.brackets,
            capacity=max(map(self._capacity, gear), default=0),
            psyker=psyker,
            warlord=any("warlord" in profile.traits for profile in profiles),
            abilities=tuple(dict.fromkeys(one for name in gear for one in self._abilities(name))),
        )

    def _profile(self, models: Models, kit: Kit, count: int) -> Profile:
        reading = self.reading
        described = [profile for name in kit for profile in reading.profiles_of(name)]
        texts = [text_of(profile) for profile in described if _is_ability(profile.kind)]
        names = [*self.unit.keywords, *kit, *["transport"] * any(map(self._capacity, kit))]
        figures: dict[str, int] = {}
        try:
            figures = stats.stats_of(models.characteristics)
            rows = of_kind("track", described) or of_kind("track", reading.profiles_of(models.name))
            if brackets := stats.brackets_of(rows, models.characteristics):
                self.brackets, figures = self.brackets or brackets, figures | brackets[0].stats
            kinds = traits.traits_of(models.characteristics, names, "", figures)
            stats.check(figures, reading.edition, "building" in kinds)
        except Unusable as why:
            reading.unplayable[models.name] = str(why)
            figures["W"] = figures.get("W") or 1
        wards = [int(found[1]) for found in map(INVULNERABLE.search, texts) if found]
        if wards:
            figures["Inv"] = min(*wards, figures.get("Inv", 6))
        kinds = traits.traits_of(models.characteristics, names, " ".join(texts), figures)
        if reading.edition == 7:
            figures = {"M": traits.move_of(kinds, reading)} | figures
        return Profile(
            name=shortened(SEVERAL.sub("", ASIDE.sub("", models.name)), LONGEST_NAME),
            count=count,
            stats=figures,
            weapons=tuple(self._arm(models.name, kit)),
            traits=kinds,
            radius=traits.radius_of(kinds),
        )

    def _arm(self, bearer: str, kit: Kit) -> Iterator[str]:
        arms = [name for name in kit if not is_psychic(name, self.reading)]
        arms = [name for name in arms if weapons_of(name, self.reading)]
        if over := arms[MOST_WEAPONS:]:
            self.reading.unplayable[bearer] = f"It has over {MOST_WEAPONS} weapons, from {over[0]}"
        for weapon in (
            one for name in arms[:MOST_WEAPONS] for one in weapons_of(name, self.reading)
        ):
            key = weapon.name
            if self.weapons.setdefault(key, weapon) != weapon:
                key = f"{weapon.name} ({weapon.mount})"
                self.weapons[key] = weapon
            yield key

    def _crewed(self, profiles: list[Profile]) -> list[Profile]:
        """Troops that are listed with a 7th edition vehicle, such as drones, lend it their guns."""
        hulls = [profile for profile in profiles if "Front" in profile.stats]
        crew = [profile for profile in profiles if profile not in hulls]
        if not (hulls and crew):
            return profiles
        vehicles = sum(hull.count for hull in hulls)
        guns = tuple(gun for one in crew for gun in one.weapons * (one.count // vehicles))
        names = listed(dict.fromkeys(one.name for one in crew))
        self.reading.notes.append(f"{self.unit.name}: the {names} count as the vehicle's guns.")
        return [hull.model_copy(update={"weapons": hull.weapons + guns}) for hull in hulls]

    def _capacity(self, name: str) -> int:
        rows = (value_of(one, "capacity") for one in self.reading.profiles_of(name))
        return max(map(first_number, [name if CAPACITY.match(name) else "", *rows]))

    def _abilities(self, name: str) -> Iterator[Ability]:
        profiles = self.reading.profiles_of(name)
        for profile in profiles:
            if _is_ability(profile.kind):
                yield Ability(name=profile.name, text=shortened(text_of(profile), LONGEST_TEXT))
        applied = traits.known(name) or is_psychic(name, self.reading) or CAPACITY.match(name)
        if not (profiles or applied):
            self.reading.unknown.append(plain(name))
            yield Ability(name=plain(name))


def _is_ability(kind: str) -> bool:
    return not re.search("weapon|track|psyker|power", kind.lower())


def _kind(profiles: list[Profile]) -> UnitKind:
    alone = sum(profile.count for profile in profiles) == 1
    if all({"vehicle", "building"} & {*profile.traits} for profile in profiles):
        return "vehicle" if alone else "squadron"
    return "character" if alone else "squad"
