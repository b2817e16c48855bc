"""A backup that fits in a Discord message: the leagues without the history, compressed."""

import asyncio
import gzip
import sqlite3
from contextlib import closing
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import func, select

from bot.config import Settings
from db.copying import copy_to_file
from db.database import Database
from db.history import TABLES, Edition
from db.league import League, Pick, PickVersion


@dataclass(frozen=True)
class Holdings:
    """What a database has in it, as far as anyone would miss it."""

    league_ids: set[int]
    picks: int
    last_pick_at: datetime | None


async def holdings(database: Database) -> Holdings:
    async with database.read() as session:
        return Holdings(
            set(await session.scalars(select(League.id))),
            await session.scalar(select(func.count()).select_from(Pick)) or 0,
            await session.scalar(select(func.max(PickVersion.made_at))),
        )


async def has_leagues(database: Database) -> bool:
    async with database.read() as session:
        return bool(await session.scalar(select(select(League).exists())))


async def small_backup(settings: Settings, database: Database) -> bytes:
    """A gzipped SQLite file. The history that it lacks comes back at the next sync."""
    with TemporaryDirectory(dir=settings.data_dir) as folder:
        await copy_to_file(database, copy := Path(folder) / "small.db")
        return await asyncio.to_thread(_without_history, copy)


def _without_history(copy: Path) -> bytes:
    with closing(sqlite3.connect(copy, isolation_level=None)) as connection:
        for name in (Edition.__tablename__, *(table.name for table in TABLES.values())):
            connection.execute(f"DELETE FROM {name}")
        connection.execute("VACUUM")
    return gzip.compress(copy.read_bytes())
