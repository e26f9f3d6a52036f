"""A whole game played unattended, and written down as Markdown."""

import re
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import discord

from bot.demo.autoplay import answer, moves, seated, start_game
from bot.demo.games import DEMOS, Settings
from bot.demo.server import Server, controls, simulated_server
from bot.refusal import Refusal

# What the players also type: after so many moves, who types what.
ASIDES = {
    4: (0, "rules", {"query": "nullify"}),
    10: (0, "roll", {"dice": "10d6 4+ for luck"}),
    30: (0, "strategy", {}),
    31: (1, "strategy", {}),
}


async def write(game: str, settings: Settings, folder: Path) -> None:
    with TemporaryDirectory() as scratch:
        async with simulated_server(Path(scratch), names=DEMOS[game].players) as server:
            await start_game(server, game, settings)
            await _play(server, game)
            pages = {"channel": server.public} | {
                f"dm-{player.name.lower().replace(' ', '-')}": player.user.dm_channel.history()
                for player in seated(server, game)
            }
            files: dict[str, bytes] = {}
            for name, messages in pages.items():
                sections = [await _markdown(server, message, files) for message in messages]
                files[f"{name}.md"] = "\n\n---\n\n".join([f"# {name}", *sections]).encode() + b"\n"
    _save(folder, files)
    print(f"Wrote {len(files)} files to {folder}. Start with channel.md.")


async def _play(server: Server, game: str) -> None:
    random = Random(0)
    async for number in moves(server, game, random):
        if number in ASIDES and game == "dark-millennium":
            seat, command, options = ASIDES[number]
            result = await server.players[seat].slash(server.channel, command, **options)
            if result.response and result.response.ephemeral:
                await answer(server.players[seat], result.response, random)
    await seated(server, game)[0].slash(server.channel, "score")


async def _markdown(server: Server, message: discord.Message, files: dict[str, bytes]) -> str:
    text = message.content.replace(server.channel.mention, f"#{server.channel.name}")
    for player in server.players:
        text = text.replace(player.mention, f"@{player.name}")
    blocks = [re.sub("^-# ", "", line) for line in text.splitlines()]
    for picture in message.attachments:
        name = f"pictures/{len(files):03}-{picture.filename}"
        files[name] = await picture.read()
        alt = re.sub(r"[\[\]\n]", " ", picture.description or "")
        blocks.append(f"![{alt}]({name})")
    for embed in message.embeds:
        blocks += filter(None, (embed.title, embed.description))
        blocks += (f"**{field.name}**: {field.value}" for field in embed.fields)
    labels = (control.get("label", control.get("placeholder")) for control in controls(message))
    return "\n\n".join([*blocks, " ".join(f"`[{label}]`" for label in labels)]).strip()


def _save(folder: Path, files: dict[str, bytes]) -> None:
    try:
        (folder / "pictures").mkdir(parents=True, exist_ok=True)
        for name, content in files.items():
            (folder / name).write_bytes(content)
    except OSError as error:
        raise Refusal(f"The transcript cannot be written: {error}") from None
