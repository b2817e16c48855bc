"""Reads the file of past lines: a row a bout, with two names, a date and American prices."""

import re
from pathlib import Path

import pandas as pd

from analytics.errors import DataError
from analytics.history import METHOD_PRICES
from analytics.sources.odds.check import is_one_market
from analytics.sources.tables import parse_cells, parse_days, read_table, require_most
from analytics.text import fold

NAMES = ["R_fighter", "B_fighter"]
TO_WIN = ["R_odds", "B_odds"]
BY_METHOD = [f"{corner}_{method}_odds" for corner in "rb" for method in ("ko", "sub", "dec")]
PRICES = (100, 100_000)  # Without their sign.

_NUMBER = re.compile(r"\d{1,6}(\.\d+)?(e\+?\d\d?)?")
_THOUSANDS = re.compile(r"^(\d\d?)[,. ](?=\d{3}\b)")  # No price is under 100, so 1.200 is 1,200.
_MINUS = "-−–()"
_EVEN = ("even", "evens", "ev")


def read_odds(path: Path, notes: list[str]) -> pd.DataFrame:
    """The rows that have a line: `date`, NAMES, TO_WIN and BY_METHOD. A damaged file raises DataError."""
    cells = read_table(path, [*NAMES, "date", *TO_WIN], BY_METHOD, heading=_heading)
    # A price has a digit in it. A blank, a dash or NA is a bout that had none.
    is_a_price = cells[TO_WIN].map(lambda text: bool(re.search(r"\d|^ev", text.lower())))
    cells = cells[is_a_price.all(axis="columns")]
    if cells.empty:
        raise DataError(f"{path.name} has no row with two prices.")
    prices = {column: parse_cells(cells[column], _price) for column in (*TO_WIN, *BY_METHOD)}
    rows = cells[NAMES].assign(date=parse_days(cells["date"]), **prices)
    not_one_bout = _chances(rows[TO_WIN]).isna().any(axis="columns")
    faults = {
        "dates are not written like 2024-12-14": rows["date"].isna(),
        "rows lack a name": (rows[NAMES] == "").any(axis="columns"),
        "pairs of prices are not American odds on one bout, such as -150 and +130": not_one_bout,
    }
    for problem, faulty in faults.items():
        if faulty.any():
            where = f"{problem} (the first is line {faulty.idxmax()})"
            require_most(path.name, faulty, where)
            notes.append(f"{path.name}: {faulty.sum():,} {where}; left out.")
    return rows[~pd.DataFrame(faults).any(axis="columns")]


def as_chances(rows: pd.DataFrame) -> pd.DataFrame:
    """The rows' prices as `History.lines` has them, with the red corner first."""
    methods = _chances(rows[BY_METHOD]).set_axis(list(METHOD_PRICES), axis="columns")
    return methods.assign(first=_chances(rows[TO_WIN])[TO_WIN[0]])


def _chances(prices: pd.DataFrame) -> pd.DataFrame:
    """Each row's prices with the margin taken off in proportion. All NaN if they can't be one bout's."""
    implied = prices.abs().where(prices < 0, 100) / (prices.abs() + 100)
    total = implied.sum(axis="columns", skipna=False)
    return implied.div(total.where(is_one_market(implied)), axis="index")


def _heading(text: str) -> str:
    """The file has called one column both `R_odds` and `RedOdds`."""
    return re.sub("^(?:(r)ed|(b)lue)", r"\1\2", fold(text).replace(" ", ""))


def _price(text: str) -> float | None:
    if text.lower() in _EVEN:
        return 100
    size = _THOUSANDS.sub(r"\1", text.strip(f"+{_MINUS} ")).replace(",", ".").lower()
    if not _NUMBER.fullmatch(size) or not PRICES[0] <= float(size) <= PRICES[1]:
        return None
    return -float(size) if text[0] in _MINUS or text[-1] in _MINUS else float(size)
