"""Everything that the bot does by itself. The scheduler only wakes these; each asks what is due."""

import asyncio
import contextvars
import logging
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from functools import partial
from typing import TYPE_CHECKING

from apscheduler.schedulers.asyncio import AsyncIOScheduler

from analytics.snapshot import Snapshot
from bot.common.memory import collect_garbage
from bot.feeds.espn.client import Espn
from bot.feeds.espn.rate_limit import MOST_REQUESTS
from bot.league.ingest.bout_prep import BoutPrep
from bot.league.ingest.espn_poller import EspnPoller
from bot.league.ingest.outage import report_outage
from bot.league.lifecycle.due import MOVERS_WITHIN, advance
from bot.league.lifecycle.settings import purge_removed
from bot.league.outbox import queue_since
from bot.posts.owner import OwnerMessages
from bot.posts.sender import PostSender
from bot.reports.current import this_weeks_matchups
from bot.reports.matchup.report import Matchup
from bot.storage.backups import back_up_if_due
from bot.storage.faults import explain_fault

if TYPE_CHECKING:
    from bot.app import Cageside

log = logging.getLogger(__name__)

Job = Callable[[], Awaitable[object]]


class Jobs:
    def __init__(self, bot: "Cageside") -> None:
        self._bot = bot
        self._espn = Espn(bot.settings, bot.clock) if bot.settings.espn and not bot.settings.offline else None
        self.poller = EspnPoller(bot.database, self._espn, bot.clock) if self._espn else None
        self.prep = BoutPrep(bot.database, bot.clock)
        self.sender = PostSender(bot)
        self.owner = OwnerMessages(bot)
        self._scheduler = AsyncIOScheduler(
            timezone=UTC, job_defaults={"misfire_grace_time": None, "coalesce": True}
        )
        self._running: dict[Job, asyncio.Task[None]] = {}

    def start(self) -> None:
        """Schedule the jobs, each by itself, so that a slow feed or a long outbox holds up nothing else."""
        every: dict[Job, int] = {
            self._follow_feed: 5,
            self._read_rounds: 1,
            self._run_week: 10,
            self.sender.deliver: 2,
            self._prepare_bouts: 10,
            self._fetch_odds: 10,
            self._fetch_careers: 5,
            self._bot.history.refresh_if_due: 300,
            self._back_up: 3600,
            self.owner.send_due: 60,
            partial(asyncio.to_thread, collect_garbage): 60,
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
        await self._read_rounds()
        await self._fetch_odds()
        await self._fetch_careers(MOST_REQUESTS)
        await self._run_week()
        if self._bot.history.ready and await self.prep.run_if_due(self._bot.history.snapshot):
            await self._run_week()
        await self.sender.deliver()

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
        """Start a job as a task of ours: the scheduler warns of slow jobs, and can't wait for one to stop."""
        if job not in self._running or self._running[job].done():
            self._running[job] = asyncio.create_task(_logging_faults(job))

    async def history_changed(self, snapshot: Snapshot) -> None:
        """Write the latest posts again, and draw a picture, since the first takes ten times as long."""
        self.prep.hurry(new_history=True)
        async with self._bot.database.write() as session:  # The latest cards' posts give xR and rankings.
            now = self._bot.clock()
            await queue_since(session, now - MOVERS_WITHIN, now)
        first, second = await self._bot.renderer.run(lambda: snapshot.roster.search("", 2))
        await self._bot.renderer.draw_ahead(snapshot, [Matchup(first.id, second.id)])

    async def _follow_feed(self) -> None:
        if (poller := self.poller) is None:
            return
        if await poller.poll():
            self.prep.hurry()
        if poller.failing_since:
            await report_outage(
                self._bot.database, poller.failing_since, poller.answered_at, self._bot.clock()
            )

    async def _read_rounds(self) -> None:
        if self.poller:
            await self.poller.rounds.poll()

    async def _fetch_odds(self) -> None:
        if self.poller and await self.poller.odds.fetch():
            self.prep.hurry()

    async def _fetch_careers(self, most: int = 1) -> None:
        if self.poller and await self.poller.careers.fetch(most):
            self.prep.hurry()

    async def _run_week(self) -> None:
        bot = self._bot
        if await advance(bot.database, bot.clock, feed_on=self.poller is not None):
            self.prep.hurry()
        # Until the bot is ready its list of servers is empty, which proves nothing.
        await purge_removed(bot.database, lambda id_: bot.is_ready() and not bot.get_guild(id_), bot.clock())

    async def _prepare_bouts(self) -> None:
        bot = self._bot
        if bot.history.ready and await self.prep.run_if_due(bot.history.snapshot):
            async with bot.database.read() as session:
                matchups = await this_weeks_matchups(session, bot.clock())
            await bot.renderer.draw_ahead(bot.history.snapshot, matchups)

    async def _back_up(self) -> None:
        await back_up_if_due(self._bot.settings, self._bot.database, self._bot.clock())


async def _logging_faults(job: Job) -> None:
    try:
        await job()
    except Exception as error:
        sentence = explain_fault(error)
        log.error("%s", sentence or "A job failed, and will run again.", exc_info=not sentence)
