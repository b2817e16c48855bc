"""Ratings from margins: a fighter's is the mean of (margin + opponent's rating) over their last few bouts.

Recent bouts count more. Opponents are taken as rated now, so a loss to an unknown who proves great is
forgiven.
"""

from collections.abc import Sequence

import numpy as np
import pandas as pd

from analytics.forecast.columns import Columns, named, opponents, stacked
from analytics.forecast.evidence import Evidence
from analytics.forecast.sums import DEBUTANT, each_day
from analytics.maths import Array, Indices

RATED_BOUTS = 10


class MarginRatings:
    """Several kinds of rating over the same bouts, for `size` fighters.

    Each is given in two parts: `<kind>_margins`, the fighter's own, and `<kind>_opposition`, the opponents'
    ratings. The priors are imagined bouts at a rating of 0: `prior` in what is given, and `opponent_prior`
    when a fighter is rated as someone's opponent.
    """

    def __init__(
        self, size: int, kinds: Sequence[str], half_life: float, prior: float, opponent_prior: float
    ) -> None:
        self._kinds = kinds
        self._names = [f"{kind}_{part}" for part in ("margins", "opposition") for kind in kinds]
        self._half_life, self._prior, self._opponent_prior = half_life, prior, opponent_prior
        self._ratings = np.zeros((size, len(kinds)))
        # A slot for each of a fighter's last bouts. A new bout takes the oldest one's.
        self._opponents = np.full((size, RATED_BOUTS), DEBUTANT, np.int32)
        self._margins = np.zeros((size, RATED_BOUTS, len(kinds)), np.float32)
        self._weights = np.zeros((size, RATED_BOUTS), np.float32)
        self._dates = np.zeros((size, RATED_BOUTS))

    def on(self, fighters: Indices, now: float | Array) -> Columns:
        return named(self._names, self._parts(fighters, now))

    def enter(self, evidence: Evidence, margins: Columns, weights: Array) -> Columns:
        """Enter bouts a day at a time. Gives both fighters' ratings on the morning of each.

        `margins` has a column for each kind. A bout whose weights are 0 is passed over.
        """
        fighters, by_kind = evidence.fighters, stacked(margins[kind] for kind in self._kinds)
        counted = weights.sum(axis=1) > 0
        appearances = pd.Series(fighters[counted].ravel())
        earlier_bouts = appearances.groupby(appearances).cumcount().to_numpy().reshape(-1, 2)
        slots = np.zeros_like(fighters)
        slots[counted] = earlier_bouts % RATED_BOUTS

        going_in = np.empty((len(fighters), 2, len(self._names)))
        for day, now in each_day(evidence.years):
            going_in[day] = self._parts(fighters[day], now)
            if len(rows := day.start + np.flatnonzero(counted[day])):
                self._enter_day(fighters[rows], slots[rows], by_kind[rows], weights[rows], now)
        return named(self._names, going_in)

    def _parts(self, fighters: Indices, now: float | Array) -> Array:
        shares = self._shares(fighters, now, self._prior)
        margins = (shares * self._margins[fighters]).sum(axis=-2)
        opposition = (shares * self._ratings[self._opponents[fighters]]).sum(axis=-2)
        return np.concatenate([margins, opposition], axis=-1)

    def _shares(self, fighters: Indices, now: float | Array, prior: float) -> Array:
        """How much of a rating each slot's bout makes up."""
        years_ago = np.maximum(np.asarray(now)[..., None] - self._dates[fighters], 0)
        weights = self._weights[fighters] * 0.5 ** (years_ago / self._half_life)
        return np.asarray(weights / (weights.sum(axis=-1, keepdims=True) + prior))[..., None]

    def _enter_day(
        self, fighters: Indices, slots: Indices, margins: Array, weights: Array, now: float
    ) -> None:
        self._opponents[fighters, slots] = opponents(fighters)
        self._margins[fighters, slots] = margins
        self._weights[fighters, slots] = weights
        self._dates[fighters, slots] = now
        # Rate the day's fighters, then their earlier opponents in that light, and then the fighters again.
        earlier_opponents = np.unique(self._opponents[fighters]).astype(np.intp)
        for rated in (fighters, earlier_opponents, fighters):
            performances = self._margins[rated] + self._ratings[self._opponents[rated]]
            shares = self._shares(rated, now, self._opponent_prior)
            self._ratings[rated] = (shares * performances).sum(axis=-2)
