"""Perils of the Warp."""

from bot.editions.attacks.toll import Toll
from bot.editions.rules import throws
from bot.editions.rules.modifiers import Modifier
from bot.engine.events import EVERYONE
from bot.engine.steps import Step
from bot.engine.wording import bold
from bot.games.house_rules import morale
from bot.games.house_rules.battle import SURGE, Action
from bot.games.house_rules.fire.blasts import burst
from bot.games.house_rules.psychic.pools import psyker_in
from bot.games.house_rules.psychic.powers import known
from bot.games.house_rules.tokens import characters
from bot.tabletop.units import Model, Unit

PERILS = "perils-of-the-warp"
TESTED = ("Dragged into the Warp", "Empyric Feedback", "Warp Surge")


class Perils(Step, tag="hr.perils"):
    unit: int

    def run(self, play: Action) -> None:
        battle, unit, toll = play.state, play.state.units[self.unit], Toll(play)
        rule, psyker = battle.entry(PERILS), psyker_in(battle, unit)
        if not psyker:
            return
        assert rule.table
        row = rule.table.row(face := throws.roll(play, 1, unit.side)[0])
        if row.title == "Power Drain":
            _drain(toll, play)
        if characters.leadership(battle, unit):
            _suffer(toll, play, unit, psyker, row.title)
        else:
            toll.say(f"His profile is not listed, so this is yours to apply. {rule.fill(row.text)}")
        toll.close(
            "perils", f"⚡ Perils for {bold(unit.name)}, with a roll of {face}: {bold(row.title)}."
        )


def _drain(toll: Toll, play: Action) -> None:
    dice = play.roll_figure(PERILS, "drain")
    for pools in play.state.pools:
        pools.shrink(dice)
    toll.say(f"Every pool loses {dice}.")


def _suffer(toll: Toll, play: Action, unit: Unit, psyker: Model, result: str) -> None:
    battle, rule = play.state, play.state.entry(PERILS)
    passed, dice = morale.check(play, unit) if result in TESTED else morale.Result(False, "")
    if dice:
        toll.say(f"Leadership test {'passed' if passed else 'failed'}: {dice}.")
    match result, passed:
        case "Dragged into the Warp", False:
            squad = characters.squad_of(battle, unit) or unit
            toll.slay(psyker)
            hits = play.roll_figure(PERILS, "hits") if squad.alive else 0
            burst(toll, psyker, squad, hits, rule.number("strength"), rule.number("ap"))
        case "Empyric Feedback", True:
            pass
        case "Warp Surge", True:
            ward = Modifier(source="Warp Surge", at_most=rule.number("invulnerable_save"))
            battle.mark(unit, SURGE, "Warp Surge", model=psyker.id, modifiers={"Inv": ward})
            toll.say(f"{ward.at_most:g}+ invulnerable save, Fleshbane, Armourbane and Smash.")
        case _:
            toll.wound(psyker, rule.number("wounds"))
    if result == "Mental Purge" and (names := [power.name for power in known(battle, unit)]):
        battle.lose(unit, lost := play.pick(names, EVERYONE))
        toll.say(f"{lost} is lost for the game.")
