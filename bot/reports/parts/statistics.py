"""A fighter's career statistics, each beside their division's. One with nothing to go on is NaN."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
import pandas as pd

from analytics.names.roster import Fighter
from analytics.records.rates import CAREER_RATES, Rate, career_rates, latest_recorded
from analytics.records.statistics import LANDED, MINUTES, STATISTICS
from analytics.snapshot import Snapshot
from analytics.styles.metrics import METRICS, WINDOW_BOUTS, WINDOWS, tallies
from bot.common.text import duration, number
from bot.history.per_snapshot import per_snapshot

WINDOW_BUTTONS = {window: label.removesuffix(" fights") for window, label in WINDOWS.items()}
USUAL_PLACE = 0.4  # How far along a rate's bar its division's average stands, unless someone is far past it.


@dataclass(frozen=True)
class StatsRow:
    """How one of CAREER_RATES is shown."""

    label: str
    spec: str = ".0%"
    better: int = 1  # -1 where less is better, and 0 where neither is.
    open_ended: bool = False  # False if its bar is best drawn from 0 to 100%.

    def write(self, value: float) -> str:
        return number(value, self.spec)


def _rate(label: str, spec: str = ".1f", better: int = 1) -> StatsRow:
    return StatsRow(label, spec, better, open_ended=True)


STRIKING = {
    "strikes_landed": _rate("Landed a minute"),
    "strikes_absorbed": _rate("Absorbed a minute", better=-1),
    "strike_accuracy": StatsRow("Accuracy"),
    "strike_defence": StatsRow("Defence"),
    "knockdowns": _rate("Knockdowns per 15 min", ".2f"),
    "knocked_down": _rate("Dropped per 15 min", ".2f", better=-1),
}
TARGETS = {
    "head_share": StatsRow("Head", better=0),
    "body_share": StatsRow("Body", better=0),
    "leg_share": StatsRow("Legs", better=0),
    "distance_share": StatsRow("At distance", better=0),
    "clinch_share": StatsRow("In the clinch", better=0),
    "ground_share": StatsRow("On the ground", better=0),
}
GRAPPLING = {
    "takedowns": _rate("Takedowns per 15 min"),
    "takedown_accuracy": StatsRow("Takedown accuracy"),
    "takedown_defence": StatsRow("Takedown defence"),
    "submissions": _rate("Sub attempts per 15 min"),
    "control": StatsRow("Time in control"),
    "controlled": StatsRow("Time being controlled", better=-1),
}
GROUPS = {"Striking": STRIKING, "Where strikes land": TARGETS, "Grappling": GRAPPLING}
ROWS = STRIKING | TARGETS | GRAPPLING


@dataclass(frozen=True)
class Statistics:
    """ROWS over some of a fighter's bouts, and over every bout in their division."""

    rates: Mapping[str, Rate]
    fights: int
    division: Mapping[str, float]

    @cached_property
    def own(self) -> dict[str, float]:
        return {key: rate.value for key, rate in self.rates.items()}

    @property
    def counts(self) -> dict[str, dict[str, float]]:
        """For JSON."""
        return {key: {"count": rate.total, "of": rate.base} for key, rate in self.rates.items()}

    @property
    def minutes(self) -> float:
        return self.rates["strikes_landed"].base

    def count_text(self, key: str) -> str:
        """What a rate is made of: "31 of 50", or "412" or "12:40" where its group shares one base."""
        statistic, rate = STATISTICS[CAREER_RATES[key]], self.rates[key]
        if math.isnan(rate.value):
            return ""
        if statistic.base not in (MINUTES, LANDED):
            return f"{rate.total:,.0f} of {rate.base:,.0f}"
        return duration(rate.total) if key in ("control", "controlled") else f"{rate.total:,.0f}"


def statistics(snapshot: Snapshot, fighter: Fighter, window: str = "career") -> Statistics:
    book = snapshot.record_book
    bouts = latest_recorded(book, fighter.id, WINDOW_BOUTS[window])
    return Statistics(career_rates(book, bouts), len(bouts), _division_averages(snapshot)(fighter.division))


def full_bar(key: str, *fighters: Statistics) -> float:
    """The value that fills a bar of this statistic, with these fighters on it."""
    if not ROWS[key].open_ended:
        return 1
    values = [value for each in fighters for value in (each.own[key], each.division[key] / USUAL_PLACE)]
    return max((value for value in values if value > 0), default=1)


def unmeasured(snapshot: Snapshot, fighter_id: str) -> set[str]:
    """The style metrics for which the model has only the average, such as takedown success with no try."""
    measured = _measured_bases(snapshot)
    if fighter_id not in measured.index:
        return set(METRICS)
    bases = measured.loc[fighter_id].to_dict()
    return {key for key, metric in METRICS.items() if not bases[metric.base]}


@per_snapshot
def _measured_bases(snapshot: Snapshot) -> pd.DataFrame:
    """By fighter's id, whether they have any of what each metric is divided by."""
    bases = list({metric.base for metric in METRICS.values()})
    return tallies(snapshot.history).groupby("fighter_id")[bases].sum() > 0


@per_snapshot
def _division_averages(snapshot: Snapshot) -> Callable[[str], dict[str, float]]:
    book = snapshot.record_book

    @cache
    def averages(division: str) -> dict[str, float]:
        bouts = np.flatnonzero(book.bouts["division"] == division)
        return {key: rate.value for key, rate in career_rates(book, bouts).items()}

    return averages
