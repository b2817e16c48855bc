"""Keeps each league's bouts in step with the shared card and with its rulings, and queues the posts."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, delete, exists, func, insert, literal, select, true, update
from sqlalchemy.ext.asyncio import AsyncSession
from sqlalchemy.orm import Bundle

from bot.feeds.cards import Segment
from bot.league.lifecycle.bot_picks import recount_bot_picks
from bot.league.lifecycle.changes import tell_late_pickers
from bot.league.lifecycle.layers import Layers, first_bell, league_lock, league_result
from bot.league.lifecycle.merge_manual import merge_hand_made
from bot.league.lifecycle.showing import show_fought
from bot.league.lifecycle.winners import tell_of_new_result
from bot.league.live.posts import announce_results
from bot.league.locks import is_open
from bot.league.outcomes import FOUGHT, Outcome, Result, result_columns
from bot.league.seasons import ensure_season
from bot.league.versions import count_again, set_aside_late
from db.base import UtcDateTime
from db.cards import Bout, BoutState, Event
from db.league import LeagueBout, LeagueEvent, PickVersion, Season

RESULT = (LeagueBout.outcome, LeagueBout.winner, LeagueBout.method, LeagueBout.round)
LAYERS = (LeagueEvent.first_bell, *(getattr(LeagueBout, name) for name in Layers._fields[1:]))
# By bout, layers, lock and result as stored: the league bouts that are so, and their leagues.
Alike = dict[tuple[int, Layers, datetime | None, tuple[object, ...]], dict[int, int]]


async def follow_card(
    session: AsyncSession,
    event: Event,
    now: datetime,
    league_id: int | None = None,
    *,
    after_gap: bool = False,
    by_hand: bool = False,
) -> None:
    """Bring every league, or one, up to date after any change to a card or to a ruling on it.

    Nothing else sets a league's lock or result. Standings derive from those, so this is all the scoring.
    `after_gap` says that the feed had long been silent, so that its results are not fresh.
    `by_hand` says that a commissioner's ruling is the cause, whose own log entry tells what it changed.
    """
    playing = (LeagueEvent.event_id == event.id) & (
        true() if league_id is None else LeagueEvent.league_id == league_id
    )
    await merge_hand_made(session, event, playing, now)
    await _add_and_drop_bouts(session, event, playing & ~LeagueEvent.closed, now)
    in_season = exists().where(
        Season.league_id == LeagueEvent.league_id, Season.starts <= event.day, Season.ends >= event.day
    )
    for lacking in (await session.scalars(select(LeagueEvent.league_id).where(playing, ~in_season))).all():
        await ensure_season(session, lacking, event.day)
    results = await _set_locks_and_results(session, event, playing, now, by_hand=by_hand)
    await show_fought(session, event, now)
    await announce_results(session, event, results, now, after_gap=after_gap)


async def _add_and_drop_bouts(
    session: AsyncSession, event: Event, playing: ColumnElement[bool], now: datetime
) -> None:
    """Give leagues the bouts that they lack. An unpicked bout off the main card leaves a main-card league."""
    shared = (Bout.event_id == event.id) & Bout.league_id.is_(None)
    await session.execute(
        delete(LeagueBout)
        .where(
            LeagueBout.bout_id.in_(select(Bout.id).where(shared, Bout.segment != Segment.MAIN)),
            LeagueBout.league_id.in_(select(LeagueEvent.league_id).where(playing, LeagueEvent.main_only)),
            is_open(now),
            ~exists().where(PickVersion.league_bout_id == LeagueBout.id),
        )
        .execution_options(synchronize_session=False)
    )
    lacking = (
        select(LeagueEvent.league_id, Bout.id, literal(False), literal(False))
        .join(Bout, shared)
        .where(playing, Bout.state != BoutState.OFF, ~LeagueEvent.main_only | (Bout.segment == Segment.MAIN))
        .where(~exists().where(LeagueBout.league_id == LeagueEvent.league_id, LeagueBout.bout_id == Bout.id))
    )
    await session.execute(
        insert(LeagueBout).from_select(["league_id", "bout_id", "voided", "kept_on"], lacking)
    )


async def _set_locks_and_results(
    session: AsyncSession, event: Event, playing: ColumnElement[bool], now: datetime, *, by_hand: bool
) -> dict[Bout, list[int]]:
    """Write what has changed. Gives the bouts that have just been fought, each with its leagues."""
    bouts = {bout.id: bout for bout in await session.scalars(select(Bout).filter_by(event_id=event.id))}
    bell = first_bell(bouts.values(), event.starts_at)
    late: set[tuple[int, int]] = set()
    fought: defaultdict[Bout, list[int]] = defaultdict(list)
    counted: set[tuple[int, int]] = set()
    for (bout_id, layers, old_lock, old_result), leagues in (
        await _load_alike(session, playing, bouts)
    ).items():
        result, lock = league_result(bouts[bout_id], layers), league_lock(bouts[bout_id], layers, bell, now)
        chosen = (
            update(LeagueBout).where(LeagueBout.id.in_(leagues)).execution_options(synchronize_session=False)
        )
        if lock != old_lock:
            await session.execute(chosen.values(locks_at=lock))
            if old_lock and lock > old_lock:
                counted |= await count_again(session, leagues, lock)
                await recount_bot_picks(session, leagues, lock, now)
            if lock < now:  # Even one that has moved later, since a slow clock may have set the old one.
                late |= await set_aside_late(session, leagues, lock, now)
                await recount_bot_picks(session, leagues, lock, now)
        if tuple(result_columns(result).values()) != old_result:
            await session.execute(
                chosen.values(result_columns(result) | {"result_at": _result_at(result, now)})
            )
            if result is None:  # The card has a result to wait for again.
                entries = update(LeagueEvent).where(playing, LeagueEvent.league_id.in_(leagues.values()))
                await session.execute(entries.values(closed=False))
            old_outcome, old_winner, *_ = old_result
            new_winner = result_columns(result)["winner"]
            starts_at = bouts[bout_id].starts_at
            if result and result.outcome in FOUGHT and old_outcome not in FOUGHT and lock <= starts_at:
                # A clock that was slow when the start moved saw nothing late. ESPN's time needs no clock.
                late |= await set_aside_late(session, leagues, starts_at, now)
            if result and result.outcome in FOUGHT and old_outcome is None:
                fought[bouts[bout_id]] += leagues.values()
            elif not by_hand and result and old_outcome in FOUGHT and new_winner != old_winner:
                await tell_of_new_result(session, bouts[bout_id], result, leagues.values(), now)
    if not by_hand:
        await tell_late_pickers(session, event, late, counted, now)
    return fought


def _result_at(result: Result | None, now: datetime) -> ColumnElement[datetime | None] | None:
    """A bout keeps its place in the night through a correction or a void."""
    if result is None or result.outcome is Outcome.OFF:
        return None
    return func.coalesce(
        LeagueBout.result_at, literal(now, UtcDateTime) if result.outcome in FOUGHT else None
    )


async def _load_alike(
    session: AsyncSession, playing: ColumnElement[bool], bout_ids: Collection[int]
) -> Alike:
    """Most leagues have a bout just as others do, so each different case is decided and written once."""
    rows: Iterable[Any] = await session.execute(
        select(
            LeagueBout.id,
            LeagueBout.league_id,
            LeagueBout.bout_id,
            LeagueBout.locks_at,
            Bundle("layers", *LAYERS),
            Bundle("result", *RESULT),
        )
        .join(LeagueEvent, LeagueEvent.league_id == LeagueBout.league_id)
        .where(playing, LeagueBout.bout_id.in_(bout_ids))
    )
    alike: Alike = defaultdict(dict)
    for id_, league_id, bout_id, lock, layers, result in rows:
        alike[bout_id, Layers(*layers), lock, tuple(result)][id_] = league_id
    return alike
