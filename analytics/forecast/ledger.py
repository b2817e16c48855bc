"""A running account of every fighter, which knows only the bouts that have been entered in it.

Rates. For each of RATES a fighter has two ratios to the league's rate: what they do, and what they allow.
Each is (done + prior) / (expected + prior), where `expected` is what an average fighter would have done
against the same opponents. Both sums fade with time.

Ratings. A rating is the mean of (margin + opponent's rating) over the last few bouts, recent and long ones
counting more. Opponents are taken as rated now, so a loss to an unknown who proves great is forgiven.
"""

from itertools import pairwise

import numpy as np
import pandas as pd

from analytics.forecast.evidence import RATES, RATINGS, TALLIES, Evidence
from analytics.maths import Array, Indices, in_years

PRIORS = np.array([rate.prior for rate in RATES.values()])
RATE_HALF_LIVES = np.array([rate.half_life for rate in RATES.values()])
LEAGUE_HALF_LIFE = 4.0

RATED_BOUTS = 10
RATING_HALF_LIFE = 2.0
# Imagined bouts at a rating of 0. Few, when rating an opponent, so that strength carries from fighter to
# fighter; many, in a profile, so that a long run of good showings outweighs one.
OPPONENT_PRIOR = 0.25
PROFILE_PRIOR = 8.0

TALLY_HALF_LIVES = np.array(list(TALLIES.values()))

PROFILE = (
    *("age", "height", "reach", "southpaw", "pounds", "women"),
    *RATINGS,
    *TALLIES,
    *RATES,
    *(f"{rate}_allowed" for rate in RATES),
)
REACH_PER_HEIGHT = 1.025
NOBODY = -1  # The last row of every array is a debutant of whom nothing is known.


class Ledger:
    def __init__(self, fighters: pd.DataFrame) -> None:
        size = len(fighters) + 1
        # The listed weight is left alone: it is today's, and gives away later moves between divisions.
        self._born = np.append(in_years(fighters["born"]), np.nan)
        reach = fighters["reach_in"].fillna(fighters["height_in"] * REACH_PER_HEIGHT)
        southpaw = fighters["stance"].isin(["Southpaw", "Switch"])
        self._builds = np.vstack(
            [np.column_stack([fighters["height_in"], reach, southpaw]), [np.nan, np.nan, 0]]
        )
        self._weight_class = np.full((size, 2), np.nan)
        self._last_fought = np.zeros(size)
        self._tallies = np.zeros((size, len(TALLIES)))
        self._done = np.zeros((size, 2, len(RATES)))
        self._expected = np.zeros((size, 2, len(RATES)))
        self._ratings = np.zeros((size, len(RATINGS)))
        self._opponents = np.full((size, RATED_BOUTS), NOBODY)
        self._margins = np.zeros((size, RATED_BOUTS, len(RATINGS)))
        self._lengths = np.zeros((size, RATED_BOUTS))
        self._fought = np.zeros((size, RATED_BOUTS))

    def profiles(self, fighters: Indices, now: float) -> Array:
        """PROFILE along a new last axis, for the fighters at these positions."""
        done, expected, tallies = self._faded(fighters, now)
        rates = ((done + PRIORS) / (expected + PRIORS)).reshape(*fighters.shape, -1)
        age, ratings = (now - self._born[fighters])[..., None], self._rate(fighters, now, PROFILE_PRIOR)
        return np.concatenate(
            [age, self._builds[fighters], self._weight_class[fighters], ratings, tallies, rates], axis=-1
        )

    def replay(self, evidence: Evidence) -> Array:
        """Enter every bout, a day at a time. Gives both fighters' profiles on the morning of each."""
        going_in = np.empty((len(evidence.years), 2, len(PROFILE)))
        ordinals = pd.Series(evidence.fighters.ravel()).groupby(evidence.fighters.ravel()).cumcount()
        slots = ordinals.to_numpy(np.intp).reshape(-1, 2) % np.intp(RATED_BOUTS)
        league = np.ones((2, len(RATES)))  # Everyone's counts, and exposures.
        before = 0.0
        for start, stop in pairwise([*np.unique(evidence.years, return_index=True)[1], len(evidence.years)]):
            day, now = slice(start, stop), float(evidence.years[start])
            going_in[day] = self.profiles(evidence.fighters[day], now)
            league = league * 0.5 ** ((now - before) / LEAGUE_HALF_LIFE)
            league += [evidence.counts[day].sum(axis=(0, 1)), evidence.exposures[day].sum(axis=(0, 1))]
            self._enter_sums(evidence, day, going_in[day], league[0] / league[1])
            self._enter_ratings(evidence, day, slots[day])
            before = now
        return going_in

    def _faded(self, fighters: Indices, now: float) -> tuple[Array, Array, Array]:
        idle = np.maximum(now - self._last_fought[fighters], 0)[..., None]
        kept = (0.5 ** (idle / RATE_HALF_LIVES))[..., None, :]
        tallies = self._tallies[fighters] * 0.5 ** (idle / TALLY_HALF_LIVES)
        return self._done[fighters] * kept, self._expected[fighters] * kept, tallies

    def _rate(self, fighters: Indices, now: float, prior: float) -> Array:
        ago = np.maximum(now - self._fought[fighters], 0)
        weights = (self._lengths[fighters] * 0.5 ** (ago / RATING_HALF_LIFE))[..., None]
        showings = self._margins[fighters] + self._ratings[self._opponents[fighters]]
        return np.asarray((weights * showings).sum(axis=-2) / (weights.sum(axis=-2) + prior))

    def _enter_sums(self, evidence: Evidence, day: slice, profiles: Array, league_rates: Array) -> None:
        fighters, now = evidence.fighters[day], float(evidence.years[day.start])
        self._done[fighters], self._expected[fighters], self._tallies[fighters] = self._faded(fighters, now)
        self._last_fought[fighters] = now

        opponents = profiles[:, ::-1]
        does, allows = opponents[..., -2 * len(RATES) : -len(RATES)], opponents[..., -len(RATES) :]
        counts, exposures = evidence.counts[day] / league_rates, evidence.exposures[day]
        # `add.at` counts every bout of a fighter who had several in one night.
        np.add.at(self._done, fighters, np.stack([counts, counts[:, ::-1]], axis=2))
        np.add.at(self._expected, fighters, np.stack([exposures * allows, exposures[:, ::-1] * does], axis=2))
        np.add.at(self._tallies, fighters, evidence.tallies[day])
        classed = ~np.isnan(evidence.weight_class[day, 0])
        self._weight_class[fighters[classed]] = evidence.weight_class[day][classed, None]

    def _enter_ratings(self, evidence: Evidence, day: slice, slots: Indices) -> None:
        fighters, now = evidence.fighters[day], float(evidence.years[day.start])
        self._opponents[fighters, slots] = fighters[:, ::-1]
        self._margins[fighters, slots] = evidence.margins[day]
        self._lengths[fighters, slots] = 0.5 + evidence.minutes[day] / 20
        self._fought[fighters, slots] = now
        # The news reaches the fighters, then their old opponents, and comes back.
        for touched in (fighters, np.unique(self._opponents[fighters]), fighters):
            self._ratings[touched] = self._rate(touched, now, OPPONENT_PRIOR)
