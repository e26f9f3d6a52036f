"""Haywire, biochemical and nuclear shells."""

from collections.abc import Iterator, Sequence
from math import dist

import shapely

from bot.engine.form import Form
from bot.engine.scene import Terrain
from bot.engine.state import Seat
from bot.engine.steps import Effect, Step
from bot.engine.wording import bold, listed
from bot.games.netepic.abilities.titans.shields import shields_up
from bot.games.netepic.battle import Action, Epic
from bot.games.netepic.damage import morale
from bot.games.netepic.damage.harm import NO_SAVE, Hit, Toll, save_needed
from bot.games.netepic.fire.barrages import Burst
from bot.games.netepic.flags import flagged
from bot.games.netepic.missions.bridges import BridgeTooFar
from bot.games.netepic.missions.claims import ASSAULT, take_away
from bot.games.netepic.moves.transports import OPENED
from bot.games.netepic.tables.table import without
from bot.tabletop import templates
from bot.tabletop.survey import near, survey
from bot.tabletop.units import Model

HAYWIRE, GAS, NUKE = "haywire", "biochem-shells", "nuclear-shells"
RINGS = ("inner", "middle", "outer")


def _race(view: Epic, model: Model) -> str:
    return view.card_of(view.units[model.unit]).card.race


def _is_organic(view: Epic, model: Model) -> bool:
    return view.stand(model).has("organic armour") or _race(view, model) == "Tyranids"


def _armour(view: Epic, model: Model) -> int:
    """Its save, whether fixed or given by an ability. 0 if it has none, or that is organic."""
    save = save_needed(view, Hit("other"), model)
    return 0 if save == NO_SAVE or _is_organic(view, model) else save


def haywire_score(view: Epic, model: Model) -> int:
    """0 if it cannot be hit."""
    return 0 if shields_up(view, model) else _armour(view, model)


def gas_score(view: Epic, model: Model) -> int:
    """0 if it cannot be hit."""
    stand = view.stand(model)
    is_inorganic = stand.has("robot") or _race(view, model) == "Necrons"
    if is_inorganic or stand.kind in ("superheavy", "titan"):
        return 0
    if view.shells.gassed in (0, view.turn):
        return view.figure(GAS, "to_hit")
    return 0 if _armour(view, model) else view.figure(GAS, "later_to_hit")


class Warhead(Burst):
    def toll(self, play: Action, key: str) -> Toll:
        return Toll(play, f"{bold(play.state.title(key))}.", self.barrage.battery(play.state))

    def hits(self, toll: Toll, model: Model, needed: int) -> bool:
        if not needed:
            toll.note(f"Immune: {toll.battle.stand(model).name}")
            return False
        toll.rolled(f"Hits on {needed}+", needed, dice := toll.play.roll(1, by=self.side))
        return dice[0] >= needed

    def hit(self, view: Epic, tsm: int) -> Hit:
        return Hit("barrage", self.barrage.gun(view), self.barrage.weapon, tsm)


class Haywire(Warhead, tag="ne.haywire"):
    def answer(self, view: Epic, seat: Seat, form: Form) -> Effect:
        covered = [one.model for one in self.under(view, form, cover_counts=False)]

        def burst(play: Action) -> None:
            toll = self.toll(play, HAYWIRE)
            for model in covered:
                if self.hits(toll, model, haywire_score(view, model)):
                    toll.strike(self.hit(view, view.figure(HAYWIRE, "tsm")), model)
            toll.close()

        return burst


def _exposed(view: Epic, covered: Sequence[Model]) -> Iterator[Model]:
    """With the passengers of each vehicle that is open, or whose doors have been."""
    yield from covered
    for carrier in (view.units[n] for n in dict.fromkeys(model.unit for model in covered)):
        riders = view.passengers(carrier)
        if flagged(view, carrier, OPENED) or view.all_have(carrier, "open-topped"):
            seats = sum(view.stand(m).transport for m in covered if m.unit == carrier.id)
            yield from [model for unit in riders for model in unit.living][::-1][:seats]


class Gas(Warhead, tag="ne.gas"):
    def answer(self, view: Epic, seat: Seat, form: Form) -> Effect:
        covered = list(
            _exposed(view, [one.model for one in self.under(view, form, cover_counts=False)])
        )

        def burst(play: Action) -> None:
            toll, shells = self.toll(play, GAS), play.state.shells
            shells.gassed = shells.gassed or view.turn
            for model in covered:
                save = save_needed(view, self.hit(view, view.figure(GAS, "tsm")), model)
                needed = NO_SAVE if _is_organic(view, model) else save
                if self.hits(toll, model, gas_score(view, model)) and not toll.saves(model, needed):
                    toll.remove(model)
            toll.close()

        return burst


def _lasts(view: Epic, piece: Terrain) -> bool:
    return piece.title == "Bridge" and view.agreed(BridgeTooFar.key)


class Nuke(Warhead, tag="ne.nuke"):
    def _rings(self, view: Epic, form: Form) -> list[list[Model]]:
        impact, rings = [shapely.Point(self.barrage.at or (0, 0))], list[list[Model]]()
        left = view.on_table()
        for ring in RINGS:
            reach = view.figure(NUKE, f"{ring}_radius")
            prompt = f"Which have {'more ' * bool(rings)}stands within {view.ground.length(reach)}?"
            rings.append(
                survey(view, form).models(
                    ring,
                    prompt,
                    [unit for unit in left if unit.alive],
                    lambda unit, reach=reach: near(impact, unit.living, reach),  # type: ignore[misc]
                )
            )
            left = [without(unit, {model.id for model in rings[-1]}) for unit in left]
        return rings

    def answer(self, view: Epic, seat: Seat, form: Form) -> Effect:
        inner, middle, outer = self._rings(view, form)

        def burst(play: Action) -> None:
            toll = self.toll(play, NUKE)
            play.state.shells.nukes[self.side] += 1
            play.state.shells.blast = self.barrage.at
            self._level(play)
            for model in inner:
                toll.remove(model)
            for ring, models in (("middle", middle), ("outer", outer)):
                for model in models:
                    self._scorch(toll, ring, model)
            play.then(Shock())
            toll.close()

        return burst

    def _scorch(self, toll: Toll, ring: str, model: Model) -> None:
        view = toll.battle
        if ring == "middle" and view.stand(model).kind == "titan":
            hits = toll.play.roll_figure(NUKE, "titan_hits", by=self.side)
            toll.note(f"{view.name_of(model)} is hit {hits} times.")
        else:
            hits = self.hits(toll, model, view.figure(NUKE, f"{ring}_to_hit"))
        for _ in range(hits):
            if model.alive:
                toll.strike(self.hit(view, view.figure(NUKE, f"{ring}_tsm")), model)

    def _level(self, play: Action) -> None:
        battle, ground, at = play.state, play.state.ground, self.barrage.at
        if not at:
            return
        inner, *wider = (battle.figure(NUKE, f"{ring}_radius") for ring in RINGS)
        play.trace(*(templates.ring(at, reach, ground.length(reach), self.side) for reach in wider))
        left = tuple(p for p in ground.terrain if dist(p.centre, at) > inner or _lasts(battle, p))
        battle.layout = ground.changed(terrain=left)
        if any(one.label == ASSAULT and dist(one.at, at) <= inner for one in ground.objectives):
            take_away(battle, ASSAULT)


class Shock(Step, tag="ne.shock"):
    """Every detachment tests, so those that hold share a line."""

    def run(self, play: Action) -> None:
        battle, held = play.state, []
        about = [one for unit in battle.on_table() for one in (unit, *battle.passengers(unit))]
        for unit in (unit for unit in about if battle.card_of(unit).card.morale):
            passed, roll = morale.passes(play, unit)
            battle.troops[unit.id].shocked = not passed
            if passed:
                held.append(unit.name)
            else:
                morale.fail(play, unit, roll)
        if held:
            play.announce("morale", f"Morale holds for {listed(held)}.")
