"""Forecasts as arrays, for working on many at once.

A grid has the chance of each ending by winning side, by METHODS and by round. A decision is put in the last
scheduled round, and the rounds after that hold zeros. Grids have bouts as their first axis.
"""

import numpy as np

from analytics.history import LONGEST_BOUT
from analytics.maths import Array
from analytics.points import Call, Method, full_calls

ROUND_NUMBERS = np.arange(1, LONGEST_BOUT + 1)
METHODS = (Method.KO, Method.SUB, Method.DEC)
DECISION = METHODS.index(Method.DEC)
FINISHES = slice(DECISION)


def _cell(call: Call, rounds: int) -> tuple[int, int, int]:
    assert call.method
    return call.side, METHODS.index(call.method), (call.round or rounds) - 1


_CELLS = {
    rounds: {call: _cell(call, rounds) for call in full_calls(rounds)} for rounds in ROUND_NUMBERS.tolist()
}


def chances_in(grid: Array, rounds: int) -> dict[Call, float]:
    """One bout's grid, as the chance of each of its `full_calls`."""
    return {call: grid.item(cell) for call, cell in _CELLS[rounds].items()}


def grid_of(chances: dict[Call, float], rounds: int) -> Array:
    """The reverse of `chances_in`."""
    grid = np.zeros((2, len(METHODS), LONGEST_BOUT))
    for call, cell in _CELLS[rounds].items():
        grid[cell] = chances[call]
    return grid


def win_chances(grids: Array) -> Array:
    """Bouts by sides."""
    return np.asarray(grids.sum(axis=(2, 3)))
