"""The forecast and the best pick for a booked bout, remembered while the models and the odds stand."""

from collections.abc import Callable
from datetime import date
from functools import lru_cache

from analytics.forecast.outlook import Forecast, MethodPrices, RatedPick
from analytics.points import STANDARD_RULES, Rules
from analytics.snapshot import Snapshot
from bot.history.per_snapshot import per_snapshot
from bot.league.careers import read_builds
from db.cards import Bout

REMEMBERED = 256


def advice_on(
    snapshot: Snapshot, bout: Bout, day: date, rules: Rules = STANDARD_RULES
) -> tuple[Forecast, RatedPick]:
    """The forecast that users see, blended with the bout's line if it has one, and its best pick."""
    line = bout.market_first, tuple(bout.method_prices) if bout.method_prices else None
    fighters = map(snapshot.forecaster.id_or_debutant, bout.fighter_ids)
    booking = *fighters, day, bout.rounds, bout.division or None, read_builds(bout.builds)
    return _adviser(snapshot)(*line, rules, *booking)


@per_snapshot
def _adviser(snapshot: Snapshot) -> Callable[..., tuple[Forecast, RatedPick]]:
    forecast_of = lru_cache(REMEMBERED)(snapshot.forecaster.forecast)

    @lru_cache(REMEMBERED)
    def advise(
        market: float | None, method_prices: MethodPrices | None, rules: Rules, *bout: object
    ) -> tuple[Forecast, RatedPick]:
        forecast = forecast_of(*bout).with_market(market, method_prices)
        return forecast, forecast.best_picks(rules, 1)[0]

    return advise
