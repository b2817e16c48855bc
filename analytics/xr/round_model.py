"""The round model: from a round's statistics, the chances that a judge scores it 10-8, 10-9, 9-10 or 8-10.

With x the first fighter's edge in each statistic, and s the logistic function,

    P(first wins the round) = s(w.x)        P(it is 10-8 | first wins) = s(v.x - c)

and likewise for the second fighter with -x, so the two corners are treated alike.
"""

import numpy as np
import pandas as pd

from analytics.history import History
from analytics.maths import Array, logistic

SCORES = ["p_10_8", "p_10_9", "p_9_10", "p_8_10"]
MARGINS = (2, 1, -1, -2)  # The first fighter's points less the second's, for each of SCORES.

# Each statistic enters as its square root, since a tenth takedown counts for less than a first.
# The divisors only bring the differences to a like size, so that one penalty suits them all.
JUDGED_STATS = {
    "knockdowns": 0.5,
    "sub_attempts": 0.5,
    "reversals": 0.5,
    "control_seconds": 8.0,
    "td_landed": 1.0,
    "td_attempted": 1.0,
    "sig_landed": 1.5,
    "sig_attempted": 2.0,
    "total_landed": 2.0,
    "total_attempted": 2.0,
    "head_landed": 1.5,
    "body_landed": 1.0,
    "leg_landed": 1.0,
    "distance_landed": 1.5,
    "clinch_landed": 1.0,
    "ground_landed": 1.5,
}
# An edge in these is worth more or less when the round is busy, or is spent grappling.
DEPEND_ON_THE_ROUND = [
    "knockdowns",
    "sub_attempts",
    "control_seconds",
    "td_landed",
    "sig_landed",
    "sig_attempted",
    "total_landed",
    "head_landed",
]
INPUTS = [
    *JUDGED_STATS,
    *(f"{stat}_by_{kind}" for kind in ("pace", "grappling") for stat in DEPEND_ON_THE_ROUND),
]
USUAL_STRIKES = 25  # Significant strikes landed in a round, by both fighters.
USUAL_CONTROL = 105  # Seconds.


def differences(history: History) -> pd.DataFrame:
    """INPUTS by fight_id and round, for the rounds of which anything is known."""
    stats = history.rounds.set_index(["fight_id", "round"])
    first, second = (stats.loc[stats["side"] == side, list(JUDGED_STATS)].astype(float) for side in (0, 1))
    second = second.reindex(first.index)
    inputs = pd.DataFrame(round_inputs(first.to_numpy(), second.to_numpy()), first.index, INPUTS)
    return inputs[(first + second).notna().any(axis=1)]


def round_inputs(first: Array, second: Array) -> Array:
    """INPUTS, from each side's JUDGED_STATS by round. A statistic unknown for either side favours neither."""
    column = list(JUDGED_STATS).index
    edges, together = (first**0.5 - second**0.5) / list(JUDGED_STATS.values()), first + second
    pace = (together[:, [column("sig_landed")]] ** 0.5 - USUAL_STRIKES**0.5) / 2
    grappling = (together[:, [column("control_seconds")]] - USUAL_CONTROL) / 150
    depending = edges[:, [*map(column, DEPEND_ON_THE_ROUND)]]
    return np.nan_to_num(np.hstack([edges, depending * pace, depending * grappling]))


def score_chances(inputs: Array, weights: Array) -> Array:
    """A row of four chances for each round. `weights` is w, then v, then c."""
    win_weights, rout_weights = np.split(weights[:-1], 2)
    wins, rout = logistic(inputs @ win_weights), inputs @ rout_weights
    routs, routed = logistic(rout - weights[-1]), logistic(-rout - weights[-1])
    return np.column_stack([wins * routs, wins * (1 - routs), (1 - wins) * (1 - routed), (1 - wins) * routed])


def round_table(history: History, chances: pd.DataFrame) -> pd.DataFrame:
    """Every scored round in the order fought. One ended by a knockout or submission is all the winner's."""
    bouts = history.bouts
    finishes = bouts[bouts["method"].isin(["ko", "sub"]) & bouts["outcome"].isin(["first", "second"])]
    first_won = (finishes["outcome"] == "first").to_numpy(float)
    finishing = pd.DataFrame(
        {"p_10_8": 0.0, "p_10_9": first_won, "p_9_10": 1 - first_won, "p_8_10": 0.0, "finish": True},
        pd.MultiIndex.from_arrays([finishes.index, finishes["end_round"]], names=["fight_id", "round"]),
    )
    table = pd.concat(
        [chances[~chances.index.isin(finishing.index)].assign(finish=False), finishing]
    ).reset_index()
    order = bouts.index.get_indexer(pd.Index(table["fight_id"]))
    table = table.iloc[np.lexsort((table["round"], order))].reset_index(drop=True)
    table["xr_first"] = table["p_10_8"] + table["p_10_9"]
    return table.join(bouts[["first_id", "second_id", "date"]], on="fight_id")
