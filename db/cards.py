"""Events and bouts, shared by every league. A row with a `league_id` was added by hand for that league."""

from datetime import date, datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import JSON, BigInteger, ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from db.base import NEVER_REUSE_IDS, Base

OPTIONAL_JSON = JSON(none_as_null=True)


class BoutState(StrEnum):
    """What the feeds say of a bout. `docs/architecture.md` has the moves between these."""

    BOOKED = "booked"
    LIVE = "live"  # Under way, or next up.
    OVER = "over"  # Fought, with no whole result yet.
    SETTLED = "settled"
    OFF = "off"


class Event(Base):
    __tablename__ = "events"
    __table_args__ = NEVER_REUSE_IDS

    id: Mapped[int] = mapped_column(primary_key=True)
    league_id: Mapped[int | None] = mapped_column(
        BigInteger, ForeignKey("leagues.id", ondelete="CASCADE"), index=True
    )
    espn_id: Mapped[str | None] = mapped_column(unique=True)
    name: Mapped[str]
    day: Mapped[date] = mapped_column(index=True)  # Decides the season.
    starts_at: Mapped[datetime]
    poll_at: Mapped[datetime | None] = mapped_column(index=True)  # When to ask ESPN next; None is never.
    asked_at: Mapped[datetime | None]  # When ESPN was last asked, whether or not it answered.
    answered_at: Mapped[datetime | None]  # When a whole reply was last believed.
    unlisted_since: Mapped[datetime | None]  # While ESPN's calendar lacks it.
    empty_since: Mapped[datetime | None]  # While ESPN has no bouts for it, though it had.
    stalled: Mapped[bool] = mapped_column(default=False)  # Hours past its start, ESPN has nothing begun.


class Bout(Base):
    """A pairing of two fighters. Its sides are fixed when it is first seen, whatever corners they take."""

    __tablename__ = "bouts"
    __table_args__ = NEVER_REUSE_IDS

    id: Mapped[int] = mapped_column(primary_key=True)
    event_id: Mapped[int] = mapped_column(ForeignKey("events.id", ondelete="CASCADE"), index=True)
    league_id: Mapped[int | None] = mapped_column(
        BigInteger, ForeignKey("leagues.id", ondelete="CASCADE"), index=True
    )
    espn_id: Mapped[str | None]
    fight_id: Mapped[str | None] = mapped_column(index=True)  # In history, once it is there.

    first_name: Mapped[str]
    second_name: Mapped[str]
    first_espn_id: Mapped[str | None] = mapped_column(index=True)
    second_espn_id: Mapped[str | None]
    first_id: Mapped[str | None] = mapped_column(index=True)  # In history.
    second_id: Mapped[str | None] = mapped_column(index=True)
    builds: Mapped[list[dict[str, Any]] | None] = mapped_column(OPTIONAL_JSON)  # By side, as ESPN has them.

    division: Mapped[str] = mapped_column(default="")
    title: Mapped[bool] = mapped_column(default=False)
    for_belt: Mapped[bool] = mapped_column(default=False)  # The undisputed one, of its division.
    rounds: Mapped[int]
    segment: Mapped[str]
    position: Mapped[int]  # 1 is the main event.
    starts_at: Mapped[datetime]  # Its segment's start.
    state: Mapped[str] = mapped_column(default=BoutState.BOOKED)
    began_at: Mapped[datetime | None]  # When a feed first showed it under way or over.
    market_first: Mapped[float | None]  # The market's chance for side 0, margin removed.
    method_prices: Mapped[list[float] | None] = mapped_column(OPTIONAL_JSON)  # Decimal: side 0's three first.
    doubted_market: Mapped[float | None]  # A chance so far from that one that it waits for a second reading.

    doubted_since: Mapped[datetime | None]  # While replies say something so unlikely that we wait for more.
    doubted_claim: Mapped[str] = mapped_column(default="")  # What they say: a result, or else a state.
    doubted_replies: Mapped[int] = mapped_column(default=0)  # How many in a row have said that.
    missing_since: Mapped[datetime | None]  # While replies lack it, and are doubted.
    missing_replies: Mapped[int] = mapped_column(default=0)
    waiting_for: Mapped[str] = mapped_column(default="")  # Why a finished bout has no result yet.
    result: Mapped[str | None]  # The feeds' result as scored, in the form of `Result.code`.
    stage: Mapped[str | None]  # How far it was when last seen live.
    period: Mapped[int] = mapped_column(default=0)  # The round under way, or the last one fought.
    status_stuck: Mapped[bool] = mapped_column(default=False)  # ESPN says "end of round" while it is fought.
    end_seconds: Mapped[int | None]  # Into that round, for a stoppage.
    final_totals: Mapped[list[dict[str, float]] | None] = mapped_column(OPTIONAL_JSON)  # After the result.
    detail: Mapped[str] = mapped_column(default="")  # Of the method, such as "Guillotine Choke".
    judges: Mapped[str] = mapped_column(default="")  # Their totals with side 0 first, as "29-28 28-29".
    source: Mapped[str | None]  # Who gave the result.
    settled_at: Mapped[datetime | None]
    heard: Mapped[dict[str, str]] = mapped_column(JSON, default=dict)  # Each source's latest word on it.

    @property
    def names(self) -> tuple[str, str]:
        return self.first_name, self.second_name

    @property
    def fighter_ids(self) -> tuple[str | None, str | None]:
        return self.first_id, self.second_id


class BoutLine(Base):
    """A line as it was once believed. The bout has a copy of its latest."""

    __tablename__ = "bout_lines"

    id: Mapped[int] = mapped_column(primary_key=True)
    bout_id: Mapped[int] = mapped_column(ForeignKey("bouts.id", ondelete="CASCADE"), index=True)
    seen_at: Mapped[datetime]
    market_first: Mapped[float]
    method_prices: Mapped[list[float] | None] = mapped_column(OPTIONAL_JSON)


class RoundTotals(Base):
    """ESPN's running totals at the end of a round. They stand in until history has the bout."""

    __tablename__ = "round_totals"

    bout_id: Mapped[int] = mapped_column(ForeignKey("bouts.id", ondelete="CASCADE"), primary_key=True)
    round: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    totals: Mapped[list[dict[str, float]]] = mapped_column(JSON)  # The break's latest reading, by side.
    earlier: Mapped[list[list[dict[str, float]]] | None] = mapped_column(OPTIONAL_JSON)  # Oldest first.


class Athlete(Base):
    """The link from an ESPN athlete to history. A debutant has no `fighter_id` yet."""

    __tablename__ = "athletes"

    espn_id: Mapped[str] = mapped_column(primary_key=True)
    born: Mapped[date | None]
    fighter_id: Mapped[str | None]


class AthleteCareer(Base):
    """An athlete's whole career, as ESPN last gave it."""

    __tablename__ = "careers"

    espn_id: Mapped[str] = mapped_column(primary_key=True)
    facts: Mapped[str]  # A `ProCareer` as JSON. It is text so that only those wanted are decoded.
