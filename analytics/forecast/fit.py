"""Fits the forecast's two regressions. The live model and each of the backtest's come from `fit_model`."""

import numpy as np

from analytics.forecast.between_rounds.fit import fit_between_rounds
from analytics.forecast.blend import blend
from analytics.forecast.columns import Columns, named
from analytics.forecast.constants import CHOSEN, Constants, EndingConstants, WinnerConstants
from analytics.forecast.evidence import Evidence
from analytics.forecast.features import Pairings
from analytics.forecast.forecaster import Forecaster
from analytics.forecast.grid import METHODS, ROUND_NUMBERS
from analytics.forecast.model import BELL, ForecastModel, differences, ending_inputs, winner_log_odds
from analytics.forecast.past_bouts import PastBouts, winner_penalties
from analytics.forecast.past_forecasts import PastForecasts
from analytics.forecast.primes import find_primes
from analytics.forecast.profiles import PRICED_FINISHES
from analytics.history import History
from analytics.maths import Array, Indices, logistic
from analytics.regression import fit_multinomial, fit_winner, spreads_of
from analytics.stelor.ratings import Stelor

# For each of METHODS, imagined rounds that ended that way, so that a tiny history has them all.
IMAGINED_ROUNDS = (1.3, 0.7, 8.0)
INTERCEPT_PENALTY = 1e-6  # Next to none. It only settles a constant that could be added to all three.


def fit_forecaster(history: History, past: PastBouts, stelor: Stelor) -> Forecaster:
    return Forecaster(
        positions={fighter_id: position for position, fighter_id in enumerate(history.fighters.index)},
        profiles=past.profiles,
        model=fit_model(past, len(history.bouts), CHOSEN),
        primes=find_primes(past, stelor.standing.reindex(history.fighters.index)),
        listed_pounds=np.append(history.fighters["weight_lb"], np.nan),
    )


def fit_past_forecasts(
    history: History, past: PastBouts, round_weights: dict[int, Array], baselines: Columns
) -> PastForecasts:
    """`round_weights` is `ScoredRounds.weights_by_year`. `baselines` has each one's inputs, bouts first."""
    evidence = past.evidence
    grids = walk_forward(past, CHOSEN)
    blended = blend(grids, evidence.lines, evidence.method_prices, past.debuts, CHOSEN.blend)
    return PastForecasts(
        history=history,
        grids=grids.astype(np.float32),
        earlier_bouts=past.going_in["bouts"].astype(np.int16),
        baselines={name: _walk_baseline(evidence, inputs) for name, inputs in baselines.items()},
        between_rounds=fit_between_rounds(history, evidence, blended, round_weights, CHOSEN.between_rounds),
    )


def _walk_baseline(evidence: Evidence, inputs: Array) -> Array:
    years, chances = evidence.calendar_years, np.empty(len(inputs))
    for year in np.unique(years):
        earlier = evidence.decided & (years < year)
        weights = fit_winner(inputs[earlier], evidence.won[earlier, 0])
        chances[years == year] = logistic(inputs[years == year] @ weights)
    return chances


def walk_forward(past: PastBouts, constants: Constants, first_year: int = 0) -> Array:
    """Each bout's grid, by a model of the years before its own. Those before `first_year` are NaN."""
    years = past.evidence.calendar_years
    grids = np.full((len(years), 2, len(METHODS), len(ROUND_NUMBERS)), np.nan)
    for year in np.unique(years[years >= first_year]):
        start, stop = np.searchsorted(years, [year, year + 1])
        grids[start:stop] = fit_model(past, start, constants).grids(past.pairings[start:stop])
    return grids


def fit_model(past: PastBouts, count: int, constants: Constants) -> ForecastModel:
    """A model of the first `count` bouts, and nothing after them. It learns from those that had a winner."""
    evidence, pairings = past.evidence, past.pairings[:count]
    years_ago = evidence.years[:count].max(initial=0) - evidence.years[:count]
    winner_weights = _fit_winner(evidence, pairings, years_ago, constants.winner)
    inputs = ending_inputs(pairings, winner_log_odds(winner_weights, pairings))
    ending_weights, intercepts = _fit_endings(evidence, inputs, years_ago, constants.ending)
    return ForecastModel(winner_weights, ending_weights, intercepts)


def _fit_winner(
    evidence: Evidence, pairings: Pairings, years_ago: Array, constants: WinnerConstants
) -> dict[str, float]:
    rows, names = np.flatnonzero(evidence.decided[: len(years_ago)]), list(pairings.features)
    inputs = differences(pairings.features)[rows]
    merit, lines = _merit(evidence, constants)[rows], evidence.lines[rows]
    priced = ~np.isnan(lines)
    target = np.where(priced, (1 - constants.line_share) * merit + constants.line_share * lines, merit)
    recency = 0.5 ** (years_ago[rows] / constants.half_life)
    bout_weights = recency * np.where(priced, constants.line_bout_weight, 1)

    penalties = winner_penalties(pairings.features, constants)
    spreads = dict(zip(names, spreads_of(inputs), strict=True))
    penalties["market"] *= (constants.market_spread / spreads["market"]) ** 2
    weights = fit_winner(inputs, target, np.array(list(penalties.values())), bout_weights)

    sharpen = constants.sharpen + constants.line_sharpen * priced.sum() / max(len(rows), 1)
    return dict(zip(names, (sharpen * weights).tolist(), strict=True))


def _merit(evidence: Evidence, constants: WinnerConstants) -> Array:
    """How far each bout's first fighter earned the win, from 0 to 1."""
    leads = {name: column[:, 0] for name, column in evidence.leads.items()}
    shares = (
        (1 + leads["result"]) / 2,
        (1 + leads["cards"]) / 2,
        logistic(constants.strike_lead_slope * leads["strikes"]),
    )
    weights = constants.merit_of_result, constants.merit_of_rounds, constants.merit_of_strikes
    return np.asarray(np.average(shares, axis=0, weights=weights))


def _fit_endings(
    evidence: Evidence, by_winner: Columns, years_ago: Array, constants: EndingConstants
) -> tuple[dict[str, Array], Array]:
    """The weights and the intercepts for how a round ends, from a row for each round that was fought."""
    bouts, round_numbers, endings = _rounds_fought(evidence, len(years_ago))
    winners = evidence.won[bouts].argmax(axis=1)
    inputs = {name: column[bouts, winners] for name, column in by_winner.items()}
    inputs |= _round_inputs(round_numbers)
    # Finishes have grown rarer, quickly at first. The era is 0 today, so a forecast needs no weight for it.
    inputs["era"] = np.log1p(-years_ago / (1 + years_ago.max(initial=0)))[bouts]

    recency = 0.5 ** (years_ago[bouts] / constants.half_life)
    weights, intercepts = _regress_endings(inputs, endings, recency, constants)
    by_round = sum(np.outer(weights[name], column) for name, column in _round_inputs(ROUND_NUMBERS).items())
    return {name: weights[name] for name in by_winner}, intercepts[:, None] + by_round


def _rounds_fought(evidence: Evidence, count: int) -> tuple[Indices, Indices, Indices]:
    """For each round of the first `count` bouts: the bout, its number, and how it ended, as in METHODS."""
    end_rounds, methods = evidence.end_rounds[:count], evidence.methods[:count]
    usable = evidence.usual_endings[:count]
    bouts, earlier_rounds = np.nonzero(usable[:, None] & (end_rounds[:, None] >= ROUND_NUMBERS))
    numbers = earlier_rounds + 1
    return bouts, numbers, np.where(numbers == end_rounds[bouts], methods[bouts], BELL)


def _round_inputs(numbers: Indices) -> Columns:
    """The first two rounds have their own rates of finishing, and the later ones share one."""
    return {"round_1": (numbers == 1).astype(float), "round_2": (numbers == 2).astype(float)}


def _regress_endings(
    inputs: Columns, endings: Indices, round_weights: Array, constants: EndingConstants
) -> tuple[dict[str, Array], Array]:
    """For each input a weight for each of METHODS, and an intercept for each."""
    count = len(endings)
    means = np.array([column.sum() / max(count, 1) for column in inputs.values()])
    # The imagined rounds are average in every way. The last column is the intercept's.
    centred = np.zeros((count + len(METHODS), len(inputs) + 1), order="F")
    for place, column in enumerate(inputs.values()):
        centred[:count, place] = column - means[place]
    centred[:, -1] = 1
    endings = np.append(endings, range(len(METHODS)))
    round_weights = np.append(round_weights, IMAGINED_ROUNDS)

    from_prices = [name in PRICED_FINISHES for name in inputs]
    spreads = np.where(from_prices, constants.method_price_spread, spreads_of(centred)[:-1])
    usual = np.log(np.bincount(endings, round_weights))  # Starting from the usual rates saves steps.
    fitted = fit_multinomial(
        centred,
        outcomes=np.eye(len(METHODS))[:, endings],
        penalties=np.append(constants.penalty * spreads**2, INTERCEPT_PENALTY),
        row_weights=round_weights,
        offsets=usual[:, None],
    )
    weights, intercepts = fitted[:, :-1], fitted[:, -1]
    return named(inputs, weights), usual + intercepts - weights @ means
