"""Gets one post to Discord: once, in the right place, whatever fails along the way."""

from collections.abc import AsyncIterator
from contextlib import suppress
from dataclasses import replace
from datetime import datetime, timedelta
from typing import TYPE_CHECKING, Any

import discord

from bot.common.errors import CagesideError
from bot.league import outbox
from bot.league.outbox import PostKind
from bot.league.players import members_among
from bot.posts import threads
from bot.posts.draft import Draft, PostContext
from bot.posts.pace import Pace
from bot.posts.writing import write
from bot.views.buttons import nonce_of
from bot.views.permissions import channel_problem, night_in_use
from db.league import FightNight, League, Post

if TYPE_CHECKING:
    from bot.app import Cageside

IN_THREAD = (PostKind.BOUT, PostKind.RESULT)
SENT_AGAIN_IF_DELETED = (PostKind.CARD, PostKind.LIVE, PostKind.BOUT)  # The league is played on these.
UNKNOWN_CHANNEL = 10003  # Discord's error code.
MESSAGES_SEARCHED = 2000
AFTER_RESTORE = timedelta(days=1)  # By then whatever was posted after the backup has come due again.


class Delivery:
    """Whatever leaves a post unfinished without an error leaves it due, and so it is written again."""

    def __init__(self, bot: "Cageside", pace: Pace) -> None:
        self._bot = bot
        self._pace = pace
        self._found: dict[int, tuple[datetime, dict[str, int]]] = {}  # See `_take_over`.

    async def find_if_sent(self, context: PostContext) -> None:
        """Look for a message that this post has become unknown to us, and note its id."""
        post, league = context.post, context.league
        if context.now >= post.stale_at and post.channel_id is None:
            return
        self._require_channel(context)
        if post.channel_id:
            # An attempt may have arrived unconfirmed, and Discord remembers a nonce only for minutes.
            async for nonce, message_id in self._posted(post.channel_id, post.sent_after):
                if nonce == post.nonce:
                    await self._amend(post, message_id=message_id)
                    return
        if post.player_id is None and league.channel_id:
            await self._take_over(league, post, league.channel_id, in_thread=False)

    async def send(self, context: PostContext, draft: Draft) -> None:
        post = context.post
        starter = await self._open_thread(context)
        if starter and starter.message_id:
            await self._take_over(context.league, post, starter.message_id, in_thread=True)
            if context.sent:
                return
            if context.league.hide_spoilers:
                draft = await write(context, openly=True) or draft
        try:
            channel_id = starter.message_id if starter else context.league.channel_id
            if post.player_id:
                channel_id = await self._direct_channel(post.player_id)
            await self._send_to(channel_id or 0, post, draft, in_thread=starter is not None)
        except discord.HTTPException as error:
            if post.player_id and error.status in (400, 403, 404):
                # Their DMs are closed, so it goes to the channel.
                await self._amend(post, player_id=None, channel_id=None)
            elif starter and (_is_shut(error) or isinstance(error, discord.Forbidden)):
                await self._leave_thread(post)
            elif isinstance(error, discord.NotFound):
                await self._start_afresh(post)  # Discord refuses the nonce of a deleted message.
                if starter and error.code == UNKNOWN_CHANNEL:  # The thread was deleted.
                    async with self._bot.database.write() as session:
                        await outbox.withdraw(session, [PostKind.THREAD], Post.id == starter.id)
                raise
            else:
                raise

    async def _send_to(self, channel_id: int, post: Post, draft: Draft, *, in_thread: bool) -> None:
        async with self._bot.database.write() as session:
            await outbox.begin_attempt(session, post, channel_id, in_thread=in_thread)
        pinged = discord.AllowedMentions(
            everyone=False,
            users=[*map(discord.Object, draft.users)],
            roles=[*map(discord.Object, draft.roles)],
        )
        parts, files = await draft.message(self._bot, post)
        await self._pace.wait()
        channel = self._bot.get_partial_messageable(channel_id)
        # Only those whom a post is for are notified. A thread notifies just the members who follow it.
        silent = not (draft.users or draft.roles or post.player_id or in_thread)
        message = await channel.send(
            **parts, files=files, nonce=post.nonce, allowed_mentions=pinged, silent=silent
        )
        await self._finish(post, message_id=message.id, digest=draft.digest())

    async def edit(self, context: PostContext, draft: Draft) -> None:
        post, is_news = context.post, context.now < context.post.stale_at
        self._require_channel(context)
        try:
            await self._edit_even_if_archived(post, draft)
        except discord.HTTPException as error:
            if isinstance(error, discord.NotFound):
                send_again = is_news and post.kind in SENT_AGAIN_IF_DELETED
            elif post.in_thread and _is_shut(error):
                send_again = is_news
            elif isinstance(error, discord.Forbidden) and _is_elsewhere(context):
                send_again = False  # It is in closed DMs, or in a channel that the league has left.
            else:
                raise
            if send_again:
                await self._amend(post, details=post.details | {"deleted": True})
                await self._start_afresh(post)
                return
        await self._finish(post, digest=draft.digest())

    async def _edit_even_if_archived(self, post: Post, draft: Draft) -> None:
        channel = self._bot.get_partial_messageable(post.channel_id or 0)

        async def attempt() -> None:
            parts, files = await draft.message(self._bot, post)
            await self._pace.wait()
            await channel.get_partial_message(post.message_id or 0).edit(**parts, attachments=files)

        try:
            await attempt()
        except discord.HTTPException as error:
            if error.code != threads.ARCHIVED:
                raise
            async with threads.unarchived(self._bot, channel.id):
                await attempt()

    def _require_channel(self, context: PostContext) -> None:
        if context.post.player_id is None and (
            problem := channel_problem(self._bot, context.league.channel_id)
        ):
            raise CagesideError(problem)

    async def _open_thread(self, context: PostContext) -> Post | None:
        """The post that the night's thread starts from, whose message's id is the thread's.

        It makes both if need be. None if this post goes to the channel.
        """
        bot = self._bot
        if context.post.kind not in IN_THREAD or night_in_use(bot, context.league) is not FightNight.THREAD:
            return None
        async with bot.database.write() as session:
            starter = await outbox.thread_post(session, context.post, context.now)
        if starter.details.get("locked"):
            return None
        if not starter.message_id:
            await self.find_if_sent(for_starter := replace(context, post=starter))
            if not starter.message_id and (draft := await write(for_starter)):
                await self.send(for_starter, draft)
        if not (starter.channel_id and starter.message_id):
            raise CagesideError("The night's thread could not be started.")
        if not starter.details.get("started"):
            name = (await context.card()).event.name
            await self._pace.wait()
            try:
                await threads.start_thread(bot, starter.channel_id, starter.message_id, name)
            except discord.HTTPException as error:
                if isinstance(error, discord.NotFound):
                    await self._start_afresh(starter)
                if error.code != threads.ALREADY_STARTED:
                    raise
            async with bot.database.write() as session:
                await outbox.thread_started(session, starter, context.now)
        return starter

    async def _leave_thread(self, post: Post) -> None:
        """The thread takes no more messages, so the night carries on in the channel."""
        async with self._bot.database.write() as session:
            await outbox.thread_locked(session, post, self._bot.clock())
        await self._start_afresh(post)

    async def _take_over(self, league: League, post: Post, channel_id: int, *, in_thread: bool) -> None:
        """After a restore, edit the message that this post had become, in place of sending another."""
        if league.restored_after is None:
            return
        now = self._bot.clock()
        if channel_id not in self._found:
            async with self._bot.database.read() as session:
                known = await outbox.message_ids(session, league.id)
            posted = [each async for each in self._posted(channel_id, league.restored_after)]
            self._found[channel_id] = (
                now,
                {outbox.label_of(nonce): id_ for nonce, id_ in reversed(posted) if id_ not in known},
            )
        since, messages = self._found[channel_id]
        if abs(now - since) > AFTER_RESTORE:
            async with self._bot.database.write() as session:
                await outbox.end_restore(session, league.id)
        elif message_id := messages.pop(outbox.label_of(post.nonce), None):
            await self._amend(post, channel_id=channel_id, message_id=message_id, in_thread=in_thread)

    async def _posted(self, channel_id: int, after: int) -> AsyncIterator[tuple[str, int]]:
        """The nonce and id of each of our posts in a channel since a message, newest first."""
        channel = self._bot.get_partial_messageable(channel_id)
        # The channel may have gone, or the league have left it.
        with suppress(discord.NotFound, discord.Forbidden):
            async for message in channel.history(
                limit=MESSAGES_SEARCHED, after=discord.Object(after), oldest_first=False
            ):
                if message.author == self._bot.user and (nonce := nonce_of(message)):
                    yield nonce, message.id

    async def _direct_channel(self, player_id: int) -> int:
        async with self._bot.database.read() as session:
            [player] = await members_among(session, [player_id])
        return (await self._bot.create_dm(discord.Object(player.user_id or 0))).id

    async def _start_afresh(self, post: Post) -> None:
        nonce = outbox.new_nonce(outbox.label_of(post.nonce))
        await self._amend(post, nonce=nonce, channel_id=None, message_id=None, in_thread=False, digest=None)

    async def _amend(self, post: Post, **values: Any) -> None:
        async with self._bot.database.write() as session:
            await outbox.amend(session, post, **values)

    async def _finish(self, post: Post, **values: Any) -> None:
        async with self._bot.database.write() as session:
            await outbox.finish(session, post, **values)


def _is_shut(error: discord.HTTPException) -> bool:
    """Whether a thread refused because it is locked. One that is archived too is closed to us as well."""
    return error.code in (threads.LOCKED, threads.ARCHIVED)


def _is_elsewhere(context: PostContext) -> bool:
    return not context.post.in_thread and context.post.channel_id != context.league.channel_id
