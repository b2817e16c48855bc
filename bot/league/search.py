"""A league's cards and bouts by their labels."""

from datetime import datetime

from sqlalchemy import exists, or_, select
from sqlalchemy.ext.asyncio import AsyncSession

from bot.league.cards import NIGHT, CardBout, load_bout, visible_events
from bot.league.labels import Labels, choose, event_label
from db.cards import Bout, Event
from db.league import LeagueBout, LeagueEvent


async def event_labels(
    session: AsyncSession, league_id: int, now: datetime, *, unplayed: bool = False
) -> Labels:
    """Tonight's and upcoming cards, soonest first, then the league's past ones, latest first.

    With `unplayed`, the past ones include any other whose results the bot has followed.
    """
    followed = exists().where(
        Bout.event_id == Event.id, Bout.espn_id.is_not(None), Bout.began_at.is_not(None)
    )
    played = exists().where(LeagueEvent.league_id == league_id, LeagueEvent.event_id == Event.id)
    events = visible_events(league_id).with_only_columns(Event.id, Event.name, Event.day, Event.starts_at)
    rows = await session.execute(
        events.where(or_(Event.starts_at > now - NIGHT, played, *[followed] * unplayed))
    )
    ordered = sorted(rows, key=lambda event: (event.starts_at <= now - NIGHT, abs(event.starts_at - now)))
    return {id_: event_label(name, day) for id_, name, day, _ in ordered}


async def find_event(session: AsyncSession, league_id: int, typed: str, now: datetime) -> Event:
    return await session.get_one(Event, choose(await event_labels(session, league_id, now), typed, "card"))


async def bout_labels(session: AsyncSession, league_id: int) -> Labels:
    """Latest card first."""
    rows = await session.execute(
        select(Bout.id, Bout.first_name, Bout.second_name, Event.day)
        .join(Event)
        .join(LeagueBout)
        .where(LeagueBout.league_id == league_id)
        .order_by(Event.starts_at.desc(), Bout.position)
    )
    return {id_: f"{first[:40]} vs {second[:40]} ({day})" for id_, first, second, day in rows}


async def find_bout(session: AsyncSession, league_id: int, typed: str) -> CardBout:
    return await load_bout(session, league_id, choose(await bout_labels(session, league_id), typed, "bout"))
