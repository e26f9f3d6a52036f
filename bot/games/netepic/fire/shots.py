"""One model's weapon at one detachment: what it needs, what it may do, and its dice."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from bot.engine.state import enemy_of
from bot.games.netepic.armies.cards import AUTOMATIC, Weapon
from bot.games.netepic.battle import Epic
from bot.games.netepic.damage.harm import NO_SAVE, Hit, Toll, save_needed
from bot.games.netepic.modifiers import (
    applied,
    in_brackets,
    modified,
    modifiers,
    re_roll,
)
from bot.games.netepic.rules import Case, Modifier
from bot.games.netepic.tables.table import Sighting
from bot.tabletop.units import Model

SIX = 6


@dataclass(frozen=True)
class Shot:
    firer: Model | None
    weapon: Weapon
    # Those that it can hit, in the order in which it does.
    seen: Sequence[Sighting]
    snap: bool = False
    indirect: bool = False
    # The player has said that its target is an HQ among other troops.
    screened: bool = False

    @property
    def target(self) -> int:
        return self.seen[0].model.unit

    def case(self, view: Epic, at: Sighting) -> Case:
        """A barrage from off the table has no firer, and counts as the enemy's."""
        target = view.units[at.model.unit]
        unit = view.units[self.firer.unit] if self.firer else None
        side = unit.side if unit else enemy_of(target.side)
        how = (self.weapon, at.distance, self.snap, self.indirect)
        return Case(side, unit, self.firer, target, at.model, *how)

    def changes(self, view: Epic, at: Sighting) -> list[Modifier]:
        if self.weapon.to_hit == AUTOMATIC:
            return []
        case = self.case(view, at)
        snap = Modifier("snap fire", -view.figure("snap-fire", "hit_penalty"))
        own = (
            None if self.weapon.has("ignores cover") else at.cover,
            at.modifier,
            snap if self.snap else None,
        )
        ruled = (*modifiers(view, "hit", case), *modifiers(view, "be hit", case.reversed))
        return [*filter(None, own), *ruled]

    def needed(self, changes: Sequence[Modifier]) -> int:
        return self.weapon.to_hit - applied(0, changes)

    def dice(self, view: Epic, at: Sighting) -> int:
        return modified(view, "dice", self.case(view, at), self.weapon.dice)

    def hit(self, view: Epic, at: Sighting) -> Hit:
        tsm = -modified(view, "tsm", self.case(view, at), -self.weapon.tsm)
        how = (self.firer, self.weapon, tsm, at.aspect, at.distance)
        return Hit("barrage" if self.weapon.barrage else "shot", *how, screened=self.screened)

    def each(self) -> Iterator["Shot"]:
        """A template attacks every model under it."""
        return (replace(self, seen=[one]) for one in self.seen)

    def kills(self, view: Epic) -> float:
        """On average, if it were the only shot."""
        at = self.seen[0]
        hits = self.dice(view, at) * chance(view, self.needed(self.changes(view, at)))
        save = save_needed(view, self.hit(view, at), at.model)
        return hits * max(save - 1, 0) / (NO_SAVE - 1)

    def roll(self, toll: Toll) -> list[int]:
        """And give its attack dice as they fell."""
        view, play = toll.battle, toll.play
        # On a move, what is seen is a copy of the model where it then was.
        left = (one for one in self.seen if view.model(one.model.id).alive)
        if not (at := next(left, None)):
            if not self.weapon.barrage:
                toll.unfired.append(self.weapon.name)
            return []
        case, changes = self.case(view, at), self.changes(view, at)
        needed, again = self.needed(changes), re_roll(view, "hit re-roll", case).add
        dice = play.roll(self.dice(view, at), by=case.side)
        dice = attack = [
            play.d6(by=case.side) if die <= min(again, needed - 1, 5) else die for die in dice
        ]
        label = (
            f"{self.weapon.name} on {needed}+{in_brackets(changes)}{', re-rolled' * bool(again)}"
        )
        toll.attacked(label, min(needed, SIX), dice)
        dice = [die for die in dice if die >= min(needed, SIX)]
        if needed > SIX and dice:
            second = second_roll(view, needed)
            dice = play.roll(len(dice), by=case.side)
            toll.attacked(f"Then {second}+", second, dice)
            dice = [die for die in dice if die >= second]
        for _ in dice:
            if at:
                toll.strike(self.hit(view, at), victim := view.model(at.model.id))
                at = at if victim.alive else next(left, None)
        return attack


def second_roll(view: Epic, needed: int) -> int:
    """What has to follow a 6, when more than 6 is needed."""
    return view.figure("shooting", "after_a_six") + needed - SIX - 1


def chance(view: Epic, needed: int) -> float:
    if needed > SIX:
        second = second_roll(view, needed)
        return (second <= SIX) * chance(view, min(second, SIX)) / SIX
    return min(1, (SIX + 1 - needed) / SIX)
