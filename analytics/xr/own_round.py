"""Scores a round from one's own statistics, however few of them there are."""

from collections.abc import Mapping
from math import inf
from numbers import Real
from typing import Any, TypeAlias

import numpy as np
import pandas as pd

from analytics.errors import InvalidArgument
from analytics.history import LANDED_OF_THROWN, STATS, History
from analytics.maths import Array
from analytics.xr.round_model import JUDGED_STATS, SCORES, round_inputs, score_chances

RoundStats: TypeAlias = "Mapping[str, float] | pd.Series[Any]"


def score_round(
    history: History, weights: Array, first: RoundStats, second: RoundStats
) -> "pd.Series[float]":
    """SCORES and `xr_first`, as `Snapshot.score_round` describes."""
    first_stats, second_stats = _judged_stats(first), _judged_stats(second)
    if one_sided := sorted(first_stats.keys() ^ second_stats.keys()):
        raise InvalidArgument(f"Only one fighter has {', '.join(one_sided)}. Give both, even if one is 0.")
    if not first_stats:
        raise InvalidArgument(f"A round needs at least one of {', '.join(JUDGED_STATS)}.")
    given = [[stats.get(stat, np.nan) for stat in JUDGED_STATS] for stats in (first_stats, second_stats)]
    possible = _possible_rounds(np.array(given, float), history.rounds)
    chances = score_chances(round_inputs(possible[:, 0], possible[:, 1]), weights).mean(axis=0)
    return pd.Series([*chances, chances[0] + chances[1]], [*SCORES, "xr_first"])


def _judged_stats(stats: RoundStats) -> dict[str, float]:
    """The known values of JUDGED_STATS. A Series is a row of some table, and may hold anything else too."""
    if isinstance(stats, pd.Series):
        stats = {stat: stats[stat] for stat in STATS if stat in stats}
    if not isinstance(stats, Mapping):
        raise InvalidArgument("Each fighter's statistics must be a dict or a Series, by name.")
    known = {stat: value for stat, value in stats.items() if not pd.isna(value)}
    for stat, value in known.items():
        if stat not in STATS:
            raise InvalidArgument(f"“{stat}” is not a statistic. Choose from {', '.join(JUDGED_STATS)}.")
        if not isinstance(value, Real) or not 0 <= float(value) < inf:
            raise InvalidArgument(f"{stat} is {value!r}, but must be a number, 0 or more.")
    for kind in LANDED_OF_THROWN:
        if known.get(f"{kind}_landed", 0) > known.get(f"{kind}_attempted", inf):
            raise InvalidArgument(f"{kind}_landed is more than {kind}_attempted.")
    return {stat: value for stat, value in known.items() if stat in JUDGED_STATS}


def _possible_rounds(given: Array, past: pd.DataFrame) -> Array:
    """Rounds by sides by JUDGED_STATS: what the whole round may have been, where `given` has NaN.

    The model spreads a strike's worth over several statistics, so to leave those at even would make a clear
    round look close. Instead each past round is moved, along a linear regression in square roots, until it
    has the given figures.
    """
    known = ~np.isnan(given).ravel()
    sides = np.sqrt(past[list(JUDGED_STATS)].to_numpy(float)).reshape(-1, *given.shape)
    rounds = np.concatenate([sides, sides[:, ::-1]]).reshape(-1, given.size)  # Each either way round.
    rounds = rounds[~np.isnan(rounds).any(axis=1)]
    if known.all() or not len(rounds):
        return given[None]
    centred = rounds - rounds.mean(axis=0)
    slopes, *_ = np.linalg.lstsq(centred[:, known], centred)
    moved = rounds + (np.sqrt(given.ravel()[known]) - rounds[:, known]) @ slopes
    return np.where(np.isnan(given), moved.clip(0).reshape(-1, *given.shape) ** 2, given)
