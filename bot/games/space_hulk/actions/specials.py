"""Actions that only some models have."""

from collections.abc import Iterator
from functools import partial

from bot.engine.scene import Square
from bot.engine.wording import bold
from bot.games.space_hulk.actions.action import Action, Offers, stir
from bot.games.space_hulk.actions.traders import offer_both_arms
from bot.games.space_hulk.combat.fallen import partner_of
from bot.games.space_hulk.hulk import Fallen, Game, Hulk, Model
from bot.games.space_hulk.maps.compass import FACINGS, apart, name
from bot.games.space_hulk.points import grant, own_points
from bot.games.space_hulk.unseen.blips import crowded_out, reveal, worth


def offer_reveal(view: Hulk, blip: Model) -> Offers:
    def show(way: int, play: Game) -> None:
        blip.facing = way
        reveal(play, blip, forced=False)

    if blip.has("cloak") and blip.at:
        for way, word in FACINGS.items():
            yield Action(
                f"show:{word}", f"Uncloak, facing {word}", 0, partial(show, way), unnoticed=True
            )
    elif blip.has("blip") and not blip.spent:
        reveals, notes = partial(show, blip.facing), partial(_crowding, view, blip)
        yield Action("reveal", "Reveal", 0, reveals, unnoticed=True, notes=notes)


def _crowding(view: Hulk, blip: Model) -> Iterator[str]:
    if lost := crowded_out(view, blip):
        yield f"no room for {lost} of its {worth(view, blip)}"


def offer_own_rules(view: Hulk, model: Model) -> Offers:
    army = view.armies[model.side]

    def pray(play: Game) -> None:
        army.prayed = True
        grant(play.state, model.side, points := view.figure("litanies-of-faith", "burst_points"))
        play.announce("litanies", f"{model.name} calls on the Emperor: {bold(f'+{points} CP')}.")

    def analyse(play: Game) -> None:
        model.flags.append("analysing")
        model.done = True
        play.announce("analysing", f"{model.name} {bold('begins the analysis')}.")

    if model.has("litanies-of-faith") and not army.prayed and not model.entranced:
        yield Action("litanies", "Call on the Emperor", 0, pray, calm=True, unnoticed=True)
    wanted = view.mission.objective == "analyse" and model.side == view.side == view.boarders
    fresh = not (model.spent or model.done or model.entranced)
    if wanted and model.specialist and fresh and model.at in view.deck.objective:
        yield Action("analyse", "Analyse, for the whole turn", own_points(view, model), analyse)
    if model.has("fuel-allocation") and model.at in view.deck.junctions:
        yield from offer_both_arms(view, model)


def offer_revive(view: Hulk, medic: Model, cost: int) -> Offers:
    def revive(body: Fallen, play: Game) -> None:
        model = body.model
        play.state.fallen.remove(body)
        model.start_afresh()
        model.at, model.wounds, model.done = play.state.vacant(model.square)[0], 0, True
        play.state.models[model.id] = model
        if (partner := partner_of(play.state, model)) and partner.has("vigil"):
            partner.mourns = None
        play.announce("revived", f"{medic.label} {bold('revives')} {model.name}.")

    for body in view.fallen:
        where = body.model.square
        keepers = (f for f in view.friends(medic) if f.stands_vigil() and f.mourns == where)
        near = [where, *(keeper.square for keeper in keepers)]
        if body.model.side == medic.side and any(apart(medic.square, s) <= 1 for s in near):
            label = f"Revive {body.model.name}"
            yield Action(f"revive:{body.model.label}", label, cost, partial(revive, body))


def offer_entrance(view: Hulk, model: Model, cost: int) -> Offers:
    def entrance(foe: Model, play: Game) -> None:
        stir(foe)
        foe.side, foe.entranced = model.side, True
        foe.spent, foe.extra_ap, foe.done = 0, 0, False
        play.announce("entranced", f"{foe.name} is {bold('entranced')} for this turn.")

    if any(friend.entranced for friend in view.friends(model)):
        return
    for foe in view.foes(model):
        immune = foe.hidden or foe.automatic or foe.has("psychic-defence")
        if apart(foe.square, model.square) == 1 and not immune:
            yield Action(
                f"entrance:{foe.label}", f"Entrance {foe.name}", cost, partial(entrance, foe)
            )


def offer_rebuild(view: Hulk, swarm: Model, cost: int) -> Offers:
    def rebuild(door: Square, play: Game) -> None:
        play.state.broken.remove(door)
        play.state.closed.append(door)
        play.announce("door", f"The door at {name(door)} is {bold('rebuilt')}.")

    builders = {m.at for m in view.aboard(swarm.side) if "Rebuild door" in m.profile.costs}
    for door in view.broken:
        sides = view.deck.sides(door)
        if swarm.at in sides and builders >= {*sides} and door not in view.occupants():
            label = f"Rebuild the door at {name(door)}"
            yield Action(f"rebuild:{name(door)}", label, cost, partial(rebuild, door))
