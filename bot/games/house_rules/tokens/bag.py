"""The token bag. Everyone knows what is in it, and nobody what comes out next."""

from bot.dice.faces import counted
from bot.engine.events import EVERYONE
from bot.engine.state import SIDES
from bot.engine.wording import bold, listed
from bot.games.house_rules.battle import PASSING, SURGE, Action, Fray
from bot.tabletop.units import Unit


def contents(view: Fray) -> str:
    return "Bag: " + ", ".join(f"{view.side_name(side)} {view.tokens(side)}" for side in (0, 1))


def set_aside(view: Fray, side: int) -> int:
    return sum(not unit.alive for unit in view.units_of(side))


def refill(battle: Fray) -> None:
    battle.acted, battle.ordered, battle.conducts = [], {}, {}


def draw(play: Action) -> int | None:
    """The side whose token it is. None if the bag is empty."""
    battle = play.state
    battle.acting = []
    tokens = [name for side, name in enumerate(SIDES) for _ in range(battle.tokens(side))]
    if not tokens:
        return None
    side = battle.active = battle.in_hand = SIDES.index(play.pick(tokens, EVERYONE))
    battle.phase = "activation"
    play.announce("token", f"🎟️ A token for {bold(battle.side_name(side))}. {contents(battle)}.")
    return side


def give(play: Action, units: list[Unit], how: str = "activated") -> None:
    """The token in hand goes to the first unit, and the rest take theirs from the bag."""
    battle, ids = play.state, [unit.id for unit in units]
    extra = len(units) - (battle.in_hand is not None)
    battle.acted += ids
    battle.acting += ids
    battle.in_hand = None
    battle.effects = [e for e in battle.effects if not (e.key == SURGE and e.unit in ids)]
    for place, effect in enumerate(battle.effects):
        if effect.key in PASSING and effect.unit in ids:
            battle.effects[place] = effect.model_copy(update={"until": "turn-end"})
    taken = f", taking {counted(extra, 'more token')} from the bag" if extra else ""
    play.announce("activated", f"{listed(bold(unit.name) for unit in units)} {how}{taken}.")


def forfeit(play: Action, unit: Unit) -> None:
    """A destroyed unit's token is set aside. That is news only if it was still to be drawn."""
    if unit.id not in play.state.acted:
        play.announce("token-lost", f"The token of {unit.name} comes out of the bag.")
