"""The stands and cards of the book, read from their entries."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from bot.compendium.books import load_book
from bot.compendium.entry import Data, Entry, Profile
from bot.games.netepic.armies.cards import (
    Card,
    CardKind,
    Detachment,
    Stand,
    Stands,
    Weapon,
    WeaponTrait,
)
from bot.games.netepic.armies.printed import stand_figures, weapon_figures

BOOK = "netepic"
# The key, among a detachment's stands, that says how many such detachments there are.
TIMES = "times"
OWN_FIGURES = ("save", "fixed_save", "psychic_save", "wounds", "move", "transport")

# Finds an entry by its key. A game's has the figures that its players set.
Entries = Callable[[str], Entry]
# A number, or the name of one of the entry's figures.
Amount = int | str


class CardPlan(Data):
    """An entry's `play.card`. Without detachments, it is so many of the entry's own stand."""

    kind: CardKind = "support"
    name: str = ""
    faction: str
    # In a list it takes the army's faction. Its own is only that of the pool that deals it.
    any_army: bool = False
    leader: bool = False
    detachments: tuple[dict[str, Amount], ...] = ()
    # Those of every stand on the card.
    abilities: tuple[str, ...] = ()
    # The card of the Aspect Warriors whom a Phoenix Lord leads.
    retinue: str = ""


def bundled(key: str) -> Entry:
    return load_book(BOOK).entries[key]


def keys_with(table: str) -> list[str]:
    return [key for key, entry in load_book(BOOK).entries.items() if table in entry.play]


def amount(entry: Entry, given: Amount) -> int:
    return given if isinstance(given, int) else entry.number(given)


def races() -> dict[str, str]:
    """The race of each faction. A race is a faction too."""
    factions = bundled("factions").play["races"]
    return {faction: race for race, own in factions.items() for faction in (race, *own)}


def stand_of(key: str, entries: Entries = bundled) -> Stand:
    entry = entries(key)
    plan = dict(entry.play["stand"])
    if like := plan.pop("like", ""):
        fields = {**dict(stand_of(like, entries)), "name": entry.title}
    else:
        own, *arms = entry.profiles
        fields = {"name": own.name, **stand_figures(own.stats), "weapons": _weapons(entry, arms)}
    plan["weapons"] = _mounted(entry, plan.pop("mounts", ()), entries)
    plan["abilities"] = (*plan.get("abilities", ()), *[key] * ("effects" in entry.play))
    for more in ("traits", "abilities", "weapons"):
        plan[more] = (*fields.get(more, ()), *plan.get(more, ()))
    figures = {name: entry.number(name) for name in OWN_FIGURES if name in entry.figures}
    return Stand(**fields | figures | plan | {"key": key})


def weapons_of(entry: Entry) -> Iterator[Weapon]:
    return _weapons(entry, list(entry.profiles))


def flame_range(traits: Sequence[WeaponTrait]) -> dict[str, int]:
    """The field that a teardrop sets, if the weapon has one."""
    length = "length" if "flame" in traits else "great_length" if "great flame" in traits else ""
    return {"range": bundled("teardrops").number(length)} if length else {}


def point_defense(shots: int) -> Weapon:
    return next(weapons_of(bundled("point-defense"))).model_copy(update={"dice": shots})


def _weapons(entry: Entry, profiles: list[Profile]) -> Iterator[Weapon]:
    for profile in profiles:
        plan: dict[str, Any] = dict(entry.play.get("weapons", {}).get(profile.name, {}))
        if plan.pop("optional", False):
            continue
        figures = {
            name: amount(entry, plan[name]) for name in ("dice", "penetrating") & plan.keys()
        }
        figures |= flame_range(plan.get("traits", ()))
        yield Weapon(**{"name": profile.name} | weapon_figures(profile.stats) | plan | figures)


def _mounted(entry: Entry, mounts: tuple[str, ...], entries: Entries) -> Iterator[Weapon]:
    for key in mounts:
        yield from weapons_of(entries(key))
    if "point_defense" in entry.figures:
        yield point_defense(entry.number("point_defense"))


def card_of(key: str, entries: Entries = bundled) -> Card:
    entry = entries(key)
    plan = CardPlan(**entry.play["card"])
    if plan.retinue:
        return _led(card_of(plan.retinue, entries), stand_of(key, entries), entries)
    alone: dict[str, Amount] = {
        key: next((name for name in ("stands", "models") if name in entry.figures), 1)
    }
    detachments = tuple(
        _detachment(entry, stands, plan, entries)
        for stands in plan.detachments or (alone,)
        for _ in range(amount(entry, stands.get(TIMES, 1)))
    )

    def figure(name: str) -> int:
        return sum(int(entry.figures.get(part, 0)) for part in (name, f"commissar_{name}"))

    return Card(
        name=plan.name or entry.title,
        key=key,
        kind=plan.kind,
        race=races()[plan.faction],
        faction=plan.faction,
        cost=figure("cost"),
        break_point=figure("break_point") or sum(one.size for one in detachments),
        breaks_with_leader=plan.leader,
        morale=figure("morale"),
        vp=figure("vp") or usual_vp(figure("cost")),
        detachments=detachments,
    )


def _led(retinue: Card, lord: Stand, entries: Entries) -> Card:
    rule = entries("phoenix-lords")
    cost = retinue.cost * rule.number("price_multiplier")
    lines = (Stands(stand=lord), *retinue.detachments[0].lines)
    return retinue.model_copy(
        update={
            "name": f"{lord.name} and {retinue.name}",
            "key": lord.key,
            "kind": "special",
            "cost": cost,
            "break_point": rule.number("break_point"),
            "morale": rule.number("morale"),
            "vp": usual_vp(cost),
            "detachments": (Detachment(name=lord.name, lines=lines),),
        }
    )


def usual_vp(cost: int) -> int:
    return max(1, -(-cost // bundled("own-cards").number("points_a_vp")))


def _detachment(
    entry: Entry, stands: dict[str, Amount], plan: CardPlan, entries: Entries
) -> Detachment:
    lines = tuple(
        Stands(stand=stand_of(key, entries).gifted(*plan.abilities), count=amount(entry, count))
        for key, count in stands.items()
        if key != TIMES
    )
    return Detachment(name=lines[0].stand.name, lines=lines)
