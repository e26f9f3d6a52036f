"""The fallen: who can still be revived, and what a partner does about it."""

from bot.engine.wording import bold
from bot.games.space_hulk.combat.reserves import lose
from bot.games.space_hulk.hulk import Fallen, Game, Hulk, Model


def lay_down(play: Game, model: Model, revivable: bool) -> None:
    hulk, side = play.state, model.side
    medics = any(m.owner == side and "Revive" in m.profile.costs for m in hulk.models.values())
    if revivable and medics:
        # One that falls in its own turn can wait for the next.
        hulk.fallen.append(Fallen(model=model, turns=1 + (hulk.side == side)))
        play.announce("fallen", f"A medic can still revive {model.label}.")
    else:
        lose(play, model)
    for body in [body for body in hulk.fallen if body.model.side == side and not medics]:
        give_up(play, body)
    if partner := partner_of(hulk, model):
        _mourn(play, partner, model)


def give_up(play: Game, body: Fallen) -> None:
    play.state.fallen.remove(body)
    play.announce("lost", f"{body.model.name} is past saving.")
    lose(play, body.model)


def partner_of(hulk: Hulk, model: Model) -> Model | None:
    """Standing or fallen."""
    team = (*hulk.team(model.side), *(b.model for b in hulk.fallen if b.model.side == model.side))
    return next((m for m in team if m.profile.unit.partner == model.profile.key), None)


def _mourn(play: Game, partner: Model, lost: Model) -> None:
    hulk = play.state
    partner.mourns = lost.at
    if partner.id not in hulk.models or not partner.at:
        return
    if partner.has("vengeful"):
        partner.extra_ap = bonus = hulk.stat(partner, "bonus_ap")
        play.announce("mourns", f"{partner.name} has {bold(f'+{bonus} AP')} from now on.")
    elif partner.stands_vigil():
        partner.holding, partner.stance = "", "overwatch"
        play.announce("mourns", f"{partner.name} stands over {lost.label}, on {bold('overwatch')}.")
