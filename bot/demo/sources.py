"""Finds the demo a history: the host's own, else a download, else a fictional one."""

from collections.abc import Callable
from datetime import datetime
from pathlib import Path

from analytics.errors import DataError
from analytics.history import History
from analytics.sources.read import read_history
from bot.common.errors import FeedError
from bot.config import Settings
from bot.demo.fiction.history import read_fiction, write_history
from bot.feeds.mirror import Mirror
from bot.history.lines import Lines, read_kept, recorded_lines, update_kept
from bot.history.store import stored_history
from bot.storage.connect import open_database


async def demo_history(
    settings: Settings, scratch: Path, now: datetime, say: Callable[[str], None]
) -> tuple[History, bool]:
    """The history with its lines, and whether it is fictional. Nothing is added to the host's data."""
    if settings.database_url or settings.database_file.exists():
        async with open_database(settings) as database:
            if stored := await stored_history(database):
                say("Using the history that you synced.")
                return (await recorded_lines(settings, database)).added_to(stored[0]), False
    own = settings.model_copy(update={"data_dir": scratch})
    try:
        if settings.history_dir:
            return await _read(settings.history_dir, own, now, say), False
        if not settings.offline:
            say("Downloading UFC history...")
            mirror = Mirror(own)
            await mirror.download(now)
            return await _read(mirror.folder, own, now, say), False
    except (DataError, FeedError) as error:
        say(str(error))
    say("Making up a history of fictional fighters...")
    write_history(scratch / "fiction", until=now.date())
    return read_fiction(scratch / "fiction"), True


async def _read(folder: Path, settings: Settings, now: datetime, say: Callable[[str], None]) -> History:
    history = read_history(folder, aliases=settings.aliases_file)
    try:
        await update_kept(settings, now)
    except (DataError, FeedError) as error:
        say(f"{error} The demo goes on without past lines.")
    return Lines(read_kept(settings), []).added_to(history)
