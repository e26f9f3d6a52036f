"""What models do by themselves, as their side's turn begins and ends."""

from bot.engine.scene import Square
from bot.engine.steps import Step
from bot.engine.wording import bold
from bot.games.space_hulk.actions.common import can_watch, set_overwatch
from bot.games.space_hulk.combat.harm import remove
from bot.games.space_hulk.combat.overwatch import Overwatch
from bot.games.space_hulk.hulk import Deed, Game, Hulk, Model
from bot.games.space_hulk.maps.compass import HALF, apart, beside, turned
from bot.games.space_hulk.moves.walking import Advance
from bot.games.space_hulk.points import own_points
from bot.games.space_hulk.unseen.blips import Spot
from bot.games.space_hulk.unseen.sight import sees


def refresh(hulk: Hulk, model: Model) -> None:
    bored = model.has("restless") and model.stance == "overwatch" and not model.watch_shots
    model.start_afresh()
    if bored:
        model.flags.append("bored")
    hated = model.profile.unit.hates
    foes = hulk.foes(model) if hated and model.at else []
    roused = any(hated and foe.has(hated) and sees(hulk, model, foe.square) for foe in foes)
    avenging = model.has("vengeful") and model.mourns
    model.extra_ap = hulk.stat(model, "bonus_ap") if roused or avenging else 0


def quarry(hulk: Hulk, hunter: Model) -> Model | None:
    if "Capture" not in hunter.profile.costs:
        return None
    return next((friend for friend in hulk.friends(hunter) if friend.has("fugitive")), None)


def _pursuit(hulk: Hulk, hunter: Model) -> list[Step]:
    prey = quarry(hulk, hunter)
    if not prey or not (sees(hulk, hunter, prey.square) or apart(hunter.square, prey.square) == 1):
        return []
    seize = Capture(model=hunter.id)
    return [seize, Advance(model=hunter.id, goal=prey.square), seize, Rest(model=hunter.id)]


def sudden_urges(hulk: Hulk, side: int) -> list[Step]:
    """A chase begins in mid-turn too, but waits for another model's activation to end."""
    active = hulk.models.get(hulk.active or 0)
    free = [active] if active and own_points(hulk, active) else hulk.aboard(side)
    return [step for model in free if model.at and not model.done for step in _pursuit(hulk, model)]


def opening_urges(hulk: Hulk, side: int) -> list[Step]:
    steps: list[Step] = []
    for model in hulk.aboard(side):
        steps += _pursuit(hulk, model)
        if prey := quarry(hulk, model):
            steps += [Flee(model=prey.id, hunter=model.id), Rest(model=prey.id)]
        if model.has("vigil") and model.mourns and not model.stands_vigil():
            steps.append(Advance(model=model.id, goal=model.mourns))
    return steps


def closing_urges(hulk: Hulk, side: int) -> list[Step]:
    steps: list[Step] = []
    for model in hulk.aboard(side):
        steps += _pursuit(hulk, model)
        if model.has("ive-got-your-back"):
            steps.append(Cover(model=model.id))
    return [*steps, *_following(hulk, side)]


def _following(hulk: Hulk, side: int) -> list[Step]:
    """The drones nearest their places go first, so that none blocks another."""
    places = [(model, place) for model in hulk.aboard(side) if (place := _heel(hulk, model))]
    places.sort(key=lambda pair: hulk.steps_to(pair[1])[pair[0].square])
    return [Advance(model=drone.id, goal=place) for drone, place in places]


def _heel(hulk: Hulk, model: Model) -> Square | None:
    """The square behind whoever a drone follows."""
    suit = hulk.models.get(model.fixed_on or 0) if model.has("drone") or model.hidden else None
    if not suit and model.has("shield"):
        suit = next((ward for ward in hulk.friends(model) if ward.has("shielded")), None)
    if not suit or not suit.at:
        return None
    rear = beside(suit.at, turned(suit.facing, HALF))
    return rear if rear in hulk.deck.floor and rear not in hulk.wrecked else suit.at


class Rest(Deed, tag="sh.rest"):
    def do(self, play: Game, model: Model) -> None:
        model.done = True


class Flee(Deed, tag="sh.flee"):
    hunter: int

    def do(self, play: Game, model: Model) -> None:
        if hunter := play.state.models.get(self.hunter):
            play.then(Advance(model=model.id, goal=hunter.square, away=True))


class Capture(Deed, tag="sh.capture"):
    def do(self, play: Game, model: Model) -> None:
        hulk = play.state
        prey, cost = quarry(hulk, model), model.profile.costs["Capture"]
        if prey and apart(model.square, prey.square) == 1 and own_points(hulk, model) >= cost:
            remove(hulk, prey)
            remove(hulk, model)
            play.announce(
                "captured", f"{model.name} {bold('captures')} {prey.name}: both are gone."
            )
            play.then(Spot(), Overwatch())


class Cover(Deed, tag="sh.cover"):
    """Free overwatch: back to back with a partner, or beside the partner's body."""

    def do(self, play: Game, model: Model) -> None:
        back = turned(model.facing, HALF)
        paired = any(
            friend.has("ive-got-your-back")
            and (friend.at, friend.facing) == (beside(model.square, back), back)
            for friend in play.state.friends(model)
        )
        if vigil := model.stands_vigil():
            model.holding = ""
        if (paired or vigil) and can_watch(play.state, model):
            set_overwatch(play, model)
