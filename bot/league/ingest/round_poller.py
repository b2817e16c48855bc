"""Reads a bout's running totals at each break, and its final count. No lock or score waits for them."""

import asyncio
import logging
from datetime import datetime, timedelta

from sqlalchemy import select

from analytics.xr.live import Totals
from bot.common.clock import Clock
from bot.common.errors import FeedError
from bot.feeds.cards import FeedBout, FeedCard, Phase, Stage
from bot.feeds.espn.client import Espn
from bot.league.live.rounds import save_final_totals, save_totals
from db.cards import Bout, BoutState, Event
from db.database import Database

log = logging.getLogger(__name__)

# A reading any later than this after its sign of a break could hold the next round's start.
FRESH = timedelta(seconds=10)
RECOUNT_WITHIN = timedelta(minutes=8)  # Of the result. ESPN recounts a bout then, or minutes later.
RECOUNT_EVERY = timedelta(minutes=1)


class RoundPoller:
    """It reads only when a card's reply has just shown a break or a result, and so once for all leagues."""

    def __init__(self, database: Database, espn: Espn, clock: Clock) -> None:
        self._database = database
        self._espn = espn
        self._clock = clock
        self._seen: dict[str, tuple[FeedCard, datetime]] = {}
        self._final_read_at: dict[int, datetime] = {}  # By bout, for those read in the last minute.

    def note(self, card: FeedCard, asked_at: datetime) -> None:
        """Have the next `poll` look at this reply."""
        if any(bout.period for bout in card.bouts):
            self._seen[card.id] = card, asked_at

    async def poll(self) -> None:
        while self._seen:
            card, asked_at = self._seen.popitem()[1]
            listed = {bout.id: bout for bout in card.bouts}
            for bout in await self._watched(card, asked_at):
                if (fed := listed.get(str(bout.espn_id))) is None:
                    continue
                if bout.state == BoutState.LIVE:
                    await self._read_break(card, fed, bout, asked_at)
                elif fed.phase is Phase.FINAL:
                    await self._read_final_count(card, bout)

    async def _watched(self, card: FeedCard, asked_at: datetime) -> list[Bout]:
        """The card's bouts that are at a break, and then those that were seen live and are just over."""
        at_a_break = (Bout.state == BoutState.LIVE) & (Bout.stage == Stage.BREAK)
        just_over = (Bout.state == BoutState.SETTLED) & (Bout.settled_at >= asked_at - RECOUNT_WITHIN)
        bouts = (
            select(Bout)
            .join(Event)
            .where(Event.espn_id == card.id, Bout.stage.is_not(None), at_a_break | just_over)
            .order_by(Bout.state != BoutState.LIVE)
        )
        async with self._database.read() as session:
            return list(await session.scalars(bouts))

    async def _read_break(self, card: FeedCard, fed: FeedBout, bout: Bout, asked_at: datetime) -> None:
        if fed.stage is not Stage.BREAK or fed.period != bout.period:
            return  # An old reply.
        totals = await self._read(card, bout)
        if totals and self._clock() <= asked_at + FRESH:
            async with self._database.write() as session:
                await save_totals(session, bout, bout.period, totals)

    async def _read_final_count(self, card: FeedCard, bout: Bout) -> None:
        now = self._clock()
        self._final_read_at = {
            bout_id: at for bout_id, at in self._final_read_at.items() if now - RECOUNT_EVERY < at <= now
        }
        if bout.id in self._final_read_at:
            return
        self._final_read_at[bout.id] = now
        if (totals := await self._read(card, bout)) and totals != bout.final_totals:
            async with self._database.write() as session:
                await save_final_totals(session, bout, totals)

    async def _read(self, card: FeedCard, bout: Bout) -> Totals | None:
        """Both sides' totals. None if either is missing, or if all are zero, as when nobody is counting."""
        athletes = str(bout.first_espn_id), str(bout.second_espn_id)
        replies = await asyncio.gather(
            *(self._espn.statistics(card.id, str(bout.espn_id), each) for each in athletes),
            return_exceptions=True,
        )
        totals = []
        for reply in replies:
            if isinstance(reply, FeedError):
                log.info("No statistics for bout %s: %s", bout.espn_id, reply)
                return None
            if isinstance(reply, BaseException):
                raise reply
            totals.append(reply)
        return totals if all(totals) and any(any(side.values()) for side in totals) else None
