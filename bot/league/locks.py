"""When picks lock. A lock is a stored time, so it holds whether or not any job runs."""

from datetime import datetime

from sqlalchemy import ColumnElement, and_, or_, select, update
from sqlalchemy.ext.asyncio import AsyncSession

from bot.league.outcomes import FOUGHT, Outcome
from db.cards import Bout, Event
from db.league import League, LeagueBout


def is_locked(now: datetime) -> ColumnElement[bool]:
    """Picks on these bouts are public. Every query that shows another player's picks uses this."""
    return LeagueBout.locks_at <= now


def is_open(now: datetime) -> ColumnElement[bool]:
    return and_(LeagueBout.locks_at > now, LeagueBout.outcome.is_(None))


def not_locked(now: datetime) -> ColumnElement[bool]:
    return or_(LeagueBout.locks_at > now, LeagueBout.locks_at.is_(None))


async def relock(session: AsyncSession, event: Event, now: datetime) -> None:
    """Make an event's locks follow its schedule. A lock that has fallen never moves."""
    bouts = (await session.scalars(select(Bout).filter_by(event_id=event.id))).all()
    shared = [bout for bout in bouts if bout.league_id is None and bout.outcome != Outcome.OFF]
    bell = min([event.starts_at, *(now if bout.outcome in FOUGHT else bout.starts_at for bout in shared)])
    at_the_bell = LeagueBout.league_id.in_(select(League.id).where(League.first_bell))
    for bout in bouts:
        movable = (
            update(LeagueBout)
            .where(LeagueBout.bout_id == bout.id, LeagueBout.outcome.is_(None), not_locked(now))
            .execution_options(synchronize_session=False)
        )
        if bout.started:
            await session.execute(movable.values(locks_at=min(now, bout.starts_at)))
            continue
        scheduled = movable.where(~LeagueBout.lock_by_hand)
        await session.execute(scheduled.where(at_the_bell).values(locks_at=min(bell, bout.starts_at)))
        await session.execute(scheduled.where(~at_the_bell).values(locks_at=bout.starts_at))
