"""The Warmonger's Vengeance Cannon and missiles, each aimed by itself."""

from dataclasses import replace
from functools import partial

from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.lazy import Lazy
from bot.engine.state import Seat
from bot.engine.steps import Effect, Question
from bot.engine.wording import bold
from bot.games.netepic.abilities.holding import bearers, built_in, has
from bot.games.netepic.abilities.titans.plasma import (
    GREEN,
    MISSILES,
    RED,
    counters,
    missiles_left,
    setting,
)
from bot.games.netepic.armies.cards import Weapon
from bot.games.netepic.battle import Action, Epic
from bot.games.netepic.damage.harm import Toll
from bot.games.netepic.fate.cards import AMMO
from bot.games.netepic.fire import volleys
from bot.games.netepic.fire.aiming import IGNORING, Aiming
from bot.games.netepic.fire.barrages import Barrage
from bot.games.netepic.fire.shots import Shot
from bot.games.netepic.flags import flagged
from bot.games.netepic.modifiers import case_of, modified
from bot.games.netepic.rules import Cue, Rule
from bot.games.netepic.tables import table_of
from bot.tabletop.units import Model, Unit


class Primaries(Rule, key="vengeance-cannon"):
    def at(self, play: Action, cue: Cue) -> None:
        battle = play.state
        for one in bearers(battle, "plasma") if cue.moment == "advance fire" else ():
            titan, side = one.bearer, battle.units[one.bearer.unit].side
            weapons = enumerate(battle.stand(titan).weapons)
            barrels = [
                n
                for n, gun in weapons
                if built_in(battle, gun, "vengeance") and _charges(battle, titan, gun)
            ]
            aims = [Primary(side=side, titan=titan.id, barrel=barrel) for barrel in barrels]
            play.then(
                *aims, *[Primary(side=side, titan=titan.id)] * setting(battle, titan, MISSILES)
            )


def _charges(view: Epic, titan: Model, barrel: Weapon) -> int:
    return counters(view, titan, RED if barrel.penetrating else GREEN)


class Primary(Question, tag="ne.primary"):
    titan: int
    # The place of a setting of the cannon among its weapons. With none, a missile is fired.
    barrel: int | None = None

    def _loaded(self, view: Epic) -> dict[int, Weapon]:
        titan = view.model(self.titan)
        weapons, unit = view.stand(titan).weapons, view.units[titan.unit]
        is_frozen = any("fire" in mark.bans for mark in view.troops[unit.id].marks)
        is_frozen |= titan.id in table_of(view).engaged(pinned=view.agreed(IGNORING))
        if not (titan.alive and unit.present) or is_frozen or flagged(view, unit, view.title(AMMO)):
            return {}
        kinds = {weapons[place].name: place for place in missiles_left(view, titan)}
        loaded = {}
        for place in kinds.values() if self.barrel is None else [self.barrel]:
            gun = weapons[place]
            reach = modified(view, "range", replace(case_of(view, titan), weapon=gun), gun.range)
            dice = gun.dice * (1 if self.barrel is None else _charges(view, titan, gun))
            loaded[place] = gun.model_copy(update={"range": reach, "dice": dice})
        return loaded

    def aiming(self, view: Epic, weapon: Weapon) -> Aiming:
        titan = view.model(self.titan)
        aiming = Aiming(table_of(view), view.units[titan.unit])
        aiming.guns = [(titan, weapon)]
        return aiming

    def shots(
        self, view: Epic, weapon: Weapon, target: Unit, form: Form | None = None
    ) -> list[Shot]:
        """Indirectly if it must, which a missile can while the Spotter Plane lives."""
        aiming = self.aiming(view, weapon)
        planes = (view.units[number] for number in view.card_of(aiming.unit).units)
        if not (weapon.barrage and any(has(view, "spotter", plane) for plane in planes)):
            return aiming.shots(target, form)
        direct = aiming.shots(target)
        if direct and form and not view.measured:
            prompt = f"Measure {view.ground.length(weapon.range)} to {bold(target.name)}."
            direct *= form.whether("sight", f"{prompt} Is it in sight?", "Yes", "No: indirectly")
        return direct or aiming.lobbed(aiming.guns, target)

    def _targets(self, view: Epic, weapon: Weapon) -> list[Option[Unit | None]]:
        table = table_of(view)
        return [
            Lazy(f"u{target.id}", target.name, target, partial(volleys.prospects, table, shots))
            for target in self.aiming(view, weapon).in_reach
            if (shots := self.shots(view, weapon, target))
        ]

    def run(self, play: Action) -> None:
        if any(self._targets(play.state, weapon) for weapon in self._loaded(play.state).values()):
            play.ask(self)

    def task(self, view: Epic) -> str:
        return "fire a missile" if self.barrel is None else "fire the Vengeance Cannon"

    def answer(self, view: Epic, seat: Seat, form: Form) -> Effect:
        if not (loaded := self._loaded(view)):
            return lambda play: None
        racks = [Option(f"missile-{place}", weapon.name, place) for place, weapon in loaded.items()]
        place = form.choice("firer", "Which missile?", racks) if racks[1:] else racks[0].value
        weapon, unit = loaded[place], view.units[view.model(self.titan).unit]
        options = [*self._targets(view, weapon), Option("none", "Hold fire", None)]
        if not (
            target := form.choice("target", f"{unit.name}: {bold(weapon.name)} at whom?", options)
        ):
            return lambda play: None
        shots = self.shots(view, weapon, target, form)

        def fire(play: Action) -> None:
            if self.barrel is None:
                play.state.feats.launched.setdefault(self.titan, []).append(place)
            barrages = [Barrage.of(table_of(play.state), shots)] if weapon.barrage else []
            play.then(*barrages, *volleys.after_firing(unit, shots, barrages))
            if barrages:
                return
            toll = Toll(play, f"{bold(unit.name)} fired at {bold(target.name)}.", unit)
            dice = [die for shot in shots for die in shot.roll(toll)]
            cannon = built_in(view, weapon, "vengeance")
            if cannon and weapon.penetrating and cannon.number("overheats_on") in dice:
                play.state.feats.cooling[self.titan] = view.turn + cannon.number("cooling_turns")
                toll.note(f"The {cannon.title} overheated.")
            toll.close()

        return fire
