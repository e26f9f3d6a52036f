"""The Rogue Traders' own actions."""

from functools import partial
from itertools import combinations

from bot.engine.scene import Square
from bot.engine.wording import bold
from bot.games.space_hulk.actions.action import Action, Offers
from bot.games.space_hulk.actions.notes import danger_notes
from bot.games.space_hulk.combat import guns
from bot.games.space_hulk.combat.melee import reach
from bot.games.space_hulk.combat.shooting import shoot
from bot.games.space_hulk.hulk import Deed, Game, Hulk, Model
from bot.games.space_hulk.maps.compass import QUARTER, apart, in_arc, turned
from bot.games.space_hulk.profiles import weapon
from bot.games.space_hulk.unseen.blips import reveal


def offer_aim(view: Hulk, model: Model, cost: int) -> Offers:
    def aim(play: Game) -> None:
        model.flags.append("aimed")
        play.announce("aim", f"{model.name} takes aim.")

    if "aimed" not in model.flags:
        yield Action("aim", "Aim", cost, aim)


def offer_switch(view: Hulk, model: Model, cost: int) -> Offers:
    # On overwatch in the enemy's turn, a quick switch costs time instead of points.
    quick = model.has("quick-switch") and model.stance == "overwatch" and view.side != model.side

    def switch(gun: str, play: Game) -> None:
        model.holding = gun
        if quick:
            model.drawing = view.figure(model.profile.weapons[0], "switch_squares")
        play.announce("switched", f"{model.label} switches to the {view.title(gun)}.")

    for gun in model.profile.weapons:
        if gun not in guns.in_hand(model) and "mark" not in weapon(gun).traits:
            label = f"Switch to the {view.title(gun)}"
            yield Action(
                f"switch:{gun}", label, 0 if quick else cost, partial(switch, gun), calm=quick
            )


def offer_restrain(view: Hulk, model: Model, cost: int) -> Offers:
    def restrain(foe: Model, play: Game) -> None:
        model.fixed_on = foe.id
        play.announce("restrained", f"{model.label} {bold('restrains')} {foe.name}.")

    for foe in view.foes(model):
        if foe.at in reach(model) and model.fixed_on != foe.id:
            yield Action(
                f"restrain:{foe.label}", f"Restrain {foe.name}", cost, partial(restrain, foe)
            )


class Scan(Deed, tag="sh.scan"):
    def do(self, play: Game, model: Model) -> None:
        hulk = play.state
        for foe in hulk.foes(model):
            if foe.hidden and apart(foe.square, model.square) <= hulk.figure("scan", "range"):
                play.then(self)
                reveal(play, foe, forced=True)
                return


def offer_scan(view: Hulk, model: Model, cost: int) -> Offers:
    def scan(play: Game) -> None:
        play.announce("scan", f"{model.name} scans for blips.")
        play.then(Scan(model=model.id))

    yield Action("scan", "Scan", cost, scan)


def offer_both_arms(view: Hulk, model: Model) -> Offers:
    """Purge and Burn."""
    arm, both = model.profile.weapons
    found: dict[tuple[Square, ...], guns.Aim] = {}
    for by in (0, QUARTER, -QUARTER) if guns.ready(view, model, both) else ():
        swung = model.model_copy(update={"facing": turned(model.facing, by)})
        for aim in guns.aims(view, swung, arm):
            if aim.target and in_arc(model.square, model.facing, aim.at, view.stat(model, "arc")):
                found.setdefault(view.deck.section_of[aim.at], aim)

    def burn(pair: tuple[guns.Aim, ...], play: Game) -> None:
        for aim in pair:
            shoot(play, model, aim)

    for one, other in combinations(found.values(), 2):
        key, label = f"both:{one.key}:{other.key}", f"Both arms, at {one.key} and {other.key}"
        cost = model.profile.costs[weapon(both).action]
        notes = partial(danger_notes, view, model, one, other)
        yield Action(key, label, cost, partial(burn, (one, other)), notes=notes)
