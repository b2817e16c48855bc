"""Running sums over each fighter's bouts, which fade with time."""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from analytics.maths import Array, Indices

DEBUTANT = -1  # The position of a fighter of whom nothing is known: a spare last row in every array.


def each_day(years: Array) -> Iterator[tuple[slice, float]]:
    """The rows of each day's bouts, and its date."""
    for start, stop in pairwise([*np.unique(years, return_index=True)[1], len(years)]):
        yield slice(start, stop), float(years[start])


class FadingSums:
    """For each of `size` fighters, a sum for each of `half_lives`. One with an infinite one never fades."""

    def __init__(self, size: int, half_lives: Array) -> None:
        self._half_lives = half_lives
        self._sums = np.zeros((size, len(half_lives)))
        self.last_added = np.zeros(size)  # The date of each fighter's latest bout, or 0.

    def on(self, fighters: Indices, now: float | Array) -> Array:
        """The sums along a new last axis, on one day or on one for each fighter."""
        idle_years = np.maximum(now - self.last_added[fighters], 0)
        return np.asarray(self._sums[fighters] * 0.5 ** (idle_years[..., None] / self._half_lives))

    def add(self, fighters: Indices, now: float, amounts: Array) -> None:
        self._sums[fighters] = self.on(fighters, now)
        self.last_added[fighters] = now
        np.add.at(self._sums, fighters, amounts)  # Unlike +=, it counts each bout of a one-night tournament.
