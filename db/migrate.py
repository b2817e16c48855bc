"""Brings a database up to this release's schema."""

from pathlib import Path

from alembic import command
from alembic.config import Config
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection

from db.changes import create_triggers, drop_triggers
from db.database import Database

SCRIPTS = Path(__file__).with_name("migrations")


def known_revisions() -> list[str]:
    """This release's revisions. Newest first."""
    return [script.revision for script in ScriptDirectory(SCRIPTS).walk_revisions()]


async def stored_revision(database: Database) -> str | None:
    """The database's revision. None for a new database."""
    async with database.reader.connect() as connection:
        return await connection.run_sync(lambda sync: MigrationContext.configure(sync).get_current_revision())


def _upgrade(connection: Connection, revision: str) -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(SCRIPTS).replace("%", "%%"))
    drop_triggers(connection)
    command.upgrade(config, revision)
    if MigrationContext.configure(connection).get_current_revision() == known_revisions()[0]:
        create_triggers(connection)


async def migrate(database: Database, revision: str = "head") -> None:
    """Upgrade the schema. Runs in one transaction, so a crash leaves the old schema whole."""
    async with database.writer.begin() as connection:
        await connection.run_sync(_upgrade, revision)
