"""What slows an Advance or a charge, and what wounds those who make one."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.editions.attacks.toll import Toll
from bot.editions.rules import throws
from bot.editions.rules.modifiers import Modifier, Stat
from bot.editions.rules.moments import Moment
from bot.editions.rules.rule import Case, Deed, Rule
from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.state import Seat
from bot.engine.steps import Effect, Fact, Question, Step
from bot.engine.wording import bold, listed
from bot.games.battlezones.warzone import BOOK, Action, Warzone
from bot.tabletop.ground.pieces import counts_as
from bot.tabletop.movement.marching import March
from bot.tabletop.survey import near, shapes, survey
from bot.tabletop.units import Model, Unit

OBSTACLES, MINES = "obstacles", "battlescape"
ROUGH = ("craters", "woods")
HARMFUL = (MINES, "grapple-weed", "shardwrack-spine", "barbed-venomgorse")
CROSSING = "crossing "


class Hindrance(NamedTuple):
    """All the pieces of one title, as they bear on one unit's Advance or charge."""

    title: str
    # The entry by which it slows the unit, and that by which it wounds it. Either may be empty.
    slows: str
    harms: str

    def reach(self, view: Warzone) -> int:
        return int(view.entry(self.harms).figures.get("range", 0)) if self.harms else 0

    def met_by(self, view: Warzone, unit: Unit, march: March | None) -> Sequence[Model]:
        if not march:
            return unit.living if view.table.finds(unit, CROSSING + self.title) else ()
        there = march.arrived(unit.living)
        ground = shapes(piece for piece in view.ground.terrain if piece.title == self.title)
        return near(ground, there, self.reach(view), march.path)


def hindrances(view: Warzone, unit: Unit, charging: bool) -> list[Hindrance]:
    flies_over, found = view.has(unit, "fly") and not charging, []
    for piece in {piece.title: piece for piece in view.ground.terrain}.values():
        keys = counts_as(piece)
        slows = next((key for key in ROUGH if key in keys and charging), "")
        if OBSTACLES in keys and not (flies_over or view.has(unit, "titanic")):
            is_for_it = (piece.kind == "traps") == view.has(unit, "vehicle", "monster")
            slows = OBSTACLES if is_for_it else ""
        harms = next((key for key in HARMFUL if key in keys), "")
        if slows or (harms and not (harms == MINES and flies_over)):
            found.append(Hindrance(piece.title, slows, harms))
    return found


class RoughGoing(Rule[Warzone], on=BOOK):
    def modifiers(self, view: Warzone, stat: Stat, case: Case) -> Iterator[Modifier]:
        if stat not in ("advance", "charge"):
            return
        slowing = (one for one in hindrances(view, case.unit, stat == "charge") if one.slows)
        met = {one.slows: one.title for one in slowing if one.met_by(view, case.unit, case.march)}
        for key, title in met.items():
            if key == OBSTACLES:
                yield Modifier(source=title, times=1 / view.figure(key, "divisor"))
            else:
                yield Modifier(source=title, add=-view.figure(key, "charge_penalty"))

    def remarks(self, view: Warzone, deed: Deed, case: Case) -> Iterator[str]:
        if deed == "advance" and (risks := _risks(view, case.unit, False, case.march)):
            yield f"It risks mortal wounds from {listed(one.title for one in risks)}."

    def at(self, play: Action, moment: Moment) -> Iterator[Step]:
        battle = play.state
        if moment.kind == "phase-end":
            _forget(battle)
        if not (moment.unit and (unit := battle.units[moment.unit]).present):
            return
        if moment.kind in ("advancing", "charging") and not moment.march:
            charging = moment.kind == "charging"
            if hindrances(battle, unit, charging):
                yield WayTaken(side=battle.witness, unit=unit.id, charging=charging)
        elif moment.kind == "moved" and moment.pace in ("advanced", "charged"):
            risks = _risks(battle, unit, moment.pace == "charged", moment.march)
            if risks:
                yield Snares(side=battle.witness, unit=unit.id, risks=risks, march=moment.march)


def _risks(view: Warzone, unit: Unit, charging: bool, march: March | None) -> list[Hindrance]:
    return [h for h in hindrances(view, unit, charging) if h.harms and h.met_by(view, unit, march)]


def _forget(battle: Warzone) -> None:
    battle.surveyed = {k: v for k, v in battle.surveyed.items() if not k.startswith(CROSSING)}


class WayTaken(Question, tag="bz.way-taken"):
    """For a move that has no march."""

    unit: int
    charging: bool

    def task(self, view: Warzone) -> str:
        return f"say what is in the way of {view.units[self.unit].name}"

    def answer(self, view: Warzone, seat: Seat, form: Form) -> Effect:
        unit = view.units[self.unit]
        options = [
            Option(one.title.lower(), one.title, one.title, f'within {reach}"' if reach else "")
            for one in hindrances(view, unit, self.charging)
            for reach in [one.reach(view)]
        ]
        prompt = f"Does any model of {bold(unit.name)} cross these, or pass near the plants?"
        titles = form.subset("crossed", prompt, options)

        def note(play: Action) -> None:
            _forget(play.state)
            play.state.surveyed |= {CROSSING + title: [unit.id] for title in titles}

        return note


class Snares(Fact, tag="bz.snares"):
    unit: int
    risks: list[Hindrance]
    march: March | None

    def task(self, view: Warzone) -> str:
        return f"say how many of {view.units[self.unit].name} were at risk"

    def answer(self, view: Warzone, seat: Seat, form: Form) -> Effect:
        unit = view.units[self.unit]

        def at_risk(risk: Hindrance) -> int:
            prompt = f"How many of {bold(unit.name)} passed the {risk.title}?"
            met = risk.met_by(view, unit, self.march)
            return len(survey(view, form).count(risk.harms, prompt, unit, lambda _: met))

        counts = {risk: at_risk(risk) for risk in self.risks}

        def spring(play: Action) -> None:
            toll = Toll(play)
            for risk, count in counts.items():
                mishaps(toll, unit, risk.harms, count)
            unhurt = "No harm done."
            toll.close("terrain", f"{bold(unit.name)} crossed dangerous ground.", unhurt)

        return spring


def mishaps(toll: Toll, unit: Unit, key: str, dice: int) -> None:
    """So many dice, of which each that is low enough deals the entry's mortal wounds."""
    entry, faces = toll.battle.entry(key), throws.roll(toll.play, dice, unit.side)
    bad = entry.number("mishap_on")
    if faces:
        wounding = f"{bad} or less" if bad > 1 else bad
        toll.say(f"{entry.title} wounds on {wounding}: {' '.join(map(str, faces))}")
    for _ in range(sum(face <= bad for face in faces)):
        toll.mortal(unit, entry.figures["mortal_wounds"])
