"""Reads from the cards who is booked, and for which belts."""

from collections.abc import Iterable
from datetime import datetime
from typing import Any

from sqlalchemy import bindparam, select
from sqlalchemy.ext.asyncio import AsyncSession

from analytics.rankings.model import Bookings
from bot.league.booked import HISTORY_LAG
from db.cards import Bout, BoutState, Event

# A bout stays booked until history has it, so tonight's results change nothing here.
BOOKED = (
    select(Bout.division, Bout.first_id, Bout.second_id, Bout.for_belt)
    .join(Event)
    .where(Event.starts_at > bindparam("since"), Bout.fight_id.is_(None), Bout.state != BoutState.OFF)
)
TITLE_BOUTS = BOOKED.where(Bout.for_belt)  # Only ESPN's can be, so they are the same in every league.


async def load_bookings(session: AsyncSession, league_id: int | None, now: datetime) -> Bookings:
    visible = BOOKED.where(Bout.league_id.is_(None) | (Bout.league_id == league_id))
    return _bookings(await session.execute(visible, {"since": now - HISTORY_LAG}))


async def load_title_bouts(session: AsyncSession, now: datetime) -> Bookings:
    """All that it takes to know which belts are vacant."""
    return _bookings(await session.execute(TITLE_BOUTS, {"since": now - HISTORY_LAG}))


def _bookings(rows: Iterable[Any]) -> Bookings:
    fighter_ids, title_bouts = set(), set()
    for division, first_id, second_id, for_belt in rows:
        fighter_ids |= {id_ for id_ in (first_id, second_id) if id_}
        if for_belt and first_id and second_id:  # One who isn't linked to history yet could be the champion.
            title_bouts.add((division, first_id, second_id))
    return Bookings(frozenset(fighter_ids), frozenset(title_bouts))
