"""What single cells look like."""

import re

from analytics.text import fold
from bot.league.picks.vocabulary import MEANINGS

BLANKS = {*"- -- – — ? n/a na none null nan any missed dnp false".split(), "no pick"}  # noqa: SIM905
MARKS = {"x", "✓", "✔", "✔️", "✅", "true", "yes", "y", "w", "1"}  # In the row of the fighter who is picked.
CORNER = re.compile(r"(?:fighter[ _]?|f)?(?:(?P<first>a|1|red)|b|2|blue)(?: corner)?", re.IGNORECASE)
ROUND = re.compile(r"(r|rd|rnd|round) ?[1-5]", re.IGNORECASE)
NUMBER = re.compile(r"[-+−(]?\d[\d.,' ]*(%|-|\)|pts?|points?|/ ?\d+)?", re.IGNORECASE)
ZERO_DECIMALS = re.compile(r"(?<=\d)[.,]00?$")
ACCOUNTANTS_MINUS = re.compile(r"^\((.+)\)$|^(.+)-$")
# Points are whole, so a mark before three digits sets off thousands, unless they are all zeros.
POINTS = re.compile(
    r"([+-]?)(\d{1,6}|\d{1,3}(?:[ ']|[,.](?!000))\d{3})(?: ?(?:pts?|points?))?", re.IGNORECASE
)


def cell_at(cells: list[str], column: int) -> str:
    return cells[column] if column < len(cells) else ""


def filled(cells: list[str]) -> list[str]:
    return [cell for cell in cells if cell]


def is_blank(cell: str) -> bool:
    return not cell or cell.lower() in BLANKS


def is_method(cell: str) -> bool:
    """Whether it gives a method and no fighter: "KO 1", "by decision"."""
    meanings = [MEANINGS.get(word) for word in re.findall("[a-z]+", fold(cell))]
    return all(meanings) and any(meaning and meaning.method for meaning in meanings)


def is_mark(cell: str) -> bool:
    """Whether it could pick the fighter whose row it stands in."""
    return cell.lower() in MARKS or is_method(cell)


def has_method(cell: str) -> bool:
    return any(map(is_method, cell.split()))


def read_points(cell: str) -> int | None:
    signed = ACCOUNTANTS_MINUS.sub(r"-\1\2", cell.replace("−", "-"))
    number = POINTS.fullmatch(ZERO_DECIMALS.sub("", signed))
    return int(number[1] + re.sub(r"\D", "", number[2])) if number else None
