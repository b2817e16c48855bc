"""Asks the database what is due, and queues the posts. It is safe to run at any time, and twice."""

from collections import defaultdict
from datetime import datetime, timedelta

from sqlalchemy import Select, exists, func, select, update
from sqlalchemy.ext.asyncio import AsyncSession

from bot.common.clock import Clock, fight_day
from bot.league import outbox
from bot.league.cards import NIGHT
from bot.league.lifecycle.fills import fill_missed_cards
from bot.league.lifecycle.open_cards import just_settled, open_due_cards
from bot.league.lifecycle.reminders import queue_scores, remind, reminders_due
from bot.league.lifecycle.schedules import queue_changed_schedules
from bot.league.lifecycle.showing import show_closed
from bot.league.locks import gone_since, has_vanished, is_before_lock
from bot.league.outbox import PostKind
from bot.league.outcomes import FOUGHT
from db.cards import Bout, Event
from db.database import Database
from db.league import League, LeagueBout, LeagueEvent, Post, Season

OVERDUE = timedelta(hours=10)
UNLISTED = timedelta(minutes=30)  # Long enough for ESPN to list a card again under another id.
MOVERS_WITHIN = timedelta(days=7)
SEASON_GRACE = timedelta(days=14)  # How long a champion waits for a card with a result missing.


async def advance(database: Database, clock: Clock, *, feed_on: bool) -> bool:
    """Do all that is due. True if a league got a new card."""
    async with database.write() as session:
        now = clock()
        await show_closed(session, now, feed_on=feed_on)
        for step in (
            fill_missed_cards,
            _close_cards,
            _report_vanished,
            _chase_results,
            _post_movers,
            queue_scores,
            _crown,
        ):
            await step(session, now)
        opened = await open_due_cards(session, now)
        reminders = await reminders_due(session, now)
    for reminder in reminders:
        async with database.write() as session:
            await remind(session, reminder, now)
    await queue_changed_schedules(database, now)
    return opened


def _running() -> Select[int, int]:
    """The (league, event) pairs that have anything still to come."""
    return (
        select(LeagueEvent.league_id, LeagueEvent.event_id)
        .join(Event, Event.id == LeagueEvent.event_id)
        .where(LeagueEvent.closed.is_(False), ~LeagueEvent.skipped)
    )


def _bouts() -> Select[LeagueBout]:
    """The bouts of the enclosing query's league and event."""
    return (
        select(LeagueBout)
        .join(Bout)
        .where(LeagueBout.league_id == LeagueEvent.league_id, Bout.event_id == LeagueEvent.event_id)
        .correlate(LeagueEvent)
    )


async def _mark(
    session: AsyncSession, due: Select[int, int], flag: str, kind: PostKind, now: datetime
) -> None:
    leagues = defaultdict(list)
    for league_id, event_id in await session.execute(due):
        leagues[event_id].append(league_id)
    for event_id, league_ids in leagues.items():
        await outbox.queue(session, league_ids, kind, event_id, now, event_id=event_id)
        entries = update(LeagueEvent).where(
            LeagueEvent.event_id == event_id, LeagueEvent.league_id.in_(league_ids)
        )
        await session.execute(entries.values({flag: True}))


async def _close_cards(session: AsyncSession, now: datetime) -> None:
    begun = Event.starts_at <= now - NIGHT
    pending = _bouts().where(LeagueBout.outcome.is_(None) | just_settled(now))
    over = _running().where(
        begun | _bouts().where(LeagueBout.outcome.in_(FOUGHT)).exists(), ~pending.exists()
    )
    await _mark(session, over, "closed", PostKind.RECAP, now)


async def _report_vanished(session: AsyncSession, now: datetime) -> None:
    gone = _running().where(
        ~LeagueEvent.chased, ~LeagueEvent.ahead, has_vanished(), gone_since() <= now - UNLISTED
    )
    await _mark(session, gone, "chased", PostKind.VANISHED, now)


async def _chase_results(session: AsyncSession, now: datetime) -> None:
    waiting = _bouts().where(LeagueBout.outcome.is_(None), ~is_before_lock(now))
    overdue = _running().where(
        ~LeagueEvent.chased, Event.starts_at <= now - OVERDUE, waiting.exists(), ~has_vanished()
    )
    await _mark(session, overdue, "chased", PostKind.WAITING, now)


async def _post_movers(session: AsyncSession, now: datetime) -> None:
    """Queue the rankings' movers for the cards of the last week that history has caught up with."""
    fought = select(Bout.event_id, func.min(Bout.fight_id)).join(Event).group_by(Bout.event_id)
    recent = Event.starts_at.between(now - MOVERS_WITHIN, now) & Bout.fight_id.is_not(None)
    for event_id, fight_id in (await session.execute(fought.where(recent, Event.league_id.is_(None)))).all():
        posted = exists().where(Post.league_id == League.id, Post.key == f"{PostKind.MOVERS}:{event_id}")
        leagues = await session.scalars(
            select(League.id)
            .join(LeagueEvent)
            .where(
                LeagueEvent.event_id == event_id,
                LeagueEvent.closed,
                ~LeagueEvent.skipped,
                League.movers,
                ~posted,
            )
        )
        if league_ids := leagues.all():
            await outbox.queue(
                session, league_ids, PostKind.MOVERS, event_id, now, event_id=event_id, fight_id=fight_id
            )


async def _crown(session: AsyncSession, now: datetime) -> None:
    today = fight_day(now - NIGHT)
    # Crowned by a clock that was wrong, or made longer since.
    for season in (
        await session.scalars(select(Season).where(Season.crowned, Season.ends >= fight_day(now)))
    ).all():
        season.crowned = False
        await outbox.withdraw(
            session,
            [PostKind.CHAMPION],
            Post.league_id == season.league_id,
            Post.key == f"{PostKind.CHAMPION}:{season.starts}",
        )
    unfinished_card = _running().where(
        LeagueEvent.league_id == Season.league_id, Event.day.between(Season.starts, Season.ends)
    )
    over = select(Season).where(
        ~Season.crowned,
        Season.ends < today,
        ~unfinished_card.correlate(Season).exists() | (Season.ends < today - SEASON_GRACE),
    )
    for season in (await session.scalars(over)).all():
        season.crowned = True
        if season.ends >= today - 2 * SEASON_GRACE:  # An imported season from years ago is not news.
            await outbox.queue(
                session, [season.league_id], PostKind.CHAMPION, season.starts, now, season=season.name
            )
