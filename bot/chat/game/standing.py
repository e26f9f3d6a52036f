"""The foot of every game message: whom the game waits for, and the way forward."""

from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager

from discord import ButtonStyle

from bot.chat.controls import Control, Item, in_rows
from bot.chat.game.presses import (
    AnswerMotion,
    AnswerUndo,
    Ask,
    Export,
    Join,
    Log,
    More,
    OnGame,
    OpenOrder,
    Pause,
    Show,
    Start,
    Undo,
)
from bot.chat.host import Interaction
from bot.chat.markup import escaped
from bot.chat.posts import Post, reply
from bot.engine.state import SIDES
from bot.engine.system import MY_MOVE
from bot.engine.wording import listed, stopped
from bot.referee.game import HAND, WhichGame
from bot.referee.pace.agreements import in_words
from bot.referee.prompts import Prompt
from bot.referee.standing import Awaited, Standing

GAMES_OFFERED = 20
OPTIONS_DROPPED = "-# What you typed will be asked again. In a game's own channel, it is used."
PAUSED = "⏸️ The game is paused."


def waiting(standing: Standing) -> list[str]:
    lines = _waiting_for(standing.awaited)
    if standing.stage == "lobby":
        terms = [f"-# Deadline: {in_words(standing.hours)} a decision."] * bool(standing.hours)
        terms += [f"-# Game master: <@{standing.master}>."] * bool(standing.master)
        wanted = [f"⏳ {SIDES[side]} needs a player." for side in standing.unmanned]
        wanted = wanted or [f"⏳ {SIDES[side]} needs an army." for side in standing.unarmed]
        return [*terms, *lines, *(wanted or ["⏳ Set up. Any player can then start."])]
    if standing.stage == "over":
        how = " by concession" * standing.conceded
        won = f" {escaped(standing.winner)} won{how}." * bool(standing.winner)
        return [f"🏁 The game is over.{won}{' It is a draw.' * standing.drawn}"]
    return [PAUSED] * standing.paused + lines


def _waiting_for(awaited: Sequence[Awaited]) -> list[str]:
    """Those with the same task and the same time for it share a line. A team has its own."""
    lines: dict[tuple[str, str], list[str]] = {}
    for wait in awaited:
        anyone = _who(wait)
        who = listed(anyone, "or")
        lines.setdefault((_task(wait), who if anyone[1:] else ""), []).append(who)
    return [
        f"⏳ Waiting for {listed(dict.fromkeys(everyone))} to {task}"
        for (task, _), everyone in lines.items()
    ]


def _who(wait: Awaited) -> list[str]:
    vacant = (f"whoever takes the seat of {escaped(name)}" for name in wait.vacant)
    users = (f"<@{user}>" for user in wait.users)
    return [*users, *map(escaped, wait.computers), *vacant]


def _task(wait: Awaited) -> str:
    line = escaped(stopped(wait.task))
    # Discord shows these times in each reader's own zone.
    if wait.away_until:
        line += f" Away until <t:{int(wait.away_until)}:f>."
    if wait.deadline:
        line += f" Deadline: <t:{int(wait.deadline)}:f>, <t:{int(wait.deadline)}:R>."
    return line


def motion_buttons(standing: Standing) -> list[Item]:
    if standing.motion is None:
        return []
    return [
        AnswerMotion(standing.game, standing.motion, agreed=1).primary("Agree"),
        AnswerMotion(standing.game, standing.motion, agreed=0).button("Refuse"),
    ]


def way_forward(standing: Standing) -> list[Item]:
    game = standing.game
    if standing.stage == "lobby":
        return _way_in(standing)
    if standing.stage == "over":
        return [
            Show(game, "score").button("Score"),
            Log(game).button("Log"),
            Export(game).button("Export"),
            More(game).button("More…"),
        ]
    answers = [
        AnswerUndo(game, standing.revision, agreed=1).primary("Allow undo"),
        AnswerUndo(game, standing.revision, agreed=0).button("No undo"),
    ]
    resume, move = Pause(game, paused=0).primary("Resume"), Ask(game, MY_MOVE).primary("Your move")
    others = answers if standing.undo_asked else shortcuts(standing)
    return [resume if standing.paused else move, *others, *at_hand(standing)]


def shortcuts(standing: Standing) -> list[Item]:
    return [OpenOrder(standing.game, order).primary(label) for order, label in standing.shortcuts]


def _way_in(standing: Standing) -> list[Item]:
    """What the game needs next is blue."""
    game, unmanned = standing.game, standing.unmanned
    blue_if = {True: ButtonStyle.primary, False: ButtonStyle.grey}
    sides, armies_next = enumerate(SIDES), bool(standing.unarmed) and not unmanned
    return [
        *(Join(game, n).button(f"Join {name}", blue_if[n in unmanned]) for n, name in sides),
        Ask(game, standing.first_move).button(standing.first_label, blue_if[armies_next]),
        Start(game).button("Start", blue_if[not (unmanned or standing.unarmed)]),
        More(game).button("More…"),
    ]


def last_chance(press: OnGame, label: str, warning: str) -> Post:
    """Before a press that ends the game."""
    buttons = [press.button(label, ButtonStyle.danger), More(press.game).button("Keep playing")]
    return Post(warning, [buttons])


def undo_button(standing: Standing) -> Item:
    return Undo(standing.game, standing.revision).button("Undo")


def at_hand(where: Standing | Prompt) -> list[Item]:
    hand = [Show(where.game, HAND).button(where.hand_label)] if where.hand_label else []
    return [*hand, More(where.game).button("More…")]


@asynccontextmanager
async def or_which_game(
    interaction: Interaction, again: Callable[[int], Control], *, had_options: bool = False
) -> AsyncIterator[None]:
    """A command in a DM that could mean several games gets a button for each."""
    try:
        yield
    except WhichGame as which:
        games = list(enumerate(which.games[-GAMES_OFFERED:], 1))
        lines = (f"{n}. {escaped(label)} in <#{channel}>" for n, (_, channel, label) in games)
        buttons = [again(game).button(f"{n}. {label}") for n, (game, _, label) in games]
        note = [OPTIONS_DROPPED] * had_options
        choice = Post("\n".join(("Which game?", *lines, *note)), in_rows(buttons))
        await reply(interaction, choice, private=True)
