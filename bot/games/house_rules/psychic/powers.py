"""What a psyker can cast, at what, and what comes of it."""

from collections.abc import Iterator
from functools import cached_property

from bot.editions import mustering
from bot.editions.attacks.gunnery import Gunnery
from bot.editions.attacks.volleys import Volley, prospects
from bot.editions.battle import Battle
from bot.editions.datasheets.conversion import MOST_UNITS
from bot.editions.datasheets.sheet import Datasheet, Power, Weapon
from bot.editions.movement.reserves import SetDown
from bot.editions.rules.rule import Case
from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.steps import Step
from bot.engine.wording import bold
from bot.games.house_rules.battle import Action, Fray
from bot.games.house_rules.morale import CountLosses
from bot.games.house_rules.psychic.pools import mastery, psyker_in
from bot.games.house_rules.tokens import characters
from bot.tabletop.units import LONGEST_NAME, Profile, Unit

# Powers are rolled for before a battle, so a list seldom has them.
UNLISTED = Power(name="Another power…", charge=1)
UNLISTED_SUMMONING = Power(name="Another summoning…", charge=1)
DEAREST = 4


class Witchfire(Gunnery):
    def __init__(self, view: Fray, unit: Unit, weapon: Weapon) -> None:
        super().__init__(view, unit)
        self._weapon = weapon.model_copy(update={"rules": (*weapon.rules, "witchfire")})
        self._psyker = psyker_in(view, unit)

    @cached_property
    def _arms(self) -> dict[int, list[Weapon]]:
        return {m.id: [self._weapon] * (m is self._psyker) for m in self.unit.living}


def known(view: Fray, unit: Unit) -> list[Power]:
    psyker = view.sheets[unit.id].psyker
    return [one for one in psyker.powers if one.name not in view.losses(unit)] if psyker else []


def open_to(view: Fray, unit: Unit) -> Iterator[Power]:
    """Each is tried once. A psyker with none listed has one a level, and one more."""
    psyker, tried = view.sheets[unit.id].psyker, view.conduct(unit).cast
    pool = view.pools[unit.side].casting
    if not (psyker and pool and unit.present and psyker_in(view, unit)):
        return
    if view.why_not("cast", Case(unit)):
        return
    has_room = len(view.units_of(unit.side)) < MOST_UNITS
    for power in map(view.sequence.as_played, known(view, unit)):
        if power.name in tried or power.charge > pool or (power.summons and not has_room):
            continue
        if not power.shot or (
            not characters.opponents(view, unit) and Witchfire(view, unit, power.shot).has_target()
        ):
            yield power
    if not psyker.powers and len(tried) <= mastery(view, unit):
        yield UNLISTED
        yield from [UNLISTED_SUMMONING] * (has_room and view.sequence.plays_bare_names)


def detail(power: Power) -> str:
    return "" if power in (UNLISTED, UNLISTED_SUMMONING) else f"warp charge {power.charge}"


def aimed(view: Fray, form: Form, unit: Unit, power: Power) -> "Manifest":
    if power in (UNLISTED, UNLISTED_SUMMONING):
        power = _described(view, form, unit, power)
    if power.summons:
        return Manifest(unit=unit.id, power=power)
    options: list[Option[Unit | None]] = [enemy.option() for enemy in view.enemies(unit.side)]
    if power.shot:
        fire = Witchfire(view, unit, power.shot)
        options = [_target(fire, enemy) for enemy in view.enemies(unit.side)]
    else:
        options.append(Option("none", "No enemy unit", None))
    target = form.choice("target", f"{bold(power.name)} at what? {power.text}".strip(), options)
    return Manifest(unit=unit.id, power=power, target=target.id if target else None)


def _target(fire: Witchfire, enemy: Unit) -> Option[Unit]:
    if why_not := fire.why_not(enemy):
        return enemy.option(why_not=why_not)
    return enemy.option(prospects(fire.view, fire.shots(Form({}), enemy), enemy))


def _described(view: Fray, form: Form, unit: Unit, power: Power) -> Power:
    costs = range(1, min(DEAREST, view.pools[unit.side].casting) + 1)
    charge = form.choice("charge", "Its warp charge?", [Option(str(n), str(n), n) for n in costs])
    if power is UNLISTED:
        return Power(name="a power", charge=charge)
    name = form.text("name", "What does it summon?", LONGEST_NAME, "Daemons")
    models = form.number("models", "How many models?", 1, MOST_UNITS, (1, 3, 5, 10))
    troop = Profile(name=name, count=models, stats={"W": 1}, traits=("infantry",))
    sheet = Datasheet(name=name, kind="squad" if models > 1 else "character", profiles=(troop,))
    return Power(name="a summoning", charge=charge, summons=sheet)


class Manifest(Step, tag="hr.manifest"):
    unit: int
    power: Power
    target: int | None = None

    def run(self, play: Action) -> None:
        battle, power = play.state, self.power
        unit = battle.units[self.unit]
        if power.summons:
            self._summon(play, unit, power.summons)
        elif power.shot and self.target:
            fire = Witchfire(battle, unit, power.shot)
            target = battle.units[self.target]
            shots = fire.shots(Form({}), target) if unit.present and target.present else []
            play.then(Volley(unit=unit.id, shots=shots), CountLosses.from_now(battle))
        else:
            trial = battle.figure("psychic-shooting", "on")
            hits = "If it needs a roll to hit, it hits without one." if trial else ""
            lines = f"It works: {bold(power.name)} is yours to apply.", power.text, hits
            play.announce("power", " ".join(filter(None, lines)))

    def _summon(self, play: Action, caster: Unit, sheet: Datasheet) -> None:
        """It acts now, and so has a token only from the next turn."""
        battle = play.state
        unit = mustering.enlist(battle, sheet, caster.side, battle.seat(caster.seat))
        battle.acted.append(unit.id)
        battle.acting.append(unit.id)
        text = f"{caster.name} summoned {bold(unit.name)}, which may shoot, run or charge now."
        play.announce("summoned", text)
        reach = self.power.range or battle.figure("summoning", "range")
        play.then(
            Conjure(
                side=unit.side, unit=unit.id, near=caster.at, within=reach, landmark=caster.name
            ),
            *battle.sequence.activation(battle, [unit], ("shooting", "assault")),
        )


class Conjure(SetDown, tag="hr.conjure"):
    otherwise: str = "Give it up"

    def arrived(self, battle: Battle, unit: Unit) -> None:
        assert isinstance(battle, Fray)
        battle.note(unit, pace="moved")
        battle.psykers += [unit.id] * bool(mastery(battle, unit))

    def decline(self, unit: Unit, play: Action) -> None:
        unit.models = 0
        play.announce("summoned", f"{unit.name} faded back into the warp.")
