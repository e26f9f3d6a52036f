"""What follows any action: its acknowledgement, the next question, and the notices that it owes."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace

from discord import NotFound

from bot.chat.controls import MOST_ROWS, in_rows
from bot.chat.deferring import Deferred, defer
from bot.chat.errors import check_permissions
from bot.chat.game.more import menu_rows
from bot.chat.game.prompts import prompt_post
from bot.chat.game.standing import at_hand, shortcuts, undo_button, waiting, way_forward
from bot.chat.host import Interaction, caller
from bot.chat.markup import markdown
from bot.chat.posts import Post, is_on_panel, reply, show_panel
from bot.referee.game import Caller
from bot.referee.ledger import Applied

LINES_RECALLED = 6
# How long a player's next question waits for the public message to go first.
PATIENCE_SECONDS = 2


async def act(
    interaction: Interaction, game: int | None, action: Callable[[Caller], Awaitable[Applied]]
) -> None:
    """Have one of the referee's desks take an action for the caller, and acknowledge it."""
    check_permissions(interaction)
    await conclude(interaction, await action(caller(interaction, game)))


async def conclude(interaction: Interaction, applied: Applied, *, in_private: bool = False) -> None:
    """Acknowledge an action, put the player's next question, and send what the action owes.

    `in_private` asks for a panel even after a command, to show what can be done next.
    """
    bot = interaction.client
    try:
        pressed = interaction.message if is_on_panel(interaction) else None
        told = not pressed and await bot.courier.deliver_as_reply(interaction, applied.addresses[0])
        prompt = applied.prompt
        # The private panel stands above the public message, so it repeats the latest lines.
        recalled = [] if told else applied.events[-LINES_RECALLED:]
        recap = [f"-# {markdown(event.brief)}" for event in recalled]
        if prompt and pressed and bot.scrolling.pushes_off(pressed.id, applied):
            await _move_panel_down(interaction, applied, _with_undo(prompt_post(prompt), applied))
        elif prompt:
            await show_panel(interaction, _with_undo(prompt_post(prompt, lead=recap), applied))
        elif in_private or not told:
            panel = await _at_rest(interaction, applied, recap)
            await show_panel(interaction, _with_undo(panel, applied))
    finally:
        await bot.courier.deliver(applied.addresses, interaction)


async def _move_panel_down(interaction: Interaction, applied: Applied, panel: Post) -> None:
    """A new panel follows the notice, in place of the one that it pushes out of sight."""
    await defer(interaction, Deferred.PRESSED_MESSAGE)
    courier = interaction.client.courier
    posting = asyncio.create_task(courier.deliver(applied.addresses[:1], interaction))
    await asyncio.wait([posting], timeout=PATIENCE_SECONDS)
    await reply(interaction, panel, private=True)
    with suppress(NotFound):
        await interaction.delete_original_response()
    await posting


def _with_undo(panel: Post, applied: Applied) -> Post:
    """Undo joins the last row, or gets one of its own. On a full panel it is under More…."""
    if not applied.undoable:
        return panel
    *rows, foot = filter(None, panel.rows)
    rows += in_rows([*foot, undo_button(applied.standing)])
    return replace(panel, rows=rows) if len(rows) <= MOST_ROWS else panel


async def _at_rest(interaction: Interaction, applied: Applied, recap: list[str]) -> Post:
    standing = applied.standing
    if standing.stage == "over":
        return Post("\n".join(waiting(standing)), [way_forward(standing)])
    text = "\n".join([*recap, *waiting(standing)])
    if standing.stage != "lobby":
        return Post(text, [[*shortcuts(standing), *at_hand(standing)]])
    menu = await interaction.client.referee.views.menu(caller(interaction, standing.game))
    return Post(text, menu_rows(menu, []))
