"""Everything that the bot does by itself. The scheduler only wakes these; each asks what is due."""

import asyncio
import contextvars
import logging
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from typing import TYPE_CHECKING

from apscheduler.schedulers.asyncio import AsyncIOScheduler

from analytics.snapshot import Snapshot
from bot.feeds.espn import Espn
from bot.hosting.backups import back_up_if_due
from bot.hosting.faults import explain_fault
from bot.hosting.memory import return_free_memory
from bot.league.bookings import booked_matchups
from bot.league.research import Research
from bot.league.watch import Watch
from bot.league.week import advance
from bot.views.courier import Courier

if TYPE_CHECKING:
    from bot.app import Cageside

log = logging.getLogger(__name__)

Job = Callable[[], Awaitable[object]]


class Duties:
    def __init__(self, bot: "Cageside") -> None:
        self._bot = bot
        self._espn = Espn(bot.settings, bot.clock) if bot.settings.espn and not bot.settings.offline else None
        self.watch = Watch(bot.database, self._espn, bot.clock) if self._espn else None
        self.research = Research(bot.database, self._espn, bot.clock)
        self.courier = Courier(bot)
        self._scheduler = AsyncIOScheduler(
            timezone=UTC, job_defaults={"misfire_grace_time": None, "coalesce": True}
        )
        self._running: dict[Job, asyncio.Task[None]] = {}
        bot.almanac.on_change(self._history_changed)

    def start(self) -> None:
        """Each is a job of its own, so that a slow feed or a long outbox holds up nothing else."""
        every: dict[Job, int] = {
            self._follow_feed: 5,
            self._run_week: 10,
            self.courier.deliver: 3,
            self._study: 10,
            self._bot.almanac.refresh_if_due: 300,
            self._back_up: 3600,
            return_free_memory: 60,
        }
        for job, seconds in every.items():
            self._scheduler.add_job(
                self._wake, "interval", [job], seconds=seconds, next_run_time=datetime.now(UTC)
            )
        # Jobs belong to the process, not to the login that happens to start them.
        contextvars.Context().run(self._scheduler.start)

    async def catch_up(self) -> None:
        """Do the league's due work once, in order. The demo and the tests call this in place of `start`."""
        await self._follow_feed()
        await self._run_week()
        if self._bot.almanac.ready and await self.research.run_if_due(self._bot.almanac.snapshot):
            await self._run_week()
        await self.courier.deliver()

    async def close(self) -> None:
        if self._scheduler.running:
            self._scheduler.pause()
            self._scheduler.shutdown(wait=False)
        for task in self._running.values():
            task.cancel()
        await asyncio.gather(*self._running.values(), return_exceptions=True)
        if self._espn:
            await self._espn.close()

    async def _wake(self, job: Job) -> None:
        """Runs outside the scheduler, which would warn of every slow job and can't wait for one to stop."""
        if job not in self._running or self._running[job].done():
            self._running[job] = asyncio.create_task(_logging_faults(job))

    async def _history_changed(self, _: Snapshot) -> None:
        self.research.hurry(new_history=True)

    async def _follow_feed(self) -> None:
        if self.watch and await self.watch.poll():
            self.research.hurry()

    async def _run_week(self) -> None:
        if await advance(self._bot.database, self._bot.clock()):
            self.research.hurry()

    async def _study(self) -> None:
        bot = self._bot
        if bot.almanac.ready and await self.research.run_if_due(bot.almanac.snapshot):
            async with bot.database.read() as session:
                matchups = await booked_matchups(session, bot.clock())
            await bot.studio.draw_ahead(bot.almanac.snapshot, matchups)

    async def _back_up(self) -> None:
        await back_up_if_due(self._bot.settings, self._bot.database, self._bot.clock())


async def _logging_faults(job: Job) -> None:
    try:
        await job()
    except Exception as error:
        sentence = explain_fault(error)
        log.error("%s", sentence or "A job failed, and will run again.", exc_info=not sentence)
