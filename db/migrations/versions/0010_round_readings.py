"""A break's earlier readings, a bout's final count, and whether ESPN's status is stuck at a break."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.add_column("round_totals", sa.Column("earlier", sa.JSON()))
    op.add_column("bouts", sa.Column("final_totals", sa.JSON()))
    op.add_column("bouts", sa.Column("status_stuck", sa.Boolean(), nullable=False, server_default=sa.false()))
