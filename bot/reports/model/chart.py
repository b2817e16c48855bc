"""The forecast's report card: its record in the league, its backtest and its calibration."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from analytics.forecast.track_record import Band, Performance, TrackRecord
from bot.charts.canvas import LINE, TITLED_PANEL, Canvas, DataDate, Picture
from bot.charts.theme import BLUE, BODY, FAINT, GOLD, MUTED, SMALL, TEXT
from bot.charts.widgets import Axes, Cell, Column, table, ticks, tiles
from bot.common.text import counted, format_day, percent

if TYPE_CHECKING:
    from bot.league.standings.player_stats import BotRecord


def model_chart(record: TrackRecord, live: "BotRecord | None", data_date: DataDate) -> list[Picture]:
    canvas = Canvas()
    canvas.header("The forecast", "How good is it?")
    if live:
        _live(canvas, live)
    _backtest(canvas, record)
    _calibration(canvas, record.calibration, canvas.y - 190)  # About as tall as the first picture.
    return canvas.pictures(data_date, counted(record.forecast.bouts, "bout"))


def _live(canvas: Canvas, live: "BotRecord") -> None:
    with canvas.panel("In this league", "picks frozen at the lock"):
        if live.picks:
            winners, points = percent(live.winners / live.picks), f"{live.points / live.picks:.2f}"
            tiles(
                canvas, [(f"{live.picks:,}", "scored"), (winners, "winners"), (points, "points a bout")], GOLD
            )
        else:
            canvas.paragraph("No pick of mine has been scored yet.", BODY)


def _backtest(canvas: Canvas, record: TrackRecord) -> None:
    """Only those that were judged on the same bouts share a table."""
    everywhere, *where_priced = record.groups
    beside_rows = (len(where_priced) + 1) * (TITLED_PANEL + LINE) + 3 * LINE
    height = min((canvas.room - beside_rows) / sum(map(len, record.groups)), 50)
    with canvas.panel("Backtest", f"{format_day(record.since)} to {format_day(record.until)}"):
        _performances(canvas, everywhere, height)
    for group in where_priced:
        with canvas.panel("With a betting line", counted(record.priced, "bout")):
            _performances(canvas, group, height)
    canvas.note(
        f"Luck can move the share of winners by {100 * record.forecast.accuracy.margin:.1f} points. "
        "Lower log loss is better: a coin gets 0.693. The others always pick by decision."
    )


def _performances(canvas: Canvas, performances: Sequence[Performance], height: float) -> None:
    """The first is ours."""
    rows = []
    for each in performances:
        texts = (
            each.name,
            f"{each.accuracy.value:.1%}",
            f"{each.log_loss.value:.3f}",
            f"{each.points.value:.2f}",
        )
        rows.append([Cell(text, BLUE, "bold") if each is performances[0] else Cell(text) for text in texts])
    figures = [Column(title, 110, "right") for title in ("Winners", "Log loss", "Points")]
    table(canvas, [Column(), *figures], rows, height)


def _calibration(canvas: Canvas, bands: tuple[Band, ...], height: float) -> None:
    alt = "; ".join(f"given {percent(band.stated)}, won {percent(band.won.value)}" for band in bands)
    with canvas.panel("Does 70% mean 70%?", "bars: 95% margin", alt=f"Favourites {alt}"):
        canvas.text(canvas.left, canvas.row(30), "How often the favourite won", SMALL, MUTED)
        low = 0.4 if all(band.won.value > 0.4 for band in bands) else 0
        label = "{:.0%}".format
        axes = Axes(
            canvas,
            max(height, 340),
            (0.48, 1),
            (low, 1),
            ticks(0.5, 1, label, 6),
            ticks(low, 1, label, 7),
            right_pad=30,
        )
        canvas.line(axes.points([0.5, 1], [0.5, 1]), FAINT, 2, dashed=True)
        for band in bands:
            span = [band.won.value - band.won.margin, band.won.value + band.won.margin]
            canvas.line(axes.points([band.stated] * 2, span), BLUE, 4, alpha=0.6)
        canvas.dots(axes.points([band.stated for band in bands], [band.won.value for band in bands]), BLUE, 9)
        canvas.text(axes.right, axes.y(low) - 24, "On the dashed line, it does", SMALL, TEXT, align="right")
        canvas.text(canvas.center, canvas.row(30), "The chance it was given", SMALL, MUTED, align="center")
