"""A simulated server, driven the way players drive it."""

import sqlite3
from contextlib import closing

from bot.chat.game.pace import DEADLINES
from bot.client import create_bot
from bot.demo.autoplay import latest_notice
from bot.demo.server import controls, simulated_settings
from tests.support.limits import MAX_FILE, check_request


def labels(message):
    return [control.get("label") or control["placeholder"] for control in controls(message)]


def text_of(message):
    """The content and embeds of a message."""
    parts = [message.content]
    for embed in message.embeds:
        parts += [embed.author.name, embed.title, embed.description, embed.footer.text]
        parts += [f"{field.name}\n{field.value}" for field in embed.fields]
    return "\n".join(filter(None, parts))


class Player:
    def __init__(self, club, actor):
        self.club, self.actor = club, actor
        self.id, self.mention = actor.id, actor.mention
        # The last private answer that this player got.
        self.panel = None

    async def slash(self, command, channel=None, /, **options):
        """Returns the last message that the command was answered with."""
        return self._seen(await self.actor.slash(channel or self.club.channel, command, **options))

    async def press(self, label, message=None):
        """Press the button whose label starts so, on the panel unless a message is given."""
        message = message or self.panel
        found = [c for c in controls(message) if c.get("label", "").startswith(label)]
        assert found, f"no {label!r} among {labels(message)}"
        self.pressed = await self.actor.click(message, custom_id=found[0]["custom_id"])
        return self._seen(self.pressed)

    async def choose(self, *chosen, message=None):
        message = message or self.panel
        [menu] = [control for control in controls(message) if "options" in control]
        values = [option["value"] for option in menu["options"] if option["label"] in chosen]
        return self._seen(await self.actor.select(message, values, custom_id=menu["custom_id"]))

    async def type(self, text):
        """Fill in the form that the last press opened."""
        return self._seen(await self.actor.submit_modal(self.pressed, {"text": text}))

    async def move(self, *buttons):
        """Press "Your move" on the latest public message, then these."""
        answer = await self.press("Your move", self.club.last)
        for label in buttons:
            answer = await self.press(label)
        return answer

    async def more(self, *buttons):
        """Press "More…" on the latest public message that has it, then these."""
        answer = await self.press("More…", latest_notice(self.club.server))
        for label in buttons:
            answer = await self.press(label)
        return answer

    async def enter(self, *answers):
        """Type each of these, for the fields that the panel asks in turn."""
        for text in answers:
            await self.press("Type")
            answer = await self.type(str(text))
        return answer

    async def pace(self, button):
        return await self.press(button, await self.slash("game pace"))

    async def propose_deadline(self, hours):
        return await self.choose(DEADLINES[hours], message=await self.slash("game pace"))

    async def suggestions(self, command, option, typed="", **filled):
        choices = await self.actor.autocomplete(self.club.channel, command, option, typed, **filled)
        return [choice["name"] for choice in choices]

    @property
    def dms(self):
        return self.actor.user.dm_channel.history()

    def _seen(self, result):
        assert result.acknowledged
        answer = result.followups[-1] if result.followups else result.response
        if answer and answer.ephemeral:
            self.panel = answer
        return answer


class Club:
    def __init__(self, server, database, script):
        self.server, self.env, self.channel = server, server.env, server.channel
        self.database, self.script = database, script
        self.north, self.south = (Player(self, actor) for actor in server.players)

    def newcomer(self, name, **options):
        return Player(self, self.env.guild.add_member(self.env.create_user(name), **options))

    @property
    def public(self):
        return self.server.public

    @property
    def last(self):
        return next(self.server.latest_first())

    def rows(self, sql, *values):
        with closing(sqlite3.connect(self.database)) as connection, connection:
            return connection.execute(sql, values).fetchall()

    async def restart(self, **changed):
        old = self.env.bot
        settings = simulated_settings(self.database).model_copy(update=changed)
        await self.env.restart_bot(create_bot(settings, self.script))
        await old.referee.close()

    def check_limits(self):
        for request in self.env.http_requests:
            check_request(request)
        assert all(a.size <= MAX_FILE for m in self.channel.history() for a in m.attachments)
