"""The games that `warpflux demo` can open. Listing them needs no simcord."""

from collections.abc import Sequence
from typing import Any, NamedTuple

# Each is a setting as /game settings knows it, and its value.
Settings = Sequence[tuple[str, int]]
PLAYERS = ("Eldar player", "Marine player")


class Demo(NamedTuple):
    # What each side gives to /army use.
    armies: tuple[str, ...] = ()
    table: str | None = None
    # The setting that says how many turns the game lasts.
    turns: str = ""
    # The computer takes the second army.
    solo: bool = False
    # A pattern of labels that the unattended players press first, each time that they are awaited.
    opening: str = ""
    # How many moves they make for one thing that is awaited, before they pass.
    patience: int = 12
    # The commands that the host gives before the start, with their options.
    preparations: tuple[tuple[str, dict[str, Any]], ...] = ()
    # After how many moves the unattended players stop, in a game with no last turn.
    length: int | None = None
    players: tuple[str, str] = PLAYERS


# The first is the default.
DEMOS = {
    "dark-millennium": Demo(
        ("eldar", "space-marines"), table="measured", turns="game-length.turns"
    ),
    "battlezones": Demo(
        ("8th-marines", "8th-orks"),
        table="measured",
        turns="mission.rounds",
        players=("Marine player", "Ork player"),
    ),
    "house-rules": Demo(
        ("7th-guard", "7th-daemons"),
        table="measured",
        turns="mission.rounds",
        players=("Guard player", "Daemon player"),
    ),
    "netepic": Demo(
        ("storm-troopers", "eldar-pirates"),
        table="measured",
        turns="victory-points.last_turn",
        players=("Guard player", "Eldar player"),
    ),
    "open-table": Demo(
        preparations=(
            ("open deck", {"do": "add", "deck": "Fate card"}),
            ("open counter", {"new": "Glory", "to": 0}),
            ("open token", {"do": "add", "token": "Titan", "to": "C2", "size": 4}),
        ),
        length=12,
    ),
    "space-hulk": Demo(
        ("terminators", "genestealers"),
        turns="cold-start.turns",
        solo=True,
        opening="Deployed|Move several|All$|The objective",
        patience=2,
    ),
}
