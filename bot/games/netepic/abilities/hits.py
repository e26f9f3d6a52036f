"""A hit that a special weapon deals, or that a special stand takes."""

from dataclasses import replace
from itertools import count

from bot.games.netepic.abilities import wards
from bot.games.netepic.abilities.arrivals import Summons
from bot.games.netepic.abilities.fright import MoraleTest
from bot.games.netepic.abilities.holding import borne, built_in, has, tags
from bot.games.netepic.abilities.targeting import is_screened
from bot.games.netepic.abilities.titans import shields
from bot.games.netepic.damage.harm import Hit, Toll
from bot.games.netepic.fire.shots import SIX, second_roll
from bot.games.netepic.flags import flag, flagged
from bot.games.netepic.rules import Rule
from bot.tabletop.geometry import gap
from bot.tabletop.units import Model


class Hits(Rule, key="special-abilities"):
    def takes(self, toll: Toll, hit: Hit, model: Model) -> bool:
        if _missed_hq(toll, hit, model) or wards.deflected(toll, hit, model):
            return True
        if hit.source and hit.kind == "shot" and toll.battle.stand(hit.source).abilities:
            _unnerve(toll, hit.source, model)
            if _many_hits(toll, hit, hit.source, model) or _boomerang(toll, hit, hit.source, model):
                return True
            if borne(toll.battle, hit.source, "psychic shots") and wards.warded(toll, model):
                return True
        return shields.shielded(toll, hit, model) or _withered(toll, hit, model)

    def suffers(self, toll: Toll, hit: Hit, model: Model) -> bool:
        view = toll.battle
        if wards.regenerated(toll, hit, model):
            return True
        if model.wounds > 1 and hit.weapon and hit.weapon.penetrating:
            _penetrate(toll, hit.weapon.penetrating, model)
        if (bolt := built_in(view, hit.weapon, "mutates")) and "titan" not in tags(view, model):
            assert hit.source
            toll.remove(model)
            side = view.units[hit.source.unit].side
            toll.play.then(Summons(side=side, stand=bolt.play["makes"], count=1, at=model.at))
            return True
        return False


def _missed_hq(toll: Toll, hit: Hit, model: Model) -> bool:
    view, firer = toll.battle, hit.source
    if not (firer and hit.kind == "shot" and (sniper := has(view, "sniper", firer))):
        return False
    if has(view, "marksman", firer) or not (hit.screened or is_screened(view, firer, model)):
        return False
    return not toll.makes(firer, sniper.amount, "Picks out the HQ")


def _unnerve(toll: Toll, firer: Model, model: Model) -> None:
    view, unit = toll.battle, toll.battle.units[model.unit]
    for one in borne(view, firer, "unnerving"):
        if not flagged(view, unit, name := f"burnt by {one.title}"):
            flag(view, unit, name)
            toll.play.then(MoraleTest(unit=unit.id, cause=firer.unit, why=one.title))


def _many_hits(toll: Toll, hit: Hit, firer: Model, model: Model) -> bool:
    if not (one := has(toll.battle, "many hits", firer)):
        return False
    hits = toll.play.roll_figure(one.entry.key, "hits", by=toll.battle.units[firer.unit].side)
    toll.note(f"A hit counts as {hits}.")
    for _ in range(hits):
        if model.alive:
            toll.strike(replace(hit, kind="other"), model)
    return True


def _boomerang(toll: Toll, hit: Hit, firer: Model, model: Model) -> bool:
    """On the players' own table it stays within the detachment."""
    view, unit = toll.battle, toll.battle.units[model.unit]
    if not (hit.weapon and (one := has(view, "boomerang", firer))):
        return False
    step, reach = one.entry.number("hop_penalty"), one.entry.number("hop_range")
    struck = [model]
    for needed in count(hit.weapon.to_hit + step, step):
        near = view.standing(unit.side) if view.measured else unit.living[::-1]
        near = [
            m
            for m in near
            if m not in struck and (gap(struck[-1], m) <= reach or not view.measured)
        ]
        if not (near and _hops(toll, firer, needed)):
            break
        struck.append(min(near, key=lambda other: gap(struck[-1], other)))
    for victim in struck:
        toll.strike(replace(hit, kind="other"), victim)
    return True


def _hops(toll: Toll, firer: Model, needed: int) -> bool:
    if not toll.makes(firer, min(needed, SIX), "Hops"):
        return False
    return needed <= SIX or toll.makes(firer, second_roll(toll.battle, needed), "Then")


def _withered(toll: Toll, hit: Hit, model: Model) -> bool:
    if not built_in(toll.battle, hit.weapon, "withers") or "titan" in tags(toll.battle, model):
        return False
    toll.remove(model)
    return True


def _penetrate(toll: Toll, bonus: int, model: Model) -> None:
    needed = toll.battle.figure("penetrating", "second_wound") - bonus
    die = toll.play.d6(by=toll.battle.units[model.unit].side, wants="low")
    toll.rolled(f"A second wound on {needed}+", needed, [die])
    if die >= needed:
        toll.graze(model)
