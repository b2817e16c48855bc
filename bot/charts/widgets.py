"""Tables, big numbers and axes, each flowing down a canvas."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike, NDArray

from bot.charts.canvas import Align, Canvas
from bot.charts.lettering import Weight, measure
from bot.charts.theme import BODY, MUTED, SMALL, TEXT, TITLE, TRACK

GUTTER = 12


@dataclass(frozen=True)
class Column:
    """Columns with no `width` share what the others leave."""

    title: str = ""
    width: float | None = None
    align: Align = "left"


@dataclass(frozen=True)
class Cell:
    """Text with a look of its own, and perhaps a quiet second line."""

    text: str
    color: str = TEXT
    weight: Weight = "regular"
    below: str = ""


@dataclass(frozen=True)
class Bar:
    """A cell that holds a bar, 0 to 1."""

    share: float
    color: str


def table(
    canvas: Canvas,
    columns: Sequence[Column],
    rows: Sequence[Sequence[str | Cell | Bar]],
    row_height: float = 46,
    size: int = BODY,
) -> list[float]:
    """Gives the y of each row. Rows with second lines need a height of about 70."""
    fixed = [column.width for column in columns if column.width]
    spare = (canvas.width - sum(fixed) - GUTTER * (len(columns) - 1)) / max(len(columns) - len(fixed), 1)
    widths = [column.width or spare for column in columns]
    lefts = [canvas.left + sum(widths[:index]) + GUTTER * index for index in range(len(columns))]

    def fill(y: float, cells: Sequence[str | Cell | Bar], size: int) -> None:
        for column, left, width, content in zip(columns, lefts, widths, cells, strict=True):
            if isinstance(content, Bar):
                canvas.bar(left, y, width, content.share, content.color)
                continue
            cell = Cell(content) if isinstance(content, str) else content
            x = left + {"left": 0, "center": width / 2, "right": width}[column.align]
            top = y - 14 * bool(cell.below)
            canvas.text(x, top, cell.text, size, cell.color, cell.weight, column.align, width=width)
            canvas.text(x, y + 16, cell.below, SMALL, MUTED, align=column.align, width=width)

    titled = any(column.title for column in columns)
    if titled:
        fill(canvas.row(38), [Cell(column.title, MUTED) for column in columns], SMALL)
    middles: list[float] = []
    for cells in rows:
        if middles or titled:
            canvas.line([(canvas.left, canvas.y), (canvas.right, canvas.y)], TRACK, 1)
        middles.append(canvas.row(row_height))
        fill(middles[-1], cells, size)
    return middles


def tiles(canvas: Canvas, figures: Sequence[tuple[str, str]], color: str = TEXT, size: int = TITLE) -> None:
    """Up to four large figures side by side, each a (value, caption)."""
    width = canvas.width / len(figures)
    top, bottom = canvas.row(size + 10), canvas.row(32)
    for index, (value, caption) in enumerate(figures):
        x = canvas.left + width * (index + 0.5)
        canvas.text(x, top, value, size, color, "black", "center", width=width - GUTTER)
        canvas.text(x, bottom, caption, SMALL, MUTED, align="center", width=width - GUTTER)


def ticks(
    low: float, high: float, label: Callable[[float], str] = "{:g}".format, most: int = 5
) -> dict[float, str]:
    """At most `most` round values from `low` to `high`, with their labels."""
    rough = (high - low) / most or 1
    power = 10.0 ** np.floor(np.log10(rough))
    step = next(power * factor for factor in (1, 2, 5, 10, 20) if power * factor > rough)
    multiples = range(int(np.ceil(low / step - 1e-9)), int(np.floor(high / step + 1e-9)) + 1)
    return {float(multiple * step): label(round(float(multiple * step), 10)) for multiple in multiples}


class Axes:
    """A plot on the next `height` of the canvas. Draw on it with `canvas.line(axes.points(xs, ys))`."""

    def __init__(
        self,
        canvas: Canvas,
        height: float,
        x_range: tuple[float, float],
        y_range: tuple[float, float],
        x_ticks: Mapping[float, str],
        y_ticks: Mapping[float, str],
        right_pad: float = 16,
    ) -> None:
        self._x_range, self._y_range = x_range, y_range
        self.left = canvas.left + max((measure(text, SMALL) for text in y_ticks.values()), default=0) + GUTTER
        self.right = canvas.right - right_pad
        self.top, self.bottom = canvas.y + 16, canvas.y + height - 38
        canvas.y += height
        for value, text in y_ticks.items():
            y = self.y(value)
            canvas.line([(self.left, y), (self.right, y)], TRACK, 1.5)
            canvas.text(self.left - GUTTER, y, text, SMALL, MUTED, align="right", width=self.left)
        for value, text in x_ticks.items():
            x = self.x(value)
            canvas.line([(x, self.bottom), (x, self.bottom + 6)], TRACK, 1.5)
            canvas.text(x, self.bottom + 26, text, SMALL, MUTED, align="center", width=canvas.width)

    def x(self, value: float) -> float:
        return float(np.interp(value, self._x_range, (self.left, self.right)))

    def y(self, value: float) -> float:
        return float(np.interp(value, self._y_range, (self.bottom, self.top)))

    def points(self, xs: ArrayLike, ys: ArrayLike) -> NDArray[np.float64]:
        """Canvas positions of data. Values beyond a range stop at its edge."""
        across = np.interp(np.asarray(xs, float), self._x_range, (self.left, self.right))
        return np.column_stack(
            [across, np.interp(np.asarray(ys, float), self._y_range, (self.bottom, self.top))]
        )
