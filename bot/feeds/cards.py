"""Cards and results as a feed reports them, in one form that is free of any feed's quirks."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date, datetime
from enum import StrEnum

from analytics.points import Method


class Phase(StrEnum):
    SCHEDULED = "scheduled"
    LIVE = "live"
    FINAL = "final"
    CANCELLED = "cancelled"


class Stage(StrEnum):
    """How far a live bout is. One that is only next up has none."""

    WALKOUT = "walkout"
    ROUND = "round"
    BREAK = "break"  # After a round, the last one too, or after a stoppage.


class Segment(StrEnum):
    MAIN = "main"
    PRELIMS = "prelims"
    EARLY = "early"


@dataclass(frozen=True)
class Listing:
    """An event in the calendar. `around` can be hours off its real start."""

    id: str
    name: str
    around: datetime


@dataclass(frozen=True)
class FeedAthlete:
    id: str
    name: str
    record: str = ""
    born: date | None = None


@dataclass(frozen=True)
class FeedResult:
    """A whole result: a winner with a method and a round, or no winner."""

    outcome: str  # "win", "draw" or "nc".
    winner_id: str | None = None
    method: Method | None = None
    round: int | None = None
    detail: str = ""  # Such as "Guillotine Choke", or "Split" for a decision.
    judges: tuple[tuple[int, int], ...] = ()  # Each judge's totals, in the order of the athletes.


@dataclass(frozen=True)
class Prices:
    """One athlete's decimal odds, the margin included."""

    to_win: float
    by_method: tuple[float, ...] = ()  # By knockout, submission and decision; for both athletes or neither.


@dataclass(frozen=True)
class FeedBout:
    id: str
    athletes: tuple[FeedAthlete, FeedAthlete]
    division: str
    title: bool
    position: int  # 1 is the main event.
    segment: Segment
    starts_at: datetime  # When its segment starts.
    rounds: int | None  # 3 or 5; None if this reply doesn't say.
    phase: Phase
    result: FeedResult | None = None  # None for a final bout too, while its result is partial or unknown.
    unknown_method: str = ""  # The feed's own words for a method that we don't know.
    stage: Stage | None = None
    period: int = 0  # The round under way, or the last one fought.
    clock: int = 0  # Seconds left in it. Some minutes after the result, the seconds gone.
    prices: Mapping[str, Prices] = field(default_factory=dict, hash=False)  # By athlete id: both, or neither.
    for_belt: bool = False  # Its title is the division's undisputed one: not an interim, nor the BMF.


@dataclass(frozen=True)
class FeedCard:
    """An event without its TBA bouts. Only a `complete` card is evidence that a missing bout is off."""

    id: str
    name: str
    starts_at: datetime
    bouts: tuple[FeedBout, ...]
    complete: bool

    @property
    def has_begun(self) -> bool:
        return any(bout.phase in (Phase.LIVE, Phase.FINAL) for bout in self.bouts)
