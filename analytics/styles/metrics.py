"""How a fighter fights, as ratios, each over the time in which it was theirs to choose."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from analytics.history import STATS, History

WINDOWS = {"career": "Career", "last10": "Last 10 fights", "last5": "Last 5 fights"}
WINDOW_BOUTS = {"career": np.inf, "last10": 10, "last5": 5}
PERCENT = "%"
OPPONENTS = (  # The opponent's tallies that some metric needs.
    *("knockdowns", "control_minutes"),
    *(f"{kind}_{count}" for kind in ("sig", "td") for count in ("landed", "attempted", "missed")),
)


@dataclass(frozen=True)
class Metric:
    """A measure of how someone fights.

    `scale` * `count` / `base`, where both name a column of `tallies`.

    Every fighter starts with `prior_minutes` of average fighting, more for the rarer events.
    """

    label: str
    unit: str
    count: str
    base: str
    scale: float = 1.0
    prior_minutes: float = 10.0

    def write(self, value: float) -> str:
        return f"{value:.0f}%" if self.unit == PERCENT else f"{value:.{1 if value >= 1 else 2}f}"


FEATURES = {
    "head_share": Metric("Strikes thrown to the head", PERCENT, "head_attempted", "sig_attempted", 100),
    "distance_share": Metric(
        "Strikes thrown at distance", PERCENT, "distance_attempted", "sig_attempted", 100
    ),
    "volume": Metric("Strikes thrown", "a free minute", "sig_attempted", "free_minutes"),
    "accuracy": Metric("Strike accuracy", PERCENT, "sig_landed", "sig_attempted", 100),
    "total_accuracy": Metric("Total strike accuracy", PERCENT, "total_landed", "total_attempted", 100),
    "power": Metric("Knockdowns scored", "per 100 thrown", "knockdowns", "sig_attempted", 100, 20),
    "dropped": Metric(
        "Knockdowns suffered", "per 100 faced", "their_knockdowns", "their_sig_attempted", 100, 20
    ),
    "absorbed": Metric("Strikes absorbed", "a free minute", "their_sig_landed", "their_free_minutes"),
    "takedowns": Metric("Takedowns landed", "per 15 neutral min", "td_landed", "neutral_minutes", 15),
    "control": Metric("Time in control", PERCENT, "control_minutes", "minutes", 100),
    "taken_down": Metric(
        "Takedowns conceded", "per 15 neutral min", "their_td_landed", "neutral_minutes", 15
    ),
    "opponent_takedowns": Metric(
        "Opponents' takedown success", PERCENT, "their_td_landed", "their_td_attempted", 100
    ),
}
METRICS = FEATURES | {
    "landed": Metric("Strikes landed", "a free minute", "sig_landed", "free_minutes"),
    "opponent_accuracy": Metric(
        "Opponents' strike accuracy", PERCENT, "their_sig_landed", "their_sig_attempted", 100
    ),
    "body_share": Metric("Strikes thrown to the body", PERCENT, "body_attempted", "sig_attempted", 100),
    "leg_share": Metric("Strikes thrown to the legs", PERCENT, "leg_attempted", "sig_attempted", 100),
    "clinch_share": Metric("Strikes thrown in the clinch", PERCENT, "clinch_attempted", "sig_attempted", 100),
    "ground_share": Metric("Strikes thrown on the ground", PERCENT, "ground_attempted", "sig_attempted", 100),
    "knockdown_rate": Metric("Knockdown rate", "per 15 free min", "knockdowns", "free_minutes", 15, 20),
    "submissions": Metric("Submission attempts", "per 15 free min", "sub_attempts", "free_minutes", 15, 20),
    "shots": Metric("Takedowns attempted", "per 15 neutral min", "td_attempted", "neutral_minutes", 15),
    "takedown_success": Metric("Takedown success", PERCENT, "td_landed", "td_attempted", 100),
    "controlled": Metric("Time being controlled", PERCENT, "their_control_minutes", "minutes", 100),
    "control_ratio": Metric("Control ratio", "to 1", "control_minutes", "their_control_minutes"),
}


def tallies(history: History) -> pd.DataFrame:
    """A row for each fighter in each bout with statistics, oldest first; `their_` columns are the opponent's.

    Neutral time is when neither is in control, and free time is neutral time plus one's own control.
    """
    rounds = history.rounds.dropna(subset="sig_attempted")
    sides = rounds.groupby(["fight_id", "side"], sort=False)
    own = sides[[*STATS, "seconds"]].sum(skipna=False).astype(float)
    own["minutes"] = own["seconds"] / 60
    own["control_minutes"] = own["control_seconds"] / 60
    for kind in ("sig", "td"):
        own[f"{kind}_missed"] = own[f"{kind}_attempted"] - own[f"{kind}_landed"]
    their = own[list(OPPONENTS)].rename(index={0: 1, 1: 0}, level="side").reindex(own.index)
    both = own.join(their.add_prefix("their_")).assign(fighter_id=sides["fighter_id"].first())
    both["neutral_minutes"] = (
        both["minutes"] - both["control_minutes"] - both["their_control_minutes"]
    ).clip(lower=0)
    both["free_minutes"] = both["neutral_minutes"] + both["control_minutes"]
    both["their_free_minutes"] = both["neutral_minutes"] + both["their_control_minutes"]
    return both.reset_index(drop=False)


class Measurer:
    """Turns any selection of bouts into each fighter's metrics."""

    def __init__(self, bouts: pd.DataFrame, metrics: dict[str, Metric] = METRICS) -> None:
        self._bouts, self._metrics = bouts, metrics
        self._scales = [metric.scale for metric in metrics.values()]
        counts, bases = self._tallies(pd.Series(True, bouts.index))
        minutes = [bouts["minutes"][self._known(metric)].sum() for metric in metrics.values()]
        share = pd.Series({key: metric.prior_minutes for key, metric in metrics.items()}) / minutes
        self._prior_counts, self._prior_bases = counts.sum() * share, bases.sum() * share

    def measure(self, chosen: pd.Series) -> pd.DataFrame:
        """By `fighter_id`: bouts, minutes and the shrunk metrics, over the rows where `chosen` is true."""
        minutes = self._bouts["minutes"][chosen].groupby(self._bouts["fighter_id"][chosen])
        return pd.DataFrame({"bouts": minutes.size(), "minutes": minutes.sum()}).join(
            self.ratios(chosen)["shrunk"]
        )

    def ratios(self, chosen: pd.Series) -> pd.DataFrame:
        """Each metric "raw" (NaN with nothing to go on), and "shrunk" towards the average of all bouts."""
        fighter = self._bouts["fighter_id"][chosen]
        return self._ratios(*(table.groupby(fighter).sum() for table in self._tallies(chosen)))

    def ratios_going_in(self, chosen: pd.Series) -> pd.DataFrame:
        """`ratios` for each chosen row, from that fighter's earlier ones alone."""
        fighter = self._bouts["fighter_id"][chosen]
        return self._ratios(*(total_before(table, fighter) for table in self._tallies(chosen)))

    def _known(self, metric: Metric) -> np.ndarray:
        """Early bouts have no control time. They are left out of the ratios that need it, top and bottom."""
        count, base = (self._bouts[name].to_numpy() for name in (metric.count, metric.base))
        return np.asarray(~np.isnan(count) & ~np.isnan(base))

    def _tallies(self, chosen: pd.Series) -> tuple[pd.DataFrame, pd.DataFrame]:
        """Each metric's count and its base, in the chosen rows. Both are 0 if either is unknown."""
        rows = np.flatnonzero(chosen)
        counts, bases = np.zeros((2, len(self._metrics), len(rows)))
        for place, metric in enumerate(self._metrics.values()):
            known = self._known(metric)[rows]
            counts[place, known] = self._bouts[metric.count].to_numpy()[rows[known]]
            bases[place, known] = self._bouts[metric.base].to_numpy()[rows[known]]
        labels = self._bouts.index[rows], list(self._metrics)
        return pd.DataFrame(counts.T, *labels, copy=False), pd.DataFrame(bases.T, *labels, copy=False)

    def _ratios(self, counts: pd.DataFrame, bases: pd.DataFrame) -> pd.DataFrame:
        raw = counts / bases.where(bases > 0)
        shrunk = ((counts + self._prior_counts) / (bases + self._prior_bases)).fillna(0.0)
        return pd.concat({"raw": raw * self._scales, "shrunk": shrunk * self._scales}, axis="columns")


def total_before(table: pd.DataFrame, fighter: pd.Series) -> pd.DataFrame:
    """For each row, the sums over that fighter's rows above it."""
    return table.groupby(fighter).shift(fill_value=0.0).groupby(fighter).cumsum()
