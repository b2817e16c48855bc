"""Fits every model to a history."""

from collections.abc import Callable
from datetime import date

import numpy as np
from threadpoolctl import threadpool_limits

from analytics.forecast.constants import CHOSEN
from analytics.forecast.evidence import gather_evidence
from analytics.forecast.fit import fit_forecaster, fit_past_forecasts
from analytics.forecast.forecaster import Forecaster
from analytics.forecast.past_bouts import past_bouts
from analytics.forecast.past_forecasts import PastForecasts
from analytics.forecast.track_record import track_record
from analytics.history import History
from analytics.history_checks import check_history
from analytics.maths import Array
from analytics.rankings.fit import fit_rankings
from analytics.six_stat.fit import fit_six_stat
from analytics.six_stat.model import CareerStats, career_stats, six_differences
from analytics.snapshot import Snapshot
from analytics.stelor.fit import fit_stelor
from analytics.stelor.ratings import Stelor
from analytics.stelor.scores import SCORES
from analytics.styles.model import Styles
from analytics.xr.expected_rounds import expected_rounds
from analytics.xr.fit import ScoredRounds, score_rounds

STEPS = ("Scoring rounds", "Rating fighters", "Fitting the forecast", "Finding styles")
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
        stats = career_stats(history)
        six_stat = fit_six_stat(history, stats)
        forecaster, past_forecasts = _fit_forecasts(history, rounds, stats, stelor)
        since = date(history.last_day.year - BACKTEST_YEARS + 1, 1, 1)
        record = track_record(history, past_forecasts.backtest(since))
    start_step()
    return Snapshot(
        history=history,
        xr=xr,
        round_weights=rounds.weights,
        stelor=stelor,
        rankings=rankings,
        styles=_fit_styles(history),
        six_stat=six_stat,
        forecaster=forecaster,
        past_forecasts=past_forecasts,
        track_record=record,
    )


def _fit_forecasts(
    history: History, rounds: ScoredRounds, stats: CareerStats, stelor: Stelor
) -> tuple[Forecaster, PastForecasts]:
    past = past_bouts(history, gather_evidence(history, rounds.as_known), CHOSEN)
    past_forecasts = fit_past_forecasts(history, past, rounds.weights_by_year, _baselines(stats, stelor))
    return fit_forecaster(history, past, stelor), past_forecasts


def _fit_styles(history: History) -> Styles:
    # Only this needs scikit-learn. Imported last, its 35 MB are never held beside the forecast's inputs.
    from analytics.styles.fit import fit_styles

    with threadpool_limits(1):  # Again, since a limit reaches only the libraries that are loaded.
        return fit_styles(history)


def _baselines(stats: CareerStats, stelor: Stelor) -> dict[str, Array]:
    """The inputs, on the morning of each bout, of the simple models that the forecast is compared with."""
    scores = np.column_stack([stelor.before[f"first_{s}"] - stelor.before[f"second_{s}"] for s in SCORES])
    return {"six_stat": six_differences(stats.going_in), "stelor": scores}
