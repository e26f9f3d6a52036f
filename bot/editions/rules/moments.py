"""The moments at which rules act and lasting effects end."""

from bot.editions.battle import Action, Battle
from bot.editions.rules.records import MomentKind, Pace
from bot.editions.rules.rule import AttackKind
from bot.engine.steps import Effect, Step
from bot.tabletop.movement.marching import March


class Moment(Step, tag="ed.moment"):
    """Whose turn it is, and which phase, are in the state."""

    kind: MomentKind
    # The unit that it is about, and its target or whoever destroyed it.
    unit: int | None = None
    other: int | None = None
    # Of a destruction: every unit that fell at the same time.
    at_once: tuple[int, ...] = ()
    # Of a move. The players' own table has no march.
    pace: Pace = ""
    march: March | None = None
    # Of an attack: each saving throw, as its model and the total with modifiers.
    attack: AttackKind = ""
    weapons: tuple[str, ...] = ()
    saves: tuple[tuple[int, int], ...] = ()

    def around(self, *steps: Step) -> tuple[Step, ...]:
        """A start, these steps, and the matching end."""
        return self, *steps, self.model_copy(update={"kind": self.kind.replace("start", "end")})

    def run(self, play: Action) -> None:
        battle: Battle = play.state
        ending = self.kind.endswith("-end")
        if ending:
            play.then(WearOff(kind=self.kind))
        else:
            WearOff(kind=self.kind).run(play)
        play.then(*[step for rule in battle.rules for step in rule.at(play, self) or ()])


class WearOff(Step, tag="ed.wear-off"):
    kind: MomentKind

    def run(self, play: Action) -> None:
        battle: Battle = play.state
        battle.effects = [
            effect
            for effect in battle.effects
            if effect.until != self.kind
            or effect.whose not in (None, battle.active)
            or effect.phase not in ("", battle.phase)
        ]


def interrupt(play: Action, effect: Effect) -> None:
    """Do this and all that it queues now, although a question is open, as a stratagem has to."""
    stack = play.state.stack
    waiting = len(stack)
    effect(play)
    while len(stack) > waiting:
        stack.pop().run(play)
