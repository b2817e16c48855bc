"""Ridge logistic regression.

scikit-learn's has no targets between 0 and 1, no penalty for each input and no offsets, which the forecast
needs, so the loss is written out here and SciPy minimises it.
"""

import numpy as np
from scipy.linalg import cholesky, solve_triangular
from scipy.optimize import minimize

from analytics.maths import Array, softmax

TOLERANCE = 1e-4  # In standard errors of the weights.
ROWS_AT_A_TIME = 2000


def spreads_of(inputs: Array) -> Array:
    """Each column's root mean square, or 1 if it is all zeros."""
    spreads = np.sqrt(np.einsum("ri,ri->i", inputs, inputs) / max(len(inputs), 1))
    return np.where(spreads < 1e-9, 1, spreads)


def fit_winner(
    differences: Array,
    first_won: Array,
    penalty: float | Array = 1.0,
    row_weights: Array | None = None,
    offsets: Array | None = None,
) -> Array:
    """Weights w for P(first wins) = logistic(w.differences + offsets). `first_won` may lie between 0 and 1.

    There is no intercept, so name order can teach nothing. The ridge penalty, one for all inputs or one
    for each, is on standardised inputs.
    """
    nothing = np.zeros(len(differences))
    first, second = fit_multinomial(
        differences,
        outcomes=np.array([first_won, 1 - first_won]),
        penalties=2 * penalty * spreads_of(differences) ** 2,  # Twice, as each outcome gets half of w.
        row_weights=np.ones(len(differences)) if row_weights is None else row_weights,
        offsets=np.array([nothing if offsets is None else offsets, nothing]),
    )
    return np.asarray(first - second)


def fit_multinomial(
    inputs: Array, outcomes: Array, penalties: Array, row_weights: Array, offsets: Array
) -> Array:
    """Weights, by outcomes and inputs, for P(outcome) = softmax(weights.inputs + offsets).

    `inputs` is rows by inputs. `outcomes` is outcomes by rows, with shares that sum to 1 in each row, and so
    is `offsets`, unless it is the same for every row. Each weight costs its input's penalty times its square,
    halved.
    """
    shape = len(outcomes), inputs.shape[1]
    if not len(inputs):
        return np.zeros(shape)

    # Searching in coordinates where the loss is nearly round takes a handful of steps, not hundreds.
    usual = np.average(outcomes, axis=1, weights=row_weights)
    curvature = np.kron(np.diag(usual) - np.outer(usual, usual), _weighted_products(inputs, row_weights))
    root = cholesky(curvature + np.diag(np.tile(penalties, len(outcomes))))

    def weights_at(point: Array) -> Array:
        return np.asarray(solve_triangular(root, point, check_finite=False)).reshape(shape)

    def loss_and_slope(point: Array) -> tuple[float, Array]:
        weights = weights_at(point)
        chances = softmax(weights @ inputs.T + offsets, axis=0)
        misfit = -(outcomes * np.log(chances + 1e-300)).sum(axis=0) @ row_weights
        slope = ((chances - outcomes) * row_weights) @ inputs + penalties * weights
        loss = misfit + (penalties * weights**2).sum() / 2
        return loss, solve_triangular(root, slope.ravel(), trans="T", check_finite=False)

    options = {"gtol": TOLERANCE, "ftol": 0}
    best = minimize(loss_and_slope, np.zeros(len(root)), jac=True, method="L-BFGS-B", options=options)
    return weights_at(best.x)


def _weighted_products(inputs: Array, row_weights: Array) -> Array:
    """For each two inputs, the weighted sum of their products. No copy of all the rows is made."""
    products = np.zeros((inputs.shape[1], inputs.shape[1]))
    for start in range(0, len(inputs), ROWS_AT_A_TIME):
        rows = slice(start, start + ROWS_AT_A_TIME)
        weighted = inputs[rows] * np.sqrt(row_weights[rows])[:, None]
        products += weighted.T @ weighted
    return products
