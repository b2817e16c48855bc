"""The ten styles at a glance, and what defines any one of them."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from analytics.styles.metrics import PERCENT
from bot.charts.canvas import NOTE, Canvas, DataDate, Picture
from bot.charts.theme import BACKGROUND, BLUE, BODY, FAINT, MUTED, SMALL, TEXT
from bot.charts.widgets import Bar, Cell, Column, Content, table

PERCENTILES = (5, 25, 50, 75, 95)
LABEL_WIDTH = 310
TALLEST_ROW = 72


@dataclass(frozen=True)
class StyleSummary:
    style: str
    tagline: str
    share: float
    typical: Sequence[str]


@dataclass(frozen=True)
class Spread:
    """A metric's PERCENTILES, within a style and for everyone else, and both medians as text."""

    label: str
    unit: str
    style: Sequence[float]
    others: Sequence[float]
    medians: tuple[str, str]


@dataclass(frozen=True)
class Portrait:
    style: str
    description: str
    standing: str
    heading: str
    spreads: Sequence[Spread]


def overview_chart(entries: Sequence[StyleSummary], data_date: DataDate, sample: str) -> list[Picture]:
    canvas = Canvas()
    canvas.header("Style guide", "Ten ways to fight", note="share of fighters")
    with canvas.panel():
        most = max(entry.share for entry in entries)
        rows: list[list[Content]] = [
            [
                Cell(entry.style, BLUE, "bold", entry.tagline),
                Bar(entry.share / most, BLUE),
                Cell(f"{entry.share:.0%}", weight="black"),
            ]
            for entry in entries
        ]
        columns = [Column(), Column(width=120), Column(width=62, align="right")]
        table(canvas, columns, rows, canvas.room / len(rows))
    return canvas.pictures(data_date, sample)


def portrait_chart(portrait: Portrait, data_date: DataDate, sample: str) -> list[Picture]:
    canvas = Canvas()
    canvas.header("Style guide", portrait.style, color=BLUE, note=portrait.standing)
    canvas.note(portrait.description, TEXT)
    with canvas.panel(portrait.heading, "blue: this style · grey: others"):
        height = min((canvas.room - NOTE) / len(portrait.spreads), TALLEST_ROW)
        for spread in portrait.spreads:
            _box_plots(canvas, spread, height)
    canvas.note("Each box holds the middle half of fighters; the figure is the median.")
    return canvas.pictures(data_date, sample)


def _box_plots(canvas: Canvas, spread: Spread, height: float) -> None:
    canvas.rule()
    level, unit = canvas.row(height), "" if spread.unit == PERCENT else spread.unit
    canvas.text(canvas.left, level - 13 * bool(unit), spread.label, BODY, TEXT, width=LABEL_WIDTH)
    canvas.text(canvas.left, level + 13, unit, SMALL, MUTED, width=LABEL_WIDTH)
    scale = min(spread.style[0], spread.others[0]), max(spread.style[-1], spread.others[-1])
    span = canvas.left + LABEL_WIDTH + 12, canvas.right - 70
    rows = ((level - 13, spread.style, BLUE, BLUE), (level + 13, spread.others, FAINT, MUTED))
    for (y, values, fill, color), median in zip(rows, spread.medians, strict=True):
        low, first, middle, third, high = np.interp(values, scale, span)
        canvas.box(low, y - 1.5, high - low, 3, fill, radius=0)
        canvas.box(first, y - 9, third - first, 18, fill, radius=4)
        canvas.box(middle - 1.5, y - 9, 3, 18, BACKGROUND, radius=0)
        canvas.text(canvas.right, y, median, SMALL, color, "bold", "right")
