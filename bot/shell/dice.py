"""The dice from the shell. Each command imports only what it needs, so that it starts quickly."""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from functools import partial

# An answer as Discord markdown, and as the fields of its JSON.
Answer = tuple[str, dict[str, object]]


def roll(text: str) -> Answer:
    from bot.dice import rolling
    from bot.dice.stream import Stream, new_seed
    from bot.dice.wording import describe

    stream = Stream(new_seed())
    rolled = rolling.roll(text, stream)
    return describe(rolled), {
        "total": rolled.total,
        "totals": [result.total for result in rolled.results],
        "dice": stream.record,
        "comment": rolled.comment,
    }


def odds(text: str) -> Answer:
    from bot.dice.odds import exact
    from bot.dice.odds.wording import describe_odds

    found = exact.odds(text)
    slain, cut_off = found.slain, found.cut_off
    return describe_odds(found), {
        "mean": found.mean,
        "distribution": found.distribution,
        "at_least": found.at_least(),
        "slain": slain and {"mean": slain.mean, "distribution": slain.distribution},
        "cut_off": cut_off and cut_off._asdict(),
    }


def add_commands(add_parser: Callable[..., ArgumentParser]) -> None:
    for answer, summary in ((roll, "roll dice"), (odds, "give the exact odds of a roll")):
        # With no prefix for options, argparse lets "-d6" and "hit 3+ -1" through as words.
        parser = add_parser(
            answer.__name__,
            help=summary,
            usage="%(prog)s EXPR... [--json]",
            description=f"{summary.capitalize()}. --json prints the answer as JSON.",
            prefix_chars="\0",
            add_help=False,
        )
        parser.add_argument("words", nargs="+", metavar="EXPR", help="such as 2d6+1 or 10d6 4+")
        parser.set_defaults(command=partial(_run, parser, answer))


def _run(parser: ArgumentParser, answer: Callable[[str], Answer], options: Namespace) -> None:
    if {"-h", "--help"} & set(options.words):
        parser.print_help()
        return
    markdown, fields = answer(" ".join(word for word in options.words if word != "--json"))
    plain = markdown.replace("**", "").replace("~~", "~").replace("-# ", "")
    print(json.dumps(fields) if "--json" in options.words else plain)
