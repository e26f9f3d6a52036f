"""Mysterious Objectives: each is rolled for by the first unit to reach it."""

from collections.abc import Iterator

import shapely

from bot.editions import scoring
from bot.editions.attacks.toll import Toll, mortal_wounds
from bot.editions.battle import NEUTRAL
from bot.editions.rules import throws
from bot.editions.rules.modifiers import Modifier, Stat
from bot.editions.rules.moments import Moment
from bot.editions.rules.rule import Case, Rule
from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.scene import Area, Marker
from bot.engine.state import Seat
from bot.engine.steps import Effect, Question, Step
from bot.engine.wording import bold
from bot.games.battlezones.warzone import Action, Warzone
from bot.games.battlezones.zones.night.darkness import ZONE
from bot.tabletop.geometry import gap_to
from bot.tabletop.movement.marching import March
from bot.tabletop.survey import near
from bot.tabletop.units import Unit

MYSTERY = "mysterious-objectives"
SABOTAGED, NOTHING, GRAV_WAVE, RELAY, SCATTERFIELD, FIRE_SUPPORT = range(1, 7)


def _name(objective: Marker) -> str:
    return f"{MYSTERY} {scoring.at(objective)}"


def _nature(view: Warzone, objective: Marker) -> int:
    """What was rolled for it, or 0 if it is still a mystery."""
    return view.remembered.get(_name(objective), 0)


def _title(view: Warzone, nature: int) -> str:
    return view.row(MYSTERY, nature).title


def _helps(view: Warzone, nature: int, unit: Unit | None) -> bool:
    """Whether a unit is at an objective of this nature that its side holds."""
    return unit is not None and any(
        view.table.finds(unit, scoring.at(one)) and scoring.holder(view, one) == unit.side
        for one in view.objectives()
        if _nature(view, one) == nature
    )


class MysteriousObjectives(Rule[Warzone], on=ZONE):
    def at(self, play: Action, moment: Moment) -> Iterator[Step]:
        battle = play.state
        opening = moment.kind == "round-start" and battle.round == 1
        has_moved = (moment.kind, battle.phase) == ("phase-end", "movement")
        if opening or has_moved or battle.ends_moves(moment):
            yield scoring.roll_call(battle)
            yield Identify()
        elif moment.kind == "moved":
            yield Identify(unit=moment.unit, march=moment.march)
        elif (moment.kind, battle.phase) == ("phase-end", "shooting"):
            for one in battle.objectives():
                if (
                    _nature(battle, one) == FIRE_SUPPORT
                    and scoring.holder(battle, one) == battle.active
                ):
                    yield FireSupport(side=battle.active, objective=one)

    def modifiers(self, view: Warzone, stat: Stat, case: Case) -> Iterator[Modifier]:
        if stat == "charge" and _helps(view, GRAV_WAVE, case.other):
            yield Modifier(
                source=_title(view, GRAV_WAVE), add=-view.figure(MYSTERY, "charge_penalty")
            )
        if stat == "hit" and case.kind != "fight" and _helps(view, RELAY, case.unit):
            yield Modifier(source=_title(view, RELAY), reroll="ones")
        if stat in ("save", "invulnerable") and _helps(view, SCATTERFIELD, case.unit):
            yield Modifier(source=_title(view, SCATTERFIELD), reroll="ones")

    def marks(self, view: Warzone) -> Iterator[Area]:
        for one in view.objectives():
            if (nature := _nature(view, one)) > NOTHING:
                holder = scoring.holder(view, one)
                yield Area(
                    kind="aura",
                    outline=(one.at,),
                    radius=view.figure(MYSTERY, "aura_range"),
                    label=_title(view, nature),
                    side=NEUTRAL if holder is None else holder,
                )


class Identify(Step, tag="bz.identify"):
    """By this unit, anywhere on its way, or by whichever is there."""

    unit: int | None = None
    march: March | None = None

    def _is_by(self, view: Warzone, unit: Unit, objective: Marker) -> bool:
        if not self.march:
            return view.table.finds(unit, scoring.at(objective))
        reach = view.figure(MYSTERY, "range")
        return bool(near([shapely.Point(objective.at)], unit.living, reach, self.march.path))

    def run(self, play: Action) -> None:
        battle = play.state
        for objective in (one for one in battle.objectives() if not _nature(battle, one)):
            units = (unit for unit in battle.on_table() if self.unit in (None, unit.id))
            there = (unit for unit in units if self._is_by(battle, unit, objective))
            if unit := next(there, None):
                self._roll(play, unit, objective)

    def _roll(self, play: Action, unit: Unit, objective: Marker) -> None:
        entry, toll = play.state.entry(MYSTERY), Toll(play)
        [face] = throws.roll(play, 1, unit.side)
        play.state.remembered[_name(objective)], row = face, play.state.row(MYSTERY, face)
        if face == SABOTAGED:
            toll.mortal(unit, entry.figures["mortal_wounds"])
        else:
            toll.say(row.text)
        text = f"{unit.name} identified objective {objective.label}, with a {face}"
        toll.close("identified", f"{text}: {bold(row.title)}")


class FireSupport(Question, tag="bz.fire-support"):
    objective: Marker

    def targets(self, view: Warzone) -> list[Unit]:
        reach, place = view.figure(MYSTERY, "support_range"), self.objective.at

        def in_reach(unit: Unit) -> bool:
            return view.table.may(lambda: any(gap_to(m, place) <= reach for m in unit.living))

        return list(filter(in_reach, view.enemies(self.side)))

    def run(self, play: Action) -> None:
        needs, [face] = play.state.figure(MYSTERY, "support_needs"), throws.roll(play, 1, self.side)
        play.announce(
            "support", f"{_title(play.state, FIRE_SUPPORT)} needs {needs}+, and rolled {face}."
        )
        if face >= needs and self.targets(play.state):
            play.ask(self)

    def task(self, view: Warzone) -> str:
        return "aim the Fire Support"

    def answer(self, view: Warzone, seat: Seat, form: Form) -> Effect:
        entry = view.entry(MYSTERY)
        options: list[Option[Unit | None]] = [unit.option() for unit in self.targets(view)]
        prompt = f'Which enemy within {entry.number("support_range")}" of {self.objective.label}?'
        if not (unit := form.choice("target", prompt, [*options, Option("pass", "Nobody", None)])):
            return lambda play: None
        dice, title = entry.figures["support_mortal_wounds"], _title(view, FIRE_SUPPORT)
        return lambda play: mortal_wounds(play, unit, dice, bold(title))
