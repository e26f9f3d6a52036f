"""From a hit to a death, and all that a death sets off."""

from bot.engine.form import Form
from bot.engine.scene import Marker, Square
from bot.engine.state import Seat
from bot.engine.steps import Effect, Question
from bot.engine.wording import bold
from bot.games.space_hulk.combat.fallen import give_up, lay_down
from bot.games.space_hulk.combat.reserves import call_minders
from bot.games.space_hulk.hulk import Deed, Game, Hulk, Model, tested
from bot.games.space_hulk.maps.compass import middle, name
from bot.games.space_hulk.points import (
    betray,
    command_points,
    commands,
    draw_on,
    secret_of,
    unspent,
)
from bot.games.space_hulk.profiles import weapon
from bot.games.space_hulk.unseen import blips
from bot.games.space_hulk.unseen.stealth import uncloak


class Hit(Deed, tag="sh.hit"):
    in_melee: bool = False

    def do(self, play: Game, model: Model) -> None:
        hulk = play.state
        hulk.news += 1
        agile = "Dodge" in model.profile.costs and (self.in_melee or model.has("dodge-shots"))
        if agile and (unspent(hulk, model) or commands(hulk, model.side)):
            play.ask(Dodge(side=model.side, model=model.id))
        else:
            wound(play, model)


class Dodge(Question, tag="sh.dodge"):
    model: int

    def task(self, view: Hulk) -> str:
        return f"say whether {view.models[self.model].label} dodges"

    def answer(self, view: Hulk, seat: Seat, form: Form) -> Effect:
        model = view.models[self.model]
        cost, own = model.profile.costs["Dodge"], unspent(view, model)
        if cost > own + command_points(view, model):
            form.confirm("dodge", f"{model.name} has no points left to dodge.", "Take the hit")
            return lambda play: wound(play, model)
        how = f"Dodge for {cost} {'AP' if own else 'CP'}"
        if not form.whether("dodge", f"{model.name} is hit.", how, "Take the hit"):
            return lambda play: wound(play, model)

        def dodge(play: Game) -> None:
            draw_on(play.state, model, cost)
            model.dodges += 1
            if cost > own:
                betray(play, f"{model.label} could dodge")
            play.announce("dodged", f"{model.name} {bold('dodges')}.")

        return dodge


def wound(play: Game, model: Model) -> None:
    model.wounds += 1
    left = play.state.stat(model, "wounds", 1) - model.wounds
    if left > 0:
        play.announce("wounded", f"{model.name} is {bold('wounded')}: {left} left.")
        return
    kill(play, model)
    unstable = any("unstable" in weapon(key).traits for key in model.profile.weapons)
    if unstable or model.has("unstable"):
        usual = play.state.figure("unstable", "explodes_on")
        risk_explosion(play, model, play.state.stat(model, "explodes_on", usual))


def kill(play: Game, model: Model, revivable: bool = True) -> None:
    hulk = play.state
    if model.has("cloak"):
        uncloak(play, model)
    what = f" ({blips.turn_over(play, model)} inside)" if model.has("blip") else ""
    remove(hulk, model)
    play.announce("killed", f"{model.name} is {bold('killed')}{what}.")
    if model.at:
        play.trace(Marker(kind="fallen", at=middle(model.at), label=model.label, side=model.side))
    lay_down(play, model, revivable)
    if model.has("cerebral-link"):
        hulk.armies[model.side].link = "frenzy"
    if model.has("minders"):
        call_minders(play, model)


def remove(hulk: Hulk, model: Model) -> None:
    del hulk.models[model.id]
    hulk.sealed.pop(secret_of(model), None)
    hulk.news += 1
    model.side, model.entranced = model.owner, False


def risk_explosion(play: Game, model: Model, explodes_on: int) -> None:
    roll = play.d6(by=model.side, wants="low")
    play.announce("unstable", tested(f"Does {model.label} explode?", roll, explodes_on))
    if roll >= explodes_on and model.at:
        wreck(play, model.at)


def wreck(play: Game, square: Square) -> None:
    """Remove a whole board section, with everyone in it."""
    hulk = play.state
    section = hulk.deck.section_of[square]
    play.announce("wrecked", f"The section at {name(square)} is {bold('blown away')}.")
    hulk.wrecked += [part for part in section if part not in hulk.wrecked]
    for doors in (hulk.closed, hulk.broken):
        doors[:] = [door for door in doors if door not in section]
    hulk.fires = [fire for fire in hulk.fires if fire[0] not in section]
    for model in hulk.aboard():
        if model.at in section:
            kill(play, model, revivable=False)
    for body in [body for body in hulk.fallen if body.model.at in section]:
        give_up(play, body)
    if hulk.mission.objective == "destroy" and {*section} & {*hulk.deck.objective}:
        hulk.achieved = True


def break_door(play: Game, door: Square) -> None:
    play.state.closed.remove(door)
    play.state.broken.append(door)
    play.announce("door", f"The door at {name(door)} is {bold('destroyed')}.")
