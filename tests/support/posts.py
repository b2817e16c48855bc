"""Stands in for the sender and for Discord, where only what the posts say matters. It draws no pictures."""

from itertools import count
from types import SimpleNamespace

from sqlalchemy import select

from bot.league import outbox
from bot.league.lifecycle.winners import note_winners
from bot.posts.draft import PostContext
from bot.posts.writing import WRITERS, write
from db.league import League, Post

new_message_id = count(1).__next__


async def _in_this_thread(work):
    return work()


class Channel:
    """The posts of league 1, which must follow its nights in the channel or in one message."""

    def __init__(self, database, now):
        self._database, self._now = database, now
        self._bot = SimpleNamespace(
            database=database,
            history=SimpleNamespace(ready=False),
            renderer=SimpleNamespace(run=_in_this_thread),
        )

    async def _write(self, which):
        async with self._database.read() as session:
            league, posts = (
                await session.get(League, 1),
                (await session.scalars(select(Post).where(which))).all(),
            )
        loaded = {}
        return [
            (post, await write(PostContext(self._bot, league, post, self._now, loaded)))
            for post in posts
            if post.kind in WRITERS
        ]

    async def send_what_is_due(self):
        """Gives the number of posts that were edited."""
        await outbox.queue_changed(self._database, self._now)
        written, edits = await self._write(Post.due_at.is_not(None)), 0
        async with self._database.write() as session:
            await outbox.finish_unchanged(session, [post for post, _ in written])
            for post, draft in written:
                is_wanted = draft and (post.message_id or self._now < post.stale_at)
                if is_wanted and (digest := draft.digest()) != post.digest:
                    edits += post.message_id is not None
                    if draft.winners and draft.winners != post.winners:
                        await note_winners(session, post, draft.winners, self._now)
                    await outbox.amend(
                        session, post, message_id=post.message_id or new_message_id(), digest=digest
                    )
        return edits

    async def out_of_date(self):
        """The keys of the sent posts that aren't due, and don't say what they would if written now."""
        await outbox.queue_changed(self._database, self._now)
        written = await self._write(Post.message_id.is_not(None) & Post.due_at.is_(None))
        return [post.key for post, draft in written if draft.digest() != post.digest]
