"""The order of the fight phase, with Counter-Offensive."""

from bot.editions.attacks import fights
from bot.editions.attacks.fights import Strike
from bot.editions.battle import NEUTRAL
from bot.editions.rules import throws
from bot.editions.rules.rule import Case
from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.state import Seat, enemy_of
from bot.engine.steps import Effect, Question, Step
from bot.games.battlezones.command.stratagems import Offer, Stratagem
from bot.games.battlezones.fights.closing import FIGHTING, Consolidate
from bot.games.battlezones.warzone import BOOK, Action, Warzone
from bot.tabletop.units import Unit

COUNTER_OFFENSIVE = "counter-offensive"


def opponents(view: Warzone, unit: Unit) -> list[Unit]:
    """A player's unit that charged may strike only those that it declared."""
    conduct, near = view.conduct(unit), view.table.in_reach(unit)
    if not conduct.charged or unit.side == NEUTRAL:
        return near
    if near:
        return [foe for foe in near if foe.id in conduct.declared]
    # The models that it met have fallen, and it may pile in on the rest.
    inches, declared = view.figure(FIGHTING, "inches"), (view.units[n] for n in conduct.declared)
    return [foe for foe in declared if foe.present and view.table.pile_in(unit, [foe], inches)]


def eligible(view: Warzone, side: int, chargers_only: bool = False) -> list[Unit]:
    return [
        unit
        for unit in view.on_table(side)
        if not view.conduct(unit).fought
        and (view.conduct(unit).charged or not chargers_only)
        and opponents(view, unit)
        and not view.why_not("fight", Case(unit))
    ]


def _idle_chargers(view: Warzone, side: int) -> list[Unit]:
    """Once no charger has anybody to strike, those that have not had their moves."""
    chargers = (unit for unit in view.on_table(side) if view.conduct(unit).charged)
    return [u for u in chargers if not (view.conduct(u).fought or view.why_not("fight", Case(u)))]


class Fights(Step, tag="bz.fights"):
    """The bot's own units fight first, then chargers, and then the sides in turn."""

    next_side: int

    def run(self, play: Action) -> None:
        battle, active = play.state, play.state.active
        if neutrals := eligible(battle, NEUTRAL):
            play.then(Consolidate(side=active, unit=neutrals[0].id), self)
            nearest = battle.table.closest(neutrals[0], battle.table.in_reach(neutrals[0]))
            target = throws.at_random(play, nearest)
            fights.fight(Strike(side=active, unit=neutrals[0].id, targets=[target.id]), play)
        elif idle := _idle_chargers(battle, NEUTRAL):
            self.press_on(play, idle[0])
        elif eligible(battle, active, chargers_only=True):
            occasion = "An enemy that charged has fought."
            counter = Offer(
                side=enemy_of(active), key=COUNTER_OFFENSIVE, occasion=occasion, recurs=True
            )
            play.then(PickFighter(side=active, chargers_only=True), counter, self)
        elif idle := _idle_chargers(battle, active):
            self.press_on(play, idle[0])
        else:
            sides = (self.next_side, enemy_of(self.next_side))
            for side in [side for side in sides if eligible(battle, side)][:1]:
                play.then(PickFighter(side=side), Fights(next_side=enemy_of(side)))

    def press_on(self, play: Action, unit: Unit) -> None:
        play.state.note(unit, fought=True)
        play.then(Consolidate(side=play.state.active, unit=unit.id, piles_in=True), self)


class PickFighter(Question, tag="bz.pick-fighter"):
    beside = ("strategy",)
    chargers_only: bool = False

    def run(self, play: Action) -> None:
        if eligible(play.state, self.side, self.chargers_only):
            play.ask(self)

    def task(self, view: Warzone) -> str:
        return "fight"

    def answer(self, view: Warzone, seat: Seat, form: Form) -> Effect:
        units = eligible(view, self.side, self.chargers_only)
        nobody: list[Option[Effect]] = [Option("pass", "Nobody", lambda play: None)] * (not units)
        others = view.table.own_dice(self.side) or nobody
        options: list[Option[Unit | Effect]] = [*(unit.option() for unit in units), *others]
        if not isinstance(unit := form.choice("unit", "Who fights next?", options), Unit):
            return unit
        strike = fights.ask(view, form, unit, opponents(view, unit))

        def fight(play: Action) -> None:
            play.then(Consolidate(side=self.side, unit=unit.id))
            strike(play)

        return fight


class CounterOffensive(Stratagem, on=BOOK):
    key = COUNTER_OFFENSIVE

    def why_useless(self, view: Warzone, side: int) -> str:
        if not eligible(view, enemy_of(side)):
            return "You are the next to fight anyway."
        return "" if eligible(view, side) else "You have no unit that can fight."

    def ask(self, view: Warzone, side: int, form: Form) -> Effect:
        return lambda play: play.then(PickFighter(side=side))
