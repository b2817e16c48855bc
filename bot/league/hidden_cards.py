"""In a league that hides results: the cards whose results are hidden, and who has chosen to see them."""

from collections.abc import Collection
from datetime import date, datetime
from typing import NamedTuple

from sqlalchemy import delete, exists, func, select
from sqlalchemy.ext.asyncio import AsyncSession

from bot.league.cards import FIGHT_WEEK, in_play, visible_events
from bot.league.locks import is_before_lock
from bot.league.outcomes import FOUGHT
from db.cards import Bout, Event
from db.league import League, LeagueBout, SeenCard


class HiddenCard(NamedTuple):
    event_id: int
    name: str
    day: date
    seen: bool  # The member has chosen to see it.


async def hidden_cards(
    session: AsyncSession, league_id: int, user_id: int, now: datetime
) -> list[HiddenCard]:
    """The league's latest card to have locked, and any fought since that it doesn't play. Oldest first."""
    if not await session.scalar(select(League.hide_spoilers).filter_by(id=league_id)):
        return []
    on_the_night = (Event.starts_at <= now) & LeagueBout.outcome.is_(None)
    begun = on_the_night | LeagueBout.outcome.in_(FOUGHT)
    locked = in_play().where(LeagueBout.league_id == league_id, ~is_before_lock(now), begun)
    # A bout that a commissioner locks or scores days ahead doesn't make its card the latest.
    latest = await session.scalar(
        locked.with_only_columns(func.max(Event.starts_at)).where(Event.starts_at <= now)
    )
    fought = exists().where(Bout.event_id == Event.id, Bout.began_at.is_not(None))
    seen = exists().where(
        SeenCard.league_id == league_id, SeenCard.user_id == user_id, SeenCard.event_id == Event.id
    )
    cards = (
        visible_events(league_id)
        .with_only_columns(Event.id, Event.name, Event.day, seen)
        .where(Event.starts_at >= (latest or now - FIGHT_WEEK))
        .where(fought | Event.id.in_(locked.with_only_columns(Event.id).correlate(None)))
        .order_by(Event.starts_at, Event.id)
    )
    return [HiddenCard(*row) for row in await session.execute(cards)]


async def choose_to_see(
    session: AsyncSession, league_id: int, user_id: int, event_ids: Collection[int], now: datetime
) -> None:
    """Keep a member's answer for those of these cards that are hidden, and drop any that has lapsed."""
    cards = await hidden_cards(session, league_id, user_id, now)
    await session.execute(delete(SeenCard).filter_by(league_id=league_id, user_id=user_id))
    session.add_all(
        SeenCard(league_id=league_id, user_id=user_id, event_id=card.event_id)
        for card in cards
        if card.seen or card.event_id in event_ids
    )
