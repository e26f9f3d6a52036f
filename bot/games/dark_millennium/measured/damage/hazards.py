"""What lies in wait on the table for models that move: flames, miasma, traps and worse."""

from collections.abc import Iterator, Mapping, Sequence

import shapely

from bot.compendium.entry import Entry
from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.scene import Area, Marker, Point
from bot.engine.state import Seat
from bot.engine.steps import Effect, Question
from bot.engine.wording import bold
from bot.games.dark_millennium.battle import Action, Battle
from bot.games.dark_millennium.measured.damage import areas, psychic
from bot.games.dark_millennium.measured.damage.toll import Hit, Toll
from bot.games.dark_millennium.measured.moves import minderz
from bot.games.dark_millennium.measured.powers import reach
from bot.games.dark_millennium.psychic.casts import InPlay
from bot.tabletop import templates
from bot.tabletop.units import Model

BOOBY_TRAPS, VIRUS = "booby-traps", "virus-outbreak"

# Where each model has been in a move, by its id.
Tracks = Mapping[int, Sequence[Point]]


def touched(battle: Battle, area: Area, tracks: Tracks) -> list[Model]:
    shape, models = templates.shape_of(area), map(battle.model, tracks)
    return [
        model
        for model in models
        if model.alive and shape.distance(shapely.LineString(tracks[model.id])) < model.radius
    ]


def standing_still(models: Sequence[Model]) -> dict[int, Sequence[Point]]:
    return {model.id: [model.at] * 2 for model in models}


def cross(play: Action, tracks: Tracks) -> None:
    """These models have just moved."""
    battle = play.state
    for unit in {battle.model(model).unit for model in tracks}:
        escort = minderz.follow(battle, battle.units[unit])
        tracks = {**tracks, **{minder.id: [left, minder.at] for minder, left in escort}}
    for one in _lurking(battle):
        _enter(play, one, tracks)
    for counter in battle.counters:
        spring(play, counter, tracks)


def in_the_way(battle: Battle, tracks: Tracks) -> Iterator[str]:
    """The name of each that would act on a model that went this way."""
    for one in _lurking(battle):
        if _entering(battle, one, _extent(battle, one), tracks):
            yield battle.title(one.cast.power)
    for counter in battle.counters:
        if _near(battle, counter, tracks):
            yield counter.label


def _lurking(battle: Battle) -> list[InPlay]:
    """A cloud is gone from the table while its bearer rides in a transport."""
    harmful = (one for one in battle.in_play if one.rule.on_touch)
    return [one for one in harmful if one.area or battle.unit_of(battle.bearer(one)).present]


def _entering(battle: Battle, one: InPlay, area: Area, tracks: Tracks) -> list[Model]:
    entered = [model for model in touched(battle, area, tracks) if model.id not in one.inside]
    return reach.touchable(battle, one.cast.power, area.at, entered)


def _enter(play: Action, one: InPlay, tracks: Tracks) -> None:
    battle, toll, bearer = play.state, Toll(play), play.state.bearer(one)
    area = _extent(battle, one)
    if not one.area and bearer.id in tracks:
        # It is the cloud that has moved, over those who stood still.
        area = templates.line(tracks[bearer.id][0], bearer.at, 2 * area.radius)
        tracks = {**standing_still(battle.standing()), **tracks}
    afflict(toll, one, area, _entering(battle, one, area, tracks))
    note_who_is_inside(battle, one)
    toll.report("hazard", f"{bold(battle.title(one.cast.power))} struck." if toll.happened else "")


def _extent(battle: Battle, one: InPlay) -> Area:
    """Its template, or the cloud round its bearer."""
    if one.area:
        return one.area
    bearer = battle.bearer(one)
    return templates.blast(bearer.at, bearer.radius + battle.figure(one.cast.power, "radius"))


def note_who_is_inside(battle: Battle, one: InPlay) -> None:
    if one.rule.on_touch or one.rule.travels:
        covered = templates.under(_extent(battle, one), battle.standing())
        # The edge of one that travels has yet to pass over those that it only touches.
        one.inside = [c.model.id for c in covered if c.over_half or not one.rule.travels]


def afflict(toll: Toll, one: InPlay, area: Area, models: Sequence[Model]) -> None:
    """These have come into a power in play, or it has come over them."""
    if one.rule.on_touch == "hit":
        psychic.deal(toll, one.cast.over(area) if one.area else one.cast, models)
    elif one.rule.on_touch == "ask":
        ask_outcome(toll.play, one.cast.power, models)


def _card_of(battle: Battle, counter: Marker) -> Entry:
    return battle.entry(VIRUS if counter.label == battle.title(VIRUS) else BOOBY_TRAPS)


def _near(battle: Battle, counter: Marker, tracks: Tracks) -> list[Model]:
    radius = _card_of(battle, counter).number("within")
    return touched(battle, templates.blast(counter.at, radius), tracks)


def spring(play: Action, counter: Marker, tracks: Tracks) -> None:
    battle = play.state
    card, near = _card_of(battle, counter), _near(battle, counter, tracks)
    if card.key == VIRUS:
        ask_outcome(play, VIRUS, near)
        return
    toll = Toll(play)
    for model in near:
        if model.alive and toll.test("Sets off a trap on", card.number("trigger"), None):
            marker = templates.blast(model.at, card.number("blast"))
            play.trace(marker)
            hit = Hit(
                kind="hazard",
                strength=card.number("strength"),
                save_modifier=-card.number("save_modifier"),
                is_area=True,
                source=counter.at,
            )
            areas.blast(
                toll, battle.exposed(marker, battle.standing()), hit, card.number("partial")
            )
    toll.report("hazard", f"{bold(card.title)} lay underfoot." if near else "")


def ask_outcome(play: Action, card: str, models: Sequence[Model]) -> None:
    for side in (0, 1):
        if own := [model.id for model in models if play.state.unit_of(model).side == side]:
            play.ask(Outcome(side=side, card=card, models=own))


class Outcome(Question, tag="dm.outcome"):
    """For a card that points at a rule in a book that we do not have."""

    card: str
    models: list[int]

    def task(self, view: Battle) -> str:
        return f"say what {view.title(self.card)} does"

    def answer(self, view: Battle, seat: Seat, form: Form) -> Effect:
        models = [model for model in map(view.model, self.models) if model.alive]
        lost: list[Model] = []
        for unit in dict.fromkeys(model.unit for model in models):
            caught = [model for model in models if model.unit == unit]
            some = f"{len(caught)} of " if view.units[unit].size > 1 else ""
            prompt = (
                f"{bold(view.title(self.card))} reached {some}{bold(view.units[unit].name)}. Roll "
                "for its grenade in the Wargear book. /adjust records any harm short of death.\n"
                "How many models survive?"
            )
            lost += caught[form.number(f"survivors-{unit}", prompt, 0, len(caught)) :]
        if not models:
            form.choice("play", "Nobody that it reached is left.", [Option("pass", "Carry on", 0)])

        def settle(play: Action) -> None:
            toll = Toll(play)
            for model in lost:
                toll.remove(model)
            spared = "" if lost else ", and lost nobody"
            toll.report("outcome", f"{seat.name} rolled for the {view.title(self.card)}{spared}.")

        return settle
