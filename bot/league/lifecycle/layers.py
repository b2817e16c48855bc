"""A league's lock and result for a bout: the commissioner's rulings, laid over the feeds' word. Pure."""

from collections.abc import Iterable
from datetime import datetime
from typing import NamedTuple

from bot.league.outcomes import FOUGHT, Outcome, Result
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
    feeds = None if layers.kept_on and bout.state == BoutState.OFF else bout.result
    code = layers.ruled_result or feeds
    return Result.from_code(code) if code else None


def league_lock(bout: Bout, layers: Layers, bell: datetime, now: datetime) -> datetime:
    """When picks stop, or stopped: never after the bout began, its picks were shown or it got a result."""
    planned = planned_lock(bout, layers.ruled_lock, bell if layers.first_bell else None)
    result = league_result(bout, layers)
    shown_at = layers.shown_at or (now if result and result.outcome in FOUGHT else None)
    return min(filter(None, [planned, bout.began_at, shown_at]))


def planned_lock(bout: Bout, ruled_lock: datetime | None, bell: datetime | None) -> datetime:
    """When picks are due to stop. `bell` is the card's first, in a league that locks then."""
    return ruled_lock or min(bell or bout.starts_at, bout.starts_at)


def first_bell(bouts: Iterable[Bout], otherwise: datetime) -> datetime:
    """When the first of a card's shared bouts starts, or started."""
    shared = [bout for bout in bouts if bout.league_id is None and bout.state != BoutState.OFF]
    return min(
        (time for bout in shared for time in (bout.starts_at, bout.began_at) if time), default=otherwise
    )
