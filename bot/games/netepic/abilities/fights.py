"""Abilities in close combat."""

from dataclasses import replace
from operator import itemgetter

from bot.engine.form import Form
from bot.engine.state import Seat
from bot.engine.steps import Effect, Question
from bot.engine.wording import bold
from bot.games.netepic.abilities.gifts import Gives
from bot.games.netepic.abilities.holding import Held, bearers, borne, has, tags
from bot.games.netepic.battle import Action, Epic
from bot.games.netepic.damage.harm import Hit, Toll
from bot.games.netepic.fire.shots import SIX
from bot.games.netepic.flags import flag, flagged
from bot.games.netepic.records import Deed
from bot.games.netepic.rules import Case, Cue, Rule
from bot.games.netepic.tables import table_of
from bot.games.netepic.turn.close_combat import Throw
from bot.tabletop.geometry import along
from bot.tabletop.units import Model

BREAKING_OFF, REROLLED = "breaking off", "reroll used"
# A die above this is likely to come down, and any other to go up.
MIDDLING = 3


class Fights(Rule, key="close-combat"):
    def forbids(self, view: Epic, deed: Deed, case: Case) -> str:
        if deed == "gang up" and case.foe_model and has(view, "never outnumbered", case.foe_model):
            return f"{view.name_of(case.foe_model)} is never outnumbered."
        return ""

    def clash(self, toll: Toll, own: Throw, theirs: Throw) -> None:
        """Rerolls are used where they are likely to help."""
        view, model = toll.battle, own.model
        unit = view.units[model.unit]

        def needs(gives: Gives) -> Held | None:
            return has(view, gives, model) if own.total <= theirs.total else None

        _reroll(toll, needs("reroll"), own)
        elite = None if flagged(view, unit, REROLLED) else needs("elite")
        if _reroll(toll, elite, own, behind=theirs.total - own.total):
            flag(view, unit, REROLLED)
        spoiler = None if flagged(view, unit, REROLLED, model.id) else needs("spoil")
        if _reroll(toll, spoiler, theirs, high=True, behind=theirs.total - own.total):
            flag(view, unit, REROLLED, lasting=True, model=model.id)

    def suffers(self, toll: Toll, hit: Hit, model: Model) -> bool:
        view, winner = toll.battle, hit.source
        if hit.kind != "fight" or not (winner and hit.margin):
            return False
        if borne(view, winner, "breaks off") and flagged(
            view, view.units[winner.unit], BREAKING_OFF
        ):
            toll.note(f"{view.name_of(winner)} broke off.")
            _slip_away(view, winner, model)
            return True
        avenger = has(view, "retribution", model)
        for _ in range(_wounds(toll, winner, model, hit.margin)):
            if model.alive:
                toll.wound(replace(hit, margin=0), model)
        if avenger and not model.alive:
            toll.note(f"{avenger.title}: {view.name_of(winner)} fell too.")
            toll.remove(winner)
        return True

    def at(self, play: Action, cue: Cue) -> None:
        battle = play.state
        if cue.moment == "close combat":
            for one in bearers(battle, "breaks off"):
                if one.bearer.id in table_of(battle).engaged():
                    play.then(
                        BreakOff(side=battle.units[one.bearer.unit].side, model=one.bearer.id)
                    )


def _reroll(
    toll: Toll, one: Held | None, throw: Throw, *, high: bool = False, behind: int = 0
) -> bool:
    """Its lowest dice, or its highest, as many as allowed, if they can make up so much."""
    if not one:
        return False
    worst = sorted(enumerate(throw.dice), key=itemgetter(1), reverse=high)[: one.amount]
    chosen = [place for place, face in worst if (face > MIDDLING) == high]
    if sum(abs((1 if high else SIX) - throw.dice[place]) for place in chosen) < behind:
        return False
    for place in chosen:
        throw.again(toll, place, one.title)
    return bool(chosen)


def _wounds(toll: Toll, winner: Model, loser: Model, margin: int) -> int:
    view, wounds = toll.battle, 1
    if (one := has(view, "manglers", winner)) and "titan" in tags(view, loser):
        wounds = margin
    elif loser.wounds > 1 and (one := has(view, "combat wounds", winner)):
        wounds = toll.play.roll_figure(
            one.entry.key, "combat_wounds", by=view.units[winner.unit].side
        )
    if one and wounds > 1:
        toll.note(f"{one.title}: {wounds} hits.")
    return wounds


def _slip_away(battle: Epic, model: Model, foe: Model) -> None:
    battle.part([model])
    if battle.measured:
        apart = battle.coherency(battle.units[model.unit])
        away = along(model.at, foe.at, -apart)
        battle.march([model], [away], apart).apply([model])


class BreakOff(Question, tag="ne.break-off"):
    model: int

    def task(self, view: Epic) -> str:
        return f"say whether {view.name_of(view.model(self.model))} breaks off"

    def answer(self, view: Epic, seat: Seat, form: Form) -> Effect:
        model = view.model(self.model)
        prompt = f"If {bold(view.name_of(model))} wins, does he leave the fight, or strike?"
        if form.whether("play", prompt, "Break off", "Strike"):
            return lambda play: flag(play.state, view.units[model.unit], BREAKING_OFF)
        return lambda play: None
