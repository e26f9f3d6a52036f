"""The cards that change where and when a unit comes on to the table."""

from bot.engine.form import Form
from bot.engine.state import Seat
from bot.engine.steps import Step
from bot.engine.wording import bold
from bot.games.dark_millennium import losses
from bot.games.dark_millennium.battle import Action, Battle
from bot.games.dark_millennium.measured import modifiers
from bot.games.dark_millennium.measured.moves import (
    minderz,
    movement,
    reserves,
)
from bot.games.dark_millennium.measured.stratagems.card import Card, OnUnit, Played
from bot.tabletop import templates
from bot.tabletop.asking import setting_down
from bot.tabletop.units import Unit


class ForcedMarch(Card):
    def apply(self, play: Action, played: Played) -> None:
        battle, side = play.state, play.state.seat(played.player).side
        battle.armies[side].forced_march = True
        text = battle.entry(played.card).fill('may first set units up as far as {forward}" in')
        play.announce("effect", f"{battle.side_name(side)} {text}.")


class Ambush(OnUnit):
    moment, needs = "while you deploy", "a squad of yours that no card has placed or delayed"

    def is_due(self, view: Battle, seat: Seat) -> bool:
        army = view.armies[seat.side]
        return army.has_begun_deploying and not army.has_deployed

    def fits(self, view: Battle, seat: Seat, unit: Unit) -> bool:
        free = not (view.conduct(unit).ordered or minderz.are_minderz(view, unit))
        return unit.side == seat.side and unit.kind == "squad" and free

    def ask_more(self, view: Battle, form: Form, unit: Unit, played: Played) -> Played:
        zone = setting_down.zone(view, unit.side, view.figure(played.card, "forward"))
        bounds = setting_down.wholly_in(zone, unit)
        march = setting_down.ask(view, form, unit, bounds, "Leave it where it is")
        return played.choosing(march=march)

    def affect(self, play: Action, unit: Unit, played: Played) -> None:
        battle = play.state
        if played.march:
            battle.settle(unit, played.march)
        if unit.present:
            battle.note_conduct(unit, ordered=True, overwatch=True)
            unit.hidden = battle.in_cover(unit)
            play.trace(templates.spotlight(unit))
            play.announce("ambush", f"{bold(unit.name)} lies in wait, on overwatch.")


class Delayed(OnUnit):
    needs = "an enemy squad or vehicle that has not been set up"

    def fits(self, view: Battle, seat: Seat, unit: Unit) -> bool:
        free = not (unit.placed or minderz.are_minderz(view, unit))
        return unit.side != seat.side and unit.kind != "character" and free

    def affect(self, play: Action, unit: Unit, played: Played) -> None:
        # It walks on, even if it has paid to teleport.
        play.state.arrivals[unit.id] = "home"
        play.state.hold_back(unit)
        play.state.note_conduct(unit, ordered=True)
        play.announce("delayed", f"{bold(unit.name)} will come on in its first movement phase.")


def is_delayed(battle: Battle, unit: Unit) -> bool:
    """As its side's first turn opens."""
    return battle.turn == 1 and unit.absent and battle.conduct(unit).ordered


class CallIn(Step, tag="dm.call-in"):
    """A delayed unit comes on by itself if its player has not brought it on."""

    unit: int

    def run(self, play: Action) -> None:
        if (unit := play.state.units[self.unit]).alive and unit.absent:
            reserves.call_in(play, unit)


class FlankMarch(OnUnit):
    moment, needs = "in your movement phase", "a squad or vehicle that you kept in reserve"

    def is_due(self, view: Battle, seat: Seat) -> bool:
        return view.phase == "movement" and view.alone is None

    def fits(self, view: Battle, seat: Seat, unit: Unit) -> bool:
        waiting = unit.alive and view.arrivals.get(unit.id) in ("home", "teleport")
        return unit.side == seat.side and unit.kind != "character" and waiting

    def affect(self, play: Action, unit: Unit, played: Played) -> None:
        # Even if it was told to stay in reserve.
        play.state.note_conduct(unit, ordered=False)
        movement.test_flank_march(play, unit)

    def betray(self, play: Action, played: Played) -> None:
        assert played.unit
        if played.unit in play.state.arrivals:
            play.state.arrivals[played.unit] = "home"
            play.then(CallIn(unit=played.unit))


class Reinforcements(OnUnit):
    moment, needs = "as your movement phase starts", "a destroyed squad or vehicle of yours"

    def is_due(self, view: Battle, seat: Seat) -> bool:
        """Compulsory moves come before a player can do anything, so they do not count."""
        free = (unit for unit in view.on_table(seat.side) if not _is_compelled(view, unit))
        moved = any(view.conduct(unit).pace for unit in free)
        return view.phase == "movement" and view.alone is None and not moved

    def fits(self, view: Battle, seat: Seat, unit: Unit) -> bool:
        bought = unit.kind != "character" and unit.points > 0
        return unit.side == seat.side and bought and not unit.alive

    def why_not(self, view: Battle, seat: Seat, title: str) -> str:
        if why_not := super().why_not(view, seat, title):
            return why_not
        if not reserves.clear_edge(view, seat.side).is_empty:
            return ""
        needs = view.entry("reinforcements").fill('more than {clearance}" from every enemy')
        return f"{title} needs a point on your table edge that is {needs}."

    def affect(self, play: Action, unit: Unit, played: Played) -> None:
        fresh = losses.reinforce(play, unit)
        fresh.absent, play.state.arrivals[fresh.id] = True, "reinforcement"
        play.announce("reinforced", f"{bold(fresh.name)} can come on from its own edge.")


def _is_compelled(view: Battle, unit: Unit) -> bool:
    return unit.broken or modifiers.is_frenzied(view, unit.living[0])
