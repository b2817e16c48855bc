"""A bout's forecast at the walkout and at each break.

A post must read the same after a refit. So the forecast before the bell is stored with the bot's pick, and
the breaks use the model of the card's year, which was fitted to earlier years alone.
"""

import json
from collections.abc import Callable, Mapping
from dataclasses import replace
from datetime import date
from functools import lru_cache

from analytics.forecast.outlook import Forecast
from analytics.points import Method, full_calls
from analytics.snapshot import Snapshot
from analytics.xr.live import Totals
from bot.feeds.cards import Stage
from bot.history.per_snapshot import per_snapshot
from bot.league.cards import CardBout

FINISH_RATES = {Method.KO: 0.13, Method.SUB: 0.075}  # About the share of UFC rounds that end each way.
REMEMBERED = 256


def forecast_as_text(forecast: Forecast) -> str:
    """For storing: the chance of each of `full_calls`."""
    return " ".join(f"{forecast.chances[ending]:.6g}" for ending in full_calls(forecast.rounds))


@lru_cache(REMEMBERED)
def forecast_from_text(text: str) -> Forecast:
    chances = [float(each) for each in text.split()]
    rounds = (len(chances) // 2 - 1) // len(FINISH_RATES)  # Each side has a decision, and its finishes.
    return Forecast(dict(zip(full_calls(rounds), chances, strict=True)), rounds)


def usual_forecast(rounds: int, first_chance: float) -> Forecast:
    """For a bout of which nothing is known but who is likelier to win."""
    survives = 1 - sum(FINISH_RATES.values())
    chances = {}
    for ending in full_calls(rounds):
        if ending.method and ending.round:
            way = survives ** (ending.round - 1) * FINISH_RATES[ending.method]
        else:
            way = survives**rounds
        chances[ending] = way * (first_chance, 1 - first_chance)[ending.side]
    return Forecast(chances, rounds)


def before_the_bell(entry: CardBout) -> Forecast:
    """As it stood at the league's lock."""
    text, first_chance = entry.league_bout.bot_forecast, entry.league_bout.bot_chance
    if text and (forecast := forecast_from_text(text)).rounds == entry.bout.rounds:
        return forecast
    return usual_forecast(entry.bout.rounds, 0.5 if first_chance is None else first_chance)


def rounds_completed(entry: CardBout) -> int:
    """How many of the bout's rounds have reached their bell."""
    bout, call = entry.bout, entry.result.call if entry.result else None
    if call and call.round:
        completed = call.round - 1
    elif bout.end_seconds or (bout.stage == Stage.ROUND and entry.result is None):
        completed = bout.period - 1
    else:
        completed = bout.period
    return min(max(completed, 0), bout.rounds)


def forecasts_so_far(
    snapshot: Snapshot | None, entry: CardBout, day: date, totals: Mapping[int, Totals]
) -> list[Forecast]:
    """Before the bell, and then after each completed round. With no models, only survival counts."""
    before, breaks = before_the_bell(entry), range(1, rounds_completed(entry) + 1)
    if snapshot is None:
        return [before, *(_having_survived(before, completed) for completed in breaks)]
    known = forecast_as_text(before), day.year, json.dumps(list(totals.items()))
    return [before, *(_break_forecaster(snapshot)(*known, completed) for completed in breaks)]


def _having_survived(before: Forecast, completed: int) -> Forecast:
    left = {
        ending: 0 if ending.round and ending.round <= completed else chance
        for ending, chance in before.chances.items()
    }
    total = sum(left.values())
    chances = {ending: chance / total for ending, chance in left.items()}
    return replace(before, chances=chances, rounds_fought=completed)


@per_snapshot
def _break_forecaster(snapshot: Snapshot) -> Callable[..., Forecast]:
    """It remembers, since every league asks the same at each rewriting. So its arguments are text."""
    past = snapshot.past_forecasts

    @lru_cache(REMEMBERED)
    def at_break(before: str, year: int, totals: str, completed: int) -> Forecast:
        forecast = forecast_from_text(before)
        return past.model_of(year).update(forecast, completed, dict(json.loads(totals)))

    return at_break
