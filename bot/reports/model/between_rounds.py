"""The summary of `cageside backtest --between-rounds`."""

from collections.abc import Sequence
from functools import partial

from analytics.forecast.track_record import BreakRecord
from bot.charts.canvas import Canvas, DataDate, Picture
from bot.charts.widgets import Column, table
from bot.common.errors import CagesideError
from bot.common.text import counted
from bot.reports.base import Report, Table

HEADINGS = ("Breaks", "Winners", "Log loss", "Before", "Method")
LEGEND = "Before: the log loss before the bell. Method: the method's log loss. Lower is better."


def between_rounds_report(records: Sequence[BreakRecord], source: DataDate) -> Report:
    if not records:
        raise CagesideError(
            "No bout in that stretch outlived a round and had a winner. Give an earlier date."
        )
    overall = records[0]
    rows = [
        [
            f"Round {each.after_round}" if each.after_round else "Any round",
            f"{each.breaks:,}",
            f"{each.accuracy:.1%}",
            *(f"{loss:.3f}" for loss in (each.log_loss, each.log_loss_before, each.method_log_loss)),
        ]
        for each in records
    ]
    breaks = counted(overall.breaks, "break")
    headline = f"At {breaks} between rounds, the forecast named {overall.accuracy:.0%} of winners."
    return Report(
        headline=headline,
        small_print=[LEGEND],
        alt=headline,
        draw=partial(_chart, rows, source, breaks),
        tables=[Table("Between rounds", ("After", *HEADINGS), rows)],
        data={"between_rounds": records},
    )


def _chart(rows: Sequence[Sequence[str]], source: DataDate, sample: str) -> list[Picture]:
    canvas = Canvas()
    canvas.header("The forecast", "Between rounds")
    with canvas.panel():
        table(canvas, [Column("After"), *(Column(title, 88, "right") for title in HEADINGS)], rows)
    canvas.note(LEGEND)
    return canvas.pictures(source, sample)
