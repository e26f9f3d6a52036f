"""Strategy cards on the players' own table: the bot shows the card, and mends its own lists."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from bot.engine.events import rolls_of
from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.state import Seat, enemy_of
from bot.engine.wording import bold
from bot.games.dark_millennium import losses
from bot.games.dark_millennium.battle import Action, Battle
from bot.games.dark_millennium.measured.stratagems.card import Played
from bot.tabletop.battlefield import stand
from bot.tabletop.units import Unit


@dataclass(frozen=True)
class Aim:
    """The listed units that a card can be played on, and what it does to one."""

    prompt: str
    fits: Callable[[Unit], bool]
    apply: Callable[[Action, Unit], None]
    on_enemy: bool = False


def _has_lost_troops(unit: Unit) -> bool:
    return unit.models < unit.size and not unit.is_vehicle


def _is_dead_character(unit: Unit) -> bool:
    return unit.kind == "character" and not unit.alive


def _is_destroyed(unit: Unit) -> bool:
    return unit.kind != "character" and not unit.alive


def _is_broken_squad(unit: Unit) -> bool:
    return unit.alive and unit.broken and not unit.is_single


def _save(play: Action, unit: Unit) -> None:
    losses.change(play, unit, models=min(unit.size, unit.models + 1))


def _reinforce(play: Action, fallen: Unit) -> None:
    unit = losses.reinforce(play, fallen)
    stand(unit, fallen.at)
    losses.change(play, unit, absent=False)


_rally, _scatter = partial(losses.change, broken=False), partial(losses.change, models=0)

AIMS = {
    "saved": Aim("Whose recorded loss is undone?", _has_lost_troops, _save),
    "look-out-sir": Aim(
        "Which character lives? Record the trooper's death afterwards.", _is_dead_character, _save
    ),
    "reinforcements": Aim("Which unit returns?", _is_destroyed, _reinforce),
    "insane-courage": Aim("Which broken squad rallies?", _is_broken_squad, _rally),
    "craven-cowardice": Aim(
        "Which broken squad scatters?", _is_broken_squad, _scatter, on_enemy=True
    ),
}


def ask(view: Battle, seat: Seat, form: Form, card: str) -> Played:
    played = Played(card=card, player=seat.id)
    if not (aim := AIMS.get(card)):
        return played
    units = view.units_of(enemy_of(seat.side) if aim.on_enemy else seat.side)
    options: list[Option[Unit | None]] = [unit.option() for unit in units if aim.fits(unit)]
    unit = form.choice("unit", aim.prompt, [*options, Option("other", "Not recorded here", None)])
    return played.choosing(unit=unit.id) if unit else played


def apply(play: Action, played: Played) -> None:
    entry = play.state.entry(played.card)
    text = f"{bold(entry.title)} took effect.\n{entry.fill(entry.text)}"
    play.announce("effect", text, rolls=rolls_of(entry))
    if played.unit and AIMS[played.card].fits(unit := play.state.units[played.unit]):
        AIMS[played.card].apply(play, unit)
