"""Doubts by the bout, the versions of lines and of the bot's picks, and when each result came."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0017"
down_revision = "0016"


def upgrade() -> None:
    for name in (
        "doubted_since",
        "doubted_replies",
    ):  # The next reply raises a doubt again if it still holds.
        op.drop_column("events", name)
    for column in (
        sa.Column("doubted_since", sa.DateTime()),
        sa.Column("doubted_claim", sa.String(), nullable=False, server_default=""),
        sa.Column("doubted_replies", sa.Integer(), nullable=False, server_default="0"),
        sa.Column("doubted_market", sa.Double()),
    ):
        op.add_column("bouts", column)
    op.add_column("league_bouts", sa.Column("result_at", sa.DateTime()))
    _create_table(
        "bout_lines",
        ("bout_id", "bouts.id"),
        sa.Column("seen_at", sa.DateTime(), nullable=False),
        sa.Column("market_first", sa.Double(), nullable=False),
        sa.Column("method_prices", sa.JSON()),
    )
    _create_table(
        "bot_picks",
        ("league_bout_id", "league_bouts.id"),
        sa.Column("made_at", sa.DateTime(), nullable=False),
        sa.Column("side", sa.Integer(), nullable=False),
        sa.Column("method", sa.String()),
        sa.Column("round", sa.Integer()),
        sa.Column("chance", sa.Double(), nullable=False),
    )


def _create_table(name: str, owner: tuple[str, str], *columns: sa.Column[Any]) -> None:
    """`owner` is the column that names the row which each of its rows is deleted with, and that row's id."""
    column, target = owner
    op.create_table(
        name,
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column(column, sa.Integer(), nullable=False),
        *columns,
        sa.PrimaryKeyConstraint("id", name=f"pk_{name}"),
        sa.ForeignKeyConstraint([column], [target], name=f"fk_{name}_{column}", ondelete="CASCADE"),
    )
    op.create_index(f"ix_{name}_{column}", name, [column])
