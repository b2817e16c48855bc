"""Notes which league and which card every written row belongs to, so that their posts can be written again.

Triggers do it, so it covers any statement from any process, and is undone with a transaction that is rolled
back. They are made from the tables' foreign keys, so a new table or column is covered too.
"""

from collections.abc import Iterator

from sqlalchemy import BigInteger, Connection, Table
from sqlalchemy.orm import Mapped, mapped_column

from db.base import Base
from db.cards import Bout, Event
from db.league import League

EVERY = 0  # In place of the id of a league, a card or a bout.

# Tables and columns that no post shows. One that is missing here only costs some needless writing.
UNWATCHED = {
    "posts",
    "pick_versions",
    "bot_picks",
    "bout_lines",
    "sheet_imports",
    "seen_cards",
    "log_entries",  # An entry has its own post, and is never rewritten.
    "log_lines",
    "events.poll_at",
    "events.asked_at",
    "events.answered_at",
    "leagues.belts_given",
    "leagues.restored_after",
    "league_events.scheduled_event",
    "league_events.nudged",
    "players.follows_threads",
    "players.wants_nudge",
    "players.wants_score",
}
# What the posts of other bouts that are over don't show. Again, it is safe for one to be missing.
ROUND_BY_ROUND = {
    "round_totals",
    "round_scores",
    *(f"bouts.{name}" for name in ("stage", "period", "status_stuck", "end_seconds", "final_totals")),
}
ROWS = {"INSERT": ["NEW"], "UPDATE": ["OLD", "NEW"], "DELETE": ["OLD"]}


class ChangedCard(Base):
    """A league and a card, or EVERY one of either, whose posts have yet to be told of a change."""

    __tablename__ = "changes"

    league_id: Mapped[int] = mapped_column(BigInteger, primary_key=True, autoincrement=False)
    event_id: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    bout_id: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)  # If ROUND_BY_ROUND.


def create_triggers(connection: Connection) -> None:
    """For a database that has this release's schema."""
    postgres = connection.dialect.name == "postgresql"
    for table in _watched_tables():
        for operation, rows in ROWS.items():
            name = f"note_change_{table.name}_{operation.lower()}"
            when = f"WHEN ({_differs(table, postgres, UNWATCHED)})" if operation == "UPDATE" else ""
            trigger = f"CREATE TRIGGER {name} AFTER {operation} ON {table.name} FOR EACH ROW {when}"
            notes = " ".join(_note(table, row, _bout(table, operation, row, postgres)) for row in rows)
            if postgres:
                body = f"$$ BEGIN {notes} RETURN NULL; END $$ LANGUAGE plpgsql"
                connection.exec_driver_sql(f"CREATE FUNCTION {name}() RETURNS trigger AS {body}")
                connection.exec_driver_sql(f"{trigger} EXECUTE FUNCTION {name}()")
            else:
                connection.exec_driver_sql(f"{trigger} BEGIN {notes} END")


def drop_triggers(connection: Connection) -> None:
    """Before a migration: neither database can alter a column that a trigger names."""
    if connection.dialect.name == "postgresql":
        names = "SELECT proname AS name FROM pg_proc WHERE pg_function_is_visible(oid)"
        drop = "DROP FUNCTION {} CASCADE"
    else:
        names, drop = "SELECT name FROM sqlite_master WHERE type = 'trigger'", "DROP TRIGGER {}"
    for name in connection.exec_driver_sql(names).scalars().all():
        if name.startswith("note_change_"):
            connection.exec_driver_sql(drop.format(name))


def _watched_tables() -> Iterator[Table]:
    for table in Base.metadata.sorted_tables:
        owned = _owner(table, "NEW", League.__table__) or _owner(table, "NEW", Event.__table__)
        if owned and table.name not in UNWATCHED:
            yield table


def _differs(table: Table, postgres: bool, ignored: set[str]) -> str:
    """SQL for whether an update changed any other column. They are compared as text, since some are JSON."""
    is_not = "IS DISTINCT FROM" if postgres else "IS NOT"
    return " OR ".join(
        f'CAST(OLD."{column.name}" AS TEXT) {is_not} CAST(NEW."{column.name}" AS TEXT)'
        for column in table.columns
        if f"{table.name}.{column.name}" not in ignored
    )


def _bout(table: Table, operation: str, row: str, postgres: bool) -> str | None:
    """SQL for the bout of a change that is only ROUND_BY_ROUND."""
    if table is Bout.__table__ and operation == "UPDATE":
        return f"CASE WHEN NOT ({_differs(table, postgres, UNWATCHED | ROUND_BY_ROUND)}) THEN NEW.id END"
    return _owner(table, row, Bout.__table__) if table.name in ROUND_BY_ROUND else None


def _note(table: Table, row: str, bout: str | None) -> str:
    """SQL that notes a row's league and card.

    A row that is deleted with its parent can't find them, and leaves that to the parent's trigger.
    """
    league, event = _owner(table, row, League.__table__), _owner(table, row, Event.__table__)
    ids = ", ".join(f"coalesce({owner}, {EVERY})" if owner else str(EVERY) for owner in (league, event, bout))
    return (
        f"INSERT INTO changes (league_id, event_id, bout_id) SELECT {ids} "
        f"WHERE {event or league} IS NOT NULL ON CONFLICT DO NOTHING;"
    )


def _owner(table: Table, row: str, owners: Table) -> str | None:
    """SQL for the id of the row of `owners` that a row belongs to. None if no foreign keys lead there."""
    if table is owners:
        return f"{row}.id"
    parents = {key.column.table: key for column in table.columns for key in column.foreign_keys}
    if owners in parents:
        return f"{row}.{parents[owners].parent.name}"
    for parent, key in parents.items():
        if parent is not table and (owner := _owner(parent, parent.name, owners)):
            is_parent = f"{parent.name}.{key.column.name} = {row}.{key.parent.name}"
            return f"(SELECT {owner} FROM {parent.name} WHERE {is_parent})"
    return None
