"""Reads some fighters' `Updates` from the bouts that they have had on ESPN's cards."""

from collections.abc import Collection, Mapping
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import bindparam, or_, select
from sqlalchemy.ext.asyncio import AsyncSession

from analytics.names.roster import NEWCOMER
from analytics.xr.live import Totals
from bot.league.booked import pair_of
from bot.league.careers import read_builds, read_career
from bot.league.live.forecasts import forecast_from_text
from bot.league.live.rounds import judges_cards, load_totals
from bot.league.outcomes import Outcome, Result, Source
from bot.reports.parts.updates import NEW_BOUT, FighterUpdate, NewBout, Updates
from db.cards import AthleteCareer, Bout, BoutState, Event
from db.league import League, LeagueBout

STATISTICS_LAG = timedelta(days=14)  # The mirror can have a result before its rounds.


def _bouts_query(*, newcomers: bool) -> Any:
    """Some fighters' bouts, latest first, with both careers and what one league makes of each."""
    league = bindparam("league", type_=League.id.type)
    ids = bindparam("ids", type_=Bout.first_id.type, expanding=True)
    sides = Bout.first_id, Bout.second_id
    unlinked = [side.is_(None) & Bout.fight_id.is_(None) for side in sides if newcomers]
    ruling = (
        select(LeagueBout.ruled_result)
        .filter_by(league_id=league, bout_id=Bout.id)
        .where(LeagueBout.ruled_result != Outcome.OFF)  # An imported sheet can say so, and it is no result.
    )
    forecast = (
        select(LeagueBout.bot_forecast)
        .where(LeagueBout.bout_id == Bout.id, LeagueBout.league_id == league, Bout.began_at.is_not(None))
        .scalar_subquery()
    )
    facts = [
        select(AthleteCareer.facts).filter_by(espn_id=espn_id).scalar_subquery().label(name)
        for name, espn_id in (("first_career", Bout.first_espn_id), ("second_career", Bout.second_espn_id))
    ]
    return (
        select(Bout.id, *sides, Bout.first_name, Bout.second_name, Bout.builds, *facts)
        .add_columns(Bout.fight_id, Bout.state, Bout.period, Bout.result, Bout.heard, Bout.final_totals)
        .add_columns(Bout.detail, Bout.end_seconds, Bout.judges, Event.name, Event.day, Event.starts_at)
        .add_columns(ruling.scalar_subquery().label("ruled_result"), forecast.label("forecast"))
        .join_from(Bout, Event)
        .where(or_(*(side.in_(ids) for side in sides), *unlinked), Bout.espn_id.is_not(None))
        .order_by(Event.starts_at.desc(), Bout.id.desc())
    )


BOUTS = {newcomers: _bouts_query(newcomers=newcomers) for newcomers in (False, True)}


async def load_updates(
    session: AsyncSession, league_id: int | None, fighter_ids: Collection[str], now: datetime
) -> Updates:
    """As a server sees them, or anyone outside one."""
    query = BOUTS[any(id_.startswith(NEWCOMER) for id_ in fighter_ids)]
    athletes: dict[str, FighterUpdate] = {}
    new = []
    for row in await session.execute(query, {"league": league_id, "ids": list(fighter_ids)}):
        sides = {id_: side for side, id_ in enumerate(pair_of(row)) if id_ in fighter_ids}
        for id_, side in sides.items():
            if id_ not in athletes:
                facts = (row.first_career, row.second_career)[side]
                athletes[id_] = FighterUpdate(
                    id_, read_builds(row.builds)[side], facts and read_career(facts)
                )
        if sides and _has_begun(row) and (row.fight_id is None or row.starts_at > now - STATISTICS_LAG):
            new.append(row)
    totals = await load_totals(session, [row.id for row in new]) if new else {}
    return Updates(
        tuple(athletes[id_] for id_ in sorted(athletes)),
        tuple(_new_bout(row, totals[row.id]) for row in reversed(new)),
    )


def _has_begun(row: Any) -> bool:
    """ESPN has a bout live while it is only next up."""
    fighting = row.state == BoutState.LIVE and row.period
    return bool(fighting or row.state in (BoutState.OVER, BoutState.SETTLED) or row.ruled_result)


def _new_bout(row: Any, totals: Mapping[int, Totals]) -> NewBout:
    """A commissioner's result beats ESPN's latest word, which beats the one that was scored."""
    code = row.ruled_result or row.heard.get(Source.ESPN) or row.result
    described = code == row.result  # The details are of the result that was scored.
    return NewBout(
        id=f"{NEW_BOUT}{row.id}",
        fighter_ids=pair_of(row),
        event=row.name,
        day=row.day,
        period=row.period,
        under_way=code is None and row.state == BoutState.LIVE,
        result=Result.from_code(code) if code else None,
        detail=row.detail if described else "",
        end_seconds=row.end_seconds if described else None,
        judges=tuple(judges_cards(row)) if described else (),
        totals=totals,
        final_totals=row.final_totals,
        forecast=forecast_from_text(row.forecast) if row.forecast else None,
    )
