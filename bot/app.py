"""The one place where the bot's parts are wired together."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from typing import Any

import discord
from discord.ext import commands

from bot.commands.tree import Tree, add_commands, sync_if_changed
from bot.common.clock import Clock, system_clock
from bot.config import Settings
from bot.history.live import LiveHistory
from bot.jobs import Jobs
from bot.league.lifecycle.settings import note_server, note_servers
from bot.league.picks.queue import PickQueue
from bot.reports.renderer import Renderer
from bot.storage.connect import open_database

CLOSING_SECONDS = 8  # For answers under way. Docker kills a process ten seconds after asking it to stop.


class Cageside(commands.AutoShardedBot):
    def __init__(self, settings: Settings, clock: Clock, *, scheduled: bool, fictional: bool) -> None:
        super().__init__(
            command_prefix=(),
            help_command=None,
            tree_cls=Tree,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            shard_count=settings.shards,
        )
        self.settings = settings
        self.clock = clock
        self._scheduled = scheduled
        self._fictional = fictional
        self._parts = AsyncExitStack()
        self._replacing_data = asyncio.Lock()
        self._answering: set[asyncio.Task[Any]] = set()

    async def open_parts(self) -> None:
        """Make all that needs no Discord. `stop_work` closes it."""
        self.database = await self._parts.enter_async_context(open_database(self.settings))
        self.picks = PickQueue(self.database, self.clock)
        self.renderer = Renderer()
        self._parts.callback(self.renderer.close)
        self.history = LiveHistory(self.settings, self.database, self.clock, self._fictional)
        self._parts.push_async_callback(self.history.close)
        self.jobs = Jobs(self)
        # By name, since a restore replaces the jobs.
        self.history.on_change(lambda snapshot: self.jobs.history_changed(snapshot))
        self._parts.push_async_callback(lambda: self.jobs.close())

    async def setup_hook(self) -> None:
        assert self.application
        team = self.application.team
        self.owner_id = team.owner_id if team else self.application.owner.id
        await self.open_parts()
        add_commands(self)
        await self.history.load()
        await sync_if_changed(self)
        if self._scheduled:
            self.jobs.start()

    @asynccontextmanager
    async def jobs_stopped(self) -> AsyncIterator[None]:
        """For a block that replaces the data. The jobs then start afresh, as they would in a new process."""
        async with self._replacing_data:
            await self.jobs.close()
            await self.history.close()
            try:
                yield
            finally:
                self.jobs = Jobs(self)
                if self._scheduled:
                    self.jobs.start()
                await self.on_ready()

    # An outage leaves a server in `guilds`, marked unavailable, and raises none of these three events.
    async def on_ready(self) -> None:
        async with self.database.write() as session:
            await note_servers(session, {guild.id for guild in self.guilds}, self.clock())

    async def on_guild_join(self, guild: discord.Guild) -> None:
        async with self.database.write() as session:
            await note_server(session, guild.id, None if self.get_guild(guild.id) else self.clock())

    on_guild_remove = on_guild_join

    def finish_before_closing(self) -> None:
        """Make `close` wait for the current task, which is answering an interaction."""
        if task := asyncio.current_task():
            self._answering.add(task)
            task.add_done_callback(self._answering.discard)

    async def answered(self) -> None:
        """Wait until no interaction is being answered."""
        while self._answering:
            await asyncio.wait(self._answering)

    async def stop_work(self) -> None:
        """Stop the jobs and let go of the database, but not of Discord."""
        await self._parts.aclose()

    async def close(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(CLOSING_SECONDS):
                await self.answered()
        await self.stop_work()
        await super().close()


def create_bot(
    settings: Settings, clock: Clock = system_clock, *, scheduled: bool = True, fictional: bool = False
) -> Cageside:
    """The unstarted bot. One that isn't `scheduled` does timed work only when `jobs.catch_up` is called."""
    return Cageside(settings, clock, scheduled=scheduled, fictional=fictional)
