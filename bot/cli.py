"""The `warpflux` command. Each subcommand imports only what it needs, so that it starts quickly."""

import argparse
import sys
from collections.abc import Sequence
from contextlib import suppress
from io import TextIOWrapper
from typing import cast

from bot.refusal import Refusal
from bot.shell import backup, demo, dice, roster, rules, simulate, verify


def run(_: argparse.Namespace) -> None:
    import asyncio

    from bot.client import serve
    from bot.settings import Settings

    asyncio.run(serve(Settings()))


def health(_: argparse.Namespace) -> None:
    from bot.hosting.health import WELL, diagnosis
    from bot.settings import Settings

    print(state := diagnosis(Settings().database))
    if state != WELL:
        sys.exit(1)


def parser() -> argparse.ArgumentParser:
    root = argparse.ArgumentParser(prog="warpflux", description="A Discord game master.")
    commands = root.add_subparsers(required=True, metavar="COMMAND")

    commands.add_parser("run", help="run the bot on Discord").set_defaults(command=run)
    commands.add_parser("health", help="check the running bot").set_defaults(command=health)

    demo.add_commands(commands.add_parser)
    backup.add_commands(commands.add_parser)
    dice.add_commands(commands.add_parser)
    rules.add_commands(commands.add_parser)
    roster.add_commands(commands.add_parser)
    verify.add_commands(commands.add_parser)
    simulate.add_commands(commands.add_parser)
    return root


def main(arguments: Sequence[str] | None = None) -> int:
    cast(TextIOWrapper, sys.stdout).reconfigure(encoding="utf-8", errors="replace")
    options = parser().parse_args(arguments)
    try:
        with suppress(KeyboardInterrupt, BrokenPipeError):
            options.command(options)
    except Refusal as refusal:
        print(refusal, file=sys.stderr)
        return 2
    return 0
