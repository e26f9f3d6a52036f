"""Marine chapters with rules of their own: the Cursed Founding and the Grey Knights."""

from collections.abc import Callable

from bot.engine.state import enemy_of
from bot.engine.steps import Step
from bot.engine.wording import bold
from bot.games.netepic.abilities.reminders import remind
from bot.games.netepic.armies.cards import Stand
from bot.games.netepic.battle import Action, Epic
from bot.games.netepic.damage import morale
from bot.games.netepic.muster import mustering
from bot.games.netepic.records import Fielded
from bot.games.netepic.rules import Cue, Rule

CURSED, KNIGHTS, ASSAULT = "cursed-founding", "grey-knights", "daemonic-sustained-assault"


def _cards_of(view: Epic, chapter: str) -> list[Fielded]:
    return [one for one in view.fielded.values() if one.card.faction == view.title(chapter)]


def _gift(cards: list[Fielded], suits: Callable[[Stand], bool], *abilities: str) -> None:
    for fielded in cards:
        fielded.card = fielded.card.remade(
            lambda one: one.gifted(*abilities) if suits(one) else one
        )


def _is_marine(stand: Stand) -> bool:
    return stand.kind == "infantry" and not stand.has("robot")


class CursedFounding(Rule, key=CURSED):
    def at(self, play: Action, cue: Cue) -> None:
        cards = _cards_of(play.state, CURSED) if cue.moment == "battle" else []
        for seat in map(play.state.seat, dict.fromkeys(fielded.seat for fielded in cards)):
            for sort in ("positive", "negative"):
                die, mutation = play.roll_figure(CURSED, "dice"), "none"
                if die >= play.state.figure(CURSED, f"{sort}_on"):
                    table = play.state.entry(f"{sort}-mutations").table
                    assert table
                    key = table.row(play.total(table.dice)).entry
                    _gift([one for one in cards if one.seat == seat.id], _is_marine, key)
                    entry = play.state.entry(key)
                    mutation = (
                        f"{bold(entry.title)}. {entry.fill(entry.text).partition('. ')[2][:-1]}"
                    )
                play.announce(
                    "mutation", f"{seat.name} rolled {die} for a {sort} mutation: {mutation}."
                )


class GreyKnights(Rule, key=KNIGHTS):
    def objection(self, view: Epic) -> str:
        for fielded in _cards_of(view, KNIGHTS):
            if all(foe.card.race != "Chaos" for foe in view.cards_of(enemy_of(fielded.side))):
                return "Grey Knights fight only against Chaos. Change one of the armies."
        return ""

    def at(self, play: Action, cue: Cue) -> None:
        battle = play.state
        if cue.moment == "battle" and (knights := _cards_of(battle, KNIGHTS)):
            _gift(knights, _is_marine, KNIGHTS, "daemon-hunter")
            chaos = enemy_of(knights[0].side)
            if not battle.agreed(ASSAULT):
                _gift(battle.cards_of(chaos), lambda stand: stand.is_daemon, "regeneration")
            remind(play, "strong-daemons", chaos)


class SustainedAssault(Rule, key=ASSAULT):
    def at(self, play: Action, cue: Cue) -> None:
        if cue.moment == "end phase" and _cards_of(play.state, KNIGHTS):
            for number, fielded in play.state.fielded.items():
                if fielded.broken and all(stand.is_daemon for stand in fielded.card.stands):
                    play.then(Waver(card=number))


class Waver(Step, tag="ne.waver"):
    """Broken daemons fade if they fail a test, and a fresh card of them waits to come on."""

    card: int

    def run(self, play: Action) -> None:
        battle, fielded = play.state, play.state.fielded[self.card]
        if self.card in battle.feats.replaced:
            return
        units = [battle.units[number] for number in fielded.units]
        for unit in (unit for unit in units if unit.alive):
            passed, roll = morale.passes(play, unit)
            if not passed:
                morale.rout(play, unit, f"Sustained Assault: {roll}")
        if not any(unit.alive for unit in units):
            battle.feats.replaced.append(self.card)
            again = fielded.card.model_copy(update={"cost": 0})
            for fresh in mustering.field_card(battle, battle.seat(fielded.seat), again).units:
                battle.hold_back(battle.units[fresh])
            play.announce("summoned", f"Fresh {bold(fielded.card.name)} wait to come on.")
