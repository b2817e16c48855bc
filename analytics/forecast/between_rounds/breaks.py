"""Breaks between rounds, and the inputs that are made from what is known at one."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from analytics.forecast.columns import Columns, named, opponents, opposed, stacked
from analytics.forecast.constants import BetweenRoundsConstants
from analytics.forecast.grid import DECISION, FINISHES, ROUND_NUMBERS
from analytics.history import LONGEST_BOUT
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
SAFE_LEAD = 4.0  # In log odds. A wider lead on the card changes no more how either fights.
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
    scored = np.isfinite(breaks.scores[:, :, 0])
    any_statistics = np.asarray(scored.any(axis=1))
    recency = constants.earlier_round_weight ** -ROUND_NUMBERS.astype(float)
    lately = named(JUDGED_STATS, _mean_over_rounds(np.sqrt(breaks.stats), recency))

    # These four are log odds for the first fighter: of winning a round, lately and all along; and of getting
    # a decision, as it looked before the bout and by a count of the card.
    by_round = logit(breaks.scores[:, :, :2].sum(axis=2).clip(LEAST_CHANCE, 1 - LEAST_CHANCE))
    momentum = np.nan_to_num(_mean_over_rounds(by_round, recency))
    all_along = np.nan_to_num(_mean_over_rounds(by_round, np.ones(LONGEST_BOUT)))
    by_decision = np.log(breaks.before[:, :, DECISION].sum(axis=2) + TINY)
    before = by_decision[:, 0] - by_decision[:, 1]
    unscored_round = constants.forecast_weight * before + constants.momentum_weight * momentum
    every_round = np.where(scored, constants.majority_sharpen * by_round, unscored_round[:, None])
    card = _card_log_odds(breaks, logistic(every_round))

    finish = {
        **{f"own_{stat}": lately[stat] for stat in FINISHING_STATS},
        **{f"opponents_{stat}": opponents(lately[stat]) for stat in FINISHING_STATS},
        "momentum": opposed(momentum),
        "card": opposed(card.clip(-SAFE_LEAD, SAFE_LEAD)),
    }
    unscored_share = 1 - scored.sum(axis=1) / breaks.scheduled
    standing = {"card": card, "before": before, "all_along": all_along}
    decision = {
        **standing,
        **{f"{name}_by_unscored_share": column * unscored_share for name, column in standing.items()},
        "momentum_by_unscored_share": momentum * unscored_share,
        # Some things win a round and say little of the next, and some wear an opponent down.
        **{stat: np.nan_to_num(column[:, 0] - column[:, 1]) for stat, column in lately.items()},
    }
    offsets = np.where(any_statistics, card, before)
    return BreakInputs(any_statistics, _finish_log_odds(breaks.before), finish, offsets, decision)


def _mean_over_rounds(values: Array, round_weights: Array) -> Array:
    """A weighted mean along the second axis, of the values that are known. NaN if none is."""
    by_round = np.moveaxis(values, 1, -1)
    total, weight = np.nan_to_num(by_round) @ round_weights, np.isfinite(by_round) @ round_weights
    return np.asarray(total / np.where(weight > 0, weight, np.nan))


def _card_log_odds(breaks: Breaks, wins: Array) -> Array:
    """Of the first fighter ending ahead on the card. `wins` has their chance of winning each round."""
    ten_eight, ten_nine, nine_ten, eight_ten = np.moveaxis(breaks.scores + TINY, 2, 0)
    rout = np.nan_to_num(ten_eight / (ten_eight + ten_nine), nan=TEN_EIGHT_SHARE)  # If they win the round.
    routed = np.nan_to_num(eight_ten / (eight_ten + nine_ten), nan=TEN_EIGHT_SHARE)
    losses = 1 - wins
    scores = stacked([wins * rout, wins * (1 - rout), losses * (1 - routed), losses * routed])
    ahead = np.empty((len(scores), 2))
    for rounds in np.unique(breaks.scheduled):
        alike = breaks.scheduled == rounds
        ahead[alike] = chances_of_leading(scores[alike, :rounds])
    first, second = np.log(ahead + LEAST_CARD_CHANCE).T
    return np.asarray(first - second)


def _finish_log_odds(grids: Array) -> Array:
    """The odds of each finish in each round against that round's reaching its bell, as logs."""
    finishes = grids[:, :, FINISHES]
    by_round, decision = finishes.sum(axis=(1, 2)), grids[:, :, DECISION].sum(axis=(1, 2))
    in_a_later_round = by_round @ np.tri(LONGEST_BOUT, k=-1)
    reaches_bell = decision[:, None] + in_a_later_round
    return np.asarray(np.log(finishes + TINY) - np.log(reaches_bell + TINY)[:, None, None])
