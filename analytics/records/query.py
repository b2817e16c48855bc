"""A question for the record book, and the table of filters that narrow it."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import date, timedelta
from numbers import Integral
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from analytics.errors import InvalidArgument
from analytics.history import CATCHWEIGHT, DIVISIONS, OPEN_WEIGHT
from analytics.records.statistics import STATISTICS, RecordKind, Statistic
from analytics.stelor.ratings import ACTIVE_DAYS

MEN, WOMEN = "Men", "Women"
DIVISION_FILTERS = (*DIVISIONS, MEN, WOMEN, CATCHWEIGHT, OPEN_WEIGHT)  # Buttons hold places in it.
MIN_FIGHTS = 5
MIN_FIGHTS_A_YEAR = 2  # For a span of years too short for MIN_FIGHTS.


@dataclass(frozen=True)
class Query:
    """One of STATISTICS, for one of PERS (by default its usual one), and then a field for each of FILTERS."""

    stat: str
    per: str = ""
    fewest: bool = False
    division: str | None = None
    since: int | None = None
    until: int | None = None
    title_fights: bool = False
    active: bool = False
    on: date | None = None

    def __post_init__(self) -> None:
        if self.stat not in STATISTICS:
            raise InvalidArgument(f"There is no statistic “{self.stat}”.")
        statistic = self.statistic
        object.__setattr__(self, "per", self.per or statistic.pers[0])
        if self.per not in statistic.pers:
            kept = " or a ".join(statistic.pers)
            raise InvalidArgument(
                f"The record for {statistic.label} is kept for a {kept}, not for a {self.per}."
            )
        if self.fewest and not statistic.reversible:
            raise InvalidArgument(f"The record for {statistic.label} has no “fewest”.")
        if self.division not in (None, *DIVISION_FILTERS):
            choices = ", ".join(DIVISION_FILTERS)
            raise InvalidArgument(f"“{self.division}” is not a division. Choose from {choices}.")
        if not all(isinstance(year, Integral | None) for year in (self.since, self.until)):
            raise InvalidArgument("since and until are years, such as 2020. For a date, use on.")
        if self.since and self.until and self.since > self.until:
            raise InvalidArgument(f"The years run backwards, from {self.since} to {self.until}.")

    @property
    def statistic(self) -> Statistic:
        return STATISTICS[self.stat]

    @property
    def lowest_first(self) -> bool:
        return self.fewest or self.statistic.lowest_first

    @property
    def title(self) -> str:
        """Such as "Most takedowns in a fight"."""
        statistic = self.statistic
        if statistic.kind is RecordKind.FEAT:
            return statistic.label.capitalize()
        if not statistic.reversible:
            return f"Longest {statistic.label}"
        if statistic.unit == "seconds":
            orders = ("Longest", "Shortest") if statistic.base else ("Most", "Least")
        else:
            orders = ("Highest", "Lowest") if statistic.unit == "share" else ("Most", "Fewest")
        within = "" if self.per == "career" else f" in a {self.per}"
        return f"{orders[self.fewest]} {statistic.label}{within}"

    @property
    def scope(self) -> list[str]:
        """The filters in use, in words."""
        return list(dict.fromkeys(each.words(self) for name, each in FILTERS.items() if getattr(self, name)))

    def min_fights(self, last_day: date) -> int:
        """The fights that a career needs to be ranked. Only a rate, or the fewest, needs several."""
        if self.per != "career" or not (self.fewest or self.statistic.base):
            return 1
        if not self.since:
            return MIN_FIGHTS
        last_year = min(self.until or last_day.year, (self.on or last_day).year)
        return min(MIN_FIGHTS, MIN_FIGHTS_A_YEAR * max(last_year - self.since + 1, 1))

    def keeps(self, bouts: pd.DataFrame) -> np.ndarray:
        """Which rows of `fighter_bouts` pass every filter."""
        kept = np.ones(len(bouts), bool)
        for name, each in FILTERS.items():
            if getattr(self, name):
                kept &= np.asarray(each.keeps(bouts, self))
        return kept


def is_active(bouts: pd.DataFrame, query: Query) -> np.ndarray:
    """Whether each row's fighter had fought lately, in any division, on the day that is asked about."""
    day = min(pd.Timestamp(query.on or date.max), bouts["date"].iloc[-1])
    lately = bouts["date"].between(day - timedelta(ACTIVE_DAYS), day)
    return np.isin(bouts["fighter"], bouts["fighter"][lately])


def _in_division(bouts: pd.DataFrame, query: Query) -> Any:
    """A catchweight is among the women's bouts if either fighter has had one in a women's division."""
    if query.division not in (MEN, WOMEN):
        return bouts["division"] == query.division
    women = bouts["fighter"][bouts["division"].str.startswith(WOMEN)]
    is_womens_bout = np.isin(bouts["fighter"], women).reshape(-1, 2).any(axis=1).repeat(2)
    return is_womens_bout == (query.division == WOMEN)


def _years(query: Query) -> str:
    if query.since and query.until:
        return str(query.since) if query.since == query.until else f"{query.since}–{query.until}"
    return f"since {query.since}" if query.since else f"up to {query.until}"


class Filter(NamedTuple):
    keeps: Callable[[Any, Query], Any]  # Of `fighter_bouts`.
    words: Callable[[Any], str]


FILTERS = {
    "division": Filter(_in_division, lambda q: q.division),
    "title_fights": Filter(lambda b, q: b.title, lambda q: "title fights"),
    "active": Filter(is_active, lambda q: "active fighters"),
    "since": Filter(lambda b, q: b.date.dt.year >= q.since, _years),
    "until": Filter(lambda b, q: b.date.dt.year <= q.until, _years),
    "on": Filter(lambda b, q: b.date <= np.datetime64(q.on), lambda q: f"as of {q.on.day} {q.on:%b %Y}"),
}
