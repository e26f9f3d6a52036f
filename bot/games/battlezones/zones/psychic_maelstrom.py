"""Psychic Maelstrom: stronger psykers, and the Terrors of the Warp on every double."""

from collections.abc import Iterator

from bot.editions.attacks.toll import Toll
from bot.editions.datasheets.sheet import Power
from bot.editions.rules.modifiers import Modifier, Stat
from bot.editions.rules.records import Lasting
from bot.editions.rules.rule import Case
from bot.engine.scene import Area
from bot.engine.state import enemy_of
from bot.engine.steps import Step
from bot.engine.wording import bold
from bot.games.battlezones.psychic import casting, psykers
from bot.games.battlezones.psychic.summoning import Summon
from bot.games.battlezones.psychic.testing import Backlash, PsychicTest, WarpRule
from bot.games.battlezones.warzone import Action, Warzone
from bot.games.battlezones.zones.rolls import roll_on
from bot.tabletop.units import Unit

ZONE, PERIL = "battlezones/psychic-maelstrom", "mortal-peril"
OVERFLOW, AMPLIFIED = "the-warp-overflows", "psychic-amplification"
FATE, OVERLOAD, DOOR, TIMESLIP, POSSESSION, TRANSFORMATION = range(1, 7)


class Maelstrom(WarpRule, on=ZONE):
    def modifiers(self, view: Warzone, stat: Stat, case: Case) -> Iterator[Modifier]:
        if stat in ("psychic", "deny"):
            yield Modifier(source=view.title(OVERFLOW), add=view.figure(OVERFLOW, "psychic_bonus"))
        elif stat == "casts":
            yield Modifier(source=view.title(AMPLIFIED), add=view.figure(AMPLIFIED, "extra_powers"))
        elif stat == "power range":
            yield Modifier(source=view.title(AMPLIFIED), times=view.figure(AMPLIFIED, "multiplier"))

    def imperils(self, view: Warzone, test: PsychicTest) -> str:
        return view.title(PERIL).partition(":")[0] if test.is_double else ""

    def perils(self, view: Warzone, test: PsychicTest) -> Step | None:
        return Terrors(unit=test.unit, power=test.power.name) if test.is_double else None

    def marks(self, view: Warzone) -> Iterator[Area]:
        return view.badges(PERIL)

    def conditions(self, view: Warzone) -> Iterator[str]:
        yield view.title("psychic-maelstrom")


class Terrors(Step, tag="bz.terrors"):
    unit: int
    power: str

    def run(self, play: Action) -> None:
        battle, toll = play.state, Toll(play)
        unit, figures = battle.units[self.unit], battle.entry(PERIL).figures
        if not (adepts := psykers.adepts(battle, unit)):
            return
        face, result = roll_on(play, PERIL, unit.side)
        heading = f"{bold(unit.name)} suffered Terrors of the Warp. {result}"
        if face == FATE:
            toll.mortal(unit, figures["fate_mortal_wounds"], first=adepts)
            if not psykers.gift(battle, unit):
                play.then(Summon(side=enemy_of(unit.side), key=PERIL, near=adepts[0].at))
        elif face == OVERLOAD:
            toll.mortal(unit, figures["mortal_wounds"], first=adepts)
            if not psykers.gift(battle, unit):
                play.then(Backlash(side=battle.witness, unit=unit.id, key=PERIL))
        elif face == DOOR:
            psykers.forget(battle, unit, self.power)
        elif face == TIMESLIP:
            play.then(Timeslip(side=unit.side, unit=unit.id))
        elif face == POSSESSION:
            toll.say(_possession(play, unit))
        else:
            battle.effects.append(_transformation(battle, unit))
        toll.close("perils", heading)


def _possession(play: Action, unit: Unit) -> str:
    over, rolled = psykers.test_will(play, unit, PERIL)
    if over <= 0:
        return f"{rolled}, and resisted."
    psykers.possess(play.state, unit)
    return f"{rolled}, and now fights for {bold(play.state.side_name(unit.side))}."


def _transformation(view: Warzone, unit: Unit) -> Lasting:
    title = view.row(PERIL, TRANSFORMATION).title
    return Lasting(
        source=title,
        key=PERIL,
        unit=unit.id,
        model=psykers.adept(view, unit).id,
        modifiers={
            "S": Modifier(source=title, becomes=view.figure(PERIL, "strength")),
            "Inv": Modifier(source=title, becomes=view.figure(PERIL, "invulnerable_save")),
        },
        until="phase-start",
        phase="psychic",
        whose=unit.side,
    )


class Timeslip(casting.Cast, tag="bz.timeslip"):
    """One more power, which may be a repeat and uses up none of the psyker's own tries."""

    unit: int

    ending = "Let it pass", "let the Timeslip pass"

    def task(self, view: Warzone) -> str:
        return f"use the Timeslip of {view.units[self.unit].name}"

    def why_not(self, view: Warzone, unit: Unit, power: Power) -> str:
        if unit.id != self.unit:
            return f"The Timeslip is not for {unit.name}."
        return casting.why_not_aim(view, unit, power)

    def cast(self, unit: Unit, power: Power, target: Unit | None, play: Action) -> None:
        casting.attempt(unit, power, target, play)
