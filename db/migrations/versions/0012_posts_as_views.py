"""Posts remember what they say and outlast their card, and changes to a league are noted for them."""

import sqlalchemy as sa
from alembic import op

revision = "0012"
down_revision = "0011"


def upgrade() -> None:
    op.create_table(
        "changes",
        sa.Column("league_id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("event_id", sa.Integer(), autoincrement=False, nullable=False),
        sa.PrimaryKeyConstraint("league_id", "event_id", name="pk_changes"),
    )
    with op.batch_alter_table("posts") as posts:
        posts.drop_constraint("fk_posts_event_id", type_="foreignkey")
        posts.add_column(sa.Column("in_thread", sa.Boolean(), nullable=False, server_default=sa.false()))
        posts.add_column(sa.Column("digest", sa.String()))
        posts.add_column(sa.Column("winners", sa.JSON()))
    op.add_column("league_events", sa.Column("scheduled_event", sa.JSON()))
    op.add_column(
        "players", sa.Column("follows_threads", sa.Boolean(), nullable=False, server_default=sa.false())
    )
    op.execute("""
        UPDATE posts SET in_thread = true
        WHERE channel_id IN (SELECT message_id FROM posts WHERE kind = 'thread')
    """)
    op.execute("INSERT INTO changes SELECT league_id, event_id FROM league_events WHERE NOT closed")
    # Writing these again notes their winners, so that a later correction is known for one.
    op.execute("""
        UPDATE posts SET due_at = stale_at
        WHERE kind IN ('recap', 'champion') AND message_id IS NOT NULL AND due_at IS NULL
    """)
