"""What we know of the cards, the replies that can change it, and the changes, as plain values."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date, datetime

from bot.feeds.cards import FeedCard, Listing
from bot.league.lifecycle.changes import Change
from bot.league.outcomes import Result
from db.cards import BoutState


@dataclass(frozen=True)
class KnownCard:
    """Its fields are the columns of `Event` that a reply can change. A new one has no `id`."""

    espn_id: str | None
    name: str
    day: date
    starts_at: datetime
    id: int | None = None
    answered_at: datetime | None = None
    unlisted_since: datetime | None = None
    empty_since: datetime | None = None
    stalled: bool = False

    @property
    def gone(self) -> bool:
        """Whether ESPN has dropped it from the calendar, or emptied its page."""
        return bool(self.unlisted_since or self.empty_since)


@dataclass(frozen=True)
class KnownBout:
    """Its fields are the columns of `Bout` that a reply can change. A new one has no `id`."""

    event_id: int | None
    first_name: str
    second_name: str
    rounds: int
    segment: str
    position: int
    starts_at: datetime
    id: int | None = None
    league_id: int | None = None
    espn_id: str | None = None
    fight_id: str | None = None
    first_espn_id: str | None = None
    second_espn_id: str | None = None
    first_id: str | None = None
    second_id: str | None = None
    division: str = ""
    title: bool = False
    for_belt: bool = False
    state: str = BoutState.BOOKED
    began_at: datetime | None = None
    doubted_since: datetime | None = None
    doubted_claim: str = ""
    doubted_replies: int = 0
    missing_since: datetime | None = None
    missing_replies: int = 0
    waiting_for: str = ""
    result: str | None = None
    stage: str | None = None
    period: int = 0
    status_stuck: bool = False
    end_seconds: int | None = None
    detail: str = ""
    judges: str = ""
    source: str | None = None
    settled_at: datetime | None = None
    heard: Mapping[str, str] = field(default_factory=dict)

    @property
    def names(self) -> tuple[str, str]:
        return self.first_name, self.second_name

    @property
    def espn_ids(self) -> tuple[str | None, str | None]:
        return self.first_espn_id, self.second_espn_id

    @property
    def fighter_ids(self) -> tuple[str | None, str | None]:
        return self.first_id, self.second_id

    @property
    def closes_at(self) -> datetime:
        """When it is due to start, or began if that was sooner."""
        return min(self.starts_at, self.began_at or self.starts_at)

    @property
    def unfought(self) -> bool:
        """Whether it could yet be scratched. ESPN shows a bout as live once it is next up."""
        return self.state in (BoutState.BOOKED, BoutState.LIVE)


@dataclass(frozen=True)
class Known:
    cards: Mapping[int | None, KnownCard]
    bouts: Sequence[KnownBout]
    opened: frozenset[int] = frozenset()  # The cards that some league has opened or skipped.

    def bouts_of(self, card: KnownCard) -> list[KnownBout]:
        return [bout for bout in self.bouts if bout.event_id == card.id]


@dataclass(frozen=True)
class CalendarReply:
    year: int
    listings: Sequence[Listing]


@dataclass(frozen=True)
class CardReply:
    event_id: int
    card: FeedCard | None  # None if ESPN has no page for it.


@dataclass(frozen=True)
class Fought:
    """A bout in history."""

    fight_id: str
    day: date
    names: tuple[str, str]
    fighter_ids: tuple[str, str]
    result: Result | None  # None if it was won in a way that the game doesn't know.


@dataclass(frozen=True)
class MirrorReply:
    event_id: int
    night: Sequence[Fought]  # All that history has on or next to the card's day.
    tied: Sequence[Fought] = ()  # Those that the card's bouts were tied to before.


Reply = CalendarReply | CardReply | MirrorReply


@dataclass
class Changes:
    """Cards and bouts as they now are, and what that means beyond their rows."""

    cards: list[KnownCard] = field(default_factory=list)
    bouts: list[KnownBout] = field(default_factory=list)
    reopened: list[int | None] = field(default_factory=list)  # Bouts that are secret and open again.
    news: list[tuple[Change, int | None]] = field(default_factory=list)  # For a bout, or the whole card.
    duplicate: int | None = None  # A new card that turned out to be an old one under a new id.
