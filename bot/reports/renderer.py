"""Where pictures are made: one thread beside the event loop, with a short queue and a bounded cache."""

import asyncio
from collections import Counter, OrderedDict
from collections.abc import Callable, Hashable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar
from weakref import ref

from analytics.snapshot import Snapshot
from bot.common.errors import CagesideError
from bot.reports.base import Drawn, Lookup, Report

T = TypeVar("T")

QUEUE_LIMIT = 100
MEMBER_LIMIT = 5  # Waiting at once. A picture takes a hundredth of a second, so only a script gets there.
CACHE_BYTES = 2_000_000  # About 50 pictures.


class Renderer:
    """Draws pictures off the event loop, and caches them.

    `member` is whoever asked, and is held to the limits. The bot's own work has none, and always waits.
    """

    def __init__(self, cache_bytes: int = CACHE_BYTES) -> None:
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="renderer")
        self._waiting: Counter[int | None] = Counter()
        self._cache: OrderedDict[Hashable, Drawn] = OrderedDict()
        self._room = cache_bytes
        self._making: dict[Hashable, asyncio.Future[Drawn]] = {}

    async def look_up(self, snapshot: Snapshot, lookup: Lookup) -> Drawn:
        # A weak reference tells snapshots apart without keeping an old one alive.
        return await self._cached((ref(snapshot), lookup), lambda: lookup.report(snapshot).drawn())

    async def draw_ahead(self, snapshot: Snapshot, lookups: Iterable[Lookup]) -> None:
        """Fill the cache, one picture at a time so that members' requests go in between."""
        for lookup in lookups:
            await self.look_up(snapshot, lookup)

    async def draw(self, report: Report, member: int | None = None) -> Drawn:
        """Any other report, drawn again only if it differs, whichever league it is for."""
        with self.place_for(member):
            return await self._cached((report.headline, report.fingerprint()), report.drawn)

    async def run(self, work: Callable[[], T], member: int | None = None) -> T:
        """Any other work, on the renderer's thread and never cached."""
        with self.place_for(member):
            return await asyncio.get_running_loop().run_in_executor(self._thread, work)

    @contextmanager
    def place_for(self, member: int | None) -> Iterator[None]:
        """A place in the queue, or a refusal. Take it before any work that leads up to a picture."""
        if member is not None and self._waiting[member] >= MEMBER_LIMIT:
            raise CagesideError(f"You have {MEMBER_LIMIT} pictures on the way. Ask again once they arrive.")
        if member is not None and self._waiting.total() >= QUEUE_LIMIT:
            raise CagesideError("A lot of pictures are being drawn just now. Ask again in a few seconds.")
        self._waiting[member] += 1
        try:
            yield
        finally:
            self._waiting -= Counter([member])

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)

    async def _cached(self, key: Hashable, make: Callable[[], Drawn]) -> Drawn:
        drawn = self._cache.get(key) or await self._make_once(key, make)
        if key not in self._cache:
            self._cache[key] = drawn
            self._room -= _weight(drawn)
        self._cache.move_to_end(key)
        while self._room < 0:
            self._room += _weight(self._cache.popitem(last=False)[1])
        return drawn

    async def _make_once(self, key: Hashable, make: Callable[[], Drawn]) -> Drawn:
        """Everyone who asks for a picture while it is on the way shares the one drawing."""
        if key not in self._making:
            self._making[key] = asyncio.get_running_loop().run_in_executor(self._thread, make)
            self._making[key].add_done_callback(lambda _: self._making.pop(key))
        return await asyncio.shield(self._making[key])


def _weight(drawn: Drawn) -> int:
    return sum(len(picture.png) for picture in drawn.pictures)
