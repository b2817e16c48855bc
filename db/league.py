"""What a league owns. None of it can be rebuilt, and all of it goes when its league is deleted."""

from datetime import date, datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import JSON, BigInteger, ForeignKey, Index, UniqueConstraint
from sqlalchemy.orm import Mapped, mapped_column, synonym

from db.base import NEVER_REUSE_IDS, Base


def owner(column: str, **options: Any) -> Any:
    """A foreign key to the row that this one is deleted with."""
    return mapped_column(ForeignKey(column, ondelete="CASCADE"), **options)


class FightNight(StrEnum):
    """Where a league follows a card."""

    THREAD = "thread"
    CHANNEL = "channel"
    ONE_MESSAGE = "one message"


class HiddenAdvice(StrEnum):
    """What a league keeps back about a bout until it locks."""

    NOTHING = "nothing"
    BEST_PICK = "best pick"
    FORECASTS = "forecasts"


class League(Base):
    __tablename__ = "leagues"

    id: Mapped[int] = mapped_column(BigInteger, primary_key=True, autoincrement=False)  # The server's.
    channel_id: Mapped[int | None] = mapped_column(BigInteger)  # None until `/league setup`.
    role_id: Mapped[int | None] = mapped_column(BigInteger)  # Commissioners, besides Manage Server.
    ping_role_id: Mapped[int | None] = mapped_column(BigInteger)  # Mentioned when a card opens.
    belt_role_id: Mapped[int | None] = mapped_column(BigInteger)  # For the champion.
    # The user and role ids of each belt that the bot has given, since it can't list a role's members.
    belts_given: Mapped[list[list[int]] | None] = mapped_column(JSON(none_as_null=True))
    set_up_by: Mapped[int | None] = mapped_column(BigInteger)
    numbered_only: Mapped[bool] = mapped_column(default=False)
    main_only: Mapped[bool] = mapped_column(default=False)
    first_bell: Mapped[bool] = mapped_column(default=False)
    hide_spoilers: Mapped[bool] = mapped_column(default=False)
    hide_best_pick: Mapped[bool] = mapped_column(default=True)
    hide_forecasts: Mapped[bool] = mapped_column(default=False)  # Of open bouts. It hides the best pick too.
    fight_night: Mapped[str] = mapped_column(default=FightNight.THREAD)
    movers: Mapped[bool] = mapped_column(default=True)  # Whether the rankings' movers are posted.
    reminder_hours: Mapped[int] = mapped_column(default=6)  # Before the main card locks; 0 is never.
    removed_at: Mapped[datetime | None]
    # After a restore: the newest post that the backup knew of. Later ones are looked for in the channel.
    restored_after: Mapped[int | None] = mapped_column(BigInteger)

    def _get_hidden_advice(self) -> HiddenAdvice:
        if self.hide_forecasts:
            return HiddenAdvice.FORECASTS
        return HiddenAdvice.BEST_PICK if self.hide_best_pick else HiddenAdvice.NOTHING

    def _set_hidden_advice(self, hidden: str) -> None:
        self.hide_best_pick = hidden != HiddenAdvice.NOTHING
        self.hide_forecasts = hidden == HiddenAdvice.FORECASTS

    # Those two columns, as the one setting that they are.
    hidden_advice: Mapped[str] = synonym(
        "hide_best_pick", descriptor=property(_get_hidden_advice, _set_hidden_advice)
    )


class Season(Base):
    __tablename__ = "seasons"
    __table_args__ = (UniqueConstraint("league_id", "name"), NEVER_REUSE_IDS)

    id: Mapped[int] = mapped_column(primary_key=True)
    league_id: Mapped[int] = owner("leagues.id")
    name: Mapped[str]
    starts: Mapped[date]
    ends: Mapped[date]  # Inclusive.
    points: Mapped[dict[str, int]] = mapped_column(JSON)
    format: Mapped[str] = mapped_column(default="total points")
    fills: Mapped[int] = mapped_column(default=0)  # How many missed cards are filled in for each player.
    crowned: Mapped[bool] = mapped_column(default=False)


class Player(Base):
    __tablename__ = "players"
    __table_args__ = (
        UniqueConstraint("league_id", "user_id"),
        UniqueConstraint("league_id", "name"),
        NEVER_REUSE_IDS,
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    league_id: Mapped[int] = owner("leagues.id")
    user_id: Mapped[int | None] = mapped_column(BigInteger)  # None for a player with no Discord account.
    name: Mapped[str]
    sheet_name: Mapped[str | None]  # What the league's spreadsheet calls them; it outlasts renames.
    reminders: Mapped[str] = mapped_column(default="channel")  # "channel", "dm" or "off".
    chose_reminders: Mapped[bool] = mapped_column(default=False)
    wants_nudge: Mapped[bool] = mapped_column(default=True)  # In midweek, as well as the last call.
    wants_score: Mapped[bool] = mapped_column(default=False)  # By direct message, the morning after.
    follows_threads: Mapped[bool] = mapped_column(default=False)  # Is added to every night's thread.


class LeagueEvent(Base):
    """An event that a league plays, under the settings that it had when picks began to lock."""

    __tablename__ = "league_events"

    league_id: Mapped[int] = owner("leagues.id", primary_key=True)
    event_id: Mapped[int] = owner("events.id", primary_key=True, index=True)
    main_only: Mapped[bool] = mapped_column(default=False)
    first_bell: Mapped[bool] = mapped_column(default=False)
    skipped: Mapped[bool] = mapped_column(default=False)
    ahead: Mapped[bool] = mapped_column(default=False)  # Opened early for a player, and not yet posted.
    nudged: Mapped[bool] = mapped_column(default=False)
    reminded: Mapped[bool] = mapped_column(default=False)  # The last call is past.
    chased: Mapped[bool] = mapped_column(default=False)  # The commissioner was told what is waiting.
    closed: Mapped[bool] = mapped_column(default=False, index=True)  # Nothing more is due for it.
    # The id of its scheduled event in the server, and what Discord was last told of it.
    scheduled_event: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))


class LeagueBout(Base):
    """A bout as one league plays it: its rulings, the lock and result that follow, and the bot's pick."""

    __tablename__ = "league_bouts"
    __table_args__ = (
        UniqueConstraint("league_id", "bout_id"),
        Index(None, "shown_at", "locks_at"),
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    league_id: Mapped[int] = owner("leagues.id")
    bout_id: Mapped[int] = owner("bouts.id", index=True)
    shown_at: Mapped[datetime | None]  # When its picks became public.

    # The rulings lie over the feeds' word, and the first of these three over the next.
    voided: Mapped[bool] = mapped_column(default=False)
    ruled_result: Mapped[str | None]
    kept_on: Mapped[bool] = mapped_column(default=False)  # Though a feed called it off.
    ruled_lock: Mapped[datetime | None]
    ruled_at: Mapped[datetime | None]

    # Worked out from the rulings and the shared bout, by `follow_card`.
    locks_at: Mapped[datetime | None]
    outcome: Mapped[str | None]  # None until the bout is settled.
    winner: Mapped[int | None]  # A side: 0 or 1.
    method: Mapped[str | None]
    round: Mapped[int | None]
    result_at: Mapped[datetime | None]  # When it was first scored, which gives the night's order.

    # A copy of the bot's latest pick.
    bot_side: Mapped[int | None]
    bot_method: Mapped[str | None]
    bot_round: Mapped[int | None]
    bot_chance: Mapped[float | None]  # The bot's chance for side 0.
    bot_forecast: Mapped[str | None]  # Its chance for each ending, as `forecast_as_text` writes them.
    underdog: Mapped[int | None]  # A side, fixed when the bout first has a favourite.


class BotPick(Base):
    """The bot's pick as it was once made."""

    __tablename__ = "bot_picks"

    id: Mapped[int] = mapped_column(primary_key=True)
    league_bout_id: Mapped[int] = owner("league_bouts.id", index=True)
    made_at: Mapped[datetime]
    side: Mapped[int]
    method: Mapped[str | None]
    round: Mapped[int | None]
    chance: Mapped[float]  # For side 0.
    forecast: Mapped[str | None]


class PickVersion(Base):
    """A pick as it was once made. A higher id is a later one, whatever the clock said."""

    __tablename__ = "pick_versions"
    __table_args__ = (Index(None, "league_bout_id", "player_id"), NEVER_REUSE_IDS)

    id: Mapped[int] = mapped_column(primary_key=True)
    league_bout_id: Mapped[int] = owner("league_bouts.id")
    player_id: Mapped[int] = owner("players.id", index=True)
    side: Mapped[int]
    method: Mapped[str | None]
    round: Mapped[int | None]
    made_at: Mapped[datetime]
    after_lock: Mapped[bool] = mapped_column(default=False)  # Entered or imported then, so never late.
    automatic: Mapped[bool] = mapped_column(default=False)  # A fill of a card that the player missed.
    withdrawal: Mapped[bool] = mapped_column(default=False)  # It leaves no pick, whatever its side says.
    set_aside: Mapped[str | None]  # Why it doesn't count.
    import_id: Mapped[int | None]  # The import that an undo would take it out with.


class Pick(Base):
    """The pick that counts: a copy of the player's latest version that isn't set aside."""

    __tablename__ = "picks"
    __table_args__ = ({"sqlite_with_rowid": False},)  # Keeps a bout's picks together on disk.

    league_bout_id: Mapped[int] = owner("league_bouts.id", primary_key=True)
    player_id: Mapped[int] = owner("players.id", primary_key=True, index=True)
    side: Mapped[int]
    method: Mapped[str | None]
    round: Mapped[int | None]
    automatic: Mapped[bool] = mapped_column(default=False)


class RoundScore(Base):
    """A member's own score for a round. It earns no points."""

    __tablename__ = "round_scores"

    league_bout_id: Mapped[int] = owner("league_bouts.id", primary_key=True)
    player_id: Mapped[int] = owner("players.id", primary_key=True, index=True)
    round: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    margin: Mapped[int]  # Side 0's points less side 1's.


class SeenCard(Base):
    """A card whose hidden results a member has chosen to see. They needn't be a player."""

    __tablename__ = "seen_cards"

    league_id: Mapped[int] = owner("leagues.id", primary_key=True)
    user_id: Mapped[int] = mapped_column(BigInteger, primary_key=True, autoincrement=False)
    event_id: Mapped[int] = owner("events.id", primary_key=True)


class Adjustment(Base):
    """Points given or taken by hand, or a season's bare total from a spreadsheet."""

    __tablename__ = "adjustments"
    __table_args__ = NEVER_REUSE_IDS

    id: Mapped[int] = mapped_column(primary_key=True)
    player_id: Mapped[int] = owner("players.id", index=True)
    day: Mapped[date]  # Decides the season.
    points: Mapped[int]
    reason: Mapped[str]
    import_id: Mapped[int | None]


class SheetImport(Base):
    __tablename__ = "sheet_imports"
    __table_args__ = NEVER_REUSE_IDS

    id: Mapped[int] = mapped_column(primary_key=True)
    league_id: Mapped[int] = owner("leagues.id", index=True)
    at: Mapped[datetime]
    file_name: Mapped[str]
    made: Mapped[dict[str, list[int]]] = mapped_column(JSON)  # The ids of the rows that it added, by table.


class LogEntry(Base):
    """Something a commissioner did."""

    __tablename__ = "log_entries"
    __table_args__ = NEVER_REUSE_IDS

    id: Mapped[int] = mapped_column(primary_key=True)
    league_id: Mapped[int] = owner("leagues.id", index=True)
    at: Mapped[datetime]
    # None for the host or a deleted member, and 0 for the bot itself.
    user_id: Mapped[int | None] = mapped_column(BigInteger)
    player_id: Mapped[int | None] = owner("players.id", index=True)  # Whom it concerns.
    action: Mapped[str]
    spoiler: Mapped[str | None]  # The end of the action, where that gives a result away.
    reason: Mapped[str]
    undo: Mapped[dict[str, Any] | None] = mapped_column(JSON(none_as_null=True))  # How to take it back.


class LogLine(Base):
    """One line of the difference that a logged act made. One about a player is deleted with them."""

    __tablename__ = "log_lines"
    __table_args__ = NEVER_REUSE_IDS

    id: Mapped[int] = mapped_column(primary_key=True)
    entry_id: Mapped[int] = owner("log_entries.id", index=True)
    player_id: Mapped[int | None] = owner("players.id", index=True)
    subject: Mapped[str]
    text: Mapped[str]


class Post(Base):
    """A message that the bot sends by itself. It is a view of the league, written again after any change."""

    __tablename__ = "posts"
    __table_args__ = (UniqueConstraint("league_id", "key"),)

    id: Mapped[int] = mapped_column(primary_key=True)
    league_id: Mapped[int] = owner("leagues.id")
    key: Mapped[str]  # Queueing the same key twice makes one post.
    kind: Mapped[str]
    # No foreign key, since the message outlasts a deleted card and has to say that it is gone.
    event_id: Mapped[int | None] = mapped_column(index=True)
    player_id: Mapped[int | None] = owner("players.id", index=True)  # Set for a direct message.
    details: Mapped[dict[str, Any]] = mapped_column(JSON)
    nonce: Mapped[str]

    due_at: Mapped[datetime | None] = mapped_column(index=True)  # None while there is nothing to do.
    stale_at: Mapped[datetime]  # Dropped if still unsent by then.
    revision: Mapped[int] = mapped_column(default=0)  # Rises whenever it comes due again.
    failures: Mapped[int] = mapped_column(default=0)
    channel_id: Mapped[int | None] = mapped_column(BigInteger)  # Set before the first attempt.
    sent_after: Mapped[int] = mapped_column(BigInteger, default=0)  # A message older than that attempt.
    message_id: Mapped[int | None] = mapped_column(BigInteger)  # Set once Discord confirms it.
    in_thread: Mapped[bool] = mapped_column(default=False)
    digest: Mapped[str | None]  # Of what the message says, so that it is edited only if that differs.
    winners: Mapped[list[int] | None] = mapped_column(JSON(none_as_null=True))  # The players it crowns.
