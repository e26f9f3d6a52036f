"""`warpflux demo`: a game on a simulated Discord, in a browser or unattended."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from importlib.util import find_spec
from pathlib import Path

from bot.demo.games import DEMOS, Settings
from bot.refusal import Refusal
from bot.shell.simulate import positive


def setting(text: str) -> tuple[str, int]:
    name, _, value = text.rpartition("=")
    if not (name and value.strip().removeprefix("-").isdecimal()):
        raise ArgumentTypeError(f"{text!r} is not a name and a number, such as turns=2")
    return name, int(value)


def add_commands(add_parser: Callable[..., ArgumentParser]) -> None:
    trial = add_parser("demo", help="try the bot in a browser, with no token")
    trial.add_argument("game", nargs="?", choices=DEMOS, default=next(iter(DEMOS)))
    trial.add_argument("--turns", type=positive, metavar="N", help="end the game after N turns")
    trial.add_argument(
        "--set",
        type=setting,
        action="append",
        default=[],
        metavar="NAME=N",
        help="change any setting that /game settings offers; may be repeated",
    )
    trial.add_argument("--transcript", type=Path, metavar="DIR", help="play unattended into DIR")
    trial.add_argument("--port", type=positive, help="the loopback port (default: any free one)")
    trial.add_argument("--no-browser", action="store_true", help="only print the address")
    trial.set_defaults(command=demo)


def demo(options: Namespace) -> None:
    import asyncio

    if not find_spec("simcord"):
        raise Refusal("The demo needs its extra: in the project's folder, pip install '.[demo]'.")
    from bot.demo import browser, transcript

    game, settings = options.game, _settings(options)
    if options.transcript:
        asyncio.run(transcript.write(game, settings, options.transcript))
    else:
        asyncio.run(
            browser.serve(game, settings, options.port, open_browser=not options.no_browser)
        )


def _settings(options: Namespace) -> Settings:
    if not options.turns:
        return [*options.set]
    if not (turns := DEMOS[options.game].turns):
        raise Refusal("That game has no last turn: it ends when its players agree on a result.")
    return [(turns, options.turns), *options.set]
