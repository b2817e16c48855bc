"""Blends the model's forecasts with betting lines. A line moves who wins, and its method prices move how."""

import numpy as np

from analytics.forecast.columns import opposed
from analytics.forecast.constants import BlendConstants
from analytics.forecast.grid import win_chances
from analytics.maths import Array, logistic

LONGEST_SHOT = 0.001  # No line makes a bout certain.


def line_log_odds(lines: Array) -> Array:
    return np.asarray(np.log(np.maximum(lines, LONGEST_SHOT) / np.maximum(1 - lines, LONGEST_SHOT)))


def with_lines(grids: Array, lines: Array, constants: BlendConstants) -> Array:
    """Move each side's chance to win, and keep how they would. A line is the first fighter's chance."""
    own = win_chances(grids)
    own_log_odds = np.log(own[:, 0]) - np.log(own[:, 1])
    log_odds = constants.line_weight * line_log_odds(lines) + constants.model_weight * own_log_odds
    return np.asarray(grids * (logistic(opposed(log_odds)) / own)[:, :, None, None])


def with_method_prices(grids: Array, prices: Array, constants: BlendConstants) -> Array:
    """Share each side's chance afresh among the methods. Within a method, the rounds keep their shares.

    `prices` are chances, by bouts, sides and METHODS.
    """
    own = grids.sum(axis=3)
    mixed = own**constants.method_model_weight * prices**constants.method_price_weight
    mixed *= own.sum(axis=2, keepdims=True) / mixed.sum(axis=2, keepdims=True)
    return np.asarray(grids * (mixed / own)[..., None])
