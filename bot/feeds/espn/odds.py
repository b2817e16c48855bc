"""Turns ESPN's odds on a bout into each athlete's prices. Those that can't be one bout's are left out."""

from dataclasses import replace

from analytics.sources.odds.check import is_one_market
from bot.feeds.cards import Prices
from bot.feeds.espn import schema
from bot.feeds.espn.schema import each_readable, linked_id, require

IN_PLAY_BOOKMAKER = "59"
TO_WIN, BY_METHOD = "moneyline", ("knockout", "submission", "points")  # As a card's reply names them.


def prices_on_card(bout: schema.Competition) -> dict[str, Prices]:
    """Prices by athlete id, as a card's own reply has them; empty unless both have one to win."""
    prices = {}
    for side in bout.competitors:
        if side.bets is None or side.bets.bookmaker_id == IN_PLAY_BOOKMAKER:
            continue
        offered = {bet.type: _decimal(bet.price) for bet in each_readable(schema.Bet, side.bets.odds)}
        if TO_WIN in offered:
            prices[side.id] = Prices(
                offered[TO_WIN], tuple(offered[way] for way in BY_METHOD if way in offered)
            )
    return _checked(prices)


def parse_odds(reply: object) -> dict[str, Prices]:
    """Prices by athlete id, from the first bookmaker on a bout's odds page who has both to win."""
    for bookmaker in each_readable(schema.Bookmaker, require(schema.Odds, reply, "odds").items):
        prices = {
            athlete_id: Prices(_decimal(price.money_line), _by_method(price.methods))
            for price in (bookmaker.home_athlete_odds, bookmaker.away_athlete_odds)
            if (athlete_id := linked_id(price.link))
        }
        if bookmaker.id != IN_PLAY_BOOKMAKER and (checked := _checked(prices)):
            return checked
    return {}


def _checked(prices: dict[str, Prices]) -> dict[str, Prices]:
    """Prices by method that fail the check don't cost the bout its prices to win."""
    if len(prices) != 2 or not is_one_market([1 / each.to_win for each in prices.values()]):
        return {}
    by_method = [1 / price for each in prices.values() for price in each.by_method]
    if len(by_method) == 6 and is_one_market(by_method):
        return prices
    return {athlete_id: replace(each, by_method=()) for athlete_id, each in prices.items()}


def _by_method(methods: schema.VictoryMethod | None) -> tuple[float, ...]:
    return tuple(map(_decimal, (methods.ko, methods.sub, methods.dec))) if methods else ()


def _decimal(american: float) -> float:
    return 1 + (american / 100 if american > 0 else 100 / -american)
