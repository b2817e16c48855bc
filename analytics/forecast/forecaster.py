"""The live forecast, for any two fighters on any day."""

from dataclasses import dataclass
from datetime import date

import numpy as np

from analytics.errors import InvalidArgument
from analytics.forecast.columns import Columns
from analytics.forecast.evidence import weight_class
from analytics.forecast.features import pair
from analytics.forecast.grid import chances_in
from analytics.forecast.model import ForecastModel
from analytics.forecast.outlook import Forecast
from analytics.forecast.primes import Primes, model_for_primes
from analytics.forecast.profiles import Build, FighterProfiles
from analytics.forecast.reasons import explain
from analytics.forecast.sums import DEBUTANT
from analytics.history import LONGEST_BOUT, POUNDS
from analytics.maths import Array, day_in_years, day_of

# Evidence is thin below either. The minutes fade with time, so a long absence makes it thin again.
ENOUGH_BOUTS = 3
ENOUGH_RECENT_MINUTES = 8.0
RETIRED_AFTER_YEARS = 2.0
WEIGHT_CLASSES = np.unique(list(POUNDS.values()))
SIZE_GAP_CLASSES = 2

Builds = tuple[Build | None, Build | None]


@dataclass(frozen=True)
class Forecaster:
    """Forecasts bouts. A fighter is an id, or None for a debutant. Any other id raises a LookupError."""

    positions: dict[str, int]  # Each fighter's place in `profiles`.
    profiles: FighterProfiles
    model: ForecastModel
    primes: Primes
    listed_pounds: Array  # By position. Never an input: it only sizes up those who have no weight class.

    def forecast(
        self,
        first_id: str | None,
        second_id: str | None,
        day: date,
        rounds: int = 3,
        division: str | None = None,
        builds: Builds = (None, None),
        *,
        primes: bool = False,
    ) -> Forecast:
        """Forecast one bout, without its line: `Forecast.with_market` adds that.

        The division defaults to the fighters' latest. `builds` fills in only what history doesn't know.
        With `primes`, each fighter who has fought is taken at their best, and not as they are on `day`,
        and who wins is decided as `primes.py` describes.
        """
        if rounds not in range(1, LONGEST_BOUT + 1):
            raise InvalidArgument(f"A bout has 1 to {LONGEST_BOUT} rounds, not {rounds}.")
        profiles = self._profiles(first_id, second_id, day_in_years(day), primes=primes)
        for side, build in enumerate(builds):
            for name, value in (build.on(day) if build else {}).items():
                if np.isnan(profiles[name][0, side]):
                    profiles[name][0, side] = value
        pairing = pair(
            profiles, np.array([weight_class(division)]), np.array([rounds]), self.profiles.constants
        )
        bouts, minutes = profiles["bouts"][0], profiles["recent_minutes"][0]
        thin = (bouts < ENOUGH_BOUTS) | (minutes < ENOUGH_RECENT_MINUTES)
        model, fighters = self.model, (self._position(first_id), self._position(second_id))
        if primes and any(self.primes.row(each) is not None for each in fighters):
            model = model_for_primes(model)
            pairing.features["peak_rating"] = np.array([[self.primes.rating(each) for each in fighters]])
        return Forecast(
            chances=chances_in(model.grids(pairing)[0], rounds),
            rounds=rounds,
            reasons=explain(model.winner_weights, pairing.features, profiles),
            bouts=(int(bouts[0]), int(bouts[1])),
            thin=tuple(side for side in (0, 1) if thin[side]),
        )

    def id_or_debutant(self, fighter_id: str | None) -> str | None:
        """For a fighter who is known to be real, such as one on a card: None if history lacks them."""
        return fighter_id if fighter_id in self.positions else None

    def prime(self, fighter_id: str | None) -> date | None:
        """The day of the bout after which a fighter's rating peaked. None for a debutant."""
        row = self.primes.row(self._position(fighter_id))
        return None if row is None else day_of(self.primes.years[row])

    def retired(self, fighter_id: str | None) -> bool:
        """Whether a fighter's last bout is years before history's last. Stale history retires no one."""
        last_fought = self.profiles.last_fought
        return bool(0 < last_fought[self._position(fighter_id)] < last_fought.max() - RETIRED_AFTER_YEARS)

    def primes_by_default(self, first_id: str | None, second_id: str | None) -> bool:
        """Whether an unbooked pairing is taken in their primes unless asked otherwise."""
        return self.retired(first_id) or self.retired(second_id)

    def size_gap(
        self,
        first_id: str | None,
        second_id: str | None,
        divisions: tuple[str | None, str | None] = (None, None),
        *,
        primes: bool = False,
    ) -> bool:
        """Whether the two could meet only pound for pound: a man and a woman, or weight classes apart.

        Each can make their latest weight class, or with `primes` the one of their prime, and also that of
        their own division in `divisions`. So one visit to another class opens no gap.
        """
        profiles = self._profiles(first_id, second_id, 0.0, primes=primes)
        listed = self.listed_pounds[[self._position(first_id), self._position(second_id)]]
        latest = np.where(np.isnan(profiles["pounds"][0]), listed, profiles["pounds"][0])
        if np.isnan(latest).any():
            return False
        first, second = (
            {_nearest_class(pounds), _nearest_class(POUNDS.get(division or "", pounds))}
            for pounds, division in zip(latest, divisions, strict=True)
        )
        classes_apart = min(abs(one - other) for one in first for other in second)
        return bool(profiles["women"].sum() == 1 or classes_apart >= SIZE_GAP_CLASSES)

    def _position(self, fighter_id: str | None) -> int:
        if fighter_id is None:
            return DEBUTANT
        if fighter_id not in self.positions:
            raise LookupError(f"No fighter has the id {fighter_id!r}. For a debutant, give None.")
        return self.positions[fighter_id]

    def _profiles(self, first_id: str | None, second_id: str | None, now: float, *, primes: bool) -> Columns:
        """The two profiles, as columns of one bout."""
        fighters = [self._position(first_id), self._position(second_id)]
        profiles = self.profiles.on(np.array([fighters]), now)
        for side, fighter in enumerate(fighters):
            if primes and (row := self.primes.row(fighter)) is not None:
                for name, column in profiles.items():
                    column[0, side] = self.primes.profiles[name][row]
        return profiles


def _nearest_class(pounds: float) -> int:
    return int(np.abs(WEIGHT_CLASSES - pounds).argmin())
