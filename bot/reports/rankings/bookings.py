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
        select(Bout.division, Bout.first_id, Bout.second_id, Bout.for_belt)
        .join(Event)
        .where(Event.starts_at > now - HISTORY_LAG, Bout.fight_id.is_(None), Bout.state != BoutState.OFF)
        .where(Bout.league_id.is_(None) | (Bout.league_id == league_id))
    )
    fighter_ids, title_bouts = set(), set()
    for division, first_id, second_id, for_belt in rows:
        fighter_ids |= {id_ for id_ in (first_id, second_id) if id_}
        if for_belt and first_id and second_id:  # One who isn't linked to history yet could be the champion.
            title_bouts.add((division, first_id, second_id))
    return Bookings(frozenset(fighter_ids), frozenset(title_bouts))
