"""The sides take turns to lay their counters, and then all are turned up."""

from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.scene import Marker, Point
from bot.engine.state import Seat, enemy_of
from bot.engine.steps import Effect, Question, Step
from bot.engine.wording import bold
from bot.games.netepic.armies.cards import CardKind
from bot.games.netepic.battle import Action, Epic
from bot.games.netepic.hidden import counters, screen
from bot.games.netepic.hidden.screen import Plan
from bot.games.netepic.moves import transports
from bot.games.netepic.remembered import Counter
from bot.games.netepic.tables.deployment import deployable
from bot.tabletop import templates
from bot.tabletop.battlefield import spread_over
from bot.tabletop.geometry import point

# In centimetres, between the detachments of one card.
ABREAST = 12


def marker_of(counter: Counter) -> Marker:
    assert counter.at
    return Marker(kind="counter", at=counter.at, label=counters.label(counter), side=counter.side)


def lay_the_rest(play: Action, side: int) -> None:
    """In an open order, with the kinds mixed. Which card each stands for is left to chance."""
    battle = play.state
    kinds = counters.kinds_left(battle, side)
    places = spread_over(battle.ground.zones[side], len(kinds))
    for place in places:
        kind = kinds.pop(play.roll(1, len(kinds))[0] - 1 if kinds[1:] else 0)
        counters.lay(play, side, kind, None, place if battle.measured else None)


class NextCounter(Step, tag="ne.next-counter"):
    side: int

    def run(self, play: Action) -> None:
        for side in (self.side, enemy_of(self.side)):
            if counters.kinds_left(play.state, side):
                play.ask(LayCounter(side=side))
                return


class LayCounter(Question, tag="ne.lay-counter"):
    def task(self, view: Epic) -> str:
        return "lay a counter"

    def answer(self, view: Epic, seat: Seat, form: Form) -> Effect:
        options: dict[str, Option[tuple[CardKind, int] | None]] = {}
        for kind, pool in counters.read(view, self.side)[1].items():
            for place, card in enumerate(pool):
                key = f"{kind}-{card}"
                options[key] = Option(key, counters.name_of(view, card), (kind, place), kind)
        rest = Option("pass", "The bot lays the rest", None, synonyms=("done", "end"))
        prompt = "What does your next counter stand for? The enemy sees only its kind."
        if not (chosen := form.choice("unit", prompt, [*options.values(), rest])):
            return self._leave_to_the_bot
        any_unit = deployable(view, self.side)[0]
        at = form.place(screen.spot(view, "to", "Where does it lie?", any_unit))

        def lay(play: Action) -> None:
            counter = counters.lay(play, self.side, *chosen, at)
            marker = marker_of(counter)
            play.trace(templates.ring(marker.at, ABREAST / 2, side=self.side))
            where = f"{bold(marker.label)} at {view.ground.cell_of(marker.at)}"
            play.announce("counter", f"{seat.name} laid {where}.")
            play.then(NextCounter(side=enemy_of(self.side)))

        return lay

    def _leave_to_the_bot(self, play: Action) -> None:
        lay_the_rest(play, self.side)
        text = f"{play.state.side_name(self.side)} laid the rest of the counters."
        play.announce("counter", text, shows_board=True)
        play.then(NextCounter(side=enemy_of(self.side)))


class TurnUp(Step, tag="ne.turn-up"):
    def run(self, play: Action) -> None:
        battle = play.state
        for side in (0, 1):
            known, legend = counters.read(battle, side)[0], list(counters.legend(battle, side))
            for counter, _ in known:
                play.unseal(counters.seal_of(counter))
            if known:
                play.announce("counter", "\n".join((bold(battle.side_name(side)), *legend)))
            if known and battle.measured:
                plans = (_centred(battle, card, one.at) for one, card in known if card and one.at)
                screen.set_out(play, side, {n: at for plan in plans for n, at in plan.items()})
        battle.counters = []


def _centred(view: Epic, card: int, at: Point) -> Plan:
    units = [u for u in deployable(view, view.fielded[card].side) if view.troops[u.id].card == card]
    riding = transports.riders(view, units)
    walking = [unit.id for unit in units if unit not in riding]
    left = at.x - ABREAST * (len(walking) - 1) / 2
    row = {unit: point(left + ABREAST * place, at.y) for place, unit in enumerate(walking)}
    return {unit.id: row.get(unit.id) for unit in units}
