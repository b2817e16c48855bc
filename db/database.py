"""Connections: many readers, and one writer so that check-then-write is always safe."""

import asyncio
from collections.abc import AsyncIterator, Iterable, Mapping
from contextlib import asynccontextmanager
from importlib import import_module
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any

from sqlalchemy import URL, Connection, Table, event, insert, make_url
from sqlalchemy.ext.asyncio import AsyncEngine, AsyncSession, create_async_engine

if TYPE_CHECKING:
    from sqlalchemy.dialects import postgresql, sqlite

DRIVERS = {"sqlite": "sqlite+aiosqlite", "postgresql": "postgresql+asyncpg", "postgres": "postgresql+asyncpg"}
BUSY_SECONDS = 30
BATCH_ROWS = 2000
WRITER_LOCK = 0xCA6E
PRAGMAS = (
    *("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=FAST"),
    "cache_size=-512",  # In KB, for each connection. The system keeps the file's pages in any case.
)

Session = AsyncSession  # For code that passes one on and may not import SQLAlchemy.


class Database:
    def __init__(self, address: str) -> None:
        self.url = with_driver(address)
        if self.file:
            self.file.parent.mkdir(parents=True, exist_ok=True)
        engine = _sqlite_engine if self.file else _postgres_engine
        self.reader = engine(self.url, writes=False)
        self.writer = engine(self.url, writes=True)
        # The pool would queue writers too, but unfairly and with a timeout.
        self._turn = asyncio.Lock()

    @property
    def file(self) -> Path | None:
        """The SQLite file, or None on PostgreSQL."""
        return Path(self.url.database or "") if self.url.get_backend_name() == "sqlite" else None

    def read(self) -> AsyncSession:
        """A session that sees one consistent state. Its rows stay readable after it closes."""
        return AsyncSession(self.reader)

    @asynccontextmanager
    async def write(self) -> AsyncIterator[AsyncSession]:
        """A transaction that no other writer overlaps, in any process. It is on disk when the block ends."""
        async with self._turn, AsyncSession(self.writer, expire_on_commit=False) as session, session.begin():
            yield session

    async def close(self) -> None:
        await self.reader.dispose()
        await self.writer.dispose()


def with_driver(address: str) -> URL:
    url = make_url(address)
    return url.set(drivername=DRIVERS[url.get_backend_name()])


def upsert(session: AsyncSession, model: type[Any]) -> "sqlite.Insert | postgresql.Insert":
    """An INSERT that can take an ON CONFLICT clause, in the session's dialect. No other is imported."""
    dialect = import_module(f"sqlalchemy.dialects.{session.get_bind().dialect.name}")
    return dialect.insert(model.__table__)  # type: ignore[no-any-return]


async def insert_all(
    session: AsyncSession, table: Table, rows: Iterable[Mapping[str, object]], **shared: object
) -> None:
    """Insert many rows, each also with the `shared` values. Between batches the event loop gets a turn."""
    left = iter(rows)
    while batch := [{**row, **shared} for row in islice(left, BATCH_ROWS)]:
        await session.execute(insert(table), batch)


def _sqlite_engine(url: URL, *, writes: bool) -> AsyncEngine:
    engine = create_async_engine(
        url,
        pool_size=1 if writes else 3,
        max_overflow=0,
        hide_parameters=True,
        connect_args={"timeout": BUSY_SECONDS, "isolation_level": None},
    )

    @event.listens_for(engine.sync_engine, "connect")
    def configure(connection: Any, _record: object) -> None:
        for pragma in PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")

    @event.listens_for(engine.sync_engine, "begin")
    def begin(connection: Connection) -> None:
        # The driver's own BEGIN comes after the first read, which silently loses updates.
        connection.exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")

    return engine


def _postgres_engine(url: URL, *, writes: bool) -> AsyncEngine:
    engine = create_async_engine(
        url,
        pool_size=1 if writes else 5,
        pool_pre_ping=True,
        hide_parameters=True,
        isolation_level="READ COMMITTED" if writes else "REPEATABLE READ",
    )
    if writes:

        @event.listens_for(engine.sync_engine, "begin")
        def begin(connection: Connection) -> None:
            connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({WRITER_LOCK})")

    return engine
