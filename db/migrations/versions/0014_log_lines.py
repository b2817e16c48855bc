"""The lines of each logged act's difference, and stored undos that can't touch what isn't theirs.

SQLite gave a deleted adjustment's id to the next one, so an undo could hold the id of a stranger. And a link
set picks aside in the same way as an undo, so undoing the link couldn't tell which were its own. An
undone bout that had picks was voided, and that void would pass on to ESPN's bout.
"""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0014"
down_revision = "0013"

ENTRIES = sa.table(
    "log_entries",
    *map(sa.column, ("id", "league_id", "player_id", "action", "at")),
    sa.column("undo", sa.JSON(none_as_null=True)),
)
IMPORTS = sa.table("sheet_imports", *map(sa.column, ("id", "league_id", "at")))
VERSIONS = sa.table("pick_versions", *map(sa.column, ("id", "import_id", "set_aside")))


def upgrade() -> None:
    op.create_table(
        "log_lines",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("entry_id", sa.Integer(), nullable=False),
        sa.Column("player_id", sa.Integer()),
        sa.Column("subject", sa.String(), nullable=False),
        sa.Column("text", sa.String(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_log_lines"),
        sa.ForeignKeyConstraint(
            ["entry_id"], ["log_entries.id"], name="fk_log_lines_entry_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name="fk_log_lines_player_id", ondelete="CASCADE"
        ),
        sqlite_autoincrement=True,
    )
    for column in ("entry_id", "player_id"):
        op.create_index(f"ix_log_lines_{column}", "log_lines", [column])
    if op.get_bind().dialect.name == "sqlite":
        for table in ("adjustments", "seasons"):
            with op.batch_alter_table(table, recreate="always", table_kwargs={"sqlite_autoincrement": True}):
                pass

    undoable = op.get_bind().execute(sa.select(ENTRIES).where(ENTRIES.c.undo.is_not(None))).all()
    _drop_strangers_adjustments(undoable)
    _mark_doubled_picks(undoable)
    _give_imports_an_undo()
    _call_off_undone_bouts()


def _drop_strangers_adjustments(undoable: Any) -> None:
    """Take out of each undo the adjustments that have gone, or whose ids a later act was given."""
    existing = set(op.get_bind().scalars(sa.text("SELECT id FROM adjustments")))
    made_by = {each.undo["adjustment_id"]: each.id for each in undoable if each.undo["kind"] == "adjustment"}

    def is_its_own(id_: int, entry: Any) -> bool:
        return id_ in existing and made_by.get(id_, 0) < entry.id

    for entry in undoable:
        if entry.undo["kind"] == "link":
            kept: Any = {"adjustments": [id_ for id_ in entry.undo["adjustments"] if is_its_own(id_, entry)]}
        elif entry.undo["kind"] == "season":
            days = entry.undo["adjustment_days"].items()
            kept = {"adjustment_days": {id_: day for id_, day in days if is_its_own(int(id_), entry)}}
        else:
            continue
        op.get_bind().execute(
            sa.update(ENTRIES).where(ENTRIES.c.id == entry.id).values(undo=entry.undo | kept)
        )


def _mark_doubled_picks(undoable: Any) -> None:
    """Mark the picks that a link set aside, but for those that were undone after it."""
    not_undone = [each.undo["version_id"] for each in undoable if each.undo["kind"] == "pick"]
    for link in (each for each in undoable if each.undo["kind"] == "link"):
        a_pick_was_undone = sa.exists().where(
            ENTRIES.c.id > link.id,
            ENTRIES.c.player_id == link.player_id,
            ENTRIES.c.action.startswith("Undid: Entered a pick"),
        )
        stands = ~a_pick_was_undone | VERSIONS.c.import_id.is_not(None) | VERSIONS.c.id.in_(not_undone)
        its_own = sa.update(VERSIONS).where(VERSIONS.c.id.in_(link.undo["withdrawn"]), stands)
        op.get_bind().execute(its_own.values(set_aside="doubled"))


def _give_imports_an_undo() -> None:
    """Put each import that is still in a league into the log's Undo menu."""
    is_its_entry = (ENTRIES.c.league_id == IMPORTS.c.league_id) & (ENTRIES.c.at == IMPORTS.c.at)
    pairs = sa.select(ENTRIES.c.id, IMPORTS.c.id).where(
        is_its_entry, ENTRIES.c.player_id.is_(None), ENTRIES.c.action.startswith("Imported ")
    )
    for entry_id, import_id in op.get_bind().execute(pairs).all():
        undo = {"kind": "import", "import_id": import_id}
        op.get_bind().execute(sa.update(ENTRIES).where(ENTRIES.c.id == entry_id).values(undo=undo))


def _call_off_undone_bouts() -> None:
    """Call off each hand-made bout whose void is from an undo, and not from a ruling made since."""
    undone = sa.text(
        "SELECT bouts.id FROM bouts JOIN league_bouts ON league_bouts.bout_id = bouts.id "
        "JOIN log_entries ON log_entries.league_id = bouts.league_id "
        "WHERE state = 'booked' AND voided AND log_entries.at >= COALESCE(ruled_at, log_entries.at) "
        "AND log_entries.action LIKE 'Undid: Added ' || first_name || ' vs ' || second_name || ' to %'"
    )
    for bout_id in op.get_bind().scalars(undone).all():
        op.execute(f"UPDATE bouts SET state = 'off', result = 'off' WHERE id = {bout_id}")
        op.execute(
            "UPDATE league_bouts SET outcome = 'off', voided = false, ruled_result = NULL, "
            f"ruled_lock = NULL WHERE bout_id = {bout_id}"
        )
