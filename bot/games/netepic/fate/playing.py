"""Playing a fate card: unasked, or at a chance that the game gives, and Escape Fate's answer.

A side is asked if it holds a card that could be the right one, so being asked tells nothing.
"""

from collections.abc import Iterator

from bot.engine.events import Section, face
from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.state import Seat, enemy_of
from bot.engine.steps import AnyQuestion, Effect, Question, Step
from bot.engine.wording import bold, listed
from bot.games.netepic.armies.cards import Weapon
from bot.games.netepic.battle import Action, Epic
from bot.games.netepic.fate import cards, deck
from bot.games.netepic.fate.cards import ESCAPE, ORBITAL, STRATEGY
from bot.games.netepic.fate.effects import Fated, march_on
from bot.games.netepic.fire.barrages import Barrage, radius
from bot.games.netepic.flags import flagged, unflag
from bot.games.netepic.moves import transports
from bot.games.netepic.records import Deed, Stat
from bot.games.netepic.remembered import Fate
from bot.games.netepic.rules import Case, Cue, Modifier, Moment, Rule, Stage
from bot.games.netepic.tables import table_of
from bot.games.netepic.turn.initiative import ChooseWhoStarts, Initiative
from bot.games.netepic.turn.orders import BLUFF
from bot.refusal import Refusal
from bot.tabletop.units import Unit

# The moments at which a side gets a chance, if any of these cards is still to be seen.
CHANCES: dict[Moment, tuple[str, ...]] = {
    "orders sealed": (STRATEGY,),
    "movement": (cards.CONFUSED, cards.BREAKDOWN, cards.MARCH),
    "end of movement": (ORBITAL, cards.BLAST, cards.COUNTER, cards.AMMO, cards.INSPIRATION),
}
ANY_MISS = 5


def why_no_cards(view: Epic) -> str:
    if not view.agreed(deck.KEY):
        return "This game is played without fate cards."
    if any(isinstance(one.question, Escape) for one in view.decisions):
        return "The last card has still to be answered."
    return "" if view.turn else "Fate cards are dealt at the start of each turn."


def _in_hand(view: Epic, side: int) -> list[Option[str]]:
    return [
        Option(card, view.title(card), card, why_not=cards.why_not_play(view, side, card))
        for card in deck.held(view, side)
    ]


def play_card(view: Epic, seat: Seat, form: Form) -> Effect:
    options = _in_hand(view, seat.side)
    if all(option.why_not for option in options):
        raise Refusal(options[0].why_not if options else "You hold no fate card in this turn.")
    return _played(view, form, seat.side, form.choice("card", "Which card?", options))


def _played(view: Epic, form: Form, side: int, card: str) -> Effect:
    fated = Fated.ask(view, form, side, card)
    where = f" on {view.ground.cell_of(fated.at)}" if fated.at else ""
    whom = f" on {bold(view.units[fated.unit].name)}" if fated.unit else where

    def interrupt(play: Action) -> None:
        battle = play.state
        _show(play, side, card, whom)
        open_now, battle.decisions = [one.question for one in battle.decisions], []
        can_escape = deck.held(battle, enemy_of(side)) and ESCAPE in deck.unseen(battle)
        first = Escape(side=enemy_of(side), fated=fated) if can_escape else fated
        play.then(first, Resume(questions=open_now))

    return interrupt


def _show(play: Action, side: int, card: str, whom: str) -> None:
    deck.discard(play, side, card)
    text = f"{play.state.side_name(side)} played {bold(play.state.title(card))}{whom}."
    play.announce("fate", text, played=card, cards=[face(play.state.entry(card))])


class Resume(Step, tag="ne.resume"):
    """What a card interrupted."""

    questions: list[AnyQuestion]

    def run(self, play: Action) -> None:
        for one in self.questions:
            if not isinstance(one, Chance) or deck.held(play.state, one.side):
                play.ask(one)


class Chance(Question, tag="ne.fate-chance"):
    moment: Moment

    def task(self, view: Epic) -> str:
        return "play a fate card, or not"

    def answer(self, view: Epic, seat: Seat, form: Form) -> Effect:
        options = [*_in_hand(view, self.side), Option("pass", "Not now", "")]
        bans = " ".join(option.why_not for option in options if option.why_not)
        prompt = f"{bans} {BLUFF}" if bans else "Do you play your fate card?"
        card = form.choice("card", prompt, options)
        return _played(view, form, self.side, card) if card else lambda play: None


class Escape(Question, tag="ne.escape-fate"):
    fated: Fated

    def task(self, view: Epic) -> str:
        return f"answer {view.title(self.fated.card)}, or not"

    def answer(self, view: Epic, seat: Seat, form: Form) -> Effect:
        title, lacks = view.title(self.fated.card), ESCAPE not in deck.held(view, self.side)
        options = [
            Option("yes", view.title(ESCAPE), True, why_not="You do not hold that." * lacks),
            Option("pass", "Let it be", False),
        ]
        cannot = f"You cannot cancel {bold(title)}. {BLUFF}"
        if form.choice("play", cannot if lacks else f"Do you cancel {bold(title)}?", options):
            return lambda play: _show(play, self.side, ESCAPE, f", which cancels {title}")
        return lambda play: play.then(self.fated)


class Offer(Step, tag="ne.fate-offer"):
    moment: Moment

    def run(self, play: Action) -> None:
        battle = play.state
        if any(card in deck.unseen(battle) for card in CHANCES[self.moment]):
            sides = (side for side in (0, 1) if deck.held(battle, side))
            play.ask(*(Chance(side=side, moment=self.moment) for side in sides))


class Orbital(Step, tag="ne.orbital"):
    def run(self, play: Action) -> None:
        battle, rule = play.state, play.state.entry(ORBITAL)
        strike, battle.fate.strike = battle.fate.strike, None
        if not strike:
            return
        figures = {"to_hit": rule.number("to_hit"), "tsm": rule.number("tsm")}
        weapon = Weapon(name=rule.title, range=1, barrage=rule.number("barrage_points")).model_copy(
            update=figures
        )
        at = strike.at
        if target := battle.units.get(strike.target or 0):
            target = transports.carrier_of(battle, target) or target
            at = table_of(battle).thickest(target.living or target.members, radius(battle))
        aimed_at = target.id if target else None
        play.then(Barrage(side=strike.side, weapon=weapon, target=aimed_at, at=at))


def _bears(view: Epic, unit: Unit | None, card: str) -> bool:
    return bool(unit and view.troops[unit.id].marks and flagged(view, unit, view.title(card)))


def _is_due(view: Epic, unit: Unit | None, card: str) -> bool:
    """A combat card that was played ahead waits for the Combat Phase."""
    return view.phase != "Movement" and _bears(view, unit, card)


class FateCards(Rule, key=deck.KEY):
    def at(self, play: Action, cue: Cue) -> None:
        battle, unit = play.state, play.state.units.get(cue.unit or 0)
        if cue.moment == "battle":
            deck.shuffle(play)
        elif cue.moment == "turn":
            battle.fate = Fate()
            deck.deal(play)
        elif cue.moment in CHANCES:
            play.then(Offer(moment=cue.moment), *[Orbital()] * (cue.moment == "end of movement"))
        elif cue.moment in ("halted", "charged") and unit and _bears(battle, unit, cards.MARCH):
            unflag(battle, unit, battle.title(cards.MARCH))
            march_on(play, unit)
        elif cue.moment == "end phase":
            # These rally without first having to flee.
            for one in battle.alive():
                battle.troops[one.id].fled |= _bears(battle, one, cards.INSPIRATION)

    def replaces(self, play: Action, stage: Stage) -> bool:
        if not isinstance(stage, Initiative) or (side := play.state.fate.strategist) is None:
            return False
        play.then(ChooseWhoStarts(side=side))
        return True

    def spares(self, play: Action, unit: Unit) -> str:
        if not _bears(play.state, unit, cards.INSPIRATION):
            return ""
        unflag(play.state, unit, title := play.state.title(cards.INSPIRATION))
        return title

    def modifiers(self, view: Epic, stat: Stat, case: Case) -> Iterator[Modifier]:
        if stat == "hit re-roll" and _is_due(view, case.unit, cards.COUNTER):
            yield Modifier(view.title(cards.COUNTER), ANY_MISS)

    def forbids(self, view: Epic, deed: Deed, case: Case) -> str:
        if deed == "fire" and case.unit and _is_due(view, case.unit, cards.AMMO):
            return f"{case.unit.name} is low on ammunition."
        return ""

    def hand(self, view: Epic, side: int) -> Iterator[Section]:
        if view.turn:
            held = [view.entry(card) for card in deck.held(view, side)]
            gone = listed(map(view.title, view.cards(deck.DISCARDS)))
            lines = [f"You hold {listed(card.title for card in held)}.", f"Discarded: {gone}."]
            yield Section(title="Fate", lines=lines, cards=[face(card) for card in held])
