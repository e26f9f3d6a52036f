"""What the stratagems that come before a unit's shots have in common."""

from collections.abc import Iterator

from bot.editions.attacks.gunnery import Gunnery
from bot.editions.attacks.shooting import Shoot
from bot.editions.battle import NEUTRAL
from bot.editions.datasheets.sheet import Weapon
from bot.editions.rules.moments import Moment
from bot.editions.rules.rule import Case
from bot.engine.form import Form
from bot.engine.steps import Step
from bot.engine.wording import bold, listed
from bot.games.battlezones.command.boons import Boon
from bot.games.battlezones.command.stratagems import Offer
from bot.games.battlezones.warzone import Action, Warzone
from bot.tabletop.units import Unit

# The two units of a charge, from its declaration until its Overwatch is over.
CHARGED, CHARGER = "industrial-worlds charged", "industrial-worlds charger"


class BeforeFiring(Boon):
    """It is open only to a unit that would then fire a weapon which it serves."""

    phases = ("shooting",)
    in_overwatch = True

    def is_equipped(self, view: Warzone, unit: Unit) -> bool:
        """Whether it has the weapons, and stands in the place, that the stratagem names."""
        raise NotImplementedError

    def serves(self, weapon: Weapon) -> bool:
        return self.key in weapon.rules

    def suits(self, view: Warzone, unit: Unit) -> bool:
        if CHARGED in view.remembered:
            is_due = view.remembered[CHARGED] == unit.id and not view.table.locked(unit)
        else:
            is_due = not (view.conduct(unit).fired or view.why_not("shoot", Case(unit)))
        is_ready = is_due and self.is_equipped(view, unit)
        return is_ready and view.table.may(lambda: self._would_fire(view, unit))

    def _would_fire(self, view: Warzone, unit: Unit) -> bool:
        charger = view.remembered.get(CHARGER)
        gunnery = Gunnery(self.trial(view, unit), unit, "overwatch" if charger else "shot")
        targets = [view.units[charger]] if charger else gunnery.targets
        shots = (shot for foe in targets if foe.present for shot in gunnery.shots(Form({}), foe))
        return any(self.serves(shot.weapon) for shot in shots)

    def _is_needed(self, view: Warzone, unit: Unit) -> bool:
        """The phase would pass over a unit that has a target only with this."""
        why_not = Shoot(side=unit.side).why_not
        return bool(why_not(view, unit)) and not why_not(self.trial(view, unit), unit)

    def at(self, play: Action, moment: Moment) -> Iterator[Step]:
        battle = play.state
        if moment.kind == "declared" and self.in_overwatch:
            charger, target = battle.units[moment.unit or 0], battle.units[moment.other or 0]
            if target.side != NEUTRAL:
                battle.remembered |= {CHARGED: target.id, CHARGER: charger.id}
                occasion = f"{bold(target.name)} is about to fire Overwatch at {charger.name}."
                yield Offer(side=target.side, key=self.key, occasion=occasion, recurs=True)
        elif moment.kind == "charging":
            battle.remembered.pop(CHARGED, None)
            battle.remembered.pop(CHARGER, None)
        elif (moment.kind, battle.phase) == ("phase-start", "shooting"):
            units = self.candidates(battle, battle.active)
            if short := [unit for unit in units if self._is_needed(battle, unit)]:
                names = listed(bold(unit.name) for unit in short)
                occasion = f"{names} can reach a target only with a stratagem."
                yield Offer(side=battle.active, key=self.key, occasion=occasion)
