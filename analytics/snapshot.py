"""What `fit` gives. Using one needs neither scikit-learn nor SciPy."""

import warnings
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

import pandas as pd

from analytics.arguments import Day
from analytics.divisions import busiest_divisions, current_divisions
from analytics.errors import InvalidArgument
from analytics.forecast.forecaster import Builds, Forecaster
from analytics.forecast.outlook import Forecast
from analytics.forecast.past_forecasts import PastForecasts
from analytics.forecast.track_record import TrackRecord
from analytics.history import History
from analytics.matchup import USUAL_ROUNDS, Contestant, forecast_bout
from analytics.maths import Array
from analytics.names.roster import Fighter, Roster, build_roster
from analytics.rankings.model import Rankings
from analytics.records.book import RecordBook
from analytics.six_stat.model import SixStat
from analytics.stelor.ratings import Stelor
from analytics.styles.model import Styles
from analytics.tables import Tables
from analytics.xr.expected_rounds import ExpectedRounds
from analytics.xr.live import Totals
from analytics.xr.own_round import RoundStats, score_round


@dataclass(frozen=True, eq=False, kw_only=True)
class Snapshot:
    """A history with every model fitted to it. It never changes.

    Start with `forecast`, `tables` and `score_round`. The fields are the models themselves, which go by ids.
    """

    history: History
    xr: ExpectedRounds
    round_weights: Array  # The round model's, for a round that history doesn't have yet.
    stelor: Stelor
    rankings: Rankings
    styles: Styles
    six_stat: SixStat
    forecaster: Forecaster
    past_forecasts: PastForecasts
    track_record: TrackRecord | None  # The last few years' backtest; None if no bout in them had a winner.
    fictional: bool = False

    def __repr__(self) -> str:
        return f"<Snapshot of {len(self.history.bouts):,} bouts, up to {self.history.last_day}>"

    def forecast(
        self,
        first: Contestant,
        second: Contestant,
        *,
        rounds: int = USUAL_ROUNDS,
        on: Day | None = None,
        division: str | None = None,
        primes: bool | None = None,
        builds: Builds = (None, None),
    ) -> Forecast:
        """The chance of each way that a bout can end. Each fighter is a name, an id or a `Debutant`.

        `on` is the day of the bout, which must be after history's last. Without it, the two are taken as they
        stand on that last day, or in their primes if either has retired; `primes` overrules that.
        `division` defaults to their latest, and `builds` fills in what history lacks of their measurements.

        An unclear name raises UnclearName, and anything else that has no answer InvalidArgument.
        """
        return forecast_bout(
            self, first, second, rounds=rounds, on=on, division=division, primes=primes, builds=builds
        )

    def forecast_between_rounds(
        self, before: Forecast, completed: int, totals: Mapping[int, Totals] | None = None
    ) -> Forecast:
        """The forecast once round `completed` has reached its bell, from the one `before` the bout.

        `totals` has, by round, the two fighters' running totals at its end, named as in `history.STATS`. Any
        round or statistic may be missing, and rounds after `completed` are passed over.
        """
        models = self.past_forecasts.between_rounds
        return models[max(models)].update(before, completed, totals or {})

    def forecasts_at_the_time(self, fight_id: str) -> list[Forecast]:
        """A past bout's forecast before the bell, and then at each break that it outlived.

        Each knows only what was known then, the closing line included. The first has no `factors`.
        """
        return self.past_forecasts.of_bout(fight_id)

    @property
    def tables(self) -> Tables:
        """Bouts, rounds, ratings, styles and the rest, as DataFrames."""
        return Tables(self)

    def score_round(self, first: RoundStats, second: RoundStats) -> "pd.Series[float]":
        """The chance of each score, and `xr_first`, from two fighters' statistics for a whole round.

        They are named as in `history.STATS`. It averages over what those left out may have been.
        """
        return score_round(self.history, self.round_weights, first, second)

    def fighter(self, name: str) -> Fighter:
        """The one fighter whom a name or an id fits. If it fits nobody or several, UnclearName is raised.

        A name that is misspelt or cut short gives a warning, which says whom it was taken for.
        """
        if not isinstance(name, str):
            raise InvalidArgument(f"{name!r} is not a name or an id.")
        fighter = self.roster.find(name)
        if not self.roster.read(name).candidates[0].fit.exact:
            warnings.warn(f"“{name}” is taken to be {fighter.label}.", stacklevel=2)
        return fighter

    @cached_property
    def roster(self) -> Roster:
        """Every fighter, by id or by name."""
        return build_roster(self)

    @cached_property
    def record_book(self) -> RecordBook:
        return RecordBook(self.history, self.xr, self.styles, self.past_forecasts)

    @cached_property
    def divisions(self) -> "pd.Series[str]":
        """The division that each fighter is shown in, by id."""
        return current_divisions(self.stelor, self.main_divisions)

    @cached_property
    def main_divisions(self) -> "pd.Series[str]":
        """Where each fighter has had the most bouts, by id."""
        return busiest_divisions(self.xr)
