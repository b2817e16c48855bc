"""The joint distribution: P(winner) from a logistic regression, times P(method, round | winner).

The second part goes round by round. Each round ends in the winner's knockout, the winner's submission or the
bell, by a multinomial logistic regression; a bout that hears every bell goes to a decision.
"""

from dataclasses import dataclass

import numpy as np

from analytics.forecast.columns import Columns, opposed, stacked
from analytics.forecast.features import Pairings
from analytics.forecast.grid import DECISION, ROUND_NUMBERS
from analytics.maths import Array, logistic, softmax

BELL = DECISION  # Among the ways that a round can end, the bell takes a decision's place.


@dataclass(frozen=True)
class ForecastModel:
    winner_weights: dict[str, float]  # For each of `Pairings.features`.
    ending_weights: dict[str, Array]  # For each of `ending_inputs`, a weight for each of METHODS.
    ending_intercepts: Array  # METHODS by rounds.

    def grids(self, pairings: Pairings) -> Array:
        log_odds = winner_log_odds(self.winner_weights, pairings)
        round_endings = self._round_endings(ending_inputs(pairings, log_odds))

        reached = np.ones_like(round_endings[:, :, BELL])
        reached[:, :, 1:] = round_endings[:, :, BELL, :-1].cumprod(axis=2)
        last_round = pairings.rounds[:, None, None]
        reached *= last_round >= ROUND_NUMBERS
        given_the_winner = reached[:, :, None] * round_endings
        given_the_winner[:, :, DECISION] *= last_round == ROUND_NUMBERS
        return np.asarray(logistic(opposed(log_odds))[:, :, None, None] * given_the_winner)

    def _round_endings(self, inputs: Columns) -> Array:
        """Bouts by winning side by METHODS by round: how that round would end, if it were reached."""
        weights = np.array([self.ending_weights[name] for name in inputs])
        # Plain sums, unlike a matrix product, round alike for both sides, so a swap mirrors to the last bit.
        scores = (stacked(inputs.values())[..., None] * weights).sum(axis=2)
        return softmax(scores[..., None] + self.ending_intercepts, axis=2)


def differences(features: Columns) -> Array:
    """Bouts by features: the first fighter's less the second's."""
    return stacked(column[:, 0] - column[:, 1] for column in features.values())


def winner_log_odds(weights: dict[str, float], pairings: Pairings) -> Array:
    """The log odds that each bout's first fighter wins."""
    in_order = [weights[name] for name in pairings.features]
    return np.asarray((differences(pairings.features) * in_order).sum(axis=1))


def ending_inputs(pairings: Pairings, log_odds: Array) -> Columns:
    """A heavy favourite wins in other ways than an underdog does, so the winner's odds are an input too."""
    return pairings.ending_features | {"winner_log_odds": opposed(log_odds)}
