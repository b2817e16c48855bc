"""The night's thread: the post that it starts from, its followers, and what Discord allows in it."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from typing import Final

import discord

from bot.common.text import clip
from bot.league.outcomes import FOUGHT
from bot.league.players import thread_followers
from bot.posts.draft import Draft, PostContext
from bot.posts.pace import Pace
from bot.views.buttons import Action, button
from bot.views.reply import plain

QUIET_MINUTES: Final = 4320  # Until Discord archives the thread.
ARCHIVED, ALREADY_STARTED, LOCKED = 50083, 160004, 160005  # Discord's error codes.


async def starter(context: PostContext) -> Draft | None:
    card = await context.card()
    begun = (entry.bout.stage or (entry.result and entry.result.outcome in FOUGHT) for entry in card.booked)
    if not card.playing or not any(begun):
        return None
    name, buttons = f"**{plain(card.event.name)}**", [button("My picks", Action.MY_PICKS, card.event.id)]
    if context.post.details.get("locked"):
        return Draft(
            buttons, f"🥊 {name} began in this thread. It was locked, so the rest is in the channel."
        )
    if any(entry.result is None for entry in card.booked):
        text = f"🥊 {name} is under way in this thread. Follow it to be notified of each bout."
        buttons.append(button("Follow tonight", Action.FOLLOW, "tonight", main=True))
    else:
        text = f"🥊 {name} is in this thread, bout by bout."
    if context.league.hide_spoilers:
        text += " It shows the results, so leave it shut until you have watched."
    return Draft([*buttons, button("Always follow", Action.FOLLOW, "always")], text)


async def start_thread(client: discord.Client, channel_id: int, message_id: int, name: str) -> None:
    """The thread gets the id of the message that it starts from."""
    await client.http.start_thread_with_message(
        channel_id, message_id, name=clip(name, 100), auto_archive_duration=QUIET_MINUTES
    )


async def add_followers(context: PostContext, pace: Pace) -> None:
    """Only a thread's members are notified of its messages."""
    for user_id in await context.read(thread_followers, context.league.id):
        await pace.wait()
        with suppress(discord.NotFound, discord.Forbidden):  # They have left, or the thread is shut.
            await context.bot.http.add_user_to_thread(context.post.details["thread_id"], user_id)


@asynccontextmanager
async def unarchived(client: discord.Client, thread_id: int) -> AsyncIterator[None]:
    """Open an archived thread, and archive it again so that a correction doesn't bring old nights back."""
    await client.http.edit_channel(thread_id, archived=False)
    try:
        yield
    finally:
        with suppress(discord.HTTPException):  # Discord archives it anyway, once it is quiet.
            await client.http.edit_channel(thread_id, archived=True)
