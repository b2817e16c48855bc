"""Each fighter at their best: after the win that left their form at its highest."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from analytics.forecast.past_bouts import PastBouts
from analytics.maths import Array, Indices

USUAL_REST = 0.4  # In years, from one bout to the next.


@dataclass(frozen=True)
class Primes:
    """A row for each fighter who has fought, in the order of their positions."""

    fighters: Indices
    years: Array  # The date of their latest bout by then, as `in_years` gives it.
    profiles: dict[str, NDArray[np.float32]]

    def row(self, fighter: int) -> int | None:
        row = int(np.searchsorted(self.fighters, fighter))
        return row if fighter in self.fighters[row : row + 1] else None


def find_primes(past: PastBouts) -> Primes:
    """Look at each fighter after each of their bouts: on the morning of the next, or rested from the last.

    Form alone decides. The whole model would put most primes in a fighter's youth, before anyone knew them.
    """
    evidence = past.evidence
    fighters, years = evidence.fighters.ravel(), evidence.years.repeat(2)
    following = pd.Series(np.arange(len(fighters))).groupby(fighters).shift(-1, fill_value=-1).to_numpy()
    rested = past.profiles.on(fighters, years + USUAL_REST)
    after = {
        name: np.where(following < 0, rested[name], column.ravel()[following])
        for name, column in past.going_in.items()
    }
    ranked = np.lexsort((after["form_margins"] + after["form_opposition"], evidence.won.ravel(), fighters))
    best = ranked[np.append(np.diff(fighters[ranked]) > 0, True)]
    profiles = {name: column[best].astype(np.float32) for name, column in after.items()}
    return Primes(fighters[best], years[best], profiles)
