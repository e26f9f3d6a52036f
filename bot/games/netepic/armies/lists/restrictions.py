"""What the book does not let an army field."""

from collections import Counter
from collections.abc import Iterator

from bot.compendium.entry import Data, Entry
from bot.engine.wording import listed
from bot.games.netepic.armies import names
from bot.games.netepic.armies.cards import Army
from bot.games.netepic.armies.catalogue import Amount, Entries, amount, keys_with
from bot.games.netepic.armies.upgrades import upgrades_of

MOST_CARDS, MOST_DETACHMENTS, MOST_STANDS, MOST_POINTS = 40, 50, 300, 20_000
LARGEST_DETACHMENT = 20
# A pool is dealt from, so all of it is never on the table.
POOL_TIMES = 4


class Needs(Data):
    """An entry's `play.needs`: what an army that fields it must be like."""

    races: tuple[str, ...] = ()
    not_races: tuple[str, ...] = ()
    # The key of another card, or words that a card or its stands must be named by.
    card: str = ""
    named: str = ""
    # The card so named must be a company.
    company: bool = False
    not_named: str = ""
    unique: bool = False
    per_company: Amount = 0
    minions: tuple[Amount, Amount] | None = None
    # Another ability of the same stand.
    ability: str = ""


def too_big(army: Army) -> Iterator[str]:
    times = POOL_TIMES if "pool" in army.options else 1
    detachments = [detachment for card in army.cards for detachment in card.detachments]
    for what, count, most in (
        ("cards", len(army.cards), MOST_CARDS),
        ("detachments", len(detachments), MOST_DETACHMENTS),
        ("stands", sum(detachment.size for detachment in detachments), MOST_STANDS),
        ("points", army.points, MOST_POINTS),
    ):
        if count > most * times:
            yield f"An army has {most * times:,} {what} at most, and this has {count:,}."
    for large in (one for one in detachments if one.size > LARGEST_DETACHMENT):
        yield f"{large.name}: a detachment has {LARGEST_DETACHMENT} stands at most. Split the line."
    if not army.cards:
        yield "It has no cards."


def faults(army: Army, entries: Entries) -> Iterator[str]:
    yield from _characters(army, entries)
    keys = {key for card in army.cards for key in (card.key, *card.abilities)}
    for key in keys_with("needs"):
        if key in keys or entries(key).title == army.faction:
            yield from (f"{names.title(key)} {why}." for why in _unmet(army, entries(key)))
    if len(regiments := [key for key in upgrades_of("regiment", entries) if key in keys]) > 1:
        yield f"An army has one Elite Regiment, not {listed(map(names.title, regiments))}."
    for card in army.cards:
        for key in card.abilities:
            only = {"regiment": "Imperial Guard", "attribute": "Chaos"}
            race = only.get(entries(key).play.get("upgrade", ""), card.race)
            if card.race != race:
                yield f"{card.name}: {names.title(key)} is only for {race}."


def _characters(army: Army, entries: Entries) -> Iterator[str]:
    """Points that meet one character's requirement do not count towards another's."""
    heroes = [card for card in army.cards if card.key and entries(card.key).kind == "character"]
    for key, count in Counter(card.key for card in heroes).items():
        if count > 1:
            yield f"There is only one {names.title(key)}."
    for faction in dict.fromkeys(card.faction for card in heroes):
        own = [card for card in heroes if card.faction == faction]
        own = [card for card in own if "requires" in entries(card.key).figures]
        needed = sum(entries(card.key).number("requires") for card in own)
        points = sum(card.cost for card in army.cards if faction in (card.faction, card.race))
        if points < needed:
            who = listed(card.name for card in own)
            verb = "together need" if own[1:] else "needs"
            yield f"{who} {verb} {needed} points of {faction}, and the list has {points}."


def _unmet(army: Army, entry: Entry) -> Iterator[str]:
    needs = Needs(**entry.play["needs"])
    copies = sum(card.key == entry.key for card in army.cards)
    others = [card for card in army.cards if card.key != entry.key]
    if (needs.races and army.race not in needs.races) or army.race in needs.not_races:
        yield f"cannot join an army of {army.race}"
    if entry.title == army.faction and needs.races:
        for race in {card.race for card in others} - {*needs.races}:
            yield f"cannot ally with {race}"
    if needs.card and not any(card.key == needs.card for card in others):
        yield f"needs {names.title(needs.card)} in the army"
    hosts = (card for card in others if card.kind == "company" or not needs.company)
    if needs.named and not any(names.is_named(card, needs.named) for card in hosts):
        yield f"needs a {'company ' * needs.company}card with “{needs.named}” in its name"
    if needs.not_named and any(names.is_named(card, needs.not_named) for card in others):
        yield f"cannot be fielded with “{needs.not_named}”"
    if needs.unique and copies > 1:
        yield "can be fielded only once"
    if needs.per_company and copies > (most := amount(entry, needs.per_company)) * army.companies:
        yield f"are limited to {most} for each company card"
    if needs.minions:
        least, most = (amount(entry, figure) for figure in needs.minions)
        if sum(card.kind == "support" and card.race == army.race for card in others) < least:
            yield f"needs {least} to {most} support cards as its Minions"
    for stand in (stand for card in army.cards for stand in card.stands):
        if needs.ability and entry.key in stand.abilities and needs.ability not in stand.abilities:
            yield f"needs {names.title(needs.ability)}"
