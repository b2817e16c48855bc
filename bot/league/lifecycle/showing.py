"""Makes picks public, and queues their grids. A new date, a false start or a commissioner takes that back."""

from collections import defaultdict
from collections.abc import Collection
from datetime import datetime

from sqlalchemy import ColumnElement, Select, and_, func, or_, true, update
from sqlalchemy.ext.asyncio import AsyncSession

from bot.league import outbox
from bot.league.cards import NIGHT, in_play
from bot.league.locks import is_before_lock, is_closed_by_a_doubt, is_in_doubt, is_shown
from bot.league.outbox import PostKind
from bot.league.outcomes import FOUGHT
from db.cards import Bout, Event
from db.league import LeagueBout


def _closed_and_secret(now: datetime) -> ColumnElement[bool]:
    # A bout that is off or void stays secret, since it may come back.
    return and_(~is_before_lock(now), ~is_shown(), LeagueBout.outcome.is_(None))


def events_to_ask_about(now: datetime) -> Select[int]:
    """The events whose picks wait to be shown until ESPN has been asked."""
    return in_play().with_only_columns(Event.id).where(_closed_and_secret(now), ~_asked_since_lock())


def _asked_since_lock() -> ColumnElement[bool]:
    return and_(Event.asked_at.is_not(None), Event.asked_at >= LeagueBout.locks_at)


async def show_closed(session: AsyncSession, now: datetime, *, feed_on: bool) -> None:
    """Show the bouts that have closed, once ESPN has had the chance to say that they won't take place."""
    going_ahead = or_(
        Event.espn_id.is_(None), and_(_asked_since_lock(), ~is_in_doubt(), Bout.missing_since.is_(None))
    )
    closed = _closed_and_secret(now) & ~is_closed_by_a_doubt(now)
    await _show(session, closed & (going_ahead if feed_on else true()), now)


async def show_fought(session: AsyncSession, event: Event, now: datetime) -> None:
    """Show an event's bouts that are under way or have a result, whatever the clock says."""
    fought = LeagueBout.outcome.in_(FOUGHT) | (LeagueBout.outcome.is_(None) & Bout.began_at.is_not(None))
    await _show(session, (Event.id == event.id) & fought, now)


async def show_now(session: AsyncSession, league_bout_ids: Collection[int], now: datetime) -> None:
    """Show those of these bouts that have closed, on a commissioner's word."""
    await _show(session, LeagueBout.id.in_(league_bout_ids) & _closed_and_secret(now), now)


def locked_ahead(locked_at: datetime | None, starts_at: datetime) -> bool:
    """Whether a bout locked well before its card's night."""
    return locked_at is not None and locked_at < starts_at - NIGHT


async def _show(session: AsyncSession, which: ColumnElement[bool], now: datetime) -> None:
    """A card has one grid, which its first lock starts and the rest edit.

    Bouts that lock days ahead have another, since nobody would see the night's edits to so old a post.
    """
    chosen = in_play().where(LeagueBout.shown_at.is_(None), which)
    group = (Event.id, Event.starts_at, LeagueBout.league_id)
    rows = await session.execute(
        chosen.with_only_columns(*group, func.max(LeagueBout.locks_at)).group_by(*group)
    )
    grids = defaultdict(list)
    for event_id, starts_at, league_id, locked_at in rows:
        grids[event_id, locked_ahead(locked_at, starts_at), locked_at or now].append(league_id)
    if not grids:
        return
    await session.execute(
        update(LeagueBout)
        .where(LeagueBout.id.in_(chosen.with_only_columns(LeagueBout.id).correlate(None)))
        .values(shown_at=now)
        .execution_options(synchronize_session=False)
    )
    for (event_id, ahead, locked_at), leagues in grids.items():
        subject, stale_at = f"{event_id}:{'ahead' if ahead else 'tonight'}", locked_at + NIGHT
        await outbox.queue(
            session, leagues, PostKind.GRID, subject, now, stale_at=stale_at, event_id=event_id, ahead=ahead
        )
