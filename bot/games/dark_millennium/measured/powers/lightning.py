"""Lightning Arc, which jumps on from each model that it kills and each armour that it pierces."""

from functools import partial
from typing import NamedTuple

from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.scene import Arrow
from bot.engine.state import Seat
from bot.engine.steps import Effect, Question
from bot.engine.wording import bold
from bot.games.dark_millennium.army.armoury import Location
from bot.games.dark_millennium.battle import Action, Battle
from bot.games.dark_millennium.measured import modifiers
from bot.games.dark_millennium.measured.damage import harm, psychic, vehicles
from bot.games.dark_millennium.measured.damage.toll import Toll
from bot.games.dark_millennium.measured.powers import reach, victims
from bot.games.dark_millennium.psychic.casts import Cast
from bot.tabletop.geometry import gap, within
from bot.tabletop.units import Model

# Each hit so far: the model's id, and the location if it is a vehicle.
Struck = list[tuple[int, str]]


class Jump(NamedTuple):
    model: Model
    # Another location of the vehicle that was last struck.
    location: Location | None = None


def lightning_arc(toll: Toll, cast: Cast) -> None:
    for victim in victims.of(toll, cast):
        _arc(toll, cast, Jump(victim), [])


def _arc(toll: Toll, cast: Cast, jump: Jump, struck: Struck) -> None:
    """The player is asked where it goes next only if there is more than one kind of victim."""
    battle, hit, victim = toll.battle, psychic.hit_of(toll.battle, cast), jump.model
    if struck and (last := battle.model(struck[-1][0])) is not victim:
        toll.play.trace(Arrow(kind="shot", path=(last.at, victim.at), side=cast.wielder))
    if modifiers.is_vehicle(battle, victim):
        location = jump.location or vehicles.roll_location(toll, victim, hit)
        struck = [*struck, (victim.id, location.name)]
        goes_on = harm.strike_at(toll, victim, location, hit)
    else:
        harm.strike(toll, victim, hit)
        struck, goes_on = [*struck, (victim.id, "")], not victim.alive
    if not goes_on or len(struck) == battle.figure(cast.power, "most_hits"):
        return
    jumps = _jumps(battle, cast, struck)
    if len(jumps) == 1:
        _arc(toll, cast, jumps[0].value, struck)
    elif jumps:
        toll.play.ask(Arc(side=cast.wielder, cast=cast, struck=struck))


def _jumps(battle: Battle, cast: Cast, struck: Struck) -> list[Option[Jump]]:
    """The nearest of each kind in each unit. The nearest of all comes last, as the default."""
    last, spent = battle.model(struck[-1][0]), {model for model, _ in struck}
    if last.alive and not modifiers.is_vehicle(battle, last):
        # A strategy card has saved him meanwhile.
        return []
    near = within([last], battle.standing(cast.against), battle.figure(cast.power, "jump"))
    near = [m for m in reach.touchable(battle, cast.power, last.at, near) if m.id not in spent]
    near.sort(key=partial(gap, last), reverse=True)
    kinds = {(model.unit, model.profile): model for model in near}
    models = [
        Option(f"m{m.id}", battle.name_of(m), Jump(m), battle.ground.length(gap(last, m)))
        for m in near
        if m in kinds.values()
    ]
    locations = battle.datafax(last).locations if last.alive else ()
    return models + [
        Option(f"location-{number}", f"{battle.name_of(last)}: {place.name}", Jump(last, place))
        for number, place in enumerate(locations)
        if (last.id, place.name) not in struck
    ]


class Arc(Question, tag="dm.arc"):
    cast: Cast
    struck: Struck

    def task(self, view: Battle) -> str:
        return "say where the lightning jumps"

    def answer(self, view: Battle, seat: Seat, form: Form) -> Effect:
        title = bold(view.title(self.cast.power))
        stop: Option[Jump | None] = Option("pass", "Nowhere", None)
        options = [stop, *_jumps(view, self.cast, self.struck)]
        jump = form.choice("target", f"Where does {title} jump?", options)

        def arc(play: Action) -> None:
            toll = Toll(play)
            if jump:
                _arc(toll, self.cast, jump, self.struck)
            toll.report("power", f"{title} {'jumped on' if jump else 'went no further'}.")

        return arc
