"""A file of decimal odds, a row for each bout, as the market's chances."""

import math
import re
from pathlib import Path

from analytics.forecast.outlook import market_chance
from analytics.text import fold
from bot.common.errors import CagesideError
from bot.league.spreadsheets.files import MAX_BYTES, read_tabs

COLUMNS = ("fight_id", "decimal_first", "decimal_second")
BLANKS = {"", "na", "n a", "nan", "null", "none"}  # As `fold` leaves them.
FIGHT_ID = re.compile("[0-9a-f]{16}")
# A pair of odds implies chances that add up to 1 plus the margin. Far outside this, they aren't decimal odds.
IMPLIED_TOTAL = (0.7, 1.5)


def read_market(path: Path) -> dict[str, float]:
    """The first fighter's chance by fight_id. A row with either price left blank is passed over."""
    try:
        with path.expanduser().open("rb") as file:
            tabs = read_tabs(file.read(MAX_BYTES + 1))
    except OSError as error:
        raise CagesideError(f"Couldn't read {path} ({error.strerror}).") from None

    wanted = [_heading(column) for column in COLUMNS]
    for tab in tabs:
        for index, (number, cells) in enumerate(tab.rows):
            headings = [_heading(cell) for cell in cells]
            if set(wanted) <= set(headings):
                if any(headings.count(heading) > 1 for heading in wanted):
                    raise CagesideError(f"Row {number} of {path.name} names a column twice. Remove one.")
                rows = [row for row in tab.rows[index + 1 :] if row[1] != cells]
                return _chances(rows, [headings.index(heading) for heading in wanted], path.name)
    raise CagesideError(f"{path.name} needs a header row with the columns {', '.join(COLUMNS)}.")


def _heading(text: str) -> str:
    return re.sub("[^a-z0-9]", "", text.lower())


def _chances(rows: list[tuple[int, list[str]]], columns: list[int], name: str) -> dict[str, float]:
    chances: dict[str, float] = {}
    for number, cells in rows:
        fight_id, *prices = (cells[column].lower() if column < len(cells) else "" for column in columns)
        if any(fold(price) in BLANKS for price in prices):
            continue
        where = f"Row {number} of {name}"
        if not FIGHT_ID.fullmatch(fight_id):
            raise CagesideError(
                f"{where} has “{fight_id}” for a fight_id, which should be 16 hex digits. "
                "If a spreadsheet made a number of it, format that column as text."
            )
        first, second = map(_decimal, prices)
        if not (first > 1 and second > 1 and IMPLIED_TOTAL[0] <= 1 / first + 1 / second <= IMPLIED_TOTAL[1]):
            raise CagesideError(
                f"{where} has “{prices[0]}” and “{prices[1]}”, which aren't a pair of decimal odds "
                "such as 1.50 and 2.70. Correct them, or leave them blank."
            )
        chance = market_chance(first, second)
        if chances.setdefault(fight_id, chance) != chance:
            raise CagesideError(f"{where} gives {fight_id} a second, different pair of odds. Keep one.")
    return chances


def _decimal(text: str) -> float:
    """Read a price. A comma can only be a decimal one: no fighter is a thousand to one."""
    return float(text.replace(",", ".")) if re.fullmatch(r"\d+([.,]\d*)?(e[+-]?\d+)?", text) else math.nan
