"""Cards, leagues, picks and the outbox."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "athletes",
        sa.Column("espn_id", sa.String(), nullable=False),
        sa.Column("born", sa.Date(), nullable=True),
        sa.Column("fighter_id", sa.String(), nullable=True),
        sa.PrimaryKeyConstraint("espn_id", name="pk_athletes"),
    )
    op.create_table(
        "leagues",
        sa.Column("id", sa.BigInteger(), autoincrement=False, nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=True),
        sa.Column("role_id", sa.BigInteger(), nullable=True),
        sa.Column("set_up_by", sa.BigInteger(), nullable=True),
        sa.Column("main_only", sa.Boolean(), nullable=False),
        sa.Column("first_bell", sa.Boolean(), nullable=False),
        sa.Column("hide_spoilers", sa.Boolean(), nullable=False),
        sa.Column("hide_best_pick", sa.Boolean(), nullable=False),
        sa.Column("reminder_hours", sa.Integer(), nullable=False),
        sa.Column("removed_at", sa.DateTime(), nullable=True),
        sa.PrimaryKeyConstraint("id", name="pk_leagues"),
    )
    op.create_table(
        "events",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("league_id", sa.BigInteger(), nullable=True),
        sa.Column("espn_id", sa.String(), nullable=True),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("starts_at", sa.DateTime(), nullable=False),
        sa.Column("poll_at", sa.DateTime(), nullable=True),
        sa.ForeignKeyConstraint(
            ["league_id"], ["leagues.id"], name="fk_events_league_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_events"),
        sa.UniqueConstraint("espn_id", name="uq_events_espn_id"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_events_day", "events", ["day"], unique=False)
    op.create_index("ix_events_league_id", "events", ["league_id"], unique=False)
    op.create_index("ix_events_poll_at", "events", ["poll_at"], unique=False)
    op.create_table(
        "players",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("league_id", sa.BigInteger(), nullable=False),
        sa.Column("user_id", sa.BigInteger(), nullable=True),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("sheet_name", sa.String(), nullable=True),
        sa.Column("reminders", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(
            ["league_id"], ["leagues.id"], name="fk_players_league_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_players"),
        sa.UniqueConstraint("league_id", "name", name="uq_players_league_id_name"),
        sa.UniqueConstraint("league_id", "user_id", name="uq_players_league_id_user_id"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "seasons",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("league_id", sa.BigInteger(), nullable=False),
        sa.Column("name", sa.String(), nullable=False),
        sa.Column("starts", sa.Date(), nullable=False),
        sa.Column("ends", sa.Date(), nullable=False),
        sa.Column("points", sa.JSON(), nullable=False),
        sa.Column("crowned", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["league_id"], ["leagues.id"], name="fk_seasons_league_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_seasons"),
        sa.UniqueConstraint("league_id", "name", name="uq_seasons_league_id_name"),
    )
    op.create_table(
        "sheet_imports",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("league_id", sa.BigInteger(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("file_name", sa.String(), nullable=False),
        sa.Column("made", sa.JSON(), nullable=False),
        sa.ForeignKeyConstraint(
            ["league_id"], ["leagues.id"], name="fk_sheet_imports_league_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_sheet_imports"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_sheet_imports_league_id", "sheet_imports", ["league_id"], unique=False)
    op.create_table(
        "adjustments",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.Column("day", sa.Date(), nullable=False),
        sa.Column("points", sa.Integer(), nullable=False),
        sa.Column("reason", sa.String(), nullable=False),
        sa.Column("import_id", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name="fk_adjustments_player_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_adjustments"),
    )
    op.create_index("ix_adjustments_player_id", "adjustments", ["player_id"], unique=False)
    op.create_table(
        "bouts",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("event_id", sa.Integer(), nullable=False),
        sa.Column("league_id", sa.BigInteger(), nullable=True),
        sa.Column("espn_id", sa.String(), nullable=True),
        sa.Column("fight_id", sa.String(), nullable=True),
        sa.Column("first_name", sa.String(), nullable=False),
        sa.Column("second_name", sa.String(), nullable=False),
        sa.Column("first_espn_id", sa.String(), nullable=True),
        sa.Column("second_espn_id", sa.String(), nullable=True),
        sa.Column("first_id", sa.String(), nullable=True),
        sa.Column("second_id", sa.String(), nullable=True),
        sa.Column("division", sa.String(), nullable=False),
        sa.Column("title", sa.Boolean(), nullable=False),
        sa.Column("rounds", sa.Integer(), nullable=False),
        sa.Column("segment", sa.String(), nullable=False),
        sa.Column("position", sa.Integer(), nullable=False),
        sa.Column("starts_at", sa.DateTime(), nullable=False),
        sa.Column("started", sa.Boolean(), nullable=False),
        sa.Column("market_first", sa.Double(), nullable=True),
        sa.Column("missing_since", sa.DateTime(), nullable=True),
        sa.Column("times_missed", sa.Integer(), nullable=False),
        sa.Column("waiting_for", sa.String(), nullable=False),
        sa.Column("source", sa.String(), nullable=True),
        sa.Column("settled_at", sa.DateTime(), nullable=True),
        sa.Column("heard", sa.JSON(), nullable=False),
        sa.Column("outcome", sa.String(), nullable=True),
        sa.Column("winner", sa.Integer(), nullable=True),
        sa.Column("method", sa.String(), nullable=True),
        sa.Column("round", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(["event_id"], ["events.id"], name="fk_bouts_event_id", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["league_id"], ["leagues.id"], name="fk_bouts_league_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name="pk_bouts"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_bouts_event_id", "bouts", ["event_id"], unique=False)
    op.create_index("ix_bouts_fight_id", "bouts", ["fight_id"], unique=False)
    op.create_index("ix_bouts_first_espn_id", "bouts", ["first_espn_id"], unique=False)
    op.create_index("ix_bouts_league_id", "bouts", ["league_id"], unique=False)
    op.create_table(
        "league_events",
        sa.Column("league_id", sa.BigInteger(), nullable=False),
        sa.Column("event_id", sa.Integer(), nullable=False),
        sa.Column("main_only", sa.Boolean(), nullable=False),
        sa.Column("skipped", sa.Boolean(), nullable=False),
        sa.Column("reminded", sa.Boolean(), nullable=False),
        sa.Column("chased", sa.Boolean(), nullable=False),
        sa.Column("closed", sa.Boolean(), nullable=False),
        sa.ForeignKeyConstraint(
            ["event_id"], ["events.id"], name="fk_league_events_event_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["league_id"], ["leagues.id"], name="fk_league_events_league_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("league_id", "event_id", name="pk_league_events"),
    )
    op.create_index("ix_league_events_closed", "league_events", ["closed"], unique=False)
    op.create_index("ix_league_events_event_id", "league_events", ["event_id"], unique=False)
    op.create_table(
        "log_entries",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("league_id", sa.BigInteger(), nullable=False),
        sa.Column("at", sa.DateTime(), nullable=False),
        sa.Column("user_id", sa.BigInteger(), nullable=True),
        sa.Column("player_id", sa.Integer(), nullable=True),
        sa.Column("action", sa.String(), nullable=False),
        sa.Column("reason", sa.String(), nullable=False),
        sa.ForeignKeyConstraint(
            ["league_id"], ["leagues.id"], name="fk_log_entries_league_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["player_id"], ["players.id"], name="fk_log_entries_player_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_log_entries"),
        sqlite_autoincrement=True,
    )
    op.create_index("ix_log_entries_league_id", "log_entries", ["league_id"], unique=False)
    op.create_index("ix_log_entries_player_id", "log_entries", ["player_id"], unique=False)
    op.create_table(
        "posts",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("league_id", sa.BigInteger(), nullable=False),
        sa.Column("key", sa.String(), nullable=False),
        sa.Column("kind", sa.String(), nullable=False),
        sa.Column("event_id", sa.Integer(), nullable=True),
        sa.Column("player_id", sa.Integer(), nullable=True),
        sa.Column("details", sa.JSON(), nullable=False),
        sa.Column("nonce", sa.String(), nullable=False),
        sa.Column("due_at", sa.DateTime(), nullable=True),
        sa.Column("stale_at", sa.DateTime(), nullable=False),
        sa.Column("revision", sa.Integer(), nullable=False),
        sa.Column("failures", sa.Integer(), nullable=False),
        sa.Column("channel_id", sa.BigInteger(), nullable=True),
        sa.Column("sent_after", sa.BigInteger(), nullable=False),
        sa.Column("message_id", sa.BigInteger(), nullable=True),
        sa.ForeignKeyConstraint(["event_id"], ["events.id"], name="fk_posts_event_id", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["league_id"], ["leagues.id"], name="fk_posts_league_id", ondelete="CASCADE"),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_posts_player_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("id", name="pk_posts"),
        sa.UniqueConstraint("league_id", "key", name="uq_posts_league_id_key"),
    )
    op.create_index("ix_posts_due_at", "posts", ["due_at"], unique=False)
    op.create_index("ix_posts_event_id", "posts", ["event_id"], unique=False)
    op.create_index("ix_posts_player_id", "posts", ["player_id"], unique=False)
    op.create_table(
        "league_bouts",
        sa.Column("id", sa.Integer(), nullable=False),
        sa.Column("league_id", sa.BigInteger(), nullable=False),
        sa.Column("bout_id", sa.Integer(), nullable=False),
        sa.Column("locks_at", sa.DateTime(), nullable=True),
        sa.Column("lock_by_hand", sa.Boolean(), nullable=False),
        sa.Column("result_by_hand", sa.Boolean(), nullable=False),
        sa.Column("revealed", sa.Boolean(), nullable=False),
        sa.Column("bot_side", sa.Integer(), nullable=True),
        sa.Column("bot_method", sa.String(), nullable=True),
        sa.Column("bot_round", sa.Integer(), nullable=True),
        sa.Column("bot_chance", sa.Double(), nullable=True),
        sa.Column("outcome", sa.String(), nullable=True),
        sa.Column("winner", sa.Integer(), nullable=True),
        sa.Column("method", sa.String(), nullable=True),
        sa.Column("round", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(
            ["bout_id"], ["bouts.id"], name="fk_league_bouts_bout_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(
            ["league_id"], ["leagues.id"], name="fk_league_bouts_league_id", ondelete="CASCADE"
        ),
        sa.PrimaryKeyConstraint("id", name="pk_league_bouts"),
        sa.UniqueConstraint("league_id", "bout_id", name="uq_league_bouts_league_id_bout_id"),
    )
    op.create_index("ix_league_bouts_bout_id", "league_bouts", ["bout_id"], unique=False)
    op.create_index(
        "ix_league_bouts_revealed_locks_at", "league_bouts", ["revealed", "locks_at"], unique=False
    )
    op.create_table(
        "picks",
        sa.Column("league_bout_id", sa.Integer(), nullable=False),
        sa.Column("player_id", sa.Integer(), nullable=False),
        sa.Column("side", sa.Integer(), nullable=False),
        sa.Column("method", sa.String(), nullable=True),
        sa.Column("round", sa.Integer(), nullable=True),
        sa.Column("made_at", sa.DateTime(), nullable=False),
        sa.Column("import_id", sa.Integer(), nullable=True),
        sa.ForeignKeyConstraint(
            ["league_bout_id"], ["league_bouts.id"], name="fk_picks_league_bout_id", ondelete="CASCADE"
        ),
        sa.ForeignKeyConstraint(["player_id"], ["players.id"], name="fk_picks_player_id", ondelete="CASCADE"),
        sa.PrimaryKeyConstraint("league_bout_id", "player_id", name="pk_picks"),
        sqlite_with_rowid=False,
    )
    op.create_index("ix_picks_player_id", "picks", ["player_id"], unique=False)
