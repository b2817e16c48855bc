"""The matchup's Styles page: traits, breakdowns, and how the main styles fare against each other."""

from collections.abc import Sequence
from functools import partial

from analytics.snapshot import Snapshot
from analytics.styles.metrics import WINDOW_BOUTS, WINDOWS
from analytics.styles.model import SHORT_NAMES, STYLES, Breakdown, StyleRecord
from analytics.styles.traits import Trait
from bot.charts.canvas import LINE, Canvas, Picture
from bot.charts.theme import BLUE, BODY, CORNERS, GOLD, MUTED, ORANGE, SMALL, TEXT
from bot.common.text import UNKNOWN, chance, counted, percent
from bot.reports.base import Report, Table
from bot.reports.matchup.pair import Pair
from bot.reports.parts.duel import edges, facing
from bot.reports.parts.style import (
    matrix_cell,
    style_caution,
    style_sentence,
    trait_rows,
    traits_data,
    traits_of,
    traits_sentence,
    traits_table,
)

MAIN_STYLES = 3
SEAM = 6


def styles_report(snapshot: Snapshot, pair: Pair, window: str) -> Report:
    breakdowns = [snapshot.styles.breakdown(each.fighter.id, window) for each in pair.careers]
    rows, columns = (list(each.shares)[:MAIN_STYLES] if each else [] for each in breakdowns)
    matrix = [[snapshot.styles.versus(row, column) for column in columns] for row in rows if columns]
    traits = [traits_of(snapshot, each.fighter, window) for each in pair.careers]
    each_fighter = [
        f"{traits_sentence(name, own) or f'{name}:'} {style_sentence(each, 1) if each else 'no style yet.'}"
        for name, own, each in zip(pair.names, traits, breakdowns, strict=True)
    ]
    summary = "\n".join([f"{WINDOWS[window]}:", *each_fighter])
    history = [
        f"{rows[0]} has won {percent(cell.win_rate)} of {counted(cell.bouts, 'fight')} against {column}."
        for column, cell in zip(columns, matrix[0] if matrix else [], strict=False)
        if not cell.thin
    ]
    shares = [
        (style, *(percent(each.shares[style]) if each else UNKNOWN for each in breakdowns))
        for style in STYLES
    ]
    cells = [
        (
            style,
            *(f"{percent(cell.win_rate)} of {cell.bouts}{' (thin)' if cell.thin else ''}" for cell in row),
        )
        for style, row in zip(rows, matrix, strict=False)
    ]
    return Report(
        headline=summary,
        alt=" ".join(["Each fighter's traits and mix of styles.", summary, *history]),
        draw=partial(styles_chart, pair, window, traits, breakdowns, matrix),
        tables=[
            *map(traits_table, pair.names, traits),
            Table(f"Styles: {WINDOWS[window]}", ("", *pair.names), shares),
            Table(f"How often {pair.names[0]}'s styles beat {pair.names[1]}'s", ("", *columns), cells),
        ],
        data={
            "window": window,
            "traits": [*map(traits_data, traits)],
            "styles": breakdowns,
            "matrix": {"rows": rows, "columns": columns, "cells": matrix},
        },
    )


def styles_chart(
    pair: Pair,
    window: str,
    traits: Sequence[Sequence[Trait]],
    breakdowns: Sequence[Breakdown | None],
    matrix: Sequence[Sequence[StyleRecord]],
) -> list[Picture]:
    """Traits, breakdowns, and then how blue's main styles (rows) fare against orange's (columns)."""
    canvas, (first, second) = pair.open(f"Styles · {WINDOWS[window]}"), breakdowns
    for name, own, color in zip(pair.names, traits, CORNERS, strict=True):
        if own:
            with canvas.panel(name, f"against other {own[0].peers}"):
                trait_rows(canvas, own, color)
    if first and second:
        canvas.next_picture()
    with canvas.panel():
        _breakdowns(canvas, breakdowns)
    if first and second:
        with canvas.panel("Style against style", "how often the blue style has won"):
            _matrix(canvas, list(first.shares), list(second.shares), matrix)
        hollow = "Hollow: too few fights. " if any(cell.thin for row in matrix for cell in row) else ""
        canvas.note(f"{hollow}By each fighter's style going into the bout.")
    return pair.close(canvas, WINDOW_BOUTS[window])


def _breakdowns(canvas: Canvas, breakdowns: Sequence[Breakdown | None]) -> None:
    half = canvas.width / 2 - 16
    middles = [canvas.row(54) for _ in range(MAIN_STYLES if any(breakdowns) else 1)]
    for side, ((edge, align), each) in enumerate(zip(edges(canvas), breakdowns, strict=True)):
        if each is None:
            canvas.text(edge, middles[0], "No UFC statistics yet", BODY, MUTED, align=align)
            continue
        left, color = edge - half * side, CORNERS[side]
        for y, (style, share) in zip(middles, each.shares.items(), strict=False):
            ink = color if style in each.named else TEXT
            taken = canvas.text(left + half, y - 9, chance(share), BODY, ink, "black", "right")
            canvas.text(left, y - 9, style, BODY, ink, "bold", width=half - taken - 8)
            canvas.bar(left, y + 15, half, share, color, 10)
    if any(cautions := [style_caution(each) if each else "" for each in breakdowns]):
        facing(canvas, cautions, color=GOLD)


def _matrix(
    canvas: Canvas, rows: Sequence[str], columns: Sequence[str], cells: Sequence[Sequence[StyleRecord]]
) -> None:
    indent, height = 124, 62
    width = (canvas.width - indent + SEAM) / MAIN_STYLES
    centers = [canvas.left + indent + width * (column + 0.5) - SEAM / 2 for column in range(MAIN_STYLES)]
    y = canvas.row(LINE + 6)
    for x, style in zip(centers, columns, strict=False):
        name = " ".join(SHORT_NAMES[style].split())
        canvas.text(x, y, name, SMALL, ORANGE, "bold", "center", width=width)
    for style, row in zip(rows, cells, strict=False):
        y, words = canvas.row(height), SHORT_NAMES[style].splitlines()
        for line, word in enumerate(words):
            canvas.text(canvas.left, y + 25 * (line - (len(words) - 1) / 2), word, SMALL, BLUE, "bold")
        for x, cell in zip(centers, row, strict=True):
            matrix_cell(canvas, x, y, width - SEAM, height - SEAM, cell)
