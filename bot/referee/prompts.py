"""The next thing to ask one player, in private."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from bot.engine.deputy import forgiven
from bot.engine.fields import Field, Offer
from bot.engine.scene import Scene
from bot.engine.state import Seat
from bot.engine.system import MY_MOVE, Asking, open_to
from bot.referee.game import Game
from bot.refusal import Refusal

NO_DRAFT = "0"
# The ticket of `/move`, and the move that puts a unit somewhere on a table with no referee.
MOVE_UNIT, PLACE = "move-unit", "place"


@dataclass(frozen=True)
class Prompt:
    game: int
    ticket: str
    draft: str
    field: Field
    # Why the last answer was not taken, if it was not.
    complaint: str
    glance: Sequence[str]
    # Moves to offer as well, as ids and labels.
    beside: Sequence[tuple[str, str]]
    scene: Scene | None
    hand_label: str
    paused: bool


def asking_of(game: Game, user: int, ticket: str) -> Asking:
    game.check_live()
    seat = game.seated(user)
    if ticket == MY_MOVE or ticket.isdecimal():
        held = game.state.seats_held_by(seat)
        seat = next((one for one in held if open_to(game.state, one, ticket)), seat)
    return game.system.asking(game.state, seat, ticket)


def meant_by(game: Game, user: int, ticket: str, fields: Collection[str]) -> str:
    """`/move` gives orders where the bot referees them, and otherwise places a unit by hand."""
    if ticket != MOVE_UNIT:
        return ticket
    if all(move.id != PLACE for move in game.open_moves):
        return MY_MOVE
    asked = None if "to" in fields else opening(game, user, MY_MOVE)
    return MY_MOVE if asked and asked.field.name == "unit" else PLACE


def opening(game: Game, user: int, ticket: str) -> Prompt | None:
    """The first field, if there is one for this user. A fault costs only the prompt."""
    with forgiven():
        try:
            asking = asking_of(game, user, ticket)
            field = asking.next_field({})
        except Refusal:
            return None
        return prompt_for(game, asking, field) if field else None
    return None


def prompt_for(
    game: Game, asking: Asking, field: Field, draft: str = NO_DRAFT, complaint: str = ""
) -> Prompt:
    seat, wanted = asking.seat, asking.beside if draft == NO_DRAFT else ()
    labels = {move.id: move.label for move in game.system.moves} | {MY_MOVE: "Your move"}
    return Prompt(
        game=game.row.id,
        ticket=asking.ticket,
        draft=draft,
        field=field.shown() if isinstance(field, Offer) else field,
        complaint=complaint,
        glance=game.system.glance(game.state.view(seat.side), seat),
        beside=[(move, labels[move]) for move in wanted if _can_begin(game, seat, move)],
        scene=field.sketch() if isinstance(field, Offer) and field.sketch else None,
        hand_label=game.hand_label,
        paused=game.pace.paused,
    )


def _can_begin(game: Game, seat: Seat, move: str) -> bool:
    """It may turn on the seat's own hand, so only a private prompt can be told."""
    try:
        game.system.asking(game.state, seat, move).next_field({})
    except Refusal:
        return False
    return True
