"""A game's history written up: the closing words, the export and the battle report.

All of it takes time in proportion to the game, so it is called off the event loop.
"""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

from bot.dice.stream import fingerprint
from bot.engine.events import EVERYONE, TURN, Event, Section, Viewer
from bot.engine.state import SIDES, State
from bot.engine.wording import bold, in_groups, unmarked
from bot.referee.game import Game
from bot.referee.past.export import FORMAT, Action, Export, Told, seal
from bot.referee.past.history import Record
from bot.referee.past.luck import luck_lines


@dataclass(frozen=True)
class Chronicle:
    game: Game
    # Only what the reader may see.
    entries: Sequence[Record]
    viewer: Viewer = None

    @property
    def over(self) -> bool:
        return not self.game.row.live

    @cached_property
    def state(self) -> State:
        return self.game.state if self.over else self.game.state.view(self.viewer)

    @cached_property
    def actions(self) -> list[Action]:
        # Numbered afresh, since a gap would give away a private roll.
        return [_action(number, entry) for number, entry in enumerate(self.entries)]

    @cached_property
    def seal(self) -> str:
        return seal(self.actions)

    @property
    def view(self) -> str:
        if self.over:
            return "everything"
        return "spectator" if self.viewer is None else SIDES[self.viewer]

    def closing_words(self) -> list[Event]:
        secrets = ("\n".join((bold(one.title), *one.lines)) for one in self._secrets())
        parts = {
            "secrets": secrets,
            "luck": luck_lines(self.state, self.entries),
            "seed": self._proof(),
        }
        return [
            Event(audience=EVERYONE, kind=kind, text=text)
            for kind, texts in parts.items()
            for text in texts
        ]

    def export(self) -> bytes:
        seed = self.game.row.seed
        export = Export(
            format=FORMAT,
            system=self.game.system.id,
            sides=[self.state.side_name(side) for side in range(len(SIDES))],
            view=self.view,
            hash=fingerprint(seed),
            seed=seed.hex() if self.over else None,
            seal=self.seal if self.over else None,
            actions=self.actions,
            state=self.state.model_dump(mode="json"),
        )
        return export.model_dump_json(indent=1).encode()

    def battle_report(self) -> str:
        stage = "The game is over." if self.over else f"In progress. View: {self.view}."
        luck = luck_lines(self.state, self.entries)
        sections = [
            Section(title=f"{self.game.system.title}: {self.game.label}", lines=[stage]),
            *self._report("score", None),
            *self._story(),
            *self._secrets(),
            Section(title="Luck", lines=luck or ["Too few dice have been rolled to tell."]),
            Section(title="Proof", lines=self._proof() or ["The seed is secret until the end."]),
        ]
        return "\n".join(map(_in_plain_text, sections))

    def _report(self, name: str, side: Viewer) -> list[Section]:
        report = self.game.system.reports.get(name)
        seat = None if side is None else self.state.seats_on(side)[0]
        return report.write(self.state.view(side), seat) if report else []

    def _secrets(self) -> Iterator[Section]:
        report = self.game.system.reports.get("hand")
        for side in range(len(SIDES)):
            if self.over or side == self.viewer:
                held = self._report("hand", side) if report and report.secret else []
                hand = [f"{one.title}: {' · '.join(one.lines)}" for one in held]
                sealed = (one for one in self.state.sealed.values() if one.seen_by == side)
                hand += [f"{one.label}: {one.value}" for one in sealed if one.label]
                if hand:
                    yield Section(title=f"The secrets of {self.state.side_name(side)}", lines=hand)

    def _story(self) -> Iterator[Section]:
        title = "Before the first turn"
        lines: list[str] = []
        for entry in self.entries:
            for event in entry.events:
                if event.kind == TURN and not entry.undone:
                    yield Section(title=title, lines=lines)
                    title, lines = event.brief, []
                else:
                    lines.append(f"{'[undone] ' * entry.undone}{self._mark(event)}{event.brief}")
        yield Section(title=title, lines=lines)

    def _mark(self, event: Event) -> str:
        if isinstance(event.audience, int):
            return f"[to {self.state.side_name(event.audience)}] "
        return "" if event.audience == EVERYONE else "[secret] "

    def _proof(self) -> list[str]:
        if not self.over:
            return []
        return [
            f"The seed of every die and card: {in_groups(self.game.row.seed.hex())}",
            f"The seal of this game's record: {in_groups(self.seal)}",
        ]


def _action(number: int, entry: Record) -> Action:
    return Action(
        number=number,
        interaction=str(entry.interaction or 0),
        at=int(entry.at),
        side=entry.side,
        undone=entry.undone,
        # Numbers go as text, since a reader of JSON that rounds an id would break the seal.
        input=json.loads(json.dumps(entry.action), parse_int=str, parse_float=str),
        events=[
            Told(
                audience=event.audience,
                kind=event.kind,
                text=unmarked(event.text),
                cards=[card.title for card in event.cards],
            )
            for event in entry.events
        ],
        draws=entry.draws,
    )


def _in_plain_text(section: Section) -> str:
    title = unmarked(section.title)
    return unmarked("\n".join((title, "-" * len(title), *section.lines, "")))
