"""/game orders, and what the channel sees of it."""

from tests.support import openings
from tests.support.club import labels


def revision(club):
    return club.rows("SELECT revision, actions FROM games")


async def test_the_start_points_to_orders_once(club):
    await openings.first_turn(club)

    assert sum("/game orders" in message.content for message in club.public) == 1


async def test_editing_is_private_changes_no_revision_and_survives_a_restart(club):
    await openings.first_turn(club)
    before = revision(club), len(club.public)
    panel = await club.south.slash("game orders")
    assert panel.ephemeral
    assert "Enemy powers: **Ask me**" in panel.content
    for label in ("Enemy powers", "Nullify powers of force 2", "Nullify cards", "Keep one card"):
        await club.south.press(label)
    await club.restart()
    await club.south.press("More…", club.last)
    panel = await club.south.press("Standing orders")

    assert "Enemy powers: **Nullify powers of force 2 or more**" in panel.content
    assert "Nullify cards: **Keep one card**" in panel.content
    assert (revision(club), len(club.public)) == before
    assert "force 2" not in (await club.north.slash("game orders")).content


async def test_a_queue_is_made_with_buttons_and_cast_in_the_enemys_turn(club):
    await openings.psychic_phase(club, ["force"], ["force"])
    await club.south.slash("game orders")
    for label in ("Queue of casts", "Smite", "The best target", "Prescience", "That is all"):
        await club.south.press(label)
    panel = await club.south.press("Recommended")
    assert "Queue of casts: **Smite, then Prescience**" in panel.content
    await club.north.move("Pass")

    assert "cast **Prescience**" in club.last.content
    assert f"{club.north.mention} to answer" in club.last.content


async def test_new_orders_answer_what_is_open(club):
    await openings.psychic_phase(club, ["force"] * 2, ["force"] * 2)
    await club.north.move("Pass")
    await club.south.slash("game orders")
    await club.south.press("Goes in the enemy's turn")
    await club.south.press("Always pass")

    assert "Marine player passed." in club.last.content
    assert "orders" not in club.last.content


async def test_orders_that_answer_for_the_opponent_end_a_free_undo(club):
    await openings.psychic_phase(club, ["force"] * 2, ["force"] * 2)
    await club.south.slash("game orders")
    await club.south.press("Goes in the enemy's turn")
    await club.south.press("Always pass")
    assert "Undo" not in labels(await club.north.move("Pass"))

    assert "your opponent has acted since" in (await club.north.slash("game undo")).content


async def test_a_spectator_has_no_orders(club):
    await openings.started(club)

    assert "You have no seat" in (await club.newcomer("Guest").slash("game orders")).content


async def test_an_answer_that_was_undone_is_not_given_again_by_orders(club):
    await openings.psychic_phase(club, ["force"] * 2, ["force"] * 2)
    await club.north.move("Pass")
    await club.south.slash("game orders")
    await club.south.press("Recommended")
    await club.south.slash("game undo")
    await club.south.press("Ask my opponent")
    await club.north.press("Allow undo", club.last)
    await club.north.propose_deadline(24)
    await club.north.slash("score", unit="Rhino", now="damaged")

    assert f"{club.south.mention} to cast or pass" in club.last.content


async def test_orders_given_in_a_pause_are_kept_and_play_nothing(club):
    await openings.psychic_phase(club, ["force"] * 2, ["force"] * 2)
    await club.north.move("Pass")
    await club.north.pace("Pause")
    await club.south.slash("game orders")

    assert "**Nullify every power**" in (await club.south.press("Recommended")).content
    assert "paused the game" in club.last.content


async def test_the_panel_leads_back_to_a_move_that_is_waiting(club):
    await openings.first_turn(club)

    assert "Your move" not in labels(await club.south.slash("game orders"))
    await club.north.slash("game orders")
    assert "Start the psychic phase" in labels(await club.north.press("Your move"))
