"""How a list alters the book's cards: guns, missiles, transports, and heroes in the ranks."""

from collections.abc import Iterator

from bot.compendium.entry import Entry
from bot.games.netepic.armies import names
from bot.games.netepic.armies.cards import Card, Detachment, Stand, Stands, Weapon
from bot.games.netepic.armies.catalogue import Entries, amount, stand_of, usual_vp, weapons_of
from bot.games.netepic.armies.lists.kit import Kit
from bot.games.netepic.armies.lists.stands import own_stand
from bot.games.netepic.armies.printed import weapon_figures
from bot.refusal import Refusal
from bot.tabletop.rosters.roster import Points, stem


def dug_in(card: Card, plain: Card, entries: Entries) -> Card:
    """Static guns come cheaper than the book's mobile ones."""
    if not all(stand.has("artillery") and stand.move for stand in plain.stands):
        raise Refusal("only mobile heavy artillery can be made static.")
    size = "company" if card.kind == "company" else "detachment"
    return card.remade(lambda stand: stand, -entries("static-artillery").number(f"{size}_discount"))


def armed(card: Card, kit: Kit, points: Points | None, entries: Entries) -> Card:
    """With the gun or the missiles that its entry lets it choose, taken out of the kit."""
    entry = entries(card.key)
    if "rack" in entry.play:
        return _loaded(card, kit, points, entries(entry.play["rack"]), entries)
    prices = {stem(str(gun)): int(cost) for gun, cost in entry.chart.rows} if entry.chart else {}
    match [gear for gear in kit.others if stem(gear.name) in prices]:
        case []:
            return card
        case [gear]:
            kit.others.remove(gear)
            gun = next(one for one in entry.profiles if stem(one.name) == stem(gear.name))
            weapon = Weapon(name=gun.name, **weapon_figures(gun.stats))
            dearer = prices[stem(gun.name)] - card.cost
            return card.remade(lambda stand: _carrying(stand, weapon), dearer)
    raise Refusal("it can add only one gun.")


def _carrying(stand: Stand, *weapons: Weapon) -> Stand:
    return stand.model_copy(update={"weapons": (*stand.weapons, *weapons)})


def _loaded(card: Card, kit: Kit, points: Points | None, rack: Entry, entries: Entries) -> Card:
    """A list's own weapons are the missiles, and its price includes them."""
    holds, usual = rack.number("missiles"), entries(rack.play["usual"])
    if len(kit.weapons) > holds:
        raise Refusal(f"the {rack.title} holds {holds} missiles.")
    if kit.weapons and (points or 0) <= card.cost:
        raise Refusal(f"give its cost: {card.cost} points plus that of its missiles.")
    missiles, cost = [*weapons_of(usual)] * holds, holds * usual.number("cost")
    if kit.weapons:
        missiles = [*own_stand("", {}, Kit(weapons=kit.weapons), next(card.stands)).weapons]
        cost, kit.weapons = round(points or 0) - card.cost, []
    racked = [missile.model_copy(update={"abilities": (rack.key,)}) for missile in missiles]
    return card.remade(
        lambda stand: _carrying(stand, *racked) if stand.key == card.key else stand,
        cost,
        usual_vp(card.cost + cost) - card.vp,
    )


def swapped(cards: list[Card], swap: Entry, entries: Entries) -> list[Card]:
    """With the first transports that the upgrade card fits exchanged for better ones."""
    plan = swap.play["swap"]
    better, left = stand_of(plan["new"], entries), amount(swap, plan.get("times", 1))

    def exchanged(card: Card) -> Iterator[Detachment]:
        nonlocal left
        for detachment in card.detachments:
            if left and all(stand.key == plan["old"] for stand in detachment.stands):
                left -= 1
                lines = (Stands(stand=better, count=detachment.size),)
                detachment = Detachment(name=better.name, lines=lines)
            yield detachment

    for place, card in enumerate(cards):
        if card.faction == plan.get("faction", card.faction):
            detachments = tuple(exchanged(card))
            if detachments != card.detachments:
                paid = card.remade(lambda stand: stand, swap.number("cost"), swap.number("vp"))
                paid = paid.model_copy(update={"detachments": detachments})
                return [*cards[:place], paid, *cards[place + 1 :]]
    old = stand_of(plan["old"], entries).name
    raise Refusal(
        f"list it after the {plan.get('faction', 'other')} card whose {old}s it replaces."
    )


def taking_places(cards: list[Card], entries: Entries) -> list[Card]:
    """A character who replaces a stand of another card is paid for on top of losing it."""
    for hero in [card for card in cards if card.key and "replaces" in entries(card.key).play]:
        plan = entries(hero.key).play
        wanted = plan["needs"]["named"]
        hosts = [card for card in cards if card is not hero and names.is_named(card, wanted)]
        host = min(hosts, key=lambda card: card.kind != "company", default=None)
        if host and host.size > 1:
            lost = _replaced(host, wanted, plan["replaces"] == "command")
            cards = [_one_short(card, *lost) if card is host else card for card in cards]
    return cards


def _replaced(host: Card, wanted: str, is_commander: bool) -> tuple[int, int]:
    """The detachment and line of its commander, or else of the troops so named."""
    fits = {
        (place, row): (line.stand.has("command") == is_commander, names.says(line.stand, wanted))
        for place, detachment in enumerate(host.detachments)
        for row, line in enumerate(detachment.lines)
    }
    return max(fits, key=fits.__getitem__)


def _one_short(card: Card, place: int, row: int) -> Card:
    detachments = list(card.detachments)
    name, lines = detachments[place].name, list(detachments[place].lines)
    stand, left = lines[row].stand, lines[row].count - 1
    lines[row : row + 1] = [Stands(stand=stand, count=left)] if left else []
    detachments[place : place + 1] = [Detachment(name=name, lines=tuple(lines))] if lines else []
    losses = min(card.break_point, card.size - 1)
    return card.model_copy(update={"detachments": tuple(detachments), "break_point": losses})
