"""The claims of the Expected Rounds and six-stat articles, measured again on a history."""

import numpy as np
import pandas as pd

from analytics.history import History, who_won
from analytics.regression import fit_winner
from analytics.six_stat.model import career_stats, six_differences
from analytics.xr.expected_rounds import ExpectedRounds

DECADE = (2011, 2020)
WAYS_TO_WIN = ("Decision - Split", "Decision - Unanimous", "Submission", "KO/TKO")
MEASURES = ("xr_pct", "win_pct", "finish_pct", "adjusted_pct")
STABILITY_BOUTS = (2, 10)
SIX_STAT_BOUTS = 1500
SIX_STAT_TRAINING_SHARE = 0.75


def winners_shares(history: History, xr: ExpectedRounds) -> "pd.Series[float]":
    """Table 2: the winner's mean share of a bout's xR, by WAYS_TO_WIN."""
    wins = xr.log[(xr.log["result"] == "win") & xr.log["date"].dt.year.between(*DECADE)]
    ways = history.bouts["method_label"].reindex(wins["fight_id"]).to_numpy()
    return pd.Series(wins["xr_pct"].groupby(ways).mean(), WAYS_TO_WIN, float)


def backing_the_higher(xr: ExpectedRounds) -> pd.DataFrame:
    """Table 5, by year: bouts, and for each of MEASURES how many it calls (`<measure>_calls`) and gets right.

    There is no call on a debut or a tie. A draw or a no contest counts as a miss.
    """
    going_in = _standing(xr.log).groupby(xr.log["fighter_id"]).shift()
    firsts = xr.log.iloc[::2]
    counts = pd.DataFrame({"bouts": 1}, firsts.index)
    for measure in MEASURES:
        first, second = going_in[measure].to_numpy().reshape(-1, 2).T
        called = np.abs(first - second) > 1e-12
        counts[f"{measure}_calls"] = called
        counts[f"{measure}_right"] = called & (firsts["result"] == np.where(first > second, "win", "loss"))
    return counts.groupby(firsts["date"].dt.year.rename("year")).sum().loc[DECADE[0] : DECADE[1]]


def stability(xr: ExpectedRounds) -> pd.DataFrame:
    """By a career's nth bout: the mean size and standard deviation of the change it makes to each measure."""
    careers = xr.log["fighter_id"]
    changes = _standing(xr.log)[["xr_pct", "win_pct"]].groupby(careers).diff()
    nth = (careers.groupby(careers).cumcount() + 1).rename("bout")
    changes = changes[nth.between(*STABILITY_BOUTS) & xr.log["date"].dt.year.between(*DECADE)]
    means, spreads = changes.abs().groupby(nth).mean(), changes.groupby(nth).std()
    return pd.DataFrame(means.add_suffix("_mean").join(spreads.add_suffix("_sd")))


def six_stat_accuracies(history: History) -> dict[str, float]:
    """The article's trial, with career figures as they are "today" and as they were "going_in".

    It fits the older three quarters of the latest bouts, with an intercept, and calls the rest.
    """
    stats, bouts = career_stats(history), history.bouts
    won = who_won(bouts)
    rows = np.flatnonzero(won.any(axis=1))[-SIX_STAT_BOUTS:]
    first_won = won[rows, 0].astype(float)
    today = np.stack([stats.today.loc[bouts[side]].to_numpy() for side in ("first_id", "second_id")], axis=1)
    split = int(len(rows) * SIX_STAT_TRAINING_SHARE)
    accuracies = {}
    for moment, figures in {"today": today, "going_in": stats.going_in}.items():
        inputs = np.column_stack([six_differences(figures[rows]), np.ones(len(rows))])
        calls = inputs[split:] @ fit_winner(inputs[:split], first_won[:split]) > 0
        accuracies[moment] = float(pd.Series(calls == first_won[split:]).mean())
    return accuracies


def _standing(log: pd.DataFrame) -> pd.DataFrame:
    """MEASURES after each row of a log."""
    won = log["result"] == "win"
    counts = pd.DataFrame(
        {"wins": won, "bouts": log["result"] != "nc", "finishes": won & log["method"].isin(["ko", "sub"])}
    )
    so_far = counts.groupby(log["fighter_id"]).cumsum()
    return pd.DataFrame(
        {
            "xr_pct": log["career_xr_pct"],
            "win_pct": so_far["wins"] / so_far["bouts"],
            "finish_pct": so_far["finishes"] / so_far["wins"],
            "adjusted_pct": log["career_adjusted_pct"],
        }
    )
