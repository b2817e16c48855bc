"""Whether a booked bout is for its division's undisputed belt."""

import sqlalchemy as sa
from alembic import op

revision = "0018"
down_revision = "0017"


def upgrade() -> None:
    op.add_column("bouts", sa.Column("for_belt", sa.Boolean(), nullable=False, server_default=sa.false()))
