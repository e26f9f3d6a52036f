"""Warp cards: drawing them, and paying for powers with them."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import combinations

from bot.engine.events import face
from bot.engine.scene import Card
from bot.engine.wording import bold, listed, stopped
from bot.games.dark_millennium.battle import (
    WARP_DECK,
    WARP_DISCARDS,
    Action,
    Battle,
    stored_force,
    warp_hand,
)
from bot.tabletop.units import Unit

FORCE, NULLIFY, ULTIMATE_FORCE = "force", "nullify", "ultimate-force"
DESTROY_POWER, REFLECTION = "destroy-power", "reflection"
DAEMONIC_ATTACK, PSYCHIC_DUEL, ENERGY_DRAIN = "daemonic-attack", "psychic-duel", "energy-drain"
STORED = "stored"

KEPT_BETWEEN_PHASES = (DESTROY_POWER, REFLECTION)
# The order in which a Weirdboy burns other cards as Force: the least missed first.
ORK_FUEL = (PSYCHIC_DUEL, ENERGY_DRAIN, NULLIFY, DAEMONIC_ATTACK, REFLECTION, DESTROY_POWER)


def draw(play: Action, side: int) -> list[str]:
    """One card, or none if every card is in somebody's hand or weapon."""
    if not play.state.piles[WARP_DECK].cards and play.state.piles[WARP_DISCARDS].cards:
        play.move_all(WARP_DISCARDS, WARP_DECK)
        play.announce("reshuffle", "The warp deck ran out, so the discards were shuffled.")
    return play.deal(1, WARP_DECK, warp_hand(side))


def draw_extra(play: Action, side: int, count: int) -> None:
    if drawn := [card for _ in range(count) for card in draw(play, side)]:
        text = f"You drew {named(play.state, drawn)} from the warp deck."
        play.tell(side, "warp", text, cards=faces(play.state, drawn))


def discard(play: Action, side: int, *cards: str) -> None:
    play.move(cards, warp_hand(side), WARP_DISCARDS)


def play_card(play: Action, side: int, card: str, more: str = "") -> None:
    discard(play, side, card)
    text = stopped(f"{play.state.side_name(side)} played {bold(play.state.title(card))}{more}")
    play.announce("warp-card", text, played=card)


def named(battle: Battle, cards: Iterable[str]) -> str:
    def name(card: str, count: int) -> str:
        title = "stored Force" if card == STORED else battle.title(card)
        return f"{count} {title}" if card in (FORCE, NULLIFY, STORED) else title

    return listed(name(card, count) for card, count in Counter(cards).items())


def faces(battle: Battle, cards: Iterable[str]) -> list[Card]:
    return [face(battle.entry(card), count) for card, count in Counter(cards).items()]


def fuel(view: Battle, side: int, orky: bool) -> list[str]:
    """The cards in hand that count as one Force each, in the order in which to spend them."""
    hand = view.cards(warp_hand(side))
    kinds = (FORCE, *ORK_FUEL) if orky else (FORCE,)
    return [card for kind in kinds for card in hand if card == kind]


@dataclass(frozen=True)
class Payment:
    cards: tuple[str, ...]
    force: int

    @property
    def is_ultimate(self) -> bool:
        return ULTIMATE_FORCE in self.cards

    def spend(self, play: Action, caster: Unit) -> None:
        stored = self.cards.count(STORED)
        play.move([FORCE] * stored, stored_force(caster), WARP_DISCARDS)
        discard(play, caster.side, *(card for card in self.cards if card != STORED))


def payments(view: Battle, caster: Unit, power: str) -> list[Payment]:
    """Every way to pay, the thriftiest first."""
    entry = view.entry(power)
    least = entry.number("force")
    most = max(least, int(entry.figures.get("max_force", least)))
    in_hand = fuel(view, caster.side, view.psykers[caster.id].nature.waaagh)
    # Force in hand is lost when the phase ends, so it goes before what is stored.
    split = in_hand.count(FORCE)
    pool = [*in_hand[:split], *[STORED] * len(view.cards(stored_force(caster))), *in_hand[split:]]
    ways = [
        Payment(cards, force)
        for force in range(least, most + 1)
        for cards in dict.fromkeys(combinations(pool, force))
    ]
    plain = [way for way in ways if {*way.cards} <= {FORCE, STORED}]
    if ULTIMATE_FORCE in view.cards(warp_hand(caster.side)):
        plain.append(Payment((ULTIMATE_FORCE,), view.figure(ULTIMATE_FORCE, "worth")))
    return list(dict.fromkeys(plain + ways))
