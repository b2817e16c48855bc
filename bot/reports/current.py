"""Brings a look-up up to date with the cards, before it is answered or sought in the cache."""

from dataclasses import replace
from datetime import datetime

from sqlalchemy.ext.asyncio import AsyncSession

from bot.reports.base import Lookup
from bot.reports.matchup.booking import booked_matchups, booking_for
from bot.reports.matchup.report import Matchup
from bot.reports.parts.belts import NeedsBookings
from bot.reports.parts.updates import NeedsUpdates
from bot.reports.parts.updates_query import load_updates
from bot.reports.rankings.bookings import load_bookings, load_title_bouts
from bot.reports.xr.fight import XrFight
from bot.reports.xr.picks import picks_on

NO_SERVER = 0


async def current(session: AsyncSession, lookup: Lookup, league_id: int | None, now: datetime) -> Lookup:
    """The look-up as a server sees it now. It is asked afresh for each page: odds move, and bouts end.

    `league_id` is NO_SERVER for a direct message, and None for the host, from whom nothing is hidden.
    """
    if isinstance(lookup, Matchup):
        booking = await booking_for(session, league_id, lookup.first_id, lookup.second_id, now)
        lookup = replace(lookup, booking=booking)
    if isinstance(lookup, NeedsBookings) and lookup.shows_places:
        lookup = lookup.with_bookings(await load_bookings(session, league_id, now))
    elif isinstance(lookup, NeedsBookings):
        lookup = lookup.with_bookings(await load_title_bouts(session, now))
    if isinstance(lookup, XrFight) and league_id:
        lookup = replace(lookup, picks=await picks_on(session, league_id, lookup.fight_id))
    return await _with_updates(session, lookup, league_id, now)


async def this_weeks_matchups(session: AsyncSession, now: datetime) -> list[Lookup]:
    """As members will ask for them, so that they can be drawn ahead."""
    title_bouts = await load_title_bouts(session, now)
    matchups = [each.with_bookings(title_bouts) for each in await booked_matchups(session, now)]
    return [await _with_updates(session, each, None, now) for each in matchups]


async def _with_updates(
    session: AsyncSession, lookup: Lookup, league_id: int | None, now: datetime
) -> Lookup:
    if isinstance(lookup, NeedsUpdates) and lookup.fighters_to_update:
        return lookup.with_updates(await load_updates(session, league_id, lookup.fighters_to_update, now))
    return lookup
