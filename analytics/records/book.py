"""Answers a `Query`: every career's, fight's or round's figure, and the list of the best."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from analytics.forecast.past_forecasts import PastForecasts
from analytics.history import ROUND_SECONDS, History
from analytics.maths import Array, Indices
from analytics.records.frames import Columns, fighter_bouts, fighter_rounds
from analytics.records.query import Query, is_active
from analytics.records.statistics import RecordKind, Statistic
from analytics.styles.model import Styles
from analytics.xr.expected_rounds import ExpectedRounds


@dataclass(frozen=True)
class RecordList:
    """The top of a list, and one fighter's own best line in it.

    Both frames have place, name, value, fighter_id, and for a rate its count and base. A career adds the
    fights counted; a fight adds fight_id, opponent_id, opponent, event and date; a round adds round too.
    `own` is None if nothing of theirs was recorded, and has no place if they don't qualify.
    """

    rows: pd.DataFrame
    own: pd.DataFrame | None
    ranked: int  # How many careers, fights or rounds qualify.
    more_tied: int  # How many more share the last row's place.


class RecordBook:
    def __init__(
        self, history: History, xr: ExpectedRounds, styles: Styles, forecasts: PastForecasts
    ) -> None:
        self.history = history
        self.bouts = fighter_bouts(history, xr, styles)
        self.rounds = fighter_rounds(history, xr)
        self.last_day = history.last_day
        self._forecasts = forecasts

    @cached_property
    def breaks(self) -> Columns:
        """For each row of `self.bouts`: won, and the lowest chance at a break. Made when asked."""
        lowest = self._forecasts.lowest_at_a_break().reindex(self.history.bouts.index)
        return {"won": self.bouts["won"].to_numpy(), "lowest_chance": lowest.to_numpy().ravel()}

    def top(self, query: Query, length: int = 10, fighter_id: str | None = None) -> RecordList:
        """Ties share a place. Among them, the better evidence comes first, and then the earlier fight."""
        figures = self.figures(query)
        value, ranks = figures["value"].to_numpy(), figures["qualifies"].to_numpy()
        if not query.lowest_first:
            ranks = ranks & (value != 0)  # Nobody has "the most" with none.
        listed = ranks & (figures["bout"].to_numpy() % 2 == 0) if query.statistic.shared else ranks
        # Rounded, so that equal rates tie in whatever order they were added up.
        score = np.round(value if query.lowest_first else -value, 9)
        scores = np.sort(score[listed])
        # A rate or the fewest says more over a longer time, and a total over a shorter one.
        evidence = figures["base" if query.statistic.base else "fights"].to_numpy()
        tie_break = -evidence if query.statistic.base or query.fewest else evidence

        def best_first(chosen: np.ndarray) -> Indices:
            rows = np.flatnonzero(chosen)
            return rows[np.lexsort((tie_break[rows], score[rows], ~ranks[rows]))]

        def table(rows: Indices) -> pd.DataFrame:
            places = pd.arrays.IntegerArray(np.searchsorted(scores, score[rows]) + 1, mask=~ranks[rows])
            return self._describe(query, figures.iloc[rows], places)

        best = best_first(listed & (score <= scores[:length].max(initial=-np.inf)))
        theirs = best_first(figures["fighter"].to_numpy() == self.number_of(fighter_id))
        own = table(theirs[:1]) if len(theirs) else None
        return RecordList(table(best[:length]), own, len(scores), len(best[length:]))

    def figures(self, query: Query) -> pd.DataFrame:
        """A row for each career, fight or round that has a figure.

        fighter and bout (rows of `history.fighters` and `self.bouts`), round, fights, count, base, value,
        and whether it `qualifies` to be ranked.
        """
        statistic = query.statistic
        rows = {"career": self._careers, "fight": self._fights, "round": self._rounds}[query.per](query)
        fights_needed = query.min_fights(self.last_day)
        rows["value"] = rows["count"]
        rows["qualifies"] = rows["qualifies"] & (rows["fights"] >= fights_needed)
        if statistic.base:
            base = np.round(rows["base"], 9)
            rows["value"] = statistic.rate(rows["count"], base)
            rows["qualifies"] &= base >= fights_needed * statistic.base.minimum
        return pd.DataFrame(rows, copy=False)

    def _rounds(self, query: Query) -> Columns:
        count, base = query.statistic.read(self.rounds)
        seconds = self.rounds["seconds"]
        count[seconds > ROUND_SECONDS] = np.nan  # Some early rounds ran for half an hour.
        bout = self.rounds["bout"]
        return self._known(query, bout, seconds == ROUND_SECONDS, count, base, round=self.rounds["round"])

    def _fights(self, query: Query) -> Columns:
        full = self.bouts["decision"].to_numpy()
        return self._known(query, np.arange(len(self.bouts)), full, *self.by_bout(query.statistic))

    def _known(
        self, query: Query, bout: Indices, full: np.ndarray, count: Array, base: Array, **others: np.ndarray
    ) -> Columns:
        """The fights or rounds that pass the filters and have a count. `full` ones ran their length."""
        columns = {
            "fighter": self.bouts["fighter"].to_numpy()[bout],
            "bout": bout,
            "fights": np.ones(len(bout), int),
            "count": count,
            "base": base,
            # Otherwise quick finishes would hold every record for the fewest.
            "qualifies": full if query.fewest else np.ones(len(bout), bool),
            **others,
        }
        known = query.keeps(self.bouts)[bout] & ~np.isnan(count)
        return {name: column[known] for name, column in columns.items()}

    def _careers(self, query: Query) -> Columns:
        rows, kind = self._fights(query), query.statistic.kind
        fights = np.bincount(rows["fighter"])
        fighter = np.flatnonzero(fights)
        qualifies = np.ones(len(fighter), bool)
        if kind is RecordKind.CURRENT_STREAK:
            qualifies = np.isin(fighter, self.bouts["fighter"][is_active(self.bouts, query)])
        return {
            "fighter": fighter,
            "fights": fights[fighter],
            "count": _career_totals(kind, rows["fighter"], rows["count"])[fighter],
            "base": np.bincount(rows["fighter"], rows["base"])[fighter],
            "qualifies": qualifies,
        }

    def by_bout(self, statistic: Statistic) -> tuple[Array, Array]:
        """The count and the base for each row of `self.bouts`. The count is NaN if any of it is unknown."""
        if statistic.source == "bouts":
            return statistic.read(self.bouts)
        if statistic.source == "breaks":
            return statistic.read(self.breaks)
        bout, size = self.rounds["bout"], len(self.bouts)
        whole = np.bincount(bout, minlength=size) == self.bouts["end_round"].to_numpy()
        count, base = (np.bincount(bout, each, size).astype(float) for each in statistic.read(self.rounds))
        return np.where(whole, count, np.nan), base

    def rows_of(self, fighter_id: str | None) -> Indices:
        """A fighter's rows of `self.bouts`, oldest first."""
        return np.flatnonzero(self.bouts["fighter"].to_numpy() == self.number_of(fighter_id))

    def number_of(self, fighter_id: str | None) -> int:
        """A fighter's row of `history.fighters`, or -1."""
        ids: Any = self.history.fighters.index
        return int(ids.get_loc(fighter_id)) if fighter_id in ids else -1

    def _describe(self, query: Query, figures: pd.DataFrame, places: pd.arrays.IntegerArray) -> pd.DataFrame:
        """Rows of `figures`, with names in place of positions."""
        names, statistic = self.history.fighters["name"], query.statistic
        whole_numbers = statistic.unit in ("count", "seconds") and not statistic.base
        fighter = figures["fighter"].to_numpy()
        columns = {
            "place": places,
            "name": names.array[fighter],
            "value": figures["value"].to_numpy(int if whole_numbers else float),
            "fighter_id": names.index.array[fighter],
        }
        if statistic.base:
            columns |= {name: figures[name].to_numpy() for name in ("count", "base")}
        if query.per == "career":
            return pd.DataFrame(columns | {"fights": figures["fights"].to_numpy()})
        bout = figures["bout"].to_numpy()
        columns |= {name: self.bouts[name].array[bout] for name in ("fight_id", "date", "opponent_id")}
        columns["opponent"] = names.array[self.bouts["fighter"].to_numpy()[bout ^ 1]]
        columns["event"] = self.history.bouts["event"].array[bout // 2]
        if query.per == "round":
            columns["round"] = figures["round"].to_numpy()
        return pd.DataFrame(columns)


def _career_totals(kind: RecordKind, fighter: Indices, count: Array) -> Array:
    """By row of `history.fighters`, from bouts in the order fought."""
    if kind not in (RecordKind.LONGEST_STREAK, RecordKind.CURRENT_STREAK):
        return np.bincount(fighter, count).astype(float)
    size = fighter.max(initial=-1) + 1
    current, longest = [0] * size, [0] * size
    for each, held in zip(fighter.tolist(), count.tolist(), strict=True):
        current[each] = current[each] + 1 if held else 0
        if current[each] > longest[each]:
            longest[each] = current[each]
    return np.array(longest if kind is RecordKind.LONGEST_STREAK else current, float)
