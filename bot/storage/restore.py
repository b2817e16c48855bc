"""Puts a backup back, keeping what it replaces."""

import asyncio
import gzip
import sqlite3
import zlib
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import func, select, update
from sqlalchemy.exc import DBAPIError, SQLAlchemyError

from bot.common.errors import CagesideError
from bot.config import Settings
from bot.storage.backups import STAMP, Occasion, back_up
from bot.storage.connect import connect
from bot.storage.faults import DAMAGED, DISK_FULL, explain_fault
from bot.storage.instance_lock import instance_lock
from db.base import Base
from db.copying import copy_file, copy_from_file, open_file, require_sound, skip_ids
from db.database import Database
from db.history import Edition
from db.league import League, Post
from db.migrate import known_revisions, migrate, stored_revision

POSTS_EDITED_AGAIN = timedelta(days=14)
IDS_COUNT_FROM = datetime(2025, 1, 1, tzinfo=UTC)  # At one a second, 32 bits last until 2093.
LARGEST_UNPACKED = 500_000_000
NOT_A_BACKUP = "{} is damaged or is not a Cageside backup; nothing was changed."


async def restore(settings: Settings, backup: Path, now: datetime) -> Path | None:
    """`put_back`, while no bot is running on this data."""
    async with connect(settings) as database, instance_lock(database):
        return await put_back(settings, database, backup, now)


async def put_back(settings: Settings, database: Database, backup: Path, now: datetime) -> Path | None:
    """Replace the database with a backup, in one transaction. Gives the file that holds what was replaced."""
    async with checked_copy(settings, backup, now, name=str(backup)) as copy:
        if database.file:
            replaced = await _keep_sqlite(settings, database, database.file, now)
            await asyncio.to_thread(copy_file, copy, database.file)
        else:
            if await stored_revision(database) not in (None, *known_revisions()):
                raise CagesideError("A newer release has used this database; restore into an empty one.")
            replaced = await _keep(settings, database, now)
            await migrate(database)
            await copy_from_file(copy, database)
    return replaced


@asynccontextmanager
async def checked_copy(settings: Settings, backup: Path, now: datetime, *, name: str) -> AsyncIterator[Path]:
    """A copy of the backup that is sound, migrated and ready to use. Errors call the backup by `name`.

    It is a copy so that the backup is neither migrated in place nor rotated away meanwhile.
    """
    with TemporaryDirectory(dir=settings.data_dir) as folder:
        copy = Path(folder) / "restoring.db"
        try:
            await asyncio.to_thread(_unpack, backup, copy)
            async with open_file(copy) as restored:
                await _bring_up_to_date(restored, name)
                await _mark_restored(restored, now)
        except FileNotFoundError:
            raise CagesideError(f"There is no file {name}.") from None
        except (sqlite3.Error, SQLAlchemyError, gzip.BadGzipFile, zlib.error, EOFError) as error:
            if explain_fault(error) == DISK_FULL:
                raise
            raise CagesideError(NOT_A_BACKUP.format(name)) from None
        yield copy


def _unpack(backup: Path, copy: Path) -> None:
    if backup.suffix.lower() == ".gz":
        with gzip.open(backup) as packed, copy.open("wb") as unpacked:
            while block := packed.read(2**20):
                if unpacked.tell() >= LARGEST_UNPACKED:
                    raise CagesideError("That file unpacks to over 500 MB, which no backup by message does.")
                unpacked.write(block)
    else:
        backup.stat()  # Or SQLite would make an empty one.
        copy_file(backup, copy)
    require_sound(copy)


async def _bring_up_to_date(backup: Database, name: str) -> None:
    """Migrate it, and read each table, which fails for another program's database."""
    if not (revision := await stored_revision(backup)):
        raise CagesideError(NOT_A_BACKUP.format(name))
    async with backup.read() as session:
        await session.execute(select(Edition.id).limit(1))  # Every release has had this table.
    if revision not in known_revisions():
        raise CagesideError(f"{name} was made by a newer release of Cageside; upgrade first.")
    await migrate(backup)
    async with backup.read() as session:
        for table in Base.metadata.tables.values():
            await session.execute(select(table).limit(1))


async def _mark_restored(database: Database, now: datetime) -> None:
    """Allow for what happened after the backup: its buttons are still out there, and its posts were sent."""
    newest_post = select(func.max(Post.message_id)).where(Post.league_id == League.id).scalar_subquery()
    async with database.write() as session:
        await session.execute(update(League).values(restored_after=func.coalesce(newest_post, 0)))
        # The latest messages may have been edited since, so what they say is no longer known.
        latest = Post.message_id.is_not(None) & (Post.stale_at > now - POSTS_EDITED_AGAIN)
        await session.execute(update(Post).where(latest).values(digest=None, due_at=now))
        # No id that was given out since can be given again, even if the lost database was itself restored.
        await skip_ids(session, int((now - IDS_COUNT_FROM).total_seconds()))


async def _keep(settings: Settings, database: Database, now: datetime) -> Path | None:
    return (
        await back_up(settings, database, now, Occasion.RESTORE) if await stored_revision(database) else None
    )


async def _keep_sqlite(settings: Settings, database: Database, file: Path, now: datetime) -> Path | None:
    """Back up what a restore will replace. A database too damaged to back up is moved aside instead."""
    try:
        return await _keep(settings, database, now)
    except (sqlite3.Error, DBAPIError) as error:
        if explain_fault(error) != DAMAGED:
            raise
    await database.close()
    return _move_aside(file, now)


def _move_aside(file: Path, now: datetime) -> Path:
    aside = file.with_name(f"{file.name}.damaged-{now:{STAMP}}")
    for journal in ("-wal", "-shm", ""):
        if (part := Path(f"{file}{journal}")).exists():
            part.replace(f"{aside}{journal}")
    return aside
