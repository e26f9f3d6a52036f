"""Command points, and the seam for what they buy.

    class LightEmUp(Stratagem, on="battlezones/night-fight"):
        key, phases = "light-em-up", ("shooting",)

        def ask(self, view, side, form): ...

It is then named in the prompts of those phases, and played with `/strategy`. One that answers an
event has no phases, and a rule yields an `Offer` of it instead.
"""

from collections.abc import Iterator
from typing import ClassVar

from bot.editions.rules.moments import interrupt
from bot.editions.rules.records import Conduct
from bot.editions.rules.rule import Rule
from bot.engine.fields import Option
from bot.engine.form import Form
from bot.engine.state import Seat
from bot.engine.steps import Effect, Question
from bot.engine.wording import bold, listed
from bot.games.battlezones.warzone import BOOK, Action, Warzone
from bot.tabletop.units import LONGEST_NAME

DEAREST = 6
MOVES = ("moved", "advanced", "fell back")


def _has_gone(conduct: Conduct) -> bool:
    return conduct.disembarked or conduct.pace in MOVES


def cost(view: Warzone, key: str) -> int:
    return view.figure(key, "cp")


def label(view: Warzone, key: str) -> str:
    return f"{view.title(key)} ({cost(view, key)} CP)"


def why_not_afford(view: Warzone, side: int, key: str) -> str:
    if view.used.count((side, key)) >= view.figure("stratagem-limit", "uses"):
        return f"You have used {view.title(key)} in this phase."
    left = view.command_points(side)
    return f"{label(view, key)} costs more than your {left} CP." if cost(view, key) > left else ""


def _pay(play: Action, side: int, title: str, points: int, played: str = "") -> None:
    """Allies pool their points."""
    battle, owed = play.state, points
    for force in (battle.forces[seat.id] for seat in battle.seats_on(side)):
        share = min(owed, force.command_points)
        force.command_points, owed = force.command_points - share, owed - share
    text = f"{battle.side_name(side)} used {bold(title)} for {points} CP"
    play.announce("stratagem", f"{text}, and has {battle.command_points(side)}.", played=played)


def was_offered(form: Form) -> bool:
    """Then the player has read the stratagem, and said yes to it."""
    return "play" in form.answers


def spend(play: Action, side: int, key: str) -> None:
    play.state.used.append((side, key))
    _pay(play, side, play.state.title(key), cost(play.state, key), key)


class Stratagem(Rule[Warzone]):
    key: ClassVar[str]
    # Those in which `/strategy` plays it, and whether also in the enemy's turn.
    phases: ClassVar[tuple[str, ...]] = ()
    in_either_turn: ClassVar[bool] = False
    # Whether it must come before any unit has moved.
    opens_movement: ClassVar[bool] = False
    # Whether the prompts of those phases name it.
    named: ClassVar[bool] = True

    def why_useless(self, view: Warzone, side: int) -> str:
        """As when no unit could use it."""
        return ""

    def ask(self, view: Warzone, side: int, form: Form) -> Effect:
        """It is paid for already when its effect runs."""
        raise NotImplementedError

    def why_not(self, view: Warzone, side: int) -> str:
        if view.phase not in self.phases or not (self.in_either_turn or side == view.active):
            whose = "any" if self.in_either_turn else "your"
            when = f"is for {whose} {listed(self.phases, 'or')} phase"
            return (
                f"{view.title(self.key)} {when if self.phases else 'is offered when it applies'}."
            )
        if self.opens_movement and any(map(_has_gone, view.conducts.values())):
            return f"{view.title(self.key)} is for the start of the phase, before any unit moves."
        return why_not_afford(view, side, self.key) or self.why_useless(view, side)

    def use(self, view: Warzone, side: int, form: Form) -> Effect:
        effect = self.ask(view, side, form)

        def use(play: Action) -> None:
            spend(play, side, self.key)
            effect(play)

        return use


def _in_force(view: Warzone) -> dict[str, Stratagem]:
    return {rule.key: rule for rule in view.rules if isinstance(rule, Stratagem)}


class Reminder(Rule[Warzone], on=BOOK):
    def prompts(self, view: Warzone, side: int) -> Iterator[str]:
        named = (one for one in _in_force(view).values() if one.named)
        if usable := [label(view, one.key) for one in named if not one.why_not(view, side)]:
            yield f"You could use {listed(usable, 'or')}."


def play_stratagem(view: Warzone, seat: Seat, form: Form) -> Effect:
    side = seat.side
    options: list[Option[Stratagem | None]] = [
        Option(key, view.title(key), one, f"{cost(view, key)} CP", one.why_not(view, side))
        for key, one in _in_force(view).items()
    ]
    options.append(Option("codex", "One from my codex…", None))
    prompt = f"Which stratagem? You have {view.command_points(side)} CP."
    if not (chosen := form.choice("card", prompt, options)):
        return _from_a_codex(view, side, form)
    effect = chosen.use(view, side, form)
    return lambda play: interrupt(play, effect)


def _from_a_codex(view: Warzone, side: int, form: Form) -> Effect:
    points = form.number("cost", "How many CP?", 0, min(DEAREST, view.command_points(side)))
    prompt = "What is it called? Apply it with modifiers or /adjust."
    title = form.text("name", prompt, LONGEST_NAME, "a codex stratagem")
    return lambda play: _pay(play, side, title, points)


class Offer(Question, tag="bz.offer"):
    """A stratagem at its own moment. It is skipped if the side cannot use it."""

    key: str
    # What brings it up, for a player who has not asked for it.
    occasion: str = ""
    # Whether it may come again in this phase.
    recurs: bool = False

    def _why_not(self, view: Warzone) -> str:
        stratagem = _in_force(view)[self.key]
        return why_not_afford(view, self.side, self.key) or stratagem.why_useless(view, self.side)

    def run(self, play: Action) -> None:
        if (self.side, self.key) not in play.state.waived and not self._why_not(play.state):
            play.ask(self)

    def task(self, view: Warzone) -> str:
        return f"decide on {view.title(self.key)}"

    def answer(self, view: Warzone, seat: Seat, form: Form) -> Effect:
        entry = view.entry(self.key)
        options = [
            Option("yes", label(view, self.key), "yes", why_not=self._why_not(view)),
            *[Option("waive", "Not in this phase", "waive")] * self.recurs,
            Option("pass", "Not now", "pass"),
        ]
        question = f"Use {bold(entry.title)}? You have {view.command_points(self.side)} CP."
        prompt = f"{self.occasion} {question}\n{entry.fill(entry.text)}".lstrip()
        if (chosen := form.choice("play", prompt, options)) == "yes":
            return _in_force(view)[self.key].use(view, self.side, form)

        def decline(play: Action) -> None:
            play.state.waived += [(self.side, self.key)] * (chosen == "waive")
            play.announce("passed", f"{seat.name} did without {entry.title}.")

        return decline
