"""Discord's objects, with just the fields that discord.py reads."""

import itertools

import discord

# The step leaves each user's id a free neighbour, for their DM channel.
new_id = itertools.count(discord.utils.time_snowflake(discord.utils.utcnow()), 2).__next__

APPLICATION, GUILD = new_id(), new_id()
COMMAND, PRESS, AUTOCOMPLETE = 2, 3, 4
EPHEMERAL = 64
PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
)


def user(user_id, name="Warpflux"):
    return {"id": str(user_id), "username": name, "discriminator": "0", "avatar": None}


def application():
    return {
        "id": str(APPLICATION),
        "name": "Warpflux",
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": user(new_id(), "Host"),
        "verify_key": "",
    }


def ready(gateway):
    return {
        "user": user(APPLICATION),
        "guilds": [],
        "session_id": "loopback",
        "resume_gateway_url": gateway,
        "shard": [0, 1],
    }


def inbox_of(user_id):
    return user_id + 1


def dm_channel(user_id):
    return {"id": str(inbox_of(user_id)), "type": 1, "recipients": [user(user_id, "Player")]}


def message(message):
    return {
        "id": str(message.id),
        "channel_id": str(message.channel),
        "type": 0,
        "author": user(APPLICATION),
        "content": message.content,
        "flags": message.body.get("flags", 0),
        "embeds": message.body.get("embeds", []),
        "components": message.body.get("components", []),
    }


def channel(channel_id, state):
    common = {"id": str(channel_id), "guild_id": str(GUILD), "name": "battle"}
    if not state.thread:
        return {**common, "type": 0, "position": 0}
    metadata = {
        "archived": state.archived,
        "locked": state.locked,
        "auto_archive_duration": 1440,
        "archive_timestamp": "2026-01-01T00:00:00+00:00",
    }
    counts = {"message_count": 0, "member_count": 0}
    owners = {"parent_id": str(GUILD), "owner_id": str(APPLICATION)}
    return {**common, **counts, **owners, "type": 11, "thread_metadata": metadata}


def interaction(interaction, where):
    """Its token is its id, so that one key finds it from either."""
    permissions = str(
        (PERMISSIONS | discord.Permissions(manage_channels=interaction.manager)).value
    )
    in_dm = {"channel": dm_channel(int(interaction.user["id"])), "user": interaction.user}
    in_server = {
        "guild_id": str(GUILD),
        "channel": channel(interaction.channel, where),
        "member": {"user": interaction.user, "roles": [], "flags": 0, "permissions": permissions},
    }
    return {
        "id": str(interaction.id),
        "token": str(interaction.id),
        "application_id": str(APPLICATION),
        "version": 1,
        "type": interaction.kind,
        "data": interaction.data,
        **(in_dm if interaction.direct else in_server),
        "app_permissions": str(where.permissions),
        "attachment_size_limit": 10 * 1024 * 1024,
        **({"message": message(interaction.pressed)} if interaction.pressed else {}),
    }


def command(name, options, focused=None):
    """A command or subcommand, such as "army use". An option is text, a number or a user."""
    top, *rest = name.split()
    users = {value["id"]: value for value in options.values() if isinstance(value, dict)}
    given = [{"name": k, "focused": k == focused, **_option(v)} for k, v in options.items()]
    for subcommand in rest:
        given = [{"name": subcommand, "type": 1, "options": given}]
    return {"id": "1", "name": top, "type": 1, "options": given, "resolved": {"users": users}}


def _option(value):
    if isinstance(value, dict):
        return {"type": 6, "value": value["id"]}
    return {"type": 4 if isinstance(value, int) else 3, "value": value}
