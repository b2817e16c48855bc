"""The one check of a bout's prices, whichever source they come from."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

# Prices imply chances that add up to 1 plus the margin. Outside these, one is a slip or another bout's.
LIKELY_TOTALS = {2: (0.98, 1.15), 6: (1.0, 1.5)}  # For the two to win, and for the six by method.


def is_one_market(implied_chances: ArrayLike) -> NDArray[np.bool_]:
    """Whether two or six prices can be one bout's, for one bout or a row a bout. False if any is NaN."""
    chances = np.asarray(implied_chances, dtype=float)
    least, most = LIKELY_TOTALS[chances.shape[-1]]
    total = chances.sum(axis=-1)
    return np.asarray((least <= total) & (total <= most))
