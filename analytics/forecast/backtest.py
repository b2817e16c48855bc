"""Walks forward through history, forecasting each bout from what was known that morning.

Fighters' profiles are those of that morning. The weights, the baselines' too,
are fitted afresh at each new year, on the bouts before it.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from datetime import date

import numpy as np
import pandas as pd

from analytics.forecast.constants import CHOSEN
from analytics.forecast.fit import fit_model
from analytics.forecast.grid import METHODS, chances_in
from analytics.forecast.outlook import Forecast, MethodPrices
from analytics.forecast.past_bouts import PastBouts
from analytics.forecast.track_record import SIDES
from analytics.history import METHOD_PRICES, History
from analytics.maths import Array, logistic
from analytics.regression import fit_winner

COLUMNS = [
    *("p_first", "p_blend", "p_ko", "p_sub", "p_dec", "p_market"),
    *("pick_side", "pick_method", "pick_round", "pick_expected_points"),
]


@dataclass(frozen=True)
class Backtester:
    history: History
    past: PastBouts
    baselines: dict[str, Array]  # For each baseline, its inputs on the morning of every bout.

    def run(self, since: date, market: Mapping[str, float] | None = None) -> pd.DataFrame:
        """Forecast each bout from the earlier ones alone.

        By fight_id: COLUMNS, and `p_<name>` for each baseline.

        p_first never knows the bout's own line. All the rest of COLUMNS is what users see: the blend with it.
        `market` has the first fighter's chance by fight_id, and stands in for those bouts' own lines only.
        Their method prices stay history's.
        """
        bouts, evidence = self.history.bouts, self.past.evidence
        years, wanted = bouts["date"].dt.year.to_numpy(), (bouts["date"] >= pd.Timestamp(since)).to_numpy()
        lines, table_rows = self.history.lines["first"].to_dict() | dict(market or {}), []
        priced = self.history.lines[list(METHOD_PRICES)].dropna()
        method_prices = dict(zip(priced.index, map(tuple, priced.to_numpy().tolist()), strict=True))
        baselines = {name: np.empty(len(bouts)) for name in self.baselines}
        for year in np.unique(years[wanted]):
            earlier, rows = int(np.searchsorted(years, year)), np.flatnonzero(wanted & (years == year))
            pairings = self.past.pairings[rows]
            grids = fit_model(self.past, earlier, CHOSEN).grids(pairings)
            for fight_id, grid, rounds in zip(
                bouts.index[rows], grids, pairings.rounds.tolist(), strict=True
            ):
                forecast = Forecast(chances_in(grid, rounds), rounds)
                table_rows.append(_row(forecast, lines.get(fight_id), method_prices.get(fight_id)))
            known = np.flatnonzero(evidence.decided[:earlier])
            for name, inputs in self.baselines.items():
                baselines[name][rows] = logistic(
                    inputs[rows] @ fit_winner(inputs[known], evidence.won[known, 0])
                )
        table = pd.DataFrame(table_rows, bouts.index[wanted], COLUMNS).astype(
            {"p_market": float, "pick_round": "Int64"}
        )
        return table.assign(**{f"p_{name}": chances[wanted] for name, chances in baselines.items()})


def _row(model: Forecast, line: float | None, method_prices: MethodPrices | None) -> tuple[object, ...]:
    forecast = model.with_market(line, method_prices)
    (best,) = forecast.best_picks(count=1)
    methods = (forecast.chance(method=method) for method in METHODS)
    pick = SIDES[best.call.side], str(best.call.method), best.call.round
    return model.chance(0), forecast.chance(0), *methods, line, *pick, best.points
