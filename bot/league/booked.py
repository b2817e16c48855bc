"""Who is booked to fight whom, as context for the names that people type."""

from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from analytics.names.naming import Booked
from analytics.names.roster import newcomer
from bot.league.cards import NIGHT, open_events, visible_events
from db.cards import Bout, BoutState, Event

HISTORY_LAG = timedelta(days=30)  # For this long, a fought bout that history lacks still names its fighters.


def pair_of(bout: Any) -> tuple[str, str]:
    """The ids by which a look-up knows a bout's fighters, those whom history lacks too."""
    return bout.first_id or newcomer(bout.first_name).id, bout.second_id or newcomer(bout.second_name).id


async def booked_bouts(session: AsyncSession, league_id: int, now: datetime) -> list[Booked]:
    """Every bout that a server can see and that is coming or new, soonest card first. It needs no league."""
    coming = Event.starts_at > now - NIGHT
    recent = visible_events(league_id).with_only_columns(Event.id).where(Event.starts_at > now - HISTORY_LAG)
    new = Bout.began_at.is_not(None) & Bout.fight_id.is_(None)
    rows = await session.execute(
        select(Bout.event_id, Bout.first_id, Bout.second_id, Bout.first_name, Bout.second_name)
        .add_columns(coming.label("coming"))
        .join(Event)
        .where(Event.id.in_(recent), coming | new, Bout.state != BoutState.OFF)
        .where(Bout.league_id.is_(None) | (Bout.league_id == league_id))
        .order_by(Event.starts_at, Bout.position)
    )
    bouts = rows.all()
    current = {event.id for event in await open_events(session, league_id, now)}
    if soonest := next((bout for bout in bouts if bout.coming), None):
        current.add(soonest.event_id)
    return [
        Booked((first_id, second_id), (first, second), current=event_id in current)
        for event_id, first_id, second_id, first, second, _ in bouts
    ]
