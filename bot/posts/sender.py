"""Works through the outbox: sends what is new, and edits what no longer reads as it should."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Hashable
from typing import TYPE_CHECKING, Any

import aiohttp
import discord
from discord.utils import time_snowflake

from bot.common.errors import CagesideError
from bot.league import outbox
from bot.league.lifecycle.settings import find_league
from bot.league.lifecycle.winners import note_winners
from bot.league.outbox import Lane, PostKind
from bot.posts import scheduled_events, season, threads
from bot.posts.delivery import Delivery
from bot.posts.draft import PostContext
from bot.posts.pace import OLD, OldEdits, Pace
from bot.posts.writing import write
from db.league import League, Post

if TYPE_CHECKING:
    from bot.app import Cageside

log = logging.getLogger(__name__)

TASKS: dict[str, Callable[[PostContext, Pace], Awaitable[None]]] = {  # Each is safe to do twice.
    PostKind.EVENTS: scheduled_events.update_events,
    PostKind.BELT: season.give_belt,
    PostKind.FOLLOWERS: threads.add_followers,
}
BATCH = 50
LEAGUES_AT_ONCE = 8  # In each lane.
LOOK_AGAIN_SECONDS = 1  # For new work, while some is still under way.
TRIES_IF_REFUSED = 8  # For a post that is no longer news.


class PostSender:
    """Each lane of each league has a worker of its own, so that corrections hold up no other post."""

    def __init__(self, bot: "Cageside") -> None:
        self._bot = bot
        self._busy = asyncio.Lock()
        self._room = {lane: asyncio.Semaphore(LEAGUES_AT_ONCE) for lane in Lane}
        self._pace = Pace()
        self._old_edits = OldEdits()
        self._delivery = Delivery(bot, self._pace)

    async def deliver(self) -> None:
        """Do all that is due and that Discord's limits allow, unless that is under way already.

        Changes that come meanwhile wait for the next call, unless a slow worker is holding this one up.
        """
        if self._busy.locked() or not self._bot.is_ready():
            return
        workers: dict[tuple[int, Lane], asyncio.Task[None]] = {}
        async with self._busy, asyncio.TaskGroup() as tasks:
            await self._queue_changed()
            while True:
                workers = {key: worker for key, worker in workers.items() if not worker.done()}
                for key in await self._due_lanes():
                    if key not in workers:
                        workers[key] = tasks.create_task(self._work(*key))
                if not workers:
                    return
                _, slow = await asyncio.wait(workers.values(), timeout=LOOK_AGAIN_SECONDS)
                if slow:
                    await self._queue_changed()

    async def _queue_changed(self) -> None:
        await outbox.queue_changed(self._bot.database, self._bot.clock())

    async def _due_lanes(self) -> list[tuple[int, Lane]]:
        now = self._bot.clock()
        async with self._bot.database.read() as session:
            lanes = await outbox.due_lanes(session, now, time_snowflake(now - OLD))
        return [(league_id, lane) for league_id, lane in lanes if self._may_go_on(league_id, lane)]

    def _may_go_on(self, league_id: int, lane: Lane) -> bool:
        return lane is not Lane.OLD or self._old_edits.allow(league_id, self._bot.clock())

    async def _work(self, league_id: int, lane: Lane) -> None:
        """One batch. Most posts turn out to read as they did, and are all marked done together."""
        bot, unchanged = self._bot, []
        loaded: dict[Hashable, Any] = {}
        async with self._room[lane]:
            async with bot.database.read() as session:
                now = bot.clock()
                posts = await outbox.due(session, league_id, lane, now, time_snowflake(now - OLD), BATCH)
                league = await find_league(session, league_id)
            for post in posts:
                if league is None or not self._may_go_on(league_id, lane):
                    break
                try:
                    if not await self._bring_up_to_date(league, post, lane, loaded):
                        unchanged.append(post)
                except Exception as error:
                    await self._failed(post, error)
            if unchanged:
                async with bot.database.write() as session:
                    await outbox.finish_unchanged(session, unchanged)

    async def _bring_up_to_date(
        self, league: League, post: Post, lane: Lane, loaded: dict[Hashable, Any]
    ) -> bool:
        """False if there was no message to send or edit."""
        context = PostContext(self._bot, league, post, self._bot.clock(), loaded)
        if league.channel_id is None:
            return False
        if task := TASKS.get(post.kind):
            await task(context, self._pace)
            return False
        if not context.sent:
            await self._delivery.find_if_sent(context)
        if not context.sent and context.now >= post.stale_at:
            return False
        if (draft := await write(context)) is None:
            return False
        if draft.winners and draft.winners != post.winners:
            async with self._bot.database.write() as session:
                await note_winners(session, post, draft.winners, context.now)
        if not context.sent:
            await self._delivery.send(context, draft)
        elif draft.digest() != post.digest:
            try:
                await self._delivery.edit(context, draft)
            finally:
                if lane is Lane.OLD:
                    self._old_edits.note(league.id, self._bot.clock())
        else:
            return False
        return True

    async def _failed(self, post: Post, error: Exception) -> None:
        now = self._bot.clock()
        _log_failure(post, error)
        by_discord = isinstance(error, discord.HTTPException) and error.status in (400, 403, 404)
        refused = by_discord or isinstance(error, CagesideError)
        async with self._bot.database.write() as session:
            if refused and now >= post.stale_at and post.failures >= TRIES_IF_REFUSED:
                await outbox.finish(session, post)
            else:
                await outbox.retry_later(session, post, now)


def _log_failure(post: Post, error: Exception) -> None:
    """A failure that is no fault of ours is a warning only the first time."""
    message = "A %s post for server %s will be tried again: %s"
    if isinstance(error, discord.HTTPException | CagesideError | aiohttp.ClientError | OSError):
        log.log(
            logging.DEBUG if post.failures else logging.WARNING, message, post.kind, post.league_id, error
        )
    else:
        log.error(message, post.kind, post.league_id, error, exc_info=error)
