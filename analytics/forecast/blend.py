"""Blends the model's forecasts with betting lines. A line moves who wins, and its method prices move how."""

import numpy as np
from numpy.typing import NDArray

from analytics.forecast.columns import opposed
from analytics.forecast.constants import BlendConstants
from analytics.forecast.grid import win_chances
from analytics.maths import Array, logistic

LONGEST_SHOT = 0.001  # No line makes a bout certain.


def blend(
    grids: Array, lines: Array, method_prices: Array, debuts: NDArray[np.bool_], constants: BlendConstants
) -> Array:
    """The grids, with their bouts' lines taken in.

    A line is the first fighter's chance. Method prices are chances too, by sides and METHODS. Either is NaN
    where a bout has none. `debuts` marks the bouts that have a debutant.
    """
    blended, has_line = grids.copy(), ~np.isnan(lines)
    priced = has_line & ~np.isnan(method_prices).any(axis=(1, 2))
    blended[priced] = _with_method_prices(grids[priced], method_prices[priced], constants)
    blended[has_line] = _with_lines(blended[has_line], lines[has_line], debuts[has_line], constants)
    return blended


def blend_weights(debuts: NDArray[np.bool_], constants: BlendConstants) -> tuple[Array, Array]:
    """For each bout, the weight of the line's log odds and that of the model's."""
    return (
        np.where(debuts, constants.debut_line_weight, constants.line_weight),
        np.where(debuts, constants.debut_model_weight, constants.model_weight),
    )


def line_log_odds(lines: Array) -> Array:
    return np.asarray(np.log(np.maximum(lines, LONGEST_SHOT) / np.maximum(1 - lines, LONGEST_SHOT)))


def _with_lines(grids: Array, lines: Array, debuts: NDArray[np.bool_], constants: BlendConstants) -> Array:
    """Move each side's chance to win, and keep how they would."""
    own = win_chances(grids)
    line_weights, model_weights = blend_weights(debuts, constants)
    log_odds = line_weights * line_log_odds(lines) + model_weights * (np.log(own[:, 0]) - np.log(own[:, 1]))
    return np.asarray(grids * (logistic(opposed(log_odds)) / own)[:, :, None, None])


def _with_method_prices(grids: Array, prices: Array, constants: BlendConstants) -> Array:
    """Share each side's chance afresh among the methods. Within a method, the rounds keep their shares."""
    own = grids.sum(axis=3)
    mixed = own**constants.method_model_weight * prices**constants.method_price_weight
    mixed *= own.sum(axis=2, keepdims=True) / mixed.sum(axis=2, keepdims=True)
    return np.asarray(grids * (mixed / own)[..., None])
