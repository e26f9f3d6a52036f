"""What happens as a movement phase opens, before any orders are given."""

from math import dist

from bot.dice.special import roll_scatter
from bot.engine.state import enemy_of
from bot.engine.wording import bold
from bot.games.dark_millennium.battle import Action
from bot.games.dark_millennium.measured import modifiers
from bot.games.dark_millennium.measured.damage import harm, hazards
from bot.games.dark_millennium.measured.damage.toll import Hit, Toll
from bot.games.dark_millennium.measured.fights import fear, flight, morale
from bot.games.dark_millennium.measured.moves import manoeuvres, minderz, moving
from bot.games.dark_millennium.measured.records import Pace
from bot.tabletop import templates
from bot.tabletop.geometry import TOUCH, apart, offset
from bot.tabletop.units import Model, Unit


def compel(play: Action, unit: Unit) -> None:
    battle = play.state
    for model in unit.living:
        if battle.marked(model, "spawn"):
            lurch(play, model)
        elif battle.marked(model, "swerving"):
            _swerve(play, model)
        elif modifiers.subject_to(battle, model, *modifiers.ENFEEBLING):
            _test_stupidity(play, model)
    if unit.present:
        fear.look_round(play, unit)
    if not unit.present or battle.conduct(unit).fled:
        return
    psyker = battle.psykers.get(unit.id)
    if unit.broken:
        battle.note_conduct(unit, ordered=True)
        flight.rout(play, unit)
    elif modifiers.is_frenzied(battle, unit.living[0]):
        _rush(play, unit)
    elif psyker and not psyker.minderz:
        _seek_mob(play, unit)
    elif warphead := minderz.charge_of(battle, unit):
        battle.note_conduct(unit, ordered=True)
        hazards.cross(play, hazards.standing_still(warphead.living))


def lurch(play: Action, spawn: Model) -> None:
    """A Chaos Spawn goes where the dice send it, and strikes all that it touches."""
    battle, toll, card = play.state, Toll(play), play.state.entry("fleshy-curse")
    [scatter], distance = roll_scatter(1, play), play.roll_figure(card.key, "distance")
    start = spawn.at
    wanted = battle.ground.nearest_on_table(offset(start, scatter.degrees, distance))
    moving.put(play, spawn, moving.free_spot(battle, spawn, wanted) or start)
    trail = templates.line(start, spawn.at, 2 * (spawn.radius + TOUCH))
    others = [model for model in battle.standing() if model is not spawn]
    hit = Hit(kind="hazard", strength=card.number("strength"), source=start)
    for model, _, _ in templates.under(trail, others):
        harm.strike(toll, model, hit)
    toll.report("spawn", f'The Chaos Spawn of {battle.unit_of(spawn).name} lurched {distance}".')


def _swerve(play: Action, vehicle: Model) -> None:
    battle, toll, unit = play.state, Toll(play), play.state.unit_of(vehicle)
    battle.unmark(vehicle, *battle.marked(vehicle, "swerving"))
    if modifiers.why_still(battle, vehicle):
        return
    [scatter], distance = roll_scatter(1, play), play.roll_figure("out-of-control", "distance")
    distance = min(distance, int(moving.paces(battle, [vehicle])[1]))
    start, vehicle.facing = vehicle.at, scatter.degrees
    _, met = moving.throw(play, vehicle, scatter.degrees, distance)
    went = {vehicle.id: dist(start, vehicle.at)}
    battle.note_conduct(unit, travelled=battle.conduct(unit).travelled | went)
    if met:
        rammed = Hit(kind="blow", strength=battle.datafax(vehicle).ram, source=vehicle.at)
        harm.strike(toll, met, rammed)
    if unit.is_single:
        battle.note_conduct(unit, ordered=True)
    else:
        battle.mark(vehicle, "pinned", "shooting-ends")
    crash = f", and ran into {battle.unit_of(met).name}" if met else ""
    toll.report("swerved", f"{bold(unit.name)} went out of control{crash}.")


def _test_stupidity(play: Action, model: Model) -> None:
    battle = play.state
    result = morale.test(play, battle.by_itself(model), own=True)
    fate = "kept its wits" if result.passed else bold("stands stupefied")
    play.announce("stupidity", f"{battle.name_of(model)} {result} and {fate}.")
    if not result.passed:
        battle.mark(model, "stupefied", "movement-begins")


def _free(play: Action, unit: Unit) -> list[Model]:
    held = modifiers.locked(play.state)
    return [] if any(m.id in held for m in unit.living) else moving.able_to_move(play.state, unit)


def _rush(play: Action, unit: Unit) -> None:
    """The frenzied charge the nearest enemy that they can reach, or else advance on the nearest."""
    battle, movers = play.state, _free(play, unit)
    foes = battle.on_table(enemy_of(unit.side))
    if not (movers and foes):
        return
    foes.sort(key=lambda foe: apart(movers, foe.living))
    usual, fastest = moving.paces(battle, movers)
    for foe in (foe for foe in foes if apart(movers, foe.living) <= fastest):
        if march := battle.charge(movers, foe.living, fastest):
            manoeuvres.charge(unit, foe, march, play)
            return
    play.announce("moved", f"In its frenzy, {bold(unit.name)} made for {foes[0].name}.")
    _make_for(play, movers, foes[0], usual, "rushed")


def _seek_mob(play: Action, warphead: Unit) -> None:
    """He takes no orders, and runs until he is near the biggest mob."""
    battle, movers = play.state, _free(play, warphead)
    squads = (unit for unit in battle.on_table(warphead.side) if unit.kind == "squad")
    mobs = (unit for unit in squads if modifiers.has(battle, unit.living[0], "ork"))
    mob = max(mobs, key=lambda unit: unit.models, default=None)
    if movers and mob:
        battle.note_conduct(warphead, ordered=True)
        if apart(movers, mob.living) > battle.figure("waaagh-power", "within"):
            play.announce("moved", f"With no Minderz, {bold(warphead.name)} ran for {mob.name}.")
            _make_for(play, movers, mob, moving.paces(battle, movers)[1], "bolted")


def _make_for(play: Action, movers: list[Model], goal: Unit, distance: float, pace: Pace) -> None:
    battle, unit = play.state, play.state.unit_of(movers[0])
    march = battle.march(movers, [goal.at], distance)
    battle.note_conduct(unit, ordered=True)
    battle.note_move(unit, march, pace)
    moving.make(play, moving.facing_the_enemy(battle, movers, march))
