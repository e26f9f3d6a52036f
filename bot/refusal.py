"""The one error that users are meant to read."""


class Refusal(Exception):
    """Input that cannot be acted on. The message is plain text that says why and what to do."""
