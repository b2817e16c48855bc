"""Each fighter in their prime: as they were after the bout that left their STeloR rating at its peak."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from analytics.forecast.features import USUAL_AGE
from analytics.forecast.model import ForecastModel
from analytics.forecast.past_bouts import PastBouts
from analytics.maths import Array, Indices
from analytics.stelor.elo import LOG_ODDS_PER_POINT

USUAL_REST = 0.4  # In years, from one bout to the next.
# The log odds of a forecast of primes are these shares of the model's and of the peak ratings'. No real bout
# can test one, so they are a judgement. They sum to less than 1, as a peak is partly luck, and the model's is
# the smaller, as the statistics of two eras compare poorly.
MODEL_SHARE, RATING_SHARE = 0.25, 0.5


@dataclass(frozen=True)
class Primes:
    """A row for each fighter who has fought, in the order of their positions."""

    fighters: Indices
    years: Array  # The date of the bout, as `in_years` gives it.
    ratings: Array
    profiles: dict[str, NDArray[np.float32]]

    def row(self, fighter: int) -> int | None:
        row = int(np.searchsorted(self.fighters, fighter))
        return row if fighter in self.fighters[row : row + 1] else None

    def rating(self, fighter: int) -> float:
        """A debutant's is the average."""
        row = self.row(fighter)
        return 0.0 if row is None else float(self.ratings[row])


def model_for_primes(model: ForecastModel) -> ForecastModel:
    """The model with less say in who wins, and a weight for one more feature, `peak_rating`."""
    weights = {name: MODEL_SHARE * weight for name, weight in model.winner_weights.items()}
    return replace(model, winner_weights=weights | {"peak_rating": RATING_SHARE * LOG_ODDS_PER_POINT})


def find_primes(past: PastBouts, standing: pd.DataFrame) -> Primes:
    """`standing` is `Stelor.standing`, with a row for each position.

    A profile after a bout is the one on the morning of the next, or after a usual rest if there was none.
    """
    appearances = pd.DataFrame({"fighter": past.evidence.fighters.ravel()})  # Two for each bout.
    careers = appearances.index.to_series().groupby(appearances["fighter"])
    appearances["next"] = careers.shift(-1, fill_value=-1)
    at_peak = careers.cumcount() + 1 == standing["peak_bouts"].to_numpy()[appearances["fighter"]]
    peaks = appearances[at_peak].sort_values("fighter")

    fighters, following = np.asarray(peaks["fighter"]), np.asarray(peaks["next"])
    years = past.evidence.years.repeat(2)[peaks.index]
    rested = past.profiles.on(fighters, years + USUAL_REST)
    profiles = {
        name: np.where(following < 0, rested[name], column.ravel()[following])
        for name, column in past.going_in.items()
    }
    # Someone at their best is neither past it nor rusty, whenever that came.
    profiles["age"][:], profiles["activity"][:] = USUAL_AGE, np.median(past.going_in["activity"])
    ratings = standing["peak"].to_numpy(float)[fighters]
    return Primes(
        fighters, years, ratings, {name: column.astype(np.float32) for name, column in profiles.items()}
    )
