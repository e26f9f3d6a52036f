"""Undo by command or by button, and the opponent's answer to a request."""

from bot.chat.controls import entered, handles
from bot.chat.errors import check_permissions
from bot.chat.game.acting import act, conclude
from bot.chat.game.presses import AnswerUndo, ConfirmUndo, More, OtherUndo, Undo
from bot.chat.game.standing import or_which_game
from bot.chat.host import Interaction, caller
from bot.chat.markup import markdown
from bot.chat.posts import Post, show_panel
from bot.referee.past.undo import Proposal

# No game is ever at this revision, so such a button shows what it would undo first.
UNSEEN = -1


async def undo(interaction: Interaction) -> None:
    async with or_which_game(interaction, lambda g: Undo(g, UNSEEN)):
        await _last(interaction, None, None)


@handles(Undo)
async def _undo(interaction: Interaction, press: Undo) -> None:
    await _last(interaction, press.game, press.revision)


@handles(OtherUndo)
async def _other(interaction: Interaction, press: OtherUndo) -> None:
    desk, who = interaction.client.referee.undo, caller(interaction, press.game).presiding()
    await show_panel(interaction, _proposed(await desk.propose(who, int(entered(interaction)))))


@handles(ConfirmUndo)
async def _confirm(interaction: Interaction, press: ConfirmUndo) -> None:
    desk = interaction.client.referee.undo
    await act(
        interaction, press.game, lambda who: desk.confirm(who.presiding(), press.revision, press.to)
    )


@handles(AnswerUndo)
async def _answer(interaction: Interaction, press: AnswerUndo) -> None:
    check_permissions(interaction)
    desk, who = interaction.client.referee.undo, caller(interaction, press.game).presiding()
    await conclude(interaction, await desk.answer(who, press.revision, agreed=bool(press.agreed)))


async def _last(interaction: Interaction, game: int | None, revision: int | None) -> None:
    check_permissions(interaction)
    who = caller(interaction, game).presiding()
    outcome = await interaction.client.referee.undo.last(who, revision)
    if isinstance(outcome, Proposal):
        await show_panel(interaction, _proposed(outcome))
    else:
        await conclude(interaction, outcome)


def _proposed(proposal: Proposal) -> Post:
    game, why = proposal.game, proposal.why_not_free
    lines = [f"Take back {proposal.summary}?"]
    needs_consent = why and not proposal.granted_by
    if why:
        terms = {
            None: f"That needs your opponent's consent: {why}.",
            "computer": "The computer allows it.",
            "master": f"You may, although {why}.",
        }
        lines = [f"{lines[0]} {terms[proposal.granted_by]}", *proposal.consequences]
    confirm = ConfirmUndo(game, proposal.revision, proposal.to)
    others = [(str(to), headline, "") for to, headline in proposal.others]
    menu = [OtherUndo(game).menu("Go back to before another action", others)] if others else []
    buttons = [
        confirm.primary("Ask my opponent" if needs_consent else "Take it back"),
        More(game).button("More…"),
    ]
    return Post(markdown("\n".join(lines)), [menu, buttons])
