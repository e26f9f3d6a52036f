"""How each kind of advanced objective is reached, fought for, carried and scored."""

from collections.abc import Sequence

import shapely

from bot.engine.form import Form
from bot.engine.scene import Marker, Point
from bot.engine.state import Seat
from bot.engine.steps import Effect, Fact
from bot.engine.wording import bold
from bot.games.netepic.battle import Action, Epic
from bot.games.netepic.damage.harm import Hit, Toll
from bot.games.netepic.moves import strides
from bot.games.netepic.tables.table import without
from bot.games.netepic.turn import victory
from bot.games.netepic.turn.close_combat import caf
from bot.tabletop.survey import near, survey
from bot.tabletop.units import Model, Unit

KEY = "advanced-objectives"
ASSAULT, CAPTURE, CLEANSE, RESCUE = KINDS = "Assault", "Capture", "Cleanse", "Rescue"


def entry_of(kind: str) -> str:
    return f"{kind.lower()}-objective"


def find(view: Epic, label: str) -> Marker | None:
    return next((one for one in view.ground.objectives if one.label == label), None)


def take_away(battle: Epic, label: str) -> None:
    left = tuple(one for one in battle.ground.objectives if one.label != label)
    battle.layout = battle.ground.changed(objectives=left)
    battle.mission.bearers.pop(label, None)
    battle.holders.pop(label, None)


def unclaimed(view: Epic) -> list[Marker]:
    """Those that a model must move right on to."""
    labels = {ASSAULT, CAPTURE, RESCUE} - {*view.mission.bearers} if view.agreed(KEY) else ()
    return [one for one in view.ground.objectives if one.label in labels]


def _side_of(view: Epic, model: int) -> int:
    return view.units[view.model(model).unit].side


class Reach(Fact, tag="ne.reach"):
    """After one move, or after them all."""

    mover: int | None = None
    path: tuple[Point, ...] = ()

    def task(self, view: Epic) -> str:
        return "say who has reached an objective"

    def _on(self, view: Epic, form: Form, marker: Marker) -> list[Model]:
        unable = {m.id for m in view.standing()} - {m.id for m in victory.claimants(view)}
        units = [without(u, unable) for u in view.on_table() if self.mover in (None, u.id)]
        if marker.label == ASSAULT:
            units = [u for u in units if view.troops[u.id].order in strides.CHARGING]

        def found(unit: Unit) -> Sequence[Model]:
            return near(
                [shapely.Point(marker.at)], unit.living, view.figure(KEY, "reach"), self.path
            )

        did = "has stands right on" if marker.label == ASSAULT else "was first to move right on to"
        prompt = f"Who {did} the {bold(marker.label)} objective?"
        able = [unit for unit in units if unit.alive]
        return survey(view, form).models(marker.label.lower(), prompt, able, found)

    def answer(self, view: Epic, seat: Seat, form: Form) -> Effect:
        markers = (one for one in unclaimed(view) if not (self.mover and one.label == ASSAULT))
        reached = {marker.label: self._on(view, form, marker) for marker in markers}

        def reach(play: Action) -> None:
            if ASSAULT in reached:
                play.state.mission.stormers = [model.id for model in reached.pop(ASSAULT)]
            for label, models in reached.items():
                if models:
                    _bear(play, label, models[0], "picked up" if label == RESCUE else "reached")
            follow(play)

        return reach


def _bear(play: Action, label: str, model: Model, did: str) -> None:
    play.state.mission.bearers[label] = model.id
    play.announce("objective", f"{bold(play.state.name_of(model))} {did} the {label} objective.")


def follow(play: Action) -> None:
    """The Rescue goes with its bearer, and any objective is lost with him."""
    battle, mission = play.state, play.state.mission
    victor, mission.victor = mission.victor and battle.model(mission.victor), None
    for label, model in [(label, battle.model(n)) for label, n in mission.bearers.items()]:
        unit, troops = battle.units[model.unit], battle.troops[model.unit]
        where = battle.units[troops.aboard].at if troops.aboard else model.at
        if label == RESCUE and battle.measured:
            objectives = tuple(
                one.model_copy(update={"at": where}) if one.label == label else one
                for one in battle.ground.objectives
            )
            battle.layout = battle.ground.changed(objectives=objectives)
        is_gone = troops.order == "fall back" or (unit.absent and not troops.aboard)
        if model.alive and not (label == RESCUE and is_gone):
            continue
        del mission.bearers[label]
        if label == RESCUE and victor and victor.alive and not model.alive:
            _bear(play, label, victor, "seized")
        elif label == ASSAULT:
            take_away(battle, label)
            play.announce("objective", "Nobody lived to claim the Assault objective.")
        else:
            play.announce("objective", f"{unit.name} lost the {label} objective.")


def storm(play: Action) -> None:
    battle, key = play.state, entry_of(ASSAULT)
    stormers, battle.mission.stormers = list(map(battle.model, battle.mission.stormers)), []
    if not (find(battle, ASSAULT) and (stormers := [model for model in stormers if model.alive])):
        return
    toll = Toll(play, f"The {bold(ASSAULT)} objective is attacked.")
    for model in stormers:
        own = play.roll_figure("close-combat", "dice", by=_side_of(battle, model.id))
        own += caf(battle, model)
        theirs = play.roll_figure(key, "dice") + battle.figure(key, "caf")
        toll.note(f"{battle.name_of(model)} scored {own} against {theirs}.")
        if own > theirs:
            battle.mission.bearers[ASSAULT] = model.id
            toll.note(bold("It is stormed."))
            break
        if own < theirs:
            toll.wound(Hit("fight", margin=theirs - own), model)
    toll.close("melee")


def bank(play: Action) -> None:
    battle = play.state
    battle.holders.pop(RESCUE, None)
    for label, model in list(battle.mission.bearers.items()):
        side = _side_of(battle, model)
        if label == RESCUE:
            battle.holders[label] = side
        else:
            take_away(battle, label)
            battle.mission.won[label] = side
            play.announce("objective", f"{battle.side_name(side)} won {label} for good.")


class Cleanse(Fact, tag="ne.cleanse"):
    def task(self, view: Epic) -> str:
        return "say who is near the Cleanse objective"

    def answer(self, view: Epic, seat: Seat, form: Form) -> Effect:
        if not (marker := find(view, CLEANSE)):
            return lambda play: None
        reach, spot = view.figure(entry_of(CLEANSE), "range"), [shapely.Point(marker.at)]
        prompt = f"Who is within {view.ground.length(reach)} of the {bold(CLEANSE)} objective?"
        about = survey(view, form).units(
            "near", prompt, view.on_table(), lambda unit: near(spot, unit.living, reach)
        )
        able, sides = {model.unit for model in victory.claimants(view)}, {u.side for u in about}

        def cleanse(play: Action) -> None:
            holders = play.state.holders
            before = holders.get(CLEANSE)
            if sides - {before}:
                holders.pop(CLEANSE, None)
            if len(sides) == 1 and any(unit.id in able for unit in about):
                holders[CLEANSE] = about[0].side
            if (now := holders.get(CLEANSE)) != before:
                who = "Nobody" if now is None else view.side_name(now)
                play.announce("objective", f"{who} holds {CLEANSE} now.")

        return cleanse
