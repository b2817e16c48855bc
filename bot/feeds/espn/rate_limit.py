"""Holds each host to a number of requests a minute. It never waits: a request past the limit isn't made."""

from collections import defaultdict
from contextlib import suppress
from datetime import datetime, timedelta
from pathlib import Path
from urllib.parse import urlsplit

from pydantic import AwareDatetime, TypeAdapter, ValidationError

from bot.common.clock import Clock
from bot.common.errors import FeedError

WINDOW = timedelta(minutes=1)
MOST_REQUESTS = 20  # In any window. Another client was refused at about 60, and shut out for hours at 107.
KEPT_FOR_URGENT = 10  # A minute of fight night takes up to that many, even with one host for everything.
STORED = TypeAdapter(dict[str, list[AwareDatetime]])


class TooSoon(FeedError):
    """The request was not made, since its host has had its share of the last minute. Ask again later."""


class RateLimit:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._made: defaultdict[str, list[datetime]] = defaultdict(list)  # By host.
        self._file: Path | None = None

    def keep_in(self, file: Path) -> None:
        """Carry on the count that this file has, and keep it there, so that a crash loop can't ask faster."""
        self._file = file
        with suppress(OSError, ValidationError):
            self._made.update(STORED.validate_json(file.read_bytes()))

    def count(self, url: str, *, urgent: bool) -> None:
        """Count a request that is about to be made, or raise TooSoon."""
        now, made = self._clock(), self._made[urlsplit(url).netloc]
        made[:] = [time for time in made if abs(now - time) <= WINDOW]  # The clock can go back.
        if len(made) >= MOST_REQUESTS - (0 if urgent else KEPT_FOR_URGENT):
            raise TooSoon(f"ESPN is asked at most {MOST_REQUESTS} times a minute. Try again in a minute.")
        made.append(now)
        if self._file:
            with suppress(OSError):  # A full disk is reported by what needs it more.
                self._file.write_bytes(STORED.dump_json(self._made))
