"""An uploaded file as a roster. What it holds decides how it is read, and never its name."""

import re
import zipfile
import zlib
from io import BytesIO

from bot.refusal import Refusal
from bot.tabletop.rosters import battlescribe, spreadsheets, typed
from bot.tabletop.rosters.roster import Roster

LARGEST_FILE = 5_000_000
LARGEST_TYPED = 300_000
LARGEST_ZIP = 1_000_000
WANTED = "Send a .ros or .rosz file from BattleScribe or New Recruit, or a typed list."
# White space, byte order marks, and the zeros of UTF-16.
BEFORE_XML = b" \t\r\n\xef\xbb\xbf\xff\xfe\0"
# What colours text in a terminal, and the change of character set that `tput` resets it with.
COLOUR_CODES = re.compile(r"\x1b(?:\[[0-9;:]*[mK]|\(B)")


def check_size(size: int, largest: int = LARGEST_FILE, what: str = "A roster") -> None:
    if size > largest:
        raise Refusal(f"That is too big. {what} can have {largest:,} bytes at most.")


def read_roster(file: bytes) -> Roster:
    check_size(len(file))
    if _is_zip(file):
        file = _unzipped(file)
    if file.lstrip(BEFORE_XML).startswith(b"<"):
        return battlescribe.read(file.lstrip())
    if file.lstrip(BEFORE_XML).startswith(b"{"):
        raise Refusal(f"That is JSON or RTF, which cannot be imported. {WANTED}")
    try:
        text = file.decode("utf-8-sig")
    except UnicodeDecodeError:
        text = "\0"
    if "\0" in text:
        raise Refusal(f"That file is neither a roster nor UTF-8 text. {WANTED}")
    check_size(len(file), LARGEST_TYPED, "A typed list")
    text = COLOUR_CODES.sub("", text)
    return spreadsheets.read(text) if spreadsheets.is_table(text) else typed.read(text)


def _is_zip(file: bytes) -> bool:
    return file.startswith((b"PK\3\4", b"PK\5\6"))


def _unzipped(file: bytes) -> bytes:
    check_size(len(file), LARGEST_ZIP, "A zipped roster")
    try:
        with zipfile.ZipFile(BytesIO(file)) as archive, archive.open(_member(archive)) as member:
            # The size that an archive declares may be false.
            inner = member.read(LARGEST_FILE + 1)
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, ValueError):
        raise Refusal("That archive is damaged or locked. Export the roster again.") from None
    check_size(len(inner), what="Once unzipped, a roster")
    if _is_zip(inner):
        raise Refusal(f"That archive holds another archive. {WANTED}")
    return inner


def _member(archive: zipfile.ZipFile) -> zipfile.ZipInfo:
    files = [
        member
        for member in archive.infolist()
        if not member.filename.endswith("/") and not member.filename.startswith("__MACOSX")
    ]
    found = [member for member in files if member.filename.lower().endswith(".ros")] or files
    if len(found) != 1:
        raise Refusal(f"That archive holds {len(found)} files instead of one roster. {WANTED}")
    # Python unpacks the other methods whole, however little is asked for.
    if found[0].compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Refusal(f"That archive is not packed as a .rosz is. {WANTED}")
    return found[0]
