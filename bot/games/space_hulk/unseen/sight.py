"""Who sees what."""

from collections.abc import Iterable, Set

from bot.engine.scene import Square
from bot.games.space_hulk.hulk import Hulk, Model
from bot.games.space_hulk.maps.compass import ALL_ROUND, WEDGE, apart, beside, in_arc
from bot.games.space_hulk.maps.deck import Deck


def obstacles(hulk: Hulk, but: Iterable[Model] = ()) -> set[Square]:
    ignored = {model.id for model in but}
    models = (model.at for model in hulk.models.values() if model.at and model.id not in ignored)
    return {*models, *hulk.closed, *hulk.wrecked, *(square for square, _ in hulk.fires)}


def clear(deck: Deck, start: Square, end: Square, blocked: Set[Square]) -> bool:
    return any(
        line.squares.isdisjoint(blocked)
        and not any(one in blocked and other in blocked for one, other in line.pinches)
        for line in deck.lines(start, end)
    )


def fire_arc(model: Model) -> int:
    return ALL_ROUND if model.has("articulated-structure") else WEDGE


def sight_arc(hulk: Hulk, model: Model) -> int:
    if model.has("tracking"):
        return ALL_ROUND
    if model.has("ever-aware"):
        return hulk.figure("ever-aware", "arc")
    if model.has("sensor-suite") or model.has("cloak"):
        return hulk.figure("sensor-suite", "arc")
    return fire_arc(model)


def sees(hulk: Hulk, model: Model, square: Square, blocked: Set[Square] | None = None) -> bool:
    return (
        not model.has("blip")
        and bool(hulk.deck.lines(model.square, square))
        and in_arc(model.square, model.facing, square, sight_arc(hulk, model))
        and clear(hulk.deck, model.square, square, obstacles(hulk) if blocked is None else blocked)
    )


def on_the_walls(hulk: Hulk, model: Model) -> bool:
    """A swarm that is passing another model has no cover from anybody."""
    return model.has("squeeze-past") and sum(m.at == model.at for m in hulk.aboard()) > 1


def spotters(hulk: Hulk, model: Model) -> list[Model]:
    """The enemies who see it. A swarm inside a closed door is seen by none."""
    if not model.at or model.at in hulk.closed:
        return []
    blocked = obstacles(hulk, hulk.aboard() if on_the_walls(hulk, model) else ())
    return [foe for foe in hulk.foes(model) if sees(hulk, foe, model.at, blocked)]


def shunned(hulk: Hulk, blip: Model, squares: Iterable[Square]) -> set[Square]:
    """Those of the squares that are in an enemy's sight or next to one."""
    blocked, foes = obstacles(hulk, [blip]), hulk.foes(blip)
    return {
        square
        for square in squares
        for foe in foes
        if apart(foe.square, square) == 1 or sees(hulk, foe, square, blocked)
    }


def screen(hulk: Hulk, firer: Model) -> list[Model]:
    """The friend whom it may Fire Past."""
    if not firer.has("fire-past"):
        return []
    ahead = beside(firer.square, firer.facing)
    return [friend for friend in hulk.friends(firer) if friend.at == ahead]


def covers(hulk: Hulk, firer: Model, square: Square, past: Iterable[Model] = ()) -> bool:
    """Whether its gun bears on the square, at any range."""
    return (
        bool(hulk.deck.lines(firer.square, square))
        and in_arc(firer.square, firer.facing, square, fire_arc(firer))
        and clear(hulk.deck, firer.square, square, obstacles(hulk, [*screen(hulk, firer), *past]))
    )


def bears_on(hulk: Hulk, firer: Model, target: Model) -> bool:
    # A swarm that is passing the firer himself is at his side.
    if target.hidden or target.square in (*hulk.closed, firer.square):
        return False
    past = hulk.friends(firer) if firer.has("get-out-of-my-way") else []
    return covers(hulk, firer, target.square, hulk.aboard() if on_the_walls(hulk, target) else past)
