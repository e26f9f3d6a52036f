"""Epic's army cards and profiles as its books tabulate them, saved from a spreadsheet."""

import csv
import re
from collections.abc import Iterator

from bot.engine.wording import shortened, words
from bot.refusal import Refusal
from bot.tabletop.rosters.lines import read_line
from bot.tabletop.rosters.prices import NUMBER, figure
from bot.tabletop.rosters.roster import (
    LONGEST_NAME,
    Gear,
    Models,
    Profile,
    Roster,
    RosterUnit,
    as_points,
    check_length,
    stem,
    tidy,
)
from bot.tabletop.rosters.spelling import levelled, spelled

MOST_ROWS = 2_000
LONGEST_CELL = 1_000
HEADER = re.compile(r'(?:^|([\t;,|]))[ "]*(?:contents|caf)[ "]*([\t;,|]|\r?$)', re.I | re.M)
COLUMNS = {
    "name": r"(?:(?:company|support|special|free|army) )?cards?(?: name)?|troop type|name|unit",
    "contents": "contents",
    "break point": "break(?: ?point)?|bp",
    "morale": "morale",
    "vp": "vps?|victory points?",
    "cost": "cost|points|pts",
    "move": "move(?: cm)?",
    "save": "save",
    "caf": "caf",
    "weapon": "weapons?",
    "range": "range(?: cm)?",
    "dice": "(?:attack )?dice",
    "to hit": "to hit(?: roll)?",
    "tsm": "tsm",
    "notes": "notes?|special(?: rules)?|abilities",
    "type": "type|class|kind",
}
KIND_OF_CARD = re.compile(r"(company|support|special|free) cards?")
BETWEEN_CONTENTS = re.compile(r"[,;&+]|\band\b|(?<=[^\W\d]) (?=\d+ )")
OF_A_WEAPON = re.compile(r"(?i)ignores? cover|\baa\b|turret|penetrating \(?\+?\d\)?")
BLANK = ("", "-", "–", "—", "n/a")

Row = dict[str, str]


def is_table(text: str) -> bool:
    return bool(_delimiter(text))


def _delimiter(text: str) -> str:
    return next((before or after.strip("\r") for before, after in HEADER.findall(text)), "")


def read(text: str) -> Roster:
    lines = text.splitlines(keepends=True)
    if len(lines) > MOST_ROWS:
        raise Refusal(f"A table can have {MOST_ROWS:,} rows at most.")
    reader, rows = _Reader(), csv.reader(lines, delimiter=_delimiter(text), skipinitialspace=True)
    try:
        for cells in rows:
            reader.take([tidy(cell) for cell in cells])
    except (Refusal, csv.Error) as error:
        raise Refusal(f"Row {rows.line_num}: {error}") from None
    return reader.finished()


class _Reader:
    def __init__(self) -> None:
        self.roster = Roster(system="NetEpic")
        self.columns: list[str] = []
        self.kind = ""
        self.stands: list[Models] = []

    def take(self, cells: list[str]) -> None:
        filled = [cell for cell in cells if words(cell)]
        if any(len(cell) > LONGEST_CELL for cell in filled):
            raise Refusal(f"A cell can have {LONGEST_CELL:,} letters at most.")
        if (
            not filled
            or filled[0].startswith(("#", "//", "```", "sep="))
            or stem(filled[0]) == "total"
        ):
            return
        if kind := KIND_OF_CARD.fullmatch(filled[0].lower()):
            self.kind = kind[1]
        if label := re.fullmatch(r"(?i)(title|faction|options) ?: ?(.+)", " ".join(filled)):
            self._labelled(label[1].lower(), label[2])
        elif {"contents", "caf"} & set(columns := [_column(cell) for cell in cells]):
            self.columns = columns
        elif not self.columns:
            self._labelled("title", filled[0])
        elif not kind:
            row = {
                c: x for c, x in zip(self.columns, cells, strict=False) if x.lower() not in BLANK
            }
            self._stand(row) if "caf" in self.columns else self._card(row)

    def _labelled(self, label: str, text: str) -> None:
        name = shortened(spelled(levelled(text)), LONGEST_NAME)
        if label == "options":
            self.roster.options += _gear(text)
        elif not getattr(self.roster, label):
            setattr(self.roster, label, name)

    def _card(self, row: Row) -> None:
        head = read_line(0, levelled(row.get("name", "")))
        if not head.name:
            raise Refusal("A card needs a name, in a column headed “Card”.")
        parts = BETWEEN_CONTENTS.split(levelled(row.get("contents", "")))
        lines = [read_line(0, part.strip()) for part in parts if part.strip()]
        models = [Models(name=line.name, count=line.count or 1) for line in lines]
        labels = [label for label in ("break point", "morale", "vp") if label in row]
        said = [self.kind, row.get("type", ""), row.get("notes", "")] if lines else []
        gear = [Gear(name=spelled(f"{label} {_sum(row, label):g}")) for label in labels]
        gear += [*head.gear, *_gear(", ".join(said) or row.get("notes", ""))]
        points = as_points(_sum(row, "cost")) if "cost" in row else None
        unit = RosterUnit(
            name=head.name, points=points, models=models or [Models(name=head.name)], gear=gear
        )
        check_length(len(self.roster.units) + (head.count or 1))
        self.roster.units += [unit] * (head.count or 1)

    def _stand(self, row: Row) -> None:
        if "name" in row:
            stats = {spelled(key): row.get(key, "-") for key in ("move", "save", "caf")}
            name = read_line(0, levelled(row["name"])).name
            self.stands.append(Models(name=name, characteristics=stats))
        if not self.stands:
            raise Refusal("A profile needs a name, in a column headed “Troop Type”.")
        stand = self.stands[-1]
        notes = row.get("notes", "")
        if "weapon" in row:
            name = shortened(spelled(levelled(row["weapon"].strip("* "))), LONGEST_NAME)
            stats = {spelled(k): row[k] for k in ("range", "dice", "to hit", "tsm") if k in row}
            if of_the_weapon := ", ".join(OF_A_WEAPON.findall(notes)):
                stats["Notes"] = spelled(levelled(of_the_weapon))
            stand.gear.append(Gear(name=self._described(name, stats, stand.name)))
        stand.gear += _gear(f"{row.get('type', '')}, {OF_A_WEAPON.sub('', notes)}")

    def _described(self, name: str, stats: Row, carrier: str) -> str:
        """Two stands' guns may share a name but not a profile."""
        known = {profile.of: profile.characteristics for profile in self.roster.profiles}
        name = name if known.get(name, stats) == stats else f"{carrier} {name}"
        if name not in known:
            profile = Profile(kind="Weapon", of=name, name=name, characteristics=stats)
            self.roster.profiles.append(profile)
        return name

    def finished(self) -> Roster:
        if not self.roster.units:
            raise Refusal("That table has no cards. Head them “Card”, “Contents” and “Cost”.")
        stands = {bare(stand.name): stand for stand in self.stands}
        for unit in self.roster.units:
            unit.models = [*_profiled(unit.models, stands)]
        return self.roster


def bare(name: str) -> str:
    """The same for "Tactical" and "Tactical stands"."""
    return re.sub(r" (stand|model)$", "", stem(name))


def _profiled(listed: list[Models], stands: dict[str, Models]) -> Iterator[Models]:
    for models in listed:
        yield stands.get(bare(models.name), models).model_copy(update={"count": models.count})


def _column(heading: str) -> str:
    said = " ".join(words(heading))
    return next((column for column, form in COLUMNS.items() if re.fullmatch(form, said)), "")


def _gear(notes: str) -> list[Gear]:
    return read_line(0, levelled(f"notes: {notes.replace('*', '')}")).gear


def _sum(row: Row, column: str) -> float:
    """A company's figure may be printed as "15+1"."""
    typed = re.sub(r"(?i)\s|pts|points", "", row[column]).strip("+").lower()
    parts = ["0"] if typed == "free" else typed.split("+")
    if not all(re.fullmatch(NUMBER, part) for part in parts):
        raise Refusal(f"The {column} should be a number, not “{shortened(row[column], 20)}”.")
    return sum(map(figure, parts))
