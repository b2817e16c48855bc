"""Notices that history has stopped growing, by the cards that ESPN has settled since its newest bout."""

from datetime import datetime, timedelta

from sqlalchemy import exists, select
from sqlalchemy.ext.asyncio import AsyncSession

from bot.common.text import format_day
from bot.league.cards import SAME_NIGHT
from db.cards import Bout, BoutState, Event
from db.history import current_edition

OVERDUE_AFTER = timedelta(weeks=1)


async def overdue_card(session: AsyncSession, now: datetime) -> Event | None:
    """The first settled card that history should have by now, and lacks. A league's own cards don't count."""
    if not (edition := await current_edition(session)):
        return None
    return await session.scalar(
        select(Event)
        .where(
            Event.league_id.is_(None),
            Event.day > edition.newest_bout + SAME_NIGHT,
            Event.starts_at <= now - OVERDUE_AFTER,
            exists().where(Bout.event_id == Event.id, Bout.state == BoutState.SETTLED),
        )
        .order_by(Event.starts_at)
        .limit(1)
    )


def describe_overdue(card: Event) -> str:
    """In words for the host."""
    return f"The history still lacks {card.name} of {format_day(card.day)}, a week or more later."
