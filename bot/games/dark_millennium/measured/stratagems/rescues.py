"""Saved! and Look Out Sir, which bring back a model that has just fallen."""

from bot.engine.form import Form
from bot.engine.state import Seat
from bot.engine.wording import bold
from bot.games.dark_millennium import losses
from bot.games.dark_millennium.battle import Action, Battle
from bot.games.dark_millennium.measured import modifiers
from bot.games.dark_millennium.measured.damage.toll import Toll
from bot.games.dark_millennium.measured.fights import flight
from bot.games.dark_millennium.measured.moves import moving
from bot.games.dark_millennium.measured.stratagems.card import OnUnit, Played, which
from bot.tabletop import templates
from bot.tabletop.geometry import within
from bot.tabletop.units import Model, Unit

DEADLY_TEMPLATES = ("hellfire", "vortex", "destructor")


def savable(battle: Battle, unit: Unit) -> list[Model]:
    """Nobody is saved only to be removed with the remnant of a broken squad."""
    if unit.is_vehicle or flight.is_too_few(battle, unit, unit.models + 1):
        return []
    return [model for model in battle.fresh_casualties() if model.unit == unit.id]


def _revive(play: Action, model: Model) -> None:
    battle, unit = play.state, play.state.unit_of(model)
    battle.nerve(unit).lost = max(0, battle.nerve(unit).lost - 1)
    for one in modifiers.in_play(battle, *DEADLY_TEMPLATES):
        if one.area and templates.under(one.area, [model]):
            model.at = moving.clear_of(battle, model, one.area)
    model.at, model.wounds = moving.free_spot(battle, model, model.at) or model.at, 1
    battle.strike_off_the_living()
    unit.hurt = unit.is_single and battle.profile(model).stats["W"] > model.wounds
    play.trace(templates.ring(model.at, 0, side=unit.side))
    play.announce("saved", f"{bold(battle.name_of(model))} lives.")
    losses.settle(play, unit)


class Saved(OnUnit):
    needs = "a model of yours that has just fallen"

    def fits(self, view: Battle, seat: Seat, unit: Unit) -> bool:
        return unit.side == seat.side and bool(savable(view, unit))

    def ask_more(self, view: Battle, form: Form, unit: Unit, played: Played) -> Played:
        return played.choosing(model=which(view, form, "Who is saved?", savable(view, unit)))

    def affect(self, play: Action, unit: Unit, played: Played) -> None:
        assert played.model
        _revive(play, play.state.model(played.model))


def _bodyguards(view: Battle, hero: Unit) -> list[Model]:
    troops = [model for model in view.standing(hero.side) if not modifiers.is_vehicle(view, model)]
    return within(hero.members, troops, view.figure("look-out-sir", "within"))


class LookOutSir(Saved):
    needs = "a character who has just fallen, with a friend close by"

    def fits(self, view: Battle, seat: Seat, unit: Unit) -> bool:
        fell = unit.kind == "character" and super().fits(view, seat, unit)
        return fell and bool(_bodyguards(view, unit))

    def ask_more(self, view: Battle, form: Form, unit: Unit, played: Played) -> Played:
        bodyguard = which(view, form, "Who dies instead?", _bodyguards(view, unit))
        return played.choosing(model=bodyguard)

    def affect(self, play: Action, unit: Unit, played: Played) -> None:
        assert played.model
        battle, toll, hero = play.state, Toll(play), unit.members[0]
        death = next(casualty for casualty in battle.casualties if casualty.model == hero.id)
        _revive(play, hero)
        toll.take_a_life(battle.model(played.model), death.in_melee_by)
        toll.report("saved", "Another took the blow.")
