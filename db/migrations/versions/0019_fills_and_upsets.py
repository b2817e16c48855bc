"""Underdogs, automatic fills, withdrawn picks, cards picked ahead, and what each player wants to be told."""

import sqlalchemy as sa
from alembic import op

revision = "0019"
down_revision = "0018"


def upgrade() -> None:
    op.add_column("league_bouts", sa.Column("underdog", sa.Integer()))
    op.add_column("seasons", sa.Column("fills", sa.Integer(), nullable=False, server_default="0"))
    for table, column, default in (
        ("leagues", "hide_forecasts", sa.false()),
        ("players", "wants_nudge", sa.true()),
        ("players", "wants_score", sa.false()),
        ("league_events", "ahead", sa.false()),
        ("league_events", "nudged", sa.false()),
        ("pick_versions", "automatic", sa.false()),
        ("pick_versions", "withdrawal", sa.false()),
        ("picks", "automatic", sa.false()),
    ):
        op.add_column(table, sa.Column(column, sa.Boolean(), nullable=False, server_default=default))
