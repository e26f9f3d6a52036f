"""On the players' own table the bot keeps the bag, pools and events, and prompts for the rest."""

from collections.abc import Callable, Iterator
from functools import partial

from bot.editions.codex.abilities import reminders
from bot.editions.datasheets.sheet import Power
from bot.editions.movement import transports
from bot.editions.picking import asked_again
from bot.editions.rules.moments import Moment
from bot.editions.rules.rule import Case
from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.state import Seat
from bot.engine.steps import Effect, Question, Step
from bot.engine.wording import bold, listed
from bot.games.house_rules.battle import Action, Fray
from bot.games.house_rules.fights.combat import ROUNDS
from bot.games.house_rules.fire.blasts import is_area
from bot.games.house_rules.movement.reserves import Reserve
from bot.games.house_rules.psychic import casting, powers
from bot.games.house_rules.tables.sequence import Sequence
from bot.games.house_rules.tokens import bag, characters, officers
from bot.tabletop.modes import OWN
from bot.tabletop.units import Unit

Deed = Option[Callable[[], Effect | None]]


class Prompted(Sequence, mode=OWN):
    plays_bare_names = True

    def activation(self, view: Fray, party: list[Unit], phases: tuple[str, ...]) -> Iterator[Step]:
        side = party[0].side
        if "movement" in phases:
            yield from (Reserve(side=side, unit=unit.id) for unit in party)
        yield Act(side=side, party=[unit.id for unit in party], phases=phases)
        yield Moment(kind="phase-end")

    def as_played(self, power: Power) -> Power:
        """The players fire a witchfire themselves."""
        return power.model_copy(update={"shot": None})

    def close_combats(self, view: Fray) -> Iterator[Step]:
        yield Fights(side=view.witness)


class Act(Question, tag="hr.act"):
    """One question for a whole activation, asked again after each thing that the bot keeps."""

    party: list[int]
    phases: tuple[str, ...]

    beside = ("loss",)

    def _units(self, view: Fray) -> list[Unit]:
        """Those that are on the table, or in a transport that is."""
        units = (view.units[unit] for unit in self.party)
        return [u for u in units if u.alive and view.units[view.aboard.get(u.id, u.id)].present]

    def run(self, play: Action) -> None:
        if self._units(play.state):
            play.ask(self)

    def task(self, view: Fray) -> str:
        return f"play {view.units[self.party[0]].name}"

    def answer(self, view: Fray, seat: Seat, form: Form) -> Effect:
        units = self._units(view)
        names = listed(bold(unit.name) for unit in units or [view.units[self.party[0]]])
        has_psyker = any(view.sheets[unit.id].psyker for unit in units)
        phases = listed(phase for phase in self.phases if phase != "psychic" or has_psyker)
        lines = [f"{names}: {phases}, on your table.", *_reminders(view, units)]
        # A typed power needs no menu.
        caster = next((unit for unit in units if any(powers.open_to(view, unit))), None)
        if "play" in form.answers and "do" not in form.answers and caster:
            deed = casting.ask(view, form, caster)
        else:
            deeds = [deed for unit in units for deed in self._deeds(view, form, unit)]
            options = [*deeds, *self._joiners(view), Option("pass", "Done", None)]
            if not (chosen := form.choice("do", "\n".join(lines), options)):
                return lambda play: play.announce("done", f"{seat.name} has played {names}.")
            deed = chosen()
        return asked_again(self, deed or (lambda play: None))

    def _deeds(self, view: Fray, form: Form, unit: Unit) -> Iterator[Deed]:
        whose = f"{unit.name}: " * (len(self.party) > 1)
        if "psychic" in self.phases and any(powers.open_to(view, unit)):
            yield Option(f"cast-{unit.id}", f"{whose}Cast…", partial(casting.ask, view, form, unit))
        if officers.in_earshot(view, unit):
            order = partial(officers.ask, view, form, unit, self.party)
            yield Option(f"order-{unit.id}", f"{whose}Order…", order)
        if unit.id in view.aboard:
            yield Option(f"out-{unit.id}", f"{whose}Disembark", lambda: partial(_get_out, unit))
            return
        for ride in () if view.why_not("move", Case(unit)) else transports.rides(view, unit):
            embark = partial(partial, transports.embark, unit, ride)
            yield Option(f"in-{unit.id}-{ride.id}", f"{whose}Embark on {ride.name}", embark)

    def _joiners(self, view: Fray) -> Iterator[Deed]:
        """The bot cannot see who has joined a squad."""

        def join(hero: Unit, play: Action) -> None:
            play.state.stack[-1] = self.model_copy(update={"party": [*self.party, hero.id]})
            play.state.bonds[hero.id] = squads[0].id
            bag.give(play, [hero], "acted with the squad")

        squads = [unit for unit in self._units(view) if characters.can_be_joined(view, unit)]
        for hero in view.waiting(self.side) if squads and "movement" in self.phases else ():
            if hero.present and characters.is_independent(view, hero):
                yield Option(f"with-{hero.id}", f"With {hero.name}", partial(partial, join, hero))


def _get_out(unit: Unit, play: Action) -> None:
    transport = play.state.units[play.state.aboard.pop(unit.id)]
    unit.absent, unit.placed = False, True
    play.state.note(unit, disembarked=True)
    rule = "It may charge if that has not moved, or is open-topped or an assault vehicle."
    play.announce("disembarked", f"{bold(unit.name)} left {transport.name}. {rule}")


def _reminders(view: Fray, units: list[Unit]) -> Iterator[str]:
    guns = [w for u in units for w in view.sheets[u.id].weapons.values() if not w.is_melee]
    # A list of bare names may be armed for all that the bot knows.
    if guns or not all(view.sheets[unit.id].weapons for unit in units):
        yield "A target checks morale once the shooting at it is done."
    if any(is_area(gun) and "template" not in gun.rules for gun in guns):
        yield "A blast rolls to hit, and a miss scatters 2D6 less BS. Unseen, it only scatters."
    if any(map(view.is_inert, view.enemies(units[0].side) if units else ())):
        yield "A vehicle's rear counts as its side. With no WS, it is fought at once."
    if arrived := [unit.name for unit in units if view.conduct(unit).pace == "arrived"]:
        yield f"Coming on was the move of {listed(arrived)}, and no charge may follow it."
    for unit in units[:2]:
        if states := [e.source for e in view.effects if e.key and e.unit == unit.id]:
            yield f"{unit.name}: {listed(states)}."
        yield from reminders(view, "shoot", unit).splitlines()[1:]


class Fights(Question, tag="hr.fights"):
    beside = ("loss",)

    def task(self, view: Fray) -> str:
        return "fight the close combats"

    def answer(self, view: Fray, seat: Seat, form: Form) -> Effect:
        prompt = (
            f"The bag is empty. Fight {view.figure(ROUNDS, 'rounds')} rounds of every combat, with "
            "morale after each. Charge bonuses and Hammer of Wrath count in the first only. "
            "Record the losses, and then go on."
        )
        form.choice("ready", prompt, [Option("pass", "Fought", None)])
        return lambda play: play.announce("fought", "The close combats are over.")
