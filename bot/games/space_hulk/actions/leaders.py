"""Actions by which one model commands another."""

from functools import partial

from bot.engine.wording import bold
from bot.games.space_hulk.actions.action import Action, Offers
from bot.games.space_hulk.actions.common import can_watch, set_overwatch
from bot.games.space_hulk.combat.harm import kill
from bot.games.space_hulk.hulk import Game, Hulk, Model
from bot.games.space_hulk.points import grant
from bot.games.space_hulk.profiles import weapon
from bot.games.space_hulk.unseen.sight import sees


def offer_orders(view: Hulk, hq: Model, cost: int) -> Offers:
    def concentrate(foe: Model, play: Game) -> None:
        army = view.armies[hq.side]
        army.focus, army.focus_missed = foe.id, False
        play.announce("order", f"{hq.label} orders: concentrate fire on {bold(foe.name)}.")

    steps = view.way_ahead(hq.side)
    for man in (*sorted(view.friends(hq), key=lambda man: steps.get(man.square, 0)), hq):
        if man.has("guardsman") and can_watch(view, man):
            order = partial(set_overwatch, model=man)
            yield Action(f"order:{man.label}", f"Order {man.label} on overwatch", cost, order)
    men = [man for man in view.aboard(hq.side) if man.has("guardsman")]
    for foe in view.foes(hq):
        if foe.id != view.armies[hq.side].focus and any(sees(view, m, foe.square) for m in men):
            label = f"Concentrate fire on {foe.name}"
            yield Action(f"focus:{foe.label}", label, cost, partial(concentrate, foe))


def offer_sanction(view: Hulk, commissar: Model, cost: int) -> Offers:
    men = [man for man in view.friends(commissar) if man.has("guardsman")]
    steps = view.to_objective

    def execute(man: Model, play: Game) -> None:
        grant(
            play.state, commissar.side, points := view.figure("extreme-sanction", "command_points")
        )
        play.announce("sanction", f"Extreme Sanction: {bold(f'+{points} CP')}.")
        kill(play, man, revivable=False)

    for man in men:
        last = steps[man.square] == max(steps[other.square] for other in men)
        if last and sees(view, commissar, man.square):
            yield Action(f"execute:{man.label}", f"Execute {man.name}", cost, partial(execute, man))


def offer_assign(view: Hulk, suit: Model, cost: int) -> Offers:
    def follow(drone: Model, play: Game) -> None:
        drone.stance, drone.fixed_on = "", suit.id
        play.announce("protocol", f"{drone.name} follows {suit.label}.")

    def watch(drone: Model, play: Game) -> None:
        drone.fixed_on = None
        set_overwatch(play, drone)

    if any("no-drones" in weapon(gun).traits for gun in suit.profile.weapons):
        return
    for drone in (friend for friend in view.friends(suit) if friend.has("drone")):
        if can_watch(view, drone):
            label = f"Set {drone.label} on overwatch"
            yield Action(f"order:{drone.label}", label, cost, partial(watch, drone))
        if drone.fixed_on != suit.id:
            label = f"Have {drone.label} follow"
            yield Action(f"follow:{drone.label}", label, cost, partial(follow, drone))
