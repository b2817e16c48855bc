"""Brings a database up to this release's schema. Alembic takes 9 MB, so it is imported only to migrate."""

from pathlib import Path

from sqlalchemy import Connection, inspect, text

from db.changes import create_triggers, drop_triggers
from db.database import Database

SCRIPTS = Path(__file__).with_name("migrations")


def known_revisions() -> list[str]:
    """This release's revisions, newest first. Each is the number that its file's name starts with."""
    scripts = (SCRIPTS / "versions").glob("[0-9]*.py")
    return sorted((script.name.partition("_")[0] for script in scripts), reverse=True)


async def stored_revision(database: Database) -> str | None:
    """The database's revision. None for a new database."""
    async with database.reader.connect() as connection:
        return await connection.run_sync(_revision)


def _revision(connection: Connection) -> str | None:
    if not inspect(connection).has_table("alembic_version"):
        return None
    revision: str | None = connection.scalar(text("SELECT version_num FROM alembic_version"))
    return revision


def _upgrade(connection: Connection, revision: str) -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(SCRIPTS).replace("%", "%%"))
    drop_triggers(connection)
    command.upgrade(config, revision)
    if _revision(connection) == known_revisions()[0]:
        create_triggers(connection)


async def migrate(database: Database, revision: str = "head") -> None:
    """Upgrade the schema. Runs in one transaction, so a crash leaves the old schema whole."""
    async with database.writer.begin() as connection:
        await connection.run_sync(_upgrade, revision)
