"""The one place where the bot's parts are wired together."""

import asyncio
import gc
import sys
from contextlib import AsyncExitStack, suppress
from typing import Any

import discord
from discord.ext import commands

from bot.charts.studio import Studio
from bot.clock import Clock, system_clock
from bot.config import Settings
from bot.duties import Duties
from bot.history.almanac import Almanac
from bot.storage import open_database
from bot.tree import Tree, load_commands, sync_if_changed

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
        self._answering: set[asyncio.Task[Any]] = set()

    async def setup_hook(self) -> None:
        self.database = await self._parts.enter_async_context(open_database(self.settings))
        self.studio = Studio()
        self._parts.callback(self.studio.close)
        self.almanac = Almanac(self.settings, self.database, self.clock, self._fictional)
        self._parts.push_async_callback(self.almanac.close)
        self.duties = Duties(self)
        self._parts.push_async_callback(self.duties.close)
        await load_commands(self)
        await self.almanac.load()
        await sync_if_changed(self)
        if self._scheduled:
            # A full collection of what the libraries import would stall the event loop for over 100 ms.
            gc.freeze()
            # While a picture is drawn, each step of saving a pick waits this long for its turn.
            sys.setswitchinterval(0.0005)
            self.duties.start()

    def finish_before_closing(self) -> None:
        """Called by each task that answers an interaction."""
        if task := asyncio.current_task():
            self._answering.add(task)
            task.add_done_callback(self._answering.discard)

    async def stop_work(self) -> None:
        """Stop the jobs and let go of the database, but not of Discord."""
        await self._parts.aclose()

    async def close(self) -> None:
        with suppress(TimeoutError):
            async with asyncio.timeout(CLOSING_SECONDS):
                while self._answering:
                    await asyncio.wait(self._answering)
        await self.stop_work()
        await super().close()


def create_bot(
    settings: Settings, clock: Clock = system_clock, *, scheduled: bool = True, fictional: bool = False
) -> Cageside:
    """The unstarted bot. One that isn't `scheduled` does timed work only when `duties.catch_up` is called."""
    return Cageside(settings, clock, scheduled=scheduled, fictional=fictional)
