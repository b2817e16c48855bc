"""Who finishes whom in the rounds left, and who gets the decision if nobody does.

Each round left ends in either fighter's knockout or submission, or at the bell. The forecast before the bout
gives the odds of those, and one regression corrects them by how the bout has gone. The other corrects a count
of the card, in which rounds that have statistics are scored by xR. With no statistics at all neither applies,
and what is left is the earlier forecast, given that the bout has come this far.
"""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from math import log

import numpy as np

from analytics.errors import InvalidArgument
from analytics.forecast.between_rounds.breaks import BreakInputs, Breaks, break_inputs, scores_of
from analytics.forecast.columns import Columns, opposed, stacked
from analytics.forecast.constants import BetweenRoundsConstants
from analytics.forecast.grid import DECISION, FINISHES, chances_in, grid_of, win_chances
from analytics.forecast.outlook import Forecast, Reason
from analytics.history import LONGEST_BOUT, STATS
from analytics.maths import Array, Indices, logistic
from analytics.xr.live import Totals, live_rounds
from analytics.xr.round_model import JUDGED_STATS

ROUNDS_SO_FAR = "The rounds so far"
MOST_CORRECTION = 3.0  # In log odds, so that a wild live count can make no finish near certain.
MOST_OF_ANYTHING = 10_000  # Far more than any count, or the seconds of any bout.


@dataclass(frozen=True)
class BetweenRoundsModel:
    round_weights: Array  # The round model's.
    constants: BetweenRoundsConstants
    finish_weights: dict[str, Array]  # For each of `finish_inputs`, a weight for each finish.
    finish_means: dict[str, float]  # Inputs are taken as differences from these, and an unknown one as none.
    decision_weights: dict[str, float]

    def update(self, before: Forecast, completed: int, totals: Mapping[int, Totals]) -> Forecast:
        """As `Snapshot.forecast_between_rounds` describes."""
        if before.rounds_fought:
            raise InvalidArgument("Give the forecast from before the bout, not one from an earlier break.")
        if completed not in range(1, before.rounds + 1):
            raise InvalidArgument(f"A bout of {before.rounds} rounds has no round {completed!r}.")
        stats = _stats_by_round(totals, completed)[None]
        breaks = Breaks(
            before=grid_of(before.chances, before.rounds)[None],
            scheduled=np.array([before.rounds]),
            completed=np.array([completed]),
            stats=stats,
            scores=scores_of(stats, self.round_weights),
        )
        return at_a_break(before, completed, self.grids(breaks)[0])

    def grids(self, breaks: Breaks) -> Array:
        inputs = break_inputs(breaks, self.constants)
        odds = self._finish_odds(breaks, inputs)
        bell = 1 / (1 + odds.sum(axis=(1, 2)))  # Each round's chance of reaching it, once begun.
        heard = bell.cumprod(axis=1)  # The chance that the bout hears each round's bell.

        correction = sum(weight * inputs.decision[name] for name, weight in self.decision_weights.items())
        gets_decision = logistic(opposed(inputs.decision_offsets + inputs.any_statistics * correction))
        grids = np.zeros(breaks.before.shape)
        grids[:, :, FINISHES] = odds * heard[:, None, None]
        grids[np.arange(len(grids)), :, DECISION, breaks.scheduled - 1] = heard[:, -1:] * gets_decision
        return grids

    def _finish_odds(self, breaks: Breaks, inputs: BreakInputs) -> Array:
        """Against the bell, by breaks, sides, finishes and rounds. They are 0 but for the rounds left."""
        rows, rounds = np.nonzero(breaks.rounds_left)
        columns = finish_inputs(breaks, inputs, rows, rounds)
        weights = np.array([self.finish_weights[name] for name in columns])
        corrections = (centred(columns, self.finish_means) @ weights).clip(-MOST_CORRECTION, MOST_CORRECTION)
        corrections *= inputs.any_statistics[rows, None, None]
        odds = np.zeros(inputs.finish_offsets.shape)
        odds[rows, :, :, rounds] = np.exp(inputs.finish_offsets[rows, :, :, rounds] + corrections)
        return odds


def finish_inputs(breaks: Breaks, inputs: BreakInputs, rows: Indices, rounds: Indices) -> Columns:
    """A row for each pair of a break and a round still to come, which is counted from 0."""
    offsets = inputs.finish_offsets[rows, :, :, rounds]
    constant = np.ones((len(rows), 2))
    return {
        **{name: column[rows] for name, column in inputs.finish.items()},
        "ko_before": offsets[:, :, 0],
        "sub_before": offsets[:, :, 1],
        "next_round": constant * (rounds == breaks.completed[rows])[:, None],
        "intercept": constant,
    }


def centred(columns: Columns, means: Mapping[str, float]) -> Array:
    values = stacked(column - means.get(name, 0) for name, column in columns.items())
    values[np.isnan(values)] = 0
    return values


def at_a_break(before: Forecast, completed: int, grid: Array) -> Forecast:
    """The earlier forecast with new chances, and the rounds so far as the reason for the change."""
    first, second = np.log(win_chances(grid[None])[0]).tolist()
    change = first - second - log(before.chance(0) / before.chance(1))
    return replace(
        before,
        chances=chances_in(grid, before.rounds),
        reasons=(Reason(ROUNDS_SO_FAR, change), *before.reasons),
        rounds_fought=completed,
    )


def _stats_by_round(totals: Mapping[int, Totals], completed: int) -> Array:
    """Rounds by sides by JUDGED_STATS. Where a break was missed, the rounds around it share alike."""
    so_far = {number: _checked(number, each) for number, each in totals.items() if number <= completed}
    stats = np.full((LONGEST_BOUT, 2, len(JUDGED_STATS)), np.nan)
    for span in live_rounds(so_far, weights=None):
        together = np.array([span.stats[stat] for stat in JUDGED_STATS]).T
        stats[span.first - 1 : span.last] = together / (span.last - span.first + 1)
    return stats


def _checked(number: int, totals: Totals) -> Totals:
    if number < 1 or len(totals) != 2:
        raise InvalidArgument("totals needs rounds counted from 1, each with a pair of dicts.")
    for stat, count in (item for side in totals for item in side.items()):
        if stat not in STATS:
            raise InvalidArgument(f"{stat!r} is no statistic. They are {', '.join(STATS)}.")
        if count < 0 or count > MOST_OF_ANYTHING:
            raise InvalidArgument(f"{stat} can't be {count} after round {number}.")
    return totals
