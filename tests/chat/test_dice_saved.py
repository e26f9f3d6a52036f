"""Saved rolls and their autocomplete."""

import discord
import pytest


@pytest.fixture
def manager(club):
    role = club.env.guild.create_role("Admin", permissions=discord.Permissions(manage_guild=True))
    return club.newcomer("Manager", roles=[role])


async def test_a_saved_roll_is_its_owners_everywhere_until_deleted(club):
    north = club.north
    await north.slash("dice save", name="Scatter laser", dice="6d6 3+")
    await club.restart()
    assert await north.suggestions("roll", "dice", "LAS") == ["Scatter laser · 6d6 3+"]
    assert await club.south.suggestions("roll", "dice", "las") == []
    assert "Scatter laser\n6D6 3+" in (await north.slash("roll", dice="scatter laser")).content
    assert "Mean **4.00**" in (await north.slash("odds", dice="Scatter laser")).content
    assert "of 6D6 3+" in (await north.slash("dice group", dice="Scatter laser")).content
    in_dm = await north.actor.user.slash("roll", dice="Scatter laser")
    assert "6D6 3+" in in_dm.response.content

    assert "No roll is saved" in (await club.south.slash("dice delete", name="las")).content
    assert await north.suggestions("dice delete", "name") == ["Scatter laser · 6d6 3+"]
    await north.slash("dice delete", name="scatter laser")
    assert "Nothing is saved" in (await north.slash("dice saved")).content


async def test_the_servers_rolls_need_manage_server_and_give_way_to_ones_own(club, manager):
    north = club.north
    await manager.slash("dice save", name="charge", dice="2d6", server=True)
    for refused in (
        await north.slash("dice save", name="charge", dice="d6", server=True),
        await north.slash("dice delete", name="charge", server=True),
    ):
        assert "Manage Server" in refused.content
    in_dm = await manager.actor.user.slash("dice save", name="x", dice="d6", server=True)
    assert "in one of its channels" in in_dm.response.content

    await north.slash("dice save", name="Charge", dice="3d6k2")
    assert await north.suggestions("roll", "dice", "ch") == ["Charge · 3d6k2"]
    assert "3D6kh2" in (await north.slash("roll", dice="charge")).content
    assert "\n2D6" in (await club.south.slash("roll", dice="charge")).content
    listed = await north.slash("dice saved")
    assert listed.content == "### Yours\n**Charge**: 3d6k2\n### This server's\n**charge**: 2d6"

    assert await manager.suggestions("dice delete", "name", server=True) == ["charge · 2d6"]
    await manager.slash("dice delete", name="charge", server=True)
    assert (await club.south.slash("roll", dice="charge")).ephemeral


async def test_notation_cannot_be_renamed_or_lost_to_a_suggestion(club):
    north = club.north
    for name, dice, reason in (("2D6", "3d6", "itself"), ("x", "d0", "side"), (" ", "d6", "1 to")):
        assert reason in (await north.slash("dice save", name=name, dice=dice)).content
    await north.slash("dice save", name="big d6", dice="d6+1")
    assert await north.suggestions("roll", "dice", "d6") == ["d6", "big d6 · d6+1"]
    assert await north.suggestions("roll", "dice", "d6+" * 50 + "1") == []
    examples = (await north.suggestions("roll", "dice"))[1:]
    for example in examples:
        assert not (await north.slash("roll", dice=example)).ephemeral
    assert examples


async def test_fifty_can_be_saved_and_replaced(club):
    north = club.north
    for number in range(50):
        await north.slash("dice save", name=f"{'*' * 29} {number}", dice="d6 # " + "*" * 490)
    assert "At most 50" in (await north.slash("dice save", name="more", dice="d6")).content
    assert "Saved" in (await north.slash("dice save", name=f"{'*' * 29} 0", dice="d3")).content
    assert len(await north.suggestions("roll", "dice")) == 25
    assert len((await north.actor.slash(club.channel, "dice saved")).followups) <= 5


async def test_a_mistyped_name_is_pointed_to_the_saved_rolls(club):
    await club.north.slash("dice save", name="Bolters", dice="10d6 3+")
    for command in ("roll", "odds", "dice group"):
        assert "saved roll “Bolters”?" in (await club.north.slash(command, dice="boltres")).content
    assert "/dice saved" in (await club.south.slash("roll", dice="bolters")).content
    assert "saved" not in (await club.north.slash("roll", dice="2d6+")).content
