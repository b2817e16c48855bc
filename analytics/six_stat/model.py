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
    careers: pd.DataFrame  # CAREER_STATS by fighter_id, for those who have a round with statistics.
    weights: Array

    def knows(self, fighter_id: str | None) -> bool:
        """False for a debutant, and for someone whose bouts have no statistics, as some early ones don't."""
        return fighter_id in self.careers.index

    def chance(self, first_id: str | None, second_id: str | None) -> float | None:
        """The chance that the first fighter wins. None unless it `knows` both."""
        if not (self.knows(first_id) and self.knows(second_id)):
            return None
        rows = self.careers.index.get_indexer(pd.Index([first_id, second_id]))
        return float(logistic(six_differences(self.careers.to_numpy()[None, rows]) @ self.weights)[0])


@dataclass(frozen=True)
class CareerStats:
    """CAREER_STATS at two moments. A figure with nothing to go on is the average of all bouts by then."""

    going_in: Array  # Bouts by sides by stats, on the morning of each bout.
    today: pd.DataFrame  # By fighter_id.
    recorded: "pd.Series[bool]"  # By fighter_id: whether any of their rounds has statistics.


def career_stats(history: History) -> CareerStats:
    bouts = history.bouts
    sums = history.rounds.dropna(subset=COUNTS).groupby(["fight_id", "side"])[COUNTS].sum()
    corners = pd.MultiIndex.from_product([bouts.index, [0, 1]])
    own = sums.reindex(corners, fill_value=0).astype(float).reset_index(drop=True)
    theirs = own.iloc[own.index.to_numpy() ^ 1].set_axis(own.index)  # A bout's two rows are neighbours.
    counts = own.join(theirs.add_prefix("their_"))
    fighters, dates = bouts[["first_id", "second_id"]].to_numpy().ravel(), bouts["date"].to_numpy().repeat(2)

    by_day, by_fighter_day = counts.groupby(dates).sum(), counts.groupby([fighters, dates]).sum()
    everyone_before = (by_day.cumsum() - by_day).reindex(dates)
    own_before = by_fighter_day.groupby(level=0).cumsum() - by_fighter_day
    own_before = own_before.reindex(pd.MultiIndex.from_arrays([fighters, dates]))
    going_in = _rates(own_before, fallback=_rates(everyone_before))

    totals = counts.groupby(fighters).sum()
    today = _rates(totals, fallback=_rates(pd.DataFrame([counts.sum()])))
    return CareerStats(
        going_in=going_in.reshape(len(bouts), 2, len(CAREER_STATS)),
        today=pd.DataFrame(today, totals.index, list(CAREER_STATS)),
        recorded=totals["seconds"] > 0,
    )


def _rates(counts: pd.DataFrame, fallback: Array | float = 0.0) -> Array:
    """Rows of CAREER_STATS, from rows of COUNTS with the opponents' as `their_` columns."""
    minutes, fifteen_minutes = counts["seconds"] / 60, counts["seconds"] / 900
    faced, shots_faced = counts["their_sig_attempted"], counts["their_td_attempted"]
    fractions = {
        "strikes_landed": (counts["sig_landed"], minutes),
        "strikes_absorbed": (counts["their_sig_landed"], minutes),
        "takedowns": (counts["td_landed"], fifteen_minutes),
        "submissions": (counts["sub_attempts"], fifteen_minutes),
        "strike_accuracy": (counts["sig_landed"], counts["sig_attempted"]),
        "strike_defence": (faced - counts["their_sig_landed"], faced),
        "takedown_accuracy": (counts["td_landed"], counts["td_attempted"]),
        "takedown_defence": (shots_faced - counts["their_td_landed"], shots_faced),
    }
    amounts, bases = np.transpose([fractions[stat] for stat in CAREER_STATS], (1, 2, 0))
    return np.where(bases > 0, amounts / np.maximum(bases, 1e-9), fallback)


def six_differences(stats: Array) -> Array:
    """From bouts by sides by CAREER_STATS to the six inputs. Accuracy is scaled by the opponent's defence."""
    own = named(CAREER_STATS, stats)
    six = [
        *(own[stat] for stat in ("strikes_landed", "strikes_absorbed", "takedowns", "submissions")),
        own["strike_accuracy"] * (1 - opponents(own["strike_defence"])),
        own["takedown_accuracy"] * (1 - opponents(own["takedown_defence"])),
    ]
    return np.column_stack([column[:, 0] - column[:, 1] for column in six])
