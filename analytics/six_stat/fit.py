"""Fits the six-stat regression, with each fighter's figures as they stood before each bout."""

import numpy as np

from analytics.history import History
from analytics.regression import fit_winner
from analytics.six_stat.model import CareerStats, SixStat, six_differences


def fit_six_stat(history: History, stats: CareerStats) -> SixStat:
    outcomes = history.bouts["outcome"]
    decided = outcomes.isin(["first", "second"]).to_numpy()
    weights = fit_winner(
        six_differences(stats.going_in)[decided], np.asarray(outcomes == "first", float)[decided]
    )
    return SixStat(stats.today[stats.recorded], weights)
