"""The six-stat regression: a winner's chances from the eight career figures on a fighter's ufcstats page."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from analytics.forecast.columns import named, opponents
from analytics.history import History
from analytics.maths import Array, logistic

COUNTS = ["seconds", "sig_landed", "sig_attempted", "td_landed", "td_attempted", "sub_attempts"]
CAREER_STATS = {
    "strikes_landed": "Strikes landed a minute",
    "strikes_absorbed": "Strikes absorbed a minute",
    "takedowns": "Takedowns per 15 minutes",
    "submissions": "Submission attempts per 15 minutes",
    "strike_accuracy": "Striking accuracy",
    "strike_defence": "Striking defence",
    "takedown_accuracy": "Takedown accuracy",
    "takedown_defence": "Takedown defence",
}


@dataclass(frozen=True)
class SixStat:
    careers: pd.DataFrame  # CAREER_STATS by fighter_id.
    weights: Array

    def chance(self, first_id: str | None, second_id: str | None) -> float | None:
        """The chance that the first fighter wins. None unless both have fought, as it knows nothing else."""
        rows = self.careers.index.get_indexer(pd.Index([first_id, second_id]))
        if (rows < 0).any():
            return None
        return float(logistic(six_differences(self.careers.to_numpy()[None, rows]) @ self.weights)[0])


@dataclass(frozen=True)
class CareerStats:
    """CAREER_STATS at two moments. A figure with nothing to go on is the average of all bouts by then."""

    going_in: Array  # Bouts by sides by stats, on the morning of each bout.
    today: pd.DataFrame  # By fighter_id.


def career_stats(history: History) -> CareerStats:
    bouts = history.bouts
    counts = history.rounds.dropna(subset=COUNTS).groupby(["fight_id", "side"])[COUNTS].sum()
    corners = pd.MultiIndex.from_product([bouts.index, [0, 1]])
    own = counts.reindex(corners, fill_value=0).to_numpy(float).reshape(len(bouts), 2, len(COUNTS))
    both = pd.DataFrame(np.concatenate([own, own[:, ::-1]], axis=2).reshape(len(corners), 2 * len(COUNTS)))
    fighters, dates = bouts[["first_id", "second_id"]].to_numpy().ravel(), bouts["date"].to_numpy().repeat(2)

    by_day, by_fighter_day = both.groupby(dates).sum(), both.groupby([fighters, dates]).sum()
    everyone = (by_day.cumsum() - by_day).reindex(dates)
    earlier = by_fighter_day.groupby(level=0).cumsum() - by_fighter_day
    earlier = earlier.reindex(pd.MultiIndex.from_arrays([fighters, dates]))
    going_in = _rates(earlier.to_numpy(), _rates(everyone.to_numpy(), np.zeros(1)))

    totals = both.groupby(fighters).sum()
    average = _rates(both.sum().to_numpy()[None], np.zeros(1))[0]
    today = pd.DataFrame(_rates(totals.to_numpy(), average), totals.index, list(CAREER_STATS))
    return CareerStats(going_in.reshape(len(bouts), 2, len(CAREER_STATS)), today)


def _rates(counts: Array, fallback: Array) -> Array:
    """From rows of COUNTS for the fighter, then COUNTS for the opponents, to rows of CAREER_STATS."""
    seconds, landed, thrown, takedowns, shots, submissions, _, absorbed, faced, conceded, shots_faced, _ = (
        counts.T
    )
    minutes, quarters = seconds / 60, seconds / 900
    amounts = [
        landed,
        absorbed,
        takedowns,
        submissions,
        landed,
        faced - absorbed,
        takedowns,
        shots_faced - conceded,
    ]
    bases = np.column_stack([minutes, minutes, quarters, quarters, thrown, faced, shots, shots_faced])
    return np.where(bases > 0, np.column_stack(amounts) / np.maximum(bases, 1e-9), fallback)


def six_differences(stats: Array) -> Array:
    """From bouts by sides by CAREER_STATS to the six inputs. Accuracy is scaled by the opponent's defence."""
    own = named(CAREER_STATS, stats)
    six = [
        *(own[stat] for stat in ("strikes_landed", "strikes_absorbed", "takedowns", "submissions")),
        own["strike_accuracy"] * (1 - opponents(own["strike_defence"])),
        own["takedown_accuracy"] * (1 - opponents(own["takedown_defence"])),
    ]
    return np.column_stack([column[:, 0] - column[:, 1] for column in six])
