"""What single cells look like, and the books that make sure of every cell in a row."""

import re

from analytics.text import fold
from bot.league.picks.vocabulary import MEANINGS
from bot.league.spreadsheets.entries import CellPlace, Problem, Sheet
from bot.league.spreadsheets.headings import Role, read_heading

DETAILS = (Role.METHOD, Role.ROUND)
BLANKS = {*"- -- – — ? n/a na none null nan any missed dnp false".split(), "no pick"}  # noqa: SIM905
MARKS = {"x", "✓", "✔", "✔️", "✅", "true", "yes", "y", "w", "1"}  # In the row of the fighter who is picked.
CORNER = re.compile(r"(?:fighter[ _]?|f)?(?:(?P<first>a|1|red)|b|2|blue)(?: corner)?", re.IGNORECASE)
NUMBER = re.compile(r"[-+−(]?\d[\d.,' ]*(%|-|\)|pts?|points?|/ ?\d+)?", re.IGNORECASE)
ZERO_DECIMALS = re.compile(r"(?<=\d)[.,]00?$")
ACCOUNTANTS_MINUS = re.compile(r"^\((.+)\)$|^(.+)-$")
# Points are whole, so a mark before three digits sets off thousands, unless they are all zeros.
POINTS = re.compile(
    r"([+-]?)(\d{1,6}|\d{1,3}(?:[ ']|[,.](?!000))\d{3})(?: ?(?:pts?|points?))?", re.IGNORECASE
)


def cell_at(cells: list[str], column: int) -> str:
    return cells[column] if column < len(cells) else ""


def is_blank(cell: str) -> bool:
    return not cell or cell.lower() in BLANKS


def is_method(cell: str) -> bool:
    meanings = [MEANINGS.get(word) for word in re.findall("[a-z]+", fold(cell))]
    return all(meanings) and any(meaning and meaning.method for meaning in meanings)


def detail_named(cells: list[str]) -> Role | None:
    """The role of a grid's row that is labelled "Method" or "Round", and goes on with the picks above it."""
    label = read_heading(next(filter(None, cells)))
    return label.role if label.role in DETAILS and not label.owner else None


def read_points(cell: str) -> int | None:
    signed = ACCOUNTANTS_MINUS.sub(r"-\1\2", cell.replace("−", "-"))
    number = POINTS.fullmatch(ZERO_DECIMALS.sub("", signed))
    return int(number[1] + re.sub(r"\D", "", number[2])) if number else None


class RowCells:
    """A row's filled cells. Each leaves `unread` as it is used, and the rest are listed afterwards."""

    def __init__(self, sheet: Sheet, tab: str, number: int, cells: list[str]) -> None:
        self._sheet, self._tab, self.number, self.cells = sheet, tab, number, cells
        self.unread = {column: cell for column, cell in enumerate(cells) if cell}

    def place(self, column: int) -> CellPlace:
        return CellPlace(self._tab, self.number, column)

    def label(self, column: int) -> str:
        """Use a cell as a label."""
        self._sheet.labels += column in self.unread
        return self.unread.pop(column, "")

    def refuse(self, column: int, cause: str) -> None:
        del self.unread[column]
        self._sheet.problems.append(Problem(self.place(column), cause))
