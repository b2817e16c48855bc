"""What passes between the bot and whoever owns its Discord application. It is backed up with the leagues."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from datetime import date, datetime

from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm import Mapped, mapped_column

from db.base import Base
from db.database import Database

ONLY_ID = 1


class Owner(Base):
    __tablename__ = "owner"

    id: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    wants_weekly_backup: Mapped[bool]
    backup_sent_at: Mapped[datetime | None]
    told_of_backups: Mapped[bool]
    told_of_empty_disk: Mapped[bool]
    told_of_overdue_day: Mapped[date | None]  # Of the card that they were last told is missing from history.


async def load_owner(session: AsyncSession) -> Owner:
    """The one row, or what it would be at first."""
    return await session.get(Owner, ONLY_ID) or Owner(
        id=ONLY_ID, wants_weekly_backup=False, told_of_backups=False, told_of_empty_disk=False
    )


@asynccontextmanager
async def changing_owner(database: Database) -> AsyncIterator[Owner]:
    """The row, which is stored when the block ends."""
    async with database.write() as session:
        session.add(owner := await load_owner(session))
        yield owner
