"""Fits every model to a history."""

from collections.abc import Callable
from datetime import date

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from analytics.forecast.backtest import Backtester
from analytics.forecast.constants import CHOSEN
from analytics.forecast.evidence import gather_evidence
from analytics.forecast.fit import fit_forecaster
from analytics.forecast.past_bouts import past_bouts
from analytics.forecast.track_record import track_record
from analytics.history import History
from analytics.history_checks import check_history
from analytics.rankings.fit import fit_rankings
from analytics.six_stat.fit import fit_six_stat
from analytics.six_stat.model import CareerStats, career_stats, six_differences
from analytics.snapshot import Snapshot
from analytics.stelor.fit import fit_stelor
from analytics.stelor.ratings import SCORES, Stelor
from analytics.styles.fit import fit_styles
from analytics.xr.expected_rounds import expected_rounds
from analytics.xr.fit import score_rounds

STEPS = ("Scoring rounds", "Rating fighters", "Finding styles", "Fitting the forecast")
BACKTEST_YEARS = 3  # Calendar years, the latest included.


def fit(history: History, progress: Callable[[str], None] | None = None) -> Snapshot:
    """Fit every model. `progress` is called with each of STEPS as it starts.

    A history that can't be fitted raises DataError.
    """
    check_history(history)
    steps = iter(STEPS)

    def start_step() -> None:
        if progress:
            progress(next(steps))

    # The matrices are small: more threads only fight each other, and the bot, for the cores.
    with threadpool_limits(1):
        start_step()
        rounds = score_rounds(history)
        xr = expected_rounds(history, rounds.in_hindsight)
        start_step()
        stelor = fit_stelor(history, rounds.as_known)
        rankings = fit_rankings(history, stelor)
        start_step()
        styles = fit_styles(history)
        start_step()
        stats = career_stats(history)
        backtester = _backtester(history, rounds.as_known, stats, stelor)
        since = date(history.last_day.year - BACKTEST_YEARS + 1, 1, 1)
        return Snapshot(
            history=history,
            xr=xr,
            round_weights=rounds.weights,
            stelor=stelor,
            rankings=rankings,
            styles=styles,
            six_stat=fit_six_stat(history, stats),
            forecaster=fit_forecaster(history, backtester.past),
            track_record=track_record(history, backtester.run(since)),
        )


def backtest(history: History, since: date, market: dict[str, float] | None = None) -> pd.DataFrame:
    """Forecast every bout from `since` on, as `Backtester.run` describes."""
    with threadpool_limits(1):
        rounds = score_rounds(history).as_known
        return _backtester(history, rounds, career_stats(history), fit_stelor(history, rounds)).run(
            since, market
        )


def _backtester(history: History, rounds: pd.DataFrame, stats: CareerStats, stelor: Stelor) -> Backtester:
    scores = np.column_stack([stelor.before[f"first_{s}"] - stelor.before[f"second_{s}"] for s in SCORES])
    baselines = {"six_stat": six_differences(stats.going_in), "stelor": scores}
    return Backtester(history, past_bouts(history, gather_evidence(history, rounds), CHOSEN), baselines)
