"""Casting a power from the casting pool."""

from functools import partial

from bot.dice.faces import counted
from bot.editions.codex.abilities import reminders
from bot.editions.datasheets.sheet import Power
from bot.editions.picking import asked_again
from bot.editions.rules.rule import Case
from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.state import Seat, enemy_of
from bot.engine.steps import Effect, Question
from bot.engine.wording import bold
from bot.games.house_rules.battle import Action, Fray
from bot.games.house_rules.psychic import powers
from bot.games.house_rules.psychic.denial import Deny
from bot.games.house_rules.psychic.dice import counts, passes
from bot.games.house_rules.psychic.perils import PERILS, Perils
from bot.games.house_rules.psychic.powers import Manifest
from bot.tabletop.units import Unit

TESTS = "psychic-tests"


class Cast(Question, tag="hr.cast"):
    unit: int

    def run(self, play: Action) -> None:
        if any(powers.open_to(play.state, play.state.units[self.unit])):
            # A unit that he summoned may have had its own phases since.
            play.state.phase = "psychic"
            play.ask(self)

    def task(self, view: Fray) -> str:
        return f"cast with {view.units[self.unit].name}"

    def answer(self, view: Fray, seat: Seat, form: Form) -> Effect:
        unit = view.units[self.unit]
        if not (cast := ask(view, form, unit)):
            what = "no more" if view.conduct(unit).cast else "nothing"
            return lambda play: play.announce("passed", f"{unit.name} cast {what}.")
        return asked_again(self, cast)


def on_offer(view: Fray, unit: Unit) -> dict[str, Power]:
    return {f"p{number}": power for number, power in enumerate(powers.open_to(view, unit))}


def ask(view: Fray, form: Form, unit: Unit) -> Effect | None:
    pool = view.pools[unit.side].casting
    options: list[Option[Power | None]] = [
        Option(key, power.name, power, powers.detail(power))
        for key, power in on_offer(view, unit).items()
    ]
    options.append(
        Option("pass", "Cast no more" if view.conduct(unit).cast else "Cast nothing", None)
    )
    left = counted(pool, "die", "dice")
    prompt = f"What does {bold(unit.name)} cast? You have {left} left for this turn."
    if not (power := form.choice("play", prompt + reminders(view, "cast", unit), options)):
        return None
    manifest = powers.aimed(view, form, unit, power)
    charge, need = manifest.power.charge, harness_on(view, unit)
    prompt = f"How many dice? {charge} must roll {need}+, and two 6s bring Perils."
    dice = form.choice("dice", prompt, counts(charge, pool, need))
    return partial(_attempt, manifest, dice)


def harness_on(view: Fray, unit: Unit) -> int:
    return view.figure(TESTS, "needs") - int(view.modifiers("psychic", Case(unit)).bonus)


def _attempt(manifest: Manifest, dice: int, play: Action) -> None:
    battle, power = play.state, manifest.power
    unit = battle.units[manifest.unit]
    battle.note(unit, cast=(*battle.conduct(unit).cast, power.name))
    battle.pools[unit.side].casting -= dice
    need, why = harness_on(battle, unit), battle.modifiers("psychic", Case(unit))
    faces, harnessed = passes(play, dice, need, unit.side)
    passed = harnessed >= power.charge
    at = f" at {battle.units[manifest.target].name}" if manifest.target else ""
    play.announce(
        "cast",
        f"{bold(unit.name)} tried {bold(power.name)}{at}, on {need}+{why}: "
        f"{' '.join(map(str, faces))} → {harnessed}, needing {power.charge}: "
        f"{bold('cast' if passed else 'failed')}.",
    )
    rule = battle.entry(PERILS)
    perils = [Perils(unit=unit.id)] * (faces.count(rule.number("face")) >= rule.number("sixes"))
    denial = [Deny(side=enemy_of(unit.side), manifest=manifest, harnessed=harnessed)] * passed
    # A power works even if its caster dies, so he fires it first.
    play.then(*((*denial, *perils) if power.shot else (*perils, *denial)))
