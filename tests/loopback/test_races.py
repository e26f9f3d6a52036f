"""Interactions that reach the bot together."""

import pytest

from tests.loopback.table import first_lines

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest.mark.parametrize("presses", [2, 20])
async def test_presses_at_once_make_one_action(table, presses):
    await table.start()
    panel = await table.south.move("4 Librarian")
    actions, posted, dms = table.actions, len(table.public), len(table.north.dms)

    answers = await table.ask(*(table.south.press("2 Librarian", panel) for _ in range(presses)))
    await table.settled()

    assert table.actions == actions + 1
    assert first_lines(table.public[posted:]) == ["Marine player chose disciplines."]
    assert first_lines(table.north.dms[dms:]) == ["The powers of **Farseer**:"]
    refusals = [answer for answer in answers if answer is not panel]
    assert len(refusals) == presses - 1
    assert all(answer.private and "nothing changed" in answer.content for answer in refusals)


async def test_an_interaction_delivered_twice_makes_one_action(table):
    await table.muster()
    actions, posted = table.actions, len(table.public)
    # The rules allow this move again and again, so only the interaction's id can stop the repeat.
    command = table.north.command("force army", army="orks")

    await table.ask(command, command)
    await table.discord.until(lambda: len(table.discord.sent(f"/{command.id}/callback")) >= 2)
    await table.settled()

    assert table.actions == actions + 1
    [announcement] = table.public[posted:]
    assert "Ork" in announcement.content


async def test_two_players_answering_at_once_both_count(table):
    await table.deal()
    panels = {table.north: await table.north.move(), table.south: await table.south.move("None")}
    actions, posted = table.actions, len(table.public)

    await table.ask(*(player.press("None", panel) for player, panel in panels.items()))
    await table.settled()

    assert table.actions == actions + 2
    assert sorted(first_lines(table.public[posted:])) == [
        "Eldar player kept the powers dealt.",
        "Marine player kept the powers dealt.",
    ]
    assert "get ready to deploy" in table.public[-1].content
