"""Fits the six-stat regression, with each fighter's figures as they stood before each bout."""

from analytics.history import History, who_won
from analytics.regression import fit_winner
from analytics.six_stat.model import CareerStats, SixStat, six_differences


def fit_six_stat(history: History, stats: CareerStats) -> SixStat:
    won = who_won(history.bouts)
    decided = won.any(axis=1)
    weights = fit_winner(six_differences(stats.going_in)[decided], won[decided, 0].astype(float))
    return SixStat(stats.today[stats.recorded], weights)
