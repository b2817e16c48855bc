"""A CSV file or an xlsx workbook, as rows of tidy text."""

import csv
import io
import re
import unicodedata
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import lru_cache

from bot.common.errors import CagesideError
from bot.common.formulas import unguard_formula
from bot.league.spreadsheets.workbook import read_workbook

MAX_BYTES = 20 * 2**20
MAX_CELLS = 2_000_000
MAX_CELL_LENGTH = 1000
MOST_LINES = 100  # Of one row.
SEPARATORS = ",;\t|"
OLD_EXCEL_MAGIC = b"\xd0\xcf\x11\xe0"
# Many sites and programs "export to Excel" by giving a web page, or XML, the ending .xls.
WEB_PAGE = re.compile(
    rb"\W*(<(!doctype|!--|\?xml|html|head|meta|body|style|div|table)|MIME-Version:)", re.IGNORECASE
)
SAVE_AS = "Save it as “CSV UTF-8” or as xlsx, and try again."

INVISIBLE = re.compile(r"[\s\x00-\x1f\x7f\u200b\ufeff]+")

Row = tuple[int, list[str]]  # Its number in the file, and its cells.


@dataclass(frozen=True)
class Tab:
    name: str  # Empty for a CSV file.
    rows: list[Row]  # Blank rows are left out.
    doubts: list[tuple[str, str]]  # As `Sheet.doubts`.


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise CagesideError(f"That file is over {MAX_BYTES // 2**20} MB. Import it a season at a time.")


def read_tabs(data: bytes) -> list[Tab]:
    check_size(len(data))
    if data.startswith(OLD_EXCEL_MAGIC):
        raise CagesideError(f"That is an old .xls file, or a workbook with a password. {SAVE_AS}")
    if WEB_PAGE.match(data[:1000].replace(b"\0", b"")):
        raise CagesideError(f"That file is a web page, despite its name. Open it as a spreadsheet. {SAVE_AS}")
    if not zipfile.is_zipfile(io.BytesIO(data)):
        return [_csv(data)]
    try:
        return _tabs(read_workbook(data))
    except CagesideError:
        raise
    except Exception as error:  # openpyxl lets a damaged file raise nearly anything.
        raise CagesideError(f"That file is damaged, or is not an xlsx workbook. {SAVE_AS}") from error


def _csv(data: bytes) -> Tab:
    doubts: list[tuple[str, str]] = []
    try:
        text = data.decode("utf-8-sig")
        separator = max(SEPARATORS, key=lambda separator: _regularity(text[:20_000], separator))
        [tab] = _tabs([("", _records(text, separator, doubts))])
    except UnicodeDecodeError:
        raise CagesideError(f"That file is neither UTF-8 text nor an xlsx workbook. {SAVE_AS}") from None
    except csv.Error:
        raise CagesideError(f"That file has a huge cell, or a quote is never closed. {SAVE_AS}") from None
    return Tab("", tab.rows, doubts)


def _split(lines: Iterable[str], separator: str, *, strict: bool = False) -> Iterator[list[str]]:
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _regularity(text: str, separator: str) -> tuple[int, int]:
    """The right separator gives the most rows of one width."""
    rows = (next(_split([line], separator)) for line in text.splitlines()[:50])
    widths = Counter(len(row) for row in rows if len(row) > 1)
    return max(((count, width) for width, count in widths.items()), default=(0, 0))


def _records(text: str, separator: str, doubts: list[tuple[str, str]]) -> Iterator[list[str]]:
    """The rows. Left to itself, `csv` would make one cell of all that follows a stray quote."""
    lines, at, width = io.StringIO(f"{text}\n", newline="").readlines(), 0, 0
    while at < len(lines):
        row, size = next(_split([lines[at]], separator)), 1
        if row and row[-1].endswith(("\n", "\r")):  # A quote is open.
            if whole := _wrapped_row(lines[at : at + MOST_LINES], separator, width):
                row, size = whole
            else:
                row = next(_split(["".join(lines[at].rsplit('"', 1))], separator))
                if len(row) > width > 0:
                    raise CagesideError(f"That file has a quote on line {at + 1} that is never closed.")
                doubts.append(("A quote that is never closed is passed over", f"line {at + 1}"))
        at, width = at + size, max(width, len(row))
        yield row


def _wrapped_row(lines: list[str], separator: str, width: int) -> tuple[list[str], int] | None:
    """A row with line breaks in a cell, and its length in lines; None if those lines are rows themselves."""
    rest = iter(lines)
    try:
        row = next(_split(rest, separator, strict=True))
    except csv.Error:
        return None
    used = lines[: len(lines) - len(list(rest))]
    are_rows = width > 1 and all(line.count(separator) >= width - 1 for line in used if line.strip())
    return None if are_rows else (row, len(used))


def _tabs(raw: Iterable[tuple[str, Iterable[Sequence[object]] | None]]) -> list[Tab]:
    tidied = lru_cache(maxsize=2**16, typed=True)(tidy)  # Most cells repeat an earlier one.
    tabs, cells = [], 0
    for name, values in raw:
        rows = []
        for number, row in enumerate(values or (), start=1):
            cells += max(len(row), 1)
            if cells > MAX_CELLS:
                raise CagesideError(f"That file has over {MAX_CELLS:,} cells. Import it a season at a time.")
            if any(texts := list(map(tidied, row))):
                rows.append((number, texts))
        doubts = [("Hidden, and so not read", f"the tab “{tidy(name)}”")] if values is None else []
        tabs.append(Tab(tidy(name), rows, doubts))
    return tabs


def tidy(value: object) -> str:
    if value is None:
        return ""
    if isinstance(value, date):
        return str(value).removesuffix(" 00:00:00")
    text = str(int(value) if isinstance(value, float) and value.is_integer() else value)[:MAX_CELL_LENGTH]
    return unguard_formula(INVISIBLE.sub(" ", unicodedata.normalize("NFC", text)).strip())
