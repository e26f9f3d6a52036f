"""The psychic phase: taking a go, answering a power, and what follows from either."""

from collections.abc import Iterator

from bot.engine.fields import Field
from bot.engine.form import Answers
from bot.engine.policy import Brief, Policy, best, defaults, first, offered
from bot.engine.state import enemy_of
from bot.games.dark_millennium import cards
from bot.games.dark_millennium.battle import Battle, warp_hand
from bot.games.dark_millennium.measured.fire.shots import Shot
from bot.games.dark_millennium.psychic import defence, goes, warp
from bot.games.dark_millennium.psychic.casts import Cast
from bot.games.dark_millennium.tactics import aiming, ploys, queue
from bot.games.dark_millennium.tactics.worth import damage

# A bid is made up to this total, which a bare die seldom beats.
SAFE_BID = 6
# An enemy with this many warp cards left is worth draining.
FULL_HAND = 3
LEAST_MISSED = (*warp.ORK_FUEL[:2], warp.FORCE, *warp.ORK_FUEL[2:], warp.ULTIMATE_FORCE)


def cast_what_helps(brief: Brief[Battle], field: Field) -> str | None:
    if field.name != "play":
        return _payment(field)
    keys = offered(field)
    return _adopt(brief, _queued(brief, keys), _helpful(brief, keys), _cards(brief, keys))


def cast_the_queue(brief: Brief[Battle], field: Field) -> str | None:
    return _adopt(brief, _queued(brief, offered(field))) if field.name == "play" else None


def _adopt(brief: Brief[Battle], *courses: Iterator[Answers]) -> str | None:
    """Take the first course that there is."""
    answers = next((answers for some in courses for answers in some), {})
    brief.answers.update(answers)
    return answers.get("play")


def _payment(field: Field) -> str | None:
    """As much Force as the power can use."""
    return best(field, aiming.strength) if field.name == "pay" else None


def _queued(brief: Brief[Battle], keys: list[str]) -> Iterator[Answers]:
    view = brief.view
    for power, caster, target in queue.read(brief.orders.get("queue", "")):
        if (key := f"{power}.{caster}") in keys:
            # On their own table, players lay a template by hand.
            blind = not (view.measured and cards.power(power).attack)
            plans = aiming.plans(view, view.units[caster], power)
            useful = [plan for plan in plans if plan.worth > 0 or (blind and not plan.worth)]
            for plan in sorted(useful, key=lambda plan: target not in plan.targets):
                yield {"play": key, **plan.answers}


def _helpful(brief: Brief[Battle], keys: list[str]) -> Iterator[Answers]:
    """The casts that gain most for each card, first."""
    view = brief.view
    rated = [
        (plan.worth / view.figure(power, "force"), {"play": key, **plan.answers})
        for caster in view.psyker_units(brief.seat.side)
        for power in view.powers(caster)
        if (key := f"{power}.{caster.id}") in keys and aiming.is_sensible(view, brief.seat, power)
        for plan in aiming.plans(view, caster, power)[:1]
    ]
    yield from (answers for gain, answers in sorted(rated, key=lambda one: -one[0]) if gain > 0)


def _cards(brief: Brief[Battle], keys: list[str]) -> Iterator[Answers]:
    view, side = brief.view, brief.seat.side
    if brief.seat.computer and not all(seat.computer for seat in view.seats_on(side)):
        # These are the whole side's, so they are left to its human.
        return
    for one in goes.nullifiable(view, side):
        if (key := f"nullify.{one.id}") in keys and _minds(brief, one.cast) and _can_spare(brief):
            yield {"play": key}
    if warp.PSYCHIC_DUEL in keys:
        champion = view.able_psykers(side)[0]
        rival = min(view.enemy_psykers(champion), key=view.mastery)
        if view.mastery(champion) > view.mastery(rival):
            duellists = {"champion": f"u{champion.id}", "target": f"u{rival.id}"}
            yield {"play": warp.PSYCHIC_DUEL, **duellists}
    ours = sum(one.cast.against != side for one in view.in_play)
    theirs = len(view.in_play) - ours + len(view.cards(warp_hand(enemy_of(side)))) // FULL_HAND
    if warp.ENERGY_DRAIN in keys and theirs > ours:
        yield {"play": warp.ENERGY_DRAIN}


def _minds(brief: Brief[Battle], cast: Cast) -> bool:
    wanted = brief.orders.get("powers", "1")
    if wanted == "attacks":
        return cards.power(cast.power).attack
    return wanted.isdecimal() and cast.force >= int(wanted)


def _can_spare(brief: Brief[Battle]) -> bool:
    held = brief.view.cards(warp_hand(brief.seat.side)).count(warp.NULLIFY)
    return held > int(brief.orders.get("keep", 0))


def respond(brief: Brief[Battle], field: Field) -> str | None:
    view, cast = brief.view, brief.question.cast
    if not _minds(brief, cast):
        return None
    specials = brief.orders.get("specials") != "keep"
    wanted = {
        warp.DAEMONIC_ATTACK: specials,
        # On their own table, only the players can say what it would strike.
        warp.REFLECTION: specials and view.measured,
        warp.NULLIFY: _can_spare(brief),
        warp.DESTROY_POWER: specials and not defence.near_enough(view, cast, warp.DESTROY_POWER),
    }
    return first(field, *filter(wanted.get, wanted))


def bid(brief: Brief[Battle], field: Field) -> str | None:
    score = brief.view.sealed[f"roll/{brief.seat.side}"].value
    return best(field, lambda burnt: burnt if score + burnt <= SAFE_BID else 0)


def _rampage(brief: Brief[Battle], field: Field) -> str | None:
    """The Warphead must cast it, so it goes wherever it does least harm."""
    view, question = brief.view, brief.question
    if field.name in ("play", "pay"):
        return None
    brief.answers.update(
        aiming.plans(view, view.units[question.warphead], question.power)[0].answers
    )
    return brief.answers.get(field.name)


def _fire(brief: Brief[Battle], field: Field) -> str | None:
    return best(field, lambda shot: damage(brief.view, [shot]) if isinstance(shot, Shot) else 0)


# The questions that a side's own casting and cards lead to.
SEQUELS: dict[str, Policy[Battle]] = {
    "dm.rampage": _rampage,
    "dm.spill": lambda brief, field: first(field, *LEAST_MISSED),
    "dm.guided-shot": _fire,
    "dm.dominate": _fire,
    "dm.pounce": lambda brief, field: first(field, "fight"),
    "dm.arc": defaults,
    "dm.shift": ploys.shift,
    "dm.quench": defaults,
}
