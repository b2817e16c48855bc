"""Every fighter on any two metrics."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from analytics.maths import Array
from analytics.names.roster import Fighter
from bot.charts.canvas import LINE, NOTE, Canvas, DataDate, Picture
from bot.charts.lettering import measure
from bot.charts.theme import BACKGROUND, BLUE, BODY, FAINT, MUTED, ORANGE, SMALL, TEXT
from bot.charts.widgets import Axes, ticks


@dataclass(frozen=True)
class Dimension:
    """One axis. `highest` has the leading fighters, and their values as text."""

    label: str
    unit: str
    values: Array
    highest: Sequence[tuple[Fighter, str]]


@dataclass(frozen=True)
class Scatter:
    """What the explorer draws.

    `in_style` marks the points of `style`; `fighter` is a name, and where they stand.
    """

    across: Dimension
    up: Dimension
    trend: str
    style: str | None
    in_style: np.ndarray
    fighter: tuple[str, float, float] | None


def scatter_chart(scatter: Scatter, data_date: DataDate, sample: str) -> list[Picture]:
    canvas = Canvas()
    canvas.header("Explore", scatter.up.label, f"against {scatter.across.label.lower()}: {scatter.trend}")
    with canvas.panel():
        _plot(canvas, scatter)
    canvas.note("Significant strikes only. Short careers are drawn towards the average.")
    return canvas.pictures(data_date, sample)


def _plot(canvas: Canvas, scatter: Scatter) -> None:
    across, up = scatter.across, scatter.up
    marked = scatter.fighter[1:] if scatter.fighter else (across.values[0], up.values[0])
    x_range, y_range = _range(across.values, marked[0]), _range(up.values, marked[1])
    y = canvas.row(LINE)
    taken = canvas.text(canvas.right, y, scatter.style or "", SMALL, BLUE, "bold", "right")
    canvas.text(canvas.left, y, f"{up.label} ({up.unit})", SMALL, MUTED, width=canvas.width - taken - 12)
    axes = Axes(
        canvas, canvas.room - LINE - NOTE, x_range, y_range, ticks(*x_range, most=7), ticks(*y_range, most=7)
    )
    canvas.text(
        canvas.right, canvas.row(LINE), f"{across.label} ({across.unit})", SMALL, MUTED, align="right"
    )

    points = axes.points(across.values, up.values)
    plain = FAINT if scatter.style or scatter.fighter else BLUE
    canvas.dots(points[~scatter.in_style], plain, 3.5, alpha=0.55)
    canvas.dots(points[scatter.in_style], BLUE, 5, alpha=0.9)
    if scatter.fighter:
        _mark(canvas, axes, *scatter.fighter)


def _mark(canvas: Canvas, axes: Axes, name: str, across: float, up: float) -> None:
    x, y = axes.x(across), axes.y(up)
    canvas.dots([(x, y)], TEXT, 13)
    canvas.dots([(x, y)], ORANGE, 10)
    width = min(measure(name, BODY, "bold") + 24, axes.right - axes.left)
    left = min(max(x - width / 2, axes.left), axes.right - width)
    level = y - 42 if y - 64 > axes.top else y + 42
    canvas.box(left, level - 21, width, 42, BACKGROUND, alpha=0.88)
    canvas.text(left + width / 2, level, name, BODY, ORANGE, "bold", "center", width=width - 12)


def _range(values: Array, marked: float) -> tuple[float, float]:
    low, high = min(float(values.min()), marked), max(float(values.max()), marked)
    margin = (high - low) * 0.03 or 1
    return low - margin, high + margin
