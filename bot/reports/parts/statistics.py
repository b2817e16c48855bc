"""A fighter's career statistics, each beside their division's. One with nothing to go on is NaN."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import pandas as pd

from analytics.career_statistics import career_statistics
from analytics.names.roster import Fighter
from analytics.snapshot import Snapshot
from analytics.styles.metrics import METRICS, tallies
from bot.common.text import number
from bot.history.per_snapshot import per_snapshot

USUAL_PLACE = 0.4  # How far along a rate's bar its division's average stands, unless someone is far past it.


@dataclass(frozen=True)
class Statistic:
    """How one of `analytics.career_statistics.RATIOS` is shown."""

    label: str
    spec: str = ".0%"
    better: int = 1  # -1 where less is better, and 0 where neither is.
    open_ended: bool = False  # False if its bar is best drawn from 0 to 100%.

    def write(self, value: float) -> str:
        return number(value, self.spec)


def _rate(label: str, spec: str = ".1f", better: int = 1) -> Statistic:
    return Statistic(label, spec, better, open_ended=True)


STRIKING = {
    "strikes_landed": _rate("Landed a minute"),
    "strikes_absorbed": _rate("Absorbed a minute", better=-1),
    "strike_accuracy": Statistic("Accuracy"),
    "strike_defence": Statistic("Defence"),
    "knockdowns": _rate("Knockdowns per 15 min", ".2f"),
    "knocked_down": _rate("Dropped per 15 min", ".2f", better=-1),
}
TARGETS = {
    "head_share": Statistic("Head", better=0),
    "body_share": Statistic("Body", better=0),
    "leg_share": Statistic("Legs", better=0),
}
GRAPPLING = {
    "takedowns": _rate("Takedowns per 15 min"),
    "takedown_accuracy": Statistic("Takedown accuracy"),
    "takedown_defence": Statistic("Takedown defence"),
    "submissions": _rate("Sub attempts per 15 min"),
    "control": Statistic("Time in control"),
    "controlled": Statistic("Time being controlled", better=-1),
}
GROUPS = {"Striking": STRIKING, "Where strikes land": TARGETS, "Grappling": GRAPPLING}
STATISTICS = STRIKING | TARGETS | GRAPPLING


@dataclass(frozen=True)
class Statistics:
    """STATISTICS for a fighter, and over every bout in their division."""

    own: Mapping[str, float]
    division: Mapping[str, float]


def statistics(snapshot: Snapshot, fighter: Fighter) -> Statistics:
    by_fighter, by_division, _ = _tables(snapshot)
    return Statistics(_row(by_fighter, fighter.id), _row(by_division, fighter.division))


def full_bar(key: str, *fighters: Statistics) -> float:
    """The value that fills a bar of this statistic, with these fighters on it."""
    if not STATISTICS[key].open_ended:
        return 1
    values = [value for each in fighters for value in (each.own[key], each.division[key] / USUAL_PLACE)]
    return max((value for value in values if value > 0), default=1)


def unmeasured(snapshot: Snapshot, fighter_id: str) -> set[str]:
    """The style metrics for which the model has only the average, such as takedown success with no try."""
    bases = _row(_tables(snapshot)[2], fighter_id)
    return {key for key, metric in METRICS.items() if not bases[metric.base] > 0}


def _row(table: pd.DataFrame, label: str) -> dict[str, float]:
    if label not in table.index:
        return dict.fromkeys(table.columns, math.nan)
    return dict(zip(table.columns, table.to_numpy()[table.index.get_loc(label)].tolist(), strict=True))


@per_snapshot
def _tables(snapshot: Snapshot) -> tuple[pd.DataFrame, pd.DataFrame, pd.DataFrame]:
    """STATISTICS by fighter and by division, and by fighter the total of each style metric's base."""
    bouts = tallies(snapshot.history)
    return (
        career_statistics(bouts, bouts["fighter_id"]),
        career_statistics(bouts, bouts["fight_id"].map(snapshot.history.bouts["division"])),
        bouts.groupby("fighter_id")[list({metric.base for metric in METRICS.values()})].sum(),
    )
