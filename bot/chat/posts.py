"""One message, and the ways to send it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from http import HTTPStatus
from io import BytesIO
from typing import Any

import discord
from discord.http import Route

from bot.chat.controls import ControlRows, Rows, in_batches
from bot.chat.deferring import DEFERRED, Deferred, defer, deferred
from bot.chat.host import Host, Interaction
from bot.chat.markup import LONGEST_MESSAGE, chunks
from bot.chat.painter import Drawing, is_at_hand, paint

FILES_IN_A_MESSAGE = 10


@dataclass(frozen=True)
class Post:
    text: str = ""
    rows: Rows = ()
    embeds: Sequence[discord.Embed] = ()
    # Each with its file name.
    pictures: Sequence[tuple[str, Drawing]] = ()
    ping: Sequence[int] = ()

    @property
    def is_slow(self) -> bool:
        """Drawing and uploading might outlast the three seconds allowed for an answer."""
        return len(self.pictures) > 1 or not all(is_at_hand(one) for _, one in self.pictures)

    def parts(self) -> list["Post"]:
        """This post as messages that fit. The controls, and what pictures fit, go with the last."""
        if len(self.text) <= LONGEST_MESSAGE and len(self.pictures) <= FILES_IN_A_MESSAGE:
            return [self]
        *first, last = chunks(self.text)
        *earlier, latest = in_batches(self.pictures, FILES_IN_A_MESSAGE) or [()]
        return [
            *(Post(text, ping=self.ping) for text in first),
            *(Post(pictures=pictures) for pictures in earlier),
            replace(self, text=last, pictures=latest),
        ]

    async def arguments(self, files_as: str = "files") -> dict[str, Any]:
        files = []
        for name, drawing in self.pictures:
            picture = await paint(drawing)
            files.append(discord.File(BytesIO(picture.png), name, description=picture.alt))
        mentions = discord.AllowedMentions.none()
        mentions.users = [discord.Object(user) for user in self.ping]
        return {
            "content": self.text or None,
            "embeds": list(self.embeds),
            "view": ControlRows(self.rows),
            "allowed_mentions": mentions,
            files_as: files,
        }


async def reply(interaction: Interaction, post: Post, *, private: bool) -> None:
    """Answer with a new message, or add one if the interaction has its answer."""
    wanted = Deferred.PRIVATE_REPLY if private else Deferred.PUBLIC_REPLY
    for part in post.parts():
        if part.is_slow:
            await defer(interaction, wanted)
        pending = await deferred(interaction)
        if pending is wanted:
            await _fill_in(interaction, part)
        elif pending and pending is not Deferred.PRESSED_MESSAGE:
            # Deferring fixed who sees the reply, and a first follow-up would only take its place.
            await _fill_in(interaction, Post("…"))
            await interaction.followup.send(**await part.arguments(), ephemeral=private)
            await interaction.delete_original_response()
        elif interaction.response.is_done():
            await interaction.followup.send(**await part.arguments(), ephemeral=private)
        else:
            await interaction.response.send_message(**await part.arguments(), ephemeral=private)


async def _fill_in(interaction: Interaction, post: Post) -> None:
    await interaction.edit_original_response(**await post.arguments("attachments"))
    del interaction.extras[DEFERRED]


async def replied(bot: Host, token: str, post: Post) -> bool:
    """Whether an interaction was answered with this post. Discord tells for 15 minutes."""
    path = "/webhooks/{webhook_id}/{webhook_token}/messages/@original"
    route = partial(Route, path=path, webhook_id=bot.application_id, webhook_token=token)
    try:
        content: str = (await bot.http.request(route("GET")))["content"]
        if not content:
            # It never got its picture, and would be left "thinking".
            await bot.http.request(route("DELETE"))
    except discord.HTTPException as error:
        if error.status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.NOT_FOUND):
            return False
        raise
    return content.strip() == post.text.strip()


def is_on_panel(interaction: Interaction) -> bool:
    return bool(interaction.message and interaction.message.flags.ephemeral)


async def show_panel(interaction: Interaction, post: Post) -> None:
    """Answer in private, in place of the private message that was pressed if there is one."""
    pending = await deferred(interaction)
    may_edit = pending is Deferred.PRESSED_MESSAGE or not interaction.response.is_done()
    if may_edit and is_on_panel(interaction):
        await rewrite(interaction, post)
    else:
        await reply(interaction, post, private=True)


async def rewrite(interaction: Interaction, post: Post) -> None:
    """Answer by changing the message that was pressed."""
    first, *rest = post.parts()
    if first.is_slow:
        await defer(interaction, Deferred.PRESSED_MESSAGE)
    if await deferred(interaction):
        await _fill_in(interaction, first)
    else:
        await interaction.response.edit_message(**await first.arguments("attachments"))
    for part in rest:
        await reply(interaction, part, private=True)
