"""/adjust: the facts of any table, and the modifiers that a codex gives."""

from collections.abc import Callable, Iterator
from functools import partial

from bot.editions.battle import Action, Battle, has_hull
from bot.editions.codex import tweaks
from bot.editions.rules.modifiers import Modifier
from bot.editions.rules.moments import Moment, interrupt
from bot.editions.rules.records import Award, Lasting, MomentKind
from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.state import Seat
from bot.engine.steps import Effect
from bot.refusal import Refusal
from bot.tabletop import templates
from bot.tabletop.by_hand import adjusting
from bot.tabletop.by_hand.adjusting import Adjuster, Change, Fact
from bot.tabletop.units import LONGEST_NAME, Unit

MOST_POINTS, MOST_EFFECTS = 99, 60
SPANS: dict[MomentKind, str] = {
    "phase-end": "This phase",
    "turn-end": "This turn",
    "turn-start": "Until its next turn",
    "battle-end": "The whole battle",
}
# The flags of any table that mean nothing here.
UNUSED = ("shaken", "hidden", "wounded", "damaged")


def adjust(view: Battle, seat: Seat, form: Form) -> Effect:
    facts = partial(_facts, view, form)
    return adjusting.adjust(view, seat, form, _totals(view, form), facts, _following(view))


def record_loss(view: Battle, seat: Seat, form: Form) -> Effect:
    """The short way to a unit's models, or to the wounds of a single one."""
    unit = form.choice(
        "unit", "Which unit?", [u.option(view.condition(u)) for u in view.units.values()]
    )
    if unit.size > 1:
        count = form.number("now", f"How many of {unit.name} are left?", 0, unit.size)
        change = Change(
            f"{count} left" if count else unit.lost_word, partial(setattr, unit, "models", count)
        )
    else:
        most = unit.profiles[0].stats.get("W", 1)
        short, word = ("HP", "hull points") if has_hull(unit) else ("W", "wounds")
        wounds = form.number("now", f"How many {word} has {unit.name} left?", 0, most)
        told = f"{short}{wounds} left" if wounds else unit.lost_word
        change = Change(told, partial(setattr, unit.members[0], "wounds", wounds))
    return partial(adjusting.change_unit, seat, unit, change, _following(view))


def _following(view: Battle) -> Callable[[Action, Unit], None]:
    """What follows from a change to any unit as it now stands."""
    models = {unit.id: unit.models for unit in view.units.values()}

    def follow_through(play: Action, unit: Unit) -> None:
        battle: Battle = play.state
        before = models[unit.id]
        battle.note(unit, slain=max(0, battle.conduct(unit).slain + before - unit.models))
        if not unit.absent:
            battle.aboard.pop(unit.id, None)
        if unit.placed:
            battle.table.draw(play, templates.spotlight(unit))
        if bool(before) != unit.alive:
            interrupt(play, Moment(kind="destroyed" if before else "restored", unit=unit.id).run)

    return follow_through


def _totals(view: Battle, form: Form) -> Iterator[Fact]:
    def award(side: int, points: int) -> None:
        view.awards.append(Award(side=side, points=points, why="Adjusted"))

    def command(seat: int) -> Change:
        points = form.number(
            "value", "How many command points are left?", 0, MOST_POINTS, range(10)
        )
        return Change(f"{points} CP", partial(setattr, view.forces[seat], "command_points", points))

    yield from adjusting.victory_points(view, form, award)
    for seat in view.seats if view.edition.has_command_points else ():
        label, left = f"Command points of {seat.name}", view.forces[seat.id].command_points
        yield Option(f"cp{seat.id}", label, partial(command, seat.id), str(left))
    yield from view.edition.totals(view, form)


def _facts(view: Battle, form: Form, unit: Unit) -> list[Fact]:
    adjuster = Adjuster(view, form, unit, view.coherency(unit))
    facts = [fact for fact in adjuster.facts() if fact.key not in UNUSED]
    if not unit.alive:
        return facts
    facts.append(Option("modifier", "A modifier", partial(_modifier, view, form, unit)))
    if own := [effect for effect in view.effects if effect.unit == unit.id]:
        facts.append(Option("effect", "End an effect", partial(_end_effect, view, form, own)))
    if view.conduct(unit).pace or view.conduct(unit).fired or view.conduct(unit).fought:
        again = Change(
            "free to act again",
            partial(view.note, unit, pace="", fired=False, fought=False, tried_charge=False),
        )
        facts.append(Option("again", "Free to act again", lambda: again))
    return [*facts, *view.table.facts(adjuster), *view.edition.facts(adjuster)]


def _modifier(view: Battle, form: Form, unit: Unit) -> Change:
    if len(view.effects) >= MOST_EFFECTS:
        raise Refusal(f"{MOST_EFFECTS} effects are in play already. End one first.")
    stats = [
        Option(stat, name[0].upper() + name[1:], (stat, False))
        for stat, name in tweaks.NAMES.items()
    ]
    stats.append(Option("against", "To be hit", ("hit", True)))
    stat, against = form.choice("stat", "What does it change?", stats)
    stat, tweak = form.choice("value", "How?", list(tweaks.on_offer([stat])))
    until = form.choice(
        "until", "For how long?", [Option(k, words, k) for k, words in SPANS.items()]
    )
    source = form.text("source", "What gives it? Rolls will name it.", LONGEST_NAME, "Codex")
    modifier = Modifier(**{**dict(tweak), "source": source})
    effect = Lasting(
        source=source,
        unit=unit.id,
        modifiers={stat: modifier},
        against=against,
        until=until,
        whose=unit.side if until == "turn-start" and view.edition.number == 8 else None,
    )
    told = f"{'to be hit' if against else stat} {modifier}, {SPANS[until].lower()}"
    return Change(told, partial(view.effects.append, effect))


def _end_effect(view: Battle, form: Form, effects: list[Lasting]) -> Change:
    options = [
        Option(f"e{n}", e.source, e, ", ".join([*e.modifiers, *e.bans]))
        for n, e in enumerate(effects)
    ]
    effect = form.choice("value", "Which effect ends?", options)
    return Change(f"{effect.source} ended", partial(view.effects.remove, effect))
