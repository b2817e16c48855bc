"""Polls ESPN: gently for far-off cards, and twice a minute on fight night."""

import logging
from contextlib import suppress
from datetime import datetime, timedelta

from sqlalchemy import exists, func, or_, select
from sqlalchemy.ext.asyncio import AsyncSession

from bot.common.clock import Clock, Timer, fight_day
from bot.common.errors import FeedError
from bot.feeds.cards import FeedCard
from bot.feeds.espn.client import Espn
from bot.feeds.espn.rate_limit import TooSoon
from bot.league.cards import FIGHT_WEEK, NIGHT
from bot.league.ingest.apply import take_reply
from bot.league.ingest.bout_moves import CORRECTIONS
from bot.league.ingest.card_rules import WARM_UP
from bot.league.ingest.career_fetcher import CareerFetcher
from bot.league.ingest.doubts import OUTAGE
from bot.league.ingest.known import CalendarReply, CardReply
from bot.league.ingest.lines import take_lines
from bot.league.ingest.odds_fetcher import OddsFetcher
from bot.league.ingest.round_poller import RoundPoller
from bot.league.ingest.untrue import drop_old_doubts
from bot.league.lifecycle.showing import events_to_ask_about
from bot.league.locks import has_vanished
from db.cards import Bout, Event
from db.database import Database

log = logging.getLogger(__name__)

LIVE = timedelta(seconds=25)
AFTER_A_FAULT = timedelta(minutes=2)
OFTEN = timedelta(minutes=10)
SELDOM = timedelta(hours=6)
COOL_DOWN = timedelta(minutes=15)
OVERTURNS = timedelta(days=7)  # The mirror reports any that come later.
GIVE_UP = timedelta(days=30)
NEXT_YEAR_FROM = 10  # October: the calendar holds one year at a time.


class EspnPoller:
    def __init__(self, database: Database, espn: Espn, clock: Clock) -> None:
        espn.count_across_restarts()
        self.problem = ""  # Why the latest request failed.
        self.answered_at: datetime | None = None
        self.failing_since: datetime | None = None
        self.rounds = RoundPoller(database, espn, clock)
        self.careers = CareerFetcher(database, espn, clock)
        self.odds = OddsFetcher(database, espn, clock)
        self._database = database
        self._espn = espn
        self._clock = clock
        self._calendar_wait = Timer(clock)
        self._fault_wait = Timer(clock)
        self._partial: set[int] = set()  # Events with a reply that may have been partial.
        self._empty: set[int] = set()  # Events whose latest reply had no bouts.

    async def poll(self) -> bool:
        """Read whatever is due. True if any card changed."""
        if self._fault_wait.running:
            return False
        try:
            changed, asked = False, set[int]()
            if not self._calendar_wait.running:
                await self._read_calendar()
            # Asked again after each card, whose reply can bring a new one to light.
            with suppress(TooSoon):  # The rest stay due.
                while event := await self._next_due(asked):
                    asked.add(event.id)
                    changed |= await self._read_card(event)
        except Exception:
            # With a full disk nothing notes that ESPN was asked, and it would be asked without pause.
            self._fault_wait.start(AFTER_A_FAULT)
            raise
        return changed

    async def _next_due(self, asked: set[int]) -> Event | None:
        now = self._clock()
        clock_went_back = Event.asked_at > now
        due = or_(
            Event.poll_at <= now, clock_went_back, Event.id.in_(events_to_ask_about(now).correlate(None))
        )
        events = select(Event).where(Event.espn_id.is_not(None), Event.id.not_in(asked), due)
        async with self._database.read() as session:
            found = (await session.scalars(events)).all()

        def priority(event: Event) -> tuple[bool, datetime, timedelta]:
            """This week's cards, the nearest first; then the others, the longest overdue first."""
            can_wait = not _is_this_week(event, now)
            return can_wait, (event.poll_at or now) if can_wait else now, abs(event.starts_at - now)

        return min(found, key=priority, default=None)

    async def _read_calendar(self) -> None:
        today = fight_day(self._clock())
        self._calendar_wait.start(OFTEN)
        try:
            for year in range(today.year, today.year + 1 + (today.month >= NEXT_YEAR_FROM)):
                reply = CalendarReply(year, await self._espn.calendar(year))
                async with self._database.write() as session:
                    await take_reply(session, reply, self._clock())
                    near = Event.starts_at.between(self._clock() - NIGHT, self._clock() + FIGHT_WEEK)
                    missed = await session.scalar(select(exists().where(near, has_vanished())))
                self._answered()
                self._calendar_wait.start(OFTEN if missed else SELDOM)
        except TooSoon:
            self._calendar_wait.stop()
        except FeedError as error:
            self._failed(error)

    async def _read_card(self, event: Event) -> bool:
        asked_at, card = self._clock(), None
        try:
            card = await self._fetch(event)
            answered = True
            self._answered()
        except TooSoon:
            raise  # ESPN wasn't asked, so picks that wait for its word go on waiting.
        except FeedError as error:
            answered = False
            self._failed(error)
        async with self._database.write() as session:
            now = self._clock()
            changed = answered and await take_reply(session, CardReply(event.id, card), now)
            if card and (prices := {bout.id: bout.prices for bout in card.bouts if bout.prices}):
                changed |= await take_lines(session, card.id, prices, now)
            # By ESPN's id, since the reply may have shown this card to be an older one.
            event = (await session.scalars(select(Event).filter_by(espn_id=event.espn_id))).one()
            if not (card and card.bouts):
                await drop_old_doubts(session, event, now)
            event.asked_at, event.poll_at = asked_at, await _next_poll(session, event, now, answered=answered)
        if card:
            self.rounds.note(card, asked_at)
            self.careers.note(card)
            self.odds.note(card)
        return changed

    async def _fetch(self, event: Event) -> FeedCard | None:
        # On the night one request does, but only the scoreboard can tell a scratch from a partial reply.
        quick = event.starts_at - WARM_UP <= self._clock() and event.id not in self._partial
        urgent = _is_this_week(event, self._clock())
        card = await self._espn.card(str(event.espn_id), None if quick else event.starts_at, urgent=urgent)
        if card and card.bouts:
            self._empty.discard(event.id)
            if quick and not card.complete:
                self._partial.add(event.id)
        elif event.id not in self._empty and event.starts_at <= self._clock() + FIGHT_WEEK + SELDOM:
            # Only the calendar can say whether it has gone, or has a new id.
            self._empty.add(event.id)
            await self._read_calendar()
        return card

    def _answered(self) -> None:
        self.problem, self.answered_at, self.failing_since = "", self._clock(), None

    def _failed(self, error: FeedError) -> None:
        if str(error) != self.problem:
            log.warning("%s", error)
        self.problem, self.failing_since = str(error), self.failing_since or self._clock()


def _is_this_week(event: Event, now: datetime) -> bool:
    return now - NIGHT < event.starts_at <= now + FIGHT_WEEK + SELDOM


async def _next_poll(
    session: AsyncSession, event: Event, now: datetime, *, answered: bool
) -> datetime | None:
    progress = select(
        func.count(),
        func.count(Bout.result),
        func.count(Bout.began_at),
        func.max(Bout.settled_at),
        func.max(Bout.doubted_since),
    )
    bouts, settled, begun, latest, doubted_since = (
        await session.execute(progress.filter_by(event_id=event.id, league_id=None))
    ).one()
    if doubted_since and now < doubted_since + OUTAGE:
        return now + LIVE
    waiting = settled < bouts or not bouts
    if now < event.starts_at - WARM_UP and not (begun and waiting and now > event.starts_at - NIGHT):
        far_off = answered and now < event.starts_at - FIGHT_WEEK - SELDOM
        return min(now + (SELDOM if far_off else OFTEN), event.starts_at - WARM_UP)
    since_start, since_result = now - event.starts_at, now - (latest or event.starts_at)
    if since_start < NIGHT and (waiting or since_result < COOL_DOWN):
        return now + LIVE
    if since_result < CORRECTIONS or (waiting and since_start < OVERTURNS):
        return now + OFTEN
    return now + SELDOM if since_start < (GIVE_UP if waiting else OVERTURNS) else None
