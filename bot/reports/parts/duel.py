"""The parts of any picture that sets two fighters side by side: blue on the left, orange on the right."""

from collections.abc import Sequence
from dataclasses import dataclass

from analytics.names.roster import Fighter, short_names
from bot.charts.canvas import BADGE, GAP, LINE, Align, Canvas
from bot.charts.lettering import fit
from bot.charts.theme import BODY, CORNERS, GOLD, HUGE, MUTED, SMALL, TEXT, TITLE
from bot.charts.widgets import ROW
from bot.reports.parts.belts import mark_of

LABEL_WIDTH = 230
FIGURE_WIDTH = 74
COUNTED_FIGURE_WIDTH, COUNT_WIDTH = 62, 76
COUNT_OVER_BAR_ROW = 47  # A row this tall has room for a count over its bar.


@dataclass(frozen=True)
class Comparison:
    """One measure of both fighters. `ahead` is the side to pick out, if any.

    `bars` run from 0 to 1, and so do `ticks`, which mark what is usual for each side. `counts` are what
    the figures were made of.
    """

    label: str
    texts: Sequence[str]
    bars: Sequence[float] = ()
    ahead: int | None = None
    ticks: Sequence[float | None] = (None, None)
    counts: Sequence[str] = ()


def ahead(first: float, second: float) -> int | None:
    """The side with more, unless they are level or either is unknown."""
    return 0 if first > second else 1 if second > first else None


def spoken(rows: Sequence[Comparison]) -> str:
    """Comparisons as alt text."""
    return "; ".join(f"{row.label} {' to '.join(row.texts)}" for row in rows) + "."


def edges(canvas: Canvas) -> tuple[tuple[float, Align], tuple[float, Align]]:
    """Where each side's text starts, and how it is aligned."""
    return (canvas.left, "left"), (canvas.right, "right")


def facing(canvas: Canvas, texts: Sequence[str], size: int = SMALL, color: str = MUTED) -> None:
    """A line with each side's text at its own edge."""
    y = canvas.row(LINE)
    for (x, align), text in zip(edges(canvas), texts, strict=True):
        canvas.text(x, y, text, size, color, align=align, width=canvas.width / 2 - GAP)


def corners(
    canvas: Canvas,
    kicker: str,
    note: str,
    fighters: Sequence[Fighter],
    captions: Sequence[Sequence[str]] = (),
) -> None:
    """The header: both surnames. With `captions`, which are pairs of lines to go below, the whole names."""
    canvas.caption(kicker, note, GOLD)
    short = [name.upper() for name in short_names(*fighters)]
    canvas.running_head = (short[0], CORNERS[0]), (short[1], CORNERS[1])
    if captions:
        short = [fighter.surname.upper() for fighter in fighters]
        canvas.y += 4
        _given_names(canvas, fighters)
    y, room = canvas.row(44 if captions else 50), canvas.width / 2 - GAP
    size = min(fit(name, TITLE, "black", room)[1] for name in short)
    for (x, align), name, color in zip(edges(canvas), short, CORNERS, strict=True):
        canvas.text(x, y, name, size, color, "black", align, width=room)
    for pair in captions:
        facing(canvas, pair)
    canvas.y += GAP


def _given_names(canvas: Canvas, fighters: Sequence[Fighter]) -> None:
    """Each at its own edge, with any belt's mark on its inner side."""
    y = canvas.row(LINE)
    for side, ((x, align), fighter) in enumerate(zip(edges(canvas), fighters, strict=True)):
        before, _, after = fighter.name.rpartition(fighter.surname)
        mark, room = mark_of(fighter.belts), canvas.width / 2 - GAP
        taken = canvas.text(x, y, before or after, align=align, width=room - BADGE * bool(mark))
        canvas.badge(x - taken - BADGE if side else x + taken, y, mark)


def odds(
    canvas: Canvas, figures: Sequence[str], share: float, captions: Sequence[str], size: int = HUGE
) -> None:
    """Two big figures with a line or two between them, over a bar of which `share` is blue."""
    y = canvas.row(max(size * 0.85, LINE * len(captions)))
    taken = [
        canvas.text(x, y, figure, size, color, "black", align, width=canvas.width / 3)
        for (x, align), figure, color in zip(edges(canvas), figures, CORNERS, strict=True)
    ]
    room = canvas.width - 2 * max(taken) - GAP
    for line, caption in enumerate(captions):
        level = y + (LINE - 2) * (line - (len(captions) - 1) / 2)
        canvas.text(canvas.center, level, caption, SMALL, MUTED, align="center", width=room)
    canvas.split_bar(canvas.left, canvas.row(size / 5 + 8), canvas.width, share, size / 6)


def compare(
    canvas: Canvas, rows: Sequence[Comparison], label_width: float = LABEL_WIDTH, row_height: float = ROW
) -> None:
    """A row for each measure, its label in the middle and its bars growing outwards."""
    half = (canvas.width - label_width) / 2
    for row in rows:
        if row.counts and row_height >= COUNT_OVER_BAR_ROW:
            canvas.rule()
        y = canvas.row(row_height)
        canvas.text(canvas.center, y, row.label, SMALL, MUTED, align="center", width=label_width - 12)
        for side, (x, align) in enumerate(edges(canvas)):
            color, room = CORNERS[side], FIGURE_WIDTH - 6 if row.bars else half
            ink = color if row.ahead == side and len(set(row.texts)) > 1 else TEXT
            canvas.text(x, y, row.texts[side], BODY, ink, "bold", align, width=room)
            if row.counts:
                _count_and_bar(canvas, row, side, y, half, stacked=row_height >= COUNT_OVER_BAR_ROW)
            elif row.bars:
                start = canvas.right - half if side else canvas.left + FIGURE_WIDTH
                length = half - FIGURE_WIDTH
                canvas.bar(start, y, length, row.bars[side], color, leftwards=not side, tick=row.ticks[side])


def _count_and_bar(canvas: Canvas, row: Comparison, side: int, y: float, half: float, stacked: bool) -> None:
    """What follows one side's figure, from the edge inwards: its count, and its bar below or beside that."""
    (edge, align), inwards = edges(canvas)[side], -1 if side else 1
    length = half - COUNTED_FIGURE_WIDTH - (0 if stacked else COUNT_WIDTH)
    count_y, bar_y, count_room = (y - 9, y + 13, length + GAP) if stacked else (y, y, COUNT_WIDTH - 6)
    count_x = edge + inwards * COUNTED_FIGURE_WIDTH
    canvas.text(count_x, count_y, row.counts[side], SMALL, MUTED, align=align, width=count_room)
    start = edge - half if side else edge + half - length
    canvas.bar(
        start, bar_y, length, row.bars[side], CORNERS[side], 6, leftwards=not side, tick=row.ticks[side]
    )
