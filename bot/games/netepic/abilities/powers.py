"""What each psychic power does. Its entry's `play.power` names one of these, and its targets."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from bot.compendium.entry import Data, Entry
from bot.games.netepic.abilities import wards
from bot.games.netepic.abilities.arrivals import Summons
from bot.games.netepic.abilities.holding import tags
from bot.games.netepic.damage.harm import NO_SAVE, Hit, Toll, save_needed
from bot.games.netepic.records import Mark
from bot.games.netepic.tables.table import Sighting
from bot.tabletop.units import Model


class Power(Data):
    does: str
    aim: Literal["model", "template", "self"] = "model"
    # Tags, as in a gift. With no `against`, any model will do.
    against: tuple[str, ...] = ()
    immune: frozenset[str] = frozenset()


@dataclass
class Casting:
    toll: Toll
    entry: Entry
    caster: Model
    # Its target, or all under its template.
    seen: Sequence[Sighting]

    @property
    def target(self) -> Model:
        return self.seen[0].model

    @property
    def side(self) -> int:
        return self.toll.battle.units[self.caster.unit].side

    @property
    def hit(self) -> Hit:
        return Hit("psychic", self.caster, tsm=int(self.entry.figures.get("tsm", 0)))

    def roll(self, figure: str) -> int:
        return self.toll.play.roll_figure(self.entry.key, figure, by=self.side)

    def strikes(self, model: Model) -> bool:
        """Whether it hits, and no psychic save is made."""
        works = self.toll.makes(self.caster, self.entry.number("to_hit"), "Works")
        return works and not wards.warded(self.toll, model)


def power_of(entry: Entry) -> Power:
    return Power(**entry.play["power"])


def gist(entry: Entry) -> str:
    """Its text, without the list of those who use it."""
    return re.sub(r"^Used by [^.]*\. ", "", entry.fill(entry.text))


def duel(casting: Casting) -> None:
    toll, entry, target = casting.toll, casting.entry, casting.target
    dice = str(entry.figures.get("target_dice", ""))
    if entry.chart:
        sorts = zip(power_of(entry).against, entry.chart.rows, strict=True)
        dice = [str(row[1]) for sort, row in sorts if sort in tags(toll.battle, target)][-1]
    own, theirs = casting.roll("caster_dice"), toll.play.total(dice, by=1 - casting.side)
    toll.note(f"The caster rolled {own}, and the target {theirs}.")
    if own > theirs and not wards.warded(toll, target):
        toll.remove(target)
    elif theirs > own * entry.number("backlash_multiplier"):
        toll.remove(casting.caster)
    elif own <= theirs:
        toll.note("Neither is harmed.")


def blast(casting: Casting) -> None:
    if casting.strikes(casting.target):
        casting.toll.wound(casting.hit, casting.target)


def kill(casting: Casting) -> None:
    if casting.strikes(casting.target):
        casting.toll.remove(casting.target)


def hellfire(casting: Casting) -> None:
    toll, target, reach = casting.toll, casting.target, casting.roll("range_dice")
    is_short = reach < casting.seen[0].distance
    toll.note(f"It reaches {toll.battle.ground.length(reach)}{', and falls short' * is_short}.")
    if not (is_short or wards.warded(toll, target)):
        for _ in range(casting.roll("hits") if toll.battle.stand(target).wounds > 1 else 1):
            if target.alive:
                toll.wound(casting.hit, target)


def transfix(casting: Casting) -> None:
    view, target = casting.toll.battle, casting.target
    if casting.strikes(target):
        frozen = Mark(
            source="transfixed",
            model=target.id,
            stat="fight dice",
            times=0,
            bans=("move", "fire", "use powers"),
        )
        view.mark(view.units[target.unit], frozen)
        casting.toll.note(f"{view.name_of(target)} is transfixed.")


def pin(casting: Casting) -> None:
    toll, view = casting.toll, casting.toll.battle
    penalty = casting.entry.number("caf_penalty")
    for model in (one.model for one in casting.seen):
        if save_needed(view, casting.hit, model) >= NO_SAVE and not wards.warded(toll, model):
            pinned = Mark(
                source="pinned", model=model.id, stat="caf", add=-penalty, bans=("move", "fire")
            )
            view.mark(view.units[model.unit], pinned)
            toll.note(f"{view.name_of(model)} is pinned.")


def boon(casting: Casting) -> None:
    """The power's own `effects` are the caster's."""
    casting.toll.battle.feats.boons[casting.caster.id] = casting.entry.key
    casting.toll.note(gist(casting.entry))


def claim(casting: Casting) -> None:
    view, target = casting.toll.battle, casting.target
    kill(casting)
    legion = view.units[casting.caster.unit]
    if not target.alive and (risen := next((m for m in legion.members if not m.alive), None)):
        risen.wounds, risen.at = 1, target.at
        view.part([risen])
        casting.toll.note(f"{view.name_of(risen)} rose in its place.")


def transmute(casting: Casting) -> None:
    toll, view = casting.toll, casting.toll.battle
    for model in (one.model for one in casting.seen):
        if casting.strikes(model):
            toll.strike(casting.hit, model)
    if slain := [model for model in toll.fallen if view.stand(model).kind == "infantry"]:
        made = casting.entry.play["makes"]
        toll.play.then(Summons(side=casting.side, stand=made, count=len(slain), at=slain[0].at))


DOES: dict[str, Callable[[Casting], None]] = {
    does.__name__: does
    for does in (duel, blast, kill, hellfire, transfix, pin, boon, claim, transmute)
}
