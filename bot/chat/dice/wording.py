"""What several messages about dice have in common."""

from bot.chat.markup import escaped


def captioned(heading: str, comment: str) -> str:
    return f"{heading}: {escaped(comment)}" if comment else heading


def without_notes(working: str) -> str:
    """The dice of a roll, less the small print that says how it was read."""
    return working.partition("\n-# ")[0]


def when(at: float) -> str:
    """Discord shows this as "5 minutes ago", in the reader's language."""
    return f"<t:{int(at)}:R>"
