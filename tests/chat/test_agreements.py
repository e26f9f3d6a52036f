"""Pausing, conceding, substitutes and the game master."""

import json

import discord

from tests.chat.test_undo import ask_for_undo, damage, position
from tests.support.club import labels, text_of
from tests.support.openings import first_turn, psychic_phase, started, started_with_a_mate
from tests.support.pace import agree_deadline, hours_left, pass_hours, rung


async def appointed(club):
    master = club.newcomer("Gwen")
    await club.north.slash("game master", person=master.actor)
    await master.press("Agree", club.last)
    assert "is the game master" not in club.last.content
    await club.south.press("Agree", club.last)
    assert "**Gwen** is the game master" in club.last.content
    return master


async def pace_panel(player):
    return await player.press("Pause, deadline", await player.press("More", player.club.last))


async def test_nothing_is_played_during_a_pause(club):
    await first_turn(club)
    question, before = await club.north.move(), position(club)
    assert "Pause" not in labels(await club.newcomer("Onlooker").slash("game pace"))
    await club.south.press("Pause", await pace_panel(club.south))

    refused = await club.north.press("Start the psychic phase", question)
    assert "paused" in refused.content
    assert position(club) == before
    await club.north.press("Resume", refused)
    club.script.rolls(3, 3)
    await club.north.press("Start the psychic phase")
    assert position(club) != before


async def test_conceding_names_the_winner_and_reveals_the_secrets(club):
    await started(club)
    await club.north.slash("game concede")
    posted = len(club.public)
    await club.north.press("Concede")

    closing = "\n".join(message.content for message in club.public[posted:])
    assert "Eldar player conceded. Marine player won." in closing
    assert "The secrets of Eldar player" in closing
    assert "The seed of every die" in closing
    assert "Marine player won by concession" in (await club.south.slash("games")).content
    assert club.rows("SELECT live, wake FROM games") == [(0, None)]


async def test_a_team_concedes_only_together(club):
    mate = await started_with_a_mate(club, side=0)
    await club.north.slash("game concede")
    await club.north.press("Concede")

    assert "not waiting for you" in (await club.south.press("Agree", club.last)).content
    await mate.press("Agree", club.last)
    assert club.rows("SELECT live FROM games") == [(0,)]


async def test_a_substitute_needs_the_seats_player_and_inherits_no_orders_or_deadline(club):
    north, south, friend = club.north, club.south, club.newcomer("Friend")
    await started(club)
    [[seat]] = club.rows("SELECT seat FROM players WHERE user = ?", south.id)
    club.rows("UPDATE games SET orders = ?", json.dumps({seat: {"nullify": "never"}}))
    await agree_deadline(club, 24)
    await pass_hours(club, 23)
    await north.slash("game substitute", newcomer=friend.actor, player=south.actor)
    await friend.press("Agree", club.last)
    assert "Assassins" not in text_of(await friend.slash("mission"))
    await south.press("Agree", club.last)

    assert "Friend took over the seat of Marine player" in rung(club, friend)[-1]
    assert hours_left(club, club.last) == 24
    assert "Assassins" in text_of(await friend.slash("mission"))
    assert "Assassins" not in text_of(await south.slash("mission"))
    assert json.loads(club.rows("SELECT orders FROM games")[0][0]) == {str(seat): {}}
    refused = await north.slash("game substitute", newcomer=south.actor)
    assert "Marine player has seen the other side's secrets" in refused.content


async def test_a_moderator_speaks_for_a_vanished_player_but_not_to_seat_themselves(club):
    role = club.env.guild.create_role("Mods", permissions=discord.Permissions(manage_channels=True))
    moderator, friend = club.newcomer("Mod", roles=[role]), club.newcomer("Friend")
    await started(club)
    gone = club.south.actor
    for asker in (moderator, friend):
        refused = await asker.slash("game substitute", newcomer=asker.actor, player=gone)
        assert "no seat" in refused.content

    await moderator.slash("game substitute", newcomer=friend.actor, player=gone)
    await friend.press("Agree", club.last)
    assert "Friend took over" in club.last.content


async def test_a_proposal_is_refused_or_lapses_when_the_players_change(club):
    await started(club)
    await club.north.press("More", club.last)
    await club.north.press("Pause, deadline")
    await club.north.choose("2 days")
    await club.south.press("Refuse", club.last)
    assert "refused a deadline of 2 days" in club.last.content

    await club.north.propose_deadline(6)
    proposal = club.last
    await club.south.slash("game leave")
    assert "no longer open" in (await club.south.press("Agree", proposal)).content
    assert "Deadline:" not in club.last.content


async def test_a_game_master_runs_the_pace_alone(club):
    await started(club)
    master, friend = await appointed(club), club.newcomer("Friend")
    await master.propose_deadline(48)
    assert "Deadline: <t:" in club.last.content
    panel = await pace_panel(master)
    await master.press("Default for Marine player")
    assert "Game master Gwen moved the game on" in rung(club, club.north)[-1]
    assert "Concede" not in labels(panel)

    await master.slash("game substitute", newcomer=friend.actor, player=club.south.actor)
    await friend.press("Agree", club.last)
    assert "Friend took over" in club.last.content
    await master.pace("Pause")
    assert "paused" in club.last.content
    assert "cannot take a seat" in (await master.slash("game join")).content
    await master.slash("game master")
    assert "no seat" in (await master.pace("Resume")).content


async def test_a_game_master_adjusts_and_allows_an_undo_but_plays_nothing_and_sees_nothing(club):
    await psychic_phase(club, ["force", "nullify"], ["force", "destroy-power"])
    master, onlooker = await appointed(club), club.newcomer("Onlooker")
    before = position(club)
    await damage(club.north, "Rhino")
    assert "Rhino" in " ".join(await master.suggestions("adjust", "what", "rhi"))
    asked = await master.press("Adjust", await master.press("More", club.last))
    assert asked.content == "What do you want to set? Everyone sees the change."
    await master.slash("adjust", what="Number of turns", value="6")
    assert "Game master Gwen adjusted **Number of turns**: 6" in club.last.content

    # The master's change is not the player's to take back.
    await ask_for_undo(club.north)
    await master.press("Allow undo", club.last)
    assert "Game master Gwen let Eldar player take back" in club.last.content
    assert position(club) == before
    for command in ("psychic", "strategy", "game leave", "game concede"):
        assert "have no seat" in (await master.slash(command)).content
    for command in ("hand", "mission", "log"):
        assert text_of(await master.slash(command)) == text_of(await onlooker.slash(command))


async def test_a_game_master_undoes_their_own_adjustment_until_a_player_acts(club):
    await first_turn(club)
    master, before = await appointed(club), position(club)
    await master.slash("adjust", what="Number of turns", value="6")
    await master.press("Undo", await master.more())
    assert "Game master Gwen took back" in club.last.content
    assert position(club) == before

    await master.slash("adjust", what="Number of turns", value="6")
    await club.south.slash("roll", dice="1d6")
    assert "You may, although a die was rolled" in (await master.slash("game undo")).content
    await master.press("Take it back")
    assert position(club) == before

    await master.slash("adjust", what="Number of turns", value="6")
    await damage(club.north, "Rhino")
    assert "only until a player acts" in (await master.slash("game undo")).content
