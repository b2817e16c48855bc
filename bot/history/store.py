"""Moves a History into the database and back."""

import sys
from collections.abc import Iterator
from datetime import datetime

import pandas as pd

from analytics.history import History
from db.database import BATCH_ROWS, Database
from db.history import TABLES, Batch, Edition, current_edition, read_rows, replace_history


async def store_history(
    database: Database, history: History, digest: str, source: str, now: datetime
) -> None:
    edition = Edition(
        digest=digest,
        source=source,
        bouts=len(history.bouts),
        newest_bout=history.last_day,
        checked_at=now,
    )
    await replace_history(database, edition, {name: _batches(getattr(history, name)) for name in TABLES})


def _batches(table: pd.DataFrame) -> Iterator[Batch]:
    flat = table.reset_index(drop=table.index.name is None)
    for start in range(0, len(flat), BATCH_ROWS):
        part = flat.iloc[start : start + BATCH_ROWS].astype(object)
        yield {str(name): cells.tolist() for name, cells in part.where(part.notna(), None).items()}


async def stored_history(database: Database) -> tuple[History, Edition] | None:
    async with database.read() as session:
        edition = await current_edition(session)
        if not edition:
            return None
        tables: dict[str, pd.DataFrame] = {}
        for name in TABLES:
            columns, rows = await read_rows(session, edition, name)
            # The names are of a type of SQLAlchemy's, which every reader of the cache would have to import.
            table = pd.DataFrame(rows, columns=list(map(str, columns)))
            # Repeated text is shared, as it is when read from the files. Copies would swell the snapshot.
            texts: list[str] = [text for text in columns if table[text].dtype == "str"]
            tables[name] = table.assign(**{text: table[text].map(sys.intern) for text in texts})
    tables["fighters"]["other_names"] = tables["fighters"]["other_names"].map(tuple)
    return History.of(**tables), edition
