"""Drop each bout's packed copy of its picks. Standings read the picks themselves."""

from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.drop_index("ix_league_bouts_unpacked", "league_bouts")
    op.drop_column("league_bouts", "packed_picks")
