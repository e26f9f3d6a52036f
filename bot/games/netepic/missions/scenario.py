"""What the scenarios share."""

from collections.abc import Iterator
from typing import ClassVar

from bot.engine.events import Section
from bot.engine.state import enemy_of
from bot.engine.wording import bold, listed
from bot.games.netepic.battle import Action, Epic
from bot.games.netepic.missions.forces import flies, ground_the_rest, leave_out
from bot.games.netepic.records import Deed
from bot.games.netepic.rules import Case, Rule, Stage
from bot.games.netepic.turn import victory


class Scenario(Rule):
    # Whether one side defends, whether fliers are left out, and whether broken cards score.
    has_roles: ClassVar[bool] = True
    grounded: ClassVar[bool] = False
    counts_losses: ClassVar[bool] = True

    def lay_out(self, play: Action) -> None:
        """The terrain, the zones and the objectives."""
        victory.PlaceObjectives().as_usual(play)

    def judge(self, play: Action) -> None:
        victory.Verdict().as_usual(play)

    def objection(self, view: Epic) -> str:
        if empty := [view.side_name(side) for side in (0, 1) if not self.cards(view, side)]:
            return f"{view.title(self.key)} has no fliers, which leaves {listed(empty)} no army."
        return ""

    def forbids(self, view: Epic, deed: Deed, case: Case) -> str:
        is_barred = deed == "score for breaking" and not self.counts_losses
        return "Losses give no victory points in this scenario." * is_barred

    def cards(self, view: Epic, side: int) -> list[int]:
        """Those that can take part."""
        return [
            number
            for number, one in view.fielded.items()
            if one.side == side and not (self.grounded and all(map(flies, one.card.stands)))
        ]

    def replaces(self, play: Action, stage: Stage) -> bool:
        battle = play.state
        if isinstance(stage, victory.PlaceObjectives):
            [brief] = self.mission(battle)
            # On their own table it is the players who set it up.
            lines = self._roles(battle) if battle.measured else brief.lines
            play.announce("scenario", "\n".join((bold(brief.title), *lines)))
            leave_out(play, {*battle.fielded} - {*self.cards(battle, 0), *self.cards(battle, 1)})
            if self.grounded:
                ground_the_rest(play)
            self.lay_out(play)
        elif isinstance(stage, victory.Verdict):
            self.judge(play)
        return isinstance(stage, victory.PlaceObjectives | victory.Verdict)

    def _roles(self, view: Epic) -> list[str]:
        return [f"{view.side_name(view.mission.defender)} defends."] * self.has_roles

    def mission(self, view: Epic) -> Iterator[Section]:
        entry = view.entry(self.key)
        yield Section(title=entry.title, lines=[*self._roles(view), entry.fill(entry.text)])


def attacker(view: Epic) -> int:
    return enemy_of(view.mission.defender)


def last_turn(view: Epic) -> int:
    return view.figure("victory-points", "last_turn")


def end_after(battle: Epic, turns: int) -> None:
    battle.settings.setdefault("victory-points", {})["last_turn"] = turns


def is_over(view: Epic) -> bool:
    return view.turn >= last_turn(view) or not (view.alive(0) and view.alive(1))
