"""Named columns: the form in which the forecast passes figures about.

They are plain dicts of arrays, as a DataFrame takes longer to make than a whole forecast does.
"""

from collections.abc import Iterable
from typing import TypeAlias, TypeVar

import numpy as np
from numpy.typing import NDArray

from analytics.maths import Array, Indices

# Every column has the same shape. Unless it is said otherwise, that is bouts by sides.
Columns: TypeAlias = dict[str, Array]
Number = TypeVar("Number", bound=np.generic)


def stacked(columns: Iterable[Array]) -> Array:
    """One array, with the columns along its last axis."""
    return np.moveaxis(np.array(list(columns), float), 0, -1)


def named(names: Iterable[str], array: Array) -> Columns:
    """The reverse of `stacked`."""
    return dict(zip(names, np.moveaxis(array, -1, 0), strict=True))


def rows_of(columns: Columns, rows: Indices | slice) -> Columns:
    return {name: column[rows] for name, column in columns.items()}


def opponents(column: NDArray[Number]) -> NDArray[Number]:
    """A column with each side given the other's value."""
    return column[:, ::-1]


def both_sides(values: Array) -> Array:
    """From a value for each bout to a column, in which both sides have it."""
    return np.column_stack([values, values])


def opposed(first_sides: Array) -> Array:
    """From the first side's lead in each bout to a column of each side's lead."""
    return np.column_stack([first_sides, -first_sides])
