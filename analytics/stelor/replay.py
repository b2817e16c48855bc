"""Play every round of history through the ratings, in order."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from analytics.stelor.base_rates import base_rates, head_starts
from analytics.stelor.elo import contest
from analytics.stelor.scores import FIGURES, Ledger


@dataclass(frozen=True)
class Replay:
    """`before` and `after` hold FIGURES for each row of `corners`."""

    before: pd.DataFrame
    after: pd.DataFrame
    ledgers: dict[str, Ledger]


def replay(corners: pd.DataFrame, rounds: pd.DataFrame) -> Replay:
    first_won: dict[str, dict[int, float]] = defaultdict(dict)
    for fight_id, number, chance in zip(
        *(rounds[c].tolist() for c in ("fight_id", "round", "xr_first")), strict=True
    ):
        first_won[fight_id][number] = chance

    table = corners[["fight_id", "fighter_id", "method", "end_round", "won", "pairing"]].assign(
        day=[day.toordinal() for day in corners["date"].dt.date], **head_starts(base_rates(corners))
    )
    rows: list[Any] = list(table.itertuples())
    ledgers: dict[str, Ledger] = {}
    before, after = np.empty((2, len(rows), len(FIGURES)))
    for bout in zip(rows[::2], rows[1::2], strict=True):
        pair = [(ledgers.get(row.fighter_id) or Ledger(row.day)).on(row.day) for row in bout]
        for row, ledger in zip(bout, pair, strict=True):
            before[row.Index] = ledger.figures()
        _fight(bout, pair, first_won[bout[0].fight_id])
        for row, ledger in zip(bout, pair, strict=True):
            after[row.Index] = ledger.figures()
            ledgers[row.fighter_id] = ledger
    return Replay(pd.DataFrame(before, columns=FIGURES), pd.DataFrame(after, columns=FIGURES), ledgers)


def _fight(bout: Sequence[Any], pair: Sequence[Ledger], first_won: dict[int, float]) -> None:
    """Each round is five contests: who won it, and whether each fighter scored each kind of finish."""
    opening = [[rating.points for rating in ledger.ratings] for ledger in pair]
    first, second = bout
    for number in range(1, int(first.end_round) + 1):
        ending = first.method if number == first.end_round and (first.won or second.won) else None
        won = float(first.won) if ending in ("ko", "sub") else first_won.get(number)
        if won is not None:
            contest(pair[0].ratings[0], pair[1].ratings[0], won)
        for row, own, other in ((first, *pair), (second, *pair[::-1])):
            _, ko_power, _, sub_threat, _ = own.ratings
            _, _, chin, _, sub_defence = other.ratings
            contest(ko_power, chin, row.won and ending == "ko", row.ko)
            contest(sub_threat, sub_defence, row.won and ending == "sub", row.sub)
    for row, ledger, start in zip(bout, pair, opening, strict=True):
        for rating, parts, points in zip(ledger.ratings, ledger.contexts, start, strict=True):
            parts[row.pairing] += rating.points - points
