"""Capture & Hold: two objectives, and nothing else counts."""

from bot.engine.scene import Marker
from bot.engine.wording import bold
from bot.games.netepic.battle import Action, Epic
from bot.games.netepic.missions.scenario import Scenario, end_after, last_turn
from bot.games.netepic.missions.staging import FOOT
from bot.games.netepic.turn import victory
from bot.tabletop.geometry import point

# Of the table's width: the most that they lie apart on a small one.
WIDEST = 0.75


class CaptureAndHold(Scenario, key="capture-and-hold"):
    has_roles = counts_losses = False

    def goal(self, view: Epic) -> str:
        return "Hold both objectives at the end to win. Victory points do not count."

    def lay_out(self, play: Action) -> None:
        battle, ground = play.state, play.state.ground
        apart = min(FOOT * battle.figure(self.key, "min_gap"), WIDEST * ground.width)
        objectives = tuple(
            Marker(kind="objective", at=point(ground.middle.x + x, ground.middle.y), label=name)
            for name, x in zip(victory.NAMES, (-apart / 2, apart / 2), strict=False)
        )
        battle.layout = ground.changed(objectives=objectives)
        end_after(battle, play.roll_figure(self.key, "turns"))
        play.announce("scenario", f"The battle lasts {bold(last_turn(battle))} turns.")

    def judge(self, play: Action) -> None:
        battle = play.state
        sides = {objective.side for objective in battle.objectives()}
        if battle.turn < last_turn(battle):
            play.announce("score", f"The battle ends after turn {last_turn(battle)}.")
        elif len(sides) == 1 and None not in sides:
            victory.finish(play, sides.pop(), "both objectives are held")
        else:
            victory.finish(play, None, "nobody holds both objectives")
