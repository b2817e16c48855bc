"""What each bout of history showed of its two fighters."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from analytics.forecast.columns import Columns, both_sides, opponents, opposed
from analytics.forecast.grid import DECISION, METHODS
from analytics.history import LONGEST_BOUT, METHOD_PRICES, POUNDS, STATS, History, split_or_majority, who_won
from analytics.maths import Array, Indices, in_years
from analytics.xr.expected_rounds import fight_totals

# The share of a fighter's wins that method prices gave to each finish, on average before 2022.
USUAL_PRICED_KO = 0.33
USUAL_PRICED_SUB = 0.22
LEAD_PADDING = 2  # Minutes added to a bout's length, so that a few seconds of it can't show a huge lead.


@dataclass(frozen=True)
class Evidence:
    """Arrays with a row for each bout, in the order fought."""

    years: Array  # The bout's date, as `in_years` gives it.
    calendar_years: Indices
    fighters: Indices  # By side: positions in the history's fighters.
    weight_class: Array  # See `weight_class`.
    scheduled_rounds: Indices
    end_rounds: Indices
    methods: Indices  # Places in METHODS, or -1 for any other.
    won: Array  # By side: 1 or 0. Both are 0 in a draw or a no contest.
    lines: Array  # The closing line's chance for the first fighter, or NaN.
    method_prices: Array  # By side and METHODS: chances, or NaN.
    totals: Columns  # STATS, `minutes`, and wins by `ko` and `sub`. An unknown statistic is NaN.
    leads: Columns  # See `_leads`.
    tallies: Columns  # See `_tallies`.

    @property
    def decided(self) -> NDArray[np.bool_]:
        return np.asarray(self.won.any(axis=1))

    @property
    def usual_endings(self) -> NDArray[np.bool_]:
        """The bouts that ended in a way that is forecast: no draw, disqualification or overtime."""
        return np.asarray(self.decided & (self.methods >= 0) & (self.end_rounds <= self.scheduled_rounds))

    def chances_given(self, grids: Array, bouts: Indices) -> Array:
        """The chance that each grid gave to the ending of its bout, which must be one of `usual_endings`."""
        methods = self.methods[bouts]
        # A grid has every decision in the last round, even one that a foul brought early.
        rounds = np.where(methods == DECISION, self.scheduled_rounds[bouts], self.end_rounds[bouts])
        return np.asarray(grids[np.arange(len(bouts)), self.won[bouts].argmax(axis=1), methods, rounds - 1])


def weight_class(division: str | None) -> tuple[float, float]:
    """Pounds, and 1 for a women's division. Both are NaN for a catchweight or anything else."""
    if division is None or division not in POUNDS:
        return np.nan, np.nan
    return POUNDS[division], float(division.startswith("Women's"))


def scheduled_rounds(bouts: pd.DataFrame) -> Indices:
    """From 1 to LONGEST_BOUT, which is all that a grid holds."""
    return bouts["scheduled_rounds"].clip(1, LONGEST_BOUT).to_numpy(np.intp)


def method_prices_in(lines: pd.DataFrame) -> Array:
    """Rows of `History.lines` by sides by METHODS."""
    return lines[list(METHOD_PRICES)].to_numpy(float).reshape(-1, 2, len(METHODS))


def gather_evidence(history: History, rounds: pd.DataFrame) -> Evidence:
    """Collect each bout's evidence.

    `rounds` must be scored from earlier years alone, as `ScoredRounds.as_known` is, or the future leaks in.
    """
    bouts, lines = history.bouts, history.lines.reindex(history.bouts.index)
    won = who_won(bouts).astype(float)
    totals = _totals(history, won)
    method_prices = method_prices_in(lines)
    xr = fight_totals(history, rounds).reindex(bouts.index)
    tallies = _tallies(bouts, won, totals, xr) | _late_rounds(bouts, rounds) | _priced_finishes(method_prices)
    positions = [history.fighters.index.get_indexer(pd.Index(bouts[c])) for c in ("first_id", "second_id")]
    return Evidence(
        years=in_years(bouts["date"]),
        calendar_years=bouts["date"].dt.year.to_numpy(np.intp),
        fighters=np.column_stack(positions),
        weight_class=np.array([weight_class(each) for each in bouts["division"].tolist()]).reshape(-1, 2),
        scheduled_rounds=scheduled_rounds(bouts),
        end_rounds=bouts["end_round"].to_numpy(np.intp),
        methods=pd.Index([method.value for method in METHODS]).get_indexer(pd.Index(bouts["method"])),
        won=won,
        lines=lines["first"].to_numpy(float),
        method_prices=method_prices,
        totals=totals,
        leads=_leads(won, totals, xr),
        tallies=tallies,
    )


def _totals(history: History, won: Array) -> Columns:
    bouts = history.bouts
    sums = history.rounds.groupby(["fight_id", "side"])[[*STATS, "seconds"]].sum(min_count=1)
    sums = sums.reindex(pd.MultiIndex.from_product([bouts.index, [0, 1]]))
    totals = {stat: sums[stat].to_numpy(float).reshape(-1, 2) for stat in STATS}
    totals["minutes"] = sums["seconds"].fillna(0).to_numpy(float).reshape(-1, 2) / 60
    for method in ("ko", "sub"):
        totals[method] = won * both_sides(np.asarray(bouts["method"] == method, float))
    return totals


def _leads(won: Array, totals: Columns, xr: pd.DataFrame) -> Columns:
    """How much the better each fighter was, in several ways. A lead that is unknown is 0.

    `result` is 1 for a win and -1 for a loss. `rounds` is the lead in xR a round. `cards` is the lead in the
    chance of being ahead on a judge's card, or the result if it didn't go to the cards. `strikes` and
    `control` are leads in the square root of the rate a minute.
    """

    def rate_lead(stat: str) -> Array:
        root = np.sqrt(totals[stat] / (totals["minutes"] + LEAD_PADDING))
        return np.asarray(np.nan_to_num(root - opponents(root)))

    result = won - opponents(won)
    cards = opposed((xr["deserved_first"] - xr["deserved_second"]).to_numpy(float))
    return {
        "result": result,
        "rounds": opposed(((xr["xr_first"] - xr["xr_second"]) / xr["rounds"]).fillna(0).to_numpy(float)),
        "cards": np.where(np.isnan(cards), result, cards),
        "strikes": rate_lead("sig_landed"),
        "control": rate_lead("control_seconds"),
    }


def _tallies(bouts: pd.DataFrame, won: Array, totals: Columns, xr: pd.DataFrame) -> Columns:
    """What the bout adds to each of a fighter's running sums. `profiles.py` says how fast each fades."""
    close = np.asarray(split_or_majority(bouts), float)
    return {
        "bouts": np.ones_like(won),
        "wins": won,
        "minutes": totals["minutes"],
        "rounds": both_sides(xr["rounds"].fillna(0).to_numpy(float)),
        "xr": xr[["xr_first", "xr_second"]].fillna(0).to_numpy(float),
        "activity": np.ones_like(won),
        "recent_minutes": totals["minutes"],
        "close_calls": (won - opponents(won)) * both_sides(close),
    }


def _late_rounds(bouts: pd.DataFrame, rounds: pd.DataFrame) -> Columns:
    """Tallies of the rounds after the second that reached the bell, and of the lead in xR over them."""
    late = rounds[(rounds["round"] > 2) & ~rounds["finish"]].groupby("fight_id")["xr_first"]
    count, first_xr = late.agg(["size", "sum"]).reindex(bouts.index, fill_value=0).to_numpy(float).T
    return {"late_rounds": both_sides(count), "late_lead": opposed(first_xr - (count - first_xr))}


def _priced_finishes(prices: Array) -> Columns:
    """Tallies of how much more of a fighter's wins, and losses, the prices gave to each finish than usual."""
    by_ko, by_sub, _ = np.moveaxis(prices / prices.sum(axis=2, keepdims=True), 2, 0)
    to_ko, to_submit = np.nan_to_num(by_ko - USUAL_PRICED_KO), np.nan_to_num(by_sub - USUAL_PRICED_SUB)
    return {
        "priced_bouts": np.isfinite(by_ko).astype(float),
        "priced_to_ko": to_ko,
        "priced_to_submit": to_submit,
        "priced_to_be_kod": opponents(to_ko),
        "priced_to_be_submitted": opponents(to_submit),
    }
