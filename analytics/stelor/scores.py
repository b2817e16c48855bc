"""The five scores, how they add up, and what time does to them."""

import math
from dataclasses import dataclass, field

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
FADE_HALF_LIFE_DAYS = 3 * 365
# What a point of each of SCORES adds to the chance of winning a bout. Finishes already count as rounds won.
OVERALL_WEIGHTS = (1.0, 0.15, 0.2, 0.1, 0.05)


@dataclass(slots=True)
class Ledger:
    """One fighter's running ratings. Each finish score is the sum of its four context scores."""

    day: int
    ratings: list[Rating] = field(default_factory=lambda: [Rating(0.0, NEWCOMER_SD**2) for _ in SCORES])
    contexts: list[list[float]] = field(default_factory=lambda: [[0.0] * len(PAIRINGS) for _ in SCORES])

    def on(self, day: int) -> "Ledger":
        """The ledger after resting until `day`: less certain, and past the grace, less impressive.

        Only scores above the average fade. No one mends a weak chin by staying at home.
        """
        idle = max(day - self.day, 0)
        kept = 0.5 ** (max(idle - GRACE_DAYS, 0) / FADE_HALF_LIFE_DAYS)
        drift = NEWCOMER_SD**2 * DRIFT_PER_YEAR * idle / 365
        ratings, contexts = [], []
        for rating, parts in zip(self.ratings, self.contexts, strict=True):
            fade = kept if rating.points > 0 else 1.0
            ratings.append(Rating(rating.points * fade, min(rating.variance + drift, NEWCOMER_SD**2)))
            contexts.append([part * fade for part in parts])
        return Ledger(day, ratings, contexts)

    def overall(self) -> tuple[float, float]:
        """The overall rating and its standard deviation."""
        weighted = list(zip(OVERALL_WEIGHTS, self.ratings, strict=True))
        variance = sum(weight**2 * rating.variance for weight, rating in weighted)
        return sum(weight * rating.points for weight, rating in weighted), math.sqrt(variance)

    def figures(self) -> list[float]:
        """The values of FIGURES."""
        overall, overall_sd = self.overall()
        sds = [math.sqrt(rating.variance) for rating in self.ratings]
        return [*(rating.points for rating in self.ratings), overall, *sds, overall_sd]
