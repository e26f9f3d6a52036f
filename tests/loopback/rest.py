"""The REST routes that the bot uses, and what each does to the channels."""

from tests.loopback import payloads
from tests.loopback.records import Message

DEFERRALS, UPDATES, SUGGESTIONS = (5, 6), (6, 7), 8


class Refused(Exception):
    def __init__(self, status, code=0):
        self.status, self.code = status, code


class Rest:
    """A route takes the request's JSON and the parts of its path, and returns JSON."""

    def __init__(self):
        self.messages, self.interactions, self.nonces = [], {}, {}
        self.gateway = None

    def routes(self):
        return [
            ("GET", "/users/@me", lambda _: payloads.user(payloads.APPLICATION)),
            ("GET", "/oauth2/applications/@me", lambda _: payloads.application()),
            ("GET", "/gateway/bot", self.find_gateway),
            ("PUT", "/applications/{application}/commands", lambda _, application: []),
            ("POST", "/users/@me/channels", lambda body: payloads.dm_channel(body["recipient_id"])),
            ("POST", "/channels/{channel}/messages", self.send),
            ("POST", "/interactions/{id}/{token}/callback", self.respond),
            ("POST", "/webhooks/{id}/{token}", self.follow_up),
            ("PATCH", "/webhooks/{id}/{token}/messages/@original", self.edit_response),
        ]

    def find_gateway(self, _):
        return {"url": self.gateway, "shards": 1, "session_start_limit": {}}

    def send(self, body, channel):
        # A nonce belongs to its author, not to a channel, and a repeat returns the first message.
        nonce = body.get("nonce")
        if not (body.get("enforce_nonce") and nonce in self.nonces):
            self.nonces[nonce] = self._post(int(channel), body)
        return payloads.message(self.nonces[nonce])

    def respond(self, body, id, token):
        interaction, kind, data = self.interactions[int(token)], body["type"], body.get("data", {})
        if interaction.response:
            raise Refused(400, 40060)
        if kind in UPDATES:
            interaction.response = interaction.pressed
            interaction.response.body |= data
        elif kind == SUGGESTIONS:
            interaction.response = Message(interaction.channel, data)
        else:
            interaction.response = self._post(interaction.channel, data)
        interaction.deferred = kind in DEFERRALS
        return {"interaction": {"id": id, "type": interaction.kind}}

    def follow_up(self, body, id, token):
        return payloads.message(self._post(self._acknowledged(token).channel, body))

    def edit_response(self, body, id, token):
        interaction = self._acknowledged(token)
        interaction.response.body |= body
        interaction.deferred = False
        return payloads.message(interaction.response)

    def _acknowledged(self, token):
        interaction = self.interactions[int(token)]
        if not interaction.response:
            raise Refused(404, 10015)
        return interaction

    def _post(self, channel, body):
        self.messages.append(Message(channel, dict(body)))
        return self.messages[-1]
