"""Whose turn it is, and agreeing how the game ended."""

from bot.engine.events import EVERYONE, TURN
from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.play import Play
from bot.engine.state import Seat, enemy_of
from bot.engine.steps import Effect, Question
from bot.engine.wording import bold, listed
from bot.games.open_table.table import OpenTable


class TakeTurn(Question, tag="open.turn"):
    beside = ("draw", "play", "place", "bag", "counter")

    def task(self, view: OpenTable) -> str:
        return "take a turn"

    def answer(self, view: OpenTable, seat: Seat, form: Form) -> Effect:
        form.confirm("turn", "It is your turn. More… has every tool.", "End my turn")
        following = [one.id for one in view.turn_order()].index(seat.id) + 1

        def end(play: Play[OpenTable]) -> None:
            play.announce("ended", f"{seat.name} ended their turn.")
            play.state.round += following == len(view.seats)
            begin_turn(play, following % len(view.seats))

        return end


class AgreeResult(Question, tag="open.result"):
    # A side, or nobody for a draw.
    winner: int | None

    def task(self, view: OpenTable) -> str:
        return "agree the result or play on"

    def answer(self, view: OpenTable, seat: Seat, form: Form) -> Effect:
        result = _result(view, self.winner)
        prompt = f"{bold(result)}? Agreeing ends the game and shows every secret."
        if not form.whether("agree", prompt, "Agree", "Play on"):
            return lambda play: play.announce("result", f"{seat.name} would rather play on.")

        def finish(play: Play[OpenTable]) -> None:
            play.state.winner, play.state.finished = self.winner, True
            play.state.decisions.clear()
            play.announce("result", f"{seat.name} agreed. {bold(result)}.")

        return finish


def begin_turn(play: Play[OpenTable], place: int) -> None:
    seat = play.state.turn_order()[place]
    play.announce(TURN, bold(f"Round {play.state.round}: the turn of {seat.name}"))
    turn = TakeTurn(side=seat.side, seat=seat.id)
    # Whoever has the turn already keeps that decision, and so its deadline.
    if all(one.question != turn for one in play.state.decisions):
        withdraw(play.state, TakeTurn)
        play.ask(turn)
        # The last decision is asked first, and orders or a result must not hide behind a turn.
        play.state.decisions.sort(key=lambda one: one.question != turn)


def withdraw(table: OpenTable, kind: type[Question]) -> None:
    table.decisions = [one for one in table.decisions if not isinstance(one.question, kind)]


def set_order(view: OpenTable, seat: Seat, form: Form) -> Effect:
    waiting = {f"s{one.id}": one for one in view.turn_order()}
    chosen: list[Seat] = []
    while len(waiting) > 1:
        options = [Option(key, one.name, key) for key, one in waiting.items()]
        options.append(Option("random", "The rest at random" if chosen else "At random", ""))
        prompt = f"Who follows {chosen[-1].name}?" if chosen else "Who goes first, from now?"
        if not (key := form.choice(f"place{len(chosen) + 1}", prompt, options)):
            break
        chosen.append(waiting.pop(key))

    def reorder(play: Play[OpenTable]) -> None:
        order, rest = list(chosen), dict(waiting)
        while len(rest) > 1:
            order.append(rest.pop(play.pick(list(rest), EVERYONE)))
        order += rest.values()
        play.state.order = [one.id for one in order]
        did = "drew lots for" if len(waiting) > 1 else "set"
        names = listed((one.name for one in order), "then")
        play.announce("order", f"{seat.name} {did} the turn order: {names}.")
        if view.started:
            begin_turn(play, 0)

    return reorder


def propose_result(view: OpenTable, seat: Seat, form: Form) -> Effect:
    winners = {"won": seat.side, "lost": enemy_of(seat.side), "draw": None}
    options = [Option(key, _result(view, winner), winner) for key, winner in winners.items()]
    winner = form.choice("result", "How did it end? The other side has to agree.", options)

    def propose(play: Play[OpenTable]) -> None:
        withdraw(play.state, AgreeResult)
        play.announce("result", f"{seat.name} proposed a result: {bold(_result(view, winner))}.")
        play.ask(AgreeResult(side=enemy_of(seat.side), winner=winner))

    return propose


def _result(view: OpenTable, winner: int | None) -> str:
    return "A draw" if winner is None else f"{view.side_name(winner)} won"
