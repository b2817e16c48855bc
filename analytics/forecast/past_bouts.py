"""History gone through in order, noting what was known on the morning of each bout."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from analytics.forecast.columns import Columns
from analytics.forecast.constants import Constants, WinnerConstants
from analytics.forecast.evidence import Evidence
from analytics.forecast.features import TRAIT_PAIRS, Pairings, pair
from analytics.forecast.model import differences
from analytics.forecast.profiles import FighterProfiles
from analytics.history import History
from analytics.maths import Array, logit


@dataclass(frozen=True)
class PastBouts:
    """A row for each bout of a history."""

    evidence: Evidence  # What happened.
    going_in: Columns  # Both fighters' profiles that morning.
    pairings: Pairings  # The model's inputs, made from those.
    profiles: FighterProfiles  # As they stand after the last bout.

    @property
    def debuts(self) -> NDArray[np.bool_]:
        """The bouts that had a debutant."""
        return np.asarray((self.going_in["bouts"] == 0).any(axis=1))


def past_bouts(history: History, evidence: Evidence, constants: Constants) -> PastBouts:
    profiles = FighterProfiles(history.fighters, constants.profile)

    def pairings_of(going_in: Columns) -> Pairings:
        return pair(going_in, evidence.weight_class, evidence.scheduled_rounds, constants.profile)

    # A line's margin is what it says beyond the other features, so they have to be worked out first.
    going_in = profiles.enter_bouts(evidence)
    expected = _expected_lines(evidence, pairings_of(going_in).features, constants.winner)
    going_in |= profiles.enter_lines(evidence, logit(evidence.lines) - expected)
    return PastBouts(evidence, going_in, pairings_of(going_in), profiles)


def winner_penalties(features: Columns, constants: WinnerConstants) -> dict[str, float]:
    """The ridge penalty on each feature."""
    penalties = {
        **dict.fromkeys(("age", "form", "market"), constants.main_penalty),
        **dict.fromkeys(TRAIT_PAIRS, constants.style_penalty),
    }
    return {name: penalties.get(name, constants.other_penalty) for name in features}


def _expected_lines(evidence: Evidence, features: Columns, constants: WinnerConstants) -> Array:
    """The log odds that the statistics alone would have the market set, by a ridge fit to earlier years.

    What a line says beyond that is what the market knew and history doesn't, such as a career elsewhere.
    """
    inputs, lines = differences(features), logit(evidence.lines)
    penalties = np.array(list(winner_penalties(features, constants).values()))
    priced, years = ~np.isnan(lines), evidence.years.astype(int)
    expected = np.zeros(len(inputs))
    # The normal equations of the years so far, to which each year is added once it has been predicted.
    input_products, line_products = np.zeros((len(features), len(features))), np.zeros(len(features))
    count = 0
    for year in np.unique(years[priced]):
        rows = priced & (years == year)
        if count:
            mean_squares = input_products.diagonal() / count + 1e-9  # Scaling by these standardises them.
            weights = np.linalg.solve(input_products + np.diag(penalties * mean_squares), line_products)
            expected[rows] = inputs[rows] @ weights
        input_products += inputs[rows].T @ inputs[rows]
        line_products += inputs[rows].T @ lines[rows]
        count += rows.sum()
    return expected
