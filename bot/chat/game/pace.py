"""Pausing, conceding, agreeing terms, and what a game master does, by command or by button."""

import discord

from bot.chat.controls import entered, handles, in_rows
from bot.chat.game.acting import act
from bot.chat.game.presses import (
    AnswerMotion,
    Concede,
    Hurry,
    OfferToConcede,
    OpenPace,
    OpenPreferences,
    Pause,
    SetDeadline,
)
from bot.chat.game.standing import last_chance, motion_buttons, or_which_game, waiting, way_forward
from bot.chat.host import Interaction, caller
from bot.chat.posts import Post, show_panel
from bot.referee.pace.agreements import in_words
from bot.refusal import Refusal

DEADLINES = {0: "No deadline"} | {hours: in_words(hours) for hours in (6, 12, 24, 48, 72, 120, 168)}
DEFAULTS_OFFERED = 10

Member = discord.Member | discord.User


async def appoint(interaction: Interaction, member: Member | None) -> None:
    agreements = interaction.client.referee.agreements
    user, name = _person(member) if member else (None, "")
    await act(interaction, None, lambda who: agreements.master(who, user, name))


async def substitute(interaction: Interaction, newcomer: Member, player: Member | None) -> None:
    agreements, leaving = interaction.client.referee.agreements, (player or interaction.user).id
    await act(
        interaction, None, lambda who: agreements.substitute(who, leaving, *_person(newcomer))
    )


async def offer_to_concede(interaction: Interaction, game: int | None = None) -> None:
    game = await interaction.client.referee.agreements.concedable(caller(interaction, game))
    text = "Concede this game? The other side wins, and all secrets are shown."
    await show_panel(interaction, last_chance(Concede(game), "Concede", text))


def _person(member: Member) -> tuple[int, str]:
    if member.bot:
        raise Refusal("That is a bot. Name a person.")
    return member.id, member.display_name


async def show(interaction: Interaction) -> None:
    async with or_which_game(interaction, OpenPace):
        await _show(interaction, None)


@handles(OpenPace)
async def _open(interaction: Interaction, press: OpenPace) -> None:
    await _show(interaction, press.game)


async def _show(interaction: Interaction, asked: int | None) -> None:
    menu = await interaction.client.referee.views.menu(caller(interaction, asked))
    game = menu.standing.game
    standing, playing = menu.standing, menu.standing.stage == "playing"
    official = (menu.seated or menu.presides) and standing.stage != "over"
    lines = [
        f"Deadline: {f'{in_words(standing.hours)} a decision' if standing.hours else 'none'}.",
        f"Game master: {f'<@{standing.master}>' if standing.master else 'none'}.",
        "-# `/game master` proposes a game master, and `/game substitute` hands a seat over.",
        *waiting(standing),
    ]
    buttons = [OpenPreferences().button("My reminders")]
    if playing and official and not standing.paused:
        buttons.append(Pause(game, paused=1).button("Pause"))
    if playing and menu.seated:
        buttons.append(OfferToConcede(game).button("Concede"))
    if playing and menu.presides and not standing.paused:
        stalled = [wait for wait in standing.awaited if wait.is_decision][:DEFAULTS_OFFERED]
        buttons += [
            Hurry(game, wait.ticket).button(f"Default for {wait.names}: {wait.task}")
            for wait in stalled
        ]
    options = [
        (str(hours), label, "") for hours, label in DEADLINES.items() if hours != standing.hours
    ]
    rows = [
        *in_rows([*buttons, *motion_buttons(standing)]),
        [SetDeadline(game).menu("Change the deadline", options)] if official else [],
        way_forward(standing),
    ]
    await show_panel(interaction, Post("\n".join(lines), rows))


@handles(Pause)
async def _pause(interaction: Interaction, press: Pause) -> None:
    timekeeper, paused = interaction.client.referee.timekeeper, bool(press.paused)
    await act(interaction, press.game, lambda who: timekeeper.pause(who, paused=paused))


@handles(SetDeadline)
async def _deadline(interaction: Interaction, press: SetDeadline) -> None:
    agreements, hours = interaction.client.referee.agreements, int(entered(interaction))
    await act(interaction, press.game, lambda who: agreements.deadline(who, hours))


@handles(OfferToConcede)
async def _offer(interaction: Interaction, press: OfferToConcede) -> None:
    await offer_to_concede(interaction, press.game)


@handles(Concede)
async def _concede(interaction: Interaction, press: Concede) -> None:
    await act(interaction, press.game, interaction.client.referee.agreements.concede)


@handles(AnswerMotion)
async def _answer(interaction: Interaction, press: AnswerMotion) -> None:
    agreements, agreed = interaction.client.referee.agreements, bool(press.agreed)
    await act(
        interaction, press.game, lambda who: agreements.answer(who, press.motion, agreed=agreed)
    )


@handles(Hurry)
async def _hurry(interaction: Interaction, press: Hurry) -> None:
    timekeeper = interaction.client.referee.timekeeper
    await act(interaction, press.game, lambda who: timekeeper.hurry(who, press.ticket))
