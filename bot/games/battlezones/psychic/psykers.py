"""What the warp can do to a psyker for the rest of the battle."""

from bot.editions.datasheets.psykers import smite_of
from bot.editions.datasheets.sheet import Power, Psyker
from bot.editions.rules import throws
from bot.editions.rules.rule import Case
from bot.engine.state import enemy_of
from bot.engine.wording import bold
from bot.games.battlezones.warzone import Action, Warzone
from bot.tabletop.units import Model, Unit


def adepts(view: Warzone, unit: Unit, slain: bool = False) -> list[Model]:
    models = unit.members if slain else unit.living
    return [model for model in models if "psyker" in view.profile(model).traits]


def gift(view: Warzone, unit: Unit) -> Psyker | None:
    """A squad has none once its psyker is slain."""
    psyker = view.sheets[unit.id].psyker
    return psyker if psyker and adepts(view, unit) else None


def on_table(view: Warzone) -> list[Unit]:
    return [unit for unit in view.on_table() if gift(view, unit)]


def known(view: Warzone, unit: Unit) -> tuple[Power, ...]:
    psyker = gift(view, unit)
    return psyker.powers if psyker else ()


def adept(view: Warzone, unit: Unit) -> Model:
    """The model that a unit's powers, and whatever befalls its psyker, belong to."""
    return adepts(view, unit)[-1]


def test_will(play: Action, unit: Unit, key: str) -> tuple[int, str]:
    """By how much an entry's roll beats the psyker's Leadership, and the roll in words."""
    battle, model = play.state, adept(play.state, unit)
    rolled = throws.total(play, battle.entry(key).figures["leadership_dice"], unit.side, "low")
    leadership, why = int(battle.stat(model, "Ld")), battle.modifiers("Ld", Case(unit, model=model))
    return rolled - leadership, f"{bold(unit.name)} rolled {rolled} against Ld {leadership}{why}"


def _rewrite(battle: Warzone, unit: Unit, **parts: object) -> None:
    battle.sheets[unit.id] = battle.sheets[unit.id].model_copy(update=parts)


def forget(battle: Warzone, unit: Unit, name: str) -> None:
    if psyker := battle.sheets[unit.id].psyker:
        powers = tuple(power for power in psyker.powers if power.name != name)
        _rewrite(battle, unit, psyker=psyker.model_copy(update={"powers": powers}))


def awaken(battle: Warzone, unit: Unit, casts: int) -> None:
    """A character learns Smite, and nothing else."""
    line = next(n for n, profile in enumerate(unit.profiles) if "character" in profile.traits)
    unit.profiles = tuple(
        profile.model_copy(update={"traits": (*profile.traits, "psyker")}) if n == line else profile
        for n, profile in enumerate(unit.profiles)
    )
    novice = Psyker(profile=line, casts=casts, denies=0, powers=(smite_of(battle.entry("smite")),))
    _rewrite(battle, unit, profiles=unit.profiles, psyker=novice)


def possess(battle: Warzone, unit: Unit) -> None:
    side = enemy_of(unit.side)
    unit.side, unit.seat, unit.commander = side, battle.seats_on(side)[0].id, False
    battle.take_in(unit)
