"""The one rule for what ESPN says of a bout that is unlikely. Pure.

The bout stays as it was, but closed to picks, until a later reply either says the same or takes it back.
"""

from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from bot.league.cards import NIGHT
from bot.league.ingest.known import KnownBout
from db.cards import BoutState

SECOND_REPLY_AFTER = timedelta(seconds=20)  # Any sooner could be a cached copy of the first.
DOUBTED_REPLIES, DOUBTED_FOR = 3, timedelta(minutes=30)  # For what is very unlikely.
OUTAGE = timedelta(hours=1)  # A doubt older than this says nothing of when a bout began.
QUICKEST_BOUT = timedelta(minutes=2)  # From still to come to over, with its walkouts.
PROGRESS: dict[str, int] = {
    BoutState.OFF: 0,
    BoutState.BOOKED: 0,
    BoutState.LIVE: 1,
    BoutState.OVER: 2,
    BoutState.SETTLED: 2,
}


@dataclass(frozen=True)
class Moment:
    """When a reply comes, and how its card stood before it."""

    now: datetime
    answered_at: datetime | None  # When a whole reply was last believed.
    card_has_begun: bool


def weigh(known: KnownBout, said: KnownBout, moment: Moment) -> KnownBout:
    """The bout as a reply has `said` it, if that is likely or now confirmed; else as `known`, and doubted."""
    believed = replace(said, doubted_since=None, doubted_claim="", doubted_replies=0)
    if not _is_unlikely(known, said, moment):
        return believed
    claim = said.result or said.state
    since = min(known.doubted_since or moment.now, moment.now)
    replies = known.doubted_replies + 1 if claim == known.doubted_claim else 1
    days_early = said.began_at and not moment.card_has_begun and moment.now < said.starts_at - NIGHT
    if days_early:
        confirmed = has_lasted(since, replies, moment.now)
    else:
        confirmed = replies > 1 and moment.now >= since + SECOND_REPLY_AFTER
    if confirmed:
        return believed
    return replace(known, doubted_since=since, doubted_claim=claim, doubted_replies=replies)


def _is_unlikely(known: KnownBout, said: KnownBout, moment: Moment) -> bool:
    """Whether the bout would be ahead of its time, or going back."""
    now, steps_on = moment.now, PROGRESS[said.state] - PROGRESS[known.state]
    moves_on = said.began_at is not None and (said.state, said.result) != (known.state, known.result)
    before_its_start = moves_on and now < max(known.starts_at, said.starts_at)
    start_has_passed_unseen = said.starts_at <= now < known.starts_at and known.began_at is None
    just_answered = moment.answered_at is not None and abs(now - moment.answered_at) < QUICKEST_BOUT
    over_at_once = steps_on == 2 and just_answered
    put_off_mid_card = moment.card_has_begun and said.starts_at > known.starts_at + NIGHT
    return before_its_start or start_has_passed_unseen or over_at_once or steps_on < 0 or put_off_mid_card


def has_lasted(since: datetime | None, replies: int, now: datetime) -> bool:
    return since is not None and replies >= DOUBTED_REPLIES and now >= since + DOUBTED_FOR


def first_seen(bout: KnownBout, moment: Moment) -> datetime:
    """When the replies began to have a bout under way. An outage since, or a wrong clock, doesn't count."""
    since = (
        bout.doubted_since if bout.doubted_since and moment.now - bout.doubted_since <= OUTAGE else moment.now
    )
    return max(since, moment.answered_at or since)
