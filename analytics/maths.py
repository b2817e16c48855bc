"""Small numerical pieces that several models share."""

from typing import TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Array: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.intp]


def logistic(x: Array) -> Array:
    """1 / (1 + e^-x), in a form that cannot overflow."""
    return 0.5 + 0.5 * np.tanh(x / 2)


def logit(chance: Array) -> Array:
    return np.log(chance / (1 - chance))


def in_years(dates: "pd.Series[pd.Timestamp]") -> Array:
    """Years since 1900, with their fraction. An unknown date is NaN."""
    return np.asarray((dates - pd.Timestamp("1900-01-01")).dt.days / 365.25, float)
