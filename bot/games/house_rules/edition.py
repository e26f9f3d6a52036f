"""7th edition, where it parts from 8th in the things that both do."""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial

from bot.dice.faces import counted
from bot.editions.attacks.salvos import Shot
from bot.editions.datasheets.sheet import Weapon
from bot.editions.edition import Edition
from bot.editions.rules import throws
from bot.engine.fields import Option
from bot.engine.form import Form
from bot.games.house_rules.battle import BOOK, Action, Fray
from bot.games.house_rules.fights import assaults
from bot.games.house_rules.fire import blasts, shooting
from bot.games.house_rules.movement import hazards
from bot.tabletop.by_hand.adjusting import Adjuster, Change, Fact
from bot.tabletop.geometry import TOUCH, closest
from bot.tabletop.movement.marching import March
from bot.tabletop.units import Model, Unit

MOST_DICE = 60


class Seventh(Edition, book=BOOK):
    number = 7
    salvo = blasts.Salvo

    def engagement(self, view: Fray) -> float:
        return 2 * TOUCH

    def support(self, view: Fray) -> float:
        return view.figure("piling-in", "support")

    def may_add(self, view: Fray, declared: Sequence[Shot], shot: Shot) -> bool:
        return shooting.may_add(view, declared, shot)

    def together(self, view: Fray, shots: Sequence[Shot]) -> list[Shot]:
        return shooting.together(view, shots)

    def attacks(self, view: Fray, model: Model, weapon: Weapon) -> list[tuple[Weapon, int]]:
        return [(weapon, assaults.attacks(view, model, weapon.rules))]

    def victim(self, view: Fray, unit: Unit, attacker: Model | None) -> Model:
        return closest([attacker], unit.living)[1] if attacker else unit.living[-1]

    def hurry(self, view: Fray, unit: Unit) -> float:
        return 0 if view.is_inert(unit) else throws.most(view.entry("advancing").figures["dice"])

    def headway(self, play: Action, unit: Unit, march: March) -> March:
        return hazards.headway(play, unit, march)

    def holder(self, models: Counter[int]) -> int | None:
        return next(iter(models)) if len(models) == 1 else None

    def facts(self, adjuster: Adjuster) -> Iterator[Fact]:
        view, unit = adjuster.view, adjuster.unit
        assert isinstance(view, Fray)

        def set_acted(acted: bool) -> None:
            view.acted[:] = [one for one in view.acted if one != unit.id] + [unit.id] * acted

        yield adjuster.switch("activated", unit.id in view.acted, set_acted)
        for state in ("shaken", "stunned", "immobilised") if unit.is_vehicle else ("pinned",):
            if not view.lasts(state, unit):
                yield adjuster.switch(state, False, partial(_put_in, view, unit, state))

    def totals(self, view: Fray, form: Form) -> Iterator[Fact]:
        def refill(side: int, pool: str) -> Change:
            dice = form.number("value", "How many dice are left in it?", 0, MOST_DICE, range(10))
            return Change(
                counted(dice, "die", "dice"), partial(setattr, view.pools[side], pool, dice)
            )

        for side, pools in enumerate(view.pools):
            for pool, dice in pools:
                label = f"{pool.capitalize()} pool of {view.side_name(side)}"
                yield Option(f"{pool}{side}", label, partial(refill, side, pool), str(dice))


def _put_in(view: Fray, unit: Unit, state: str, _: bool) -> None:
    view.mark(unit, state)
