"""Who may be shot at, and with what."""

from collections.abc import Iterator
from dataclasses import replace

from bot.compendium.entry import Entry
from bot.engine.form import Form
from bot.games.netepic.abilities.holding import borne, built_in, has, held, in_reach
from bot.games.netepic.battle import Epic
from bot.games.netepic.fire.shots import Shot
from bot.games.netepic.records import Deed
from bot.games.netepic.rules import Case, Rule
from bot.games.netepic.tables.table import SIZES
from bot.tabletop.geometry import gap
from bot.tabletop.units import Model, Unit

# What flak can shoot at from any range.
HIGH = ("flier", "titan")


class Targeting(Rule, key="hq"):
    def forbids(self, view: Epic, deed: Deed, case: Case) -> str:
        if deed == "spot":
            return _hidden(view, case)
        if deed != "shoot at" or not (case.model and case.foe_model and case.foe):
            return ""
        if why := _wrong_gun(view, case):
            return why
        if not view.stand(case.foe_model).abilities or held(view, "marksman", case):
            return ""
        return _unseen(view, case) or _screened(view, case.model, case.foe_model)

    def cautions(self, view: Epic, unit: Unit, target: Unit) -> Iterator[str]:
        guns = (gun for stand in view.stands(unit) for gun in stand.weapons)
        flak = next(filter(None, (built_in(view, gun, "flak") for gun in guns)), None)
        if flak and view.kind(target) not in HIGH:
            yield _too_near(view, flak)
        if has(view, "marksman", unit):
            return
        length, is_sniper = view.ground.length, has(view, "sniper", unit)
        for model in {model.profile: model for model in target.living}.values():
            name = view.stand(model).name
            for one in () if is_sniper else borne(view, model, "hq"):
                crowd = f"others of its size are within {length(one.amount)}"
                yield f"{name} is an HQ: unless it is the closest target, it is safe while {crowd}."
            for one in borne(view, model, "seen within"):
                where = f" {one.gift.when}" if one.gift.when else ""
                yield f"{name}{where} is seen only from {length(one.amount)} or less."

    def aims(self, view: Epic, form: Form, shot: Shot) -> Shot:
        """A sniper has to pick out an HQ that is screened, which only the players may know."""
        firer, target = shot.firer, shot.seen[0].model
        if view.measured or not (firer and has(view, "sniper", firer)):
            return shot
        if has(view, "marksman", firer) or not (hq := has(view, "hq", target)):
            return shot
        crowd = f"others of its size within {view.ground.length(hq.amount)}"
        prompt = f"Has {view.name_of(target)} {crowd}, and is another target closer?"
        return replace(shot, screened=form.whether(f"screened-{target.unit}", prompt))


def _too_near(view: Epic, flak: Entry) -> str:
    least = view.ground.length(flak.number("min_range"))
    return f"{flak.title} cannot shoot at the ground within {least}."


def _wrong_gun(view: Epic, case: Case) -> str:
    assert case.model and case.foe_model and case.weapon
    # Until a player has given it, the players' own table does not know the distance.
    if not (case.distance or view.measured):
        return ""
    if flak := built_in(view, case.weapon, "flak"):
        least, kind = flak.number("min_range"), view.stand(case.foe_model).kind
        if kind not in HIGH and case.distance <= least:
            return _too_near(view, flak)
    if borne(view, case.model, "range bands"):
        bands = (gun for gun in view.stand(case.model).weapons if gun.range >= case.distance)
        if next(bands, case.weapon).name != case.weapon.name:
            return "That is in another range band."
    return ""


def _unseen(view: Epic, case: Case) -> str:
    assert case.unit and case.foe and case.foe_model
    is_early = case.snap or view.troops[case.unit.id].order in ("first fire", "command")
    if not is_early and borne(view, case.foe_model, "elusive"):
        return f"Only First Fire can catch {view.name_of(case.foe_model)}."
    # For an indirect barrage it is the spotter who has to be near.
    return "" if case.indirect else _hidden(view, case)


def _hidden(view: Epic, case: Case) -> str:
    assert case.foe
    for one in held(view, "seen within", case.reversed) if view.measured else ():
        if case.distance > one.amount:
            return f"{case.foe.name} can be seen only from {view.ground.length(one.amount)}."
    return ""


def _screened(view: Epic, firer: Model, target: Model) -> str:
    if borne(view, firer, "sniper") or not is_screened(view, firer, target):
        return ""
    return f"{view.name_of(target)} is an HQ among other troops, and not the closest target."


def is_screened(view: Epic, firer: Model, target: Model) -> bool:
    if not (view.measured and (hq := has(view, "hq", target))) or _is_calling(view, target):
        return False
    units = view.on_table(view.units[target.unit].side)
    troops = [unit for unit in units if not borne(view, unit.members[-1], "hq")]
    size, reach, apart = SIZES[view.stand(target).kind], hq.amount, gap(firer, target)
    alike = (model for unit in troops if SIZES[view.kind(unit)] == size for model in unit.living)
    if not any(gap(target, model) <= reach for model in alike):
        return False
    nearer = [model.at for unit in troops for model in unit.living if gap(firer, model) < apart]
    return bool(nearer and view.sight().between([firer.at], nearer).any())


def _is_calling(view: Epic, model: Model) -> bool:
    """He gives himself away by holding troops on First Fire."""
    calmed = (unit for one in borne(view, model, "calms") for unit in in_reach(view, one))
    return any(view.troops[unit.id].order == "first fire" for unit in calmed)
