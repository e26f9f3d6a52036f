"""Opening, joining, leaving, starting and ending a game."""

import hashlib
import re

import discord

from tests.support.club import labels
from tests.support.openings import first_turn, started


async def test_two_players_get_to_the_deal_by_tapping(club):
    await club.north.slash("game new")
    await club.north.press("Orks")
    await club.south.press("Join South", club.last)
    await club.south.press("Tyranids")
    await club.north.press("Start", club.last)

    assert "**Eldar player v Marine player**" in club.last.content
    assert f"Waiting for {club.south.mention} to choose disciplines" in club.last.content


async def test_a_channel_holds_one_game(club):
    await club.north.slash("game new")
    answer = await club.south.slash("game new")

    assert answer.ephemeral
    assert "has a game already" in answer.content
    assert club.rows("SELECT count(*) FROM games") == [(1,)]


async def test_a_thread_and_a_forum_post_each_hold_their_own_game(club):
    forum = club.env.guild.create_forum_channel("campaign")
    await club.env.settle()
    with club.env.time_context():
        channel = club.env.bot.get_channel(club.channel.id)
        await channel.create_thread(name="rematch", type=discord.ChannelType.public_thread)
        await club.env.bot.get_channel(forum.id).create_thread(name="round 1", content="Table 1")
    places = [club.channel, *club.channel.threads, *forum.threads]
    club.env.http_requests.clear()

    for place in places:
        await club.north.slash("game new", place)

    assert sorted(club.rows("SELECT channel FROM games")) == sorted((p.id,) for p in places)
    assert len(places) == 3


async def test_a_game_cannot_start_without_opponent_or_armies(club):
    await club.north.slash("game new")
    assert "South has no player" in (await club.north.slash("game start")).content

    await club.south.slash("game join")
    await club.north.press("Orks", await club.north.slash("army use"))
    assert "Still to choose: Marine player" in (await club.north.slash("game start")).content


async def test_leaving_the_lobby_takes_the_army_along(club):
    await club.server.muster("eldar", "orks")
    await club.south.slash("game leave")

    assert "Warboss" not in (await club.north.more("Forces")).content
    await club.south.slash("game join", side=0)
    assert "Marine player joined the **North** side" in club.last.content


async def test_a_seat_left_in_mid_game_can_be_taken_over(club):
    await first_turn(club)
    await club.north.slash("game leave")
    assert "whoever takes the seat of Eldar player" in club.last.content
    assert "Only a seated player" in (await club.north.slash("hand")).content

    substitute = club.newcomer("Substitute")
    await substitute.slash("game join")

    assert "Start the psychic phase" in labels(substitute.panel)
    assert "Destructor" in (await substitute.slash("hand")).content


async def test_nobody_who_saw_one_side_joins_the_other(club):
    await started(club)
    await club.north.slash("game leave")
    await club.south.slash("game leave")

    assert "seen the other side" in (await club.north.slash("game join", side=1)).content
    await club.north.slash("game join")
    assert club.rows("SELECT side FROM players WHERE seat IS NOT NULL") == [(0,)]


async def test_teammates_share_a_view_and_the_first_answer_counts(club):
    await club.server.muster("eldar", "eldar")
    ally = club.newcomer("Ally")
    await ally.slash("game join", side=0)
    await ally.press("Orks")
    await club.north.slash("game start")
    assert "Strategy of Eldar player" in (await ally.slash("hand")).content
    await ally.move("None", "None")

    await club.north.move()
    await ally.press("Ready to deploy")

    assert "answered already" in (await club.north.press("Ready to deploy")).content


async def test_ending_needs_a_confirmation_and_keeps_the_game(club):
    await started(club)
    posted = re.search(r"secret seed: ([0-9a-f ]+)", club.last.content)[1]
    await club.south.slash("game end")
    assert club.rows("SELECT live FROM games") == [(1,)]

    await club.south.press("End the game")

    seed = bytes.fromhex(re.search(r"die and card: ([0-9a-f ]+)", club.last.content)[1])
    assert hashlib.sha256(seed).digest() == bytes.fromhex(posted)
    assert "The game is over" in (await club.north.slash("game status")).content
    assert "is over" in (await club.south.slash("psychic")).content
    await club.north.slash("game new")
    assert club.rows("SELECT live FROM games ORDER BY id") == [(0,), (1,)]


async def test_only_players_and_moderators_end_a_game(club):
    await started(club)
    role = club.env.guild.create_role("Mods", permissions=discord.Permissions(manage_channels=True))
    onlooker, moderator = club.newcomer("Onlooker"), club.newcomer("Moderator", roles=[role])

    assert "Manage Channels" in (await onlooker.slash("game end")).content
    await moderator.slash("game end")
    await moderator.press("End the game")

    assert "Moderator ended the game" in club.last.content


async def test_settings_are_agreed_before_the_start(club):
    await club.server.muster("eldar", "orks")
    assert await club.north.suggestions("game settings", "setting", "doom") == [
        "Doom: Force cost · now 1"
    ]
    await club.north.slash("game settings", setting="turns", value=2)
    assert (
        "from 1 to 6" in (await club.north.slash("game settings", setting="flux", value=9)).content
    )
    await club.north.slash("game start")

    assert "Setting: Turns: 2" in (await club.north.slash("game status")).content
    assert "before the game starts" in (await club.north.slash("game settings")).content


async def test_a_teammate_answers_for_a_seat_that_was_left(club):
    await club.server.muster("eldar", "eldar")
    ally = club.newcomer("Ally")
    await ally.slash("game join", side=0)
    await ally.press("Orks")
    await club.north.slash("game start")
    await ally.slash("game leave")

    await club.north.move("None", "None")

    assert "Ally kept the powers dealt" in club.last.content


async def test_a_lobby_that_empties_frees_the_channel(club):
    await club.north.slash("game new")
    await club.north.slash("game leave")
    await club.south.slash("game new")

    assert club.rows("SELECT live FROM games ORDER BY id") == [(0,), (1,)]


async def test_an_attack_follows_the_edition_of_the_channels_game(club):
    await started(club)
    club.script.rolls(3, 6)
    answer = await club.north.slash("attack", attacks="1", bs=4, strength=4, toughness=3)

    assert "2nd" in answer.content
    assert "3+" in answer.content.splitlines()[2]


async def test_the_lobby_speaks_of_this_channels_game(club):
    north = club.north
    assert "My army" in labels(await north.slash("game new", game="battlezones"))
    assert all("(8th)" in name for name in (await north.suggestions("army use", "army"))[:3])
    assert "Play the computer" in labels(await north.press("More"))

    panel = await north.slash("game settings", setting="light em up")
    assert "Light 'Em Up: Command point cost**. Now 1; from" in panel.content
    await club.south.slash("game join")
    offered = labels(await north.press("More"))
    assert "Start" in offered and "Play the computer" not in offered


async def test_the_panel_after_a_command_stands_below_its_notice(club):
    await club.north.slash("game new")
    panel = await club.north.slash("army use", army="eldar")

    assert "took **Eldar**" in club.last.content
    assert panel.ephemeral and panel.id > club.last.id
