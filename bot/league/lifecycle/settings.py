"""Setting a league up, changing its settings, and deleting it once its server has gone."""

import logging
from collections.abc import Callable, Collection
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import delete, exists, select, update
from sqlalchemy.ext.asyncio import AsyncSession

from bot.common.errors import CagesideError
from bot.feeds.cards import Segment
from bot.league import outbox
from bot.league.cards import plays
from bot.league.lifecycle.follow import follow_card
from bot.league.lifecycle.open_cards import announce, open_due_cards
from bot.league.locks import is_before_lock
from bot.league.outbox import PostKind
from db.cards import Bout, Event
from db.database import Database
from db.league import League, LeagueBout, LeagueEvent, Pick, Post

log = logging.getLogger(__name__)

GRACE = timedelta(days=30)


async def find_league(session: AsyncSession, league_id: int) -> League | None:
    return await session.get(League, league_id)


async def league_of(session: AsyncSession, league_id: int) -> League:
    league = await session.get(League, league_id)
    if league is None:
        raise CagesideError(
            "This server has no league yet. Someone with Manage Server can start one with /league setup."
        )
    return league


async def ensure_league(session: AsyncSession, league_id: int) -> League:
    """A league with no channel yet holds imports, but gets no cards or posts."""
    league = await session.get(League, league_id) or League(id=league_id)
    session.add(league)
    await session.flush()
    return league


async def configure(session: AsyncSession, league: League, changes: dict[str, Any], now: datetime) -> None:
    """Apply new settings to the open cards too, as far as that loses no pick and moves no fallen lock."""
    moved = league.channel_id != changes.get("channel_id", league.channel_id)
    narrowed = changes.get("numbered_only") and not league.numbered_only
    for setting, value in changes.items():
        setattr(league, setting, value)
    entered = await session.execute(
        select(LeagueEvent, Event).join(Event).where(LeagueEvent.league_id == league.id, ~LeagueEvent.closed)
    )
    for entry, event in entered.all():
        bouts = (
            select(LeagueBout).join(Bout).where(LeagueBout.league_id == league.id, Bout.event_id == event.id)
        )
        locked = bouts.where(~is_before_lock(now))
        if event.starts_at > now and not await session.scalar(select(locked.exists())):
            unwanted = exists().where(League.id == league.id, ~plays(event.id))
            if (
                narrowed
                and not entry.skipped
                and await session.scalar(select(unwanted & ~bouts.join(Pick).exists()))
            ):
                await _drop_card(session, entry)
                continue
            entry.first_bell = league.first_bell
            picked = bouts.join(Pick).where(Bout.segment != Segment.MAIN)
            if not (event.league_id or (league.main_only and await session.scalar(select(picked.exists())))):
                entry.main_only = league.main_only
        await follow_card(session, event, now, league.id)
        if moved and not entry.ahead:
            here = (Post.league_id == league.id) & (Post.event_id == event.id)
            await outbox.withdraw(session, [PostKind.CARD, PostKind.LIVE, PostKind.THREAD], here)
            await announce(session, event, now, league.id)
    await session.execute(
        update(Post)
        .where(Post.league_id == league.id, Post.failures > 0, Post.due_at > now)
        .values(due_at=now)
    )
    await open_due_cards(session, now)
    # The channel or the bot's permissions may be new.
    await session.execute(
        update(Post)
        .filter_by(league_id=league.id, kind=PostKind.EVENTS)
        .values(due_at=now, stale_at=now + outbox.NOTICE_LIFE)
    )


async def _drop_card(session: AsyncSession, entry: LeagueEvent) -> None:
    """Take a card out of a league, with its bouts: nothing would lock or score them any more."""
    on_card = select(Bout.id).filter_by(event_id=entry.event_id)
    await session.execute(
        delete(LeagueBout).where(LeagueBout.league_id == entry.league_id, LeagueBout.bout_id.in_(on_card))
    )
    await session.execute(delete(Bout).filter_by(event_id=entry.event_id, league_id=entry.league_id))
    await session.delete(entry)


async def note_servers(session: AsyncSession, present: Collection[int], now: datetime) -> None:
    """Start the grace period of each league whose server the bot has left, and end it for any it is back in.

    A league that was only ever imported is waiting for its server, so it is left alone.
    """
    rows = await session.execute(select(League.id, League.removed_at).where(League.channel_id.is_not(None)))
    for league_id, removed_at in rows.all():
        if (league_id in present) != (removed_at is None):
            await note_server(session, league_id, None if league_id in present else now)


async def note_server(session: AsyncSession, league_id: int, removed_at: datetime | None) -> None:
    await session.execute(update(League).filter_by(id=league_id).values(removed_at=removed_at))


async def purge_removed(database: Database, is_absent: Callable[[int], bool], now: datetime) -> None:
    """Erase each league whose grace period is over, if Discord confirms now that the bot isn't there."""
    async with database.read() as session:
        overdue = (await session.scalars(select(League.id).where(League.removed_at <= now - GRACE))).all()
    for league_id in filter(is_absent, overdue):
        async with database.write() as session:
            await session.execute(delete(League).filter_by(id=league_id))
        log.warning("Erased the league of server %s, which the bot left %d days ago.", league_id, GRACE.days)
