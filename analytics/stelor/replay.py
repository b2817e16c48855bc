"""Play every round of history through the ratings, in order."""

from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import pandas as pd

from analytics.stelor.base_rates import base_rates, head_starts
from analytics.stelor.elo import contest
from analytics.stelor.scores import FIGURES, RunningRatings, figures


@dataclass(frozen=True)
class RatedBouts:
    """The ratings around every bout. `before` and `after` hold FIGURES for each row of `corners`."""

    before: pd.DataFrame
    after: pd.DataFrame
    running: dict[str, RunningRatings]


def replay(corners: pd.DataFrame, rounds: pd.DataFrame) -> RatedBouts:
    keys = zip(rounds["fight_id"].tolist(), rounds["round"].tolist(), strict=True)
    first_won = dict(zip(keys, rounds["xr_first"].tolist(), strict=True))
    table = corners[["fight_id", "fighter_id", "method", "end_round", "won", "pairing"]].assign(
        day=[day.toordinal() for day in corners["date"].dt.date], **head_starts(base_rates(corners))
    )
    rows: Iterator[Any] = table.itertuples()
    running: dict[str, RunningRatings] = {}
    before, after = array("d"), array("d")
    for bout in zip(rows, rows, strict=True):  # Two rows at a time.
        for row in bout:
            if row.fighter_id not in running:
                running[row.fighter_id] = RunningRatings(row.day)
            running[row.fighter_id].rest(row.day)
        pair = [running[row.fighter_id] for row in bout]
        before.extend(pair[0].state() + pair[1].state())
        _fight(bout, pair, first_won)
        after.extend(pair[0].state() + pair[1].state())
    return RatedBouts(
        pd.DataFrame(figures(before), columns=FIGURES), pd.DataFrame(figures(after), columns=FIGURES), running
    )


def _fight(
    bout: Sequence[Any], pair: Sequence[RunningRatings], first_won: dict[tuple[str, int], float]
) -> None:
    """Update two fighters' ratings for one bout.

    Each round is five contests: who won it, and whether each fighter scored each kind of finish.
    """
    opening = [[rating.points for rating in fighter.ratings] for fighter in pair]
    first, second = bout
    for number in range(1, int(first.end_round) + 1):
        ending = first.method if number == first.end_round and (first.won or second.won) else None
        won = float(first.won) if ending in ("ko", "sub") else first_won.get((first.fight_id, number))
        if won is not None:
            contest(pair[0].ratings[0], pair[1].ratings[0], won)
        for row, own, other in zip(bout, pair, pair[::-1], strict=True):
            _, ko_power, _, sub_threat, _ = own.ratings
            _, _, chin, _, sub_defence = other.ratings
            contest(ko_power, chin, row.won and ending == "ko", row.ko)
            contest(sub_threat, sub_defence, row.won and ending == "sub", row.sub)
    # The bout's gains and losses are also booked to its pairing of striker or grappler.
    for row, fighter, start in zip(bout, pair, opening, strict=True):
        for rating, parts, points in zip(fighter.ratings, fighter.contexts, start, strict=True):
            parts[row.pairing] += rating.points - points
