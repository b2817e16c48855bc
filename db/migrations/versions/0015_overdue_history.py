"""The card that the owner was last told is missing from history."""

import sqlalchemy as sa
from alembic import op

revision = "0015"
down_revision = "0014"


def upgrade() -> None:
    op.add_column("owner", sa.Column("told_of_overdue_day", sa.Date()))
