"""The public notice of an action, which is also the "your move" message if it hands over."""

from collections.abc import Sequence

from bot.engine.deputy import forgiven
from bot.engine.events import EVERYONE
from bot.engine.fields import Choice, Field
from bot.engine.form import Form, Unanswered
from bot.engine.scene import Scene, Traces
from bot.referee.action import Action
from bot.referee.game import Game
from bot.referee.notices import Notice, OpenQuestion
from bot.referee.pace.news import Happening, News
from bot.referee.pace.schedule import Schedule
from bot.referee.standing import UNDO, Awaited, Standing, is_decision, standing


class HandOff:
    def __init__(self, action: Action) -> None:
        self.action, self.game, self.caller = action, action.game, action.caller
        self.before = action.before

    def notice(self, schedule: Schedule) -> Notice:
        """This also brings the game's pace and news up to date."""
        game, play = self.game, self.action.play
        self._note_who_acted()
        if self.action.undoable:
            game.pace.note_deadlines(self.action.old.revision)
        schedule.keep(game)
        now = standing(game)
        public = [event for event in play.events if event.audience == EVERYONE]
        latest = Happening.of(self.action.old.revision, public, Traces.of(*play.traced))
        calls = {wait: users for wait in now.awaited if (users := self._to_call(wait, now))}
        handed = {wait: users for wait, users in calls.items() if wait.is_decision}
        called = {user for users in handed.values() for user in users}
        game.pace.called |= called
        halted = self._halted(now)
        shared = {user for wait, users in handed.items() if len(wait.users) > 1 for user in users}
        missed = self._pass_on(latest, called | halted, shared)
        # Buttons could not say whose they are, if several players were asked different things.
        alone = len({wait.users for wait in handed}) == 1
        return Notice(
            standing=now,
            events=public,
            interaction=self.caller.interaction,
            scene=self._scene(latest, missed),
            ping=sorted(halted.union(*calls.values())),
            recap=self._recap(missed, now),
            question=_open_question(game, [*handed][-1].ticket) if alone else None,
        )

    def _note_who_acted(self) -> None:
        pace, side = self.game.pace, self.action.side
        if self.action.begins_turn:
            # A teammate who sat out the last turn is called again for this one.
            pace.called &= self._deciding
        if self.caller.interaction:
            pace.lapsed = []
            pace.called.discard(self.caller.user)
            team = [] if side is None else self.game.users_on(side)
            for user in (self.caller.user, *team):
                pace.waiters.pop(user, None)

    def _to_call(self, wait: Awaited, now: Standing) -> set[int]:
        users, called = set(wait.users), self.game.pace.called
        if now.paused and wait.is_decision:
            return set()
        earlier = self.before.awaited
        same = users.intersection(earlier.get(wait.ticket, ()))
        # Whoever asked for an undo, or sat through a pause, has been waiting for this.
        released = wait.is_decision and (
            self.before.paused or (UNDO in earlier and not now.undo_asked)
        )
        on_the_way = users & called & self._deciding
        present = self.caller.interaction and self.caller.user in users
        if (same and not released) or on_the_way or present:
            return set()
        # Of a team, those who are taking part.
        return users - called or users

    def _halted(self, now: Standing) -> set[int]:
        """Those to tell that the game has ended, moved or paused itself, as no hand-off will."""
        by_itself = now.paused and not (self.before.paused or self.caller.interaction)
        if now.stage != "over" and not by_itself and now.channel == self.action.old.channel:
            return set()
        master = [now.master] if now.master else []
        present = {self.caller.user} if self.caller.interaction else set()
        return {*self.game.seated_users, *master} - present

    @property
    def _deciding(self) -> set[int]:
        """Those whose move it was before this action."""
        waits = {} if self.before.paused else self.before.awaited
        return {user for ticket in waits if is_decision(ticket) for user in waits[ticket]}

    def _pass_on(self, latest: Happening, called: set[int], shared: set[int]) -> list[Happening]:
        """Add to the news, and return what those who are called missed before it."""
        game, action = self.game, self.action
        news = News.model_validate_json(game.row.news)
        if action.back_to is not None:
            news.rewind(action.back_to)
        missed = news.missed_by(user for user in called if game.is_seated(user))
        # Whoever shares a decision may never act on it, and would be told the same again.
        news.seen |= dict.fromkeys(shared, latest.revision)
        if self.caller.interaction and (action.side is not None or not self.before.started):
            news.seen[self.caller.user] = latest.revision
        if not self.before.started:
            # The opening message stands just above the first hand-off.
            latest = latest.model_copy(update={"lines": []})
        if game.state.started:
            news.add(latest, game.seated_users)
        game.row.news = news.model_dump_json(exclude_defaults=True) if game.row.live else "{}"
        return missed

    def _recap(self, missed: Sequence[Happening], now: Standing) -> list[str]:
        """Nothing, if all that was missed is in the message just above."""
        just_above = now.channel == self.action.old.channel and not any(
            one.lines for one in missed[:-1]
        )
        return [] if just_above else [line for one in missed for line in one.lines]

    def _scene(self, latest: Happening, missed: Sequence[Happening]) -> Scene | None:
        happenings = (*missed, latest)
        marks = dict.fromkeys(mark for one in happenings for mark in one.traces.marks)
        if not (marks or any(one.shows_board for one in happenings)):
            return None
        scene = self.game.scene()
        scene = scene.crop(Traces.of(*marks)) if marks else scene
        return scene.model_copy(update={"cropped": False}) if latest.shows_board else scene


def _open_question(game: Game, ticket: str) -> OpenQuestion | None:
    field = _public_field(game, ticket)
    if not isinstance(field, Choice):
        return None
    options = [(option.key, option.label, option.detail) for option in field.shown().options]
    return OpenQuestion(ticket=ticket, field=field.name, options=options)


def _public_field(game: Game, ticket: str) -> Field | None:
    """The first field of an open question, as a spectator would be asked it."""
    view = game.state.view(None)
    question = next(one.question for one in view.decisions if str(one.id) == ticket)
    if question.tag in game.system.open_questions:
        # A fault here costs only the buttons, and not the action that was just played.
        with forgiven():
            try:
                question.answer(view, next(filter(question.is_for, view.seats)), Form({}))
            except Unanswered as unanswered:
                return unanswered.field
    return None
