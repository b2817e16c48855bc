"""Every version of a pick is kept. The one that counts is the latest that isn't set aside.

An automatic fill counts only where that leaves the player with no pick of their own.
"""

from collections.abc import Collection, Mapping, Sequence
from datetime import datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import ColumnElement, Select, and_, delete, exists, func, insert, select, text, true, update
from sqlalchemy.ext.asyncio import AsyncSession

from analytics.points import Call
from db.league import Pick, PickVersion

CALL = ("side", "method", "round")
COLUMNS = ("league_bout_id", "player_id", *CALL)
ADD_VERSION = insert(PickVersion.__table__)
# Both databases take this, but SQLAlchemy would build it for each, and again for every pick.
SET_PICK = text(
    "INSERT INTO picks (league_bout_id, player_id, side, method, round, automatic) "
    "VALUES (:league_bout_id, :player_id, :side, :method, :round, false) "
    "ON CONFLICT (league_bout_id, player_id) "
    "DO UPDATE SET side = excluded.side, method = excluded.method, round = excluded.round, automatic = false"
)


class SetAside(StrEnum):
    LATE = "late"  # Made after what turned out to be the lock.
    WITHDRAWN = "withdrawn"  # A commissioner entered it, and undid that.
    DOUBLED = "doubled"  # A spreadsheet's player made it, and was linked to a member who has their own.


async def add_versions(
    session: AsyncSession,
    player_id: int,
    calls: Mapping[int, Call],
    now: datetime,
    *,
    after_lock: bool = False,
) -> list[int]:
    """Write a player's picks, by league bout, with no check of the lock. Gives the versions' ids."""
    rows = [_row(league_bout_id, player_id, call) for league_bout_id, call in calls.items()]
    await session.execute(SET_PICK, rows)
    versions = [row | {"made_at": now, "after_lock": after_lock} for row in rows]
    return list(await session.scalars(ADD_VERSION.returning(PickVersion.id), versions))


async def add_open_versions(
    session: AsyncSession, picks: Sequence[tuple[int, int, Call | None, datetime]]
) -> None:
    """Write picks that were made in time, in order. Each is a league bout, a player, a call and its time.

    No call withdraws the pick. That is a version too, so that a late one is set aside as a late pick is.
    """
    rows = [
        _row(bout_id, player_id, call or Call(0)) | {"made_at": at, "withdrawal": call is None}
        for bout_id, player_id, call, at in picks
    ]
    await session.execute(SET_PICK, rows)
    await session.execute(ADD_VERSION, rows)
    if withdrawn := {bout_id for bout_id, _, call, _ in picks if call is None}:
        await recount_picks(session, withdrawn)


async def add_fills(session: AsyncSession, fills: Sequence[tuple[int, int, int]], now: datetime) -> None:
    """Write automatic fills. Each is a league bout, a player and a side."""
    marks = {"made_at": now, "after_lock": True, "automatic": True}
    rows = [_row(bout_id, player_id, Call(side)) | marks for bout_id, player_id, side in fills]
    await session.execute(ADD_VERSION, rows)
    await recount_picks(session, {bout_id for bout_id, _, _ in fills})


def _row(league_bout_id: int, player_id: int, call: Call) -> dict[str, Any]:
    return dict(zip(COLUMNS, (league_bout_id, player_id, call.side, call.method, call.round), strict=True))


async def recount_picks(
    session: AsyncSession,
    league_bout_ids: Collection[int] | Select[int] | None = None,
    player_ids: Collection[int] | None = None,
) -> None:
    """Work out again which picks count, on these bouts or for these players, after their versions changed."""

    def chosen(table: type[Pick | PickVersion]) -> ColumnElement[bool]:
        return and_(
            true() if league_bout_ids is None else table.league_bout_id.in_(league_bout_ids),
            true() if player_ids is None else table.player_id.in_(player_ids),
        )

    latest = (
        select(func.max(PickVersion.id))
        .where(chosen(PickVersion), PickVersion.set_aside.is_(None))
        .group_by(PickVersion.league_bout_id, PickVersion.player_id, PickVersion.automatic)
    )
    columns = [*COLUMNS, "automatic"]
    counting = select(*(PickVersion.__table__.c[name] for name in columns))
    counting = counting.where(PickVersion.id.in_(latest), ~PickVersion.withdrawal)
    has_own = exists().where(
        Pick.league_bout_id == PickVersion.league_bout_id, Pick.player_id == PickVersion.player_id
    )
    await session.execute(delete(Pick).where(chosen(Pick)).execution_options(synchronize_session=False))
    for which in (~PickVersion.automatic, PickVersion.automatic & ~has_own):
        await session.execute(insert(Pick).from_select(columns, counting.where(which)))


async def set_aside_late(
    session: AsyncSession, league_bout_ids: Collection[int], lock: datetime, now: datetime
) -> set[tuple[int, int]]:
    """Set aside what was picked since a lock that has moved into the past. Gives the bouts and players.

    A version dated after `now` shows that the clock is wrong, so it stays.
    """
    late = PickVersion.set_aside.is_(None) & ~PickVersion.after_lock & PickVersion.made_at.between(lock, now)
    return await _mark(session, league_bout_ids, late, SetAside.LATE)


async def count_again(
    session: AsyncSession, league_bout_ids: Collection[int], lock: datetime
) -> set[tuple[int, int]]:
    """The reverse of `set_aside_late`, for a lock that has moved later again."""
    in_time = (PickVersion.set_aside == SetAside.LATE) & (PickVersion.made_at < lock)
    return await _mark(session, league_bout_ids, in_time, None)


async def _mark(
    session: AsyncSession, league_bout_ids: Collection[int], which: ColumnElement[bool], why: SetAside | None
) -> set[tuple[int, int]]:
    marked = await session.execute(
        update(PickVersion)
        .where(PickVersion.league_bout_id.in_(league_bout_ids), which)
        .values(set_aside=why)
        .returning(PickVersion.league_bout_id, PickVersion.player_id)
        .execution_options(synchronize_session=False)
    )
    if changed := {(league_bout_id, player_id) for league_bout_id, player_id in marked}:
        await recount_picks(session, {league_bout_id for league_bout_id, _ in changed})
    return changed
