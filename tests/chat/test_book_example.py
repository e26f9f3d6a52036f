"""The psychic phase that the book works through, played with commands and buttons."""

import pytest

from tests.support.club import labels, text_of
from tests.support.openings import first_turn


@pytest.mark.parametrize("restarting", [False, True], ids=["straight", "restarting at each step"])
async def test_the_farseer_against_two_librarians(club, restarting):
    eldar, marines, script = club.north, club.south, club.script

    async def step(action):
        if restarting:
            await club.restart()
        return await action

    await first_turn(club)

    await step(eldar.slash("psychic"))
    script.rolls(3, 4)
    script.draws("force", "nullify", "force", "nullify", "nullify", "force", "nullify")
    await step(eldar.press("Start the psychic phase"))
    assert "Eldar player drew 4 warp cards and Marine player drew 3" in club.last.content
    assert "2 Force and 2 Nullify" in text_of(eldar.dms[-1])
    assert "1 Force and 2 Nullify" in text_of(marines.dms[-1])

    # Three taps from the message that asks for the move.
    await step(eldar.move())
    await step(eldar.press("Destructor · 2 Force"))
    await step(eldar.press("Tactical Squad"))
    assert "Farseer cast **Destructor on Tactical Squad** with 2 Force" in club.last.content

    await step(marines.move())
    script.rolls(3)
    await step(marines.press("Nullify · 4+ with Chief Librarian"))
    assert "needing 4+, and rolled 3. It failed" in club.last.content
    script.rolls(5)
    await step(marines.press("Nullify · 5+ with Codicier"))
    assert "rolled 5. Destructor was **nullified**" in club.last.content

    await step(marines.slash("psychic", play="prescience"))
    assert "Codicier cast **Prescience** with 1 Force" in club.last.content

    await step(eldar.move())
    script.rolls(2)
    await step(eldar.press("Nullify · 3+ with Farseer"))
    assert labels(eldar.panel)[0] == "Nullify · 5+"
    script.rolls(4)
    await step(eldar.press("Nullify"))

    ending = club.last.content
    assert "needing 5+, and rolled 4. It failed" in ending
    assert "**Prescience** took effect" in ending
    assert "The psychic phase is over" in ending
    assert f"Waiting for {marines.mention} to move, shoot and fight" in ending
