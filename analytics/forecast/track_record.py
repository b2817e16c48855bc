"""How a backtest did, beside its baselines."""

from dataclasses import dataclass
from datetime import date

import numpy as np
import pandas as pd

from analytics.forecast.grid import METHODS
from analytics.history import SIDES, History
from analytics.maths import Array
from analytics.points import Call, Method, score

MARKET = "Market favourite"
BASELINES = {"p_stelor": "STeloR alone", "p_six_stat": "Six-stat regression"}
CALIBRATION_EDGES = (0.5, 0.55, 0.6, 0.65, 0.7, 0.8, 1.0)
Z_95 = 1.96


@dataclass(frozen=True)
class Estimate:
    value: float
    margin: float  # Of error, at 95%.


@dataclass(frozen=True)
class Performance:
    """How one forecaster or baseline did.

    A baseline only names a winner, so its picks are all by decision.
    """

    name: str
    bouts: int
    accuracy: Estimate
    log_loss: Estimate
    points: Estimate  # A bout, under the standard rules.


@dataclass(frozen=True)
class Band:
    """The bouts whose favourite was given a chance between `low` and `high`."""

    low: float
    high: float
    bouts: int
    stated: float
    won: Estimate


@dataclass(frozen=True)
class TrackRecord:
    since: date
    until: date
    forecast: Performance  # What users see: the blend where there was a line.
    others: tuple[Performance, ...]
    priced: int  # Bouts that had a line.
    where_priced: Performance | None  # The forecast on those alone, to set beside the market's favourite.
    method_log_loss: Estimate
    calibration: tuple[Band, ...]

    @property
    def market(self) -> Performance | None:
        """The one of `others` that is judged on the bouts that had a line."""
        return next((each for each in self.others if each.name == MARKET), None)

    @property
    def groups(self) -> list[list[Performance]]:
        """The forecast beside its rivals on the same bouts: on all, and then on those that had a line."""
        if not (self.where_priced and self.market) or self.priced == self.forecast.bouts:
            return [[self.forecast, *self.others]]
        rivals = [each for each in self.others if each is not self.market]
        return [[self.forecast, *rivals], [self.where_priced, self.market]]


@dataclass(frozen=True)
class BreakRecord:
    """How the forecast between rounds did, at the breaks after one round or (None) at all of them."""

    after_round: int | None
    breaks: int
    accuracy: float
    log_loss: float
    log_loss_before: float  # Of the forecast before the bell, for the same bouts.
    method_log_loss: float


def break_records(history: History, backtest: pd.DataFrame) -> list[BreakRecord]:
    """Judge `PastForecasts.backtest_between_rounds` on bouts won in a usual way. All breaks come first."""
    breaks = backtest.join(history.bouts[["outcome", "method"]])
    breaks = breaks[breaks["outcome"].isin(SIDES) & breaks["method"].isin(METHODS)]

    def record(after_round: int | None) -> BreakRecord:
        some = breaks if after_round is None else breaks[breaks["round"] == after_round]
        given, before = _winners_chance(some, "p_blend"), _winners_chance(some, "p_before")
        return BreakRecord(
            after_round=after_round,
            breaks=len(some),
            accuracy=float(_right(given).mean()),
            log_loss=float(-np.log(given).mean()),
            log_loss_before=float(-np.log(before).mean()),
            method_log_loss=_method_log_loss(some).value,
        )

    return [record(each) for each in (None, *sorted(set(breaks["round"])))] if len(breaks) else []


def track_record(history: History, backtest: pd.DataFrame) -> TrackRecord | None:
    """Judge `PastForecasts.backtest` on its bouts that had a winner. None if there were none."""
    bouts = backtest.join(history.bouts[["date", "outcome", "method", "end_round"]])
    bouts = bouts[bouts["outcome"].isin(SIDES)]
    if bouts.empty:
        return None
    priced = bouts.dropna(subset="p_market")
    others = [_performance(name, bouts, column) for column, name in BASELINES.items()]
    if len(priced):
        market = _performance(MARKET, priced, "p_market")
        others = [market, _performance("Without the line", bouts, "p_first"), *others]
    return TrackRecord(
        since=bouts["date"].min().date(),
        until=bouts["date"].max().date(),
        forecast=_forecast(bouts),
        others=tuple(others),
        priced=len(priced),
        where_priced=_forecast(priced) if len(priced) else None,
        method_log_loss=_method_log_loss(bouts),
        calibration=_calibration(_winners_chance(bouts, "p_blend")),
    )


def estimate(values: Array) -> Estimate:
    if not len(values):
        return Estimate(np.nan, np.nan)
    return Estimate(float(values.mean()), float(Z_95 * values.std() / np.sqrt(len(values))))


def _method_log_loss(bouts: pd.DataFrame) -> Estimate:
    given = [bouts.loc[bouts["method"] == method, f"p_{method}"] for method in METHODS]
    return estimate(-np.log(np.concatenate(given)))


def _winners_chance(bouts: pd.DataFrame, column: str) -> Array:
    return np.where(bouts["outcome"] == "first", bouts[column], 1 - bouts[column])


def _right(winners_chance: Array) -> Array:
    """Whether each call was right. An even call is half right."""
    return np.where(np.isclose(winners_chance, 0.5, rtol=0), 0.5, winners_chance > 0.5)


def _forecast(bouts: pd.DataFrame) -> Performance:
    picks = [
        Call(SIDES.index(side), Method(method), None if pd.isna(round_) else round_)
        for side, method, round_ in zip(
            bouts["pick_side"], bouts["pick_method"], bouts["pick_round"], strict=True
        )
    ]
    return _performance("Forecast", bouts, "p_blend", picks)


def _performance(name: str, bouts: pd.DataFrame, column: str, picks: list[Call] | None = None) -> Performance:
    picks = picks or [Call(int(chance < 0.5), Method.DEC) for chance in bouts[column]]
    results = [
        Call(SIDES.index(outcome), Method.DQ if method == "other" else Method(method), round_)
        for outcome, method, round_ in zip(bouts["outcome"], bouts["method"], bouts["end_round"], strict=True)
    ]
    points = np.array(
        [score(pick, result).points for pick, result in zip(picks, results, strict=True)], float
    )
    given = _winners_chance(bouts, column)
    return Performance(
        name, len(bouts), estimate(_right(given)), estimate(-np.log(given.clip(1e-9))), estimate(points)
    )


def _calibration(winners_chance: Array) -> tuple[Band, ...]:
    stated = np.maximum(winners_chance, 1 - winners_chance)
    bands = np.digitize(stated, CALIBRATION_EDGES[1:-1])
    return tuple(
        Band(
            CALIBRATION_EDGES[band],
            CALIBRATION_EDGES[band + 1],
            int((bands == band).sum()),
            float(stated[bands == band].mean()),
            estimate(_right(winners_chance[bands == band])),
        )
        for band in np.unique(bands)
    )
