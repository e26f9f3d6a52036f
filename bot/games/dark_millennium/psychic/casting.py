"""Casting a power: whether a psyker can, what it costs and what it is aimed at."""

from bot.engine.events import face
from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.state import enemy_of
from bot.engine.steps import Effect
from bot.engine.wording import bold, listed
from bot.games.dark_millennium import cards
from bot.games.dark_millennium.battle import Action, Battle
from bot.games.dark_millennium.psychic import lasting, warp
from bot.games.dark_millennium.psychic.casts import Cast
from bot.games.dark_millennium.psychic.defence import Respond
from bot.games.dark_millennium.tables import table_of
from bot.tabletop.units import Unit


def why_silent(view: Battle, caster: Unit) -> str:
    """Why this psyker can use no power at all."""
    if why_unable := view.why_unable(caster):
        return why_unable
    if all(view.marked(model, "stupefied") for model in caster.living):
        return f"{caster.name} is stupefied, and has no mind for powers."
    silenced = view.psykers[caster.id].silenced
    return f"{caster.name} can use no powers in this phase." if silenced else ""


def why_not_ready(view: Battle, caster: Unit, power: str) -> str:
    rule, title = cards.power(power), view.title(power)
    if power in view.psykers[caster.id].used:
        return f"{title} has been used in this phase."
    if rule.lasts == "in-play" and not rule.recast and view.sustains(caster, power):
        return f"{title} is still in play."
    return why_silent(view, caster)


def why_not_cast(view: Battle, caster: Unit, power: str) -> str:
    if why_not := why_not_ready(view, caster, power):
        return why_not
    if not payments(view, caster, power):
        least = table_of(view).least_force(caster, power)
        return f"{view.title(power)} needs {least} Force; you have too little."
    return table_of(view).why_not_aim(caster, power)


def cast_power(view: Battle, form: Form, caster: Unit, power: str, pick_cards: bool) -> Effect:
    payment = _payment(view, form, caster, power, pick_cards)
    cast = Cast(
        power=power,
        caster=caster.id,
        against=enemy_of(caster.side),
        force=payment.force,
        unstoppable=payment.is_ultimate,
        **dict(table_of(view).aim(form, caster, power, payment.force)),
    )

    def unleash(play: Action) -> None:
        payment.spend(play, caster)
        lasting.show_power(play, caster, power)
        play.state.psykers[caster.id].used.append(power)
        play.announce(
            "cast",
            f"{caster.name} cast {bold(lasting.describe(view, cast))} "
            f"with {warp.named(view, payment.cards)}.",
            played=power,
            cards=[face(view.entry(power))],
        )
        if payment.is_ultimate:
            play.announce("ultimate", "It cannot be stopped.", played=warp.ULTIMATE_FORCE)
        play.then(Respond(side=cast.against, cast=cast))

    return unleash


def payments(view: Battle, caster: Unit, power: str) -> list[warp.Payment]:
    """Every way to pay that buys something."""
    least = table_of(view).least_force(caster, power)
    return [way for way in warp.payments(view, caster, power) if way.force >= least]


def usual_payments(view: Battle, caster: Unit, power: str) -> list[warp.Payment]:
    """The thriftiest way to pay for each strength at which the power can be cast."""
    ways = payments(view, caster, power)
    if "max_force" not in view.entry(power).figures:
        return ways[:1]
    thriftiest = {(way.force, way.is_ultimate): way for way in reversed(ways)}
    return [thriftiest[strength] for strength in sorted(thriftiest)]


def price(view: Battle, caster: Unit, power: str) -> str:
    ways = usual_payments(view, caster, power)
    plain = [way.force for way in ways if not way.is_ultimate]
    if len(plain) > 1:
        return f"{min(plain)} to {max(plain)} Force"
    return listed((warp.named(view, way.cards) for way in ways), "or")


def _payment(view: Battle, form: Form, caster: Unit, power: str, pick: bool) -> warp.Payment:
    ways = (payments if pick else usual_payments)(view, caster, power)
    if len(ways) == 1 and not pick:
        return ways[0]
    options = [Option("+".join(way.cards), warp.named(view, way.cards), way) for way in ways]
    entry = view.entry(power)
    # The card says what more Force buys.
    rule = f"{entry.fill(entry.text)}\n" if "max_force" in entry.figures else ""
    return form.choice("pay", f"{rule}Pay for {bold(entry.title)} with:", options)
