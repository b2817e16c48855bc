"""A numbered list, as every top ten is drawn."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.charts.canvas import LINE, Canvas
from bot.charts.lettering import measure
from bot.charts.theme import BLUE, BODY, GOLD, MUTED, SMALL, TEXT
from bot.charts.widgets import GUTTER, Cell, Column, Content, table
from bot.reports.parts.belts import with_mark

TALLEST_ROW = 50
PLACE_WIDTH = 30
FIGURE_WIDTH = 76
SMALL_FIELD = 5


@dataclass(frozen=True)
class Ranked:
    """A line of a list. Without a `place` or a `color` for its figure, its position gives them."""

    title: str
    details: Sequence[str | Cell]
    figure: str
    mark: str = ""  # Of a belt.
    place: str | None = None
    color: str | None = None

    @property
    def name(self) -> str:
        """The title as text."""
        return with_mark(self.title, self.mark)


def short_division(division: str) -> str:
    """Such as "Light Heavy" or "W. Straw"."""
    return division.replace("Women's", "W.").removesuffix("weight")


def small_field(count: int) -> str:
    """A caution for a list drawn from this many fighters, if it needs one."""
    return f"A field of only {count}, so a place here says little." if count < SMALL_FIELD else ""


def place_color(place: int) -> str:
    return GOLD if place == 1 else BLUE


def ranking_rows(
    canvas: Canvas,
    lines: Sequence[Ranked],
    height: float,
    plot_width: float = 0,
    headings: Sequence[str] = (),
) -> list[float]:
    """Draw the list within `height`, and give the y of each row.

    `plot_width` is left empty before the figures, for the caller to draw in. `headings` go over the details
    and the figures.
    """
    rows: list[list[Content]] = [
        [
            _place(number) if line.place is None else Cell(line.place, MUTED, "bold"),
            Cell(line.title, TEXT, "bold", badge=line.mark),
            *line.details,
            Cell(line.figure, line.color or place_color(number), "black"),
        ]
        for number, line in enumerate(lines, 1)
    ]
    *titles, figure_title = headings or [""] * (len(lines[0].details) + 1)
    details = zip(titles, *(line.details for line in lines), strict=True)
    place_width = max(PLACE_WIDTH, *(measure(line.place or "", BODY, "bold") + 1 for line in lines))
    figure_width = max(FIGURE_WIDTH, *(measure(line.figure, BODY, "black") + 1 for line in lines))
    columns = [
        Column(width=place_width, align="right"),
        Column(),
        *(Column(title, max(map(_width, (title, *cells))) + 1, "right") for title, *cells in details),
        Column(figure_title, figure_width + (plot_width and plot_width + GUTTER), "right"),
    ]
    return table(canvas, columns, rows, min((height - LINE * bool(headings)) / len(lines), TALLEST_ROW), BODY)


def _place(number: int) -> Cell:
    return Cell(str(number), GOLD if number == 1 else MUTED, "bold")


def _width(detail: str | Cell) -> float:
    if isinstance(detail, str):
        return measure(detail, SMALL)
    return measure(detail.text, BODY, detail.weight) + GUTTER  # Or two columns of figures run together.
