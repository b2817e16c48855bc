"""The hidden cards that members have chosen to see."""

import sqlalchemy as sa
from alembic import op

revision = "0016"
down_revision = "0015"


def upgrade() -> None:
    op.create_table(
        "seen_cards",
        sa.Column("league_id", sa.BigInteger(), nullable=False),
        sa.Column("user_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("event_id", sa.Integer(), nullable=False),
        sa.ForeignKeyConstraint(
            ["league_id"], ["leagues.id"], name="fk_seen_cards_league_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["event_id"], ["events.id"], name="fk_seen_cards_event_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("league_id", "user_id", "event_id", name="pk_seen_cards"),
    )
    # Posts with spoiler marks are written again without them.
    op.execute("INSERT INTO changes SELECT id, 0 FROM leagues WHERE hide_spoilers ON CONFLICT DO NOTHING")
