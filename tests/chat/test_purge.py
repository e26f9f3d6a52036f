"""A server's data goes 30 days after it removes the bot, and at no other time."""

import discord
import pytest

from bot.durations import DAY
from tests.chat.test_content import upload
from tests.support.stored import holding, tables


class Gateway:
    """Discord's side of the connection. Only the purge's own hourly timer is left running."""

    def __init__(self, club):
        self.club, self.guild = club, {"id": str(club.env.guild.id)}

    async def send(self, event, data):
        # Only within this scope does the bot read the simulated clock.
        with self.club.env._bot_scope():
            self.club.env.bot._connection.parsers[event](data)
        await self.club.env.settle()

    async def new_session(self, *guilds):
        user = {"id": str(self.club.env.bot.user.id), "username": "Warpflux"}
        user |= {"discriminator": "0", "avatar": None}
        listed = [{**guild, "unavailable": True} for guild in guilds]
        await self.send("READY", {"user": user, "guilds": listed, "shard": [0, 1]})

    async def pass_days(self, days):
        """Those days have gone by since the removal, and then an hour."""
        await self.club.env.advance_time(3600)
        self.club.rows("UPDATE servers SET removed = removed - ?", days * DAY)
        for table in ("rolls", "contests"):
            self.club.rows(f"UPDATE {table} SET at = at - ?", days * DAY)
        await self.club.env.advance_time(3600)

    @property
    def kept(self):
        return bool(self.club.rows("SELECT * FROM games WHERE guild = ?", self.guild["id"]))


@pytest.fixture
async def gateway(club):
    club.env.bot.courier.sweep.cancel()
    await club.north.slash("game new")
    return Gateway(club)


async def test_all_of_a_server_goes_after_thirty_days_and_nothing_else(club):
    club.env.bot.courier.sweep.cancel()
    gateway, guild = Gateway(club), club.env.guild
    role = guild.create_role("Staff", permissions=discord.Permissions(manage_guild=True))
    manager = club.newcomer("Organiser", roles=[role])
    await upload(manager)
    await manager.slash("dice save", name="ours", dice="d6", server=True)
    await club.north.slash("dice save", name="mine", dice="d6")
    await club.north.slash("dice versus", opponent=club.south.actor, dice="d6")
    await club.north.slash("game new")
    other = club.env.create_guild("Another club")
    await other.add_member(club.north.actor.user).slash(other.create_text_channel("b"), "game new")
    with_a_guild = {
        table
        for table in tables(club)
        if club.rows("SELECT 1 FROM pragma_table_info(?) WHERE name = 'guild'", table)
    }
    assert holding(club, guild.id) >= {*with_a_guild, "saved_rolls"}

    await gateway.send("GUILD_DELETE", gateway.guild)
    await gateway.pass_days(29)
    assert gateway.kept
    await gateway.pass_days(1)

    assert not holding(club, guild.id, club.channel.id)
    assert club.rows("SELECT guild FROM games") == [(other.id,)]
    assert club.rows("SELECT name FROM saved_rolls") == [("mine",)]


async def test_an_outage_is_no_removal(gateway):
    await gateway.send("GUILD_DELETE", {**gateway.guild, "unavailable": True})
    await gateway.pass_days(40)
    await gateway.new_session(gateway.guild)
    await gateway.pass_days(40)
    assert gateway.kept


async def test_a_rejoin_cancels_the_purge(gateway):
    await gateway.send("GUILD_DELETE", gateway.guild)
    await gateway.pass_days(29)
    await gateway.send("GUILD_CREATE", gateway.guild)
    await gateway.send("GUILD_DELETE", gateway.guild)
    await gateway.pass_days(29)
    await gateway.send("GUILD_CREATE", gateway.guild)
    await gateway.pass_days(40)
    assert gateway.kept


async def test_nothing_goes_while_discord_is_out_of_reach(club, gateway):
    await gateway.send("GUILD_DELETE", gateway.guild)
    await club.env.bot.shards[0].disconnect()
    await gateway.pass_days(40)
    # The server has invited the bot back meanwhile.
    await club.env.bot.shards[0].connect()
    await gateway.pass_days(0)
    assert gateway.kept


async def test_a_removal_between_two_sessions_is_noticed(gateway):
    await gateway.new_session()
    await gateway.pass_days(30)
    assert not gateway.kept


async def test_a_removal_while_the_bot_was_down_is_noticed(club, gateway):
    del club.env.backend.guilds[club.env.guild.id]
    await club.restart()
    club.env.bot.courier.sweep.cancel()
    await gateway.pass_days(29)
    assert gateway.kept
    await gateway.pass_days(1)
    assert not gateway.kept
