"""Keeps each bout's line from ESPN: the latest that was believed while the bout was still to come."""

from collections.abc import Mapping
from datetime import datetime

from sqlalchemy import delete, select
from sqlalchemy.ext.asyncio import AsyncSession

from analytics.forecast.outlook import market_chance
from bot.feeds.cards import Prices
from db.cards import Bout, BoutLine, BoutState, Event

LIKELY_MOVE = 0.08  # In a fighter's chance, between two readings.

PricesByBout = Mapping[str, Mapping[str, Prices]]  # By ESPN's ids of the bout and then of the athlete.


async def take_lines(session: AsyncSession, card_id: str, prices: PricesByBout, now: datetime) -> bool:
    """Take in the prices of a card's bouts that are still to come. True if any line changed."""
    to_come = (
        select(Bout)
        .join(Event)
        .where(Event.espn_id == card_id, Bout.espn_id.in_(prices))
        .where(Bout.state == BoutState.BOOKED, Bout.starts_at > now, Bout.doubted_since.is_(None))
    )
    changed = False
    for bout in (await session.scalars(to_come)).all():
        by_athlete = prices[str(bout.espn_id)]
        first, second = by_athlete.get(str(bout.first_espn_id)), by_athlete.get(str(bout.second_espn_id))
        if first and second:
            changed |= _take_line(session, bout, first, second, now)
    return changed


def _take_line(session: AsyncSession, bout: Bout, first: Prices, second: Prices, now: datetime) -> bool:
    """A line that jumps, or changes its favourite, is believed only when the next reading agrees."""
    chance = market_chance(first.to_win, second.to_win)
    method_prices = [*first.by_method, *second.by_method] or None
    earlier = [each for each in (bout.market_first, bout.doubted_market) if each is not None]
    if bout.market_first is not None and not any(_agree(chance, each) for each in earlier):
        bout.doubted_market = chance
        return False
    bout.doubted_market = None
    if (chance, method_prices) == (bout.market_first, bout.method_prices):
        return False
    bout.market_first, bout.method_prices = chance, method_prices
    session.add(BoutLine(bout_id=bout.id, seen_at=now, market_first=chance, method_prices=method_prices))
    return True


def _agree(chance: float, other: float) -> bool:
    same_favourite = (chance - 0.5) * (other - 0.5) >= 0
    return same_favourite and abs(chance - other) <= LIKELY_MOVE


async def drop_late_lines(session: AsyncSession, bout_id: int, start: datetime, now: datetime) -> None:
    """Go back to the line that stood at a start which has turned out to be earlier than we knew.

    A line dated after `now` shows that the clock is wrong, so it stays.
    """
    late = (BoutLine.bout_id == bout_id) & (BoutLine.seen_at > start) & (BoutLine.seen_at <= now)
    if (await session.scalars(delete(BoutLine).where(late).returning(BoutLine.id))).all():
        latest = select(BoutLine).filter_by(bout_id=bout_id).order_by(BoutLine.id.desc()).limit(1)
        line, bout = await session.scalar(latest), await session.get_one(Bout, bout_id)
        bout.market_first = line.market_first if line else None
        bout.method_prices = line.method_prices if line else None
