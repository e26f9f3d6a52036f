"""Where 7th and 8th edition part, in the things that both do. The rest of each is `Rule`s."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING, Any, ClassVar

from bot.editions.datasheets.reading import Edition as Number
from bot.editions.datasheets.sheet import Weapon
from bot.engine.form import Form
from bot.engine.play import Play
from bot.engine.steps import Step
from bot.tabletop.by_hand.adjusting import Adjuster, Fact
from bot.tabletop.movement.marching import March
from bot.tabletop.units import Model, Unit

if TYPE_CHECKING:
    from bot.editions.attacks.salvos import Salvo, Shot
    from bot.editions.rules.throws import Throw

EDITIONS: dict[str, Edition] = {}
BARE_HANDS = Weapon(name="Close combat weapon", mount="", kind="melee", times=1)


class Edition:
    number: ClassVar[Number]
    # How one weapon's attacks hit, wound and are saved.
    salvo: ClassVar[type[Salvo]]
    # What it is called to go further than usual, and to have done so.
    quickly: ClassVar[str] = "Run"
    hurried: ClassVar[str] = "ran"
    # The characteristics that are a score to roll.
    scores: ClassVar[tuple[str, ...]] = ("Sv", "Inv")
    charges_several: ClassVar[bool] = False
    has_command_points: ClassVar[bool] = False
    # Whether a unit may embark at the end of a hurried move.
    embarks_hurried: ClassVar[bool] = False

    def __init_subclass__(cls, book: str) -> None:
        EDITIONS[book] = cls()

    def engagement(self, view: Any) -> float:
        """Enemies this near are in combat."""
        raise NotImplementedError

    def support(self, view: Any) -> float:
        """A model also fights from this near to one of its unit that is in combat."""
        raise NotImplementedError

    def may_add(self, view: Any, declared: Sequence[Shot], shot: Shot) -> bool:
        """Whether a unit that fires these can fire that as well."""
        raise NotImplementedError

    def together(self, view: Any, shots: Sequence[Shot]) -> list[Shot]:
        """A unit's shots, as each is changed by being fired with the rest."""
        return list(shots)

    def attacks(self, view: Any, model: Model, weapon: Weapon) -> list[tuple[Weapon, int]]:
        """The blows of a model that chooses this weapon."""
        return [(weapon, int(view.stat(model, "A")))]

    def victim(self, view: Any, unit: Unit, attacker: Model | None) -> Model:
        """The model that takes the next wound."""
        raise NotImplementedError

    def hurry(self, view: Any, unit: Unit) -> float:
        """The most that a unit can add to its move in the movement phase."""
        return 0

    def headway(self, play: Play[Any], unit: Unit, march: March) -> March:
        """As much of a move as the unit makes, where it can be stopped on the way."""
        return march

    def holder(self, models: Counter[int]) -> int | None:
        """The side that holds an objective, given how many models each has there."""
        (side, most), (_, next_most) = [*models.most_common(), (0, 0), (0, 0)][:2]
        return side if most > next_most else None

    def facts(self, adjuster: Adjuster) -> Iterable[Fact]:
        """What else `/adjust` can set about a unit."""
        return ()

    def totals(self, view: Any, form: Form) -> Iterable[Fact]:
        """What else `/adjust` can set about a side."""
        return ()

    def second_chance(self, view: Any, test: Throw) -> Step:
        """What follows the dice of a test: the test itself, or first an offer to roll again."""
        return test
