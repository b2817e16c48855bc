"""History: fighters, bouts, rounds and scorecards, in editions."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None

KINDS = ("sig", "total", "td", "head", "body", "leg", "distance", "clinch", "ground")


def create(name: str, *groups: tuple[Any, str]) -> None:
    op.create_table(
        name,
        sa.Column("edition", sa.Integer, autoincrement=False),
        sa.Column("place", sa.Integer, autoincrement=False),
        *(sa.Column(column, kind) for kind, names in groups for column in names.split()),
        sa.PrimaryKeyConstraint("edition", "place", name=f"pk_{name}"),
    )


def upgrade() -> None:
    op.create_table(
        "history_editions",
        sa.Column("id", sa.Integer),
        sa.Column("published", sa.Boolean, nullable=False),
        sa.Column("digest", sa.String, nullable=False),
        sa.Column("source", sa.String, nullable=False),
        sa.Column("bouts", sa.Integer, nullable=False),
        sa.Column("newest_bout", sa.Date, nullable=False),
        sa.Column("checked_at", sa.DateTime, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_history_editions"),
    )
    create(
        "history_fighters",
        (sa.String, "fighter_id name nickname stance"),
        (sa.JSON, "other_names"),
        (sa.Float, "height_in reach_in weight_lb"),
        (sa.DateTime, "born"),
    )
    create(
        "history_bouts",
        (
            sa.String,
            "fight_id event_id event first_id second_id division outcome method method_label details",
        ),
        (sa.DateTime, "date"),
        (sa.Boolean, "title"),
        (sa.Integer, "position scheduled_rounds end_round end_seconds seconds"),
    )
    create(
        "history_rounds",
        (sa.String, "fight_id fighter_id"),
        (sa.Integer, "round side seconds"),
        (sa.Float, "knockdowns sub_attempts reversals control_seconds"),
        *((sa.Float, f"{kind}_landed {kind}_attempted") for kind in KINDS),
    )
    create(
        "history_scorecards",
        (sa.String, "fight_id judge"),
        (sa.Integer, "first second"),
        (sa.Boolean, "oriented deduction"),
    )
