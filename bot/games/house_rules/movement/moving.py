"""An activation's movement, with difficult ground."""

from collections.abc import Iterator

from bot.editions.battle import Battle
from bot.editions.movement import manoeuvre, moves, orders, transports
from bot.editions.rules import throws
from bot.editions.rules.rule import Case, Deed, Rule
from bot.engine.form import Form
from bot.engine.steps import Effect, Step
from bot.engine.wording import bold
from bot.games.house_rules.battle import BOOK, Action, Fray
from bot.games.house_rules.movement import terrain
from bot.games.house_rules.movement.passengers import Dismount
from bot.games.house_rules.movement.terrain import GROUND
from bot.games.house_rules.tokens import characters
from bot.tabletop.geometry import along, apart
from bot.tabletop.movement.marching import March
from bot.tabletop.units import Unit


class Move(manoeuvre.Manoeuvre, tag="hr.move"):
    # The characters who follow it.
    heroes: list[int] = []

    def why_not(self, view: Battle, unit: Unit) -> str:
        if unit.id in view.aboard:
            return super().why_not(view, unit)
        if unit.absent:
            return f"{unit.name} is in reserve."
        return super().why_not(view, unit) or moves.why_still(view, unit)

    def task(self, view: Battle) -> str:
        return f"move {view.units[self.only[0]].name}"

    def order(self, view: Battle, form: Form, unit: Unit) -> Effect:
        if unit.id in view.aboard:
            return Dismount.of(view, unit).answer(view, view.seat(unit.seat), form)
        field = orders.Orders(view, form, unit)
        field.plans = Previews(view, form, unit, [view.units[hero] for hero in self.heroes])
        return field.ask()


class Previews(orders.Previews):
    def __init__(self, view: Battle, form: Form, unit: Unit, heroes: list[Unit]) -> None:
        super().__init__(view, form, unit)
        self.heroes = heroes

    def moved(self, march: March) -> Effect:
        if march.cost and terrain.is_difficult(self.view, self.unit, march):
            return lambda play: play.then(Trudge(unit=self.unit.id, march=march, usual=self.usual))
        return super().moved(march)

    def remarks(self, march: March, hurried: bool) -> Iterator[str]:
        if march.cost and terrain.is_difficult(self.view, self.unit, march):
            yield f"Difficult terrain: its move is the highest of {_dice(self.view, self.unit)}D6."
        if march.cost and terrain.endangered(self.view, self.unit, march):
            yield "Dangerous terrain: each model in it tests."
        yield from super().remarks(march, hurried)
        for hero in self.heroes if march.cost else ():
            speed = 0 if moves.why_still(self.view, hero) else moves.speed(self.view, hero)[0]
            keeps_up = speed >= min(march.cost, self.usual)
            yield f"{hero.name} {'will follow' if keeps_up else 'may be left behind'}."


def _dice(view: Battle, unit: Unit) -> int:
    return view.figure(GROUND, "sure_footed_dice" if terrain.is_sure_footed(view, unit) else "dice")


class Trudge(Step, tag="hr.trudge"):
    unit: int
    march: March
    usual: float

    def run(self, play: Action) -> None:
        battle, unit, march = play.state, play.state.units[self.unit], self.march
        faces = throws.roll(play, _dice(battle, unit), unit.side)
        inches = min(self.usual, max(faces))
        dice = f"{' '.join(map(str, faces))} → {bold(battle.ground.length(inches))}"
        play.announce("difficult", f"{unit.name} in difficult terrain: {dice}.")
        if march.cost > self.usual:
            play.then(*moves.advance(unit, march, inches))
            return
        moves.move(unit, "moved", moves.cut_short(battle, unit, march, inches), play)


def keeping_up(view: Battle, hero: Unit, squad: Unit, allowance: float) -> March:
    gap = apart(hero.living, squad.living) - view.coherency(squad) / 2
    return view.march(hero.living, [along(hero.at, squad.at, max(0, gap) + 0.5)], allowance)


class Follow(Step, tag="hr.follow"):
    """A character who acts with a squad goes where it goes."""

    unit: int
    squad: int

    def run(self, play: Action) -> None:
        battle = play.state
        hero, squad = battle.units[self.unit], battle.units[self.squad]
        if not (hero.present and squad.alive) or battle.conduct(hero).pace:
            return
        pace, ride = battle.conduct(squad).pace, battle.aboard.get(squad.id)
        if ride is not None:
            if battle.units[ride] in transports.rides(battle, hero):
                transports.embark(hero, battle.units[ride], play)
        elif pace in ("moved", "advanced") and not moves.why_still(battle, hero):
            allowance = moves.speed(battle, hero)[0]
            allowance += battle.edition.hurry(battle, hero) * (pace == "advanced")
            moves.move(hero, pace, keeping_up(battle, hero, squad, allowance), play)
        else:
            battle.note(hero, pace="stayed")


class Moving(Rule[Fray], on=BOOK):
    def forbids(self, view: Fray, deed: Deed, case: Case) -> str:
        unit = case.unit
        if deed == "move" and characters.opponents(view, unit):
            return f"{unit.name} is locked in combat."
        if deed == "hold objectives" and unit.broken:
            return f"{unit.name} is broken."
        return ""

    def remarks(self, view: Fray, deed: Deed, case: Case) -> Iterator[str]:
        if deed == "advance":
            yield "It will not shoot or charge."
        elif deed == "move" and case.march and view.is_inert(case.unit):
            steady = view.has(case.unit, "heavy", "super-heavy")
            yield from ["Some of its guns may fire only snap shots."] * (not steady)
