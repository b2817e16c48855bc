"""Fits the forecast between rounds, as a correction to forecasts that were made without hindsight."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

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

BOUTS_AT_A_TIME = 1500  # The statistics of every break at once would take 50 MB to work through.


@dataclass(frozen=True)
class _Examples:
    """What a regression learns from: a row for each example, oldest first."""

    years: Indices
    inputs: Columns
    offsets: Array
    outcomes: Array

    @classmethod
    def joined(cls, parts: Sequence["_Examples"]) -> "_Examples":
        return cls(
            np.concatenate([part.years for part in parts]),
            {name: np.concatenate([part.inputs[name] for part in parts]) for name in parts[0].inputs},
            np.concatenate([part.offsets for part in parts]),
            np.concatenate([part.outcomes for part in parts]),
        )

    def before(self, year: int) -> "_Examples":
        rows = slice(np.searchsorted(self.years, year))
        return _Examples(
            self.years[rows], rows_of(self.inputs, rows), self.offsets[rows], self.outcomes[rows]
        )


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

    def examples_of(batch: Indices) -> tuple[_Examples, _Examples]:
        bouts, breaks = past_breaks(history, batch, before[batch], round_weights)
        inputs = break_inputs(breaks, constants)
        return _finish_examples(evidence, bouts, breaks, inputs), _decision_examples(evidence, bouts, inputs)

    batches = np.array_split(usable, 1 + len(usable) // BOUTS_AT_A_TIME)
    finishes, decisions = map(_Examples.joined, zip(*map(examples_of, batches), strict=True))

    models = {}
    for year, weights in round_weights.items():
        finish_weights, finish_means = _fit_finishes(finishes.before(year), constants.finish_penalty)
        decision_weights = _fit_decisions(decisions.before(year), constants)
        models[year] = BetweenRoundsModel(weights, constants, finish_weights, finish_means, decision_weights)
    return models


def _decision_examples(evidence: Evidence, bouts: Indices, inputs: BreakInputs) -> _Examples:
    """A row for each break of a bout that went to the cards. The outcome is whether the first fighter won."""
    rows = np.flatnonzero(inputs.any_statistics & (evidence.methods[bouts] == DECISION))
    return _Examples(
        years=evidence.calendar_years[bouts[rows]],
        inputs=rows_of(inputs.decision, rows),
        offsets=inputs.decision_offsets[rows],
        outcomes=evidence.won[bouts[rows], 0],
    )


def _fit_decisions(examples: _Examples, constants: BetweenRoundsConstants) -> dict[str, float]:
    is_statistic = [name in JUDGED_STATS for name in examples.inputs]
    penalties = np.where(is_statistic, constants.statistic_penalty, constants.decision_penalty)
    values = stacked(examples.inputs.values())
    weights = fit_winner(values, examples.outcomes, penalties, offsets=examples.offsets)
    return dict(zip(examples.inputs, weights.tolist(), strict=True))


def _finish_examples(evidence: Evidence, bouts: Indices, breaks: Breaks, inputs: BreakInputs) -> _Examples:
    """A row for each fighter in each round that followed a break: they finish it, or it reaches the bell.

    A round that the opponent finished is an example for the opponent alone.
    """
    begun = evidence.end_rounds[bouts, None] >= ROUND_NUMBERS
    rows, rounds = np.nonzero(breaks.rounds_left & begun & inputs.any_statistics[:, None])
    bouts = bouts[rows]
    endings = np.where(rounds + 1 == evidence.end_rounds[bouts], evidence.methods[bouts], BELL)
    examples, sides = np.nonzero((endings == BELL)[:, None] | (evidence.won[bouts] == 1))

    columns = finish_inputs(breaks, inputs, rows, rounds)
    offsets = np.zeros((len(examples), len(METHODS)))
    offsets[:, FINISHES] = inputs.finish_offsets[rows[examples], sides, :, rounds[examples]]
    return _Examples(
        years=evidence.calendar_years[bouts[examples]],
        inputs={name: column[examples, sides] for name, column in columns.items()},
        offsets=offsets,
        outcomes=np.eye(len(METHODS))[endings[examples]],
    )


def _fit_finishes(examples: _Examples, penalty: float) -> tuple[dict[str, Array], dict[str, float]]:
    """Each input's weights against the bell, and its mean."""
    inputs = examples.inputs
    means = {name: _mean_of_known(column) for name, column in inputs.items() if name != "intercept"}
    values = centred(inputs, means)
    weights = fit_multinomial(
        values,
        outcomes=np.ascontiguousarray(examples.outcomes.T),
        penalties=penalty * spreads_of(values) ** 2,
        row_weights=np.ones(len(values)),
        offsets=np.ascontiguousarray(examples.offsets.T),
    )
    return named(inputs, weights[FINISHES] - weights[BELL]), means


def _mean_of_known(column: Array) -> float:
    known = column[~np.isnan(column)]
    return float(known.mean()) if len(known) else 0.0
