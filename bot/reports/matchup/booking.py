"""What a league and its cards add to a forecast."""

from dataclasses import replace
from datetime import datetime
from typing import Any

from sqlalchemy import bindparam, desc, exists, func, select
from sqlalchemy.ext.asyncio import AsyncSession

from analytics.names.roster import NEWCOMER
from bot.common.clock import fight_day
from bot.league.booked import pair_of
from bot.league.cards import FIGHT_WEEK, NIGHT, best_pick_is_secret
from bot.league.careers import read_builds
from bot.league.locks import is_open
from bot.league.seasons import rules_on
from bot.reports.matchup.report import Booking, Matchup
from db.cards import Bout, BoutState, Event
from db.league import League, LeagueBout, LeagueEvent

BOOKED = select(
    *(Bout.id, Bout.event_id, Bout.first_id, Bout.second_id, Bout.first_name, Bout.second_name),
    *(Bout.rounds, Bout.division, Bout.market_first, Bout.method_prices, Bout.builds, Event.day),
).join(Event)
THE_PAIR = [bindparam(name, type_=Bout.first_id.type) for name in ("first", "second")]
IS_THE_PAIR = [func.coalesce(id_, NEWCOMER).in_(THE_PAIR) for id_ in (Bout.first_id, Bout.second_id)]
SECRET_PAIRING = BOOKED.where(*IS_THE_PAIR, best_pick_is_secret())  # Also a league's hand-made bout.


def _pairing_query() -> Any:
    """Two fighters' coming bouts, any that a league has open first, and whether it hides the best pick."""
    league = bindparam("league", type_=League.id.type)
    now: Any = bindparam("now")
    here = exists().where(LeagueBout.league_id == league, LeagueBout.bout_id == Bout.id)
    hidden = exists().where(League.id == league, League.hide_best_pick) & ~here.where(~is_open(now))
    played = exists().where(
        LeagueEvent.league_id == league, LeagueEvent.event_id == Event.id, ~LeagueEvent.skipped
    )
    takes_picks = here.where(is_open(now)) & played
    underdog = select(LeagueBout.underdog).where(
        LeagueBout.league_id == league, LeagueBout.bout_id == Bout.id
    )
    return (
        BOOKED.add_columns(
            hidden.label("hidden"), takes_picks.label("open"), underdog.scalar_subquery().label("underdog")
        )
        .where(
            *IS_THE_PAIR,
            # A commissioner can keep open a bout that the feeds have called off, or whose date has passed.
            ((Event.starts_at > bindparam("since")) & (Bout.state != BoutState.OFF)) | takes_picks,
            *(owner.is_(None) | (owner == league) for owner in (Event.league_id, Bout.league_id)),
        )
        .order_by(desc("open"), Event.starts_at)
    )


PAIRING = _pairing_query()  # Made once: that takes longer than running it.


async def booking_for(
    session: AsyncSession, league_id: int | None, first_id: str, second_id: str, now: datetime
) -> Booking:
    """The rules, length and odds of a pairing, as `current` describes."""
    first, second = (NEWCOMER if id_.startswith(NEWCOMER) else id_ for id_ in (first_id, second_id))
    asked = {"league": league_id, "first": first, "second": second, "now": now, "since": now - NIGHT}
    bouts = await session.execute(PAIRING, asked)
    booking, underdog = Booking(), None
    if bout := next((each for each in bouts if {*pair_of(each)} == {first_id, second_id}), None):
        open_bout = (bout.event_id, bout.id) if bout.open else None
        booking = replace(_booking(bout, first_id), pick_hidden=bout.hidden, open_bout=open_bout)
        if bout.underdog is not None:
            underdog = int(pair_of(bout)[bout.underdog] == second_id)
    league = None if league_id is None else await session.get(League, league_id)
    if league_id is not None and league is None:
        secret = await session.execute(SECRET_PAIRING, {"first": first, "second": second})
        booking = replace(
            booking, pick_hidden=any({*pair_of(each)} == {first_id, second_id} for each in secret)
        )
    if league is None:
        return booking
    rules = await rules_on(session, league.id, booking.day or fight_day(now))
    return replace(
        booking,
        rules=rules.with_underdog(underdog),
        forecast_hidden=booking.pick_hidden and league.hide_forecasts,
    )


async def booked_matchups(session: AsyncSession, now: datetime) -> list[Matchup]:
    """This week's bouts either way round, as the leagues with the standard points would ask for them."""
    hiding = (await session.scalars(select(League.hide_best_pick).distinct())).all() or [False]
    bouts = await session.execute(
        BOOKED.where(
            Bout.result.is_(None),
            Bout.league_id.is_(None),
            Bout.first_id != Bout.second_id,
            Event.starts_at.between(now - NIGHT, now + FIGHT_WEEK),
        )
    )
    return [
        Matchup(first_id, second_id, booking=replace(_booking(bout, first_id), pick_hidden=hidden))
        for bout in bouts
        for first_id, second_id in ((bout.first_id, bout.second_id), (bout.second_id, bout.first_id))
        for hidden in hiding
    ]


def _booking(bout: Any, first_id: str) -> Booking:
    """A row of BOOKED, from the side of `first_id`."""
    booking = Booking(
        rounds=bout.rounds,
        day=bout.day,
        division=bout.division or None,
        market=bout.market_first,
        method_prices=tuple(bout.method_prices) if bout.method_prices else None,
        builds=read_builds(bout.builds),
    )
    return booking if pair_of(bout)[0] == first_id else booking.swapped()
