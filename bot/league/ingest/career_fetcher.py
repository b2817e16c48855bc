"""Fetches each booked athlete's career and birth date from ESPN: once, and again only after they fight."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, datetime, timedelta
from typing import NamedTuple

from sqlalchemy import select

from bot.common.clock import Clock, Timer, fight_day
from bot.feeds.cards import FeedCard, Phase
from bot.feeds.careers import ProCareer
from bot.feeds.espn.client import Espn
from bot.feeds.espn.parse import read_counts
from bot.league.cards import NIGHT
from bot.league.careers import copy_builds, load_careers, save_births, save_careers
from bot.league.ingest.requests import Requests
from bot.league.outcomes import Outcome
from db.cards import Bout, BoutState, Event
from db.database import Database

IDLE = timedelta(minutes=10)
CAREER_LAG = timedelta(days=7)  # How long ESPN may take to add a fight to a career.


class Appearance(NamedTuple):
    """An athlete's place on a coming or recent card."""

    day: date
    starts_at: datetime
    fought: bool  # Or under way.
    result: str | None


class CareerFetcher:
    def __init__(self, database: Database, espn: Espn, clock: Clock) -> None:
        self._database = database
        self._espn = espn
        self._clock = clock
        self._requests = Requests[str]("career", clock)
        self._idle = Timer(clock)
        self._on_cards: dict[str, tuple[int, ...]] = {}  # Each booked athlete's record, as a card has it.
        self._checked: dict[str, tuple[int, ...]] = {}  # That, when their career was last fetched.
        self._unreported = False

    def note(self, card: FeedCard) -> None:
        """Take in a card's records, which show at no cost who has fought in another promotion."""
        for athlete in (one for bout in card.bouts if bout.phase is Phase.SCHEDULED for one in bout.athletes):
            if self._on_cards.get(athlete.id) != (record := read_counts(athlete.record)):
                self._on_cards[athlete.id] = record
                self._idle.stop()

    async def fetch(self, most: int) -> bool:
        """Fetch up to `most` careers, the soonest card's first. True once a run of new ones is all in."""
        if self._idle.running:
            return False
        self._idle.start(IDLE)
        appearances = await self._appearances()
        async with self._database.read() as session:
            stored = await load_careers(session, appearances)
        for records in (self._on_cards, self._checked):
            for espn_id in records.keys() - appearances.keys():
                del records[espn_id]

        fetched: dict[str, ProCareer] = {}
        births: dict[str, date | None] = {}

        async def fetch_one(espn_id: str) -> None:
            career = await self._espn.career(espn_id)
            births[espn_id] = career.born if career else None
            self._checked[espn_id] = self._on_cards.get(espn_id, ())
            if career and not _lags(career, stored.get(espn_id), appearances[espn_id]):
                # On a card that runs past midnight, today's career is still without yesterday's bout.
                to_come = (each.day for each in appearances[espn_id] if not each.fought)
                fetched[espn_id] = replace(career, as_of=min([career.as_of, *to_come]))

        due = (id_ for id_, own in appearances.items() if self._is_due(id_, stored.get(id_), own))
        more = await self._requests.make(due, fetch_one, most)
        if births:
            await self._save(fetched, births)
        if more:
            self._idle.stop()
            return False
        unreported, self._unreported = self._unreported, False
        return unreported

    async def _appearances(self) -> dict[str, list[Appearance]]:
        """By athlete, soonest card first."""
        bouts = (
            select(Bout.first_espn_id, Bout.second_espn_id, Event.day, Event.starts_at)
            .add_columns(Bout.state != BoutState.BOOKED, Bout.result)
            .join(Event)
            .where(Bout.espn_id.is_not(None), Bout.state != BoutState.OFF)
            .where(Event.starts_at > self._clock() - CAREER_LAG)
            .order_by(Event.starts_at, Bout.position)
        )
        appearances = defaultdict(list)
        async with self._database.read() as session:
            for first, second, *appearance in await session.execute(bouts):
                for espn_id in filter(None, (first, second)):
                    appearances[espn_id].append(Appearance(*appearance))
        return appearances

    def _is_due(self, espn_id: str, career: ProCareer | None, appearances: Sequence[Appearance]) -> bool:
        now, fought = self._clock(), [each for each in appearances if each.fought]
        if any(now < each.starts_at + NIGHT or fight_day(now) <= each.day for each in fought):
            return False  # There would be no telling whether the record had tonight's bout in it.
        if career is None or not all(career.counts(each.day) for each in fought):
            return True
        on_card = self._on_cards.get(espn_id, ())
        if career.record is None or fought:
            return False
        return on_card not in ((), career.record.totals, self._checked.get(espn_id))

    async def _save(self, careers: dict[str, ProCareer], births: dict[str, date | None]) -> None:
        theirs = Bout.first_espn_id.in_(births) | Bout.second_espn_id.in_(births)
        async with self._database.write() as session:
            await save_births(session, births)
            if careers:
                await save_careers(session, careers)
            bouts = await session.scalars(select(Bout).where(theirs, Bout.fight_id.is_(None)))
            await copy_builds(session, bouts.all())
        self._unreported = True


def _lags(new: ProCareer, old: ProCareer | None, appearances: Sequence[Appearance]) -> bool:
    """Whether a career has yet to count a bout that was fought. It is then left for another day."""
    uncounted = [each for each in appearances if each.fought and not (old and old.counts(each.day))]
    if not uncounted:
        return False
    if old and old.record and uncounted[-1].result != Outcome.NO_CONTEST:
        return new.record is None or new.record.totals == old.record.totals
    return bool(new.fights) and not new.lists(uncounted[-1].day)
