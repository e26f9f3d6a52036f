"""Dealing psychic powers: choosing decks, the order of the deal, and the redraw."""

from collections.abc import Iterator
from itertools import groupby, product

from bot.dice.faces import counted
from bot.engine.events import EVERYONE, face
from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.state import Seat
from bot.engine.steps import Effect, Question, Step
from bot.engine.wording import bold, listed, stopped
from bot.games.dark_millennium import battle as piles
from bot.games.dark_millennium import cards
from bot.games.dark_millennium.battle import Action, Battle
from bot.games.dark_millennium.psychic.psykers import Psyker
from bot.tabletop.units import Unit


def dealt_psykers(battle: Battle, seat: int | None = None) -> list[Unit]:
    dealt = (unit for unit in battle.psyker_units() if not battle.psykers[unit.id].nature.knows_all)
    return [unit for unit in dealt if seat in (None, unit.seat)]


def splits(psyker: Psyker) -> Iterator[dict[str, int]]:
    """Each way to borrow from other disciplines and keep one primary power; the plainest last."""
    tertiary = psyker.nature.tertiary
    counts = product(range(psyker.mastery), repeat=len(tertiary))
    for borrowed in sorted(counts, key=sum, reverse=True):
        if sum(borrowed) < psyker.mastery:
            yield {deck: n for deck, n in zip(tertiary, borrowed, strict=True) if n}


def with_a_choice(battle: Battle, seat: int | None) -> list[Unit]:
    return [u for u in dealt_psykers(battle, seat) if any(splits(battle.psykers[u.id]))]


class ChooseDisciplines(Question, tag="dm.choose-disciplines"):
    def task(self, view: Battle) -> str:
        return "choose disciplines"

    def answer(self, view: Battle, seat: Seat, form: Form) -> Effect:
        chosen = [(unit, self._split(view, unit, form)) for unit in with_a_choice(view, self.seat)]

        def choose(play: Action) -> None:
            for unit, borrowed in chosen:
                play.state.psykers[unit.id].borrowed = borrowed
            play.announce("disciplines", f"{seat.name} chose disciplines.")

        return choose

    def _split(self, view: Battle, unit: Unit, form: Form) -> dict[str, int]:
        psyker = view.psykers[unit.id]
        options = []
        for borrowed in splits(psyker):
            shares = {psyker.primary: psyker.mastery - sum(borrowed.values())} | borrowed
            label = ", ".join(f"{n} {deck.capitalize()}" for deck, n in shares.items())
            options.append(
                Option("".join(f"{n}{d[0]}" for d, n in shares.items()), label, borrowed)
            )
        prompt = f"Which decks will {bold(unit.name)} draw from?"
        return form.choice(f"split-{unit.id}", prompt, options)


class DealPowers(Step, tag="dm.deal-powers"):
    def run(self, play: Action) -> None:
        battle = play.state
        psykers = dealt_psykers(battle)
        packs = [unit for unit in psykers if battle.psykers[unit.id].nature.form == "pack"]
        deal_round(play, [unit for unit in psykers if unit not in packs])
        deal_round(play, packs)
        for unit in battle.psyker_units():
            if hand := [face(battle.entry(key)) for key in battle.powers(unit)]:
                play.tell(unit.side, "powers", f"The powers of {bold(unit.name)}:", cards=hand)
            else:
                play.announce("powers", f"No power was left for {bold(unit.name)}.")
        if battle.psykers:
            play.announce("powers", "The psychic powers were dealt.")
        if redraws := battle.figure("dealing-powers", "redraws"):
            seats = [seat for seat in battle.seats if swappable(battle, seat.id)]
            play.ask(*(Redraw(side=seat.side, seat=seat.id, left=redraws) for seat in seats))


def by_priority(play: Action, psykers: list[Unit]) -> Iterator[Unit]:
    """Highest mastery first, and equals by lot."""
    mastery = play.state.mastery
    for _, equals in groupby(sorted(psykers, key=mastery, reverse=True), mastery):
        waiting = {str(unit.id): unit for unit in equals}
        while len(waiting) > 1:
            yield waiting.pop(play.pick(list(waiting), EVERYONE))
        yield from waiting.values()


def deal_round(play: Action, psykers: list[Unit]) -> None:
    battle = play.state
    order = [(unit, battle.psykers[unit.id]) for unit in by_priority(play, psykers)]
    for unit, psyker in order:
        deal_powers(play, unit, psyker.primary, psyker.mastery - sum(psyker.borrowed.values()))
    for unit, psyker in order:
        for discipline, count in psyker.borrowed.items():
            deal_powers(play, unit, discipline, count)
    # A psyker whose chosen deck ran out takes what his other decks have left.
    for unit, psyker in order:
        for discipline in (psyker.primary, *psyker.nature.tertiary):
            deal_powers(play, unit, discipline, psyker.mastery - len(battle.powers(unit)))


def deal_powers(play: Action, unit: Unit, discipline: str, count: int) -> list[str]:
    farseer = play.state.psykers[unit.id].nature.farseer
    barred = [] if farseer else [k for k in cards.deck(discipline) if cards.power(k).farseer_only]
    return play.deal(count, piles.discipline_deck(discipline), piles.secret_powers(unit), barred)


def swappable(battle: Battle, seat: int | None) -> list[Unit]:
    dealt = dealt_psykers(battle, seat)
    return [unit for unit in dealt if battle.powers(unit) and _has_cards_left(battle, unit)]


def _has_cards_left(battle: Battle, unit: Unit) -> bool:
    """Anyone can see that his decks are empty, but not which cards are in them."""
    psyker = battle.psykers[unit.id]
    decks = (psyker.primary, *psyker.nature.tertiary)
    return any(battle.piles[piles.discipline_deck(deck)].cards for deck in decks)


class Redraw(Question, tag="dm.redraw"):
    left: int

    def task(self, view: Battle) -> str:
        return "keep or redraw powers"

    def answer(self, view: Battle, seat: Seat, form: Form) -> Effect:
        unwanted = [
            (
                unit,
                form.subset(
                    f"swap-{unit.id}",
                    f"Which powers of {bold(unit.name)} will you swap for new ones? "
                    f"{bold('My hand')} says what they do.",
                    [Option(str(n), view.title(k), k) for n, k in enumerate(view.powers(unit))],
                ),
            )
            for unit in swappable(view, self.seat)
        ]

        def redraw(play: Action) -> None:
            for unit, keys in unwanted:
                self._swap(play, unit, keys)
            count = sum(len(keys) for _, keys in unwanted)
            did = f"asked to redraw {counted(count, 'power')}" if count else "kept the powers dealt"
            play.announce("redraw", f"{seat.name} {did}.")
            if count and self.left > 1:
                play.ask(self.model_copy(update={"left": self.left - 1}))

        return redraw

    def _swap(self, play: Action, unit: Unit, keys: list[str]) -> None:
        battle = play.state
        # Replacements come first, so that a discarded card is never dealt straight back.
        new = {key: deal_powers(play, unit, str(battle.entry(key).deck), 1) for key in keys}
        for key in keys:
            if new[key]:
                deck = piles.discipline_deck(str(battle.entry(key).deck))
                play.move([key], piles.secret_powers(unit), deck)
        if drawn := [face(battle.entry(key)) for [key] in filter(None, new.values())]:
            old = listed(battle.title(key) for key in keys if new[key])
            text = f"New for {bold(unit.name)}, in place of {old}:"
            play.tell(unit.side, "powers", text, cards=drawn)
        if kept := [battle.title(key) for key in keys if not new[key]]:
            text = stopped(f"The deck had nothing to swap, so {unit.name} kept {listed(kept)}")
            play.tell(unit.side, "powers", text)
