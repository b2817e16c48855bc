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

from analytics.history import History
from analytics.maths import Array, Indices
from analytics.rounds import JUDGED_STATS, MARGINS, SCORES, differences, round_table, score_chances

HALF_LIFE_YEARS = (
    6.0  # Judging changes, so a card counts for less the further it is from the year being scored.
)
PENALTY = 20.0
LONGEST_BOUT = 5

# What the model believes before it has seen a card: strikes, control and knockdowns win rounds, and 10-8s are rare.
_COMMON_SENSE = [float(stat in ("sig_landed", "control_seconds", "knockdowns")) for stat in JUDGED_STATS]
PRIOR = np.array([*_COMMON_SENSE, *(weight / 2 for weight in _COMMON_SENSE), 5.0])


@dataclass(frozen=True)
class ScoredRounds:
    """The same rounds scored twice, as `analytics.rounds.round_table` lays them out."""

    in_hindsight: pd.DataFrame  # Each year by a model of all the other years: for describing the past.
    as_known: pd.DataFrame  # Each year by a model of the earlier years alone: for anything that forecasts.


@dataclass(frozen=True)
class _Cards:
    """The distinct cards of each decision, and every run of round scores that explains one."""

    inputs: Array  # A row for each round of those decisions.
    years: Array
    judges: Array  # How many judges gave each card.
    runs: sparse.csr_array  # Runs by (round, score): which scores make up each run.
    card_of_run: Indices
    card_rounds: sparse.csr_array  # Cards by round.


@cache
def _runs_by_total(rounds: int) -> dict[tuple[int, int], list[tuple[int, ...]]]:
    runs = defaultdict(list)
    for run in product(range(len(MARGINS)), repeat=rounds):
        margins = [MARGINS[score] for score in run]
        runs[sum(10 + min(m, 0) for m in margins), sum(10 - max(m, 0) for m in margins)].append(run)
    return dict(runs)


def _ones(rows: list[int], columns: list[int], shape: tuple[int, int]) -> sparse.csr_array:
    return sparse.csr_array((np.ones(len(rows)), (np.array(rows, int), np.array(columns, int))), shape=shape)


def _read_cards(history: History, inputs: pd.DataFrame) -> _Cards:
    """Leaves out draws, bouts with a deduction or a round missing, and totals that need a 10-10 or a 10-7."""
    cards = history.scorecards
    cards = cards[cards["oriented"].astype(bool) & ~cards["deduction"].astype(bool)]
    fight_ids = inputs.index.get_level_values("fight_id")
    judged = fight_ids.isin(cards["fight_id"])
    rows = pd.Series(np.arange(judged.sum())).groupby(fight_ids[judged]).agg(start="min", rounds="size")
    distinct = (
        cards.groupby(["fight_id", "first", "second"], sort=False).size().rename("judges").reset_index()
    )
    distinct = distinct.join(rows, on="fight_id", how="inner").join(
        history.bouts[["date", "end_round"]], on="fight_id"
    )
    distinct = distinct[(distinct["rounds"] == distinct["end_round"]) & (distinct["rounds"] <= LONGEST_BOUT)]
    columns = ["start", "rounds", "first", "second"]
    possible = [
        (a, b) in _runs_by_total(rounds) for _, rounds, a, b in distinct[columns].to_numpy(int).tolist()
    ]
    distinct = distinct.loc[np.array(possible, bool)]

    run_rows: list[int] = []
    run_columns: list[int] = []
    card_rows: list[int] = []
    card_columns: list[int] = []
    card_of_run: list[int] = []
    for card, (start, rounds, first, second) in enumerate(distinct[columns].to_numpy(int).tolist()):
        card_rows += [card] * rounds
        card_columns += range(start, start + rounds)
        for run in _runs_by_total(rounds)[first, second]:
            run_rows += [len(card_of_run)] * rounds
            run_columns += [(start + number) * len(SCORES) + score for number, score in enumerate(run)]
            card_of_run.append(card)
    count = int(judged.sum())
    return _Cards(
        inputs.to_numpy()[judged],
        distinct["date"].dt.year.to_numpy(float),
        distinct["judges"].to_numpy(float),
        _ones(run_rows, run_columns, (len(card_of_run), count * len(SCORES))),
        np.array(card_of_run, np.intp),
        _ones(card_rows, card_columns, (len(distinct), count)),
    )


def _fit(cards: _Cards, card_weights: Array, start: Array) -> Array:
    """Maximise the weighted, penalised log likelihood."""
    x = cards.inputs

    def loss(weights: Array) -> tuple[float, Array]:
        chances = score_chances(x, weights).clip(1e-12)
        run_chances = np.exp(cards.runs @ np.log(chances).ravel())
        card_chances = np.bincount(cards.card_of_run, run_chances, len(card_weights))
        # How often each round got each score, going by the totals.
        given = (cards.runs.T @ (run_chances * (card_weights / card_chances)[cards.card_of_run])).reshape(
            -1, 4
        )
        won, lost = given[:, 0] + given[:, 1], given[:, 2] + given[:, 3]
        wins, losses = chances[:, 0] + chances[:, 1], chances[:, 2] + chances[:, 3]
        routs, routed = given[:, 0] - won * chances[:, 0] / wins, given[:, 3] - lost * chances[:, 3] / losses
        slope = np.concatenate(
            [(won * losses - lost * wins) @ x, (routs - routed) @ x, [-(routs + routed).sum()]]
        )
        offset = weights - PRIOR
        return PENALTY * offset @ offset / 2 - card_weights @ np.log(card_chances), PENALTY * offset - slope

    chances = score_chances(x, start).clip(1e-12)
    seen = cards.card_rounds.T @ card_weights
    wins, losses = chances[:, 0] + chances[:, 1], chances[:, 2] + chances[:, 3]
    rout_spread = seen * (chances[:, 0] * chances[:, 1] / wins + chances[:, 2] * chances[:, 3] / losses)
    curvature = block_diag(x.T * (seen * wins * losses) @ x, x.T * rout_spread @ x, rout_spread.sum())
    # Searching in coordinates where the loss is nearly round takes a handful of steps, not a hundred.
    basis = np.linalg.inv(np.linalg.cholesky(curvature + PENALTY * np.eye(len(start)))).T

    def rounded_loss(step: Array) -> tuple[float, Array]:
        value, slope = loss(start + basis @ step)
        return value, slope @ basis

    best = minimize(rounded_loss, np.zeros(len(start)), jac=True, method="L-BFGS-B", options={"gtol": 0.05})
    return np.asarray(start + basis @ best.x)


def score_rounds(history: History) -> ScoredRounds:
    """Score every round that has statistics, never with a model that has seen the cards of its year."""
    inputs = differences(history)
    cards = _read_cards(history, inputs)
    years = history.bouts["date"].dt.year.reindex(inputs.index.get_level_values("fight_id")).to_numpy()

    def score(earlier_only: bool) -> pd.DataFrame:
        chances, weights = np.empty((len(inputs), len(SCORES))), PRIOR
        for year in np.unique(years):
            allowed = cards.years < year if earlier_only else cards.years != year
            nearness = 0.5 ** (np.abs(cards.years - year) / HALF_LIFE_YEARS)
            weights = _fit(cards, cards.judges * nearness * allowed, weights)
            chances[years == year] = score_chances(inputs.to_numpy()[years == year], weights)
        return round_table(history, pd.DataFrame(chances, inputs.index, SCORES))

    return ScoredRounds(in_hindsight=score(earlier_only=False), as_known=score(earlier_only=True))
