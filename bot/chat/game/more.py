"""More…: all that a player can do or look at now."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.chat.controls import MOST_ROWS, Item, Rows, handles, in_rows
from bot.chat.game.presses import (
    Ask,
    Board,
    Log,
    More,
    OpenPace,
    OtherMove,
    SeatComputer,
    Show,
    Start,
)
from bot.chat.game.standing import undo_button, waiting, way_forward
from bot.chat.host import Interaction, caller
from bot.chat.posts import Post, show_panel
from bot.referee.orders import ORDERS
from bot.referee.views import Menu


def menu_rows(menu: Menu, others: Sequence[Item]) -> Rows:
    """The moves, as a menu if they are too many for buttons, and then the rest."""
    game = menu.standing.game
    # In the lobby, only the way to start is blue.
    style = ButtonStyle.grey if menu.standing.stage == "lobby" else ButtonStyle.primary
    moves = [Ask(game, move).button(label, style) for move, label in menu.moves]
    rest = [*others, *_way_to_start(menu)]
    for rows in ([*in_rows(moves), *in_rows(rest)], in_rows([*moves, *rest])):
        if len(rows) <= MOST_ROWS:
            return rows
    options = ((move, label, "") for move, label in menu.moves)
    return [[OtherMove(game).menu("Do something", options)], *in_rows(rest)]


def _way_to_start(menu: Menu) -> list[Item]:
    game = menu.standing.game
    if menu.standing.stage != "lobby" or not menu.seated:
        return []
    if menu.has_two_sides:
        return [Start(game).primary("Start")]
    return [SeatComputer(game).primary("Play the computer")] * menu.has_computer


@handles(More)
async def _more(interaction: Interaction, press: More) -> None:
    game = press.game
    menu = await interaction.client.referee.views.menu(caller(interaction, game))
    standing = menu.standing
    others = [Show(game, name).button(label) for name, label in menu.reports]
    others += [Board(game).button("Board"), Log(game).button("Log")]
    if menu.seated and menu.has_orders and standing.stage != "over":
        others.append(Ask(game, ORDERS).button("Standing orders"))
    if standing.stage != "over":
        others.append(OpenPace(game).button("Pause, deadline…"))
    if standing.stage == "playing" and menu.seated:
        others += [undo_button(standing), way_forward(standing)[0]]
    elif standing.stage == "playing" and menu.presides and menu.moves:
        others.append(undo_button(standing))
    await show_panel(interaction, Post("\n".join(waiting(standing)), menu_rows(menu, others)))
