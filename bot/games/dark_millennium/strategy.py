"""Playing strategy cards, and the Traitor who may cancel them."""

from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.state import Seat, enemy_of
from bot.engine.steps import Effect, Question
from bot.engine.system import position
from bot.engine.wording import bold, stopped
from bot.games.dark_millennium import cards, hands
from bot.games.dark_millennium.battle import STRATEGY_PLAYED, Action, Battle, Stage, strategy_hand
from bot.games.dark_millennium.measured.stratagems import deck
from bot.games.dark_millennium.measured.stratagems.card import Played
from bot.games.dark_millennium.own import stratagems
from bot.refusal import Refusal

TRAITOR = "traitor"

MOMENTS: dict[str, tuple[str, tuple[Stage, ...]]] = {
    "before-deployment": ("before deployment, once the powers are dealt", ("prepare",)),
    "before-enemy": ("before the enemy begins to deploy", ("prepare", "deploy")),
    "set-up": ("before the first turn, once the powers are dealt", ("prepare", "deploy")),
    "deployment": ("during deployment", ("deploy",)),
    "own-turn": ("in your own turn, before its psychic phase", ("turn",)),
    "battle": ("during the battle", ("turn", "psychic", "debrief")),
}


def why_not_now(view: Battle, side: int, card: str) -> str:
    when = cards.strategy(card).when
    moment, stages = MOMENTS[when]
    missed = {
        "own-turn": view.active != side,
        "before-enemy": view.armies[enemy_of(side)].has_begun_deploying,
    }
    if view.stage not in stages or missed.get(when):
        return f"{view.title(card)} is played {moment}."
    if view.turn < (first_turn := int(view.entry(card).figures.get("first_turn", 0))):
        return f"{view.title(card)} is played from turn {first_turn}."
    return ""


def why_not_play(view: Battle, seat: Seat, card: str) -> str:
    if (holder := hands.holder(view, seat.side, card)) is None:
        return f"You hold no {view.title(card)} card."
    why_not = why_not_now(view, seat.side, card)
    return why_not or (deck.why_not(view, view.seat(holder), card) if view.measured else "")


def play_strategy(view: Battle, seat: Seat, form: Form) -> Effect:
    if any(isinstance(decision.question, Betray) for decision in view.decisions):
        raise Refusal(f"The last strategy card has yet to be answered. {position(view)}")
    options = [
        Option(card, view.title(card), card, why_not=why_not_play(view, seat, card))
        for held in view.seats_held_by(seat)
        for card in view.cards(strategy_hand(held.id))
    ]
    if all(option.why_not for option in options):
        reasons = " ".join(option.why_not for option in options)
        raise Refusal(f"You hold no strategy card that can be played now. {reasons}".strip())
    return aim(view, seat, form, form.choice("card", "Which strategy card do you play?", options))


def aim(view: Battle, seat: Seat, form: Form, card: str) -> Effect:
    """A card works for the force that was dealt it, whoever plays it."""
    holder = hands.holder(view, seat.side, card)
    assert holder
    played = (deck.ask if view.measured else stratagems.ask)(view, view.seat(holder), form, card)

    def lay_down(play: Action) -> None:
        hands.lay_down(play, seat.side, card, played.aim(view))
        enemy = enemy_of(seat.side)
        if card in cards.strategy(TRAITOR).cancels and hands.may_hold(play.state, enemy, TRAITOR):
            play.ask(Betray(side=enemy, played=played))
        else:
            take_effect(play, played)

    return lay_down


def take_effect(play: Action, played: Played) -> None:
    battle, card = play.state, played.card
    entry, seat = battle.entry(card), battle.seat(played.player)
    side = seat.side
    if card in ("brilliant-strategy", TRAITOR):
        bonus = play.roll_figure(card, "bonus", by=side)
        battle.armies[side].rating_bonus += bonus
        play.announce("rating", f"{battle.side_name(side)} gained {bold(bonus)} strategy rating.")
        return
    if card == "divine-inspiration":
        battle.forces[seat.id].leadership_bonus += entry.number("leadership")
        text = entry.fill("has +{leadership} Ld for the whole battle")
        play.announce("effect", f"The force of {seat.name} {text}.")
        return
    (deck.apply if battle.measured else stratagems.apply)(play, played)


class Betray(Question, tag="dm.betray"):
    played: Played

    def task(self, view: Battle) -> str:
        return f"answer {view.title(self.played.card)}"

    def answer(self, view: Battle, seat: Seat, form: Form) -> Effect:
        holder, title = hands.holder(view, self.side, TRAITOR), view.title(self.played.card)
        options = [
            Option(TRAITOR, "Play Traitor", True, why_not="" if holder else "You hold no Traitor."),
            Option("allow", "Let it through", False),
        ]
        played = stopped(f"The enemy played {bold(title)}{self.played.aim(view)}")
        prompt = f"{played} A Traitor can cancel it."
        if not form.choice("play", prompt + hands.why_asked(options[:1]), options):
            return lambda play: take_effect(play, self.played)

        def cancel(play: Action) -> None:
            assert holder
            play.move([TRAITOR], strategy_hand(holder), STRATEGY_PLAYED)
            instead = (
                " The force counts as Delayed instead." if self.played.card == "flank-march" else ""
            )
            text = f"{seat.name} played {bold('Traitor')}: {title} is cancelled."
            play.announce("betrayed", text + instead, played=TRAITOR)
            if play.state.measured:
                deck.betray(play, self.played)

        return cancel
