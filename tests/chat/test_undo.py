"""Taking actions back, freely or by consent."""

import json
import zlib

from tests.support.club import labels, text_of
from tests.support.openings import first_turn, psychic_phase, started


def position(club):
    """The stored state, less the counters that make old buttons stale."""
    [[snapshot]] = club.rows("SELECT snapshot FROM games")
    state = json.loads(snapshot) | {"last_id": 0}
    state["seats"] = [seat | {"moves_made": 0} for seat in state["seats"]]
    state["decisions"] = [decision["question"] for decision in state["decisions"]]
    return state


async def damage(player, unit):
    await player.slash("score", unit=unit, now="damaged")


async def ask_for_undo(player):
    await player.slash("game undo")
    return await player.press("Ask my opponent")


async def test_own_actions_are_undone_one_by_one_from_the_panel(club):
    await first_turn(club)
    start = position(club)
    await damage(club.north, "Rhino")
    damaged = position(club)
    await club.north.slash("move", unit="Farseer", to="20,20")
    first_button = await club.north.press("Undo", await club.north.press("More", club.last))

    assert position(club) == damaged
    assert "took back “Eldar player moved Farseer" in club.last.content
    assert club.last.attachments
    await club.restart()
    await club.north.press("Undo", first_button)
    assert position(club) == start
    assert "needs your opponent's consent" in (await club.north.press("Undo")).content
    assert position(club) == start


async def test_old_buttons_and_drafts_go_stale(club):
    await first_turn(club)
    decision = await club.north.move()
    draft = await club.north.slash("score", unit="Dreadnought")
    await damage(club.north, "Rhino")
    panel = club.north.panel
    await club.north.slash("game undo")
    undone = position(club)

    assert club.rows("SELECT * FROM drafts") == []
    assert "nothing changed" in (await club.north.press("Start the psychic", decision)).content
    assert "nothing changed" in (await club.north.press(labels(draft)[0], draft)).content
    assert (await club.north.press("Undo", panel)).content.startswith("Take back")
    assert position(club) == undone


async def test_an_opponents_action_or_an_open_roll_ends_the_free_undo(club):
    await first_turn(club)
    await damage(club.north, "Rhino")
    await club.south.slash("roll", dice="d6")
    assert "a die was rolled" in (await club.north.slash("game undo")).content

    await damage(club.south, "Dreadnought")
    offer = await club.north.slash("game undo")
    assert "and 1 later action? That needs your opponent's consent: your opp" in offer.content


async def test_an_undo_past_a_deal_needs_consent_and_deals_afresh(club):
    await first_turn(club)
    before = position(club)
    await club.north.move("Start the psychic phase")
    assert "Undo" not in labels(club.north.panel)
    dealt = position(club)
    await ask_for_undo(club.north)

    request = club.last
    assert f"Waiting for {club.south.mention} to allow or refuse the undo" in request.content
    assert "Still known to Eldar player: the cards" in request.content
    assert "already" in (await ask_for_undo(club.north)).content
    assert "Only your opponent" in (await club.north.press("Allow undo", request)).content
    assert "no seat" in (await club.newcomer("Onlooker").press("Allow undo", request)).content
    assert position(club) == dealt
    await club.south.slash("roll", dice="d6")
    await club.restart()
    await club.south.press("Allow undo", request)

    assert position(club) == before
    assert "Marine player let Eldar player take back" in club.last.content
    assert "drawn afresh" in club.last.content
    assert "Undone, but you still know: Turn 1, psychic phase of" in text_of(club.north.dms[-1])
    assert "no longer open" in (await club.south.press("Allow undo", request)).content
    await club.north.move("Start the psychic phase")
    deals = club.rows(
        "SELECT draws, undone FROM history WHERE events LIKE '%Warp flux%' AND side = 0"
    )
    assert [undone for _, undone in deals] == [1, 0]
    assert deals[0][0] != deals[1][0]


async def test_showing_a_card_is_a_reveal_and_a_request_holds_nobody_up(club):
    await psychic_phase(club, ["force", "force"], ["nullify", "force"])
    await club.north.move("Destructor", "Tactical Squad")
    assert "something secret was revealed" in (await club.north.slash("game undo")).content
    await club.north.press("Ask my opponent")
    request = club.last
    assert "Still known to everyone: **Destructor** and **Force** ×2." in request.content

    await club.south.move("Let it through")

    assert "Allow undo" not in labels(club.last)
    assert "no longer open" in (await club.south.press("Allow undo", request)).content


async def test_a_request_can_be_refused_or_withdrawn(club):
    await psychic_phase(club, ["force"], ["nullify"])
    before = position(club)
    for player, outcome in ((club.south, "refused"), (club.north, "withdrew")):
        await ask_for_undo(club.north)
        await player.press("No undo", club.last)
        assert f"{outcome} the undo" in club.last.content
        assert "Allow undo" not in labels(club.last)
    assert position(club) == before


async def test_one_request_goes_back_several_actions_and_keeps_a_substitute_seated(club):
    await first_turn(club)
    await damage(club.north, "Rhino")
    await damage(club.south, "Dreadnought")
    await club.north.slash("move", unit="Farseer", to="20,20")
    await club.north.move("Start the psychic phase")
    await club.south.slash("game leave")
    assert "Nobody sits" in (await ask_for_undo(club.north)).content
    substitute = club.newcomer("Substitute")
    await substitute.slash("game join")

    offer = await club.north.slash("game undo")
    options = offer.components[0]["components"][0]["options"]
    await club.north.choose(next(o["label"] for o in options if "Rhino" in o["label"]))
    await club.north.press("Ask my opponent")
    await substitute.press("Allow undo", club.last)

    assert "and 3 later actions" in club.last.content
    score = (await substitute.slash("score")).content
    assert "Substitute: 0 VP" in score
    assert "damaged" not in score
    assert "Smite" in (await substitute.slash("hand")).content


async def test_snapshots_reach_back_to_the_start_of_the_previous_turn(club):
    await first_turn(club)
    for player, other in ((club.north, club.south), (club.south, club.north)):
        club.script.rolls(1, 1)
        await player.move("Start the psychic phase")
        await player.move("Pass")
        await other.move("Pass")

    assert "Turn 2 of 4" in club.last.content
    [[oldest]] = club.rows("SELECT state FROM snapshots ORDER BY revision LIMIT 1")
    state = json.loads(zlib.decompress(oldest))
    assert (state["turn"], state["active"], state["stage"]) == (1, 1, "turn")
    assert club.rows("SELECT count(*) FROM turns") == [(3,)]
    await ask_for_undo(club.north)
    await club.south.press("Allow undo", club.last)
    assert club.rows("SELECT count(*) FROM turns") == [(2,)]


async def test_there_is_no_undo_before_the_start_or_after_the_end(club):
    await started(club)
    assert "nothing to undo" in (await club.north.slash("game undo")).content
    await club.north.slash("game end")
    await club.north.press("End the game")
    assert "is over" in (await club.north.slash("game undo")).content
    await club.server.muster("eldar", "orks")
    assert "choose again" in (await club.north.slash("game undo")).content


async def test_a_request_is_said_to_lapse_when_the_opponent_undoes_something(club):
    await first_turn(club)
    await damage(club.north, "Rhino")
    await damage(club.south, "Dreadnought")
    await ask_for_undo(club.north)
    await club.south.slash("game undo")

    assert "took back" in club.last.content and "has lapsed" in club.last.content
