"""Rescue Operation: a spy must be brought the whole length of the table."""

from collections.abc import Iterator
from functools import partial
from typing import Literal

from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.scene import Zone
from bot.engine.state import Seat
from bot.engine.steps import Effect, Fact, Question
from bot.engine.wording import bold
from bot.games.netepic.abilities.arrivals import set_near
from bot.games.netepic.armies.cards import Card, Detachment, Stand, Stands
from bot.games.netepic.battle import Action, Epic
from bot.games.netepic.damage.morale import Break
from bot.games.netepic.flags import flagged
from bot.games.netepic.missions import forces, scenario, staging
from bot.games.netepic.missions.escape import Escape
from bot.games.netepic.missions.scenario import attacker
from bot.games.netepic.missions.staging import FOOT
from bot.games.netepic.moves import transports
from bot.games.netepic.muster import mustering
from bot.games.netepic.records import Deed, Mark
from bot.games.netepic.rules import Case, Cue, Stage
from bot.games.netepic.tables import table_of
from bot.games.netepic.turn import victory
from bot.tabletop.asking.previews import Course, at_once
from bot.tabletop.geometry import point, within
from bot.tabletop.ground.pieces import stock
from bot.tabletop.survey import survey
from bot.tabletop.units import Unit

KEY, WOUNDED = "rescue-operation", "wounded"


def spy(view: Epic) -> Unit:
    return view.units[view.mission.spy]


def with_the_spy(view: Epic) -> Unit:
    """Himself, or what carries him."""
    return transports.carrier_of(view, spy(view)) or spy(view)


def _hideout(view: Epic) -> Zone:
    size, ground = view.figure(KEY, "square"), view.ground
    corner = point((ground.width - size) / 2, (ground.depth - size) * attacker(view))
    return Zone(side=view.mission.defender, corner=corner, width=size, depth=size)


def _card(view: Epic) -> Card:
    move, caf = view.figure(KEY, "spy_move"), view.figure(KEY, "spy_caf")
    line = Stands(stand=Stand(name="Spy", move=move, caf=caf, traits=("command",)))
    detachments = (Detachment(name="The spy", lines=(line,)),)
    return Card(name="The spy", kind="free", cost=0, break_point=1, vp=0, detachments=detachments)


class RescueOperation(Escape, key=KEY):
    def goal(self, view: Epic) -> str:
        defender, enemy = view.side_name(view.mission.defender), view.side_name(attacker(view))
        return f"{defender} wins by getting the spy home, and {enemy} by being near him at the end."

    def lay_out(self, play: Action) -> None:
        battle, rule, defender = play.state, play.state.entry(KEY), play.state.mission.defender
        ground = battle.ground
        ground = staging.turned(ground) if ground.width > ground.depth else ground
        long = "_long" * (ground.depth >= FOOT * rule.number("long_table"))
        start, deep = (
            FOOT * float(rule.figures[f"attacker_distance{long}"]),
            rule.number("zone_depth"),
        )
        deep = min(deep, int(ground.depth - start))
        relief = staging.band(ground, defender, defender, 0, deep)
        between = staging.band(ground, attacker(battle), defender, start, deep)
        battle.layout = staging.with_zones(ground, relief, between).changed(objectives=())
        middle = staging.middle_of(_hideout(battle))
        house = stock(battle.book)["Building"].at(middle)
        battle.layout = staging.with_pieces(battle.ground, [house])
        [number] = mustering.field_card(battle, battle.seats_on(defender)[0], _card(battle)).units
        battle.mission.spy, battle.mission.posted = number, [number]
        battle.mission.deploys_first = defender
        set_near(battle, spy(battle), middle)
        scenario.end_after(battle, rule.number("turns"))
        play.then(Garrison(side=defender))

    def may_leave(self, view: Epic, unit: Unit) -> bool:
        return unit.id == with_the_spy(view).id

    def forbids(self, view: Epic, deed: Deed, case: Case) -> str:
        victim = {"be shot": case.unit, "charge": case.foe}.get(deed)
        if victim and victim.id == view.mission.spy:
            return "Both sides need the spy alive."
        return super().forbids(view, deed, case)

    def replaces(self, play: Action, stage: Stage) -> bool:
        is_his = (
            isinstance(stage, Break) and stage.card == play.state.troops[spy(play.state).id].card
        )
        return is_his or super().replaces(play, stage)

    def at(self, play: Action, cue: Cue) -> None:
        battle, agent = play.state, spy(play.state)
        super().at(play, cue)
        if not agent.alive:
            agent.models, battle.card_of(agent).broken = 1, False
            if agent.absent and not battle.troops[agent.id].aboard:
                set_near(battle, agent, battle.units[battle.mission.ride or agent.id].at)
            battle.mark(agent, Mark(source=WOUNDED, bans=("move",), lasting=True))
            play.announce("spy", f"The spy is only {bold(WOUNDED)}, and must now be carried.")
        battle.mission.ride = battle.troops[agent.id].aboard or battle.mission.ride

    def actions(
        self, view: Epic, form: Form, unit: Unit, instead_of: Literal["move", "fire"]
    ) -> Iterator[Option[Course]]:
        is_helpless = unit.id == view.mission.spy and flagged(view, unit, WOUNDED)
        if not (is_helpless and unit.present and instead_of == "move"):
            yield from super().actions(view, form, unit, instead_of)
            return
        carriers = [one for one in view.on_table(unit.side) if transports.fits(view, unit, one)]
        for one in table_of(view).may_reach(unit.living, carriers, view.coherency(unit)):
            yield Option(f"board-{one.id}", f"Into {one.name}", at_once(partial(_carry, one)))

    def judge(self, play: Action) -> None:
        battle = play.state
        if battle.mission.spy in battle.mission.escaped:
            victory.finish(play, battle.mission.defender, "the spy is home")
        elif battle.turn >= scenario.last_turn(battle):
            play.then(Contest(side=attacker(battle)))
        else:
            play.announce("score", f"The spy must be home by turn {scenario.last_turn(battle)}.")


def _carry(carrier: Unit, play: Action) -> None:
    transports.board(play.state, spy(play.state), carrier)
    play.announce("boarded", f"The spy was carried into {bold(carrier.name)}.")


class Garrison(Question, tag="ne.garrison"):
    def task(self, view: Epic) -> str:
        return "choose the guards of the spy"

    def answer(self, view: Epic, seat: Seat, form: Form) -> Effect:
        afoot = [
            card
            for card, one in view.fielded.items()
            if one.side == self.side and view.mission.spy not in one.units
            if all(stand.kind in ("infantry", "cavalry", "walker") for stand in one.card.stands)
        ]
        budget = view.points(self.side) * view.figure(KEY, "garrison_percent") / 100
        cards = forces.pick_cards(view, form, "Who guards the spy?", afoot, budget)

        def post(play: Action) -> None:
            units = forces.units_of(play.state, cards)
            play.state.mission.posted += [unit.id for unit in units]
            play.announce("scenario", f"The guards of the spy: {forces.names(view, cards)}.")
            forces.post(play, units, _hideout(view))

        return post


class Contest(Fact, tag="ne.contest"):
    def task(self, view: Epic) -> str:
        return "say who is near the spy"

    def answer(self, view: Epic, seat: Seat, form: Form) -> Effect:
        reach = view.figure("objectives", "range")
        prize = with_the_spy(view).living or spy(view).members
        hunters = [u for u in view.on_table(self.side) if view.troops[u.id].order != "fall back"]
        prompt = f"Who is within {view.ground.length(reach)} of the spy?"
        near = survey(view, form).units(
            "near", prompt, hunters, lambda unit: within(prize, unit.living, reach)
        )
        if near:
            return lambda play: victory.finish(play, self.side, "the spy is taken or contested")
        return lambda play: victory.finish(play, None, "the spy is free, but not home")
