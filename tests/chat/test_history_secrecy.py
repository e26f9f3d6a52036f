"""Twin games differ only in North's secrets. South and a spectator must get the same from both."""

import re
from contextlib import asynccontextmanager

from bot.demo.server import controls, simulated_server
from bot.engine.state import State
from bot.referee.past import history
from bot.referee.past.history import Record
from tests.chat.test_history import files_of, whole_log
from tests.support.club import Club, text_of
from tests.support.dice import Script
from tests.support.openings import CHIEF_LIBRARIAN, CODICIER, farseer_id
from tests.support.pace import agree_deadline, pass_hours, reminders

TWINS = (
    {
        "mission": "engage-and-destroy",
        "strategy": ("malfunction", "saved"),
        "powers": ("doom", "guide", "mind-war"),
        "warp": "force",
        "die": 1,
        "bid": "Burn 1",
        "private rolls": 1,
    },
    {
        "mission": "dawn-raid",
        "strategy": ("barrage", "flank-march"),
        "powers": ("fortune", "executioner", "eldritch-storm"),
        "warp": "nullify",
        "die": 6,
        "bid": "Burn nothing",
        "private rolls": 0,
    },
)
# Discord's ids, the time of day and the hash of the seed differ between any two games.
INCIDENTAL = re.compile(r'[0-9a-f]{16,}|<t:\d+|"at": \d{10}')
LEAKS = {
    "a deck's remaining cards": (history, "_without_pile", lambda draw: draw),
    "others' events and draws": (history, "sees", lambda viewer, audience: True),
    "a private roll": (Record, "private", False),
    "the whole state": (State, "view", lambda state, viewer: state),
    "a sealed bid": (
        Record,
        "seen_from",
        lambda entry, viewer, seen_from=Record.seen_from: seen_from(entry, viewer).model_copy(
            update={"action": entry.action}
        ),
    ),
}


@asynccontextmanager
async def another_club(folder):
    script = Script()
    async with simulated_server(folder, script) as server:
        yield Club(server, folder / "demo.sqlite3", script)


async def play(club, secrets):
    """Up to South's free undo, and on through two undos by consent, to North's sealed bid."""
    north, south, script = club.north, club.south, club.script
    await club.server.muster("eldar", "space-marines")
    first, second = secrets["strategy"]
    script.draws(secrets["mission"], "assassins", first, "traitor", second, "ambush")
    await north.slash("game start")
    script.draws(str(farseer_id(club)), "destructor", *secrets["powers"])
    script.draws(*CHIEF_LIBRARIAN, *CODICIER)
    await south.move("4 Librarian", "2 Librarian")
    await north.move("None")
    await south.move("None", "None", "Ready to deploy")
    await north.move("Ready to deploy", "Deployed")
    script.rolls(6, 1)
    await south.move("Deployed")

    await south.slash("score", unit="Rhino", now="damaged")
    for _ in range(secrets["private rolls"]):
        await north.slash("roll", dice="d6", private=True)
    await south.press("Undo", await south.press("More", club.last))
    assert "took back" in club.last.content

    for undone in (True, False):
        script.rolls(3, 3)
        script.draws("force", "destroy-power", "force", "force", secrets["warp"], "force")
        await north.move("Start the psychic phase")
        await north.move("Destructor", "Tactical Squad")
        if undone:
            await south.slash("game undo")
            await north.slash("game undo")
            options = next(controls(north.panel))["options"]
            await north.choose(options[0]["label"])
            await north.press("Ask my opponent")
            await south.press("Allow undo", club.last)
    script.rolls(secrets["die"], 3)
    await south.move("Destroy Power")
    await north.move(secrets["bid"])
    await north.slash("game undo")
    await north.move(secrets["bid"])
    assert not script.cards


async def stall(club):
    """South is reminded, and then given a last call."""
    await agree_deadline(club, 48)
    for hours in (24, 12):
        await pass_hours(club, hours)
    assert len(reminders(club, club.south)) == 2


def described(message):
    pictures = [one.description for one in message.attachments]
    return INCIDENTAL.sub("", str((text_of(message), list(controls(message)), pictures)))


async def asked_for(player):
    files = await files_of(await player.slash("game export"))
    texts = [*await whole_log(player), *(data.decode() for data in files.values())]
    return [INCIDENTAL.sub("", text) for text in texts]


async def all_that_others_get(club, monkeypatch):
    """As things are, and then with each leak planted."""
    seen = []
    for player in (club.south, club.newcomer("Onlooker")):
        seen += await asked_for(player)
        seen += [described(await player.slash(command)) for command in ("game undo", "games")]
    seen += map(described, [*club.channel.history(viewer=club.south.actor), *club.south.dms])
    leaking = {}
    for name, leak in LEAKS.items():
        with monkeypatch.context() as patch:
            patch.setattr(*leak)
            leaking[name] = await asked_for(club.south)
    return seen, leaking, await asked_for(club.north)


async def test_undo_the_log_exports_and_reminders_tell_nothing_of_the_other_sides_secrets(
    tmp_path, monkeypatch
):
    results = []
    for number, secrets in enumerate(TWINS):
        async with another_club(tmp_path / str(number)) as club:
            await play(club, secrets)
            await stall(club)
            results.append(await all_that_others_get(club, monkeypatch))
    (seen, leaking, own), (seen_in_twin, leaking_in_twin, own_in_twin) = results

    assert seen == seen_in_twin
    assert own != own_in_twin
    assert [name for name in LEAKS if leaking[name] == leaking_in_twin[name]] == []
