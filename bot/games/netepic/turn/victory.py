"""Objectives, victory points and the end of the battle."""

from math import ceil, dist

from bot.engine.form import Form
from bot.engine.scene import Marker, Point
from bot.engine.state import Seat, enemy_of
from bot.engine.steps import Effect, Fact
from bot.engine.wording import bold, listed
from bot.games.netepic.battle import Action, Epic
from bot.games.netepic.damage.morale import scores_for_breaking
from bot.games.netepic.modifiers import may
from bot.games.netepic.rules import Modifier, Stage, in_force
from bot.games.netepic.tables import table_of
from bot.tabletop.geometry import point
from bot.tabletop.ground.pieces import nature_of
from bot.tabletop.units import Model

NAMES = ("Alpha", "Bravo", "Cobra", "Delta", "Echo", "Fox", "Gamma", "Hydra", "Ibis", "Jade")
# As shares of the table's width and depth. Each has a twin across the middle.
SITES = ((0.4, 0.5), (0.15, 0.5), (0.33, 0.32), (0.67, 0.32), (0.5, 0.36), (0.1, 0.3), (0.9, 0.3))


class PlaceObjectives(Stage, tag="ne.place-objectives"):
    """The bot makes up the number, in pairs that are the same from either side."""

    def as_usual(self, play: Action) -> None:
        ground = play.state.ground
        wanted, markers = play.state.figure("objectives", "objectives"), list(ground.objectives)
        # A ready-made table has an odd one in its middle, which would leave one without a twin.
        if (wanted - len(markers)) % 2 and len(markers) < wanted:
            markers = [marker for marker in markers if marker.at != ground.middle]

        def is_free(place: Point) -> bool:
            solid = any(nature_of(piece).impassable for piece in ground.terrain_at(place))
            return not solid and all(dist(place, one.at) > ground.cell for one in markers)

        names = (name for name in NAMES if name not in [one.label for one in ground.objectives])
        for across, down in SITES:
            shares = ((across, down), (1 - across, 1 - down))
            pair = [point(x * ground.width, y * ground.depth) for x, y in shares]
            if all(map(is_free, pair)):
                room = pair[: max(0, wanted - len(markers))]
                markers += [Marker(kind="objective", at=at, label=next(names)) for at in room]
        play.state.layout = ground.changed(objectives=tuple(markers))


def claimants(view: Epic) -> list[Model]:
    engaged = table_of(view).engaged()
    return [
        model
        for unit in view.on_table()
        if view.troops[unit.id].order != "fall back" and view.kind(unit) != "flier"
        for model in unit.living
        if model.id not in engaged and may(view, "hold objectives", model)
    ]


class Objectives(Stage, tag="ne.objectives"):
    def as_usual(self, play: Action) -> None:
        play.then(Claim(side=play.state.first))


class Claim(Fact, tag="ne.claim"):
    # The labels of those that are held in some other way.
    apart: tuple[str, ...] = ()

    def task(self, view: Epic) -> str:
        return "say who holds the objectives"

    def answer(self, view: Epic, seat: Seat, form: Form) -> Effect:
        objectives = [one for one in view.ground.objectives if one.label not in self.apart]
        holders = table_of(view).holders(form, objectives, claimants(view))

        def claim(play: Action) -> None:
            for side in (0, 1):
                old = play.state.holders
                if taken := [n for n, whose in holders.items() if whose == side != old.get(n)]:
                    play.announce("objective", f"{view.side_name(side)} took {listed(taken)}.")
            play.state.holders = holders

        return claim


def earnings(view: Epic, side: int) -> list[Modifier]:
    enemies = view.cards_of(enemy_of(side)) if scores_for_breaking(view, side) else ()
    broken = (one.card for one in enemies if one.broken)
    held = (objective.label for objective in view.objectives() if objective.side == side)
    return [
        *(Modifier(f"Broke {card.name}", card.vp) for card in broken),
        *(Modifier(f"Holds {label}", view.figure("objectives", "vp")) for label in held),
        *(one for rule in in_force(view, "points") for one in rule.points(view, side)),
        *[Modifier("Adjusted by the players", view.adjustments[side])]
        * bool(view.adjustments[side]),
    ]


def score(view: Epic, side: int) -> int:
    return sum(one.add for one in earnings(view, side))


def needed(view: Epic) -> int:
    """To win, by the larger army and the encounter level."""
    rule, level = view.entry("victory-points"), view.entry("encounter-level")
    points = max(view.points(0), view.points(1))
    rows = [
        name.removeprefix("size_") for name in rule.figures if name[-1].isdigit() and "size" in name
    ]
    row = next((n for n in rows if points <= rule.number(f"size_{n}")), rows[-1])
    steps = max(0, ceil((points - rule.number(f"size_{row}")) / rule.number("size_step")))
    assert level.chart
    times = float(level.chart.rows[level.number("level") - 1][1])
    return round((rule.number(f"vp_{row}") + steps * rule.number("vp_step")) * times)


def goal(view: Epic) -> str:
    return " ".join(filter(None, (rule.goal(view) for rule in in_force(view, "goal"))))


def standing(view: Epic) -> str:
    return ", ".join(f"{view.side_name(side)} {bold(score(view, side))}" for side in (0, 1))


def finish(play: Action, winner: int | None, why: str) -> None:
    battle = play.state
    result = "A draw" if winner is None else f"{battle.side_name(winner)} won"
    text = f"{bold(result)}: {why}." + f" Victory points: {standing(battle)}." * (not goal(battle))
    table_of(battle).show(play, "verdict", text)
    battle.winner, battle.finished = winner, True
    battle.stack.clear()


def leader(view: Epic) -> int | None:
    north, south = score(view, 0), score(view, 1)
    return None if north == south else int(south > north)


class Verdict(Stage, tag="ne.verdict"):
    def as_usual(self, play: Action) -> None:
        battle, goal, ahead = play.state, needed(play.state), leader(play.state)
        left = [side for side in (0, 1) if battle.alive(side)]
        if len(left) < 2:
            finish(play, left[0] if left else ahead, "an army is no more")
        elif ahead is not None and score(battle, ahead) >= goal:
            finish(play, ahead, f"the goal of {goal} VP is reached")
        elif battle.turn >= battle.figure("victory-points", "last_turn"):
            finish(play, ahead, "the last turn is over")
        else:
            play.announce("score", f"Victory points, of {goal} to win: {standing(battle)}.")
