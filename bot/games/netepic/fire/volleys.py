"""All that a detachment fires in one activation: its prospects, and its dice."""

from collections.abc import Iterator, Sequence

from bot.engine.form import Form
from bot.engine.scene import Arrow
from bot.engine.steps import Effect
from bot.engine.wording import bold, listed
from bot.games.netepic.battle import Action
from bot.games.netepic.damage.harm import Toll
from bot.games.netepic.fire.barrages import Barrage
from bot.games.netepic.fire.shots import Shot
from bot.games.netepic.rules import Cue, in_force
from bot.games.netepic.tables import table_of
from bot.games.netepic.tables.table import Table
from bot.games.netepic.terrain.buildings import Battering
from bot.tabletop.units import Unit


def _barrages(table: Table, shots: Sequence[Shot]) -> list[Barrage]:
    """One for each target."""
    pooled = [shot for shot in shots if shot.weapon.barrage]
    targets = dict.fromkeys(shot.target for shot in pooled)
    return [Barrage.of(table, [s for s in pooled if s.target == target]) for target in targets]


def kills(table: Table, shots: Sequence[Shot]) -> float:
    """How many models they are likely to destroy."""
    view, total = table.view, sum(s.kills(table.view) for s in shots if not s.weapon.barrage)
    for barrage in _barrages(table, shots):
        area = barrage.area(view)
        covered = table.under(Form({}), area, None) if area else shots[0].seen[:1]
        for shot in barrage.shot(view, covered).each():
            friendly = view.units[shot.target].side == barrage.side
            # Two indirect barrages in three scatter.
            total += shot.kills(view) * (-1 if friendly else 1) / (2 if barrage.indirect else 1)
    return min(total, view.units[shots[0].target].models)


def worth(table: Table, shots: Sequence[Shot]) -> float:
    target = table.view.units[shots[0].target]
    broken = table.view.card_of(target).broken
    return kills(table, shots) * (target.points + 1) / target.size / (2 if broken else 1)


def prospects(table: Table, shots: Sequence[Shot]) -> str:
    nearest = min((shot.seen[0] for shot in shots), key=lambda one: one.distance)
    return table.prospects(nearest, lambda: kills(table, shots))


def declare(table: Table, form: Form | None, unit: Unit, shots: Sequence[Shot]) -> Effect:
    """With a form, the rules may ask how each barrage is loaded."""
    view, barrages = table.view, _barrages(table, shots)
    for rule in in_force(view, "loads"):
        barrages = [rule.loads(view, form, barrage) if form else barrage for barrage in barrages]
    return lambda play: _fire(play, unit, shots, barrages)


def _batterings(table: Table, unit: Unit, shots: Sequence[Shot]) -> Iterator[Battering]:
    """A teardrop has a shot for each model under it, and is aimed at the first."""
    aimed = {(s.firer and s.firer.id, s.weapon.name): s for s in reversed(shots)}
    for shot in aimed.values():
        if shot.firer and shot.weapon.harms_buildings and not shot.weapon.barrage:
            area = table.attacked_ground(shot.firer, shot.weapon, shot.seen[0].model)
            yield Battering(side=unit.side, weapon=shot.weapon, area=area)


def after_firing(unit: Unit, shots: Sequence[Shot], barrages: Sequence[Barrage]) -> list[Cue]:
    firers = tuple(dict.fromkeys(shot.firer.id for shot in shots if shot.firer))
    return [
        Cue(moment="fired", unit=unit.id, foe=shots[0].target, models=firers),
        *(Cue(moment="shelled", unit=unit.id, foe=b.target) for b in barrages if b.indirect),
    ]


def _fire(play: Action, unit: Unit, shots: Sequence[Shot], barrages: Sequence[Barrage]) -> None:
    battle, table = play.state, table_of(play.state)
    battle.troops[unit.id].fired = True
    if not shots:
        play.announce("held", f"{unit.name} held fire.")
        return
    play.then(*_batterings(table, unit, shots), *barrages, *after_firing(unit, shots, barrages))
    for shot in {shot.target: shot for shot in shots}.values():
        table.trace(play, Arrow(kind="shot", path=(unit.at, shot.seen[0].model.at), side=unit.side))
    if direct := [shot for shot in shots if not shot.weapon.barrage]:
        targets = listed(dict.fromkeys(bold(battle.units[shot.target].name) for shot in direct))
        verb = "snap fired" if direct[0].snap else "fired"
        toll = Toll(play, f"{bold(unit.name)} {verb} at {targets}.", unit)
        # Teardrops go first, since other guns can turn to whoever is left.
        for shot in sorted(direct, key=lambda shot: not shot.weapon.is_flame):
            shot.roll(toll)
        toll.close()
