"""What a whole world does to a battle, and what its roads and landing pads do."""

from collections.abc import Iterator

from bot.engine.state import enemy_of
from bot.engine.wording import bold
from bot.games.netepic.armies.cards import Weapon
from bot.games.netepic.battle import Action, Epic
from bot.games.netepic.fire.barrages import Barrage, needed_for, radius
from bot.games.netepic.moves import straying
from bot.games.netepic.records import Mark, Stat
from bot.games.netepic.rules import Case, Cue, Modifier, Rule
from bot.games.netepic.tables import table_of
from bot.tabletop.survey import pieces_of
from bot.tabletop.units import Unit

HALF = 0.5
RAIN, DUST = "very heavy rain", "dust cloud"


def _is_on(view: Epic, unit: Unit, key: str) -> bool:
    pieces = pieces_of(view.ground, key)
    return bool(pieces) and table_of(view).stands_on(unit, pieces)


class Roads(Rule, key="road"):
    def modifiers(self, view: Epic, stat: Stat, case: Case) -> Iterator[Modifier]:
        mover = case.unit if stat == "move" else None
        if mover and _is_on(view, mover, self.key) and not view.is_aloft(mover.living):
            yield Modifier("road", view.figure(self.key, "bonus"))


class LandingPads(Rule, key="landing-pad"):
    def modifiers(self, view: Epic, stat: Stat, case: Case) -> Iterator[Modifier]:
        flier = case.unit if stat == "boarding" else None
        if flier and view.kind(flier) == "flier" and _is_on(view, flier, self.key):
            yield Modifier("landing pad", view.figure(self.key, "move_saved"))


class Firestorm(Rule, key="firestorm"):
    def modifiers(self, view: Epic, stat: Stat, case: Case) -> Iterator[Modifier]:
        if stat == "morale" and pieces_of(view.ground, self.key):
            yield Modifier("firestorm", -view.figure(self.key, "morale_penalty"))


class AshClouds(Rule, key="ash-clouds"):
    def at(self, play: Action, cue: Cue) -> None:
        battle = play.state
        if cue.moment == "movement" and pieces_of(battle.ground, self.key):
            for unit in battle.on_table():
                if battle.kind(unit) == "flier":
                    self._blind(play, unit)

    def _blind(self, play: Action, unit: Unit) -> None:
        battle, die = play.state, play.roll_figure(self.key, "dice", by=unit.side, wants="low")
        rolled = f"Ash clouds: {bold(unit.name)} rolled {die}"
        if die < battle.figure(self.key, "affected_on"):
            play.announce("hazard", f"{rolled}, and flies freely.")
            return
        distance = battle.stands(unit)[0].move * HALF
        battle.mark(unit, Mark(source="ash clouds", bans=("move",)))
        flies = f"{rolled}, flies {battle.ground.length(distance)} straight on"
        play.announce("hazard", f"{flies}, and no further.")
        straying.carry(play, unit, unit.facing, distance, lost=True)


class DeathWorld(Rule, key="death-world-weather"):
    def at(self, play: Action, cue: Cue) -> None:
        battle, table = play.state, play.state.entry(self.key).table
        if cue.moment != "turn" or battle.ground.entry != "netepic/death-world-generator":
            return
        assert table
        row = table.row(die := play.d6())
        effect = battle.entry(self.key).fill(row.text)
        play.announce("weather", f"Death World weather {die}: {bold(row.title)}. {effect}")
        for unit in battle.alive():
            is_mired = battle.kind(unit) != "titan" and not battle.is_aloft(unit.living)
            match row.title:
                case "Very, very heavy rain" if is_mired:
                    battle.mark(unit, Mark(source=RAIN, stat="move", times=HALF))
                case "Dust Cloud":
                    dust = Mark(source=DUST, stat="range", times=HALF, bans=("aim barrages",))
                    battle.mark(unit, dust)
                case "Meteor Storm" if unit.present:
                    self._meteors(play, unit)

    def _meteors(self, play: Action, unit: Unit) -> None:
        battle, entry = play.state, play.state.entry(self.key)
        die = play.roll_figure(self.key, "meteor_dice", by=unit.side, wants="low")
        if die >= entry.number("meteor_on"):
            points, tsm = entry.number("barrage_points"), entry.number("tsm")
            rocks = Weapon(
                name="Meteors",
                range=1,
                barrage=points,
                to_hit=needed_for(battle, points),
                tsm=tsm,
                traits=("destroys buildings",),
            )
            at = table_of(battle).thickest(unit.living, radius(battle))
            play.then(Barrage(side=enemy_of(unit.side), weapon=rocks, target=unit.id, at=at))

    def notes(self, view: Epic) -> Iterator[str]:
        return (weather.capitalize() for weather in _weather(view))


def _weather(view: Epic) -> list[str]:
    sources = {mark.source for troops in view.troops.values() for mark in troops.marks}
    return [weather for weather in (RAIN, DUST) if weather in sources]
