"""Laying out the decks, and dealing missions and strategy cards."""

from collections import Counter
from itertools import product

from bot.dice.faces import counted
from bot.engine.events import EVERYONE, NOBODY, face
from bot.engine.state import enemy_of
from bot.engine.wording import bold
from bot.games.dark_millennium import battle as piles
from bot.games.dark_millennium import cards
from bot.games.dark_millennium.battle import Action, Battle
from bot.games.dark_millennium.psychic.psykers import GODS, KINDS
from bot.tabletop.units import Unit

DISCIPLINES = (*dict.fromkeys(kind.primary for kind in KINDS.values() if kind.primary), *GODS)


def census(battle: Battle) -> Counter[str]:
    # A Greater Daemon's powers are copies, so the deck stays whole for others.
    copies = [p.primary for p in battle.psykers.values() if p.nature.knows_all]
    decks = ("warp", "strategy", "mission", *DISCIPLINES, *copies)
    return Counter(card for deck in decks for card in cards.deck(deck))


def lay_out_cards(play: Action) -> None:
    battle = play.state
    play.add_pile(piles.WARP_DECK, NOBODY, cards.deck("warp"))
    play.add_pile(piles.STRATEGY_DECK, NOBODY, cards.deck("strategy"))
    play.add_pile(piles.MISSION_DECK, NOBODY, cards.deck("mission"))
    for discipline in DISCIPLINES:
        play.add_pile(piles.discipline_deck(discipline), NOBODY, cards.deck(discipline))
    for name in (piles.WARP_DISCARDS, piles.STRATEGY_PLAYED, piles.MISSIONS_SHOWN, piles.FORGOTTEN):
        play.add_pile(name, EVERYONE)
    secret = battle.figure("mission-cards", "secret")
    for side in (0, 1):
        play.add_pile(piles.warp_hand(side), side)
        play.add_pile(piles.mission_hand(side), side if secret else EVERYONE)
    for seat in battle.seats:
        play.add_pile(piles.strategy_hand(seat.id), seat.side)
    for unit in battle.psyker_units():
        add_psyker_piles(play, unit)
        if (psyker := battle.psykers[unit.id]).nature.knows_all:
            play.add_pile(piles.shown_powers(unit), EVERYONE, cards.deck(psyker.primary))


def add_psyker_piles(play: Action, unit: Unit) -> None:
    play.add_pile(piles.secret_powers(unit), unit.side)
    for pile in (piles.shown_powers, piles.shed_powers, piles.stored_force):
        play.add_pile(pile(unit), EVERYONE)


def deal_missions(play: Action) -> None:
    battle = play.state
    factions = [
        [cards.faction(battle.forces[seat.id].faction) for seat in battle.seats_on(side)]
        for side in (0, 1)
    ]
    for side in (0, 1):
        barred = [key for own in factions[side] for key in own.barred_missions]
        barred += [key for foe in factions[enemy_of(side)] for key in foe.barred_for_enemy]
        [key] = play.deal(1, piles.MISSION_DECK, piles.mission_hand(side), barred)
        mission = battle.entry(key)
        play.tell(side, "mission", f"Your mission is {bold(mission.title)}.", cards=[face(mission)])
        if not battle.figure("mission-cards", "secret"):
            play.announce("mission", f"{battle.side_name(side)} drew {bold(mission.title)}.")
    if battle.figure("mission-cards", "secret"):
        play.announce("mission", f"Each side drew a secret mission, kept under {bold('My hand')}.")


def deal_strategy(play: Action) -> None:
    battle = play.state
    per_card = battle.figure("strategy-cards", "points_per_card")
    owed = {seat.id: -(-battle.points(seat.id) // per_card) for seat in battle.seats}
    # One at a time, so that a deck which runs out is shared fairly.
    for number, seat in product(range(max(owed.values())), battle.seats):
        if number < owed[seat.id]:
            play.deal(1, piles.STRATEGY_DECK, piles.strategy_hand(seat.id))
    for seat in battle.seats:
        hand = [face(battle.entry(key)) for key in battle.cards(piles.strategy_hand(seat.id))]
        drew = f"{seat.name} drew {counted(len(hand), 'strategy card')}"
        play.announce("strategy-deal", f"{drew} for {battle.points(seat.id)} points.")
        how = " /strategy plays one, at the moment that it names." * bool(hand)
        play.tell(seat.side, "strategy-deal", f"{drew}.{how}", cards=hand)
