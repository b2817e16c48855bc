"""Runs every check, in order."""

import asyncio
from dataclasses import replace
from importlib.metadata import version
from platform import platform, python_version

import discord
from sqlalchemy import select

from bot import __version__
from bot.common.clock import Clock
from bot.common.errors import CagesideError
from bot.config import Settings
from bot.doctor.channel import check_channel, try_channel
from bot.doctor.feeds import check_feeds
from bot.health.checks import Check, Reporter, check_host
from bot.storage.connect import bring_up_to_date, connect, require_known_schema
from bot.views.login import invite_link, login_explained, require_token
from db.copying import require_sound
from db.database import Database
from db.league import League
from db.migrate import known_revisions, stored_revision

CHANNELS_CHECKED = 20
LIBRARIES = ("discord.py", "aiohttp", "SQLAlchemy", "matplotlib", "numpy", "pandas")


def versions() -> str:
    """For the head of a bug report."""
    libraries = ", ".join(f"{name} {version(name)}" for name in LIBRARIES)
    return f"Cageside {__version__} on Python {python_version()}, {platform()}\n{libraries}"


async def examine(settings: Settings, clock: Clock, report: Reporter, channel_id: int | None = None) -> None:
    """Report each check as it ends. With a channel, try everything there, and read every feed.

    One failure doesn't stop the rest, and data that a running bot is using is not migrated.
    """
    channels = []
    try:
        async with connect(settings) as database:
            current = await _at_current_schema(settings, database)
            state = "opens cleanly" if current else "will be backed up and migrated at the next start"
            report(Check("Database", f"{database.file or 'PostgreSQL'} {state}."))
            if current:
                for check in await check_host(settings, database, clock()):
                    report(check)
                channels = await _league_channels(database)
    except CagesideError as error:
        report(Check("Database", "It can't be used.", str(error)))
    await _check_discord(settings, channels, channel_id, report)
    await check_feeds(settings, clock, report, thorough=channel_id is not None)


async def _at_current_schema(settings: Settings, database: Database) -> bool:
    if not await stored_revision(database):
        await bring_up_to_date(settings, database)
    if database.file:
        await asyncio.to_thread(require_sound, database.file)
    return await require_known_schema(database) == known_revisions()[0]


async def _league_channels(database: Database) -> list[int]:
    async with database.read() as session:
        playing = select(League.channel_id).where(League.channel_id.is_not(None), League.removed_at.is_(None))
        return [channel for channel in await session.scalars(playing.limit(CHANNELS_CHECKED)) if channel]


async def _check_discord(
    settings: Settings, channels: list[int], trial: int | None, report: Reporter
) -> None:
    """It never opens the gateway, so a running bot goes on getting every command."""
    failing = Check("Token", "It could not be confirmed.")
    try:
        token = require_token(settings)
        async with discord.Client(intents=discord.Intents(guilds=True)) as client:
            with login_explained():
                await client.login(token)
                report(Check("Token", f"It logs in as {client.user}."))
                failing = Check("Discord", "It stopped answering.")
                report(await _check_invite(client))
                for channel in channels:
                    if channel != trial:
                        report(await check_channel(client, channel))
                if trial is not None:
                    await try_channel(client, trial, report)
    except CagesideError as error:
        report(replace(failing, remedy=str(error)))


async def _check_invite(client: discord.Client) -> Check:
    assert client.application_id
    if [guild async for guild in client.fetch_guilds(limit=1)]:
        return Check("Invite", "The bot is in a server.")
    return Check("Invite", "The bot is in no server.", f"Open {invite_link(client.application_id)}")
