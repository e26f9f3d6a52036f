"""A channel of its own with two players, so that many tests can share one process."""

from copy import copy

from tests.loopback import payloads
from tests.loopback.payloads import AUTOCOMPLETE, COMMAND, PRESS, new_id
from tests.loopback.records import Interaction


class Player:
    def __init__(self, table, name):
        self.table, self.name, self.id = table, name, new_id()
        self.inbox = f"/channels/{payloads.inbox_of(self.id)}/"
        self.user, self.manager, self.direct = payloads.user(self.id, name), False, False

    def at(self, table):
        """The same person, in another channel."""
        twin = copy(self)
        twin.table = table
        return twin

    @property
    def in_private(self):
        """The same person, in their DMs with the bot."""
        twin = copy(self)
        twin.direct = True
        return twin

    def command(self, name, **options):
        return self._interaction(COMMAND, payloads.command(name, options))

    def typing(self, name, option, typed):
        return self._interaction(AUTOCOMPLETE, payloads.command(name, {option: typed}, option))

    def press(self, label, message):
        data = {"component_type": 2, "custom_id": message.button(label)}
        return self._interaction(PRESS, data, message)

    async def slash(self, name, **options):
        [answer] = await self.table.ask(self.command(name, **options))
        return answer

    async def move(self, *labels, on=None):
        """Press these in turn, from `on` or else from the latest message's "Your move"."""
        message = on or self.table.public[-1]
        for label in labels if on else ("Your move", *labels):
            [message] = await self.table.ask(self.press(label, message))
        return message

    @property
    def dms(self):
        return self.table.messages_in(payloads.inbox_of(self.id))

    def _interaction(self, kind, data, pressed=None):
        channel = payloads.inbox_of(self.id) if self.direct else self.table.channel
        return Interaction(kind, self.user, channel, data, pressed, self.manager, self.direct)


class Table:
    def __init__(self, bot):
        self.bot, self.discord, self.channel = bot, bot.discord, new_id()
        self.path, self.state = (
            f"/channels/{self.channel}/",
            bot.discord.rest.channels[self.channel],
        )
        self.north, self.south = Player(self, "Eldar player"), Player(self, "Marine player")

    async def ask(self, *interactions):
        """Deliver these at once, and return the answer to each."""
        for interaction in interactions:
            await self.discord.deliver(interaction)
        await self.discord.until(lambda: all(one.answer for one in interactions))
        return [one.answer for one in interactions]

    async def settled(self):
        """Wait until the bot owes nobody a message."""
        await self.discord.until(lambda: not self.owed)

    async def muster(self):
        await self.north.slash("game new", table="own")
        await self.south.slash("game join")
        for player, army in ((self.north, "eldar"), (self.south, "space-marines")):
            await player.slash("army use", army=army)
        await self.settled()

    async def start(self):
        """The game then waits for the Marines to choose disciplines."""
        await self.muster()
        await self.north.slash("game start")
        await self.settled()

    async def deal(self):
        """The game then waits for both players to keep or redraw their powers."""
        await self.start()
        await self.south.move("4 Librarian", "2 Librarian")
        await self.settled()

    @property
    def actions(self):
        return self._count("history")

    @property
    def owed(self):
        return self._count("outbox")

    @property
    def stored(self):
        return self.bot.rows("SELECT * FROM games WHERE channel = ?", self.channel)

    @property
    def public(self):
        return [message for message in self.messages_in(self.channel) if not message.private]

    def messages_in(self, channel):
        return [message for message in self.discord.rest.messages if message.channel == channel]

    def _count(self, name):
        sql = f"SELECT count(*) FROM {name} JOIN games ON games.id = game WHERE channel = ?"
        [[count]] = self.bot.rows(sql, self.channel)
        return count


def first_lines(messages):
    return [message.content.partition("\n")[0] for message in messages]
