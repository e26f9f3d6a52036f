"""The actions of the core game: shots, blows, doors, stances and upkeep."""

from functools import partial

from bot.engine.scene import Square
from bot.engine.wording import bold
from bot.games.space_hulk.actions.action import Action, Offers
from bot.games.space_hulk.actions.notes import fight_notes, shot_notes
from bot.games.space_hulk.combat import guns
from bot.games.space_hulk.combat.assault import assault, batter, smash_objective
from bot.games.space_hulk.combat.melee import reach
from bot.games.space_hulk.combat.shooting import shoot
from bot.games.space_hulk.hulk import Game, Hulk, Model
from bot.games.space_hulk.maps.compass import name, named, turned
from bot.games.space_hulk.profiles import weapon


def shots(hulk: Hulk, model: Model) -> Offers:
    for gun in guns.in_hand(model):
        rules = weapon(gun)
        if rules.action in model.profile.costs and guns.ready(hulk, model, gun):
            free = model.free_shot and "on-the-move" in rules.traits
            for aim in guns.aims(hulk, model, gun):
                yield Action(
                    f"{gun}:{aim.key}",
                    f"{hulk.title(gun)} at {aim.label}",
                    0 if free else model.profile.costs[rules.action],
                    partial(shoot, firer=model, aim=aim),
                    aim,
                    unnoticed=free,
                    notes=partial(shot_notes, hulk, model, aim),
                )


def blows(hulk: Hulk, model: Model) -> Offers:
    costs, occupants = model.profile.costs, hulk.occupants()
    if "Close assault" not in costs or model.has("fugitive"):
        return
    cost, wrecking = costs["Close assault"], model.has("wrecker") and hulk.must_destroy(model.side)
    if wrecking and {model.square, *reach(model)} & {*hulk.deck.objective}:
        wreck = partial(smash_objective, model=model)
        yield Action("assault:objective", "Assault the objective", cost, wreck)
    for square in reach(model):
        foe = occupants.get(square)
        if foe and foe.side != model.side and not foe.hidden:
            attack = partial(assault, attacker=model, defender=foe)
            notes = partial(fight_notes, hulk, model, foe)
            if "Charge" in costs and model.run_up >= hulk.figure("charge", "run_up"):
                charge, odds = partial(attack, charging=True), partial(notes, charging=True)
                label = f"Charge {foe.name}"
                yield Action(f"charge:{foe.label}", label, costs["Charge"], charge, notes=odds)
            yield Action(f"assault:{foe.label}", f"Assault {foe.name}", cost, attack, notes=notes)
        elif square in hulk.closed and not model.has("harmless"):
            smash = partial(batter, model=model, door=square)
            label = f"Batter the door at {name(square)}"
            yield Action(f"batter:{name(square)}", label, cost, smash)


def doors(hulk: Hulk, model: Model) -> Offers:
    if "Door" not in model.profile.costs:
        return
    front = [turned(model.facing, by) for by in (-1, 0, 1)]
    gone = {*hulk.broken, *hulk.wrecked, *hulk.occupants()}
    for way, door in hulk.deck.around[model.square].items():
        if door in hulk.deck.doors and door not in gone and (model.hidden or way in front):
            label = f"{'Open' if door in hulk.closed else 'Close'} the door at {name(door)}"
            work = partial(work_door, model=model, door=door)
            yield Action(f"door:{name(door)}", label, model.profile.costs["Door"], work)


def work_door(play: Game, model: Model, door: Square) -> None:
    closed = play.state.closed
    play.announce(
        "door", f"{model.label} {'opens' if door in closed else 'closes'} the door at {name(door)}."
    )
    play.trace(named(door))
    (closed.remove if door in closed else closed.append)(door)


def can_watch(hulk: Hulk, model: Model) -> bool:
    # The enemy who follows a defender's turn moves in the next one.
    turn = hulk.turn + (hulk.side == model.side != hulk.boarders)
    held = guns.in_hand(model)
    armed = any(weapon(gun).watches and guns.loaded(hulk, model, gun, turn) for gun in held)
    return armed and model.stance != "overwatch" and not {"bored", "analysing"} & {*model.flags}


def set_overwatch(play: Game, model: Model) -> None:
    model.stance = "overwatch"
    play.announce("overwatch", f"{model.name} is on {bold('overwatch')}.")


def upkeep(hulk: Hulk, model: Model) -> Offers:
    costs = model.profile.costs
    watch_cost = costs.get("Overwatch", hulk.stat(model, "overwatch_ap"))
    if watch_cost and can_watch(hulk, model):
        yield Action("overwatch", "Overwatch", watch_cost, partial(set_overwatch, model=model))

    def guard(play: Game) -> None:
        model.stance = "guard"
        play.announce("guard", f"{model.name} is on {bold('guard')}.")

    def unjam(play: Game) -> None:
        model.jammed = False
        play.announce("unjammed", f"{model.label} clears the jam.")

    def reload(gun: str, play: Game) -> None:
        model.fired[gun], model.reloads[gun] = 0, model.reloads.get(gun, 0) + 1
        play.announce("reloaded", f"{model.label} reloads the {hulk.title(gun)}.")

    if "Guard" in costs and model.stance != "guard":
        yield Action("guard", "Guard", costs["Guard"], guard)
    if model.jammed and "Clear jam" in costs:
        yield Action("unjam", "Clear the jam", costs["Clear jam"], unjam, calm=True)
    for gun in model.profile.weapons:
        if guns.shots_left(hulk, model, gun) <= 0 < guns.reloads_left(hulk, model, gun):
            cost = guns.figure(hulk, gun, "reload_ap") or costs["Reload"]
            yield Action(
                f"reload:{gun}", f"Reload the {hulk.title(gun)}", cost, partial(reload, gun)
            )
