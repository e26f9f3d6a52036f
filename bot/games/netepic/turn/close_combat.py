"""Close combat: models in contact fight pair by pair, and nobody is asked anything."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from bot.engine.scene import centre
from bot.engine.wording import bold, listed
from bot.games.netepic.armies.printed import dice_count
from bot.games.netepic.battle import Action, Epic
from bot.games.netepic.damage.harm import Hit, Toll
from bot.games.netepic.modifiers import applied, case_of, may, modifiers, re_roll
from bot.games.netepic.rules import Modifier, Stage, in_force
from bot.games.netepic.tables import table_of
from bot.games.netepic.tables.table import Pair
from bot.tabletop import templates
from bot.tabletop.units import Model, Unit

MOST_FIGHTS_LISTED = 14
GANGING_UP = "A foe's earlier fights give extra dice."
TIE = "A tie harms neither."


def melees(view: Epic) -> list["Melee"]:
    linked: list[set[int]] = []
    for pair in table_of(view).contacts:
        units = {model.unit for model in pair}
        joined = [melee for melee in linked if melee & units]
        linked = [*(melee for melee in linked if melee not in joined), units.union(*joined)]
    return [Melee(units=tuple(sorted(units))) for units in linked]


class CloseCombat(Stage, tag="ne.close-combat"):
    def as_usual(self, play: Action) -> None:
        play.then(*melees(play.state))


class Melee(Stage, tag="ne.melee"):
    """Detachments that are linked by their contacts."""

    units: tuple[int, ...]

    def pairs(self, view: Epic) -> list[Pair]:
        return [pair for pair in table_of(view).contacts if pair[0].unit in self.units]

    def as_usual(self, play: Action) -> None:
        if pairs := self.pairs(play.state):
            Brawl(play, pairs).fight_out(pairs).close()


@dataclass
class Throw:
    model: Model
    dice: list[int]
    caf: int

    def again(self, toll: Toll, place: int, source: str) -> None:
        """Roll one of its dice again."""
        unit, face = toll.battle.units[self.model.unit], self.dice[place]
        self.dice[place] = toll.play.d6(by=unit.side)
        toll.note(f"{unit.name} rerolled {face} to {self.dice[place]} ({source}).")

    @property
    def total(self) -> int:
        return sum(self.dice) + self.caf

    def __str__(self) -> str:
        return f"{' '.join(map(str, self.dice)) or 'no dice'}, CAF {self.caf:+}"


class Brawl:
    """The fights of one melee, in one message. In each pair, North's model is first."""

    def __init__(self, play: Action, pairs: Sequence[Pair], name: str = "Close combat") -> None:
        self.play, self.battle = play, play.state
        self.sides: list[list[Unit]] = [
            [play.state.units[unit] for unit in dict.fromkeys(model.unit for model in models)]
            for models in zip(*pairs, strict=True)
        ]
        north, south = (listed(bold(unit.name) for unit in units) for units in self.sides)
        self.toll = Toll(play, f"{name}: {north} against {south}.")
        self._fights: list[str] = []
        # Why dice and CAF are not the usual ones, or nobody fell.
        self._reasons: list[str] = []
        if self.sides[0][0].present:
            middle = centre(model.at for pair in pairs for model in pair)
            table_of(self.battle).trace(play, templates.ring(middle, 0))

    def fight_out(self, pairs: Iterable[Pair]) -> "Brawl":
        for pair in pairs:
            if all(model.alive for model in pair):
                self.fight(*pair)
        return self

    def fight(self, one: Model, other: Model) -> None:
        ours, others = self._throw(one, other), self._throw(other, one)
        for rule in in_force(self.battle, "clash"):
            rule.clash(self.toll, ours, others)
            rule.clash(self.toll, others, ours)
        for model in (one, other):
            self.battle.fights[model.id] = self.battle.fights.get(model.id, 0) + 1
        own, theirs = ours.total, others.total
        self._fights.append(
            f"{self._who(one, 0)}{bold(own) if own > theirs else own} ({ours}) v "
            f"{self._who(other, 1)}{bold(theirs) if theirs > own else theirs} ({others})"
        )
        if own == theirs:
            self._reasons.append(TIE)
        else:
            winner, loser = (one, other) if own > theirs else (other, one)
            self.toll.wound(Hit("fight", winner, margin=abs(own - theirs)), loser)

    def _who(self, model: Model, place: int) -> str:
        """Its name, unless all on its side of the melee are alike."""
        sorts = {line.name for unit in self.sides[place] for line in unit.profiles}
        return f"{self.battle.stand(model).name}: " * (len(sorts) > 1)

    def _throw(self, model: Model, foe: Model) -> Throw:
        """Each fight that the foe has had gives another die."""
        battle, case = self.battle, case_of(self.battle, model, foe)
        ganging = battle.fights.get(foe.id, 0) * may(battle, "gang up", model, foe)
        usual = dice_count(battle.entry("close-combat").figures["dice"])
        more, again = modifiers(battle, "fight dice", case), re_roll(battle, "fight re-roll", case)
        dice = self.play.roll(max(0, applied(usual + ganging, more)), by=case.side)
        throw = Throw(model, dice, caf(battle, model, foe))
        for place in [place for place, face in enumerate(dice) if face <= again.add]:
            throw.again(self.toll, place, again.source)
        unit = battle.units[model.unit]
        for figure, changes in (("dice", more), ("CAF", _caf_changes(battle, model, foe))):
            self._reasons += (
                f"{unit.name}: {figure} {one.change}"
                f"{f' ({one.source})' * (one.source != unit.own_name)}."
                for one in changes
            )
        self._reasons += [GANGING_UP] * bool(ganging)
        return throw

    def close(self) -> None:
        shown, more = self._fights[:MOST_FIGHTS_LISTED], len(self._fights) - MOST_FIGHTS_LISTED
        shown += [f"and {more} more"] * (more > 0)
        self.toll.heading = "\n".join((self.toll.heading, *shown, *dict.fromkeys(self._reasons)))
        self.toll.close("melee")


def caf(view: Epic, model: Model, foe: Model | None = None) -> int:
    return applied(view.stand(model).caf, _caf_changes(view, model, foe))


def _caf_changes(view: Epic, model: Model, foe: Model | None) -> list[Modifier]:
    changes = modifiers(view, "caf", case_of(view, model, foe))
    if view.troops[model.unit].order == "fall back":
        changes.append(Modifier("Fall Back", -view.figure("fall-back", "caf_penalty")))
    return changes
