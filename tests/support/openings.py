"""The battle of the book's example, brought to a known point through commands and buttons."""

from random import Random

from bot.demo.autoplay import take_next_move

FARSEER = ("destructor", "doom", "guide", "mind-war")
CHIEF_LIBRARIAN = ("smite", "iron-arm", "quickening", "psychic-shield")
CODICIER = ("prescience", "teleportation")


async def started(club):
    await club.server.muster("eldar", "space-marines")
    club.script.draws("engage-and-destroy", "assassins")
    club.script.draws("malfunction", "traitor", "saved", "ambush")
    await club.north.slash("game start")


async def started_with_a_mate(club, side):
    mate = club.newcomer("Mate")
    await club.server.muster("eldar", "eldar")
    await mate.slash("game join", side=side)
    await mate.slash("army use", army="eldar")
    await club.north.slash("game start")
    return mate


async def dealt(club):
    await started(club)
    club.script.draws(str(farseer_id(club)), *FARSEER, *CHIEF_LIBRARIAN, *CODICIER)
    await club.south.move("4 Librarian", "2 Librarian")


async def first_turn(club):
    """It is the first turn, and the Eldar's."""
    await dealt(club)
    await deploy(club)


async def deploy(club):
    await club.north.move("None")
    await club.south.move("None", "None", "Ready to deploy")
    await club.north.move("Ready to deploy", "Deployed")
    club.script.rolls(6, 1)
    await club.south.move("Deployed")


async def psychic_phase(club, north, south):
    """The Eldar's first go, with these warp cards dealt."""
    await first_turn(club)
    cards = len(north) + len(south)
    club.script.rolls(cards // 2, cards - cards // 2)
    club.script.draws(*((north, south)[number % 2][number // 2] for number in range(cards)))
    await club.north.move("Start the psychic phase")


def farseer_id(club):
    [[unit]] = club.rows(
        "SELECT unit.key FROM games, json_each(snapshot, '$.units') AS unit"
        " WHERE live AND unit.value ->> 'name' = 'Farseer'"
    )
    return unit


async def measured_turn(club, armies=("eldar", "space-marines")):
    """North's first movement phase on the measured table, with each army as it was lined up."""
    await club.server.muster(*armies, table="measured")
    club.script.draws("engage-and-destroy", "assassins")
    club.script.draws("delayed", "traitor", "special-issue", "ambush")
    await club.north.slash("game start")
    random = Random(0)
    while "Turn 1" not in club.last.content:
        if club.last.content.endswith("to deploy.") and "deployed." in club.last.content:
            club.script.rolls(6, 1)
        await take_next_move(club.server, random)
