"""The cards that should be among a server's scheduled events, and the events that were made for them."""

from collections import defaultdict
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, func, select, update
from sqlalchemy.ext.asyncio import AsyncSession

from bot.league import outbox
from bot.league.cards import in_play
from bot.league.locks import has_vanished
from bot.league.outbox import PostKind
from bot.league.outcomes import Outcome
from db.cards import Bout, Event
from db.database import Database
from db.league import LeagueBout, LeagueEvent, Post

LAST_SEGMENT = timedelta(hours=5)  # Longer than any main card. The last result ends the event sooner.


class ScheduledCard(NamedTuple):
    event_id: int
    name: str
    starts: datetime
    ends: datetime


async def queue_changed_schedules(database: Database, now: datetime) -> None:
    """Queue the work for each league whose cards are not those that Discord was last told of."""
    async with database.read() as session:
        schedules = await _schedules(session)
        posts = await session.execute(
            select(Post.league_id, Post.details).where(Post.event_id.is_(None), Post.kind == PostKind.EVENTS)
        )
    told = {league_id: tuple(map(tuple, details["cards"])) for league_id, details in posts}
    changed = defaultdict(list)
    for league_id in schedules.keys() | told.keys():
        cards = tuple(tuple(map(str, card)) for card in schedules[league_id])
        if cards != told.get(league_id):
            changed[cards].append(league_id)
    if changed:
        async with database.write() as session:
            for cards, league_ids in changed.items():
                await outbox.queue(session, league_ids, PostKind.EVENTS, "", now, cards=cards)


async def schedule_of(session: AsyncSession, league_id: int) -> list[ScheduledCard]:
    return (await _schedules(session, LeagueEvent.league_id == league_id))[league_id]


async def _schedules(session: AsyncSession, *only: ColumnElement[bool]) -> dict[int, list[ScheduledCard]]:
    """Each league's posted cards that have a bout to come."""
    rows = await session.execute(
        in_play()
        .with_only_columns(
            LeagueEvent.league_id, Event.id, Event.name, func.min(Bout.starts_at), func.max(Bout.starts_at)
        )
        .where(LeagueEvent.closed.is_(False), ~LeagueEvent.ahead, ~has_vanished(), *only)
        .where(func.coalesce(LeagueBout.outcome, "") != Outcome.OFF)
        .group_by(LeagueEvent.league_id, Event.id)
        .having(func.count(LeagueBout.outcome) < func.count())
        .order_by(Event.id)
    )
    schedules = defaultdict(list)
    for league_id, event_id, name, first, last in rows:
        schedules[league_id].append(ScheduledCard(event_id, name, first, last + LAST_SEGMENT))
    return schedules


async def scheduled_events(session: AsyncSession, league_id: int) -> dict[int, dict[str, Any]]:
    """What `note_scheduled_event` has kept, by the card's id."""
    rows = await session.execute(
        select(LeagueEvent.event_id, LeagueEvent.scheduled_event).where(
            LeagueEvent.league_id == league_id, LeagueEvent.scheduled_event.is_not(None)
        )
    )
    return {event_id: kept for event_id, kept in rows if kept}


async def note_scheduled_event(
    session: AsyncSession, league_id: int, event_id: int, kept: dict[str, Any] | None
) -> None:
    entry = update(LeagueEvent).filter_by(league_id=league_id, event_id=event_id)
    await session.execute(entry.values(scheduled_event=kept))
