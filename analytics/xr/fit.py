"""Fits the round model to the judges' bout totals, which are all that the history records.

A card of 29-28 doesn't say which round was lost. Its likelihood is the sum, over every run of round scores
that adds up to it, of the product of those scores' chances.
"""

from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from itertools import product

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.linalg import block_diag
from scipy.optimize import minimize

from analytics.history import LONGEST_BOUT, History
from analytics.maths import Array, Indices
from analytics.xr.live import card_of
from analytics.xr.round_model import INPUTS, MARGINS, SCORES, differences, round_table, score_chances

# Judging changes, so a card counts for less the further it is from the year being scored.
HALF_LIFE_YEARS = 2.0
REACH_YEARS = 8
PENALTY = 10.0

# Believed before any card is seen: strikes, control and knockdowns win rounds; 10-8s are rare.
_COMMON_SENSE = np.isin(INPUTS, ["sig_landed", "control_seconds", "knockdowns"])
PRIOR = np.concatenate([_COMMON_SENSE, _COMMON_SENSE / 2, [5.0]])


@dataclass(frozen=True)
class ScoredRounds:
    """The same rounds scored twice, as `round_table` lays them out."""

    in_hindsight: pd.DataFrame  # Each year by a model of the years around it: for describing the past.
    as_known: pd.DataFrame  # Each year by a model of the earlier years alone: for anything that forecasts.
    weights_by_year: dict[int, Array]  # Those of `as_known`, and last those of a model of every card so far.

    @property
    def weights(self) -> Array:
        """For rounds still to be fought."""
        return self.weights_by_year[max(self.weights_by_year)]


@dataclass(frozen=True)
class _Cards:
    """The distinct cards of each decision, oldest first, and every run of round scores that explains one."""

    inputs: Array  # A row for each round of those decisions.
    round_years: Indices
    years: Indices
    judges: Array  # How many judges gave each card.
    runs: sparse.csr_array  # Runs by (round, score): which scores make up each run.
    card_of_run: Indices

    def between(self, first_year: int, last_year: int) -> "_Cards":
        cards = slice(*np.searchsorted(self.years, [first_year, last_year + 1]))
        rounds = slice(*np.searchsorted(self.round_years, [first_year, last_year + 1]))
        runs = slice(*np.searchsorted(self.card_of_run, [cards.start, cards.stop]))
        return _Cards(
            self.inputs[rounds],
            self.round_years[rounds],
            self.years[cards],
            self.judges[cards],
            self.runs[runs, rounds.start * len(SCORES) : rounds.stop * len(SCORES)],
            self.card_of_run[runs] - cards.start,
        )


def score_rounds(history: History) -> ScoredRounds:
    """Score every round that has statistics, never with a model fitted to the cards of its own year."""
    inputs = differences(history)
    years = history.bouts["date"].dt.year.reindex(inputs.index.get_level_values("fight_id")).to_numpy(np.intp)
    cards = _read_cards(history, inputs, years)
    values = inputs.to_numpy()
    hindsight, known = np.empty((2, len(inputs), len(SCORES)))
    weights, weights_by_year = PRIOR, {}
    bout_years = history.bouts["date"].dt.year.unique().tolist()
    for year in bout_years:
        rounds = slice(*np.searchsorted(years, [year, year + 1]))
        weights = _fit(cards.between(year - REACH_YEARS, year - 1), year, start=weights)
        weights_by_year[year] = weights
        known[rounds] = score_chances(values[rounds], weights)
        both_ways = _fit(cards.between(year - REACH_YEARS, year + REACH_YEARS), year, start=weights)
        hindsight[rounds] = score_chances(values[rounds], both_ways)
    tables = [round_table(history, pd.DataFrame(c, inputs.index, SCORES)) for c in (hindsight, known)]
    coming = max(bout_years, default=0) + 1
    weights_by_year[coming] = _fit(cards.between(coming - REACH_YEARS, coming), coming, start=weights)
    return ScoredRounds(tables[0], tables[1], weights_by_year)


@cache
def _runs_by_total(rounds: int) -> dict[tuple[int, int], list[tuple[int, ...]]]:
    """For each card's two totals, every run of places in SCORES that adds up to them."""
    runs = defaultdict(list)
    for run in product(range(len(MARGINS)), repeat=rounds):
        runs[card_of([MARGINS[score] for score in run])].append(run)
    return dict(runs)


def _read_cards(history: History, inputs: pd.DataFrame, years: Indices) -> _Cards:
    """Leaves out draws, bouts with a deduction or a round missing, and totals that need a 10-10 or a 10-7."""
    cards = history.scorecards
    cards = cards[cards["oriented"].astype(bool) & ~cards["deduction"].astype(bool)]
    fight_ids = inputs.index.get_level_values("fight_id")
    judged = fight_ids.isin(cards["fight_id"])
    rows = pd.Series(np.arange(judged.sum())).groupby(fight_ids[judged]).agg(start="min", rounds="size")
    rows = rows.rename_axis(None)  # With no card to join, pandas would keep the name, and then trip over it.
    distinct = cards.groupby(["fight_id", "first", "second"]).size().rename("judges").reset_index()
    distinct = distinct.join(rows, on="fight_id", how="inner").join(history.bouts["end_round"], on="fight_id")
    distinct = distinct[(distinct["rounds"] == distinct["end_round"]) & (distinct["rounds"] <= LONGEST_BOUT)]
    columns = ["start", "rounds", "first", "second", "judges"]

    starts: list[int] = []
    judges: list[int] = []
    card_of_run: list[int] = []
    scores: list[int] = []
    run_ends = [0]
    for start, rounds, first, second, count in sorted(distinct[columns].to_numpy(int).tolist()):
        if runs := _runs_by_total(rounds).get((first, second)):
            for run in runs:
                scores += [(start + number) * len(SCORES) + score for number, score in enumerate(run)]
                run_ends.append(len(scores))
                card_of_run.append(len(starts))
            starts.append(start)
            judges.append(count)
    shape = len(card_of_run), judged.sum() * len(SCORES)
    return _Cards(
        inputs.to_numpy()[judged],
        years[judged],
        years[judged][starts],
        np.array(judges, float),
        sparse.csr_array((np.ones(len(scores)), np.array(scores, np.intp), run_ends), shape=shape),
        np.array(card_of_run, np.intp),
    )


def _fit(cards: _Cards, year: int, start: Array) -> Array:
    """The weights that maximise the penalised likelihood of the cards, those of `year` left out."""
    x = cards.inputs
    card_weights = (
        cards.judges * (cards.years != year) * 0.5 ** (np.abs(cards.years - year) / HALF_LIFE_YEARS)
    )
    runs_by_score = cards.runs.T

    def explain(weights: Array) -> tuple[Array, Array, float]:
        """Each round's chances, how often it got each score going by the totals, and the log likelihood."""
        chances = score_chances(x, weights).clip(1e-12)
        run_chances = np.exp(cards.runs @ np.log(chances).ravel())
        card_chances = np.bincount(cards.card_of_run, run_chances, len(card_weights))
        given = runs_by_score @ (run_chances * (card_weights / card_chances)[cards.card_of_run])
        return chances.T, given.reshape(-1, len(SCORES)).T, float(card_weights @ np.log(card_chances))

    # Searching in coordinates where the loss is nearly round takes a handful of steps, not a hundred.
    chances, given, _ = explain(start)
    seen, wins, losses = given.sum(axis=0), chances[0] + chances[1], chances[2] + chances[3]
    spread = seen * (chances[0] * chances[1] / wins + chances[2] * chances[3] / losses)
    curvature = block_diag(x.T * (seen * wins * losses) @ x, x.T * spread @ x, spread.sum())
    basis = np.linalg.inv(np.linalg.cholesky(curvature + PENALTY * np.eye(len(start)))).T

    def loss(step: Array) -> tuple[float, Array]:
        weights = start + basis @ step
        chances, given, likelihood = explain(weights)
        # The slope in each of w, v and c is what the cards say happened, less what the weights expected.
        won, lost = given[0] + given[1], given[2] + given[3]
        wins, losses = chances[0] + chances[1], chances[2] + chances[3]
        routs, routed = given[0] - won * chances[0] / wins, given[3] - lost * chances[3] / losses
        slope = np.r_[(won * losses - lost * wins) @ x, (routs - routed) @ x, -(routs + routed).sum()]
        offset = weights - PRIOR
        return PENALTY * offset @ offset / 2 - likelihood, (PENALTY * offset - slope) @ basis

    best = minimize(loss, np.zeros(len(start)), jac=True, method="L-BFGS-B", options={"gtol": 0.05})
    return np.asarray(start + basis @ best.x)
