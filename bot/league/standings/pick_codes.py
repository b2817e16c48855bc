"""Picks as small whole numbers, so that a season of them fits an array and is scored by looking them up."""

from functools import lru_cache
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import ColumnElement, case, func

from analytics.points import Call, Method, Rules, Score, score

SIDES = (0, 1)
METHODS = (None, Method.KO, Method.SUB, Method.DEC)
ROUNDS = (None, *range(1, 10))
NO_PICK = 0
# A pick's code is its index in this list.
PICKS: list[Call | None] = [
    None,
    *(Call(side, method, round_) for round_, method, side in product(ROUNDS, METHODS, SIDES)),
]
# A `Score` as an element of an array.
SCORE = np.dtype(
    [("points", np.int32), ("winner", bool), ("method", bool), ("round", bool), ("perfect", bool)]
)


def code_in_sql(side: Any, method: Any, round_: Any) -> ColumnElement[int]:
    """The code of the pick that these three columns hold. It is NULL where they hold none."""
    method_index = case({each.value: METHODS.index(each) for each in METHODS if each}, value=method, else_=0)
    ending_index = func.coalesce(round_, 0) * len(METHODS) + method_index
    code: ColumnElement[int] = ending_index * len(SIDES) + side + 1
    return code


@lru_cache(maxsize=512)
def scores_by_code(result: Call, rules: Rules) -> NDArray[np.void]:
    """What every possible pick earns for this result, indexed by its code."""
    scores = [score(pick, result, rules) if pick else Score() for pick in PICKS]
    return np.array(
        [(each.points, each.winner, each.method, each.round, each.perfect) for each in scores], SCORE
    )
