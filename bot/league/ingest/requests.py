"""Asks a feed about many things, one at a time, so that one's failure holds up no other."""

import logging
from collections.abc import Awaitable, Callable, Iterable
from datetime import datetime, timedelta
from typing import Generic, NamedTuple, TypeVar

from bot.common.clock import Clock
from bot.common.errors import FeedError
from bot.feeds.espn.rate_limit import TooSoon

log = logging.getLogger(__name__)

K = TypeVar("K")

AFTER_A_FAILURE = timedelta(minutes=30)
OUTAGE = 3  # Failures in a row. The rest are then left for another time.


class Asked(NamedTuple):
    at: datetime
    again_at: datetime


class Requests(Generic[K]):
    """One kind of request, and when each was last made. One that was answered waits `again_after`."""

    def __init__(self, what: str, clock: Clock, again_after: timedelta = timedelta(days=1)) -> None:
        self._what = what
        self._clock = clock
        self._again_after = again_after
        self._asked: dict[K, Asked] = {}

    async def make(
        self, wanted: Iterable[K], fetch: Callable[[K], Awaitable[timedelta | None]], most: int | None = None
    ) -> bool:
        """Fetch up to `most` of those that are due, the longest unasked first. True if any are left.

        `fetch` may give a wait of its own, in place of `again_after`.
        """
        now, wanted = self._clock(), dict.fromkeys(wanted)
        asked = self._asked = {key: last for key, last in self._asked.items() if key in wanted}
        due = [key for key in wanted if key not in asked]
        again = (key for key, last in asked.items() if not last.at <= now < last.again_at)
        due += sorted(again, key=asked.__getitem__)
        made = failures = 0
        for key in due[:most]:
            self._wait(key, AFTER_A_FAILURE)  # Whatever the failure is.
            try:
                wait = await fetch(key)
            except TooSoon:
                del asked[key]
                break
            except FeedError as error:
                log.info("No %s for %s: %s", self._what, key, error)
                failures += 1
            else:
                self._wait(key, wait or self._again_after)
                failures = 0
            made += 1
            if failures == OUTAGE:
                break
        return made < len(due)

    def _wait(self, key: K, length: timedelta) -> None:
        now = self._clock()
        self._asked[key] = Asked(now, now + length)
