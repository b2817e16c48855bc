"""How often a fighter does each thing, and has it done to them, as a ratio to the league's rate.

Each ratio is (actual + prior) / (expected + prior), where `expected` is what an average fighter would have
done, or allowed, against the same opponents. Both sums fade with time.
"""

from typing import NamedTuple

import numpy as np

from analytics.forecast.columns import Columns, named, opponents, stacked
from analytics.forecast.constants import ProfileConstants
from analytics.forecast.evidence import Evidence
from analytics.forecast.sums import FadingSums, each_day
from analytics.maths import Array, Indices


class RateDefinition(NamedTuple):
    """Two of `Evidence.totals`."""

    counted: str
    per: str = "minutes"


OUTPUT_RATES = {
    "strikes": RateDefinition("sig_landed"),
    "head_strikes": RateDefinition("head_landed"),
    "distance_strikes": RateDefinition("distance_landed"),
    "strikes_thrown": RateDefinition("sig_attempted"),
    "accuracy": RateDefinition("distance_landed", per="distance_attempted"),
    "control": RateDefinition("control_seconds"),
    "takedowns": RateDefinition("td_landed"),
    "shots": RateDefinition("td_attempted"),
}
FINISHING_RATES = {
    "knockdowns": RateDefinition("knockdowns"),
    "submission_tries": RateDefinition("sub_attempts"),
    "knockouts": RateDefinition("ko"),
    "submissions": RateDefinition("sub"),
}
RATES = OUTPUT_RATES | FINISHING_RATES


def allowed(*rates: str) -> tuple[str, ...]:
    """The names of the same rates, as opponents have them against a fighter."""
    return tuple(f"{rate}_allowed" for rate in rates)


RATIOS = (*RATES, *allowed(*RATES))


class AdjustedRates:
    """RATIOS for `size` fighters."""

    def __init__(self, size: int, constants: ProfileConstants) -> None:
        own_priors = {
            "accuracy": constants.accuracy_prior,
            "knockdowns": constants.knockdown_prior,
            "submission_tries": constants.submission_try_prior,
            "knockouts": constants.knockout_prior,
            "submissions": constants.submission_prior,
        }
        priors = [own_priors.get(rate, constants.output_prior) for rate in RATES]
        half_lives = [
            constants.output_half_life if rate in OUTPUT_RATES else constants.finishing_half_life
            for rate in RATES
        ]
        # A rate allowed has the prior and the half-life of the same rate done.
        self._priors = np.tile(priors, 2)
        self._actual = FadingSums(size, np.tile(half_lives, 2))
        self._expected = FadingSums(size, np.tile(half_lives, 2))
        self._league_half_life = constants.league_half_life

    def on(self, fighters: Indices, now: float | Array) -> Columns:
        return named(RATIOS, self._ratios(fighters, now))

    def enter(self, evidence: Evidence) -> Columns:
        """Enter every bout, a day at a time. Gives both fighters' ratios on the morning of each."""
        counts = stacked(evidence.totals[rate.counted] for rate in RATES.values())
        exposures = stacked(evidence.totals[rate.per] for rate in RATES.values())
        known = ~np.isnan(counts) & (exposures > 0)
        counts, exposures = np.where(known, counts, 0), np.where(known, exposures, 0)

        going_in = np.empty((len(counts), 2, len(RATIOS)))
        league_counts, league_exposures, previous_day = np.ones(len(RATES)), np.ones(len(RATES)), 0.0
        for day, now in each_day(evidence.years):
            kept = 0.5 ** ((now - previous_day) / self._league_half_life)
            league_counts = league_counts * kept + counts[day].sum(axis=(0, 1))
            league_exposures = league_exposures * kept + exposures[day].sum(axis=(0, 1))
            previous_day = now

            fighters = evidence.fighters[day]
            going_in[day] = self._ratios(fighters, now)
            does, allows = going_in[day, :, : len(RATES)], going_in[day, :, len(RATES) :]
            # In units of exposure: how long an average fighter takes to do that much.
            done = counts[day] / (league_counts / league_exposures)
            expected_done = exposures[day] * opponents(allows)
            expected_allowed = opponents(exposures[day] * does)
            self._actual.add(fighters, now, np.concatenate([done, opponents(done)], axis=2))
            self._expected.add(fighters, now, np.concatenate([expected_done, expected_allowed], axis=2))
        return named(RATIOS, going_in)

    def _ratios(self, fighters: Indices, now: float | Array) -> Array:
        actual, expected = self._actual.on(fighters, now), self._expected.on(fighters, now)
        return np.asarray((actual + self._priors) / (expected + self._priors))
