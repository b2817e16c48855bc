"""The stored history. No league table refers to these, so replacing history never touches league data.

Each sync writes a new edition in small transactions, so that picks are saved in between, and then
publishes it in one. Readers see the old edition or the new, never a mixture.
"""

import asyncio
from collections.abc import Iterable, Mapping, Sequence
from datetime import date, datetime
from typing import Any

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    DateTime,
    Float,
    Integer,
    String,
    Table,
    delete,
    func,
    select,
    update,
)
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm import Mapped, mapped_column

from db.base import Base
from db.database import BATCH_ROWS, Database, insert_all

# SQLite has no queue for its lock: another process gets it only by finding it free.
PAUSE_SECONDS = 0.01

Batch = Mapping[str, Sequence[Any]]  # Up to BATCH_ROWS rows, by column.


class Edition(Base):
    __tablename__ = "history_editions"

    id: Mapped[int] = mapped_column(primary_key=True)
    published: Mapped[bool] = mapped_column(default=False)
    digest: Mapped[str]
    source: Mapped[str]
    bouts: Mapped[int]
    newest_bout: Mapped[date]
    checked_at: Mapped[datetime]


def _table(name: str, *groups: tuple[Any, str]) -> Table:
    columns = [Column(column, kind) for kind, names in groups for column in names.split()]
    keys = (Column(key, Integer, primary_key=True, autoincrement=False) for key in ("edition", "place"))
    return Table(f"history_{name}", Base.metadata, *keys, *columns)


TABLES = {
    "fighters": _table(
        "fighters",
        (String, "fighter_id name nickname stance"),
        (JSON, "other_names"),
        (Float, "height_in reach_in weight_lb"),
        (DateTime, "born"),
    ),
    "bouts": _table(
        "bouts",
        (String, "fight_id event_id event first_id second_id division outcome method method_label details"),
        (String, "referee"),
        (DateTime, "date"),
        (Boolean, "title interim"),
        (Integer, "position scheduled_rounds end_round end_seconds seconds"),
    ),
    "rounds": _table(
        "rounds",
        (String, "fight_id fighter_id"),
        (Integer, "round side seconds"),
        (Float, "knockdowns sub_attempts reversals control_seconds"),
        (Float, "sig_landed sig_attempted total_landed total_attempted td_landed td_attempted"),
        (Float, "head_landed head_attempted body_landed body_attempted leg_landed leg_attempted"),
        (Float, "distance_landed distance_attempted clinch_landed clinch_attempted"),
        (Float, "ground_landed ground_attempted"),
    ),
    "scorecards": _table(
        "scorecards", (String, "fight_id judge"), (Integer, "first second"), (Boolean, "oriented deduction")
    ),
}


async def current_edition(session: AsyncSession) -> Edition | None:
    return await session.scalar(select(Edition).where(Edition.published))


async def read_rows(
    session: AsyncSession, edition: Edition, name: str
) -> tuple[list[str], list[tuple[Any, ...]]]:
    """One table's column names and rows, in the order they were stored."""
    table = TABLES[name]
    found = await session.execute(select(table).where(table.c.edition == edition.id).order_by(table.c.place))
    return list(found.keys()), [tuple(row) for row in found]


async def mark_checked(database: Database, now: datetime) -> None:
    async with database.write() as session:
        await session.execute(update(Edition).where(Edition.published).values(checked_at=now))


async def replace_history(
    database: Database, edition: Edition, tables: Mapping[str, Iterable[Batch]]
) -> None:
    await _sweep(database)
    async with database.write() as session:
        session.add(edition)
    for name, batches in tables.items():
        for number, batch in enumerate(batches):
            columns = {key: cells for key, cells in batch.items() if key in TABLES[name].c}
            rows = (
                dict(zip(columns, cells, strict=True), place=place)
                for place, cells in enumerate(zip(*columns.values(), strict=True), start=number * BATCH_ROWS)
            )
            async with database.write() as session:
                await insert_all(session, TABLES[name], rows, edition=edition.id)
            await asyncio.sleep(PAUSE_SECONDS)
    async with database.write() as session:
        await session.execute(update(Edition).values(published=Edition.id == edition.id))
    await _sweep(database)


async def _sweep(database: Database) -> None:
    """Deletes what was replaced, and what an interrupted sync left."""
    async with database.read() as session:
        unused = list(await session.scalars(select(Edition.id).where(~Edition.published)))
    for edition in unused:
        for table in TABLES.values():
            async with database.read() as session:
                last = await session.scalar(select(func.max(table.c.place)).where(table.c.edition == edition))
            for place in range(last or 0, -BATCH_ROWS, -BATCH_ROWS):
                async with database.write() as session:
                    await session.execute(
                        delete(table).where(table.c.edition == edition, table.c.place >= place)
                    )
                await asyncio.sleep(PAUSE_SECONDS)
        async with database.write() as session:
            await session.execute(delete(Edition).where(Edition.id == edition))
