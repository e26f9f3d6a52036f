"""Each unit of a roster as cards: the book's, or a player's own."""

from collections import Counter
from collections.abc import Iterator
from typing import Any, get_args

from bot.engine.wording import listed, shortened
from bot.games.netepic.armies import names, upgrades
from bot.games.netepic.armies.cards import Card, CardKind, Detachment, Stand, Stands
from bot.games.netepic.armies.catalogue import Entries, card_of, stand_of, usual_vp
from bot.games.netepic.armies.lists import refits
from bot.games.netepic.armies.lists.kit import Kit, kit_of
from bot.games.netepic.armies.lists.stands import EXAMPLE, checked, own_stand
from bot.refusal import Refusal
from bot.tabletop.rosters.roster import Gear, Models, Roster, RosterUnit, stem
from bot.tabletop.units import LONGEST_NAME

FASTEST_ON_FOOT = 15
OWN = f"For one of your own, give a profile such as “{EXAMPLE}”."
LONGEST_TITLE = 60


class Reader:
    def __init__(self, roster: Roster, entries: Entries) -> None:
        self.roster, self.entries = roster, entries
        self.faults: list[str] = []
        self.notes: list[str] = []
        self.unused: list[str] = []
        everyone = [models for unit in roster.units for models in unit.models]
        # A stand's profile is given once, wherever it is first listed.
        self.described = {names.bare(m.name): m for m in reversed(everyone) if m.characteristics}
        self.mentions = Counter(names.bare(models.name) for models in everyone)
        self.mentions.update(names.bare(g.name) for unit in roster.units for g in unit.all_gear())

    def cards(self) -> list[Card]:
        cards: list[Card] = []
        for unit in self._units():
            try:
                cards = self._added(cards, unit)
            except Refusal as refusal:
                self.faults.append(f"{shortened(unit.name, LONGEST_TITLE)}: {refusal}")
        return refits.taking_places(cards, self.entries)

    def _units(self) -> Iterator[RosterUnit]:
        title = self.roster.title.partition(":")[0]
        if (
            not self.roster.system
            and names.exactly("card", title)
            and not names.faction_named(title)
        ):
            self.notes.append(f"“{title}” was read as the title. If it is a card, put 1 before it.")
        for unit in self.roster.units:
            name = names.bare(unit.name)
            is_profile = unit.models[0].characteristics and self.mentions[name] > 1
            is_heading = name in get_args(CardKind) and not (
                unit.models[1:] or any(unit.all_gear())
            )
            if not ((is_profile or is_heading) and unit.points is None):
                yield _whole_name(unit)

    def _added(self, cards: list[Card], unit: RosterUnit) -> list[Card]:
        if key := names.exactly("swap", unit.name):
            for _ in range(unit.models[0].count):
                cards = refits.swapped(cards, self.entries(key), self.entries)
            return cards
        listing, gear = self._listing(unit)
        first = listing[0]
        is_bare = len(listing) == 1 and first.name == unit.name and not first.characteristics
        is_own = names.bare(unit.name) in self.described
        key = names.nearly("card", unit.name) if is_bare and not is_own else ""
        kit = kit_of([*gear, *first.gear] if len(listing) == 1 else gear, self.roster)
        if key and (copies := self._printed(key, unit, kit)):
            return [*cards, *copies]
        return [*cards, self._own(unit, listing, gear, kit)]

    def _listing(self, unit: RosterUnit) -> tuple[list[Models], list[Gear]]:
        """Its stands and its other gear. A line such as "- 3 Rhinos" looks like gear at first."""
        head, *rest = unit.models
        heads = head.name == unit.name and not head.characteristics
        gear = [*unit.gear, *head.gear * heads]
        stands = [one for one in gear if self._is_stand(one)]
        if not stands:
            return unit.models, unit.gear
        more = [Models(name=one.name, count=one.count or 1) for one in stands]
        is_stand = not heads or (head.count > 1 and self._is_stand(Gear(name=head.name)))
        if heads and head.count > 1 and (not is_stand or names.GROUP.search(stem(head.name))):
            raise Refusal(f"is that {head.count} cards? Write each out, with its own points.")
        own = head.model_copy(update={"gear": []}) if heads else head
        return [*[own] * is_stand, *rest, *more], [one for one in gear if one not in stands]

    def _is_stand(self, gear: Gear) -> bool:
        is_known = names.properly(names.exactly("stand", gear.name), gear.name)
        is_known |= names.bare(gear.name) in self.described
        return bool(is_known and kit_of([gear], self.roster).others)

    def _printed(self, key: str, unit: RosterUnit, kit: Kit) -> list[Card]:
        """So many copies of a card of the book, or none if the line regroups its stands."""
        plain, count = card_of(key, self.entries), unit.models[0].count
        card = refits.armed(plain, kit, unit.points, self.entries)
        if kit.stand or kit.traits or kit.abilities or kit.powers or kit.weapons:
            card = card.remade(lambda stand: own_stand(stand.name, {}, kit, stand))
        if "static" in kit.traits:
            card = refits.dug_in(card, plain, self.entries)
        card = upgrades.bought(card, kit.upgrades, self.entries)
        of_stands = names.exactly("stand", unit.name) and not names.GROUP.search(stem(unit.name))
        sizes = (plain.size, plain.detachments[0].size) if of_stands else ()
        each = next((size for size in sizes if count % size == 0), 1)
        copies = count if unit.points == count * card.cost else count // each
        if unit.points not in (None, copies * card.cost, copies * plain.cost):
            if count > 1 and of_stands:
                return []
            self.notes.append(f"{card.name} costs {card.cost} points, as the book prices it.")
        if unit.points is None and count > 1 and min(sizes, default=1) > 1:
            read = "one card" if copies == 1 else f"{copies} cards of {plain.size} stands"
            self.notes.append(f"“{count} {unit.name}” is {read}. For more, repeat the line.")
        if not names.exactly("card", unit.name):
            self.notes.append(f"“{unit.name}” was read as {card.name}.")
        self.unused += [gear.name for gear in kit.others]
        if self.entries(key).play["card"].get("any_army"):
            card = card.model_copy(update={"faction": ""})
        return [_card(dict(card) | kit.card) for _ in range(copies)]

    def _own(self, unit: RosterUnit, listing: list[Models], gear: list[Gear], kit: Kit) -> Card:
        lines = [Stands(stand=self._stand(one, gear, unit), count=one.count) for one in listing]
        if unit.points is None or unit.points < 0:
            raise Refusal("give its cost, as in “200 pts”.")
        size, cost = sum(line.count for line in lines), round(unit.points)
        usual = {
            "kind": "company" if "company" in stem(unit.name).split() else "support",
            "break_point": -(-size // 2),
            "vp": usual_vp(cost),
        }
        labels = {"break_point": "break point", "vp": "VP"}
        if assumed := [
            f"{said} {usual[key]}" for key, said in labels.items() if key not in kit.card
        ]:
            self.notes.append(f"{unit.name} is given {listed(assumed)}.")
        if "morale" not in kit.card:
            self.notes.append(f"{unit.name} has no morale value, so it never tests.")
        detachments = [Detachment(name=line.stand.name, lines=(line,)) for line in lines]
        fields = {"name": shortened(unit.name, LONGEST_NAME), "cost": cost}
        card = _card(usual | kit.card | fields | {"detachments": detachments})
        if size == 1 and names.GROUP.search(stem(unit.name)):
            self.notes.append(f"{unit.name} has one stand. For more, put their number before it.")
        everything = kit_of([*gear, *(one for m in listing for one in m.gear)], self.roster)
        return upgrades.bought(card, everything.upgrades, self.entries)

    def _stand(self, models: Models, shared: list[Gear], unit: RosterUnit) -> Stand:
        known = self.described.get(names.bare(models.name), models)
        known = models if models.characteristics else known
        key = names.nearly("stand", models.name)
        if known.characteristics and not names.properly(key, models.name):
            key = ""
        whose = "" if models.name == unit.name else f"{shortened(models.name, LONGEST_TITLE)}: "
        if not (key or known.characteristics):
            if blank := names.blank(models.name):
                raise Refusal(f"the book names {blank}, but gives no rules. {OWN}")
            table = "stand" if whose else "card"
            hint = names.suggestion(table, models.name)
            raise Refusal(f"{whose}the book has no such {table}.{hint} {OWN}")
        if key and not names.exactly("stand", models.name):
            self.notes.append(f"“{models.name}” was read as {names.title(key)}.")
        own = [] if known is models else models.gear
        kit = kit_of([*shared, *known.gear, *own, *_in_profile(known)], self.roster)
        self.unused += [gear.name for gear in kit.others]
        try:
            like = stand_of(key, self.entries) if key else None
            stand = own_stand(known.name, known.characteristics, kit, like)
        except Refusal as refusal:
            raise Refusal(f"{whose}{refusal}") from None
        if not (like or "kind" in kit.stand or stand.hull) and stand.move > FASTEST_ON_FOOT:
            self.notes.append(f"{stand.name} is infantry, as no class such as “vehicle” is given.")
        return stand


def _card(fields: dict[str, Any]) -> Card:
    card = checked(Card, fields)
    if not 0 < card.break_point <= card.size:
        raise Refusal(f"its break point should be from 1 to its {card.size} stands.")
    return card


def _whole_name(unit: RosterUnit) -> RosterUnit:
    """The end of a name such as "Tarantula (Autocannon)" was taken for gear."""
    models = unit.models[0]
    name = f"{unit.name} {models.gear[0].name}" if models.gear else ""
    if unit.models[1:] or names.exactly("card", unit.name) or not names.exactly("card", name):
        return unit
    models = models.model_copy(update={"name": name, "gear": models.gear[1:]})
    return unit.model_copy(update={"name": name, "models": [models]})


def _in_profile(models: Models) -> Iterator[Gear]:
    """A list editor keeps a stand's class and its rules among its characteristics."""
    for key in ("Type", "Special Rules", "Notes"):
        said = models.characteristics.get(key, "").split(",")
        yield from (Gear(name=word.strip()) for word in said if word.strip("- "))
