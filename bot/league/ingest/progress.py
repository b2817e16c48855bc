"""How far a bout is, and the details of its ending. Pure. They are only shown: nothing is scored on them."""

from dataclasses import replace
from datetime import datetime, timedelta

from analytics.history import ROUND_SECONDS
from analytics.points import Method
from bot.feeds.cards import FeedBout, Stage
from bot.league.ingest.known import KnownBout
from bot.league.outcomes import Source
from db.cards import BoutState

CLOCK_LAG = 31  # Seconds between the updates of ESPN's clock, which can show that many left at the horn.
CLOCK_SETTLES = timedelta(minutes=5)  # Until then a result's clock may be the time left or the time gone.


def follow_progress(bout: KnownBout, fed: FeedBout, now: datetime) -> KnownBout:
    if bout.state == BoutState.LIVE and fed.stage and fed.period >= bout.period:  # Else an old reply.
        return _follow_status(bout, fed)
    if not fed.result or not bout.result or bout.heard.get(Source.ESPN) != bout.result:
        return bout
    end_seconds = bout.end_seconds if fed.period == bout.period else None
    if fed.result.method in (Method.DEC, None):
        end_seconds = None
    elif bout.settled_at and now >= bout.settled_at + CLOCK_SETTLES:
        end_seconds = fed.clock or end_seconds
    order = 1 if fed.athletes[0].id == bout.first_espn_id else -1
    judges = " ".join("{}-{}".format(*card[::order]) for card in fed.result.judges)
    return replace(bout, period=fed.period, end_seconds=end_seconds, detail=fed.result.detail, judges=judges)


def _follow_status(bout: KnownBout, fed: FeedBout) -> KnownBout:
    """ESPN says "end of round" at a break, after a stoppage, and sometimes all through the next round."""
    followed = replace(bout, stage=fed.stage, period=fed.period, status_stuck=False, end_seconds=None)
    if fed.stage is not Stage.BREAK or not fed.clock:
        return followed
    stopped_at = ROUND_SECONDS - fed.clock if fed.clock > CLOCK_LAG else None
    no_start_seen = fed.period > max(bout.period, 1)
    clock_runs = bout.stage == Stage.BREAK and stopped_at not in (None, bout.end_seconds)
    if bout.status_stuck or no_start_seen or clock_runs:
        return replace(followed, stage=Stage.ROUND, status_stuck=True)
    return replace(followed, end_seconds=stopped_at)
