"""Tells players of a change to a card that bears on their picks."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping
from datetime import datetime
from enum import StrEnum

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from bot.common.text import counted
from bot.league import outbox
from bot.league.audit_log import THE_BOT, Act, record
from bot.league.cards import NIGHT
from bot.league.outbox import PostKind
from db.cards import Bout, Event
from db.league import LeagueBout, LeagueEvent, Pick


class Change(StrEnum):
    # Of a bout.
    OFF = "off"
    BACK = "back"
    MOVED = "moved"
    SHORTENED = "shortened"
    # Of either.
    REOPENED = "reopened"  # The feed had it under way, and took that back.
    # Of a card.
    POSTPONED = "postponed"
    EARLY = "early"


async def tell_pickers(
    session: AsyncSession, event: Event, change: Change, now: datetime, bout_id: int | None
) -> None:
    """Queue a notice for all who picked this bout or, with None, any bout of the card.

    It names them all, since naming only those whose pick is affected would give that pick away.
    """
    pickers = (
        select(LeagueBout.league_id, Pick.player_id)
        .join(Pick)
        .join(Bout)
        .where(Bout.id == bout_id if bout_id else Bout.event_id == event.id)
        .where(~LeagueBout.voided, LeagueBout.ruled_result.is_(None), ~Pick.automatic)
    )
    await _queue(
        session,
        event,
        change,
        bout_id,
        _by_league(await session.execute(pickers.distinct())),
        now,
        event.starts_at + NIGHT,
    )


async def tell_of_early_start(session: AsyncSession, event: Event, now: datetime) -> None:
    """Queue the notice for every league's commissioner. `tell_late_pickers` adds the players to it."""
    leagues = await session.scalars(select(LeagueEvent.league_id).filter_by(event_id=event.id))
    await _queue(session, event, Change.EARLY, None, {league_id: [] for league_id in leagues}, now, None)


async def tell_late_pickers(
    session: AsyncSession,
    event: Event,
    late: Collection[tuple[int, int]],
    in_time: Collection[tuple[int, int]],
    now: datetime,
) -> None:
    """Log the picks, as league bouts and players, that a moved lock has set aside or made count again.

    The log entry also ends any tally that counted them.
    """
    for picks, action in (
        (late, "Set aside {} made after the true lock of {}"),
        (in_time, "Counted {} again on {}, whose lock was later after all"),
    ):
        if not picks:
            continue
        owners = select(LeagueBout.id, LeagueBout.league_id).where(
            LeagueBout.id.in_({id_ for id_, _ in picks})
        )
        league_of = dict((await session.execute(owners)).all())
        players = [(league_of[league_bout_id], player_id) for league_bout_id, player_id in picks]
        for league_id, theirs in _by_league(players).items():
            done = action.format(counted(len(theirs), "pick"), event.name)
            await record(session, Act(league_id, THE_BOT, "", now), done, announce=picks is in_time)
        if picks is late:
            await _queue(session, event, Change.EARLY, None, _by_league(set(players)), now, None)


def _by_league(players: Iterable[Iterable[int]]) -> dict[int, list[int]]:
    by_league = defaultdict(list)
    for league_id, player_id in players:
        by_league[league_id].append(player_id)
    return by_league


async def _queue(
    session: AsyncSession,
    event: Event,
    change: Change,
    bout_id: int | None,
    players: Mapping[int, list[int]],
    now: datetime,
    stale_at: datetime | None,
) -> None:
    for league_id, player_ids in players.items():
        for number, group in enumerate(outbox.mention_groups(sorted(player_ids)) or [[]]):
            await outbox.queue(
                session,
                [league_id],
                PostKind.CHANGE,
                f"{event.id}:{bout_id}:{change}:{number}",
                now,
                anew=change is not Change.EARLY,  # That one is told once, with all whom it affects.
                stale_at=stale_at,
                event_id=event.id,
                bout_id=bout_id,
                change=change,
                players=group,
            )
