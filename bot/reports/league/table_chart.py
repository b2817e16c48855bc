"""Standings, and the race that led to them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import date

import numpy as np

from bot.charts.canvas import TITLED_PANEL, Canvas, DataDate, Picture
from bot.charts.lettering import measure
from bot.charts.theme import BLUE, BODY, FAINT, GOLD, GREEN, MUTED, ORANGE, RED, TEXT
from bot.charts.widgets import Axes, Cell, Column, batches, table, ticks
from bot.common.text import counted, format_day
from bot.league.players import BOT_ENTRANT
from bot.league.standings.table import Standing

ROWS_A_PANEL = 13  # Twelve players and the bot.
TABLE_HEIGHT = 507  # What the recap's heading leaves for the rows.
LINE_COLORS = (GOLD, BLUE, ORANGE, GREEN, TEXT)
MOST_LINES = 20
WIDEST_LABEL = 170


@dataclass(frozen=True)
class Row:
    rank: int | None  # None for the bot.
    name: str
    points: int
    notes: tuple[str, ...]


@dataclass(frozen=True)
class Race:
    """Each player's running total after each card, best first."""

    days: tuple[date, ...]
    totals: tuple[tuple[str, tuple[int, ...]], ...]


def shown_name(row: Standing) -> str:
    return row.name if row.player_id else BOT_ENTRANT.name


def drawn_rows(standings: Sequence[Standing]) -> tuple[Sequence[Standing], int]:
    """The rows to draw, which are all or in a big league the top, and how many players that leaves out."""
    shown = standings if len(standings) <= 2 * ROWS_A_PANEL else standings[: ROWS_A_PANEL - 1]
    return shown, sum(row.player_id is not None for row in standings[len(shown) :])


def standings_panels(canvas: Canvas, rows: Sequence[Row], left_out: int, notes: Sequence[str]) -> None:
    """Draw a table of players, and say how many it leaves out.

    `notes` titles the columns between name and points. One that starts with ▲ or ▼ is coloured.
    """
    columns = [
        Column("#", 34),
        Column("Player"),
        *(Column(title, 120, "right") for title in notes),
        Column("Pts", 70, "right"),
    ]
    for batch in batches(rows, ROWS_A_PANEL):
        cells = []
        for row in batch:
            color = GOLD if row.rank == 1 else TEXT if row.rank else MUTED
            middle = [Cell(note, {"▲": GREEN, "▼": RED}.get(note[:1], MUTED)) for note in row.notes]
            rank, points = Cell(str(row.rank or "–"), color), Cell(str(row.points), color, "black")
            cells.append([rank, Cell(row.name, color, "bold"), *middle, points])
        with canvas.panel():
            table(canvas, columns, cells, _row_height(len(batch) + bool(left_out)))
            if left_out:
                canvas.rule()
                canvas.text(
                    canvas.center,
                    canvas.row(_row_height(ROWS_A_PANEL)),
                    f"and {counted(left_out, 'more player')}",
                    color=MUTED,
                    align="center",
                )


def _row_height(rows: int) -> float:
    return min(TABLE_HEIGHT / rows, 52)


def leaderboard_chart(
    title: str,
    rows: Sequence[Row],
    notes: Sequence[str],
    left_out: int,
    race: Race,
    data_date: DataDate,
    sample: str,
) -> list[Picture]:
    canvas = Canvas()
    canvas.header("Leaderboard", title)
    race_panel(canvas, race, TITLED_PANEL + len(rows) * _row_height(len(rows)) if len(rows) <= 3 else 0)
    standings_panels(canvas, rows, left_out, notes)
    return canvas.pictures(data_date, sample)


def race_panel(canvas: Canvas, race: Race, below: float = 0) -> None:
    """Fill the picture with the race, if there was one, but for some room `below`."""
    if len(race.days) > 1 and len(race.totals) > 1:
        whose = f"The race: top {MOST_LINES}" if len(race.totals) > MOST_LINES else "The race"
        with canvas.panel(whose, "points above the average player"):
            _race(canvas, race, canvas.room - below)


def end_label_room(labels: Iterable[str]) -> float:
    """The width to leave right of a race, for the names at the ends of its lines."""
    return min(max(60, *(measure(label, BODY, "bold") for label in labels)), WIDEST_LABEL) + 16


def _race(canvas: Canvas, race: Race, height: float) -> None:
    # Running totals all climb together, so the race shows only once the average is taken off.
    totals = np.array([(0, *points) for _, points in race.totals], float)
    leads = (totals - totals.mean(axis=0))[:MOST_LINES]
    named = [
        (name, lead, color) for (name, _), lead, color in zip(race.totals, leads, LINE_COLORS, strict=False)
    ]
    low, high, cards = leads.min() - 1, leads.max() + 1, len(race.days)
    signed = ticks(low, high, lambda value: f"{value:+g}".replace("-", "−") if value else "0", 6)
    dates = {float(step): format_day(race.days[step - 1]) for step in (cards // 4 or 1, cards)}
    label_room = end_label_room(name for name, *_ in named)
    axes = Axes(canvas, height, (0, cards), (low, high), dates, signed, label_room)
    steps = range(cards + 1)
    for lead in leads[len(named) :]:
        canvas.line(axes.points(steps, lead), FAINT, 2, alpha=0.6)
    for _, lead, color in reversed(named):
        canvas.line(axes.points(steps, lead), color, 4)
        canvas.dots(axes.points([cards], lead[-1:]), color)
    axes.label_ends([(lead[-1], name, color) for name, lead, color in named])
