"""Keeps the referee of each past bout."""

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"


def upgrade() -> None:
    op.add_column("history_bouts", sa.Column("referee", sa.String(), server_default=""))
    # Only the mirror's files name them, so the next sync must read those though they are unchanged.
    op.execute("UPDATE history_editions SET digest = ''")
