"""Answering decisions and making moves, by command or by control."""

from collections.abc import Mapping

from discord import app_commands
from discord.utils import remove_markdown

from bot.chat.controls import entered, handles
from bot.chat.deferring import open_form
from bot.chat.errors import check_permissions
from bot.chat.game.acting import conclude
from bot.chat.game.presses import (
    Answering,
    Ask,
    Enter,
    OpenOrder,
    OtherMove,
    Pick,
    Type,
    TypePlace,
)
from bot.chat.game.prompts import prompt_post
from bot.chat.game.standing import or_which_game, way_forward
from bot.chat.host import Interaction, caller
from bot.chat.markup import markdown
from bot.chat.posts import Post, reply, show_panel
from bot.chat.suggestions import suggestions
from bot.engine.system import Stale
from bot.engine.wording import words
from bot.referee.game import ADJUST, Caller
from bot.referee.orders import ORDERS
from bot.referee.prompts import NO_DRAFT, Prompt

LONGEST_ENTRY = 500


async def play(interaction: Interaction, ticket: str, **options: object) -> None:
    """A command: its options answer the fields of the same names, and buttons ask for the rest."""
    given = {name: str(value) for name, value in options.items() if value is not None}
    async with or_which_game(interaction, lambda g: Ask(g, ticket), had_options=bool(given)):
        await _answer(interaction, None, ticket, given)


async def complete(
    interaction: Interaction, ticket: str, given: Mapping[str, str], field: str, typed: str
) -> list[app_commands.Choice[str]]:
    questions = interaction.client.referee.questions
    options = await questions.suggest(_answerer(interaction, None, ticket), ticket, given, field)
    wanted = words(typed)
    return suggestions(
        (option.caption, option.key)
        for option in options
        if all(word in " ".join(words(option.caption)) for word in wanted)
    )


@handles(Ask)
async def _ask(interaction: Interaction, press: Ask) -> None:
    await _answer(interaction, press.game, press.ticket, {}, press.draft, press.page)


@handles(OtherMove)
async def _other_move(interaction: Interaction, press: OtherMove) -> None:
    await _answer(interaction, press.game, entered(interaction), {})


@handles(OpenOrder)
async def _open_order(interaction: Interaction, press: OpenOrder) -> None:
    await _answer(interaction, press.game, ORDERS, {"order": press.order})


@handles(Pick)
async def _pick(interaction: Interaction, press: Pick) -> None:
    await _answer(interaction, press.game, press.ticket, {press.field: press.answer}, press.draft)


@handles(Enter)
async def _enter(interaction: Interaction, press: Enter) -> None:
    given = {press.field: entered(interaction)}
    await _answer(interaction, press.game, press.ticket, given, press.draft)


@handles(Type)
async def _type(interaction: Interaction, press: Type) -> None:
    """The form hides the message, so it repeats the question, which is its last line."""
    assert interaction.message
    question = interaction.message.content.rpartition("\n")[2]
    await _ask_to_type(interaction, press, remove_markdown(question).strip() or "Your answer")


@handles(TypePlace)
async def _type_place(interaction: Interaction, press: TypePlace) -> None:
    await _ask_to_type(interaction, press, "C4, or 24,12, or 6 north, or towards…")


async def _ask_to_type(interaction: Interaction, press: Answering, label: str) -> None:
    enter = Enter(press.game, press.ticket, press.draft, press.field)
    await open_form(interaction, enter.form("Your answer", label, LONGEST_ENTRY))


def _answerer(interaction: Interaction, game: int | None, ticket: str) -> Caller:
    who = caller(interaction, game)
    return who.presiding() if ticket.partition(".")[0] == ADJUST else who


async def _answer(
    interaction: Interaction,
    game: int | None,
    ticket: str,
    given: Mapping[str, str],
    draft: str = NO_DRAFT,
    page: int = 0,
) -> None:
    check_permissions(interaction)
    referee, who = interaction.client.referee, _answerer(interaction, game, ticket)
    try:
        outcome = await referee.questions.answer(who, ticket, given, draft)
    except Stale as stale:
        standing = (await referee.views.menu(who)).standing
        others = (wait for wait in standing.awaited if who.user not in wait.users)
        whose = [f"That button is for {wait.names}." for wait in others if wait.ticket == ticket]
        text = markdown(whose[0] if whose else str(stale))
        await reply(interaction, Post(text, [way_forward(standing)]), private=True)
        return
    if isinstance(outcome, Prompt):
        await show_panel(interaction, prompt_post(outcome, page))
    else:
        await conclude(interaction, outcome, in_private=outcome.standing.stage == "lobby")
