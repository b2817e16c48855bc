"""Picks as small whole numbers, so that a season of them fits an array and is scored by looking them up."""

from functools import lru_cache
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sqlalchemy import BigInteger, ColumnElement, String, case, cast, func, select

from analytics.points import Call, Method, Rules, Score, score
from bot.league.outcomes import AutomaticFill
from db.league import LeagueBout, Pick

SIDES = (0, 1)
METHODS = (None, Method.KO, Method.SUB, Method.DEC)
ROUNDS = (None, *range(1, 10))
NO_PICK = 0
# A pick's code is its index in this list.
PICKS: list[Call | None] = [
    None,
    *(Call(side, method, round_) for round_, method, side in product(ROUNDS, METHODS, SIDES)),
    *map(AutomaticFill, SIDES),
]
FIRST_FILL = PICKS.index(AutomaticFill(0))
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


def picks_as_text() -> ColumnElement[str]:
    """The picks on the enclosing query's league bout, as one text, or NULL if it has none.

    A row for each pick takes several times as long to fetch. The text has a number for each, with spaces
    between: the player's id times `len(PICKS)`, plus the pick's code.
    """
    code = case(
        (Pick.automatic, FIRST_FILL + Pick.side), else_=code_in_sql(Pick.side, Pick.method, Pick.round)
    )
    number = cast(Pick.player_id, BigInteger) * len(PICKS) + code
    text = select(func.aggregate_strings(cast(number, String), " "))
    return text.where(Pick.league_bout_id == LeagueBout.id).scalar_subquery()


def codes_from_text(text: str) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The players' ids in a text of picks, and the code of each one's pick."""
    return np.divmod(np.fromstring(text, np.int64, sep=" "), len(PICKS))


def picks_from_text(text: str) -> dict[int, Call]:
    """The same, as picks by player id."""
    player_ids, codes = codes_from_text(text)
    pairs = zip(player_ids.tolist(), codes.tolist(), strict=True)
    return {id_: pick for id_, code in pairs if (pick := PICKS[code])}


@lru_cache(maxsize=512)
def scores_by_code(result: Call, rules: Rules) -> NDArray[np.void]:
    """What every possible pick earns for this result, indexed by its code."""
    scores = [score(pick, result, rules) if pick else Score() for pick in PICKS]
    return np.array(
        [(each.points, each.winner, each.method, each.round, each.perfect) for each in scores], SCORE
    )
