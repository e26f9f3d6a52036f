"""A list as a player types it."""

import re

from bot.engine.wording import shortened
from bot.refusal import Refusal
from bot.tabletop.rosters import doubts, outline
from bot.tabletop.rosters.headings import (
    ASIDE,
    DETACHMENT,
    FRAME,
    FRAMED,
    HEADING,
    LABEL,
    TOTAL,
    as_title,
    is_title,
)
from bot.tabletop.rosters.lines import Line, read_gear, read_line, read_names
from bot.tabletop.rosters.prices import NUMBER, OTHER_COSTS, PRICED, figure
from bot.tabletop.rosters.profiles import (
    A_PROFILE,
    COLUMNS,
    FIGURES,
    NAME_THE_FIGURES,
    read_definition,
    read_pairs,
)
from bot.tabletop.rosters.prose import with_prose_quoted
from bot.tabletop.rosters.roster import LONGEST_NAME, Gear, Roster, as_points, check_length, stem
from bot.tabletop.rosters.shorthand import in_full
from bot.tabletop.rosters.spelling import levelled, spelled

MOST_LINES = 2_000
LONGEST_LINE = 10_000
EXAMPLE = "10 Tactical Marines 300 pts: boltgun"

OF_A_SPREADSHEET = re.compile(r"\W*(?:unit|name)s?\W+(?:count|qty|quantity|models)\W+(?:p|cost)\D*")


def read(text: str) -> Roster:
    rows = [(number, row) for number, row in enumerate(text.splitlines(), 1) if row.strip()]
    if len(rows) > MOST_LINES:
        raise Refusal(f"A typed list can have {MOST_LINES:,} lines at most.")
    reader = _Reader()
    for number, row in rows:
        try:
            if len(row.strip()) > LONGEST_LINE:
                raise Refusal(f"A line can have {LONGEST_LINE:,} letters at most.")
            reader.take(number, in_full(levelled(with_prose_quoted(row))))
        except Refusal as refusal:
            shown = shortened(spelled(levelled(row[:LONGEST_NAME])), 40)
            raise Refusal(f"Line {number}, “{shown}”: {refusal}") from None
    return reader.finished()


class _Reader:
    def __init__(self) -> None:
        self.roster = Roster()
        self.lines: list[Line] = []
        self.first_text = ""
        self.total: float | None = None
        self.columns: list[str] = []
        self.may_be_titled = True
        self.among_options = False

    def take(self, number: int, text: str) -> None:
        bare = text.strip(FRAME + "|")
        if not bare or text.startswith(("//", "created with ", "exported with ")):
            return
        if OF_A_SPREADSHEET.fullmatch(bare):
            raise Refusal(
                f"Only NetEpic's tables are read. Give each unit a line like “{EXAMPLE}”."
            )
        if self.lines and ASIDE.fullmatch(text) and not HEADING.fullmatch(bare):
            self.roster.notes.append(
                f"Line {number} is left out: “{shortened(as_title(text), 40)}”."
            )
        elif heading := HEADING.fullmatch(bare):
            self.among_options = bool(heading["options"])
        elif detachment := DETACHMENT.fullmatch(bare):
            self.roster.detachments.append(spelled(detachment["name"]))
            self.roster.faction = self.roster.faction or as_title(detachment["faction"] or "")
        elif total := TOTAL.fullmatch(OTHER_COSTS.sub("", bare)) or PRICED.fullmatch(
            bare.strip("()[]")
        ):
            self._priced(figure(total["points"]), is_total=total.re is TOTAL)
        elif label := LABEL.fullmatch(text):
            self._labelled(label[1], label[2].strip())
        elif profile := read_definition(text):
            self.roster.profiles.append(profile)
        elif COLUMNS.fullmatch(bare):
            self.columns = re.findall(r"\w+", bare)
        elif FIGURES.fullmatch(bare) and self.lines:
            self._tabled(re.findall(r"[^ ,|/]+", bare))
        else:
            self._listed(number, bare if FRAMED.match(text) else text, bool(FRAMED.match(text)))

    def _listed(self, number: int, text: str, framed: bool) -> None:
        opens = not (self.lines or self.roster.title)
        # "1500 pts of Orks" and "2000 Sons" would make nonsense as units.
        if (
            opens
            and (framed or re.match(r"\d{4}|\d,\d{3}", text))
            and not re.match(r"\d\d?\D", text)
        ):
            self.roster.title = as_title(text)
            return
        line = read_line(number, text)
        is_priced = line.points is not None or line.count is not None
        namesakes = [one for one in self.lines if stem(one.name) == stem(line.name)]
        if not line.name and line.characteristics and line.points is None:
            self._last.characteristics |= line.characteristics
            self._last.gear += line.gear
        elif not line.name:
            raise Refusal(f"A unit needs a name, as in “{EXAMPLE}”.")
        elif line.points is None and A_PROFILE.match(text):
            raise Refusal(f"{NAME_THE_FIGURES} All else goes on the unit's own line.")
        elif self.among_options and not is_priced:
            self.roster.options += [Gear(name=line.name), *line.gear]
        elif line.characteristics and namesakes and not (is_priced or line.gear or line.bullet):
            for namesake in namesakes:
                namesake.characteristics = line.characteristics | namesake.characteristics
        elif is_priced or not framed:
            self.first_text = self.first_text or text
            self.lines.append(line)

    def _priced(self, points: float, is_total: bool) -> None:
        if not is_total and self.lines[1:] and self._last.points is None:
            self._last.points = as_points(points)
        else:
            self.total = points

    def _labelled(self, label: str, text: str) -> None:
        name = shortened(spelled(text), LONGEST_NAME)
        match label:
            case "title" | "name" | "army" | "list":
                self.roster.title = self.roster.title or as_title(text)
            case "faction" | "codex" | "race":
                self.roster.faction = name
            case "system":
                self.roster.system = name
                # A title would have come first.
                self.may_be_titled = bool(self.lines)
            case "options":
                self.roster.options += read_gear(text)
            case "other points":
                if not re.fullmatch(f"-?{NUMBER}", text):
                    raise Refusal("Give a number.")
                self.roster.other_points = as_points(figure(text))
            case "detachment" | "detachments":
                self.roster.detachments += read_names(text)
            case "cp spent":
                if not (spent := re.fullmatch(r"(\d{1,7})(?: ?cp)?", text)):
                    raise Refusal("Give a number.")
                self.roster.command_cost = int(spent[1])
            case "keywords":
                self._last.keywords += read_names(text)
            case "profile" | "stats":
                short = "=" not in text and read_line(0, text).characteristics
                self._last.characteristics |= short or read_pairs(text)
            case _ if text:
                self._last.gear += read_gear(text)

    def _tabled(self, figures: list[str]) -> None:
        if len(figures) != len(self.columns):
            raise Refusal(NAME_THE_FIGURES)
        self._last.characteristics |= dict(zip(map(spelled, self.columns), figures, strict=True))

    @property
    def _last(self) -> Line:
        if not self.lines:
            raise Refusal("Put this under the unit that it belongs to.")
        return self.lines[-1]

    def finished(self) -> Roster:
        roster, lines = self.roster, self.lines
        if lines[1:] and self.may_be_titled and not roster.title and is_title(lines[0], lines[1:]):
            roster.title = as_title(self.first_text)
            del lines[0]
        # A list that names its game may give its units by name alone.
        is_priced = not roster.system and any(line.points is not None for line in lines)
        while is_priced and _says_nothing(lines[0]):
            left = lines.pop(0)
            roster.notes.append(f"“{left.name}” has no count or points, so it is not a unit.")
        if is_priced:
            roster.notes += [*doubts.adopt_unpriced(lines), *doubts.about(lines)]
        roster.units = outline.units(lines)
        check_length(len(roster.units))
        sure = sum(line.points is not None or line.count is not None for line in lines)
        if not (roster.system and lines) and (not sure or sure < len(roster.units) / 2):
            raise Refusal(f"That is not an army list. Give each unit a line like “{EXAMPLE}”.")
        if self.total not in (None, roster.points):
            roster.notes.append(f"The units add up to {roster.points} points, not {self.total:g}.")
        return roster


def _says_nothing(line: Line) -> bool:
    return line.points is None and not (
        line.count or line.gear or line.characteristics or line.bullet
    )
