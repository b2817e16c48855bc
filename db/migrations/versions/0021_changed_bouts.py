"""A noted change can name the one bout whose rounds it concerns."""

import sqlalchemy as sa
from alembic import op

revision = "0021"
down_revision = "0020"


def upgrade() -> None:
    with op.batch_alter_table("changes") as changes:
        changes.add_column(sa.Column("bout_id", sa.Integer(), nullable=False, server_default="0"))
        changes.drop_constraint("pk_changes", type_="primary")
        changes.create_primary_key("pk_changes", ["league_id", "event_id", "bout_id"])
