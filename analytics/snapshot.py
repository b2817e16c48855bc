"""History and every fitted model, ready for look-ups. Using one needs neither scikit-learn nor SciPy."""

from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from analytics.divisions import busiest_divisions, current_divisions
from analytics.forecast.forecaster import Forecaster
from analytics.forecast.track_record import TrackRecord
from analytics.history import History
from analytics.maths import Array
from analytics.names.roster import Roster, build_roster
from analytics.rankings.model import Rankings
from analytics.records.book import RecordBook
from analytics.six_stat.model import SixStat
from analytics.stelor.ratings import Stelor
from analytics.styles.model import Styles
from analytics.xr.expected_rounds import ExpectedRounds


@dataclass(frozen=True, eq=False, kw_only=True)
class Snapshot:
    history: History
    xr: ExpectedRounds
    round_weights: Array  # The round model's, for a round that history doesn't have yet.
    stelor: Stelor
    rankings: Rankings
    styles: Styles
    six_stat: SixStat
    forecaster: Forecaster
    track_record: TrackRecord | None  # The last few years' backtest; None if no bout in them had a winner.
    fictional: bool = False

    @cached_property
    def roster(self) -> Roster:
        """Every fighter, by id or by name."""
        return build_roster(self)

    @cached_property
    def record_book(self) -> RecordBook:
        return RecordBook(self.history, self.xr)

    @cached_property
    def divisions(self) -> "pd.Series[str]":
        """The division that each fighter is shown in, by id."""
        return current_divisions(self.stelor, self.main_divisions)

    @cached_property
    def main_divisions(self) -> "pd.Series[str]":
        """Where each fighter has had the most bouts, by id."""
        return busiest_divisions(self.xr)
