"""Scores rounds from running totals: a round is the difference between two breaks."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from analytics.maths import Array
from analytics.xr.expected_rounds import chances_of_leading
from analytics.xr.round_model import JUDGED_STATS, MARGINS, round_inputs, score_chances

Totals = Sequence[Mapping[str, float]]  # Each side's JUDGED_STATS. One that is unknown is left out.


@dataclass(frozen=True)
class LiveRound:
    """Round `last`, or all from `first` to `last` if a break between them was missed."""

    first: int
    last: int
    stats: Mapping[str, tuple[float, float]]  # NaN where unknown.
    chances: tuple[float, ...] | None  # Of each of SCORES. None for several rounds, or with no model.
    finish: bool = False
    recounted_chances: tuple[float, ...] | None = None  # With its share of the bout's final count.

    @property
    def xr_first(self) -> float:
        return sum(self.chances[:2]) if self.chances else math.nan

    @property
    def likely_margin(self) -> int:
        """The likelier winner's likelier score, as the first fighter's points less the second's."""
        assert self.chances
        return MARGINS[max((0, 1) if self.xr_first >= 0.5 else (2, 3), key=self.chances.__getitem__)]


def live_rounds(
    totals: Mapping[int, Totals],
    weights: Array | None,
    finish: tuple[int, int] | None = None,
    final: Totals | None = None,
) -> list[LiveRound]:
    """The rounds, from the totals at the end of each.

    `finish` is the round and the winner of a stoppage. `final` is the whole bout's count afterwards. It can
    differ from the last totals without saying in which round, so it alters no round's figures.
    """
    rounds, done, before = [], 0, np.zeros((2, len(JUDGED_STATS)))
    finish_round, winner = finish or (None, 0)
    for last, after in _corrected(totals, finish_round).items():
        gained, is_one_round = after - before, last == done + 1
        finished = is_one_round and last == finish_round
        if not np.nansum(gained) and not finished:
            continue  # The totals stood still, so the next ones hold this round too.
        chances: tuple[float, ...] | None = None
        if finished:
            chances = (0.0, 1.0 - winner, float(winner), 0.0)
        elif is_one_round and weights is not None:
            chances = _chances(gained, weights)
        stats = dict(zip(JUDGED_STATS, map(tuple, gained.T.tolist()), strict=True))
        rounds.append(LiveRound(done + 1, last, stats, chances, finished))
        done, before = last, after
    if final and weights is not None and not finish and all_scored(rounds, len(rounds)):
        return _with_recount(rounds, _as_array(final), weights)
    return rounds


def _as_array(totals: Totals) -> Array:
    """A row a side, and a column for each of JUDGED_STATS."""
    return np.array([[side.get(stat, np.nan) for stat in JUDGED_STATS] for side in totals], dtype=float)


def _corrected(totals: Mapping[int, Totals], finish_round: int | None) -> dict[int, Array]:
    """The totals in order, with what a later break took back removed from the earlier ones.

    A finish has its round, with unknown totals if none were read.
    """
    if finish_round and finish_round - 1 in {0, *totals}:
        totals = {finish_round: [{}, {}], **totals}
    arrays = {round_: _as_array(totals[round_]) for round_ in sorted(totals)}
    for later, earlier in pairwise(reversed(arrays)):
        arrays[earlier] = np.where(arrays[later] < arrays[earlier], arrays[later], arrays[earlier])
    return arrays


def _chances(gained: Array, weights: Array) -> tuple[float, ...]:
    return tuple(score_chances(round_inputs(gained[:1], gained[1:]), weights)[0].tolist())


def _with_recount(rounds: Sequence[LiveRound], final: Array, weights: Array) -> list[LiveRound]:
    """Shares each final count among the rounds as its live count was, or evenly if that was zero."""
    counted = np.array([[each.stats[stat] for stat in JUDGED_STATS] for each in rounds]).swapaxes(1, 2)
    whole_bout = counted.sum(axis=0)
    shares = np.divide(counted, whole_bout, out=np.full_like(counted, 1 / len(rounds)), where=whole_bout > 0)
    return [
        replace(each, recounted_chances=_chances(share * final, weights))
        for each, share in zip(rounds, shares, strict=True)
    ]


def all_scored(rounds: Sequence[LiveRound], count: int) -> bool:
    """Whether these are the first `count` rounds, each with its xR."""
    return len(rounds) == count > 0 and all(each.chances for each in rounds)


def card_of(margins: Sequence[int]) -> tuple[int, int]:
    """The two totals of a scorecard, from each round's margin."""
    return sum(10 + min(margin, 0) for margin in margins), sum(10 - max(margin, 0) for margin in margins)


def deserved(rounds: Sequence[LiveRound], *, recounted: bool = False) -> tuple[float, float]:
    """Each side's chance of being ahead on a judge's card. The rounds must be `all_scored`.

    With `recounted`, by the final count where there is one.
    """
    chances = [(recounted and each.recounted_chances) or each.chances for each in rounds]
    first, second = chances_of_leading(np.array([chances]))[0].tolist()
    return first, second


def recount_changes_winner(rounds: Sequence[LiveRound]) -> bool:
    """Whether the rounds favour one side and the final count the other. They must be `all_scored`."""
    live, final = deserved(rounds), deserved(rounds, recounted=True)
    return (live[0] - live[1]) * (final[0] - final[1]) < 0
