"""Sensor blips: the players place them and push them about, until a unit comes too near."""

from collections.abc import Iterator
from math import dist

from bot.editions.battle import NEUTRAL
from bot.editions.rules import throws
from bot.editions.rules.moments import Moment
from bot.editions.rules.rule import Case, Deed, Rule
from bot.editions.tables.chores import Chore
from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.scene import Marker
from bot.engine.state import Seat
from bot.engine.steps import Effect, Question, Step
from bot.engine.wording import bold, listed
from bot.games.battlezones.warzone import Action, Blip, Warzone
from bot.games.battlezones.zones.infestation.broods import BLIPS, ZONE, Reveal
from bot.games.battlezones.zones.infestation.pushing import MoveBlip, PlaceBlip
from bot.games.battlezones.zones.places import in_turn
from bot.tabletop.geometry import LEEWAY
from bot.tabletop.movement.marching import March
from bot.tabletop.units import Unit


def _stirred_by(view: Warzone, unit: Unit, march: March | None) -> list[Blip]:
    """Those near the end of a player's move."""
    if not march or unit.side == NEUTRAL:
        return []
    ends = [(march.spots.get(model.id, model.at), model.radius) for model in unit.living]
    reach = view.figure(BLIPS, "reveal_range") + LEEWAY
    return [b for b in view.blips.values() if any(dist(b.at, at) - r <= reach for at, r in ends)]


class SensorBlips(Rule[Warzone], on=ZONE):
    def at(self, play: Action, moment: Moment) -> Iterator[Step]:
        battle = play.state
        if moment.kind == "round-start":
            yield PlaceBlips() if battle.round == 1 else MoveBlips()
        elif moment.kind == "moved" and moment.unit:
            stirred = _stirred_by(battle, battle.units[moment.unit], moment.march)
            yield from (Reveal(blip=blip) for blip in stirred)
        elif battle.blips and battle.active != NEUTRAL and battle.ends_moves(moment):
            yield from battle.table.debrief(Stirred(side=battle.witness))

    def remarks(self, view: Warzone, deed: Deed, case: Case) -> Iterator[str]:
        if stirred := _stirred_by(view, case.unit, case.march):
            blips = "blips" if stirred[1:] else "blip"
            yield f"It reveals {blips} {listed(blip.number for blip in stirred)}."

    def marks(self, view: Warzone) -> Iterator[Marker]:
        for blip in view.blips.values():
            yield from view.table.drawn(Marker(kind="blip", at=blip.at, label=str(blip.number)))

    def conditions(self, view: Warzone) -> Iterator[str]:
        yield view.title("genestealer-infestation")


class PlaceBlips(Chore, tag="bz.place-blips"):
    def do(self, play: Action) -> None:
        turns = in_turn(play.state, play.state.figure(BLIPS, "markers"))
        play.then(*(PlaceBlip(side=side, number=number) for number, side in turns.items()))

    def delegate(self, play: Action) -> None:
        battle, entry = play.state, play.state.entry(BLIPS)
        turns, middle = in_turn(battle, entry.number("markers")), battle.ground.middle
        battle.blips = {n: Blip(number=n, at=middle, side=side) for n, side in turns.items()}
        how = 'Take turns to place {markers}, numbered, within {centre_range}" of the centre'
        first = battle.side_name(battle.first)
        play.announce("blips", f"{bold(entry.title)}: {entry.fill(how)}. {first} begins.")


class MoveBlips(Chore, tag="bz.move-blips"):
    def do(self, play: Action) -> None:
        play.then(*(MoveBlip(side=blip.side, number=n) for n, blip in play.state.blips.items()))

    def delegate(self, play: Action) -> None:
        battle = play.state
        lines = [f"{bold(battle.title(BLIPS))}, by roll-off:"]
        for number in battle.blips:
            side, inches, _ = throws.contest(play)
            lines.append(f'Blip {number}: {battle.side_name(side)} may move it {inches}".')
        if battle.blips:
            play.announce("blips", "\n".join(lines))
            play.then(Stirred(side=battle.witness))


class Stirred(Question, tag="bz.stirred-blips"):
    """On their own table the players are asked once a phase, and not after every move."""

    def task(self, view: Warzone) -> str:
        return "say which blips are revealed"

    def answer(self, view: Warzone, seat: Seat, form: Form) -> Effect:
        options = [Option(str(n), f"Blip {n}", blip) for n, blip in view.blips.items()]
        reach = view.figure(BLIPS, "reveal_range")
        prompt = f"Which blips have these moves left within {reach}\" of a player's unit?"
        blips = form.subset("blips", prompt, options)

        def reveal(play: Action) -> None:
            play.then(*(Reveal(blip=blip) for blip in blips))
            if not blips:
                play.announce("blips", "No blip is revealed.")

        return reveal
