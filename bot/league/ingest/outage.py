"""Tells the commissioners how to carry on once ESPN has been down for a day."""

from datetime import datetime, timedelta

from sqlalchemy import exists, func, select

from bot.league import outbox
from bot.league.outbox import PostKind
from db.cards import Event
from db.database import Database
from db.league import League, Post

LONG_OUTAGE = timedelta(days=1)
TRIED_FOR = timedelta(hours=1)  # A bot that was switched off for a day mustn't blame ESPN at its first fault.


async def report_outage(
    database: Database, failing_since: datetime, answered_at: datetime | None, now: datetime
) -> None:
    """The two times are this process's own. A league is told again only when its last notice is stale."""
    if now - failing_since < TRIED_FOR:
        return
    told = exists().where(Post.league_id == League.id, Post.kind == PostKind.ESPN_DOWN, Post.stale_at > now)
    untold = select(League.id).where(League.channel_id.is_not(None), League.removed_at.is_(None), ~told)
    async with database.read() as session:
        since = answered_at or await session.scalar(select(func.max(Event.answered_at))) or failing_since
        league_ids = (await session.scalars(untold)).all()
    if league_ids and now - since >= LONG_OUTAGE:
        async with database.write() as session:
            await outbox.queue(
                session, league_ids, PostKind.ESPN_DOWN, now.date(), now, since=since.isoformat()
            )
