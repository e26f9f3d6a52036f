"""Odds as a message with a chart, worked out away from the event loop."""

import asyncio
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

from bot.chat.deferring import Deferred, defer
from bot.chat.dice.rolls import RollDice, RollInPrivate
from bot.chat.dice.wording import captioned
from bot.chat.host import Interaction, caller
from bot.chat.posts import Post, reply
from bot.dice.attacks.attack import Attack
from bot.dice.expression import Comparison
from bot.dice.notation.attacks import spell_attack
from bot.dice.notation.parser import parse
from bot.dice.notation.spelling import clip, spell, spell_request
from bot.dice.odds.exact import Odds, odds, plan_of
from bot.dice.odds.wording import describe_odds
from bot.referee.dice.cup import tidy
from bot.refusal import Refusal
from bot.render.chart import draw_chart
from bot.render.picture import Picture

MOST_WAITING = 20
LONGEST_ID = 100
LONGEST_TITLE = 36

# Odds have a thread of their own, so that boards and cards never queue behind them.
_worker = ThreadPoolExecutor(max_workers=1, thread_name_prefix="odds")
_waiting: set[int] = set()


async def show(interaction: Interaction, typed: str, *, private: bool) -> None:
    dice, label = await interaction.client.referee.rolls.saved.resolve(caller(interaction), typed)
    await _show(interaction, dice, label, private)


async def attack(interaction: Interaction, profile: Attack, label: str, *, private: bool) -> None:
    await _show(interaction, spell_attack(profile), label, private)


async def _show(interaction: Interaction, dice: str, label: str, private: bool) -> None:
    # Deferring fixes who sees the answer, so every refusal comes before it.
    request = parse(dice)
    plan_of(request)
    comment = tidy(request.comment or label)
    with _place_in_queue(interaction.user.id):
        await defer(interaction, Deferred.PRIVATE_REPLY if private else Deferred.PUBLIC_REPLY)
        post = await asyncio.get_running_loop().run_in_executor(
            _worker, _post, dice, comment, private
        )
    await reply(interaction, post, private=private)


@contextmanager
def _place_in_queue(user: int) -> Iterator[None]:
    if user in _waiting or len(_waiting) >= MOST_WAITING:
        raise Refusal("Other odds are still being worked out. Try again in a few seconds.")
    _waiting.add(user)
    try:
        yield
    finally:
        _waiting.remove(user)


def _post(dice: str, comment: str, private: bool) -> Post:
    found = odds(dice)
    notation = spell_request(found.request)
    match found.request.parts:
        case [(1, Comparison(inner=tested))]:
            # Two bars, for a pass and a fail, would say less than the total that is tested.
            chart = _chart(odds(spell(tested)))
        case _ if hits := found.hits:
            chart = draw_chart("HITs", hits)
        case _:
            chart = _chart(found)
    roll = (RollInPrivate if private else RollDice)(notation)
    return Post(
        f"{captioned('**Odds**', comment)}\n{describe_odds(found)}",
        rows=[[roll.button("🎲 Roll it")]] if len(roll.custom_id) <= LONGEST_ID else [],
        pictures=[("odds.png", chart)],
    )


def _chart(found: Odds) -> Picture:
    title = "Damage dealt" if found.is_damage else clip(spell_request(found.request), LONGEST_TITLE)
    return draw_chart(title, found)
