"""The moves between a bout's states. Each is pure, and gives the bout as it then is."""

from dataclasses import replace
from datetime import datetime, timedelta

from bot.league.ingest.known import KnownBout
from bot.league.outcomes import Outcome, Result, Source
from db.cards import BoutState

# A source may correct itself for this long. After that a new result is an overturn, and the first stands.
CORRECTIONS = timedelta(hours=6)


def book_again(bout: KnownBout) -> KnownBout:
    return replace(
        bout,
        state=BoutState.BOOKED,
        began_at=None,
        doubted_since=None,
        doubted_claim="",
        doubted_replies=0,
        waiting_for="",
        result=None,
        source=None,
        settled_at=None,
        heard={},
        stage=None,
        period=0,
        status_stuck=False,
        end_seconds=None,
        detail="",
        judges="",
    )


def begin(bout: KnownBout, at: datetime) -> KnownBout:
    return replace(bout, state=BoutState.LIVE, began_at=at) if bout.state == BoutState.BOOKED else bout


def resume(bout: KnownBout) -> KnownBout:
    """Under way again, after an ending that was taken back."""
    return replace(book_again(bout), state=BoutState.LIVE, began_at=bout.began_at)


def end_without_result(bout: KnownBout, waiting_for: str) -> KnownBout:
    if bout.state == BoutState.SETTLED:
        return bout
    return replace(bout, state=BoutState.OVER, waiting_for=waiting_for)


def record_result(bout: KnownBout, result: Result, source: Source, now: datetime) -> KnownBout:
    """Take a source's result.

    The first one is scored, and any other is only noted, unless it is a correction. So is one for a bout
    that is off, since its picks were voided.
    """
    if bout.heard.get(source) == result.code:
        return bout
    bout = replace(bout, heard={**bout.heard, source.value: result.code})
    if bout.state not in (BoutState.SETTLED, BoutState.OFF):
        began_at = bout.began_at or now
        bout = replace(
            bout, state=BoutState.SETTLED, began_at=began_at, waiting_for="", source=source, settled_at=now
        )
    return replace(bout, result=result.code) if may_correct(bout, source, now) else bout


def call_off(bout: KnownBout, source: Source, now: datetime) -> KnownBout:
    off = replace(book_again(bout), missing_since=None, missing_replies=0)
    return replace(off, state=BoutState.OFF, result=Outcome.OFF, source=source, settled_at=now)


def may_correct(bout: KnownBout, source: Source, now: datetime) -> bool:
    """Whether the result is this source's, and so new that it may take it back."""
    settled = bout.state == BoutState.SETTLED and bout.source == source
    return settled and bout.settled_at is not None and now < bout.settled_at + CORRECTIONS
