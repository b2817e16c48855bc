"""Fitted STeloR ratings, ready to look up."""

from dataclasses import dataclass
from datetime import date

import numpy as np
import pandas as pd

from analytics.maths import Array
from analytics.stelor.scores import (
    FIGURES,
    FINISH_SCORES,
    OVERALL,
    PAIRINGS,
    RATED,
    SCORES,
    RunningRatings,
    figures,
)

RANKED_BOUTS = 3
ACTIVE_DAYS = 548  # a year and a half


@dataclass(frozen=True)
class RatingScore:
    """Elo points above the average, give or take `sd`; `percentile` is among today's ranked fighters."""

    value: float
    sd: float
    percentile: float


@dataclass(frozen=True)
class Rank:
    place: int
    of: int


@dataclass(frozen=True)
class Context:
    """The part of each finish score that was earned as an `own` type against an `opponent` type."""

    own: str
    opponent: str
    rounds: int
    points: dict[str, float]

    @property
    def label(self) -> str:
        return f"{self.own.capitalize()} vs {self.opponent}"


@dataclass(frozen=True)
class RatingCard:
    """One fighter's ratings.

    An active fighter's scores are today's. An inactive one's are as they left them, and unranked.
    """

    division: str
    active: bool
    last_fought: date
    bouts: int
    rounds: int
    kind: str
    scores: dict[str, RatingScore]
    peak: RatingScore
    peak_date: date
    rank: Rank | None
    pound_for_pound: Rank | None
    contexts: tuple[Context, ...]


@dataclass(frozen=True)
class Stelor:
    """Every fighter's ratings, now and before each bout.

    FIGURES are each score and its standard deviation, in Elo points above the average fighter.

    before, indexed by `fight_id`: `first_` and `second_` SCORES on the morning of each bout.
    timeline, indexed by `fighter_id`, oldest bout first: FIGURES after each bout, with its fight_id, date,
        opponent_id, won, lost, method, end_round, pairing, kind, home division, bouts so far and
        the `opening` overall rating.
    standing, indexed by `fighter_id`: FIGURES, division, date (of the last bout), bouts, kind, active, and
        their peak and peak_bouts, how many they had had by then. That is also their prime in a forecast.
    ranked: the rows of `standing` for active fighters with enough bouts.
    running, for each row of `standing`: the ratings straight after their last bout, as `as_row` gives them.
    """

    as_of: date
    before: pd.DataFrame
    timeline: pd.DataFrame
    standing: pd.DataFrame
    ranked: pd.DataFrame
    running: Array

    def pairing(self, first_id: str | None, second_id: str | None, day: date) -> dict[str, float]:
        """`first_` and `second_` FIGURES for a bout on `day`. An unknown id is a debutant."""
        today = day.toordinal()
        running = [self._running(each) or RunningRatings(today) for each in (first_id, second_id)]
        values = figures([fighter.on(today).state() for fighter in running]).ravel().tolist()
        return dict(
            zip((f"{side}_{name}" for side in ("first", "second") for name in FIGURES), values, strict=True)
        )

    def career(self, fighter_id: str) -> pd.DataFrame:
        """One fighter's rows of `timeline`; none for a debutant."""
        return self.timeline.loc[fighter_id:fighter_id]

    def leaders(
        self, score: str = OVERALL, division: str | None = None, *, peak: bool = False
    ) -> pd.DataFrame:
        """Best first, indexed by `fighter_id`: the score, its `_sd`, division, date and bouts."""
        if peak:
            return self._peaks(score, division)
        pool = self.ranked if division is None else self.ranked[self.ranked["division"] == division]
        return pool.sort_values(score, ascending=False)[_leader_columns(score)]

    def card(self, fighter_id: str) -> RatingCard | None:
        if not (running := self._running(fighter_id)):
            return None
        now = self.standing.loc[fighter_id].to_dict()
        career = self.career(fighter_id)
        best = career.iloc[now["peak_bouts"] - 1]
        overall = self.ranked[OVERALL].to_numpy()
        at_home = self.ranked["division"].to_numpy() == now["division"]
        is_ranked = fighter_id in self.ranked.index

        def rank(rivals: np.ndarray) -> Rank | None:
            return Rank(int((rivals > now[OVERALL]).sum()) + 1, len(rivals)) if is_ranked else None

        return RatingCard(
            division=now["division"],
            active=now["active"],
            last_fought=now["date"].date(),
            bouts=len(career),
            rounds=int(career["end_round"].sum()),
            kind=now["kind"],
            scores={score: self._score(score, now[score], now[f"{score}_sd"]) for score in RATED},
            peak=self._score(OVERALL, best[OVERALL], best[f"{OVERALL}_sd"]),
            peak_date=best["date"].date(),
            rank=rank(overall[at_home]),
            pound_for_pound=rank(overall),
            contexts=self._contexts(running, career),
        )

    def _running(self, fighter_id: str | None) -> RunningRatings | None:
        if fighter_id not in self.standing.index:
            return None
        return RunningRatings.of_row(self.running[self.standing.index.get_loc(fighter_id)])

    def _peaks(self, score: str, division: str | None) -> pd.DataFrame:
        """Each fighter's best rating. A peak counts for a division only if it came with a win there."""
        timeline = self.timeline
        counted = timeline["bouts"] >= RANKED_BOUTS
        if division:
            counted &= (timeline["division"] == division) & timeline["at_home"] & timeline["won"]
        best_first = timeline.loc[counted, _leader_columns(score)].sort_values(score, ascending=False)
        return best_first[~best_first.index.duplicated()]

    def _score(self, score: str, value: float, sd: float) -> RatingScore:
        rivals = self.ranked[score].to_numpy()
        return RatingScore(float(value), float(sd), float((rivals < value).mean()) if len(rivals) else 0.5)

    def _contexts(self, running: RunningRatings, career: pd.DataFrame) -> tuple[Context, ...]:
        parts = dict(zip(SCORES, as_shown(running, self.as_of).contexts, strict=True))
        rounds, pairings = career["end_round"].to_numpy(), career["pairing"].to_numpy()
        return tuple(
            Context(*kinds, int(rounds[pairings == n].sum()), {s: parts[s][n] for s in FINISH_SCORES})
            for n, kinds in enumerate(PAIRINGS)
        )


def _leader_columns(score: str) -> list[str]:
    return [score, f"{score}_sd", "division", "date", "bouts"]


def is_active(fighter: RunningRatings, today: date) -> bool:
    return today.toordinal() - fighter.day <= ACTIVE_DAYS


def as_shown(fighter: RunningRatings, today: date) -> RunningRatings:
    """An active fighter's ratings as they are today, and an inactive one's as they left them."""
    return fighter.on(today.toordinal()) if is_active(fighter, today) else fighter
