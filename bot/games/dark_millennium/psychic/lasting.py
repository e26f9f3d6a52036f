"""Powers that stay in play, and the ways in which they and their cards are lost."""

from bot.engine.events import EVERYONE
from bot.engine.wording import bold, listed
from bot.games.dark_millennium import cards
from bot.games.dark_millennium.battle import FORGOTTEN, Action, Battle, secret_powers, shown_powers
from bot.games.dark_millennium.psychic.casts import Cast, InPlay
from bot.tabletop.templates import blast
from bot.tabletop.units import Model, Unit


def describe(battle: Battle, cast: Cast) -> str:
    reflected = cast.against == battle.units[cast.caster].side
    aimed = cast.targets and (reflected or cast.targets != [cast.caster])
    return f"{battle.title(cast.power)}{f' on {_whom(battle, cast)}' if aimed else ''}"


def plight(battle: Battle, cast: Cast) -> str:
    """Of those who failed to resist it."""
    victim = _whom(battle, cast) if cast.targets else "its victim"
    on_one = cast.rule.aim in ("path", "model") and not cast.models
    if on_one and any(unit.size > 1 for unit in battle.targets(cast)):
        victim = f"one model of {victim}"
    return f"It left {victim} {bold(cast.rule.leaves)}"


def _whom(battle: Battle, cast: Cast) -> str:
    reached = battle.targets(cast)
    return listed(battle.name_of(u.members[0]) if _is_one(cast, u) else u.name for u in reached)


def _is_one(cast: Cast, reached: Unit) -> bool:
    return bool(cast.models) and reached.size == 1


def put_in_play(play: Action, cast: Cast) -> None:
    battle = play.state
    caster = battle.units[cast.caster]
    power = cards.power(cast.power)
    if power.lasts == "in-play":
        # There is one card, so this casting replaces any earlier one for good.
        for held in (battle.in_play, battle.lapsed):
            held[:] = [o for o in held if (o.cast.caster, o.cast.power) != (caster.id, cast.power)]
    elif power.lasts == "lingers" and cast.models:
        # A victim is entranced just once, so one Nullify cures him.
        lingering = [one for one in battle.in_play if one.rule.lasts == "lingers"]
        for one in (one for one in lingering if one.subjects == cast.models):
            battle.in_play.remove(one)
    lasting = InPlay(id=battle.new_id(), cast=cast, casters_models=caster.models)
    if power.template and not cast.spots:
        at = next(iter(battle.targets(cast)), caster).at
        radius = float(battle.entry(cast.power).figures.get("radius", 0))
        lasting.area = cast.area or blast(at, radius, battle.title(cast.power), caster.side)
    elif power.target in ("friend", "enemy"):
        lasting.subjects = [model.id for unit in battle.targets(cast) for model in unit.living]
    else:
        lasting.subjects = [model.id for model in battle.casters_of(cast)]
    battle.in_play.append(lasting)
    settle(play)


def take_back(play: Action, lasting: InPlay) -> None:
    """The card returns to its psyker, who cannot use it again in this phase."""
    play.state.in_play.remove(lasting)
    release(play.state, lasting, held_by(play.state, lasting))
    if cards.power(lasting.cast.power).lasts != "lingers":
        play.state.psykers[lasting.cast.caster].used.append(lasting.cast.power)


def held_by(battle: Battle, lasting: InPlay) -> list[Model]:
    marked = map(battle.model, battle.marks)
    return [model for model in marked if battle.marked(model, "mesmerised", str(lasting.id))]


def release(battle: Battle, lasting: InPlay, models: list[Model]) -> None:
    for model in models:
        battle.unmark(model, *battle.marked(model, "mesmerised", str(lasting.id)))


def is_sustained(battle: Battle, lasting: InPlay) -> bool:
    cast, power = lasting.cast, cards.power(lasting.cast.power)
    caster, targets = battle.units[cast.caster], battle.targets(cast)
    needs_target = power.ends_with_target or power.lasts == "lingers"
    if needs_target and targets and not any(unit.alive for unit in targets):
        return False
    if power.lasts != "in-play":
        return True
    if cast.power not in battle.cards(shown_powers(caster)):
        return False
    if power.squad_wide and caster.models < lasting.casters_models:
        return False
    if cast.origin and power.aim in ("self", "around"):
        # In a squad, it goes with the model that it was centred on.
        return battle.model(cast.origin).alive
    return caster.alive or power.outlives_caster


def settle(play: Action) -> None:
    """End what can no longer last, and bring back what ended with a model that was saved."""
    battle = play.state
    for lasting in list(battle.lapsed):
        if is_sustained(battle, lasting):
            battle.lapsed.remove(lasting)
            battle.in_play.append(lasting)
            play.announce("resumed", f"{bold(describe(battle, lasting.cast))} is in play again.")
    for lasting in list(battle.in_play):
        models = battle.units[lasting.cast.caster].models
        lasting.casters_models = max(lasting.casters_models, models)
        if not is_sustained(battle, lasting):
            battle.in_play.remove(lasting)
            battle.lapsed.append(lasting)
            release(battle, lasting, held_by(battle, lasting))
            play.announce("ended", f"{bold(describe(battle, lasting.cast))} ended.")


def show_power(play: Action, psyker: Unit, power: str) -> None:
    if power in play.state.cards(secret_powers(psyker)):
        play.move([power], secret_powers(psyker), shown_powers(psyker))


def forget(play: Action, psyker: Unit, power: str | None = None, pile: str = FORGOTTEN) -> None:
    """Take a power from a psyker: this one, or one at random."""
    held = play.state.powers(psyker)
    if not held or (power and power not in held):
        play.announce("forgot", f"{psyker.name} had no such power left to lose.")
        return
    power = power or play.pick(held, EVERYONE)
    show_power(play, psyker, power)
    play.move([power], shown_powers(psyker), pile)
    mastery = play.state.mastery(psyker)
    why = "for good" if pile == FORGOTTEN else f"as its mastery fell to {mastery}"
    play.announce("forgot", f"{psyker.name} lost {bold(play.state.title(power))} {why}.")
    settle(play)
