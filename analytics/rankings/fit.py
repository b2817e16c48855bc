"""Rates fighters on results alone: Elo, with each winner drawn up towards the fighter whom they beat."""

from collections import defaultdict

import numpy as np
import pandas as pd

from analytics.history import DIVISIONS, History, split_or_majority, who_won
from analytics.maths import Array
from analytics.rankings.belts import follow_belts
from analytics.rankings.model import Rankings
from analytics.stelor.elo import expectation
from analytics.stelor.ratings import Stelor

# Chosen by agreement with the official rankings of 2016 to 2021.
K = 130.0
TITLE_WIN_WEIGHT = 1.25
TITLE_LOSS_WEIGHT = 0.6  # Losing to a champion is no reason to fall far.
NARROW_WEIGHT = 0.75  # A split or majority decision, or a disqualification.
# A winner also closes this share of the gap to a place this far above the loser.
DRAWN_UP = 0.5
WINNERS_LEAD = 200.0


def fit_rankings(history: History, stelor: Stelor) -> Rankings:
    """`stelor` says only which division each fighter belonged to."""
    bouts = history.bouts
    corners = pd.MultiIndex.from_arrays(
        [bouts[["first_id", "second_id"]].to_numpy().ravel(), bouts.index.repeat(2)]
    )
    homes = stelor.timeline.set_index("fight_id", append=True)["division"].reindex(corners)
    log = pd.DataFrame(
        {
            "fighter_id": pd.Categorical(corners.get_level_values(0)),
            "date": bouts["date"].to_numpy().repeat(2),
            "division": pd.Categorical(_divisions(bouts, homes)),
            "rating": _ratings(bouts).ravel(),
        }
    )
    return Rankings(log, follow_belts(bouts), history.fighters["born"])


def _divisions(bouts: pd.DataFrame, homes: pd.Series) -> pd.Series:
    """Where each fighter is ranked after each bout. One win is enough to move, as on the official list."""
    fought_in = pd.Series(bouts["division"].to_numpy().repeat(2), homes.index)
    belongs = fought_in.isin(DIVISIONS) & (who_won(bouts).ravel() | (fought_in == homes))
    return fought_in.where(belongs).groupby(level=0).ffill().fillna(homes)


def _ratings(bouts: pd.DataFrame) -> Array:
    """Both fighters' ratings after each bout."""
    narrow = split_or_majority(bouts) | (bouts["method"] == "dq")
    stakes = K * np.where(narrow, NARROW_WEIGHT, 1)
    ratings: defaultdict[str, float] = defaultdict(float)
    after = []
    columns = (bouts[name].tolist() for name in ("first_id", "second_id", "outcome", "title"))
    for first, second, outcome, title, stake in zip(*columns, stakes.tolist(), strict=True):
        winner, loser = (second, first) if outcome == "second" else (first, second)
        own, theirs = ratings[winner], ratings[loser]
        expected = expectation(own, theirs)
        if outcome == "draw":
            ratings[winner] += stake * (0.5 - expected)
            ratings[loser] -= stake * (0.5 - expected)
        elif outcome != "nc":
            ratings[winner] += stake * (1 - expected) * (TITLE_WIN_WEIGHT if title else 1)
            ratings[winner] += DRAWN_UP * max(theirs + WINNERS_LEAD - own, 0)
            ratings[loser] -= stake * (1 - expected) * (TITLE_LOSS_WEIGHT if title else 1)
            ratings[winner] = max(ratings[winner], ratings[loser] + 1)  # However great the upset.
        after.append((ratings[first], ratings[second]))
    return np.array(after)
