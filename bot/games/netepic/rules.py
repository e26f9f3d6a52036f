"""How an optional rule, an ability or a scenario plugs into the game.

    class Rain(Rule, key="rain"):
        def modifiers(self, view, stat, case):
            if stat == "hit" and case.distance > case.weapon.range / 2:
                yield Modifier("rain", -1)

The key is that of its entry. If the entry has the figure `agreed`, the rule is a switch, and holds
only while that is 1. A rule is known once its module is imported, by `plugged_in.py`.
"""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import TYPE_CHECKING, ClassVar, Literal, NamedTuple

from bot.engine.events import Section
from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.scene import Area, Marker, Point
from bot.engine.state import enemy_of
from bot.engine.steps import Step
from bot.games.netepic.armies.cards import Weapon
from bot.games.netepic.armies.catalogue import bundled
from bot.games.netepic.records import Deed, Order, Stat
from bot.tabletop.asking.previews import Course
from bot.tabletop.units import Model, Unit

if TYPE_CHECKING:
    from bot.games.netepic.battle import Action, Epic
    from bot.games.netepic.damage.harm import Hit, Toll
    from bot.games.netepic.fire.barrages import Barrage
    from bot.games.netepic.fire.shots import Shot
    from bot.games.netepic.turn.close_combat import Throw

Moment = Literal[
    # Of the battle, in order. All from "turn" on come again in each turn.
    "battle",
    "deployed",
    "turn",
    "orders sealed",
    "initiative",
    "movement",
    "end of movement",
    "first fire",
    "close combat",
    "advance fire",
    "end phase",
    # Of one detachment, just afterwards.
    "moved",
    "boarded",
    "charged",
    # In place of "charged", once all that its move brought on it is over.
    "halted",
    "fired",
    "shelled",
    "casualties",
    "broken",
    "fell back",
]
# The figure that makes an entry a switch.
AGREED = "agreed"
RULES: list[Rule] = []


@dataclass(frozen=True)
class Case:
    """Whose figure or deed it is, and as much as is known of what it is against."""

    side: int
    unit: Unit | None = None
    model: Model | None = None
    foe: Unit | None = None
    foe_model: Model | None = None
    weapon: Weapon | None = None
    # To the foe. The players' own table knows it only roughly, or gives 0.
    distance: float = 0
    snap: bool = False
    indirect: bool = False
    # That on which it would move.
    order: Order = ""

    @property
    def reversed(self) -> Case:
        """The same, as it is for the foe."""
        return replace(
            self,
            side=self.foe.side if self.foe else enemy_of(self.side),
            unit=self.foe,
            model=self.foe_model,
            foe=self.unit,
            foe_model=self.model,
        )


class Modifier(NamedTuple):
    """All are added before any multiplies."""

    source: str
    add: int = 0
    times: float = 1

    @property
    def change(self) -> str:
        return f"{self.add:+}" if self.times == 1 else f"×{self.times:g}"

    def __str__(self) -> str:
        return f"{self.source} {self.change}"


class Rule:
    key: ClassVar[str]

    def __init_subclass__(cls, key: str = "") -> None:
        if key:
            cls.key = key
            RULES.append(cls())
            _with_hook.cache_clear()

    def objection(self, view: Epic) -> str:
        """Why the game cannot start as it is set up."""
        return ""

    def at(self, play: Action, cue: Cue) -> None:
        """Act at a moment. Steps and questions that it adds are done before the game goes on."""

    def replaces(self, play: Action, stage: Stage) -> bool:
        """Do a stage of the game in its own way, and say so."""
        return False

    def orders(self, view: Epic, unit: Unit, usual: Sequence[Order]) -> Sequence[Order]:
        """Those that a detachment may be given. If there is only one, it gets that openly."""
        return usual

    def modifiers(self, view: Epic, stat: Stat, case: Case) -> Iterable[Modifier]:
        return ()

    def forbids(self, view: Epic, deed: Deed, case: Case) -> str:
        """Why not, as a sentence. It must rest on public facts."""
        return ""

    def actions(
        self, view: Epic, form: Form, unit: Unit, instead_of: Literal["move", "fire"]
    ) -> Iterable[Option[Course]]:
        """More that a detachment can do when activated. It may ask further fields once chosen.

        One that does not use up the move or the shot puts `MoveOn` or `FireOnce` after itself.
        """
        return ()

    def aims(self, view: Epic, form: Form, shot: Shot) -> Shot:
        """Ask what more there is to say about a shot that a player has aimed."""
        return shot

    def loads(self, view: Epic, form: Form, barrage: Barrage) -> Barrage:
        """Ask what more there is to say about a barrage that a player has aimed."""
        return barrage

    def takes(self, toll: Toll, hit: Hit, model: Model) -> bool:
        """Deal with a hit before any save, as a shield does, and say so."""
        return False

    def suffers(self, toll: Toll, hit: Hit, model: Model) -> bool:
        """Deal with a failed save or a lost fight, which would cost a wound, and say so."""
        return False

    def clash(self, toll: Toll, own: Throw, theirs: Throw) -> None:
        """Roll dice of a fight again for one of its models, now that both have thrown."""

    def retests(self, play: Action, unit: Unit) -> str:
        """Spend something on rolling a failed break test again, and name it."""
        return ""

    def spares(self, play: Action, unit: Unit) -> str:
        """Spend something on doing without a morale test, and name it."""
        return ""

    def cautions(self, view: Epic, unit: Unit, target: Unit) -> Iterable[str]:
        """What a player must check on his own table before he fires at it."""
        return ()

    def bands(self, view: Epic, case: Case) -> Iterable[int]:
        """Distances beyond which a shot is worse. The players' own table asks about them."""
        return ()

    def goal(self, view: Epic) -> str:
        """How the battle is won, if not by reaching a number of victory points."""
        return ""

    def mission(self, view: Epic) -> Iterable[Section]:
        """More for the report of that name."""
        return ()

    def hand(self, view: Epic, side: int) -> Iterable[Section]:
        """A side's secrets, from its own view."""
        return ()

    def points(self, view: Epic, side: int) -> Iterable[Modifier]:
        """Victory points besides those for broken cards and objectives."""
        return ()

    def walls(self, view: Epic) -> Iterable[Area]:
        """What blocks sight besides terrain, even into it and out of it."""
        return ()

    def drawn(self, view: Epic) -> Iterable[Area | Marker]:
        return ()

    def notes(self, view: Epic) -> Iterable[str]:
        """Lines for the status report and the picture, such as the weather."""
        return ()


@cache
def _with_hook(hook: str) -> list[tuple[Rule, bool]]:
    """Each with whether it is a switch."""
    own = (rule for rule in RULES if getattr(type(rule), hook) is not getattr(Rule, hook))
    in_order = sorted(own, key=lambda rule: (rule.key, type(rule).__name__))
    return [(rule, AGREED in bundled(rule.key).figures) for rule in in_order]


def in_force(view: Epic, hook: str) -> list[Rule]:
    return [rule for rule, is_switch in _with_hook(hook) if not is_switch or view.agreed(rule.key)]


class Cue(Step, tag="ne.cue"):
    """A moment, at which each rule in turn may act."""

    moment: Moment
    unit: int | None = None
    # Whom it charged or fired at, or who caused its casualties.
    foe: int | None = None
    # Those that fired, or fell, or stayed behind as the rest moved.
    models: tuple[int, ...] = ()
    # The way that it moved, on a measured table.
    path: tuple[Point, ...] = ()
    done: int = 0

    def run(self, play: Action) -> None:
        battle, depth = play.state, len(play.state.stack)
        for done, rule in enumerate(in_force(battle, "at")[self.done :], self.done + 1):
            rule.at(play, self)
            if battle.finished:
                return
            if battle.decisions or len(battle.stack) > depth:
                # The other rules wait until what this one has started is over.
                battle.stack.insert(depth, self.model_copy(update={"done": done}))
                return


class Stage(Step):
    """A step that a rule may replace."""

    def run(self, play: Action) -> None:
        if not any(rule.replaces(play, self) for rule in in_force(play.state, "replaces")):
            self.as_usual(play)

    def as_usual(self, play: Action) -> None:
        raise NotImplementedError
