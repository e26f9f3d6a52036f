"""The rules from the shell."""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Callable

from bot.refusal import Refusal

MOST_MATCHES = 10
MOST_OTHERS = 4


def add_commands(add_parser: Callable[..., ArgumentParser]) -> None:
    rules = add_parser("rules", help="look up a rule, card, unit or table")
    rules.add_argument("query", nargs="+", metavar="QUERY", help="a name or a question")
    rules.add_argument("--json", action="store_true", help="print the ranked list as JSON")
    rules.set_defaults(command=look_up)


def look_up(options: Namespace) -> None:
    from bot.engine.wording import unmarked
    from bot.referee.library import wording
    from bot.referee.library.shelf import bundled_shelf

    query = " ".join(options.query)
    if not query.strip():
        raise Refusal("Give a name or a question, such as: warpflux rules nullify")
    shelf = bundled_shelf()
    matches = shelf.search(query, MOST_MATCHES)
    if options.json:
        ranked = [
            {
                "id": match.entry.id,
                "title": match.entry.title,
                "book": shelf.book_title(match.entry),
                "section": match.entry.section,
                "source": match.entry.source,
                "text": unmarked(wording.answer(shelf, match.entry)).replace("\u00a0", " "),
                "good": match.good,
            }
            for match in matches
        ]
        print(json.dumps(ranked, indent=2))
        return
    labels = [f"  {shelf.label(match.entry)}" for match in matches]
    if not (matches and matches[0].good):
        advice = ["These are the nearest:", *labels[:MOST_OTHERS]] if labels else []
        raise Refusal("\n".join(["No rule matches that well.", *advice]))
    entry = matches[0].entry
    heading = "\n".join([entry.title, wording.place(shelf, entry), wording.source(shelf, entry)])
    others = "\n".join(["Other matches:", *labels[1 : 1 + MOST_OTHERS]]) if labels[1:] else ""
    print(unmarked(wording.paragraphs(heading, wording.answer(shelf, entry), others)))
