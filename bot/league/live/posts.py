"""Queues the posts that follow a night. Their writers drop those that a league's setting has no use for."""

from collections.abc import Collection, Mapping
from datetime import datetime, timedelta

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from bot.league import outbox
from bot.league.cards import NIGHT, fought_order
from bot.league.outbox import PostKind
from db.cards import Bout, Event
from db.league import FightNight, League, LeagueBout, Post

NEWS_LIFE = timedelta(minutes=45)  # A walkout or a result older than this is not posted.


async def start_live_post(
    session: AsyncSession, event: Event, league_ids: Collection[int], now: datetime
) -> None:
    """Post the one message that follows the night, where a league has no post for each bout."""
    if now < (over := event.starts_at + NIGHT):
        await outbox.queue(
            session, league_ids, PostKind.LIVE, event.id, now, stale_at=over, event_id=event.id
        )


async def start_bout_post(session: AsyncSession, event_id: int, bout_id: int, now: datetime) -> None:
    """Post a bout's own message in every league that plays it."""
    leagues = (
        select(LeagueBout.league_id)
        .filter_by(bout_id=bout_id)
        .join(League)
        .where(League.fight_night != FightNight.ONE_MESSAGE)
    )
    await _queue(session, (await session.scalars(leagues)).all(), PostKind.BOUT, event_id, bout_id, now)


async def withdraw_bout_post(
    session: AsyncSession, league_ids: Collection[int], kind: PostKind, event_id: int, bout_id: int
) -> None:
    """Withdraw a bout's own message or its result's, so that the next is a new one."""
    theirs = Post.league_id.in_(league_ids) & (Post.key == f"{kind}:{event_id}:{bout_id}")
    await outbox.withdraw(session, [kind], theirs)


async def announce_results(
    session: AsyncSession,
    event: Event,
    results: Mapping[Bout, Collection[int]],
    now: datetime,
    *,
    after_gap: bool,
) -> None:
    """Post new results, each in its leagues. After a gap they are old, and the last one's post lists them."""
    if now >= event.starts_at + NIGHT:
        return
    fought = sorted(results, key=fought_order)
    earlier = [bout.id for bout in fought[:-1]] if after_gap else None
    for bout in fought[-1:] if after_gap else fought:
        await _queue(session, results[bout], PostKind.RESULT, event.id, bout.id, now, earlier=earlier)
    await start_live_post(session, event, {id_ for ids in results.values() for id_ in ids}, now)


async def _queue(
    session: AsyncSession,
    league_ids: Collection[int],
    kind: PostKind,
    event_id: int,
    bout_id: int,
    now: datetime,
    earlier: list[int] | None = None,
) -> None:
    await outbox.queue(
        session,
        league_ids,
        kind,
        f"{event_id}:{bout_id}",
        now,
        stale_at=now + NEWS_LIFE,
        event_id=event_id,
        bout_id=bout_id,
        earlier=earlier,
    )
