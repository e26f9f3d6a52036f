"""Group, opposed and sealed rolls."""

import discord

from tests.support.club import labels
from tests.support.pace import skip_seconds


async def press_roll(club, player, *faces):
    club.script.rolls(*faces)
    return await player.press("🎲 Roll", club.public[0])


async def test_a_group_is_ranked_on_one_message_and_ties_are_rolled_off(club):
    north, south, third = club.north, club.south, club.newcomer("Third")
    await north.slash("dice group", dice="2d6 initiative")
    await press_roll(club, north, 3, 4)
    await press_roll(club, third, 1, 1)
    await club.restart()
    await press_roll(club, south, 5, 2)
    assert f"`1` {south.mention}" in club.last.content
    assert f"`3` {third.mention}" in club.last.content
    assert "rolled already" in (await press_roll(club, south)).content

    club.script.rolls(2, 2, 1, 6)
    await north.press("Finish", club.last)
    [message] = club.public
    assert message.content.splitlines()[:-1] == [
        "**Group roll** of 2D6: initiative",
        f"🥇 {south.mention} 2D6 (5, 2) = **7**, roll-off 2, 6",
        f"🥈 {north.mention} 2D6 (3, 4) = **7**, roll-off 2, 1",
        f"🥉 {third.mention} 2D6 (1, 1) = **2**",
        f"{south.mention} **wins** the roll-off.",
    ]
    assert not labels(message)


async def test_an_opposed_roll_ends_when_the_opponent_rolls_their_own_dice(club):
    north, south = club.north, club.south
    club.script.rolls(4)
    await north.slash(
        "dice versus", opponent=south.actor, dice="d6+3", their_dice="d6", lowest_wins=True
    )
    assert f"Waiting for {south.mention} to roll 1D6." in club.last.content
    pinged = club.env.http_requests[-1].json["data"]["allowed_mentions"]["users"]
    assert list(map(int, pinged)) == [south.id]
    assert "between two others" in (await press_roll(club, club.newcomer("Third"))).content
    await press_roll(club, south, 5)
    assert f"{south.mention} **wins** by 2." in club.last.content
    assert not labels(club.last)


async def test_nobody_rolls_against_themselves_or_with_bad_dice(club):
    alone = await club.north.slash("dice versus", opponent=club.north.actor)
    unread = await club.north.slash("dice versus", opponent=club.south.actor, their_dice="d0")
    assert "someone else" in alone.content and "one side" in unread.content
    assert not club.public


async def test_sealed_rolls_show_nowhere_until_revealed_together(club):
    north, south = club.north, club.south
    await north.slash("dice group", dice="d1000", sealed=True)
    await press_roll(club, south, 111)
    await press_roll(club, north, 999)
    # They stand in the order of pressing, since a ranking would tell.
    assert club.last.content.splitlines()[1:3] == [
        f"🔒 {south.mention} has rolled",
        f"🔒 {north.mention} has rolled",
    ]
    assert "Nobody has rolled" in (await north.slash("dice recent")).content
    assert "no numbered dice" in (await north.slash("dice luck")).content
    assert "no unrevealed" in (await north.slash("dice reveal")).content

    await club.restart()
    await north.press("Reveal all", club.last)
    assert f"{north.mention} **wins** by 888." in club.last.content
    assert "**111**" in (await north.slash("dice recent")).content


async def test_an_absent_host_holds_nobody_up(club):
    await club.north.slash("dice group", dice="d6", sealed=True)
    await press_roll(club, club.south, 4)
    assert "After 10 minutes" in (await club.south.press("Reveal all", club.last)).content
    await skip_seconds(club, 601)
    assert (await club.newcomer("Onlooker").press("Reveal all", club.last)).ephemeral
    await club.south.press("Reveal all", club.last)
    assert "1D6 (4) = **4**\nNobody else rolled." in club.last.content


async def test_an_absent_opponent_holds_nobody_up(club):
    club.script.rolls(2)
    await club.north.slash("dice versus", opponent=club.south.actor, sealed=True)
    assert "**2**" not in club.last.content
    await club.north.press("Reveal all", club.last)
    assert f"**2**\n{club.south.mention} did not roll." in club.last.content


async def test_a_moderator_can_finish_at_once(club):
    role = club.env.guild.create_role("Mod", permissions=discord.Permissions(manage_channels=True))
    await club.north.slash("dice group", dice="d6")
    await club.newcomer("Mod", roles=[role]).press("Finish", club.last)
    assert "Nobody rolled." in club.last.content


async def test_a_full_group_of_level_rolls_finishes_itself_on_one_message(club):
    await club.north.slash(
        "dice group", dice="+".join(["d1*1000000*1000000"] * 25) + "#" + "*" * 25
    )
    players = [club.newcomer(f"Player {number}") for number in range(20)]
    for player in players:
        await press_roll(club, player)
    [message] = club.public
    assert all(player.mention in message.content for player in players)
    assert "**wins** the roll-off" in message.content and not labels(message)
