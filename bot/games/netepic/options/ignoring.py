"""Ignoring close combat. Who may then shoot, and be shot, is in `fire/aiming.py`."""

from bot.games.netepic.battle import Action
from bot.games.netepic.fire.aiming import IGNORING, charging
from bot.games.netepic.records import Mark
from bot.games.netepic.rules import Cue, Rule
from bot.games.netepic.tables import table_of


class IgnoringCloseCombat(Rule, key=IGNORING):
    def at(self, play: Action, cue: Cue) -> None:
        battle = play.state
        if cue.moment == "fired" and cue.unit:
            mover = battle.units.get(cue.foe or 0) if battle.phase == "Movement" else None
            engaged = table_of(battle).engaged(charging(battle, mover))
            for model in sorted(engaged.intersection(cue.models)):
                distracted = Mark(source="firing", model=model, stat="fight dice", times=0)
                battle.mark(battle.units[cue.unit], distracted)
