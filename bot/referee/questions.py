"""Taking a player through a decision or a move, one field at a time."""

import hashlib
import json
from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from bot.engine.fields import Field, Offer, Option
from bot.engine.form import Answers, Form, Misread, Unanswered
from bot.engine.steps import Effect
from bot.engine.system import MY_MOVE, OUT_OF_DATE, Asking, Stale
from bot.referee.game import Caller, Game
from bot.referee.ledger import Applied, Ledger
from bot.referee.orders import ORDERS, StandingOrders, order_form
from bot.referee.outcome import Outcome
from bot.referee.pace.schedule import Schedule
from bot.referee.prompts import NO_DRAFT, Prompt, asking_of, meant_by, prompt_for
from bot.referee.thinking import think
from bot.refusal import Refusal
from bot.store import drafts

NONSENSE = "\0"


class Unfinished(NamedTuple):
    """The answers that stand, and what is asked next."""

    answers: Answers
    prompt: Prompt


class Questions:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger, self._orders = ledger, StandingOrders(ledger)

    async def answer(
        self, caller: Caller, ticket: str, given: Answers, draft: str = NO_DRAFT
    ) -> Prompt | Applied:
        """Add to a draft. If that completes it, the action is applied."""
        async with self._ledger.locked(caller) as game:
            game.check_live()
            earlier = await self._draft(game, caller, draft)
            if ticket == ORDERS:
                return await self._change_orders(game, caller, given, earlier)
            schedule = await self._ledger.schedule(game, caller)
            reached = await think(
                partial(self._play, game, caller, schedule, ticket, given, earlier)
            )
            if isinstance(reached, Unfinished):
                return await self._save(game, caller, reached)
            return await self._ledger.commit(reached)

    async def suggest(
        self, caller: Caller, ticket: str, given: Answers, name: str
    ) -> Sequence[Option[object]]:
        """The options of one field, taking defaults for those before it that are not given."""
        answers = {key: answer for key, answer in given.items() if key != name}

        def options(game: Game) -> Sequence[Option[object]]:
            meant = meant_by(game, caller.user, ticket, {*given, name})
            return _options_of(_asking(game, caller, meant), answers, name)

        try:
            return await think(partial(options, await self._ledger.find(caller)))
        except Refusal:
            return []

    def _play(
        self,
        game: Game,
        caller: Caller,
        schedule: Schedule,
        ticket: str,
        given: Answers,
        earlier: Answers | None,
    ) -> Unfinished | Outcome:
        ticket = meant_by(game, caller.user, ticket, given)
        asking = _asking(game, caller, ticket)
        if ticket == MY_MOVE and given and (field := _unexpected(asking, given)):
            complaint = "That cannot be played now. This is what you are asked:"
            return _unfinished(game, asking, field, {}, complaint)
        answers = _added(earlier, given)
        effect = _fill_in(game, asking, answers)
        if isinstance(effect, Unfinished):
            return effect
        said = {"ticket": asking.ticket, "answers": answers}
        rules = partial(asking.carry_out, effect)
        return self._ledger.rule(game, caller, schedule, said, rules, side=asking.seat.side)

    async def _change_orders(
        self, game: Game, caller: Caller, given: Answers, earlier: Answers | None
    ) -> Prompt | Applied:
        def reach(answers: Answers) -> Unfinished | Effect:
            return _fill_in(game, _asking(game, caller, ORDERS), answers)

        answers = _added(earlier, given)
        if not isinstance(reached := await think(partial(reach, answers)), Unfinished):
            if applied := await self._orders.change(game, caller, answers):
                return applied
            reached = await think(partial(reach, {}))
        assert isinstance(reached, Unfinished)
        return await self._save(game, caller, reached)

    async def _draft(self, game: Game, caller: Caller, draft: str) -> Answers | None:
        if draft == NO_DRAFT:
            return {}
        text = await drafts.load(self._ledger.database, game.row.id, caller.user, draft)
        return json.loads(text) if text else None

    async def _save(self, game: Game, caller: Caller, reached: Unfinished) -> Prompt:
        if reached.answers:
            name, text = reached.prompt.draft, json.dumps(reached.answers)
            await drafts.save(self._ledger.database, game.row.id, caller.user, name, text)
        return reached.prompt


def _asking(game: Game, caller: Caller, ticket: str) -> Asking:
    if ticket != ORDERS:
        return asking_of(game, caller.user, ticket)
    game.check_live()
    return order_form(game, game.seated(caller.user))


def _added(earlier: Answers | None, given: Answers) -> Answers:
    if earlier is None:
        raise Stale(OUT_OF_DATE)
    return {**earlier, **given}


def _fill_in(game: Game, asking: Asking, answers: Answers) -> Unfinished | Effect:
    try:
        return asking.effect(answers)
    except Unanswered as unanswered:
        return _unfinished(game, asking, unanswered.field, answers)
    except Misread as misread:
        return _unfinished(game, asking, misread.field, misread.accepted, str(misread))


def _unfinished(
    game: Game, asking: Asking, field: Field, answers: Answers, complaint: str = ""
) -> Unfinished:
    text = json.dumps(answers).encode()
    draft = hashlib.blake2b(text, digest_size=6).hexdigest() if answers else NO_DRAFT
    return Unfinished(answers, prompt_for(game, asking, field, draft, complaint))


def _options_of(asking: Asking, answers: dict[str, str], name: str) -> Sequence[Option[object]]:
    # Nonsense is refused by the very field that is wanted, once the form comes to it.
    try:
        while (
            field := asking.next_field({**answers, name: NONSENSE})
        ) and field.name not in answers:
            answers[field.name] = field.default
    except Misread as misread:
        if misread.field.name == name and isinstance(misread.field, Offer):
            return misread.field.shown().options
    return []


def _unexpected(asking: Asking, given: Answers) -> Field | None:
    """The decision's first field, if a command's options answer something else."""
    form = Form(given)
    try:
        asking.answer(form)
    except Unanswered as unanswered:
        return None if form.accepted else unanswered.field
    except Misread:
        pass
    return None
