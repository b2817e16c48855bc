"""Checks a channel's permissions, and tries in it all that the bot ever does in one."""

import asyncio
from collections.abc import Awaitable, Callable
from datetime import timedelta
from functools import partial
from http import HTTPStatus

import aiohttp
import discord

from bot.common.clock import system_clock
from bot.common.text import clip, counted
from bot.doctor.sample_league import LONG_EVENT, SampleIds
from bot.doctor.samples import Sample, make_samples
from bot.health.checks import Check, Reporter
from bot.league.outbox import PostKind
from bot.posts.delivery import IN_THREAD
from bot.posts.scheduled_events import create_event
from bot.posts.threads import start_thread
from bot.views.login import EVENT_PERMISSIONS, THREAD_PERMISSIONS, missing_permissions

FAILURES = (discord.HTTPException, aiohttp.ClientError, OSError)
NO_SUCH_CHANNEL = (HTTPStatus.BAD_REQUEST, HTTPStatus.FORBIDDEN, HTTPStatus.NOT_FOUND)
ALLOW_THEM = "Allow them in that channel's settings."
REPORT_IT = "This is a fault in Cageside. Please report it, with all of this output."
EVENT_AHEAD = timedelta(days=30)


async def check_channel(client: discord.Client, channel_id: int) -> Check:
    """For a league's channel. Nothing is posted."""
    if found := await _find(client, channel_id):
        return _check_posting(*found)
    remedy = "Give the bot View Channel there, or choose another channel with /league setup."
    return Check("Permissions", f"The bot can't see the league's channel {channel_id}.", remedy)


async def try_channel(client: discord.Client, channel_id: int, report: Reporter) -> None:
    if not (found := await _find(client, channel_id)):
        remedy = (
            "Turn on Developer Mode in Discord's settings, and use Copy Channel ID on a text channel. "
            "The bot must be in its server, and have View Channel there."
        )
        report(Check("Channel", f"The bot sees no text channel with the id {channel_id}.", remedy))
        return
    report(posting := _check_posting(*found))
    if posting.ok:
        channel, member = found
        role_id = None if member.top_role.is_default() else member.top_role.id
        samples = await make_samples(SampleIds(channel.guild.id, channel.id, role_id))
        await _Trial(client, channel, member, report).run(samples)


async def _find(client: discord.Client, channel_id: int) -> tuple[discord.TextChannel, discord.Member] | None:
    """A text channel, and the bot as a member of its server."""
    assert client.user
    try:
        channel = await client.fetch_channel(channel_id)
        if not isinstance(channel, discord.TextChannel):
            return None
        guild = await client.fetch_guild(channel.guild.id)
        # Fetched again through its server, whose roles decide the permissions.
        channel = await guild.fetch_channel(channel_id)
        assert isinstance(channel, discord.TextChannel)
        return channel, await guild.fetch_member(client.user.id)
    except discord.HTTPException as error:
        if error.status not in NO_SUCH_CHANNEL:
            raise
        return None


def _check_posting(channel: discord.TextChannel, member: discord.Member) -> Check:
    place = f"#{channel.name} of {channel.guild.name}"
    if missing := missing_permissions(channel.permissions_for(member)):
        return Check("Permissions", f"In {place} the bot lacks {missing}.", ALLOW_THEM)
    return Check("Permissions", f"The bot can post in {place}.")


class _Trial:
    def __init__(
        self, client: discord.Client, channel: discord.TextChannel, member: discord.Member, report: Reporter
    ) -> None:
        self._client = client
        self._channel = channel
        self._member = member
        self._report = report
        self._held = channel.permissions_for(member)
        self._messages: dict[str, discord.Message] = {}
        self._thread: discord.PartialMessageable | None = None
        self._made: list[tuple[str, Callable[[], Awaitable[object]]]] = []  # Each one's link and removal.

    async def run(self, samples: list[Sample]) -> None:
        try:
            for sample in samples:
                await self._step(f"Message ({sample.name})", partial(self._post, sample))
                if sample.name == PostKind.THREAD and sample.name in self._messages:
                    await self._step("Thread", partial(self._start_thread, self._messages[sample.name]))
            await self._step("Event", self._create_event)
        finally:
            await _uninterrupted(self._remove_all())

    async def _step(self, name: str, work: Callable[[], Awaitable[tuple[str, str]]]) -> None:
        """`work` gives a finding and its remedy."""

        async def attempt() -> None:
            try:
                self._report(Check(name, *await work()))
            except FAILURES as error:
                self._report(Check(name, *_explain(error)))

        await _uninterrupted(attempt())

    async def _post(self, sample: Sample) -> tuple[str, str]:
        place = self._thread if self._thread and sample.name in IN_THREAD else self._channel
        nobody = discord.AllowedMentions.none()
        message = await place.send(**sample.parts, files=sample.files(), allowed_mentions=nobody, silent=True)
        self._made.append((message.jump_url, message.delete))
        self._messages[sample.name] = message
        editable = place.get_partial_message(message.id)
        try:
            await editable.edit(**sample.parts, attachments=sample.files(), allowed_mentions=nobody)
        except FAILURES as error:
            finding, remedy = _explain(error)
            return f"Posted, but not edited. {finding}", remedy
        return "Posted in the thread and edited." if place is self._thread else "Posted and edited.", ""

    async def _start_thread(self, starter: discord.Message) -> tuple[str, str]:
        if missing := missing_permissions(self._held, THREAD_PERMISSIONS):
            return f"The bot lacks {missing}, so fight night would be one message.", ALLOW_THEM
        await start_thread(self._client, self._channel.id, starter.id, LONG_EVENT)
        self._thread = self._client.get_partial_messageable(starter.id, guild_id=self._channel.guild.id)
        self._made.append((self._thread.jump_url, partial(self._remove_thread, starter)))
        if self._held.manage_threads:
            return "Started.", ""
        return "Started. It will be emptied and archived, since only Manage Threads can delete one.", ""

    async def _remove_thread(self, starter: discord.Message) -> None:
        """Discord may have announced it with a message of its own."""
        async for message in self._channel.history(after=starter):
            if message.type is discord.MessageType.thread_created and message.content == LONG_EVENT:
                await message.delete()
        if self._held.manage_threads:
            await self._client.http.delete_channel(starter.id)
        else:
            await self._client.http.edit_channel(starter.id, archived=True)

    async def _create_event(self) -> tuple[str, str]:
        if missing := missing_permissions(self._member.guild_permissions, EVENT_PERMISSIONS):
            finding = f"The bot lacks {missing}, so cards would not be among the server's events."
            return finding, "Allow it for the bot's role, in the server's settings."
        starts = system_clock() + EVENT_AHEAD
        event = await create_event(
            self._channel.guild, LONG_EVENT, starts, starts + timedelta(hours=6), self._channel.jump_url
        )
        self._made.append((event.url, event.delete))
        return "Scheduled.", ""

    async def _remove_all(self) -> None:
        """Newest first, so that the thread is empty by its turn."""
        left = []
        for link, remove in reversed(self._made):
            try:
                await remove()
            except discord.NotFound:
                pass  # A member was quicker, or the running bot, which removes events that are no card's.
            except FAILURES:
                left.append(link)
        if left:
            finding = f"{counted(len(left), 'sample')} could not be removed."
            self._report(Check("Clean-up", finding, f"Delete by hand: {' '.join(left)}"))
        else:
            self._report(Check("Clean-up", f"{counted(len(self._made), 'sample')} removed."))


async def _uninterrupted(work: Awaitable[None]) -> None:
    """Ctrl+C waits for this. A request that is cut off could make something that we never hear of."""
    task = asyncio.ensure_future(work)
    try:
        await asyncio.shield(task)
    except asyncio.CancelledError:
        await task
        raise


def _explain(error: Exception) -> tuple[str, str]:
    """A failed request's finding and remedy."""
    if not isinstance(error, discord.HTTPException):
        return f"Discord can't be reached ({type(error).__name__}).", "Check the connection, and try again."
    finding = (
        f"Discord answered HTTP {error.status}, code {error.code}: {clip(' '.join(error.text.split()), 500)}"
    )
    if isinstance(error, discord.Forbidden):
        return finding, "Check the bot's permissions there, and the server's AutoMod rules."
    return finding, REPORT_IT if error.status == HTTPStatus.BAD_REQUEST else "Try again later."
