"""/adjust in this game: the facts of any table, and those that only the battle keeps."""

from collections.abc import Iterator
from functools import partial

from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.state import Seat
from bot.engine.steps import Effect
from bot.games.dark_millennium import losses
from bot.games.dark_millennium.army import wargear
from bot.games.dark_millennium.army.arms import arms_of
from bot.games.dark_millennium.battle import Action, Battle
from bot.games.dark_millennium.measured.moves import transports
from bot.games.dark_millennium.measured.records import Conduct, MarkKind, Moment
from bot.refusal import Refusal
from bot.tabletop import templates
from bot.tabletop.by_hand import adjusting
from bot.tabletop.by_hand.adjusting import Adjuster, Change, Fact, signed
from bot.tabletop.units import LONGEST_NAME, Unit

MOST_TURNS, LARGEST_MODIFIER = 12, 3
IMPOSED: dict[MarkKind, Moment] = {
    "pinned": "shooting-ends",
    "rattled": "shooting-ends",
    "slowed": "never",
    "immobilised": "never",
}


def adjust(view: Battle, seat: Seat, form: Form) -> Effect:
    facts = partial(_about, view, form)
    return adjusting.adjust(view, seat, form, _totals(view, form), facts, _follow_through)


def _totals(view: Battle, form: Form) -> Iterator[Fact]:
    def award(side: int, points: int) -> None:
        view.armies[side].adjustment += points

    yield from adjusting.victory_points(view, form, award)
    yield Option("turns", "Number of turns", partial(_turns, view, form))


def _about(view: Battle, form: Form, unit: Unit) -> list[Fact]:
    adjuster = Adjuster(view, form, unit, view.coherency(unit))
    measured = _facts(adjuster, view) if view.measured and unit.alive else ()
    return [*adjuster.facts(), *measured]


def _follow_through(play: Action, unit: Unit) -> None:
    battle = play.state
    if unit.absent and unit.alive and battle.measured:
        battle.arrivals.setdefault(unit.id, "home")
    elif unit.placed:
        battle.arrivals.pop(unit.id, None)
        play.trace(templates.spotlight(unit))
    battle.strike_off_the_living()
    transports.bail_out(play, unit)
    losses.settle(play, unit)
    if battle.stage == "debrief" and not battle.measured:
        losses.ask_to_confirm(play)


def _turns(view: Battle, form: Form) -> Change:
    prompt = "How many turns does the game last?"
    turns = form.number("value", prompt, max(1, view.turn), MOST_TURNS)
    return Change(str(turns), partial(setattr, view, "last_turn", turns))


def _facts(adjuster: Adjuster, view: Battle) -> Iterator[Fact]:
    unit, conduct = adjuster.unit, view.conduct(adjuster.unit)

    def note(name: str, value: object) -> None:
        view.note_conduct(unit, **{name: value})

    def modifier() -> Change:
        prompt = "Which modifier to hit does it shoot with, until its next turn begins?"
        value = signed(adjuster.form, "value", prompt, LARGEST_MODIFIER)
        return Change(f"{value:+} to hit", partial(note, "to_hit", value))

    yield adjuster.switch("on overwatch", conduct.overwatch, partial(note, "overwatch"))
    again = partial(view.note_conduct, unit, **dict(Conduct(to_hit=conduct.to_hit)))
    yield Option("again", "May act again", lambda: Change("it may move and shoot again", again))
    yield Option("to-hit", "Modifier to hit", modifier)
    yield Option("weapon", "A weapon", partial(_weapon, adjuster, view))
    yield Option(
        "condition", "A jam, damage or other condition", partial(_condition, adjuster, view)
    )


def _weapon(adjuster: Adjuster, view: Battle) -> Change:
    model, form = adjuster.which("Whose weapons?"), adjuster.form
    carried = view.profile(model).weapons
    supplied = view.forces[adjuster.unit.seat].weapons
    names = {key: next(arms_of([key], supplied)).weapon.name for key in carried}
    options = [
        Option(f"w{n}", f"Drop the {name}", key) for n, (key, name) in enumerate(names.items())
    ]
    dropped = form.choice("change", "Which change?", [Option("add", "Add one…", ""), *options])
    if dropped:
        place = carried.index(dropped)
        left = carried[:place] + carried[place + 1 :]
        return Change(
            f"lost a weapon, {names[dropped]}", partial(adjuster.revise, model, weapons=left)
        )
    name = form.text("value", "Which weapon? /rules has their profiles.", LONGEST_NAME, "Boltgun")
    if not (added := wargear.weapon_named(name)):
        raise Refusal(f"No weapon is called “{name}”. An imported list can bring its own.")
    return Change(
        f"gained a weapon, {name}", partial(adjuster.revise, model, weapons=carried + added)
    )


def _condition(adjuster: Adjuster, view: Battle) -> Change:
    models = adjuster.unit.living
    marks = [(model, mark) for model in models for mark in view.marks.get(model.id, ())]

    def lift(kind: MarkKind) -> None:
        for model, mark in marks:
            if mark.kind == kind:
                view.unmark(model, mark)

    def impose(kind: MarkKind) -> None:
        for model in models:
            view.mark(model, kind, IMPOSED[kind])

    held = dict.fromkeys(mark.kind for _, mark in marks)
    changes = [Change(f"no longer {kind}", partial(lift, kind)) for kind in held]
    changes += (Change(kind, partial(impose, kind)) for kind in IMPOSED if kind not in held)
    options = [Option(change.told, change.told.capitalize(), change) for change in changes]
    return adjuster.form.choice("value", "Which condition?", options)
