"""What takes consent: a deadline, a game master, a substitute, and a team's concession."""

from collections.abc import Callable
from typing import Any

from bot.dice.faces import counted
from bot.engine.play import Play
from bot.engine.state import SIDES, enemy_of
from bot.engine.system import Stale
from bot.engine.wording import bold
from bot.referee.game import Caller, Game, player_name
from bot.referee.ledger import Applied, Ledger
from bot.referee.lobby import check_may_sit, take_over
from bot.referee.pace.terms import Motion, MotionKind, Person
from bot.refusal import Refusal


def in_words(hours: int) -> str:
    return counted(hours, "hour") if hours % 24 else counted(hours // 24, "day")


class Agreements:
    def __init__(self, ledger: Ledger) -> None:
        self._ledger = ledger

    async def deadline(self, caller: Caller, hours: int) -> Applied:
        def draft(game: Game) -> dict[str, Any]:
            game.official(caller.user)
            text = f"a deadline of {in_words(hours)} a decision" if hours else "no deadline"
            if hours == game.pace.hours:
                raise Refusal(f"This game has {text} already.")
            needs = [] if game.is_master(caller.user) else _both_sides(game)
            return {"text": text, "needs": needs, "hours": hours}

        return await self._propose(caller, "deadline", draft)

    async def master(self, caller: Caller, user: int | None, name: str = "") -> Applied:
        """With no user, the game goes on without one."""

        def draft(game: Game) -> dict[str, Any]:
            game.official(caller.user)
            if user is None:
                if not game.pace.master:
                    raise Refusal("This game has no game master. Name someone to propose one.")
                needs = [] if game.is_master(caller.user) else _both_sides(game)
                return {"text": "playing on without a game master", "needs": needs}
            person = Person(user=user, name=player_name(name))
            if game.is_master(user):
                raise Refusal(f"{person.name} is the game master already.")
            if game.has_played(user):
                raise Refusal(f"{person.name} has played in this game, so cannot be its master.")
            needs = [*_both_sides(game), [user]]
            return {"text": f"{person.name} as game master", "needs": needs, "person": person}

        return await self._propose(caller, "master", draft)

    async def substitute(self, caller: Caller, leaving: int, user: int, name: str) -> Applied:
        def draft(game: Game) -> dict[str, Any]:
            game.check_started()
            person, seat = Person(user=user, name=player_name(name)), game.seat_of(leaving)
            if not _oversees(game, caller) or caller.user == user:
                game.official(caller.user)
            if not seat:
                raise Refusal("That player has no seat here. /game join takes one that is free.")
            check_may_sit(game, user, seat.side, person.name)
            text = f"{person.name} as a substitute for {seat.name}"
            return {"text": text, "needs": [[leaving], [user]], "person": person, "seat": seat.id}

        return await self._propose(caller, "substitute", draft)

    async def concedable(self, caller: Caller) -> int:
        """The id of the game, if the caller may concede it."""
        game = await self._ledger.find(caller)
        _concession(game, caller)
        return game.row.id

    async def concede(self, caller: Caller) -> Applied:
        return await self._propose(caller, "concede", lambda game: _concession(game, caller))

    async def answer(self, caller: Caller, motion_id: int, *, agreed: bool) -> Applied:
        def vote(game: Game, play: Play[Any]) -> None:
            motion, name = game.pace.motion, player_name(caller.name)
            if not motion or motion.id != motion_id:
                raise Stale("That proposal is no longer open, so nothing changed.")
            rest = _still_needed(game, caller, motion)
            withdrawn = caller.user == motion.proposer and not agreed
            if rest == motion.needs and not withdrawn:
                raise Refusal("That proposal is not waiting for you.")
            verb = "agreed to" if agreed else "withdrew" if withdrawn else "refused"
            play.announce("motion", f"{name} {verb} {motion.text}.")
            motion.needs, game.pace.motion = rest, motion if agreed and rest else None
            if agreed and not rest:
                _carry_out(game, play, motion)

        return await self._ledger.act(caller, "agree" if agreed else "refuse", vote)

    async def _propose(
        self, caller: Caller, kind: MotionKind, draft: Callable[[Game], dict[str, Any]]
    ) -> Applied:
        def propose(game: Game, play: Play[Any]) -> None:
            name = player_name(caller.name)
            motion = Motion(id=game.row.revision, kind=kind, proposer=caller.user, **draft(game))
            motion.needs = _still_needed(game, caller, motion)
            game.drop_motion(play)
            if motion.needs:
                game.pace.motion = motion
                play.announce("motion", f"{name} proposed {motion.text}.")
            else:
                if kind != "concede":
                    play.announce("motion", f"{name} decided on {motion.text}.")
                _carry_out(game, play, motion)

        return await self._ledger.act(caller, kind, propose)


def _both_sides(game: Game) -> list[list[int]]:
    return [users for side in range(len(SIDES)) if (users := game.users_on(side))]


def _concession(game: Game, caller: Caller) -> dict[str, Any]:
    game.check_live()
    seat = game.seated(caller.user)
    game.check_started()
    needs = [[user] for user in game.users_on(seat.side)]
    return {"text": "conceding the game", "needs": needs, "seat": seat.id}


def _oversees(game: Game, caller: Caller) -> bool:
    """A moderator who has played in the game is no neutral."""
    played = game.has_played(caller.user)
    return game.is_master(caller.user) or (game.is_moderated_by(caller) and not played)


def _still_needed(game: Game, caller: Caller, motion: Motion) -> list[list[int]]:
    """Who else has to agree, if the caller does. A neutral may speak for a player who is gone."""
    speaks_for = {caller.user}
    neutral = motion.person and motion.person.user != caller.user and _oversees(game, caller)
    if motion.kind == "substitute" and neutral:
        speaks_for.add(game.user_in(motion.seat) or caller.user)
    return [group for group in motion.needs if speaks_for.isdisjoint(group)]


def _carry_out(game: Game, play: Play[Any], motion: Motion) -> None:
    pace, state, person = game.pace, game.state, motion.person
    match motion.kind:
        case "deadline":
            pace.hours, pace.deadlines, pace.earlier_deadlines = motion.hours, {}, {}
            if motion.hours:
                play.announce("deadline", "When a deadline passes, the safe default is taken.")
        case "master":
            pace.master = person
            if person:
                play.announce("master", f"{bold(person.name)} is the game master.")
        case "substitute":
            assert person
            take_over(game, play, state.seat(motion.seat), person.user, person.name)
        case "concede":
            loser = state.seat(motion.seat).side
            pace.winner, game.row.live = enemy_of(loser), False
            result = f"{state.side_name(loser)} conceded. {state.side_name(pace.winner)} won."
            play.announce("conceded", bold(result))
