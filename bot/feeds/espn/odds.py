"""Turns ESPN's odds on a bout into each athlete's prices."""

from dataclasses import replace

from analytics.sources.odds.read import BY_METHOD_TOTAL
from bot.feeds.cards import Prices
from bot.feeds.espn import schema
from bot.feeds.espn.parse import each_readable, linked_id, require

IN_PLAY_BOOKMAKER = "59"


def parse_odds(reply: object) -> dict[str, Prices]:
    """Prices by athlete id, from the first bookmaker who has both to win; empty if none does."""
    for bookmaker in each_readable(schema.Bookmaker, require(schema.Odds, reply, "odds").items):
        odds = {
            athlete_id: Prices(_decimal(price.money_line), _by_method(price.methods))
            for price in (bookmaker.home_athlete_odds, bookmaker.away_athlete_odds)
            if (athlete_id := linked_id(price.link))
        }
        if len(odds) == 2 and bookmaker.id != IN_PLAY_BOOKMAKER:
            whole = _is_whole_market([price for each in odds.values() for price in each.by_method])
            return odds if whole else {id_: replace(each, by_method=()) for id_, each in odds.items()}
    return {}


def _by_method(methods: schema.VictoryMethod | None) -> tuple[float, ...]:
    return tuple(map(_decimal, (methods.ko, methods.sub, methods.dec))) if methods else ()


def _is_whole_market(prices: list[float]) -> bool:
    least, most = BY_METHOD_TOTAL
    return len(prices) == 6 and least <= sum(1 / price for price in prices) <= most


def _decimal(american: float) -> float:
    return 1 + (american / 100 if american > 0 else 100 / -american)
