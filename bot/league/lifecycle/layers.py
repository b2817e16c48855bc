"""A league's lock and result for a bout: the commissioner's rulings, laid over the feeds' word. Pure."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from bot.league.outcomes import FOUGHT, Outcome, Result, Source
from db.cards import Bout, BoutState


class Layers(NamedTuple):
    """All that a league adds to the shared bout."""

    first_bell: bool
    shown_at: datetime | None
    voided: bool
    ruled_result: str | None
    kept_on: bool
    ruled_lock: datetime | None


def league_result(bout: Bout, layers: Layers) -> Result | None:
    if layers.voided:
        return Result(Outcome.VOID)
    # A bout that is off has no result of its own, but the mirror's word on it is noted.
    feeds = bout.heard.get(Source.MIRROR) if layers.kept_on and bout.state == BoutState.OFF else bout.result
    code = layers.ruled_result or feeds
    return Result.from_code(code) if code else None


def league_lock(bout: Bout, layers: Layers, bell: datetime, now: datetime) -> datetime:
    """When picks stop, or stopped: never after the bout began, its picks were shown or it got a result.

    A bout that ESPN is doubted about is closed meanwhile, unless a commissioner has set its lock.
    """
    planned = planned_lock(bout, layers.ruled_lock, bell if layers.first_bell else None)
    result = league_result(bout, layers)
    shown_at = layers.shown_at or (now if result and result.outcome in FOUGHT else None)
    doubted_since = None if layers.ruled_lock else bout.doubted_since
    return min(filter(None, [planned, bout.began_at, doubted_since, shown_at]))


def planned_lock(bout: Bout, ruled_lock: datetime | None, bell: datetime | None) -> datetime:
    """When picks are due to stop. `bell` is the card's first, in a league that locks then."""
    return ruled_lock or min(bell or bout.starts_at, bout.starts_at)


def first_bell(bouts: Iterable[Bout], otherwise: datetime) -> datetime:
    """When the first of a card's shared bouts starts, or started."""
    shared = [bout for bout in bouts if bout.league_id is None and bout.state != BoutState.OFF]
    return min(
        (time for bout in shared for time in (bout.starts_at, bout.began_at) if time), default=otherwise
    )
