"""Close combat: two rounds as the turn ends, or one at once against a vehicle."""

from collections.abc import Iterator

from bot.editions.attacks import fights
from bot.editions.attacks.salvos import Shot, expected, salvos
from bot.editions.attacks.toll import Toll
from bot.editions.codex.abilities import reminders
from bot.editions.datasheets.sheet import Weapon
from bot.editions.movement import moves
from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.state import Seat, enemy_of
from bot.engine.steps import Effect, Question, Step
from bot.engine.wording import bold, listed
from bot.games.house_rules.battle import Action, Fray
from bot.games.house_rules.fights.results import CombatResult
from bot.games.house_rules.fire.salvos import SINGLE, SURE
from bot.games.house_rules.tokens import characters
from bot.tabletop.geometry import within
from bot.tabletop.units import Model, Unit

ROUNDS = "close-combat-rounds"
HAMMER = Weapon(name="Hammer of Wrath", mount="", kind="melee", times=1, rules=(SURE, SINGLE))
HAMMERERS = ("hammer of wrath", "jump pack", "biker", "cavalry", "monster", "walker")
# Hammer of Wrath strikes before any Initiative, and an unwieldy weapon last.
FIRST, LAST = 11, 1


def combats(view: Fray) -> Iterator[list[int]]:
    """Each group of units that are locked together."""
    seen: set[int] = set()
    for unit in view.on_table():
        group = [] if unit.id in seen else [unit.id]
        for member in group:
            if foes := view.table.locked(view.units[member]):
                drawn_in = (*foes, *characters.whole(view, view.units[member]))
                group += [one.id for one in drawn_in if one.id not in group]
        if len(group) > 1:
            seen.update(group)
            yield group


class Brace(Question, tag="hr.brace"):
    """Fights need no orders, so only a side with abilities to apply is asked anything."""

    beside = ("adjust",)

    def _abilities(self, view: Fray) -> list[str]:
        units = (unit for unit in view.on_table(self.side) if view.table.locked(unit))
        return [bold(u.name) + lines for u in units if (lines := reminders(view, "fight", u))]

    def run(self, play: Action) -> None:
        if self._abilities(play.state):
            play.ask(self)

    def task(self, view: Fray) -> str:
        return "apply abilities before the fights"

    def answer(self, view: Fray, seat: Seat, form: Form) -> Effect:
        lines = [
            "The fights are next. /adjust gives a unit any modifier.",
            *self._abilities(view)[:3],
        ]
        form.choice("ready", "\n".join(lines), [Option("pass", "Fight", None)])
        return lambda play: play.announce("braced", f"{seat.name} is ready to fight.")


class CombatRound(Step, tag="hr.combat-round"):
    number: int

    def run(self, play: Action) -> None:
        battle = play.state
        battle.combat_round, battle.phase = self.number, f"combat round {self.number}"
        heroes = (unit for unit in battle.on_table() if characters.is_independent(battle, unit))
        squads = ((hero, characters.squad_of(battle, hero)) for hero in heroes)
        battle.bonds = {hero.id: squad.id if squad else None for hero, squad in squads}
        play.then(*(step for group in combats(battle) for step in _fought(battle, group)))


def _fought(view: Fray, group: list[int]) -> Iterator[Step]:
    yield from (CloseUp(unit=unit, among=group) for unit in group)
    yield Exchange(units=group)
    yield from (CloseUp(unit=unit, among=group) for unit in group)


class CloseUp(Step, tag="hr.close-up"):
    """A unit piles in on the nearest enemy of its combat."""

    unit: int
    among: list[int]

    def run(self, play: Action) -> None:
        battle, unit = play.state, play.state.units[self.unit]
        if battle.lasts("immobilised", unit):
            return
        near = battle.table.enemies(unit, inches := battle.figure("piling-in", "inches"))
        foes = [foe for foe in near if foe.id in self.among and not _has_left(battle, foe)]
        if foes and not _has_left(battle, unit):
            play.then(fights.PileIn(unit=unit.id, targets=[foes[0].id]))
        elif not foes and (distant := characters.opponents(battle, unit)):
            moves.shift(play, unit, "piled in", battle.table.press_on(unit, distant[0], inches))


def _has_left(view: Fray, unit: Unit) -> bool:
    return unit.broken and not view.table.locked(unit)


class Exchange(Step, tag="hr.exchange"):
    """One whole round of one combat, as one message."""

    units: list[int]

    def run(self, play: Action) -> None:
        battle, toll = play.state, Toll(play)
        units = [battle.units[unit] for unit in self.units if battle.units[unit].present]
        sides = [[unit for unit in units if unit.side == side] for side in (0, 1)]
        if not all(sides):
            return
        blows = [one for unit in units for one in _blows(battle, unit, sides[enemy_of(unit.side)])]
        for speed in sorted({speed for speed, _ in blows}, reverse=True):
            # Blows of one Initiative fall together, so the slain still strike.
            toll.later()
            now = [shot for at, shot in blows if at == speed and battle.model(shot.model).alive]
            for salvo in salvos(battle, now):
                place = len(toll.lines)
                salvo.resolve(toll)
                if toll.lines[place:]:
                    when = "" if speed == FIRST else f"I{speed} "
                    toll.lines[place] = f"{when}{salvo.unit.name}, {toll.lines[place]}"
        lost = [sum(toll.wounds[unit.id] for unit in side) for side in sides]
        inert = any(map(battle.is_inert, units))
        if inert:
            # The charge is spent, and gives nothing if the unit is attacked later in the turn.
            for unit in units:
                battle.note(unit, charged=None)
        else:
            play.then(CombatResult(units=self.units, lost=lost))
        sides.sort(key=lambda side: any(map(battle.is_inert, side)))
        names = " against ".join(listed(bold(unit.name) for unit in side) for side in sides)
        when = "At once" if inert else f"Round {battle.combat_round}"
        toll.close("fight", f"⚔️ {when}: {names}.", "No harm done.")


def _blows(view: Fray, unit: Unit, foes: list[Unit]) -> Iterator[tuple[int, Shot]]:
    """Each with its Initiative. A model strikes at one enemy, and is in contact or just behind.

    The enemy that its unit charged comes first.
    """
    free = [] if view.is_inert(unit) else unit.living
    party = [model for one in characters.whole(view, unit) for model in one.living]
    for foe in sorted(foes, key=lambda foe: foe.id != view.conduct(unit).charged):
        touching = within(foe.living, party, view.edition.engagement(view)) if free else []
        fighters = within(touching, free, view.edition.support(view)) if touching else []
        front = [model for model in touching if model in free]
        free = [model for model in free if model not in fighters]
        if view.has_charged(unit) and view.has(unit, *HAMMERERS):
            for model in front:
                yield FIRST, Shot(model=model.id, weapon=HAMMER, target=foe.id, kind="fight")
        for shot in fights.blows(view, fighters, foe):
            model = view.model(shot.model)
            shot = max([shot, *_grenades(view, model, foe)], key=lambda s: expected(view, [s]))
            slow = "unwieldy" in shot.weapon.rules and not view.has(unit, "monster", "walker")
            yield LAST if slow else min(FIRST - 1, int(view.stat(model, "I"))), shot


def _grenades(view: Fray, model: Model, foe: Unit) -> Iterator[Shot]:
    """One may be clamped to a vehicle or a monster, in place of all other attacks."""
    for weapon in view.arms(model) if view.has(foe, "vehicle", "building", "monster") else ():
        if weapon.kind == "grenade" and "blast" not in weapon.rules:
            clamped = weapon.model_copy(update={"kind": "melee", "rules": (*weapon.rules, SINGLE)})
            yield Shot(model=model.id, weapon=clamped, target=foe.id, kind="fight")
