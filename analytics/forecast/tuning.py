"""Shows how the constants in `constants.py` are chosen, and chooses them again.

    python -m analytics.forecast.tuning FOLDER --odds ufc-master.csv [--only NAME ...] [--search]

FOLDER has the mirror's six files. Bouts from 2022 on are dropped before anything is fitted. Each bout of 2014
to 2021 is forecast from earlier ones alone, and the loss is the log loss of the ending that happened: winner,
method and round. Each constant is tried lower and higher, with the others as they are. A value stands unless
another cuts the loss by WORTHWHILE. With --search such a value is taken, until no constant has one.
"""

import argparse
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields, replace
from functools import lru_cache

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from analytics.errors import DataError
from analytics.forecast.between_rounds.fit import fit_between_rounds
from analytics.forecast.blend import blend
from analytics.forecast.constants import CHOSEN, Constants, ProfileConstants, WinnerConstants
from analytics.forecast.evidence import gather_evidence
from analytics.forecast.fit import walk_forward
from analytics.forecast.past_bouts import PastBouts, past_bouts
from analytics.forecast.past_forecasts import grids_at_breaks
from analytics.history import History
from analytics.maths import Array
from analytics.sources.read import read_history
from analytics.xr.fit import score_rounds

FIRST_YEAR, HELD_BACK_FROM = 2014, 2022
WORTHWHILE = 0.0003  # Smaller gains are mostly luck, when a hundred values are tried.
# A constant is multiplied and divided by FACTOR, unless it has a step of its own.
FACTOR = 1.5
STEPS = {
    "decline_age": 2,
    "sharpen": 0.05,
    **dict.fromkeys(("line_weight", "model_weight", "debut_line_weight", "debut_model_weight"), 0.1),
    **dict.fromkeys(("method_price_weight", "method_model_weight"), 0.1),
}


@dataclass(frozen=True)
class Trial:
    """One constant, and what its neighbouring values add to the loss."""

    name: str  # Such as "winner.half_life".
    value: float
    changes: dict[float, float]

    @property
    def better(self) -> float | None:
        best = min(self.changes, key=self.changes.__getitem__)
        return best if self.changes[best] <= -WORTHWHILE else None

    def __str__(self) -> str:
        tried = "".join(f"{value:>10.3g} {change:+.4f}" for value, change in self.changes.items())
        verdict = "" if self.better is None else f"   {self.better:.3g} is better"
        return f"{self.name:<38}{self.value:>8.3g}{tried}{verdict}"


class Tuner:
    """Works out the loss under any constants, without repeating the steps that a change leaves alone."""

    def __init__(self, history: History) -> None:
        self._history = history.before(pd.Timestamp(HELD_BACK_FROM, 1, 1))
        self._rounds = score_rounds(self._history)
        self._evidence = gather_evidence(self._history, self._rounds.as_known)
        self._judged = self._evidence.usual_endings & (self._evidence.calendar_years >= FIRST_YEAR)
        if not self._judged.any():
            raise DataError(f"The history has no bout from {FIRST_YEAR} to {HELD_BACK_FROM - 1}.")
        self._past_bouts = lru_cache(2)(self._past_bouts_afresh)
        self._model_grids = lru_cache(4)(self._model_grids_afresh)

    def try_constant(self, constants: Constants, name: str) -> Trial:
        group, constant = name.split(".")
        value = getattr(getattr(constants, group), constant)
        step = STEPS.get(constant)
        others = (value - step, value + step) if step else (value / FACTOR, value * FACTOR)
        loss = self.loss(constants, group)
        rounded = (float(f"{other:.3g}") for other in others)
        changes = {other: self.loss(changed(constants, name, other), group) - loss for other in rounded}
        return Trial(name, value, changes)

    def loss(self, constants: Constants, group: str) -> float:
        """The model's constants are judged without each bout's line, and the later steps' with it."""
        evidence, bouts = self._evidence, np.flatnonzero(self._judged)
        model_only = Constants(constants.profile, constants.winner, constants.ending)
        grids = self._model_grids(model_only, 0 if group == "between_rounds" else FIRST_YEAR)
        if group in ("blend", "between_rounds"):
            debuts = self._past_bouts(constants.profile, constants.winner).debuts
            grids = blend(grids, evidence.lines, evidence.method_prices, debuts, constants.blend)
        judged = grids[bouts]
        if group == "between_rounds":
            models = fit_between_rounds(
                self._history, evidence, grids, self._rounds.weights_by_year, constants.between_rounds
            )
            bouts, _, judged = grids_at_breaks(self._history, bouts, judged, models)
        return float(-np.log(evidence.chances_given(judged, bouts)).mean())

    def _past_bouts_afresh(self, profile: ProfileConstants, winner: WinnerConstants) -> PastBouts:
        return past_bouts(self._history, self._evidence, Constants(profile, winner))

    def _model_grids_afresh(self, constants: Constants, first_year: int) -> Array:
        return walk_forward(self._past_bouts(constants.profile, constants.winner), constants, first_year)


def names_of_constants() -> list[str]:
    groups = (group.name for group in fields(CHOSEN))
    return [f"{group}.{constant.name}" for group in groups for constant in fields(getattr(CHOSEN, group))]


def changed(constants: Constants, name: str, value: float) -> Constants:
    group, constant = name.split(".")
    return replace(constants, **{group: replace(getattr(constants, group), **{constant: value})})


def trials(tuner: Tuner, names: Sequence[str], *, search: bool) -> Iterator[Trial]:
    """Try each constant. A search takes each better value, and goes round until every constant has stood."""
    constants, untried = CHOSEN, list(names)
    while untried:
        trial = tuner.try_constant(constants, untried.pop(0))
        yield trial
        if search and trial.better is not None:
            constants = changed(constants, trial.name, trial.better)
            place = names.index(trial.name)
            untried = [*names[place:], *names[:place]]


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m analytics.forecast.tuning", description=__doc__)
    parser.formatter_class = argparse.RawDescriptionHelpFormatter
    parser.add_argument("folder", metavar="FOLDER")
    parser.add_argument("--odds", metavar="FILE", required=True, help="the file of past closing lines")
    parser.add_argument("--only", metavar="NAME", nargs="+", default=[""], help="names, or parts of them")
    parser.add_argument("--search", action="store_true", help="take each better value, and go on")
    options = parser.parse_args(arguments)
    names = [name for name in names_of_constants() if any(part in name for part in options.only)]
    if not names:
        parser.error(f"No constant has such a name. They are {', '.join(names_of_constants())}.")

    with threadpool_limits(1):
        try:
            tuner = Tuner(read_history(options.folder, odds=options.odds))
        except DataError as error:
            parser.error(str(error))
        print(f"{'Constant':<38}{'Value':>8}{'Lower':>10}{'Loss':>8}{'Higher':>10}{'Loss':>8}")
        for trial in trials(tuner, names, search=options.search):
            print(trial, flush=True)


if __name__ == "__main__":
    main()
