"""History's cards, laid out in time as the stand-in ESPN serves them."""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import UTC, datetime, time, timedelta
from itertools import groupby
from typing import Any, Literal

import pandas as pd

from analytics.history import METHOD_PRICES, History
from analytics.points import Call, Method
from bot.common.clock import EASTERN
from bot.demo.espn.faults import LiveFaults
from bot.feeds.cards import FeedAthlete, Segment

RUNNING_ORDER = (Segment.EARLY, Segment.PRELIMS, Segment.MAIN)
SLOT = timedelta(minutes=30)  # What a broadcast allows for each bout.
WALKOUTS = timedelta(minutes=8)  # From being next up to the first bell. The walk is its second half.
ROUND, BREAK = timedelta(minutes=5), timedelta(minutes=1)
UPDATE = timedelta(seconds=31)  # How often the clock and the totals move.
ANNOUNCEMENT = timedelta(minutes=3)
NUMBERED_EVENT = re.compile(r"\w+ \d+")
DETAIL = re.compile(r" (?:to|at|from|on|after|in) ", re.IGNORECASE)  # As in "Punch to Head At Distance".
NOT_YET_PLACED = datetime.max.replace(tzinfo=UTC)

# A Call's side counts in `ServedBout.athletes`. A Call without a method is a result that lacks one.
Outcome = Call | Literal["draw", "nc"]


@dataclass(frozen=True)
class ReportedResult:
    """What the feed says of a finished bout, which need not be the truth."""

    outcome: Outcome
    until: datetime | None = None
    method_name: str | None = None

    @property
    def call(self) -> Call | None:
        """None if nobody won."""
        return self.outcome if isinstance(self.outcome, Call) else None


@dataclass(eq=False)
class ServedBout:
    id: str
    athletes: tuple[FeedAthlete, FeedAthlete]  # In history's order, whichever corners the feed shows.
    segment: Segment
    outcome: Outcome
    fight_id: str | None = None
    division: str = ""
    title: bool = False
    rounds: int = 3
    seconds: int = 900
    first_chance: float | None = None  # The market's, if it has a line.
    method_chances: tuple[float, ...] = ()  # The market's six, if it has them.
    priced_on_card: bool = True  # Or else only on its own page of odds.
    detail: str = ""
    judges: tuple[tuple[int, int], ...] = ()
    live_at: datetime = NOT_YET_PLACED
    state: Literal["on", "gone", "cancelled"] = "on"
    swapped: bool = False
    misreport: ReportedResult | None = None
    faults: LiveFaults = field(default_factory=LiveFaults)

    @property
    def rounds_fought(self) -> int:
        return min(math.ceil(self.seconds / ROUND.seconds), 5) or 1

    @property
    def ends_mid_round(self) -> bool:
        return self.seconds % ROUND.seconds != 0

    def horn(self, round_: int) -> datetime:
        """When a round ends, at the horn or by a stoppage."""
        fought = min(round_ * ROUND, timedelta(seconds=self.seconds))
        return self.live_at + WALKOUTS + fought + (round_ - 1) * BREAK

    def bell(self, round_: int) -> datetime:
        return self.live_at + WALKOUTS + (round_ - 1) * (ROUND + BREAK)

    def last_update(self, now: datetime) -> datetime:
        """The moment that the feed's clock and totals are true of."""
        return now - (now - self.live_at) % UPDATE

    def shown(self, now: datetime) -> ReportedResult | None:
        """What the feed says of the result at `now`, true or not; None until the bout is over."""
        if self.state != "on" or now < self.ends_at:
            return None
        if self.misreport and (self.misreport.until is None or now < self.misreport.until):
            return self.misreport
        return ReportedResult(self.outcome)

    def round_at(self, moment: datetime) -> int:
        """The last round to have begun; 0 before the first."""
        return sum(self.bell(round_) <= moment for round_ in range(1, self.rounds_fought + 1))

    @property
    def ends_at(self) -> datetime:
        """When the feed has the result."""
        return self.horn(self.rounds_fought) + ANNOUNCEMENT


@dataclass(eq=False)
class ServedEvent:
    id: str
    name: str
    starts: dict[Segment, datetime]
    bouts: list[ServedBout] = field(default_factory=list)  # Main event first, those that are off included.
    history_id: str | None = None
    has_page: bool = True  # Weeks ahead, a card in the calendar can answer 404.

    @property
    def listed(self) -> list[ServedBout]:
        return [bout for bout in self.bouts if bout.state != "gone"]

    @property
    def starts_at(self) -> datetime:
        return min((self.starts[bout.segment] for bout in self.listed), default=self.starts[Segment.MAIN])

    @property
    def ends_at(self) -> datetime:
        return max((bout.ends_at for bout in self.bouts), default=self.starts_at)

    def lay_out(self, now: datetime | None = None) -> None:
        """Run the bouts one after another, none before its segment. Those begun by `now` stay put."""
        self.bouts = sorted(self.bouts, key=lambda bout: -RUNNING_ORDER.index(bout.segment))
        free_at = now or self.starts_at
        for bout in reversed(self.bouts):
            if now is None or bout.live_at > now:
                bout.live_at = max(free_at, self.starts[bout.segment])
            free_at = max(free_at, bout.ends_at)


def events_of(history: History, shift: timedelta, only: Collection[str] | None = None) -> list[ServedEvent]:
    """All events, or `only` these, oldest first. `shift` keeps the time of day in New York."""
    people = {
        fighter_id: FeedAthlete(
            espn_id(str(fighter_id)), str(name), born=None if pd.isna(born) else born.date()
        )
        for fighter_id, name, born in history.fighters[["name", "born"]].itertuples()
    }
    judges = defaultdict(list)
    for fight_id, *totals in history.scorecards[["fight_id", "first", "second"]].to_numpy().tolist():
        judges[fight_id].append(tuple(totals))
    cards = pd.Series({fight_id: tuple(totals) for fight_id, totals in judges.items()}, dtype=object)
    bouts = history.bouts.assign(judges=cards).join(history.lines.rename(columns={"first": "line"}))
    rows: list[Any] = list(bouts.rename_axis("fight_id").reset_index().itertuples())
    rows.sort(key=lambda row: (row.date, row.event_id, row.position))
    return [
        _event(list(card), people, shift)
        for event_id, card in groupby(rows, key=lambda row: row.event_id)
        if only is None or event_id in only
    ]


def _event(card: list[Any], people: dict[Any, FeedAthlete], shift: timedelta) -> ServedEvent:
    """Lay a card out in time.

    A numbered card has three segments and a late main card; a Fight Night has two.
    """
    top, bouts = card[0], [_bout(row, people) for row in card]
    numbered = NUMBERED_EVENT.match(top.event) is not None
    main_bouts, prelim_bouts, hour = (5, 4, 22) if numbered else (6, len(bouts), 19)
    for place, bout in enumerate(bouts[main_bouts:]):
        bout.segment = Segment.PRELIMS if place < prelim_bouts else Segment.EARLY
    sizes = Counter(bout.segment for bout in bouts)
    main_start = (datetime.combine(top.date.date(), time(hour), EASTERN) + shift).astimezone(UTC)
    prelims_start = main_start - SLOT * max(sizes[Segment.PRELIMS], 2)
    early_start = prelims_start - SLOT * max(sizes[Segment.EARLY], 2)
    starts = {Segment.MAIN: main_start, Segment.PRELIMS: prelims_start, Segment.EARLY: early_start}
    event = ServedEvent(espn_id(top.event_id), top.event, starts, bouts, top.event_id)
    event.lay_out()
    return event


def _bout(row: Any, people: dict[Any, FeedAthlete]) -> ServedBout:
    return ServedBout(
        id=espn_id(row.fight_id),
        athletes=(people[row.first_id], people[row.second_id]),
        segment=Segment.MAIN,
        outcome=_outcome(row),
        fight_id=row.fight_id,
        division=row.division,
        title=bool(row.title),
        rounds=5 if row.scheduled_rounds == 5 else 3,
        seconds=900 if pd.isna(row.seconds) else int(row.seconds),
        first_chance=None if pd.isna(row.line) else row.line,
        method_chances=() if pd.isna(row.first_ko) else tuple(getattr(row, way) for way in METHOD_PRICES),
        detail=row.method_label.partition(" - ")[2] if row.method == "dec" else DETAIL.split(row.details)[0],
        judges=row.judges if isinstance(row.judges, tuple) else (),
    )


def _outcome(row: Any) -> Outcome:
    if row.outcome not in ("first", "second"):
        return "draw" if row.outcome == "draw" else "nc"
    method = None if row.method == "other" else Method(row.method)
    return Call(int(row.outcome == "second"), method, None if pd.isna(row.end_round) else int(row.end_round))


def espn_id(history_id: str) -> str:
    """The stand-in's id for an event, bout or fighter of history: digits, as ESPN's are."""
    return str(int(history_id, 16) % 10**15)
