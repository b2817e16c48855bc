"""Breaks between rounds, and the inputs that are made from what is known at one."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from analytics.forecast.columns import Columns, named, opponents, opposed
from analytics.forecast.constants import BetweenRoundsConstants
from analytics.forecast.grid import DECISION, FINISHES, LONGEST_BOUT, ROUND_NUMBERS
from analytics.maths import Array, Indices, logistic, logit
from analytics.xr.expected_rounds import chances_of_leading
from analytics.xr.round_model import JUDGED_STATS, SCORES, round_inputs, score_chances

# A fighter's chance of a finish depends on these, of their own and of the opponent's.
FINISHING_STATS = (
    *("knockdowns", "sub_attempts", "control_seconds", "td_attempted"),
    *("sig_attempted", "head_landed", "ground_landed"),
)
TEN_EIGHT_SHARE = 0.02  # Of the rounds that are still to be fought.
LEAST_CHANCE = 0.005  # No round's statistics make its winner certain,
LEAST_CARD_CHANCE = 0.002  # and no rounds make a decision so.
TINY = 1e-12


@dataclass(frozen=True)
class Breaks:
    """A row for each break."""

    before: Array  # The grid before the first bell.
    scheduled: Indices
    completed: Indices  # The number of the round that has just ended.
    stats: Array  # By rounds, sides and JUDGED_STATS. NaN if unknown, or not yet fought.
    scores: Array  # What `scores_of` gives for those.

    def __getitem__(self, rows: NDArray[np.bool_]) -> "Breaks":
        return Breaks(*(array[rows] for array in vars(self).values()))

    @property
    def rounds_left(self) -> NDArray[np.bool_]:
        """Breaks by rounds."""
        return (self.completed[:, None] < ROUND_NUMBERS) & (self.scheduled[:, None] >= ROUND_NUMBERS)


@dataclass(frozen=True)
class BreakInputs:
    """What the two regressions take. Each corrects an offset, which is a sound forecast by itself."""

    any_statistics: NDArray[np.bool_]
    finish_offsets: Array  # By sides, finishes and rounds: log odds against the bell, before the bout.
    finish: Columns  # A side is the fighter who would finish. NaN if unknown.
    decision_offsets: Array  # The log odds that the first fighter gets a decision, if there is one.
    decision: Columns  # A value for each break.


def scores_of(stats: Array, round_weights: Array) -> Array:
    """By bouts and rounds, the chance of each of SCORES. NaN unless some figure is known for both sides."""
    known = np.isfinite(stats.sum(axis=2)).any(axis=2)
    first, second = stats[known].swapaxes(0, 1)
    scores = np.full((*known.shape, len(SCORES)), np.nan)
    scores[known] = score_chances(round_inputs(first, second), round_weights)
    return scores


def break_inputs(breaks: Breaks, constants: BetweenRoundsConstants) -> BreakInputs:
    scores, known = breaks.scores, np.isfinite(breaks.scores[:, :, 0])

    # How each has been doing lately. `momentum` is in the log odds of winning a round.
    recency = constants.earlier_round_weight ** -ROUND_NUMBERS.astype(float)
    xr = scores[:, :, :2].sum(axis=2).clip(LEAST_CHANCE, 1 - LEAST_CHANCE)
    momentum = np.nan_to_num(_mean_over_rounds(logit(xr), recency))
    places = [list(JUDGED_STATS).index(stat) for stat in FINISHING_STATS]
    lately = named(FINISHING_STATS, _mean_over_rounds(np.sqrt(breaks.stats[..., places]), recency))
    finish = {
        **{f"own_{stat}": column for stat, column in lately.items()},
        **{f"opponents_{stat}": opponents(column) for stat, column in lately.items()},
        "momentum": opposed(momentum),
    }

    by_decision = np.log(breaks.before[:, :, DECISION].sum(axis=2) + TINY)
    before = by_decision[:, 0] - by_decision[:, 1]
    unscored_round = logistic(constants.forecast_weight * before + constants.momentum_weight * momentum)
    card = _card_log_odds(scores, unscored_round, breaks.scheduled)
    unscored_share = 1 - known.sum(axis=1) / breaks.scheduled
    decision = {"card": card, "before": before}
    decision |= {
        f"{name}_by_unscored_share": column * unscored_share
        for name, column in (decision | {"momentum": momentum}).items()
    }
    any_statistics = np.asarray(known.any(axis=1))
    offsets = np.where(any_statistics, card, before)
    return BreakInputs(any_statistics, _finish_log_odds(breaks.before), finish, offsets, decision)


def _mean_over_rounds(values: Array, round_weights: Array) -> Array:
    """A weighted mean along the second axis, of the values that are known. NaN if none is."""
    by_round = np.moveaxis(values, 1, -1)
    total, weight = np.nan_to_num(by_round) @ round_weights, np.isfinite(by_round) @ round_weights
    return np.asarray(total / np.where(weight > 0, weight, np.nan))


def _card_log_odds(scores: Array, unscored_round: Array, scheduled: Indices) -> Array:
    """Of the first fighter ending ahead on a judge's card. They win an unscored round with that chance."""
    rout, usual = TEN_EIGHT_SHARE, 1 - TEN_EIGHT_SHARE
    won, lost = unscored_round, 1 - unscored_round
    expected = np.column_stack([won * rout, won * usual, lost * usual, lost * rout])
    every_round = np.where(np.isnan(scores), expected[:, None], scores)
    ahead = np.empty((len(scores), 2))
    for rounds in np.unique(scheduled):
        ahead[scheduled == rounds] = chances_of_leading(every_round[scheduled == rounds, :rounds])
    first, second = np.log(ahead + LEAST_CARD_CHANCE).T
    return np.asarray(first - second)


def _finish_log_odds(grids: Array) -> Array:
    """The odds of each finish in each round against that round's reaching its bell, as logs."""
    finishes = grids[:, :, FINISHES]
    by_round, decision = finishes.sum(axis=(1, 2)), grids[:, :, DECISION].sum(axis=(1, 2))
    in_a_later_round = by_round @ np.tri(LONGEST_BOUT, k=-1)
    reaches_bell = decision[:, None] + in_a_later_round
    return np.asarray(np.log(finishes + TINY) - np.log(reaches_bell + TINY)[:, None, None])
