"""The whole forecast that each of the bot's picks was made from."""

import sqlalchemy as sa
from alembic import op

revision = "0020"
down_revision = "0019"


def upgrade() -> None:
    op.add_column("league_bouts", sa.Column("bot_forecast", sa.String()))
    op.add_column("bot_picks", sa.Column("forecast", sa.String()))
