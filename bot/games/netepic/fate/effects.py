"""What a fate card does once it is played."""

from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.scene import Point
from bot.engine.steps import Step
from bot.engine.wording import bold
from bot.games.netepic.abilities.powers import Casting
from bot.games.netepic.battle import Action, Epic
from bot.games.netepic.damage.harm import Toll
from bot.games.netepic.fate.cards import (
    BLAST,
    BREAKDOWN,
    CONFUSED,
    COUNTER,
    LINE,
    MARCH,
    ORBITAL,
    STRATEGY,
    in_sight,
    targets,
)
from bot.games.netepic.flags import flag
from bot.games.netepic.moves import strides
from bot.games.netepic.records import Mark
from bot.games.netepic.remembered import Strike
from bot.games.netepic.tables import table_of
from bot.games.netepic.tables.table import Sighting
from bot.games.netepic.turn import orders
from bot.tabletop.units import Model, Unit


class Fated(Step, tag="ne.fated"):
    """A card that has been played."""

    side: int
    card: str
    unit: int | None = None
    # The victim of a Psychic Blast, and its psyker.
    models: tuple[int, ...] = ()
    at: Point | None = None
    how: str = ""

    @classmethod
    def ask(cls, view: Epic, form: Form, side: int, card: str) -> "Fated":
        played = cls(side=side, card=card)
        if card == STRATEGY:
            return played
        options = [u.option(view.seat(u.seat).name) for u in targets(view, side, card)]
        prompt = f"{bold(view.title(card))}: on whom?"
        if card == BLAST:
            reach = view.ground.length(view.figure(BLAST, "range"))
            prompt += f" A psyker of yours must have it in sight, within {reach}."
        if card == ORBITAL:
            prompt += " It lands when the Movement Phase ends."
            aim = table_of(view).aim(form, "target", prompt, options, side)
        else:
            aim = form.choice("target", prompt, options)
        if not isinstance(aim, Unit):
            return played.model_copy(update={"at": aim})
        return played.model_copy(update={"unit": aim.id, **_details(view, form, side, card, aim)})

    def run(self, play: Action) -> None:
        battle, title = play.state, play.state.title(self.card)
        if self.card == STRATEGY:
            battle.fate.strategist = self.side
        elif self.card == ORBITAL:
            battle.fate.strike = Strike(side=self.side, target=self.unit, at=self.at)
        elif not (unit := battle.units[self.unit or 0]).alive:
            return
        elif self.card == BLAST:
            _blast(play, *map(battle.model, self.models))
        elif self.card == CONFUSED:
            _confuse(play, unit, int(self.how))
        elif self.card == BREAKDOWN:
            battle.mark(unit, Mark(source=title, bans=("move",)))
        elif self.card == MARCH and battle.troops[unit.id].activated:
            march_on(play, unit)
        elif self.how == "fighting":
            again = battle.figure(COUNTER, "fight_reroll")
            battle.mark(unit, Mark(source=f"{title}, to fight", stat="fight re-roll", add=again))
        else:
            flag(battle, unit, title)


def _details(view: Epic, form: Form, side: int, card: str, unit: Unit) -> dict[str, object]:
    if card == COUNTER:
        shoots = form.whether("how", "What does it roll again?", "Shooting", "Close combat")
        return {"how": "shooting" if shoots else "fighting"}
    if card == CONFUSED:
        sooner = form.whether("how", "Which way?", "Towards First Fire", "Towards Charge")
        return {"how": "1" if sooner else "-1"}
    if card == BLAST:
        pairs = {m.profile: (m, by) for m, by in in_sight(view, side)[::-1] if m.unit == unit.id}
        options = [
            Option(f"m{m.id}", view.stand(m).name, (m.id, by.id)) for m, by in pairs.values()
        ]
        return {
            "models": form.choice("how", "Which?", options) if options[1:] else options[0].value
        }
    return {}


def _blast(play: Action, victim: Model, psyker: Model) -> None:
    battle = play.state
    heading = f"{bold(battle.name_of(psyker))} blasted {bold(battle.name_of(victim))}."
    toll = Toll(play, heading, battle.units[psyker.unit])
    casting = Casting(toll, battle.entry(BLAST), psyker, [Sighting(victim)])
    if victim.alive and casting.strikes(victim):
        toll.strike(casting.hit, victim)
    toll.close()


def _confuse(play: Action, unit: Unit, step: int) -> None:
    if (given := orders.reveal(play, unit)) not in LINE:
        play.announce("fate", f"{strides.on_orders(play.state, unit)} is not confused.")
        return
    taken = LINE[1 + step] if given == "advance" else "advance"
    orders.impose(play.state, unit, taken)
    mistake = f"its {orders.named(given)} orders for {bold(orders.named(taken))}"
    play.announce("fate", f"{bold(unit.name)} mistook {mistake}.")


def march_on(play: Action, unit: Unit) -> None:
    distance = play.state.figure(MARCH, "move_bonus")
    play.then(strides.MoveOn(side=unit.side, unit=unit.id, distance=distance))
