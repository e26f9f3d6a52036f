"""Each card's rule, by its key."""

from bot.engine.form import Form
from bot.engine.state import Seat
from bot.games.dark_millennium.battle import Action, Battle
from bot.games.dark_millennium.measured.stratagems import arrivals, rescues, spirits, strikes
from bot.games.dark_millennium.measured.stratagems.card import Card, Played


class Offered(Card):
    """The shooting phase asks for it."""

    def __init__(self, moment: str) -> None:
        self.moment = moment

    def why_not(self, view: Battle, seat: Seat, title: str) -> str:
        return f"{title} is offered to you {self.moment}."


# Those that change only a rating or Leadership work as on the players' own table.
CARDS: dict[str, Card] = {
    "saved": rescues.Saved(),
    "look-out-sir": rescues.LookOutSir(),
    "barrage": strikes.Barrage(),
    "booby-traps": strikes.Counter(),
    "virus-outbreak": strikes.Counter(),
    "ambush": arrivals.Ambush(),
    "delayed": arrivals.Delayed(),
    "forced-march": arrivals.ForcedMarch(),
    "flank-march": arrivals.FlankMarch(),
    "reinforcements": arrivals.Reinforcements(),
    "craven-cowardice": spirits.CravenCowardice(),
    "insane-courage": spirits.InsaneCourage(),
    "special-issue": spirits.SpecialIssue(),
    "crack-shot": Offered("when you pick a vehicle to shoot at"),
    "malfunction": Offered("when an enemy heavy weapon is about to fire"),
}


def why_not(view: Battle, seat: Seat, card: str) -> str:
    """From public facts alone."""
    return CARDS[card].why_not(view, seat, view.title(card)) if card in CARDS else ""


def ask(view: Battle, seat: Seat, form: Form, card: str) -> Played:
    played = Played(card=card, player=seat.id)
    return CARDS[card].ask(view, seat, form, played) if card in CARDS else played


def apply(play: Action, played: Played) -> None:
    CARDS[played.card].apply(play, played)


def betray(play: Action, played: Played) -> None:
    CARDS.get(played.card, Card()).betray(play, played)
