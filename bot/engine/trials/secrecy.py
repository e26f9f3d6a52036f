"""The secrecy test: deal a viewer's unknowns afresh, act again, and they must notice nothing."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Mapping, Sequence
from random import Random
from typing import Any

from bot.dice.stream import Dice, Stream
from bot.engine import deputy
from bot.engine.events import EVERYONE, Audience, sees
from bot.engine.play import Play, S
from bot.engine.policy import Orders
from bot.engine.system import MY_MOVE, System, waits
from bot.refusal import Refusal

TWINS_TRIED = 6
NO_ORDERS: Mapping[int, Orders] = {}


class Leak(AssertionError):
    pass


class Unlike(Exception):
    """The twin cannot do what the real game openly did."""


class Watched(Play[S]):
    """A play that remembers what one side saw of it. Given `script`, it sees those dice again."""

    def __init__(self, state: S, dice: Dice, viewer: int, script: Iterable[Any] = ()) -> None:
        super().__init__(state, dice)
        self.viewer = viewer
        self.script = deque(script)
        self.draws: list[Any] = []
        self.revealed: list[str] = []

    def roll(
        self, count: int, sides: int = 6, seen_by: Audience = EVERYONE, **whose: Any
    ) -> list[int]:
        faces = super().roll(count, sides, seen_by, **whose)
        if sees(self.viewer, seen_by):
            if self.script and isinstance(self.script[0], list):
                seen = self.script.popleft()
                # A twin that has gone another way, by a card of its own, rolls other dice.
                faces = seen if len(seen) == count and all(n <= sides for n in seen) else faces
            self.draws.append(faces)
        # A rule may change its dice, as a reroll does.
        return faces.copy()

    def pick(self, cards: Sequence[str], seen_by: Audience) -> str:
        if not sees(self.viewer, seen_by):
            return super().pick([c for c in cards if c not in self.script] or cards, seen_by)
        card = super().pick(cards, seen_by)
        if self.script and isinstance(self.script[0], str):
            card = self.script.popleft()
        if card not in cards:
            raise Unlike
        self.draws.append(card)
        self.revealed.append(card)
        return card

    def look(self, pile: str, side: int) -> list[str]:
        if side == self.viewer:
            self.revealed += self.state.cards(pile)
        return super().look(pile, side)

    def move(self, cards: Iterable[str], source: str, target: str) -> None:
        cards, piles = list(cards), self.state.piles
        if not sees(self.viewer, piles[source].seen_by) and sees(
            self.viewer, piles[target].seen_by
        ):
            self.revealed += cards
        super().move(cards, source, target)

    def unseal(self, name: str) -> int:
        value = super().unseal(name)
        self.revealed += [name, f"{name} = {value}"]
        return value

    def in_the_open(self) -> object:
        """What would show at a real table: cards turned over, and the size of each pile."""
        return self.revealed, [len(pile.cards) for pile in self.state.piles.values()]


def redeal(state: S, viewer: int, keep: Iterable[str], random: Random, share: float) -> None:
    """Shuffle the cards that the viewer cannot see, each deck with a chance of `share`."""
    kept = set(keep)
    slots: dict[str | None, list[tuple[list[str], int]]] = defaultdict(list)
    for pile in state.piles.values():
        if not sees(viewer, pile.seen_by):
            for place, card in enumerate(pile.cards):
                if card not in kept:
                    slots[state.entry(card).deck].append((pile.cards, place))
    for deck in slots.values():
        if random.random() < share:
            shuffled = random.sample([cards[place] for cards, place in deck], len(deck))
            for (cards, place), card in zip(deck, shuffled, strict=True):
                cards[place] = card
    for name, sealed in state.sealed.items():
        if name not in kept and not sees(viewer, sealed.seen_by):
            sealed.value = random.randint(sealed.low, sealed.high)
    state.notes = {side: notes for side, notes in state.notes.items() if side == viewer}


def sight(system: System[S], play: Watched[S], orders: Mapping[int, Orders]) -> dict[str, object]:
    """All that reaches the viewer."""
    state = play.state
    view = state.view(play.viewer)
    controls: list[object] = []
    for seat in state.seats_on(play.viewer):
        try:
            controls.append(system.asking(state, seat, MY_MOVE).next_field({}))
        except Refusal as refusal:
            controls.append(str(refusal))
    return {
        "events": [event for event in play.events if sees(play.viewer, event.audience)],
        "awaited seats": waits(state),
        "decisions that orders answer": [
            one.id for one in state.decisions if deputy.covering(system, state, one, orders)
        ],
        "view": view.model_dump_json(),
        "scene": system.scene(view),
        "controls": controls,
        "terms of an undo": play.exposure,
    }


def check_secrecy(
    system: System[S],
    before: str,
    real: Watched[S],
    act: Callable[[Play[S]], None],
    random: Random,
    orders: Mapping[int, Orders] = NO_ORDERS,
) -> bool:
    """Raise `Leak` if a twin of `before` looks different after `act`. False if none could act."""
    for attempt in range(TWINS_TRIED):
        state = system.state_type.model_validate_json(before)
        redeal(state, real.viewer, real.revealed, random, share=0.5 if attempt else 1)
        twin = Watched(state, Stream(random.randbytes(8)), real.viewer, real.draws)
        try:
            act(twin)
        except Unlike:
            continue
        if twin.in_the_open() != real.in_the_open():
            continue
        seen, seen_in_twin = sight(system, real, orders), sight(system, twin, orders)
        for part in seen:
            if seen[part] != seen_in_twin[part]:
                raise Leak(f"A secret shows in the {part}: {seen[part]} or {seen_in_twin[part]}")
        return True
    return False
