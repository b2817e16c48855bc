"""Deletes what a killed import or undo left. Each used to pass through a league with a negative id."""

from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.execute("DELETE FROM pick_versions WHERE set_aside = 'draft'")
    op.execute("DELETE FROM leagues WHERE id < 0")
