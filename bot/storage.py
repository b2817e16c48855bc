"""Opens the host's database, ready for use."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from bot.config import Settings
from db.database import Database
from db.migrate import migrate


@asynccontextmanager
async def open_database(settings: Settings) -> AsyncIterator[Database]:
    database = Database(settings.database)
    try:
        await migrate(database)
        yield database
    finally:
        await database.close()
