"""The facts of the table that only this game needs."""

from typing import Literal, Protocol

from bot.compendium.entry import Entry
from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.wording import bold
from bot.tabletop.table import OwnTable, Table
from bot.tabletop.units import Unit

Fate = Literal["unharmed", "wounded", "killed"]
# The rows of the Waaagh! power table, by the names of their figures.
Crowd = Literal["gretchin", "few_orks", "some_orks", "many_orks"]

MOST_KILLS = 500
MOST_WRECKS = 19


class BattleTable(Table, Protocol):
    def greenskins_fought(self, form: Form) -> bool: ...

    def crowd(self, form: Form, weirdboy: Unit, rule: Entry) -> Crowd | None: ...

    def has_minderz(self, form: Form, warphead: Unit) -> bool: ...

    def resists(self, form: Form, power: Entry, victim: str) -> bool: ...

    def is_crewman(self, form: Form, target: Unit | None) -> bool: ...

    def struck_by_rebound(
        self, form: Form, power: Entry, candidates: list[Unit], distance: int
    ) -> list[Unit] | None:
        """What a reflected power meets: None if it falls short, no unit if that is unlisted."""

    def commanders_fate(self, form: Form) -> Fate: ...

    def broke_through(self, form: Form) -> bool: ...

    def holds_objective(self, form: Form, mission: Entry) -> bool: ...

    def killed_in_melee(self, form: Form) -> int: ...

    def wrecks_near_home(self, form: Form, reach: int) -> int: ...


class OwnBattleTable(OwnTable):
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
        return form.choice(f"crowd-{weirdboy.id}", prompt, options)

    def has_minderz(self, form: Form, warphead: Unit) -> bool:
        prompt = f"Has {bold(warphead.name)} lost all his Minderz?"
        return not form.whether(f"minderz-{warphead.id}", prompt)

    def resists(self, form: Form, power: Entry, victim: str) -> bool:
        prompt = f"Take the test for {bold(power.title)}. Did {victim} pass it?"
        return form.whether("resisted", prompt, "Passed", "Failed")

    def is_crewman(self, form: Form, target: Unit | None) -> bool:
        if target:
            return target.is_vehicle
        return form.whether("crewman", "Is the victim one of a vehicle's crew?")

    def struck_by_rebound(
        self, form: Form, power: Entry, candidates: list[Unit], distance: int
    ) -> list[Unit] | None:
        options: list[Option[list[Unit] | None]] = [
            *(Option(f"u{unit.id}", unit.name, [unit]) for unit in candidates),
            Option("other", "Something else on the table", []),
            Option("none", "Nothing", None),
        ]
        prompt = (
            f'{bold(power.title)} flies {distance}" straight back towards its caster, over any '
            "terrain. What is the first thing in its path that it can affect?"
        )
        return form.choice("struck", prompt, options)

    def commanders_fate(self, form: Form) -> Fate:
        fates: tuple[Fate, ...] = ("killed", "wounded", "unharmed")
        options = [Option(fate, fate.capitalize(), fate) for fate in fates]
        return form.choice("commander", "What became of the enemy commander?", options)

    def broke_through(self, form: Form) -> bool:
        return form.whether(
            "through",
            "Is one of your squads above half strength, or one of your undamaged vehicles, "
            "in the enemy's deployment zone?",
        )

    def holds_objective(self, form: Form, mission: Entry) -> bool:
        prompt = (
            'The objective is {forward}" in from your edge and {from_left}" from your left. '
            'Do you have models within {within}" of it, and no enemy closer?'
        )
        return form.whether("holds", mission.fill(prompt))

    def killed_in_melee(self, form: Form) -> int:
        return form.number("kills", "How many models did you kill hand-to-hand?", 0, MOST_KILLS)

    def wrecks_near_home(self, form: Form, reach: int) -> int:
        prompt = f'How many enemy vehicles were destroyed or disabled within {reach}" of your edge?'
        return form.number("wrecks", prompt, 0, MOST_WRECKS)
