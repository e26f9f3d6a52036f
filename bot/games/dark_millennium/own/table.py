"""The facts of the table, asked for rather than measured."""

from collections.abc import Sequence

from bot.compendium.entry import Entry
from bot.engine.fields import Choice, Option
from bot.engine.form import Form
from bot.engine.state import enemy_of
from bot.engine.wording import bold
from bot.games.dark_millennium import cards
from bot.games.dark_millennium.battle import Battle
from bot.games.dark_millennium.measured.modifiers import HIGHEST
from bot.games.dark_millennium.measured.powers.reach import NEEDS
from bot.games.dark_millennium.psychic.casts import Aim, Cast, InPlay
from bot.games.dark_millennium.table import Crowd, Fate, minderz_of
from bot.tabletop.table import OwnTable
from bot.tabletop.units import Unit

MOST_KILLS = 500
MOST_WRECKS = 19
FEW = range(10)


class OwnBattleTable(OwnTable):
    def __init__(self, battle: Battle) -> None:
        self.battle = battle

    def characteristic(self, form: Form, unit: Unit, name: str) -> int:
        own = super().characteristic(form, unit, name)
        bonus = self.battle.forces[unit.seat].leadership_bonus
        return min(HIGHEST, own + bonus) if name == "Ld" else own

    def why_not_aim(self, caster: Unit, power: str) -> str:
        lacking = cards.power(power).target == "enemy-psyker" and not self.battle.enemy_psykers(
            caster
        )
        return f"{self.battle.title(power)} needs an enemy psyker on the table." if lacking else ""

    def least_force(self, caster: Unit, power: str) -> int:
        return self.battle.figure(power, "force")

    def aim(self, form: Form, caster: Unit, power: str, force: int) -> Aim:
        return Aim(targets=[unit.id for unit in self._targets(form, caster, power)])

    def _targets(self, form: Form, caster: Unit, power: str) -> list[Unit]:
        view, entry = self.battle, self.battle.entry(power)
        prompt = f"What is {bold(entry.title)} aimed at?"
        reach = str(entry.figures.get("range", ""))
        match cards.power(power).target:
            case "enemy-psyker":
                return [self.listed_target(form, prompt, caster, view.enemy_psykers(caster), reach)]
            case "enemy-psykers":
                return self.within(form, caster, view.enemy_psykers(caster), entry.number("range"))
            case "friend" | "enemy" as whose:
                side = caster.side if whose == "friend" else enemy_of(caster.side)
                candidates = [unit for unit in view.units_of(side) if self._may_affect(power, unit)]
                target = self.target(form, prompt, caster, candidates, reach)
                return [target] if target else []
        return []

    def _may_affect(self, power: str, unit: Unit) -> bool:
        """A model with no profile may be anything, and only the players see what it can shoot."""
        view, rule = self.battle, cards.power(power)
        needs = [NEEDS[need] for need in rule.needs if need != "marksman"]
        return rule.can_affect(unit) and any(
            not unit.profile_of(model).stats or all(need(view, model) for need in needs)
            for model in unit.living
        )

    def may_reach(self, one: InPlay, psykers: Sequence[Unit], reach: int) -> bool:
        return bool(psykers)

    def proviso(self, reach: int) -> str:
        return f'if within {reach}" of your psyker'

    def greenskins_fought(self, form: Form) -> bool:
        return form.whether("melee", "Did any Orks or Gretchin fight hand-to-hand this turn?")

    def crowd(self, form: Form, weirdboy: Unit, rule: Entry) -> Crowd | None:
        rows: dict[Crowd | None, str] = {
            "many_orks": "Over {some} Orks, or any Madboyz",
            "some_orks": "Up to {some} Orks",
            "few_orks": "Up to {few} Orks",
            "gretchin": "Only Gretchin",
            None: "Nobody",
        }
        prompt = (
            f'Who is within {rule.number("within")}" of {bold(weirdboy.name)}? '
            "Leave out those who are hiding or fleeing."
        )
        options = [Option(row or "none", rule.fill(label), row) for row, label in rows.items()]
        field = Choice(f"crowd-{weirdboy.id}", prompt, options)
        if before := self._as_before(form, weirdboy, field):
            return field.read(before)
        return form.choice(field.name, prompt, options)

    def _as_before(self, form: Form, weirdboy: Unit, crowds: Choice[Crowd | None]) -> str:
        """His last crowd, if the player says of all their Weirdboyz that nothing has changed."""
        psykers = self.battle.psykers
        boyz = [u for u in self.battle.present_psykers(weirdboy.side) if psykers[u.id].crowd]
        if weirdboy not in boyz or len(boyz) == 1:
            return ""
        lines = (f"{bold(u.name)}: {crowds.option(psykers[u.id].crowd).label}" for u in boyz)
        prompt = "\n".join((*lines, "Are the crowds near them the same as at the last count?"))
        same = form.whether("same", prompt, "As before", "Count again")
        return psykers[weirdboy.id].crowd if same else ""

    def has_minderz(self, form: Form, warphead: Unit) -> bool:
        if escort := minderz_of(self.battle, warphead):
            return any(model.alive for model in escort)
        prompt = f"Has {bold(warphead.name)} lost all his Minderz?"
        return not form.whether(f"minderz-{warphead.id}", prompt)

    def is_crewman(self, form: Form, target: Unit | None) -> bool:
        if target:
            return target.is_vehicle
        return form.whether("crewman", "Is the victim one of a vehicle's crew?")

    def rebound(self, form: Form, cast: Cast, distance: int) -> Aim | None:
        view, rule, power = self.battle, cards.power(cast.power), self.battle.entry(cast.power)
        side = view.units[cast.caster].side
        on_psykers = "psyker" in rule.target
        candidates = view.present_psykers(side) if on_psykers else view.units_of(side)
        only_psykers = f"{power.title} affects only psykers." if on_psykers else ""
        options: list[Option[Aim | None]] = [
            *(
                Option(f"u{u.id}", u.name, Aim(targets=[u.id]))
                for u in candidates
                if self._may_affect(cast.power, u)
            ),
            Option("other", "Something else on the table", Aim(), why_not=only_psykers),
            Option("none", "Nothing", None),
        ]
        prompt = (
            f'{bold(power.title)} flies {distance}" straight back towards its caster, over any '
            "terrain. What is the first thing in its path that it can affect?"
        )
        return form.choice("struck", prompt, options)

    def commanders_fate(self, form: Form, side: int) -> Fate:
        fates: tuple[Fate, ...] = ("killed", "wounded", "unharmed")
        options = [Option(fate, fate.capitalize(), fate) for fate in fates]
        return form.choice("commander", "What became of the enemy commander?", options)

    def broke_through(self, form: Form, side: int) -> bool:
        return form.whether(
            "through",
            "Is one of your squads above half strength, or one of your undamaged vehicles, "
            "in the enemy's deployment zone?",
        )

    def holds_objective(self, form: Form, side: int, mission: Entry) -> bool:
        prompt = (
            'The objective is {forward}" in from your edge and {from_left}" from your left. '
            'Do you have models within {within}" of it, and no enemy closer?'
        )
        return form.whether("holds", mission.fill(prompt))

    def killed_in_melee(self, form: Form, side: int) -> int:
        return form.number(
            "kills", "How many models did you kill hand-to-hand?", 0, MOST_KILLS, FEW
        )

    def wrecks_near_home(self, form: Form, side: int, reach: int) -> int:
        prompt = f'How many enemy vehicles were destroyed or disabled within {reach}" of your edge?'
        most = self._most_vehicles(enemy_of(side))
        return form.number("wrecks", prompt, 0, most, FEW[: most + 1]) if most else 0

    def _most_vehicles(self, side: int) -> int:
        view = self.battle
        if not all(view.forces[seat.id].listed for seat in view.seats_on(side)):
            return MOST_WRECKS
        return sum(unit.size for unit in view.units_of(side) if unit.is_vehicle)
