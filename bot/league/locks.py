"""Whether a bout takes picks, and whether its picks are public.

Each of the first three rules serves both SQL and Python. Given a loaded `LeagueBout` it answers for that row,
and without one it is a condition for a query. That is why they are written with `&` and `== None`.
"""

from datetime import datetime
from functools import cache
from typing import Any

from sqlalchemy import ColumnElement, and_, exists, func, or_, true
from sqlalchemy.orm import aliased

from db.cards import Bout, Event
from db.league import LeagueBout


def is_before_lock(now: datetime, bout: Any = LeagueBout) -> Any:
    """The time for picks is not over. The lock is a stored time, so it falls whether or not any job runs."""
    return (bout.locks_at > now) & (bout.shown_at == None)  # noqa: E711


def is_open(now: datetime, bout: Any = LeagueBout) -> Any:
    """The bout takes picks: it has not locked, and is not off or void."""
    return is_before_lock(now, bout) & (bout.outcome == None)  # noqa: E711


def is_shown(bout: Any = LeagueBout) -> Any:
    """The bout's picks are public. Every query that gives another player's picks uses this."""
    return bout.shown_at != None  # noqa: E711


def is_closed_by_a_doubt(now: datetime) -> ColumnElement[bool]:
    """Only an unconfirmed reply has closed the bout, so its picks stay secret and it may open again."""
    return and_(~is_shown(), LeagueBout.locks_at == Bout.doubted_since, Bout.starts_at > now).is_(true())


def gone_since() -> ColumnElement[datetime | None]:
    """Since when ESPN has dropped the event from its calendar, or had no bouts for it."""
    return func.coalesce(Event.unlisted_since, Event.empty_since)


def has_vanished() -> ColumnElement[bool]:
    """ESPN no longer has the event, and nothing on it was fought."""
    return and_(gone_since().is_not(None), ~_has_begun())


def is_in_doubt() -> ColumnElement[bool]:
    """The event may not be taking place, whatever the clock says."""
    return and_(or_(gone_since().is_not(None), Event.stalled), ~_has_begun())


@cache  # An alias takes longer to build than most queries take to run.
def _has_begun() -> ColumnElement[bool]:
    any_bout = aliased(Bout)
    return exists().where(any_bout.event_id == Event.id, any_bout.began_at.is_not(None)).correlate(Event)
