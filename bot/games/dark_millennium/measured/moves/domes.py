"""Those who end a move against a Force Dome try to break it."""

import shapely

from bot.engine.wording import bold
from bot.games.dark_millennium.battle import Action
from bot.games.dark_millennium.measured import modifiers
from bot.games.dark_millennium.measured.damage import harm
from bot.games.dark_millennium.measured.damage.toll import Hit, Toll
from bot.games.dark_millennium.measured.fights import wielding
from bot.games.dark_millennium.psychic import lasting
from bot.tabletop import templates
from bot.tabletop.geometry import offset
from bot.tabletop.units import Model

# How near to a Force Dome a model counts as touching it.
AT_THE_DOME = 0.5


def batter(play: Action) -> None:
    battle = play.state
    for dome in list(modifiers.in_play(battle, "force-dome")):
        if dome.cast.against != battle.active or not dome.area:
            continue
        toll, edge = Toll(play), templates.shape_of(dome.area).boundary
        touching = (
            model
            for model in battle.standing(battle.active)
            if edge.distance(shapely.Point(model.at)) <= model.radius + AT_THE_DOME
        )
        if broken := any(_batters(toll, model) for model in touching):
            lasting.take_back(play, dome)
        result = bold("was broken") if broken else "held"
        toll.report("dome", f"The Force Dome {result}." if toll.happened else "")


def _batters(toll: Toll, model: Model) -> bool:
    battle, card = toll.battle, toll.battle.entry("force-dome")
    if not modifiers.is_driven(battle, model):
        arms = (*wielding.hand_arms(battle, model), None)
        strength = max(wielding.blow(battle, model, arm).strength for arm in arms)
        return toll.test_under(f"S{strength} test", strength - 1, model, str(card.figures["test"]))
    ram = battle.datafax(model).ram
    if not battle.has_moved(model):
        return False
    if toll.test_under("Ramming", ram, model, str(card.figures["ram_test"])):
        return True
    crash = Hit(kind="blow", strength=ram, source=offset(model.at, model.facing, 1))
    harm.strike(toll, model, crash)
    return False
