"""Whole copies of a database. Each is a SQLite file, so it can also move data to PostgreSQL or back."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from pathlib import Path

from sqlalchemy import (
    JSON,
    URL,
    Column,
    Integer,
    MetaData,
    String,
    Table,
    delete,
    func,
    insert,
    inspect,
    select,
    text,
)
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncSession

from db.database import BUSY_SECONDS, Database
from db.migrate import migrate, stored_revision

BATCH_ROWS = 1000
IDS_SKIPPED = 1_000_000
SEQUENCES = Table("sqlite_sequence", MetaData(), Column("name", String), Column("seq", Integer))


def file_address(path: Path) -> str:
    """A SQLite file's URL. Quoted, since a folder's name may hold `?` or `%`."""
    return URL.create("sqlite", database=str(path)).render_as_string()


@asynccontextmanager
async def open_file(path: Path) -> AsyncIterator[Database]:
    database = Database(file_address(path))
    try:
        yield database
    finally:
        await database.close()


async def copy_to_file(database: Database, path: Path) -> None:
    """A consistent copy in the new file `path`, taken while writers carry on."""
    if database.file:
        await asyncio.to_thread(copy_file, database.file, path)
    else:
        async with open_file(path) as copy, database.reader.connect() as source:
            await migrate(copy, await stored_revision(database) or "head")
            async with copy.writer.begin() as target:
                await _copy_rows(await _tables(target), source, target)
    await asyncio.to_thread(_make_self_contained, path)


async def copy_from_file(path: Path, database: Database) -> None:
    """Replaces every row on PostgreSQL, in one transaction. Both must be at the same revision."""
    async with open_file(path) as copy, copy.reader.connect() as source, database.writer.begin() as target:
        names = await _tables(source)
        tables = await _reflect(target, names)
        for table in reversed(tables):
            await target.execute(delete(table))
        await _copy_rows(names, source, target)
        counters = await _counters(source)
        for table in tables:
            await _move_counter_past_rows(target, table, counters.get(table.name, 0))


async def skip_ids(session: AsyncSession, least: int) -> None:
    """In a SQLite file, have the tables that never reuse an id go on from far past any that they gave."""
    counters = await _counters(await session.connection())
    rows = [
        {"name": name, "seq": max(counters.get(name, 0) + IDS_SKIPPED, least)}
        for name in await session.scalars(
            text("SELECT name FROM sqlite_master WHERE sql LIKE '%AUTOINCREMENT%'")
        )
    ]
    await session.execute(delete(SEQUENCES))
    await session.execute(insert(SEQUENCES), rows)


async def _counters(sqlite: AsyncConnection) -> dict[str, int]:
    """The last id that each table gave out."""
    return {row.name: row.seq for row in await sqlite.execute(select(SEQUENCES))}


def copy_file(source: Path, target: Path) -> None:
    """SQLite's own backup: one read of the source, one transaction on the target."""
    with (
        closing(sqlite3.connect(source, timeout=BUSY_SECONDS)) as original,
        closing(sqlite3.connect(target, timeout=BUSY_SECONDS)) as copy,
    ):
        original.backup(copy)


def _make_self_contained(path: Path) -> None:
    """Finish a copy.

    No journal beside it, and proof that it is sound: a copy of a damaged database is no backup.
    """
    with closing(sqlite3.connect(path)) as copy:
        copy.execute("PRAGMA journal_mode=DELETE")
    require_sound(path)


def require_sound(path: Path) -> None:
    with closing(sqlite3.connect(path)) as connection:
        if connection.execute("PRAGMA quick_check(1)").fetchone() != ("ok",):
            damage = sqlite3.DatabaseError("database disk image is malformed")
            damage.sqlite_errorname = "SQLITE_CORRUPT"
            raise damage


async def _tables(sqlite: AsyncConnection) -> list[str]:
    """The names of our tables.

    Taken from the SQLite side, since PostgreSQL may hold other programs' tables too. `changes` is left out,
    because copying the others fills it.
    """
    names = await sqlite.run_sync(lambda sync: inspect(sync).get_table_names())
    return [name for name in names if name not in ("alembic_version", "changes")]


async def _reflect(connection: AsyncConnection, names: list[str]) -> list[Table]:
    """The tables as they are.

    Parents before children. Reflected, because the schema may be older than this release's models.
    """
    schema = MetaData()
    await connection.run_sync(lambda sync: schema.reflect(sync, only=names))
    for table in schema.tables.values():
        for column in table.columns:
            if isinstance(column.type, JSON):
                column.type = JSON(none_as_null=True)
    return schema.sorted_tables


async def _copy_rows(names: list[str], source: AsyncConnection, target: AsyncConnection) -> None:
    originals = {table.name: table for table in await _reflect(source, names)}
    for table in await _reflect(target, names):
        async with source.stream(select(originals[table.name])) as rows:
            async for batch in rows.mappings().partitions(BATCH_ROWS):
                await target.execute(insert(table), [dict(row) for row in batch])


async def _move_counter_past_rows(postgres: AsyncConnection, table: Table, least: int) -> None:
    if (key := table.autoincrement_column) is not None:
        counter = func.pg_get_serial_sequence(table.name, key.name)
        await postgres.execute(select(func.setval(counter, func.greatest(func.max(key), least) + 1, False)))
