"""A queue of casts. Each is tried in turn, and one that cannot be made falls back on the next."""

from typing import NamedTuple

from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.state import Seat, enemy_of
from bot.engine.wording import bold
from bot.games.dark_millennium import cards
from bot.games.dark_millennium.battle import Battle

LONGEST = 6


class Queued(NamedTuple):
    power: str
    caster: int
    # 0 leaves it to the bot, which also picks another if this one is out of reach.
    target: int = 0


def read(text: str) -> list[Queued]:
    casts = (cast.split("/") for cast in text.split())
    return [Queued(power, int(caster), int(target)) for power, caster, target in casts]


def compose(view: Battle, seat: Seat, form: Form) -> str:
    casters = (unit for unit in view.psykers_of(seat) if unit.alive)
    left = list(dict.fromkeys(Queued(p, unit.id) for unit in casters for p in view.powers(unit)))
    queue: list[Queued] = []
    while left and len(queue) < LONGEST:
        options: list[Option[Queued | None]] = [
            Option(
                f"{one.power}.{one.caster}", view.title(one.power), one, view.units[one.caster].name
            )
            for one in left
        ]
        options.append(Option("none", "That is all" if queue else "Empty the queue", None))
        prompt = f"{_in_words(view, queue)}. And then?" if queue else "Which power comes first?"
        if not (chosen := form.choice(f"cast-{len(queue)}", prompt, options)):
            break
        left.remove(chosen)
        queue.append(chosen._replace(target=_target(view, seat, form, chosen, len(queue))))
    return " ".join("/".join(map(str, cast)) for cast in queue)


def _target(view: Battle, seat: Seat, form: Form, cast: Queued, place: int) -> int:
    rule, enemy = cards.power(cast.power), enemy_of(seat.side)
    whom = {
        "friend": view.units_of(seat.side),
        "enemy": view.units_of(enemy),
        "enemy-psyker": view.psyker_units(enemy),
    }
    units = (unit for unit in whom.get(rule.target, ()) if unit.alive)
    options = [Option(f"u{u.id}", u.name, u.id) for u in units if rule.vehicles or not u.is_vehicle]
    if not options:
        return 0
    prompt = f"Aim {bold(view.title(cast.power))} at what? If it cannot be, the next best is taken."
    return form.choice(f"at-{place}", prompt, [*options, Option("other", "The best target", 0)])


def _in_words(view: Battle, queue: list[Queued]) -> str:
    return ", then ".join(
        view.title(cast.power)
        + (f" on {unit.name}" if (unit := view.units.get(cast.target)) else "")
        for cast in queue
    )


def spell_out(view: Battle, text: str) -> str:
    return _in_words(view, read(text)) or "Empty"
