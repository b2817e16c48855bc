"""/model: how good the forecast is, on past bouts and in this league."""

from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING

from analytics.forecast.track_record import Estimate, TrackRecord
from analytics.snapshot import Snapshot
from bot.charts.canvas import DataDate
from bot.common.errors import CagesideError
from bot.common.text import counted, format_day, number
from bot.reports.base import Lookup, Report, Table, data_date
from bot.reports.model.chart import model_chart

if TYPE_CHECKING:
    from bot.league.standings.player_stats import BotRecord


@dataclass(frozen=True)
class ModelRecord(Lookup):
    live: "BotRecord | None" = field(default=None, kw_only=True)  # None outside a server.

    title = "Model"

    def report(self, snapshot: Snapshot) -> Report:
        return model_report(snapshot.track_record, data_date(snapshot), self.live)


def model_report(record: TrackRecord | None, source: DataDate, live: "BotRecord | None" = None) -> Report:
    if record is None:
        raise CagesideError(
            "No bout in that stretch had a winner, so there is nothing to test the forecast on."
        )
    ours = record.forecast
    lines = [
        f"The forecast named {ours.accuracy.value:.0%} of winners",
        f"That is on {counted(ours.bouts, 'bout')} since {format_day(record.since)}, "
        "each from what was known before it. "
        f"Its picks earned {ours.points.value:.2f} points a bout.",
    ]
    if record.where_priced and record.market:
        lines.append(
            f"It takes in the betting line where there is one. On those {counted(record.priced, 'bout')} "
            f"it named {record.where_priced.accuracy.value:.1%}, "
            f"and the line alone {record.market.accuracy.value:.1%}."
        )
    if live and live.picks:
        lines.append(
            f"Here I have {live.winners} of {counted(live.picks, 'winner')} right, "
            f"for {counted(live.points, 'point')}."
        )
    elif live:
        lines.append("None of my picks here has been scored yet.")
    return Report(
        headline="\n".join(lines),
        small_print=["It is far short of a bookmaker's margin, so it is no betting tool."],
        alt=" ".join(
            [
                "The forecast's backtest and calibration. Winners named:",
                *(f"{each.name} {each.accuracy.value:.0%}." for each in record.groups[0]),
            ]
        ),
        draw=partial(model_chart, record, live, source),
        tables=[
            Table(
                "Backtest, with 95% margins (all but the forecast always pick by decision)",
                ["", "Bouts", "Winners", "Log loss", "Points a bout"],
                [
                    [
                        each.name,
                        f"{each.bouts:,}",
                        _text(each.accuracy, ".1%"),
                        _text(each.log_loss, ".3f"),
                        _text(each.points, ".2f"),
                    ]
                    for group in record.groups
                    for each in group
                ],
            ),
            Table("Method", ["", ""], [["Log loss", _text(record.method_log_loss, ".3f")]]),
            Table(
                "Calibration",
                ["Favourite's chance", "Bouts", "Said", "Won"],
                [
                    [
                        f"{band.low:.0%} to {band.high:.0%}",
                        f"{band.bouts:,}",
                        f"{band.stated:.1%}",
                        _text(band.won, ".1%"),
                    ]
                    for band in record.calibration
                ],
            ),
        ],
        data={"backtest": record, "live": live},
    )


def _text(estimate: Estimate, spec: str) -> str:
    return f"{number(estimate.value, spec)} ± {number(estimate.margin, spec)}"
