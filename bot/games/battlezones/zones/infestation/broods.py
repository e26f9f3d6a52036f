"""The broods: their datasheet, their coming and their own turn."""

from collections.abc import Iterator
from math import inf

from bot.editions import mustering
from bot.editions.attacks import charging
from bot.editions.battle import NEUTRAL
from bot.editions.datasheets.sheet import Datasheet, Weapon
from bot.editions.datasheets.stats import stats_of
from bot.editions.movement import moves
from bot.editions.movement.reserves import SetDown
from bot.editions.rules import throws
from bot.editions.rules.modifiers import Modifier, Stat
from bot.editions.rules.moments import Moment
from bot.editions.rules.rule import Case, Rule
from bot.editions.tables.chores import Chore
from bot.engine.form import Form
from bot.engine.state import Seat, enemy_of
from bot.engine.steps import Effect, Fact, Step
from bot.engine.wording import bold
from bot.games.battlezones.fights.closing import Intervene
from bot.games.battlezones.turn import turn_of
from bot.games.battlezones.warzone import Action, Blip, Warzone
from bot.tabletop.geometry import along, closest, gap_to, nearest_in
from bot.tabletop.units import Profile, Unit

ZONE, BLIPS, BURST = "battlezones/genestealer-infestation", "sensor-blips", "burst-from-the-shadows"
BROOD, CLAWS = "genestealers", "rending-claws"
# A brood with no room beside its blip is given these multiples of the distance.
WIDER = (1, 2, 4, 8)


def datasheet(view: Warzone, models: int) -> Datasheet:
    [line], [arm] = view.entry(BROOD).profiles, view.entry(CLAWS).profiles
    ap, damage = int(arm.stats["AP"]), str(arm.stats["D"])
    claws = Weapon(name=arm.name, mount=arm.name, kind="melee", times=1, ap=ap, damage=damage)
    stats = stats_of({name: str(value) for name, value in line.stats.items()})
    profile = Profile(
        name=line.name,
        count=models,
        stats=stats | {"Inv": view.figure(BROOD, "invulnerable_save")},
        weapons=(claws.name,),
        traits=("infantry", "swift and deadly"),
    )
    return Datasheet(name="Brood", kind="squad", profiles=(profile,), weapons={claws.name: claws})


class Broods(Rule[Warzone], on=ZONE):
    """`combat.Fights` has them strike first, at the nearest."""

    def at(self, play: Action, moment: Moment) -> Iterator[Step]:
        if moment.kind == "round-end":
            yield BroodsTurn()

    def modifiers(self, view: Warzone, stat: Stat, case: Case) -> Iterator[Modifier]:
        if case.unit.side != NEUTRAL:
            return
        if stat == "A" and case.unit.models >= view.figure(BROOD, "flurry_models"):
            yield Modifier(source="Flurry of Claws", becomes=view.figure(BROOD, "flurry_attacks"))
        if stat == "AP" and case.score >= view.figure(CLAWS, "rending_needs"):
            yield Modifier(source=view.title(CLAWS), becomes=view.figure(CLAWS, "rending_ap"))


class Reveal(Step, tag="bz.reveal-blip"):
    blip: Blip

    def run(self, play: Action) -> None:
        battle, blip, dice = play.state, self.blip, play.state.entry(BROOD).figures["models"]
        if not battle.blips.pop(blip.number, None):
            return
        unit = mustering.enlist(battle, datasheet(battle, throws.total(play, dice)), NEUTRAL)
        reach, what = battle.figure(BLIPS, "setup_range"), bold(f"{unit.size} Genestealers")
        play.announce("revealed", f"Blip {blip.number} is {what} ({dice}): {unit.name}.")
        play.then(
            Emerge(
                side=blip.side, unit=unit.id, near=blip.at, within=reach, otherwise="Choose for me"
            ),
            Pounce(side=battle.witness, unit=unit.id),
        )


class Emerge(Chore, SetDown, tag="bz.emerge"):
    def do(self, play: Action) -> None:
        play.ask(self)

    def delegate(self, play: Action) -> None:
        who = "Whoever last moved it, or else placed it,"
        play.announce("revealed", f'{who} sets them up wholly within {self.within:g}" of it.')
        self.decline(play.state.units[self.unit], play)

    def decline(self, unit: Unit, play: Action) -> None:
        """On the side of the blip that faces this player's enemy."""
        battle, blip = play.state, self.near or unit.at
        foes = battle.standing(enemy_of(self.side))
        prey = min(foes, key=lambda model: gap_to(model, blip)).at if foes else blip
        for times in WIDER:
            bounds = self.model_copy(update={"within": self.within * times}).bounds(battle)
            first = None if bounds.is_empty else nearest_in(bounds, along(blip, prey, 1))
            if march := battle.table.anywhere(unit, bounds, first):
                self.arrive(unit, march, play)
                return
        play.announce("revealed", f"{unit.name} found no room, and stays hidden.")


class BroodsTurn(Step, tag="bz.broods-turn"):
    def run(self, play: Action) -> None:
        battle, sides = play.state, (play.state.first, enemy_of(play.state.first))
        if not (broods := battle.on_table(NEUTRAL)):
            return
        battle.active, battle.conducts = NEUTRAL, {}
        if free := [unit.id for unit in broods if not battle.table.locked(unit)]:
            title = bold(battle.title(BURST))
            play.announce("broods", f"{title}: the Genestealers take their turn.")
        pounces = (Pounce(side=battle.witness, unit=unit) for unit in free)
        phases: dict[str, list[Step]] = {
            "movement": [Prowl(unit=unit) for unit in free],
            "charge": [*pounces, *(Intervene(side=side) for side in sides)],
        }
        play.then(*turn_of(phases))


class Prowl(Chore, tag="bz.prowl"):
    """A brood Advances at the nearest unit."""

    unit: int

    def run(self, play: Action) -> None:
        if (unit := play.state.units[self.unit]).present and play.state.table.enemies(unit, inf):
            super().run(play)

    def do(self, play: Action) -> None:
        battle, unit = play.state, play.state.units[self.unit]
        goal = closest(unit.living, battle.table.enemies(unit, inf)[0].living)[1].at
        usual = moves.speed(battle, unit)[0]
        march = battle.march(unit.living, [goal], usual + battle.edition.hurry(battle, unit))
        play.then(*moves.advance(unit, march, usual))

    def delegate(self, play: Action) -> None:
        unit = play.state.units[self.unit]
        usual = moves.speed(play.state, unit)[0]
        how_far = f"{play.state.ground.length(usual)} and its Advance"
        play.announce("broods", f"Move {unit.name} {how_far} towards the nearest unit.")
        play.then(*moves.advance(unit, None, usual))


class Pounce(Fact, tag="bz.pounce"):
    """A brood charges the nearest unit."""

    unit: int

    def task(self, view: Warzone) -> str:
        return f"say who is nearest to {view.units[self.unit].name}"

    def answer(self, view: Warzone, seat: Seat, form: Form) -> Effect:
        unit, reach = view.units[self.unit], view.figure(BURST, "charge_range")
        near = view.table.enemies(unit, reach) if unit.present else []
        foes = [foe for foe in near if not view.why_not("charge", Case(unit, foe))]
        prompt, none = f"Which unit is nearest to {bold(unit.name)}?", f'None is within {reach}"'
        target = foes and view.table.one_of(form, prompt, view.table.closest(unit, foes), none)
        if not target:
            return lambda play: None
        if not (approach := view.table.approach(form, unit, target, charging.LONGEST)):
            text = f"{unit.name} found no way to {target.name}."
            return lambda play: play.announce("no-charge", text)
        return lambda play: play.then(
            charging.Charge(unit=unit.id, approaches={target.id: approach})
        )
