"""Fits every model to a history."""

from collections.abc import Callable

from analytics.history import History
from analytics.rounds_fit import score_rounds
from analytics.six_stat import career_stats
from analytics.six_stat_fit import fit_six_stat
from analytics.snapshot import Snapshot
from analytics.xr import expected_rounds

STEPS = ("Scoring rounds", "Fitting the forecast")


def fit(history: History, progress: Callable[[str], None] | None = None) -> Snapshot:
    """`progress` is called with each of STEPS as it starts."""
    steps = iter(STEPS)

    def start_step() -> None:
        if progress:
            progress(next(steps))

    start_step()
    rounds = score_rounds(history)
    xr = expected_rounds(history, rounds.in_hindsight)
    start_step()
    six_stat = fit_six_stat(history, career_stats(history))
    return Snapshot(history=history, xr=xr, six_stat=six_stat)
