"""What a battery may load, and what harassing fire, mines and smoke do."""

from collections.abc import Iterator
from math import dist

from bot.engine.fields import Option, Place
from bot.engine.form import Form
from bot.engine.scene import Area, Point
from bot.engine.state import Seat
from bot.engine.steps import Effect
from bot.engine.wording import bold, listed
from bot.games.netepic.artillery.batteries import STATIC, is_heavy
from bot.games.netepic.artillery.warheads import GAS, HAYWIRE, NUKE, Gas, Haywire, Nuke
from bot.games.netepic.battle import Action, Epic
from bot.games.netepic.damage import morale
from bot.games.netepic.fire.barrages import Barrage, Burst
from bot.games.netepic.rules import Cue, Rule, Stage
from bot.games.netepic.turn import orders
from bot.refusal import Refusal
from bot.tabletop.geometry import offset
from bot.tabletop.ground.pieces import patterns_of
from bot.tabletop.places.directions import EXAMPLES
from bot.tabletop.survey import pieces_of
from bot.tabletop.units import Model, Unit

HARASS, MINES, SMOKE = "harassing-fire", "dispersed-minefield", "smoke"


def _loads(view: Epic, side: int, gun: Model) -> Iterator[Option[str]]:
    def option(key: str, detail: str, why_not: str = "") -> Option[str]:
        return Option(key, view.title(key).partition(" (")[0], key, detail, why_not)

    if view.agreed("fire-missions"):
        yield option(HARASS, "a morale test, and no hits")
    if view.agreed("ammunition-types"):
        light = "" if is_heavy(view.stand(gun)) else "Light artillery cannot lay mines."
        yield option(MINES, "hits whatever moves through", light)
        yield option(SMOKE, "blocks sight for this turn")
        yield option(HAYWIRE, "hits best on good armour")
    if view.agreed(GAS):
        yield option(GAS, "deadly to troops in its first turn")
    if view.agreed(NUKE):
        spent = view.shells.nukes[side] >= view.figure(NUKE, "shells")
        reach = view.ground.length(view.figure(NUKE, "outer_radius"))
        yield option(NUKE, f"reaches {reach}, and all test morale", "You have none left." * spent)


def _laid(view: Epic, form: Form, barrage: Barrage, gun: Model) -> Point | None:
    """Mines and smoke may fall on bare ground."""
    if not barrage.at:
        return None
    ground, guide = view.ground, view.guide(barrage.side, gun.at)
    watchers = view.standing(barrage.side) if barrage.indirect else [gun]

    def typed(text: str) -> Point:
        place = guide.place(text)
        if dist(gun.at, place) > barrage.weapon.range:
            reach = ground.length(barrage.weapon.range)
            raise Refusal(f"{ground.cell_of(place)} is out of range, which is {reach}.")
        if not view.sight().between([one.at for one in watchers], [place]).any():
            raise Refusal(f"{ground.cell_of(place)} is out of sight.")
        return place

    options = [Option("target", "On the target", barrage.at)]
    name, prompt = f"at-{barrage.target}", f"Where does it fall? You can type {EXAMPLES}."
    size = ground.extent
    return form.place(Place(name, prompt, options, typed, size, sketch=view.scene))


class ExpandedArtillery(Rule, key="expanded-artillery"):
    def objection(self, view: Epic) -> str:
        dug_in = [unit.name for unit in view.alive() if view.all_have(unit, "static")]
        if dug_in and not view.agreed(STATIC):
            how = f"Switch on {view.title(STATIC)} in Optional rules, or change the army."
            return f"Static guns have not been agreed: {listed(dug_in)}. {how}"
        return ""

    def loads(self, view: Epic, form: Form, barrage: Barrage) -> Barrage:
        if not ((gun := barrage.gun(view)) and barrage.is_from_artillery(view)):
            return barrage
        if not (options := list(_loads(view, barrage.side, gun))):
            return barrage
        usual = Option("effect", "Fire for Effect", "", "high explosive", synonyms=("he",))
        load = form.choice(f"load-{barrage.target}", "With what?", [*options, usual])
        at = _laid(view, form, barrage, gun) if load in (MINES, SMOKE) else barrage.at
        target = barrage.target if at == barrage.at else None
        return barrage.model_copy(update={"load": load, "at": at, "target": target})

    def replaces(self, play: Action, stage: Stage) -> bool:
        if not (isinstance(stage, Barrage) and stage.load):
            return False
        landed, bursts = stage.land(play), {HARASS: Harass, HAYWIRE: Haywire, GAS: Gas, NUKE: Nuke}
        if stage.load in bursts:
            play.then(bursts[stage.load](side=stage.side, barrage=landed))
        else:
            (_lay_mines if stage.load == MINES else _lay_smoke)(play, landed)
        return True

    def at(self, play: Action, cue: Cue) -> None:
        if cue.moment == "end phase":
            play.state.shells.smoke = []

    def walls(self, view: Epic) -> list[Area]:
        return view.shells.smoke

    def drawn(self, view: Epic) -> list[Area]:
        return view.shells.smoke


def _lay_mines(play: Action, barrage: Barrage) -> None:
    battle, [pattern] = play.state, patterns_of(play.state.entry(MINES).id)
    across, ground = battle.figure(MINES, "template"), battle.ground
    # The players' own table gives no place, so its minefields lie in a row in the picture.
    in_row = offset(ground.middle, 90, across * len(pieces_of(ground, MINES)))
    if ground.holds(at := barrage.at or ground.nearest_on_table(in_row)):
        battle.layout = ground.changed(terrain=(*ground.terrain, pattern.at(at, (across, across))))
    play.announce("mines", f"The template stays there as a {bold('minefield')}.")


def _lay_smoke(play: Action, barrage: Barrage) -> None:
    if barrage.at:
        radius = play.state.figure(SMOKE, "template") / 2
        cloud = Area(kind="haze", outline=(barrage.at,), radius=radius, label="Smoke")
        play.state.shells.smoke.append(cloud)
    play.announce("smoke", f"{bold('Smoke')} blocks sight there until the End Phase.")


class Harass(Burst, tag="ne.harass"):
    def answer(self, view: Epic, seat: Seat, form: Form) -> Effect:
        covered = dict.fromkeys(
            one.model.unit for one in self.under(view, form, cover_counts=False)
        )
        units = [view.units[n] for n in covered if not view.all_have(view.units[n], "command")]

        def harass(play: Action) -> None:
            play.announce(
                "harassed", f"{bold('Harassing Fire')}{' troubles nobody' * (not units)}."
            )
            for unit in units:
                _duck(play, unit)

        return harass


def _duck(play: Action, unit: Unit) -> None:
    (passed, roll), troops = morale.passes(play, unit), play.state.troops[unit.id]
    if passed:
        play.announce("morale", f"Morale: {roll}, and holds.")
    elif troops.order == "fall back":
        morale.rout(play, unit, f"Morale: {roll}")
    elif troops.fired or troops.order == "charge":
        play.announce("morale", f"Morale: {roll}, but has acted already.")
    else:
        orders.impose(play.state, unit, "advance")
        play.announce("morale", f"Morale: {roll}, and is on {bold('Advance')} orders.")
