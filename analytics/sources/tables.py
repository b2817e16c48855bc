"""CSV files as tables of text, and the parsers of their cells."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

import pandas as pd

from analytics.errors import DataError
from analytics.text import fold

MAX_FILE_BYTES = 200_000_000
SEPARATORS = ",;\t|"
MAX_TITLE_LINES = 10
# A file may lack a card or two, or a small share of its rows, before it counts as cut short.
MISSING_ROWS_ALLOWED = 30
MISSING_SHARE_ALLOWED = 0.02

_ID = re.compile(r"(?:^|/)([0-9a-f]{16})/?$")
_CLOCK = re.compile(r"(\d{1,2}):([0-5]\d)")
_TIME_OF_DAY = r"[ T]\d\d?:\d\d.*"
_CLEAR_DATES = ("%B %d %Y", "%b %d %Y", "%Y %m %d", "%d %B %Y", "%d %b %Y")


def read_table(
    path: Path, columns: Sequence[str], optional: Sequence[str] = (), heading: Callable[[str], str] = fold
) -> pd.DataFrame:
    """The named columns as trimmed text, indexed by line number. Empty rows are left out.

    Two headings are the same column if `heading` makes the same of them.
    """
    content = _read_text_file(path)
    skipped, separator, header = _find_header(path, content, columns, heading)
    places = {header.index(heading(name)): name for name in (*columns, *optional) if heading(name) in header}
    try:
        table = pd.read_csv(
            io.BytesIO(content),
            sep=separator,
            header=skipped,
            usecols=list(places),
            index_col=False,
            dtype=object,
            na_filter=False,
            skip_blank_lines=False,
        )
    except (pd.errors.ParserError, UnicodeDecodeError, ValueError) as error:
        raise DataError(f"{path.name} is cut short, or is not UTF-8 CSV ({error}).") from None
    table.columns = pd.Index([places[place] for place in sorted(places)])
    table.index += skipped + 2
    table = table.reindex(columns=[*columns, *optional], fill_value="")
    table = pd.DataFrame({name: parse_cells(table[name], _trim, object) for name in table.columns})
    return table[(table != "").any(axis="columns")]


def _read_text_file(path: Path) -> bytes:
    try:
        if path.stat().st_size > MAX_FILE_BYTES:
            raise DataError(f"{path.name} is over the limit of {MAX_FILE_BYTES // 10**6} MB.")
        content = path.read_bytes()
    except OSError as error:
        raise DataError(f"Can't read {path} ({error.strerror}).") from None
    if content.lstrip()[:1] == b"<":
        raise DataError(f"{path.name} is a web page, not CSV.")
    return content


def _find_header(
    path: Path, content: bytes, columns: Sequence[str], heading: Callable[[str], str]
) -> tuple[int, str, list[str]]:
    """The number of lines above the header, the separator, and the header's folded names."""
    opening = content[:10_000].decode("utf-8-sig", errors="replace")
    if "\0" in opening:
        raise DataError(f"{path.name} is not UTF-8 text; save it as CSV UTF-8.")
    fewest = list(columns)
    for number, line in enumerate(islice(io.StringIO(opening, newline=None), MAX_TITLE_LINES + 1)):
        for separator in SEPARATORS:
            # "TD %" must not fold into "TD".
            header = [
                heading(name.replace("%", " percent"))
                for name in next(csv.reader([line], delimiter=separator))
            ]
            missing = [name for name in columns if heading(name) not in header]
            if not missing:
                return number, separator, header
            fewest = min(fewest, missing, key=len)
    raise DataError(f"{path.name} has no column {', '.join(fewest)} in its header.")


def _trim(text: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", text).split())


def parse_cells(cells: pd.Series, parse: Callable[[str], Any], dtype: Any = float) -> pd.Series:
    """Parses each distinct value once, since nearly all repeat. `parse` gives None for what it can't read."""
    codes, distinct = pd.factorize(cells)
    parsed = pd.Series([parse(value) for value in distinct], dtype=dtype)
    return parsed.take(codes).set_axis(cells.index)


def parse_id(text: str) -> str | None:
    """The 16 hex digits that end a ufcstats address."""
    found = _ID.search(text.lower())
    return found and found[1]


def parse_count(text: str) -> int | None:
    found = re.fullmatch(r"(\d{1,4})(?:[.,]0+)?", text)
    return int(found[1]) if found else None


def parse_seconds(text: str) -> int | None:
    found = _CLOCK.fullmatch(text)
    return 60 * int(found[1]) + int(found[2]) if found else None


def parse_days(cells: pd.Series) -> pd.Series:
    """Read a column of dates.

    01/02/2024 is read only if other cells show whether the day or the month comes first.
    """
    words = parse_cells(cells, lambda text: fold(re.sub(_TIME_OF_DAY, "", text)), object)

    def read(layout: str) -> pd.Series:
        return pd.to_datetime(words, format=layout, errors="coerce").astype("datetime64[us]")

    day_first, month_first = read("%d %m %Y"), read("%m %d %Y")
    if day_first.count() == month_first.count():
        days = day_first.where(day_first == month_first)
    else:  # A date such as 25/12/2024 can be read only one way, and that settles the whole column.
        days = max(day_first, month_first, key=pd.Series.count)
    for layout in _CLEAR_DATES:
        days = days.fillna(read(layout))
    return days.where(days.dt.year.between(1900, 2200))


def describe_rows(file: str, rows: pd.DataFrame, problem: str, *shown: str) -> list[str]:
    """A note for the host on each of these rows."""
    cells = rows[list(shown)].itertuples(name=None)
    return [
        f"{file} line {line} ({', '.join(map(str, values))[:120]}): {problem}." for line, *values in cells
    ]


def require_most(name: str, missing: pd.Series, problem: str) -> None:
    """Refuse a file with too many odd rows.

    A few odd rows are usual. Many mean that the file is damaged.
    """
    count = int(missing.sum())
    allowed = max(MISSING_ROWS_ALLOWED, MISSING_SHARE_ALLOWED * len(missing))
    every_row = count > 0 and count == len(missing)
    if count > allowed or every_row:
        raise DataError(f"{name} is cut short or has a new layout: {count:,} {problem}.")
