"""The five scores, how they add up, and what time does to them."""

from dataclasses import dataclass, field
from itertools import chain

import numpy as np
from numpy.typing import ArrayLike

from analytics.maths import Array
from analytics.stelor.elo import Rating

SCORES = ("rounds", "ko_power", "chin", "sub_threat", "sub_defence")
FINISH_SCORES = SCORES[1:]
OVERALL = "overall"
RATED = (*SCORES, OVERALL)
FIGURES = (*RATED, *(f"{score}_sd" for score in RATED))
LABELS = {
    OVERALL: "Overall",
    "rounds": "Rounds won",
    "ko_power": "KO power",
    "chin": "Chin",
    "sub_threat": "Submission threat",
    "sub_defence": "Submission defence",
}
KINDS = ("striker", "grappler")
PAIRINGS = tuple((own, other) for own in KINDS for other in KINDS)

# These were chosen on bouts before 2022.
NEWCOMER_SD = 150.0
DRIFT_PER_YEAR = 0.15  # The share of a newcomer's variance that a year adds.
GRACE_DAYS = 180
FADE_HALF_LIFE_DAYS = 5 * 365
# What a point of each of SCORES adds to the chance of winning a bout. Finishes already count as rounds won.
OVERALL_WEIGHTS = (1.0, 0.15, 0.2, 0.1, 0.05)


@dataclass(slots=True)
class RunningRatings:
    """One fighter's running ratings. Each finish score is the sum of its four context scores."""

    day: int
    ratings: list[Rating] = field(default_factory=lambda: [Rating(0.0, NEWCOMER_SD**2) for _ in SCORES])
    contexts: list[list[float]] = field(default_factory=lambda: [[0.0] * len(PAIRINGS) for _ in SCORES])

    def rest(self, day: int) -> None:
        """Wait until `day`: the ratings grow less certain, and past the grace, less impressive.

        Only scores above the average fade. No one mends a weak chin by staying at home.
        """
        idle, self.day = max(day - self.day, 0), day
        kept = 0.5 ** (max(idle - GRACE_DAYS, 0) / FADE_HALF_LIFE_DAYS)
        drift = NEWCOMER_SD**2 * DRIFT_PER_YEAR * idle / 365
        for rating, parts in zip(self.ratings, self.contexts, strict=True):
            rating.variance = min(rating.variance + drift, NEWCOMER_SD**2)
            if kept < 1 and rating.points > 0:
                rating.points *= kept
                parts[:] = [part * kept for part in parts]

    def on(self, day: int) -> "RunningRatings":
        """A copy that has rested until `day`."""
        ratings = [Rating(rating.points, rating.variance) for rating in self.ratings]
        copy = RunningRatings(self.day, ratings, [list(parts) for parts in self.contexts])
        copy.rest(day)
        return copy

    def as_row(self) -> list[float]:
        """All its numbers. Kept as objects, every fighter's would take eight times the memory."""
        return [self.day, *self.state(), *chain.from_iterable(self.contexts)]

    @classmethod
    def of_row(cls, row: Array) -> "RunningRatings":
        """The reverse of `as_row`."""
        day, points, variances, contexts = np.split(row, np.cumsum([1, len(SCORES), len(SCORES)]))
        ratings = list(map(Rating, points.tolist(), variances.tolist()))
        return cls(int(day[0]), ratings, contexts.reshape(len(SCORES), len(PAIRINGS)).tolist())

    def state(self) -> list[float]:
        """The five scores, then their variances."""
        return [rating.points for rating in self.ratings] + [rating.variance for rating in self.ratings]


def figures(states: ArrayLike) -> Array:
    """FIGURES for each of some `RunningRatings.state`s."""
    points, variances = np.hsplit(np.reshape(states, (-1, 2 * len(SCORES))), 2)
    weights = np.array(OVERALL_WEIGHTS)
    sds = np.sqrt(np.column_stack([variances, (variances * weights**2).sum(axis=1)]))
    return np.column_stack([points, (points * weights).sum(axis=1), sds])
