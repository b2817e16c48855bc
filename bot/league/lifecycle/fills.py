"""Automatic fills: the favourites, winner only, for a player who misses a card altogether.

A card is filled once all its picks are shown. Until then the player can still pick, and no fill can tell
anyone about a secret pick. Each favourite is the one that the bot had at that bout's lock.
"""

from datetime import datetime, timedelta

from sqlalchemy import Select, delete, exists, func, select
from sqlalchemy.ext.asyncio import AsyncSession

from bot.league.cards import in_play, load_card
from bot.league.locks import is_shown
from bot.league.outcomes import Outcome, favourite
from bot.league.versions import add_fills, recount_picks
from db.cards import Bout, Event
from db.league import LeagueBout, LeagueEvent, Pick, PickVersion, Player, Season

RECENTLY = timedelta(days=120)  # Someone who hasn't picked a card for this long has left, and not missed one.


async def fill_missed_cards(session: AsyncSession, now: datetime) -> None:
    await _take_back_reopened(session)
    in_season = (Season.league_id == LeagueEvent.league_id) & Event.day.between(Season.starts, Season.ends)
    locking = (
        in_play()
        .join(Season, in_season)
        .with_only_columns(Season.id, Event.id)
        .where(Season.fills > 0, ~LeagueEvent.closed, is_shown())
    )
    for season_id, event_id in (await session.execute(locking.distinct())).all():
        await _fill_card(session, await session.get_one(Season, season_id), event_id, now)


async def _take_back_reopened(session: AsyncSession) -> None:
    """A bout that is open again, as after a postponement, has not been missed."""
    secret = select(LeagueBout.id).where(LeagueBout.shown_at.is_(None))
    fills = delete(PickVersion).where(PickVersion.automatic, PickVersion.league_bout_id.in_(secret))
    removed = fills.returning(PickVersion.league_bout_id).execution_options(synchronize_session=False)
    if reopened := set(await session.scalars(removed)):
        await recount_picks(session, reopened)


async def _fill_card(session: AsyncSession, season: Season, event_id: int, now: datetime) -> None:
    card = await load_card(session, season.league_id, event_id)
    if card.secret_bouts:
        return
    favourites = {  # By league bout. An even one goes to the fighter who is named first.
        entry.league_bout.id: favourite(entry.league_bout.bot_chance) or 0
        for entry in card.booked
        if entry.league_bout.bot_chance is not None
    }
    on_card = Pick.league_bout_id.in_([entry.league_bout.id for entry in card.booked])
    has_picked = exists().where(Pick.player_id == Player.id, on_card, ~Pick.automatic)
    day = card.event.day
    lately = _cards_picked().where(~Pick.automatic, is_shown(), Event.day >= day - RECENTLY, Event.day <= day)
    fills_used = (
        _cards_picked()
        .with_only_columns(func.count(Event.id.distinct()))
        .where(Pick.automatic, Event.id != event_id, Event.day.between(season.starts, season.ends))
    )
    missed = await session.scalars(
        select(Player.id)
        .where(Player.league_id == season.league_id, Player.user_id.is_not(None))
        .where(~has_picked, lately.exists(), fills_used.scalar_subquery() < season.fills)
    )
    filled = set(await session.execute(select(Pick.league_bout_id, Pick.player_id).where(on_card)))
    fills = [
        (bout_id, player_id, side)
        for player_id in missed
        for bout_id, side in favourites.items()
        if (bout_id, player_id) not in filled
    ]
    if fills:
        await add_fills(session, fills, now)


def _cards_picked() -> Select[int]:
    """The card of each pick of the enclosing query's player, but for bouts that were called off."""
    picks = in_play().join(Pick, Pick.league_bout_id == LeagueBout.id).with_only_columns(Bout.event_id)
    is_on = LeagueBout.outcome.is_distinct_from(Outcome.OFF)
    return picks.where(Pick.player_id == Player.id, is_on).correlate(Player)
