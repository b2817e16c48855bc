"""Small numerical pieces that several models share."""

from datetime import date, timedelta
from typing import TypeAlias

import numpy as np
import pandas as pd
from numpy.typing import NDArray

Array: TypeAlias = NDArray[np.float64]
Indices: TypeAlias = NDArray[np.intp]

EPOCH = date(1900, 1, 1)
DAYS_A_YEAR = 365.25


def logistic(x: Array) -> Array:
    """1 / (1 + e^-x), in a form that cannot overflow."""
    return 0.5 + 0.5 * np.tanh(x / 2)


def softmax(scores: Array, axis: int) -> Array:
    """Chances in proportion to e^score."""
    odds = np.exp(scores - scores.max(axis=axis, keepdims=True))
    return np.asarray(odds / odds.sum(axis=axis, keepdims=True))


def logit(chance: Array) -> Array:
    return np.log(chance / (1 - chance))


def in_years(dates: "pd.Series[pd.Timestamp]") -> Array:
    """Years since 1900, with their fraction. An unknown date is NaN."""
    return np.asarray((dates - pd.Timestamp(EPOCH)).dt.days / DAYS_A_YEAR, float)


def day_in_years(day: date) -> float:
    """One day, as `in_years` gives it."""
    return (day.toordinal() - EPOCH.toordinal()) / DAYS_A_YEAR


def day_of(years: float) -> date:
    """The reverse of `day_in_years`."""
    return EPOCH + timedelta(days=round(years * DAYS_A_YEAR))
