"""Tundric Blizzard: each round's visibility, engines that freeze, and the beasts in the snow."""

from collections.abc import Iterator
from functools import partial

from bot.editions.attacks.toll import Toll
from bot.editions.battle import NEUTRAL
from bot.editions.rules import throws
from bot.editions.rules.modifiers import Modifier, Stat
from bot.editions.rules.moments import Moment
from bot.editions.rules.records import Lasting
from bot.editions.rules.rule import Case, Rule
from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.scene import Area
from bot.engine.state import Seat
from bot.engine.steps import Effect, Fact, Question, Step
from bot.engine.wording import bold, listed
from bot.games.battlezones.warzone import Action, Warzone
from bot.games.battlezones.zones.rolls import die_each, mishap, roll_on
from bot.tabletop.geometry import within
from bot.tabletop.units import Model, Unit

ZONE, SNOW = "battlezones/tundric-blizzard", "snow-blizzards"
COLD, PREDATORS = "sub-zero-temperatures", "apex-predators"
HAZARDOUS = "Hazardous Conditions"
# The figure for the distance beyond which each weather spoils the aim.
CLEAR_TO = {"Low Visibility": "low_range", "Obscured Visibility": "obscured_range"}
UNSCATHED, BLOODED, DRAGGED = 1, 2, 6
# The figure for the mortal wounds of each other result.
MAULINGS = {3: "strike_mortal_wounds", 4: "assault_mortal_wounds", 5: "rampage_mortal_wounds"}


def _weather(view: Warzone) -> str:
    return view.row(SNOW, view.remembered[SNOW]).title if SNOW in view.remembered else ""


class Blizzard(Rule[Warzone], on=ZONE):
    def at(self, play: Action, moment: Moment) -> Iterator[Step]:
        battle = play.state
        if moment.kind == "round-start":
            _snow(play)
        elif moment.kind == "turn-start" and battle.active != NEUTRAL:
            yield Stalk(side=battle.active)
        elif (moment.kind, battle.phase) == ("phase-start", "movement"):
            _freeze(play)

    def modifiers(self, view: Warzone, stat: Stat, case: Case) -> Iterator[Modifier]:
        if stat not in ("range", "hit") or not case.weapon or case.weapon.is_melee:
            return
        weather, figure = _weather(view), partial(view.figure, SNOW)
        if stat == "range" and weather == HAZARDOUS:
            yield Modifier(source=weather, at_most=figure("maximum_range"))
        if stat == "hit" and weather in CLEAR_TO and case.distance > figure(CLEAR_TO[weather]):
            yield Modifier(source=weather, add=-figure("hit_penalty"))

    def marks(self, view: Warzone) -> Iterator[Area]:
        return view.badges(PREDATORS)

    def conditions(self, view: Warzone) -> Iterator[str]:
        yield ": ".join(filter(None, (view.title("tundric-blizzard"), _weather(view))))


def _snow(play: Action) -> None:
    battle = play.state
    battle.remembered[SNOW], result = roll_on(play, SNOW, battle.first)
    play.announce("blizzard", f"{bold(battle.title(SNOW))}. {result}")
    if _weather(battle) == HAZARDOUS:
        vehicles = (unit for unit in battle.on_table() if battle.has(unit, "vehicle"))
        mishap(play, SNOW, [unit for unit in vehicles if battle.has(unit, "fly")])


def _freeze(play: Action) -> None:
    battle, entry = play.state, play.state.entry(COLD)
    vehicles = (unit for unit in battle.on_table(battle.active) if battle.has(unit, "vehicle"))
    rolled, dice = die_each(play, [unit for unit in vehicles if not battle.has(unit, "fly")])
    frozen = [unit for unit, face in rolled if face <= entry.number("mishap_on")]
    slowed = Modifier(source=entry.title, times=1 / entry.number("divisor"))
    battle.effects += (
        Lasting(source=entry.title, unit=unit.id, modifiers={"M": slowed}, until="phase-end")
        for unit in frozen
    )
    if rolled:
        heading = f"{bold(entry.title)} slow a vehicle on a {entry.number('mishap_on')}"
        names = f" Slowed: {bold(listed(unit.name for unit in frozen))}." * bool(frozen)
        play.announce("cold", f"{heading}: {dice}.{names}")


def attacked_on(view: Warzone, unit: Unit) -> int:
    return view.figure(PREDATORS, "blooded_needs" if view.lasts(PREDATORS, unit) else "needs")


class Stalk(Question, tag="bz.stalk"):
    def prey(self, view: Warzone) -> list[Unit]:
        def is_alone(unit: Unit) -> bool:
            others = [model for model in view.standing() if model.unit != unit.id]
            return not within(unit.living, others, view.figure(PREDATORS, "gap"))

        infantry = (unit for unit in view.enemies(self.side) if view.has(unit, "infantry"))
        return [unit for unit in infantry if view.table.may(partial(is_alone, unit))]

    def run(self, play: Action) -> None:
        if self.prey(play.state):
            play.ask(self)

    def task(self, view: Warzone) -> str:
        return "pick the prey of an apex predator"

    def answer(self, view: Warzone, seat: Seat, form: Form) -> Effect:
        options: list[Option[Unit | None]] = [
            unit.option(f"on {attacked_on(view, unit)}+") for unit in self.prey(view)
        ]
        alone = f'over {view.figure(PREDATORS, "gap")}" from every other unit'
        prompt = f"Which enemy Infantry, {alone}, does a predator stalk?"
        unit = form.choice("target", prompt, [*options, Option("pass", "Nobody", None)])
        return partial(self._stalk, unit) if unit else lambda play: None

    def _stalk(self, unit: Unit, play: Action) -> None:
        battle, toll, entry = play.state, Toll(play), play.state.entry(PREDATORS)
        needs, [face] = attacked_on(battle, unit), throws.roll(play, 1, self.side)
        if face >= needs:
            self._attack(toll, unit)
        heading = f"{bold(entry.title)} attack {unit.name} on {needs}+, and rolled {face}."
        toll.close("predator", heading)

    def _attack(self, toll: Toll, unit: Unit) -> None:
        play, battle = toll.play, toll.battle
        face, result = roll_on(play, PREDATORS, self.side)
        while face == BLOODED and battle.lasts(PREDATORS, unit):
            face, result = roll_on(play, PREDATORS, self.side)
        toll.say(result)
        mark = Lasting(source=play.state.row(PREDATORS, face).title, unit=unit.id)
        if face == UNSCATHED:
            ban = {
                "bans": ("shoot",),
                "until": "phase-end",
                "phase": "shooting",
                "whose": unit.side,
            }
            battle.effects.append(mark.model_copy(update=ban))
        elif face == BLOODED:
            battle.effects.append(mark.model_copy(update={"key": PREDATORS}))
        elif face == DRAGGED:
            play.then(Drag(side=self.side, unit=unit.id))
        else:
            toll.mortal(unit, battle.entry(PREDATORS).figures[MAULINGS[face]])


class Drag(Fact, tag="bz.drag"):
    """Its player is asked only if the models differ. The rarest is the default."""

    unit: int

    def task(self, view: Warzone) -> str:
        return f"pick which of {view.units[self.unit].name} is dragged off"

    def answer(self, view: Warzone, seat: Seat, form: Form) -> Effect:
        unit = view.units[self.unit]
        kinds = {(model.profile, model.wounds): model for model in unit.living}.values()
        models = sorted(kinds, key=lambda model: (-unit.profile_of(model).count, model.wounds))
        if models[1:]:
            options = [Option(f"m{m.id}", view.name_of(m), m, _kit(view, m)) for m in models]
            models = [form.choice("target", "Which model is dragged off?", options)]

        def drag(play: Action) -> None:
            toll = Toll(play)
            for model in models:
                which = f": {_kit(view, model)}" * (len(kinds) > 1)
                toll.slay(model)
                toll.close("predator", f"{view.name_of(model)} was dragged off{which}.")

        return drag


def _kit(view: Warzone, model: Model) -> str:
    return ", ".join([f"W{model.wounds}", *view.profile(model).weapons[:2]])
