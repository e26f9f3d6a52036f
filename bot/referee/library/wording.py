"""Entries in plain words, in lines short enough for a phone: nothing relies on columns."""

from collections.abc import Iterator
from itertools import groupby

from bot.compendium.books import Book, load_book
from bot.compendium.entry import Chart, DiceTable, Entry, Profile, Row
from bot.engine.wording import bold, listed, shortened
from bot.referee.library.shelf import Shelf

NO_BREAK_SPACE = "\u00a0"
LONGEST_QUOTE = 60
SOURCES = {
    "printed": "Printed in the book; in our own words.",
    "core": "A core rule that the book assumes; confirmed elsewhere.",
    "recalled": "⚠️ A core rule from memory: no source confirmed it.",
    "blank": "⚠️ Left blank: the book names this but gives no rules.",
}


def place(shelf: Shelf, entry: Entry) -> str:
    return f"{shelf.book_title(entry)} · {entry.section}"


def source(shelf: Shelf, entry: Entry) -> str:
    return "From this server's own pack." if shelf.is_own(entry) else SOURCES[entry.source]


def answer(shelf: Shelf, entry: Entry) -> str:
    """All that the entry says."""
    return paragraphs(
        _card_facts(entry),
        entry.fill(entry.text),
        *map(_profile, entry.profiles),
        _chart(entry.chart) if entry.chart else "",
        _table(entry, entry.table) if entry.table else "",
        *notes(shelf, entry),
    )


def result(shelf: Shelf, table: Entry, row: Row, score: int) -> str:
    """A row of a table. One that has only a name is explained by the table's own text."""
    nearest = min(max(score, row.low), row.high)
    title = bold(row.title) + (f" ({score} counts as {nearest})" if nearest != score else "")
    text = table.fill(row.text if row.text or row.entry else table.text)
    about = paragraphs(*notes(shelf, table))
    return paragraphs(f"{title}\n{text}".strip(), about and f"On the table as a whole:\n{about}")


def paragraphs(*texts: str) -> str:
    return "\n\n".join(filter(None, texts))


def notes(shelf: Shelf, entry: Entry) -> Iterator[str]:
    """What does not come from the book, each under the name of whoever decided it."""
    whose = "The pack's" if shelf.is_own(entry) else "Our"
    if ruling := shelf.content.rulings.get(entry.id):
        yield f"🏠 {bold('House ruling:')} {ruling}"
    if entry.ruling:
        yield f"⚖️ {bold(f'{whose} ruling:')} {entry.fill(entry.ruling)}"
    if entry.guess:
        yield f"❓ {bold(f'{whose} guess:')} {entry.fill(entry.guess)}"
    # Figures that were guessed for one reason share it.
    for reason, names in groupby(entry.settings, lambda name: entry.settings[name].guess):
        lines = [_setting(shelf, entry, name) for name in names]
        yield "\n".join([*lines, f"❓ {bold(f'{whose} guess:')} {reason}"] if reason else lines)


def _setting(shelf: Shelf, entry: Entry, name: str) -> str:
    setting, value = entry.settings[name], entry.figures[name]
    default = shelf.as_written(entry).figures[name]
    where = "in this game" if entry.book == shelf.game_book else "on this server"
    changed = f" {where}, instead of {default}" if value != default else ""
    return f"⚙️ {setting.label}: {bold(value)}{changed} (can be {setting.low} to {setting.high})"


def _card_facts(entry: Entry) -> str:
    badges = " · ".join(bold(entry.fill(badge)) for badge in entry.badges)
    if not entry.deck:
        return badges
    copies = "1 copy" if entry.copies == 1 else f"{entry.copies} copies"
    return f"{entry.deck_title or 'Card'} · {copies} in the deck\n{badges}".strip()


def _profile(profile: Profile) -> str:
    stats = (f"{name} {bold(value)}" for name, value in profile.stats.items())
    # A line then breaks between characteristics, never inside one.
    return f"{bold(profile.name)}\n" + " · ".join(s.replace(" ", NO_BREAK_SPACE) for s in stats)


def _chart(chart: Chart) -> str:
    first, *others = chart.columns
    if len(others) == 1:
        lines = [f"{name} → {bold(cell)}" for name, cell in chart.rows]
        return "\n".join([bold(f"{first} → {others[0]}"), *lines])
    return "\n".join(
        bold(f"{first}: {name}")
        + "".join(f"\n• {column}: {cell}" for column, cell in zip(others, cells, strict=True))
        for name, *cells in chart.rows
    )


def _table(entry: Entry, table: DiceTable) -> str:
    lines = [bold(f"Roll {table.dice.upper()}")]
    rows = sorted(table.rows, key=lambda row: row.low)
    for (title, text), alike in groupby(rows, lambda row: (row.title, row.text)):
        run = list(alike)
        scores = _span(run[0].low, run[-1].high)
        lines.append(
            f"{bold(f'{scores} · {title}')}\n{entry.fill(text)}"
            if text
            else f"{bold(scores)} · {title}"
        )
    return "\n".join(lines)


def _span(low: int, high: int) -> str:
    if low == high:
        return str(low)
    return f"{low} to {high}" if low < 0 else f"{low}–{high}"


def setting_label(entry: Entry, figure: str) -> str:
    title = f"{entry.title}: "
    return title + entry.settings[figure].label.removeprefix(title)


def pack_summary(pack: Book) -> str:
    entries = pack.entries.values()
    counts = {
        "entries": len(entries),
        "tables": sum(entry.table is not None for entry in entries),
        "decks": len({entry.deck for entry in entries} - {None}),
    }
    facts = ", ".join(f"{things}: {count}" for things, count in counts.items() if count)
    linked = {link.partition("/")[0] for entry in entries for link in entry.references()}
    titles = sorted(load_book(book).title for book in linked - {pack.id})
    links = f"; links to {listed(titles)}" if titles else ""
    return f"{bold(pack.title)} ({facts}{links})"


def inventory(shelf: Shelf) -> list[str]:
    """A server's own content, as lines under headings."""
    own = shelf.content
    sections = {
        "Packs": [pack_summary(pack) for pack in shelf.packs],
        "House rulings": [
            f"{shelf.label(entry)}: {shortened(own.rulings[entry.id], LONGEST_QUOTE)}"
            for entry in shelf.entries(own.rulings)
        ],
        "Changed figures": [
            f"{setting_label(entry, figure)} is {bold(value)}"
            for entry in shelf.entries(own.figures)
            for figure, value in shelf.changed_figures(entry).items()
        ],
    }
    return [
        "\n".join([bold(heading), *(f"• {line}" for line in lines)])
        for heading, lines in sections.items()
        if lines
    ]
