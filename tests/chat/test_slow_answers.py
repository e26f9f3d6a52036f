"""An answer that is not ready in time is deferred, and then arrives as it would have."""

import pytest

from bot.chat import deferring, painter
from tests.support.club import labels
from tests.support.openings import first_turn

DEFERRED = (5, 6)


@pytest.fixture
def slow_down(club, monkeypatch):
    """From then on, each interaction's time runs out as soon as it arrives."""

    def run_out(interaction, seconds):
        deferring.defer_after(interaction, seconds)
        interaction.extras[deferring.TIMER]._run()

    async def start():
        await club.restart(warpflux_defer_after_seconds=2)
        monkeypatch.setattr("bot.chat.admission.defer_after", run_out)
        sent = len(club.env.http_requests)
        return lambda: [
            request.json["type"]
            for request in club.env.http_requests[sent:]
            if request.path.endswith("/callback")
        ]

    return start


async def test_a_slow_command_is_deferred_and_answered_to_the_right_people(club, slow_down):
    await first_turn(club)
    responses = await slow_down()

    hand = await club.north.slash("hand")
    assert hand.ephemeral and "Destructor" in hand.content + str(hand.embeds[0].fields)
    await club.north.slash("game status")
    assert "Turn 1" in club.last.content and "Your move" in labels(club.last)
    refusal = await club.south.slash("psychic")
    assert refusal.ephemeral and "not your move" in refusal.content
    assert len(responses()) == 3 and set(responses()) <= {*DEFERRED}


async def test_a_slow_press_is_applied_once_and_its_panel_is_rewritten(club, slow_down):
    await first_turn(club)
    posted, responses = len(club.public), await slow_down()
    club.script.rolls(1, 1)

    panel = await club.north.move()
    await club.north.press("Start the psychic phase")

    assert responses() == [6, 6]
    assert len(club.public) == posted + 1
    assert "Pass" in labels(club.north.panel) and club.north.panel.id == panel.id


async def test_a_card_is_deferred_only_until_it_has_been_drawn(club, monkeypatch):
    monkeypatch.setattr(painter, "_kept", {})
    sent = len(club.env.http_requests)

    first, again = [await club.north.slash("rules", query="Destructor") for _ in range(2)]

    methods = [request.method for request in club.env.http_requests[sent:]]
    assert methods == ["POST", "PATCH", "POST"]
    assert again.embeds[0].description == first.embeds[0].description
    assert [file.filename for file in again.attachments] == ["cards-1.png"]
    assert again.attachments[0].description == first.attachments[0].description
