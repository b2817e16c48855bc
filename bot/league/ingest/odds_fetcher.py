"""Asks for the odds page of each of this week's bouts that its card's own reply gives no prices for."""

from datetime import timedelta

from sqlalchemy import exists, select

from bot.common.clock import Clock
from bot.feeds.cards import FeedCard, Phase
from bot.feeds.espn.client import Espn
from bot.league.cards import FIGHT_WEEK, NIGHT
from bot.league.ingest.lines import take_lines
from bot.league.ingest.requests import Requests
from db.cards import Bout
from db.database import Database

ODDS_EVERY = timedelta(hours=3)
SECOND_OPINION_AFTER = timedelta(minutes=5)  # For a line that is doubted.


class OddsFetcher:
    def __init__(self, database: Database, espn: Espn, clock: Clock) -> None:
        self._database = database
        self._espn = espn
        self._clock = clock
        self._requests = Requests[tuple[str, str]]("odds", clock, again_after=ODDS_EVERY)
        self._cards: dict[str, FeedCard] = {}  # The latest reply of each card that is still to come.

    def note(self, card: FeedCard) -> None:
        self._cards[card.id] = card

    async def fetch(self) -> bool:
        """Fetch those that are due, the soonest card's first. True if any line changed."""
        now, changed = self._clock(), False
        self._cards = {id_: card for id_, card in self._cards.items() if card.starts_at > now - NIGHT}
        unpriced = [
            (card.id, bout.id)
            for card in sorted(self._cards.values(), key=lambda card: card.starts_at)
            for bout in card.bouts
            if not bout.prices and bout.phase is Phase.SCHEDULED
            if now < bout.starts_at < now + FIGHT_WEEK + NIGHT
        ]

        async def fetch_one(ids: tuple[str, str]) -> timedelta | None:
            nonlocal changed
            card_id, bout_id = ids
            if not (prices := await self._espn.odds(card_id, bout_id)):
                return None
            doubted = exists().where(Bout.espn_id == bout_id, Bout.doubted_market.is_not(None))
            async with self._database.write() as session:
                changed |= await take_lines(session, card_id, {bout_id: prices}, self._clock())
                return SECOND_OPINION_AFTER if await session.scalar(select(doubted)) else None

        await self._requests.make(unpriced, fetch_one)
        return changed
