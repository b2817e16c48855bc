"""Every past bout's forecast as it would have been made at the time, and the backtests that list them.

The fighters' profiles are those of that morning. All the weights, the baselines' too, were fitted at the
start of that year, on the bouts before it.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from analytics.forecast.between_rounds.breaks import Breaks, scores_of
from analytics.forecast.between_rounds.model import BetweenRoundsModel, at_a_break
from analytics.forecast.blend import blend
from analytics.forecast.constants import CHOSEN
from analytics.forecast.evidence import method_prices_in, scheduled_rounds
from analytics.forecast.grid import METHODS, ROUND_NUMBERS, chances_in, win_chances
from analytics.forecast.outlook import DETAILS, Forecast, Reason
from analytics.history import LONGEST_BOUT, SIDES, History
from analytics.maths import Array, Indices, logit
from analytics.xr.round_model import JUDGED_STATS, SCORES

Market = Mapping[str, float]  # The first fighter's chance, by fight_id.


@dataclass(frozen=True)
class PastForecasts:
    """The arrays have a row for each bout of the history."""

    history: History
    grids: NDArray[np.float32]  # The model's, without the bout's own line.
    earlier_bouts: NDArray[np.int16]  # By side.
    baselines: dict[str, Array]  # Each one's chance for the first fighter.
    between_rounds: dict[int, BetweenRoundsModel]  # By year.

    def model_of(self, year: int) -> BetweenRoundsModel:
        """The model between rounds as it stood when that year began. Later bouts don't change it."""
        years = self.between_rounds
        return years[max((each for each in years if each <= year), default=min(years))]

    def of_bout(self, fight_id: str) -> list[Forecast]:
        """As `Snapshot.forecasts_at_the_time` describes."""
        bouts = self.history.bouts.index.get_indexer(pd.Index([fight_id]))
        if bouts[0] < 0:
            raise LookupError(f"No bout has the id {fight_id!r}.")
        grids, (line,) = self._blended(bouts, {})
        rounds = scheduled_rounds(self.history.bouts)[bouts].item()
        first, second = self.earlier_bouts[bouts[0]].tolist()
        market = None if np.isnan(line) else float(line)
        reasons = (Reason(DETAILS, logit(win_chances(grids))[0, 0].item()),)  # The themes aren't kept.
        before = Forecast(chances_in(grids[0], rounds), rounds, reasons, (first, second), market=market)
        _, _, at_breaks = self._at_breaks(bouts, grids)
        return [before, *(at_a_break(before, number, grid) for number, grid in enumerate(at_breaks, start=1))]

    def backtest(self, since: date, market: Market | None = None) -> pd.DataFrame:
        """By fight_id, each bout's chances, its best pick, and `p_<name>` for each baseline.

        p_first never knows the bout's own line. The rest is what users see: the blend with it. `market`
        stands in for those bouts' own lines only, and their method prices stay history's.
        """
        bouts = self._since(since)
        grids, lines = self._blended(bouts, market or {})
        columns = {
            "p_first": win_chances(self._own_grids(bouts))[:, 0],
            **_chance_columns(grids),
            "p_market": lines,
            **_pick_columns(grids, scheduled_rounds(self.history.bouts)[bouts]),
            **{f"p_{name}": chances[bouts] for name, chances in self.baselines.items()},
        }
        return pd.DataFrame(columns, self.history.bouts.index[bouts]).astype({"pick_round": "Int64"})

    def backtest_between_rounds(self, since: date, market: Market | None = None) -> pd.DataFrame:
        """By fight_id, a row for each break that a bout outlived. `round` is the one that had just ended.

        p_before is the first fighter's chance before the bell, and p_blend their chance at the break.
        """
        bouts = self._since(since)
        before, _ = self._blended(bouts, market or {})
        bouts, breaks, grids = self._at_breaks(bouts, before)
        columns = {
            "round": breaks.completed,
            **_chance_columns(grids),
            "p_before": win_chances(breaks.before)[:, 0],
        }
        return pd.DataFrame(columns, self.history.bouts.index[bouts])

    def lowest_at_a_break(self) -> pd.DataFrame:
        """By fight_id, with a column a side: its lowest chance at a break that the bout outlived, or NaN."""
        lowest, years = np.full((len(self.grids), 2), np.nan), self.history.bouts["date"].dt.year
        for year in years.unique():  # All at once would take 30 MB.
            bouts = np.flatnonzero(years == year)
            bouts, _, grids = self._at_breaks(bouts, self._blended(bouts, {})[0])
            np.fmin.at(lowest, bouts, win_chances(grids))
        return pd.DataFrame(lowest, self.history.bouts.index)

    def _since(self, since: date) -> Indices:
        return np.flatnonzero(self.history.bouts["date"] >= pd.Timestamp(since))

    def _own_grids(self, bouts: Indices) -> Array:
        grids = self.grids[bouts].astype(float)
        return np.asarray(grids / grids.sum(axis=(1, 2, 3), keepdims=True))  # They were rounded for keeping.

    def _blended(self, bouts: Indices, market: Market) -> tuple[Array, Array]:
        """The grids that users would have seen, and the lines in them."""
        known = self.history.lines.reindex(self.history.bouts.index[bouts])
        lines = np.array([market.get(str(fight_id), line) for fight_id, line in known["first"].items()])
        debuts = np.asarray((self.earlier_bouts[bouts] == 0).any(axis=1))
        return blend(self._own_grids(bouts), lines, method_prices_in(known), debuts, CHOSEN.blend), lines

    def _at_breaks(self, bouts: Indices, before: Array) -> tuple[Indices, Breaks, Array]:
        return grids_at_breaks(self.history, bouts, before, self.between_rounds)


def grids_at_breaks(
    history: History, bouts: Indices, before: Array, models: Mapping[int, BetweenRoundsModel]
) -> tuple[Indices, Breaks, Array]:
    """What `past_breaks` gives, and each break's grid by the model of its year."""
    round_weights = {year: model.round_weights for year, model in models.items()}
    bouts, breaks = past_breaks(history, bouts, before, round_weights)
    years, grids = _years(history, bouts), np.empty(breaks.before.shape)
    for year in np.unique(years).tolist():
        grids[years == year] = models[year].grids(breaks[years == year])
    return bouts, breaks, grids


def past_breaks(
    history: History, bouts: Indices, before: Array, round_weights: Mapping[int, Array]
) -> tuple[Indices, Breaks]:
    """The breaks that some bouts outlived, and the bout of each. `before` has a grid for each bout."""
    stats = np.full((len(bouts), LONGEST_BOUT, 2, len(JUDGED_STATS)), np.nan)
    fight_ids = history.bouts.index[bouts]
    rounds = history.rounds[history.rounds["fight_id"].isin(fight_ids)]
    rounds = rounds[rounds["round"] <= LONGEST_BOUT]
    places = fight_ids.get_indexer(pd.Index(rounds["fight_id"]))
    stats[places, rounds["round"] - 1, rounds["side"]] = rounds[list(JUDGED_STATS)].to_numpy(float)

    scores, years = np.empty((len(bouts), LONGEST_BOUT, len(SCORES))), _years(history, bouts)
    for year in np.unique(years).tolist():
        scores[years == year] = scores_of(stats[years == year], round_weights[year])

    scheduled = scheduled_rounds(history.bouts)[bouts]
    last_round = np.minimum(history.bouts["end_round"].to_numpy()[bouts], scheduled)
    rows, earlier_rounds = np.nonzero(last_round[:, None] > ROUND_NUMBERS)
    breaks = Breaks(before[rows], scheduled[rows], earlier_rounds + 1, stats[rows], scores[rows])
    unfought = breaks.completed[:, None] < ROUND_NUMBERS
    breaks.stats[unfought] = breaks.scores[unfought] = np.nan
    return bouts[rows], breaks


def _years(history: History, bouts: Indices) -> Indices:
    return np.asarray(history.bouts["date"].iloc[bouts].dt.year, np.intp)


def _chance_columns(grids: Array) -> dict[str, Array]:
    by_method = {f"p_{method}": grids[:, :, place].sum(axis=(1, 2)) for place, method in enumerate(METHODS)}
    return {"p_blend": win_chances(grids)[:, 0], **by_method}


def _pick_columns(grids: Array, scheduled: Indices) -> dict[str, list[object]]:
    picks = [
        Forecast(chances_in(grid, rounds), rounds).best_picks(count=1)[0]
        for grid, rounds in zip(grids, scheduled.tolist(), strict=True)
    ]
    return {
        "pick_side": [SIDES[pick.call.side] for pick in picks],
        "pick_method": [str(pick.call.method) for pick in picks],
        "pick_round": [pick.call.round for pick in picks],
        "pick_expected_points": [pick.points for pick in picks],
    }
