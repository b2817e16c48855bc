"""Fits the forecast between rounds, as a correction to forecasts that were made without hindsight."""

from collections.abc import Mapping

import numpy as np

from analytics.forecast.between_rounds.breaks import BreakInputs, Breaks, break_inputs
from analytics.forecast.between_rounds.model import BetweenRoundsModel, centred, finish_inputs
from analytics.forecast.columns import Columns, named, rows_of, stacked
from analytics.forecast.constants import BetweenRoundsConstants
from analytics.forecast.evidence import Evidence
from analytics.forecast.grid import DECISION, FINISHES, METHODS, ROUND_NUMBERS
from analytics.forecast.model import BELL
from analytics.forecast.past_forecasts import past_breaks
from analytics.history import History
from analytics.maths import Array, Indices
from analytics.regression import fit_multinomial, fit_winner, spreads_of
from analytics.xr.round_model import JUDGED_STATS


def fit_between_rounds(
    history: History,
    evidence: Evidence,
    before: Array,
    round_weights: Mapping[int, Array],
    constants: BetweenRoundsConstants,
) -> dict[int, BetweenRoundsModel]:
    """For each year of `round_weights`, a model of the breaks before that year.

    `before` has each bout's grid before the bell, as it was made at the time.
    """
    usable = np.flatnonzero(evidence.usual_endings)
    bouts, breaks = past_breaks(history, usable, before[usable], round_weights)
    inputs = break_inputs(breaks, constants)
    finishes = _FinishExamples(evidence, bouts, breaks, inputs)
    decisions = inputs.any_statistics & (evidence.methods[bouts] == DECISION)
    first_won, years = evidence.won[bouts, 0], evidence.calendar_years[bouts]

    models = {}
    for year, weights in round_weights.items():
        finish_weights, finish_means = finishes.fit(year, constants.finish_penalty)
        rows = np.flatnonzero(decisions & (years < year))
        decision_weights = _fit_decisions(inputs, first_won, rows, constants)
        models[year] = BetweenRoundsModel(weights, constants, finish_weights, finish_means, decision_weights)
    return models


def _fit_decisions(
    inputs: BreakInputs, first_won: Array, rows: Indices, constants: BetweenRoundsConstants
) -> dict[str, float]:
    values = stacked(rows_of(inputs.decision, rows).values())
    is_statistic = [name in JUDGED_STATS for name in inputs.decision]
    penalties = np.where(is_statistic, constants.statistic_penalty, constants.decision_penalty)
    weights = fit_winner(values, first_won[rows], penalties, offsets=inputs.decision_offsets[rows])
    return dict(zip(inputs.decision, weights.tolist(), strict=True))


class _FinishExamples:
    """A row for each fighter in each round that followed a break: they finish it, or it reaches the bell.

    A round that the opponent finished is an example for the opponent alone.
    """

    def __init__(self, evidence: Evidence, bouts: Indices, breaks: Breaks, inputs: BreakInputs) -> None:
        begun = evidence.end_rounds[bouts, None] >= ROUND_NUMBERS
        rows, rounds = np.nonzero(breaks.rounds_left & begun & inputs.any_statistics[:, None])
        bouts = bouts[rows]
        endings = np.where(rounds + 1 == evidence.end_rounds[bouts], evidence.methods[bouts], BELL)
        examples, sides = np.nonzero((endings == BELL)[:, None] | (evidence.won[bouts] == 1))

        columns = finish_inputs(breaks, inputs, rows, rounds)
        self._inputs: Columns = {name: column[examples, sides] for name, column in columns.items()}
        self._years = evidence.calendar_years[bouts[examples]]
        self._outcomes = np.eye(len(METHODS))[:, endings[examples]]
        self._offsets = np.zeros(self._outcomes.shape)
        self._offsets[FINISHES] = inputs.finish_offsets[rows[examples], sides, :, rounds[examples]].T

    def fit(self, year: int, penalty: float) -> tuple[dict[str, Array], dict[str, float]]:
        """From the years before that one: each input's weights against the bell, and its mean."""
        count = int(np.searchsorted(self._years, year))
        inputs = rows_of(self._inputs, slice(count))
        means = {name: _mean_of_known(column) for name, column in inputs.items() if name != "intercept"}
        values = centred(inputs, means)
        weights = fit_multinomial(
            values,
            outcomes=self._outcomes[:, :count],
            penalties=penalty * spreads_of(values) ** 2,
            row_weights=np.ones(count),
            offsets=self._offsets[:, :count],
        )
        return named(inputs, weights[FINISHES] - weights[BELL]), means


def _mean_of_known(column: Array) -> float:
    known = column[~np.isnan(column)]
    return float(known.mean()) if len(known) else 0.0
