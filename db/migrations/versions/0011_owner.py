"""Whether the application's owner wants weekly backups, and what they have been told."""

import sqlalchemy as sa
from alembic import op

revision = "0011"
down_revision = "0010"


def upgrade() -> None:
    op.create_table(
        "owner",
        sa.Column("id", sa.Integer(), autoincrement=False, nullable=False),
        sa.Column("wants_weekly_backup", sa.Boolean(), nullable=False),
        sa.Column("backup_sent_at", sa.DateTime()),
        sa.Column("told_of_backups", sa.Boolean(), nullable=False),
        sa.Column("told_of_empty_disk", sa.Boolean(), nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_owner"),
    )
