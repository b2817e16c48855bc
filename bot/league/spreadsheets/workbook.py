"""An xlsx workbook's tabs. It is measured first, since a small file can unpack to a huge one."""

import io
import re
import zipfile
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing

from bot.common.errors import CagesideError

MAX_UNPACKED_BYTES = 50 * 2**20
MAX_ROW_BYTES = 2**20
LIMITS = {"parts": 5000, "tabs": 500, "different texts": 100_000, "styles, names and merged cells": 20_000}
NEVER_PARSED = re.compile(
    r"xl/(calcChain|media/|pivotCache/|comments|threadedComments/|printerSettings/)|.*\.vml"
)
CELLS = re.compile(rb"<(?:\w+:)?sheetData>(.*)sheetData>", re.DOTALL)
TAB = re.compile(rb"<(?:[\w.-]+:)?sheet\s")


def read_workbook(data: bytes) -> Iterator[tuple[str, Iterable[Sequence[object]] | None]]:
    """Each tab's name and rows. A hidden tab has None."""
    from openpyxl import load_workbook  # Slow to import, and seldom needed.

    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        _measure(archive)
    with closing(load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)) as book:
        for sheet in book.worksheets:
            sheet.reset_dimensions()  # Some programs state a wrong size.
            yield sheet.title, sheet.values if sheet.sheet_state == "visible" else None


def _measure(archive: zipfile.ZipFile) -> None:
    """openpyxl makes an object of every XML element, and lets go only of the rows of cells."""
    parts = archive.infolist()
    if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
        raise _too_big(f"unpacks to over {MAX_UNPACKED_BYTES // 2**20} MB")
    counts, worksheets = Counter({"parts": len(parts)}), 0
    for part in parts[: LIMITS["parts"]]:
        xml = b"" if NEVER_PARSED.match(part.filename) else archive.read(part)
        if b"<!ENTITY" in xml:
            raise ValueError("No spreadsheet program declares entities, and they can unpack without end.")
        elements = _elements(xml)
        counts["tabs"] += len(TAB.findall(xml))
        worksheets += "sheets/" in part.filename and part.filename.endswith(".xml")
        if part.filename.endswith("sharedStrings.xml"):
            counts["different texts"] += elements // 2
            continue
        start_of_cells = xml.rfind(b"<", 0, max(xml.find(b"sheetData>"), 0))
        if "worksheets/" in part.filename and (cells := CELLS.match(xml, start_of_cells)):
            elements -= _elements(cells[1])
            if max(map(len, cells[1].split(b"row>"))) > MAX_ROW_BYTES:
                raise _too_big("has a row of over 1 MB")
        counts["styles, names and merged cells"] += elements
    for what, limit in LIMITS.items():
        if counts[what] > limit:
            raise _too_big(f"has over {limit:,} {what}")
    if counts["tabs"] > worksheets:
        raise ValueError("Some tabs are missing, or share one part.")


def _elements(xml: bytes) -> int:
    return xml.count(b"<") - xml.count(b"</")


def _too_big(how: str) -> CagesideError:
    return CagesideError(f"That workbook {how}. Save its picks as CSV instead.")
