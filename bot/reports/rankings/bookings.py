"""Reads from the cards who is booked, and for which belts."""

from datetime import datetime

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from analytics.rankings.model import Bookings
from bot.league.booked import HISTORY_LAG
from db.cards import Bout, BoutState, Event


async def load_bookings(session: AsyncSession, league_id: int | None, now: datetime) -> Bookings:
    """A bout stays booked until history has it, so tonight's results change nothing here."""
    rows = await session.execute(
        select(Bout.first_id, Bout.second_id)
        .join(Event)
        .where(Event.starts_at > now - HISTORY_LAG, Bout.fight_id.is_(None), Bout.state != BoutState.OFF)
        .where(Bout.league_id.is_(None) | (Bout.league_id == league_id))
    )
    return Bookings(frozenset(id_ for pair in rows for id_ in pair if id_))
