"""Runs the bot until it is told to stop."""

import asyncio
import logging
import signal
from collections.abc import Awaitable
from contextlib import suppress
from datetime import timedelta

from bot.app import Cageside, create_bot
from bot.common.backoff import Backoff
from bot.common.errors import Unreachable
from bot.common.memory import keep_what_is_loaded, share_one_heap
from bot.config import Settings
from bot.storage.connect import connect
from bot.storage.instance_lock import instance_lock
from bot.views.login import invite_link, login_explained, require_token

log = logging.getLogger(__name__)

RETRIES = Backoff(timedelta(seconds=5), timedelta(minutes=2))


async def run(settings: Settings) -> None:
    """Waits out an outage at the start, as after a power cut, which would use up a supervisor's restarts."""
    token = require_token(settings)
    share_one_heap()
    keep_what_is_loaded()
    stop, wait = asyncio.Event(), timedelta()
    # Windows has no such handlers; there Ctrl+C cancels this task, which closes the bot too.
    with suppress(NotImplementedError):
        for number in (signal.SIGTERM, signal.SIGINT):
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    while not stop.is_set():
        try:
            async with (
                connect(settings) as database,
                instance_lock(database, stop.set),
                create_bot(settings) as bot,
            ):
                await _until(stop, _serve(bot, token))
                log.info("Stopping.")
            break
        except Unreachable as error:
            wait = RETRIES.after(wait)
            log.warning("%s Trying again in %g seconds.", error, wait.total_seconds())
            await _until(stop, asyncio.sleep(wait.total_seconds()))
    log.info("Stopped.")


async def _until(stop: asyncio.Event, work: Awaitable[None]) -> None:
    """Do the work, and cancel it once `stop` is set."""
    working, waiting = asyncio.ensure_future(work), asyncio.create_task(stop.wait())
    try:
        await asyncio.wait((working, waiting), return_when=asyncio.FIRST_COMPLETED)
    finally:
        waiting.cancel()
        working.cancel()
        with suppress(asyncio.CancelledError):
            await working


async def _serve(bot: Cageside, token: str) -> None:
    async def on_ready() -> None:
        log.info("Connected as %s, in %d servers.", bot.user, len(bot.guilds))

    bot.add_listener(on_ready)
    with login_explained():
        await bot.login(token)
        assert bot.application_id
        print(f"To add the bot to a server, open {invite_link(bot.application_id)}", flush=True)
        await bot.connect()
