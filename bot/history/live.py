"""The running bot's history and models: one ready snapshot, swapped whole when there is a newer one."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from dataclasses import replace
from datetime import date, datetime, timedelta

from analytics.snapshot import Snapshot
from bot.common.backoff import Backoff
from bot.common.clock import Clock, Timer
from bot.common.errors import CagesideError
from bot.common.text import format_day
from bot.config import Settings
from bot.feeds.espn.rate_limit import WINDOW
from bot.history.cache import cached_digest, read_cache
from bot.history.status import is_stale
from bot.history.worker import sync_in_worker
from db.database import Database
from db.history import Edition, current_edition

log = logging.getLogger(__name__)

REFRESH_EVERY = timedelta(days=1)
RETRIES = Backoff(timedelta(minutes=5), timedelta(hours=6))
NOTES_LOGGED = 20

Listener = Callable[[Snapshot], Awaitable[object]]


class LiveHistory:
    def __init__(self, settings: Settings, database: Database, clock: Clock, fictional: bool = False) -> None:
        self.problem = ""  # Why the latest refresh failed, in words for the host.
        self._settings = settings
        self._database = database
        self._clock = clock
        self._fictional = fictional
        self._snapshot: Snapshot | None = None
        self._digest = ""
        self._newest_bout = date.min
        self._checked_at: datetime | None = None
        self._listeners: list[Listener] = []
        self._refreshing: asyncio.Task[None] | None = None
        self._wait = Timer(clock)
        self._retry = RETRIES.first

    @property
    def ready(self) -> bool:
        return self._snapshot is not None

    @property
    def snapshot(self) -> Snapshot:
        if self._snapshot:
            return self._snapshot
        if self.problem:
            raise CagesideError(
                "The fight history is still loading; the last try failed, and /league status says why."
            )
        raise CagesideError("The fight history is still loading. Try again in a minute.")

    @property
    def notice(self) -> str:
        """A line for every reply that rests on fictional or stale data."""
        if self._fictional:
            return "Demo data: these fighters and fights are fictional."
        if self.ready and is_stale(self._newest_bout, self._checked_at, self._clock()):
            return f"The fight data ends on {format_day(self._newest_bout)} and may be out of date."
        return ""

    def on_change(self, listener: Listener) -> None:
        """Add a listener. `listener` is awaited with each new snapshot, before any command sees it."""
        self._listeners.append(listener)

    async def adopt(self, snapshot: Snapshot) -> None:
        if self._fictional and not snapshot.fictional:
            snapshot = replace(snapshot, fictional=True)
        for listener in self._listeners:
            try:
                await listener(snapshot)
            except Exception:
                log.exception("Preparing for the new history failed; it is used all the same.")
        self._snapshot, self._newest_bout = snapshot, snapshot.history.last_day

    async def load(self) -> None:
        """Takes up the models on disk, if there are any. It neither fits nor downloads."""
        is_new = await self._cached_digest() != self._digest
        if is_new and (cached := await asyncio.to_thread(read_cache, self._settings)):
            await self.adopt(cached.snapshot)
            self._digest = cached.digest
        edition = await self._edition()
        self._checked_at = edition.checked_at if edition else None

    async def refresh(self) -> None:
        """Syncs, or joins the sync under way. A failure is logged and kept in `problem`, not raised."""
        if not self._refreshing or self._refreshing.done():
            self._refreshing = asyncio.create_task(self._refresh())
        await asyncio.wait([self._refreshing])
        if not self._refreshing.cancelled():
            self._refreshing.result()

    async def refresh_if_due(self) -> None:
        """Call it every few minutes. It syncs at once, then daily, and sooner after a failure."""
        if not self._wait.running and not self._has_just_downloaded():
            await self.refresh()
        elif edition := await self._edition():
            # The host may have run `cageside sync` meanwhile.
            if edition.checked_at != self._checked_at:
                self.problem = ""
            await self.load()

    async def close(self) -> None:
        """Stops the worker, if one is running. A sync is then due at once."""
        self._wait.stop()
        if self._refreshing:
            self._refreshing.cancel()
            await asyncio.wait([self._refreshing])

    def _has_just_downloaded(self) -> bool:
        """Then a start waits for the next call, or a crash loop could pass the limit on a host's requests."""
        if self._settings.history_dir or not self.ready or self._checked_at is None:
            return False
        return abs(self._clock() - self._checked_at) < WINDOW

    async def _cached_digest(self) -> str:
        return await asyncio.to_thread(cached_digest, self._settings)

    async def _edition(self) -> Edition | None:
        async with self._database.read() as session:
            return await current_edition(session)

    async def _refresh(self) -> None:
        try:
            synced = await sync_in_worker(self._settings, self._clock())
        except CagesideError as error:
            self.problem = str(error)
            log.error("History was not refreshed: %s The next try is in %s.", error, self._retry)
            self._wait.start(self._retry)
            self._retry = RETRIES.after(self._retry)
        else:
            self.problem = ""
            self._wait.start(REFRESH_EVERY)
            self._retry = RETRIES.first
            log.info("%s", synced)
            if synced.lines_problem:
                log.warning("%s", synced.lines_problem)
            for note in synced.notes[:NOTES_LOGGED]:
                log.info("%s", note)
        await self.load()
        if not self.problem and not await self._cached_digest():
            self.problem = "Cageside was upgraded while running; restart it to use new history."
            log.error("%s", self.problem)
