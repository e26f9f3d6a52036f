"""What stops a hit besides armour and shields: a force field, a psychic save and regeneration."""

from collections.abc import Iterator

import shapely

from bot.dice.special import roll_scatter
from bot.engine.scene import Area
from bot.games.netepic.abilities.holding import Held, bearers, has, held, reaches
from bot.games.netepic.abilities.titans.shields import SHIELDS, shields_up
from bot.games.netepic.battle import Action, Epic
from bot.games.netepic.damage.harm import NO_SAVE, Hit, Toll, faces
from bot.games.netepic.modifiers import case_of
from bot.games.netepic.rules import Cue, Rule
from bot.tabletop import templates
from bot.tabletop.units import Model


def warded(toll: Toll, model: Model) -> bool:
    """Whether it makes its psychic save."""
    view = toll.battle
    saves = [one.amount for one in held(view, "psychic save", case_of(view, model))]
    saves += [view.figure(SHIELDS, "psychic_save")] * (shields_up(view, model) > 0)
    return toll.saves(
        model, min([view.stand(model).psychic_save or NO_SAVE, *saves]), "Psychic save"
    )


def deflected(toll: Toll, hit: Hit, model: Model) -> bool:
    view, unit = toll.battle, toll.battle.units[model.unit]
    if not hit.source or hit.kind not in ("shot", "barrage"):
        return False
    for field in bearers(view, "force field", unit.side):
        if reaches(view, field, unit, model) or _is_behind(view, field, hit.source, model):
            [scatter] = roll_scatter(1, toll.play)
            toll.note(f"A hit {'went through' if scatter.hit else 'glanced off'} the force field.")
            return not scatter.hit
    return False


def _is_behind(view: Epic, field: Held, firer: Model, model: Model) -> bool:
    if not (view.measured and view.units[field.bearer.unit].present):
        return False
    line = shapely.LineString([firer.at, model.at])
    return bool(line.dwithin(shapely.Point(field.bearer.at), field.reach))


def regenerated(toll: Toll, hit: Hit, model: Model) -> bool:
    view = toll.battle
    if model.wounds > 1 or not (knack := has(view, "regeneration", model)):
        return False
    is_hunted = hit.kind == "fight" and hit.source and has(view, "daemon hunter", hit.source)
    if is_hunted and view.stand(model).is_daemon:
        return False
    return toll.saves(model, knack.amount, "Regeneration")


class Wards(Rule, key="regeneration"):
    def at(self, play: Action, cue: Cue) -> None:
        if cue.moment == "end phase":
            for model in (model for unit in play.state.alive() for model in unit.living):
                _heal(play, model)

    def drawn(self, view: Epic) -> Iterator[Area]:
        for field in bearers(view, "force field") if view.measured else ():
            if (unit := view.units[field.bearer.unit]).present and unit.placed:
                yield templates.ring(field.bearer.at, field.reach, "Force field", unit.side)


def _heal(play: Action, model: Model) -> None:
    battle = play.state
    if (wounds := battle.stand(model).wounds - model.wounds) and (
        knack := has(battle, "regeneration", model)
    ):
        dice = play.roll(wounds, by=battle.units[model.unit].side)
        model.wounds += sum(die >= knack.amount for die in dice)
        rolled = f"regenerates on {knack.amount}+: {faces(dice, knack.amount)}"
        play.announce("repair", f"{battle.name_of(model)} {rolled}.")
