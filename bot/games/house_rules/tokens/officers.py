"""An officer's orders, each of which can make another unit act in the middle of his activation."""

from collections.abc import Collection
from functools import partial

from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.steps import Effect
from bot.engine.wording import bold
from bot.games.house_rules import morale
from bot.games.house_rules.battle import BONUSES, Action, Fray
from bot.games.house_rules.tokens import activation, characters
from bot.tabletop.units import Unit

ORDERS = "orders"
OTHER = "other"


def _orders_left(view: Fray, officer: Unit) -> int:
    if not (officer.present and view.has(officer, "voice of command")):
        return 0
    if officer.broken or view.lasts("pinned", officer) or characters.opponents(view, officer):
        return 0
    rank = "senior" if view.has(officer, "senior officer") else "junior"
    return view.figure(ORDERS, rank) - [*view.ordered.values()].count(officer.id)


def in_earshot(view: Fray, officer: Unit) -> list[Unit]:
    """The infantry that he can still give an order to. On the players' own table, they measure."""

    def listens(unit: Unit) -> bool:
        if unit.id in view.ordered or unit.broken or characters.opponents(view, unit):
            return False
        return not (characters.squad_of(view, unit) or (unit is officer and unit.size == 1))

    if _orders_left(view, officer) <= 0:
        return []
    reach = view.figure(ORDERS, "range")
    troops = (unit for unit in view.on_table(officer.side) if view.has(unit, "infantry"))
    return [u for u in filter(listens, troops) if view.table.may_cover([officer], [u], reach)]


def ask(view: Fray, form: Form, officer: Unit, party: Collection[int]) -> Effect | None:
    """`party` is the units that are acting with him."""
    troops = in_earshot(view, officer)
    options: list[Option[Unit | str]] = [
        *(unit.option("acting now") for unit in troops if unit.id in party),
        *(unit.option("takes a token") for unit in troops if unit.id not in view.acted),
        *[Option(OTHER, "An order that activates nobody…", OTHER)] * bool(troops),
        Option("pass", "No order", ""),
    ]
    prompt = (
        f'Which unit within {view.figure(ORDERS, "range")}" does {bold(officer.name)} order to '
        "move, shoot or assault? If it obeys, it acts at once."
    )
    chosen = form.choice("unit", prompt, options)
    if isinstance(chosen, Unit):
        acts = chosen.id not in party
        acting = [chosen, *activation.company(view, form, chosen)] if acts else []
        return partial(
            _command, officer, chosen, acting, view.sequence.bonus(view, form, officer, chosen)
        )
    if chosen == OTHER:
        unit = form.choice(OTHER, "For which unit?", [unit.option() for unit in troops])
        return partial(_command, officer, unit, [], "")
    return None


def _command(officer: Unit, unit: Unit, acting: list[Unit], order: str, play: Action) -> None:
    """A unit with no Ld listed has been tested by its player."""
    battle = play.state
    battle.ordered[unit.id] = officer.id
    known = characters.leadership(battle, unit)
    passed, dice = morale.check(play, unit) if known else morale.Result(True, "not tested")
    outcome = "obeyed" if passed else "did not hear it"
    gave = f"gave the order “{order}”" if order else "gave an order"
    play.announce("order", f"{bold(officer.name)} {gave}, and {unit.name} {outcome}: {dice}.")
    if passed and order:
        battle.mark(unit, BONUSES, order, until="turn-end")
    if passed and acting:
        activation.begin(play, acting, "acted on the order")
