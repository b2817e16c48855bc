"""Every fighter on any two metrics."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from analytics.maths import Array
from analytics.names.roster import Fighter
from bot.charts.canvas import LINE, NOTE, Canvas, DataDate, Picture
from bot.charts.lettering import measure
from bot.charts.theme import BACKGROUND, BLUE, BODY, FAINT, MUTED, ORANGE, SMALL, TEXT
from bot.charts.widgets import Axes, ticks

LABEL_GAP = 12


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

    `in_style` marks the points of `style`; `fighter` is a name, and where they stand; `outliers` has names by
    their places among the values, the furthest out first.
    """

    across: Dimension
    up: Dimension
    trend: str
    style: str | None
    in_style: np.ndarray
    fighter: tuple[str, float, float] | None
    outliers: Mapping[int, str]
    division: str | None


class LabelBox(NamedTuple):
    left: float
    middle: float
    width: float
    height: float

    def overlaps(self, other: "LabelBox") -> bool:
        across = (
            self.left - LABEL_GAP < other.left + other.width
            and other.left - LABEL_GAP < self.left + self.width
        )
        return across and abs(self.middle - other.middle) < (self.height + other.height) / 2

    def covers(self, points: Array) -> int:
        across = (self.left <= points[:, 0]) & (points[:, 0] <= self.left + self.width)
        return int((across & (np.abs(points[:, 1] - self.middle) <= self.height / 2)).sum())


def scatter_chart(scatter: Scatter, data_date: DataDate, sample: str) -> list[Picture]:
    canvas = Canvas()
    kicker = f"Explore · {scatter.division}" if scatter.division else "Explore"
    canvas.header(kicker, scatter.up.label, f"against {scatter.across.label.lower()}: {scatter.trend}")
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
    named = points[list(scatter.outliers)]
    labels = _mark(canvas, axes, named, *scatter.fighter) if scatter.fighter else []
    for (x, y), name in zip(named, scatter.outliers.values(), strict=True):
        free = [
            box
            for box in _places_beside(axes, x, y, measure(name, SMALL, "bold"))
            if not (box.covers(named) or any(map(box.overlaps, labels)))
        ]
        if free:
            labels.append(box := min(free, key=lambda box: box.covers(points)))
            canvas.dots([(x, y)], TEXT, 6)
            canvas.text(box.left, box.middle, name, SMALL, TEXT, "bold")


def _places_beside(axes: Axes, x: float, y: float, width: float) -> list[LabelBox]:
    """Where a point's label could go within the plot: right, left, above or below."""
    centred = min(max(x - width / 2, axes.left), axes.right - width)
    corners = ((x + LABEL_GAP, y), (x - LABEL_GAP - width, y), (centred, y - LINE), (centred, y + LINE))
    return [
        LabelBox(left, middle, width, LINE)
        for left, middle in corners
        if axes.left <= left <= axes.right - width and axes.top <= middle <= axes.bottom - LABEL_GAP
    ]


def _mark(canvas: Canvas, axes: Axes, outliers: Array, name: str, across: float, up: float) -> list[LabelBox]:
    """Draw the chosen fighter, and give the room that their dot and name take."""
    x, y = axes.x(across), axes.y(up)
    canvas.dots([(x, y)], TEXT, 13)
    canvas.dots([(x, y)], ORANGE, 10)
    width = min(measure(name, BODY, "bold") + 24, axes.right - axes.left)
    left = min(max(x - width / 2, axes.left), axes.right - width)
    levels = [level for level in (y - 42, y + 42) if axes.top + 22 < level < axes.bottom]
    level = min(levels, key=lambda level: LabelBox(left, level, width, 42).covers(outliers))
    canvas.box(left, level - 21, width, 42, BACKGROUND, alpha=0.88)
    canvas.text(left + width / 2, level, name, BODY, ORANGE, "bold", "center", width=width - 12)
    return [LabelBox(x - 13, y, 26, 26), LabelBox(left, level, width, 42)]


def _range(values: Array, marked: float) -> tuple[float, float]:
    low, high = min(float(values.min()), marked), max(float(values.max()), marked)
    margin = (high - low) * 0.03 or 1
    return low - margin, high + margin
