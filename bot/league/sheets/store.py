"""Writes a confirmed plan to the league."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import asdict
from datetime import UTC, datetime, time
from itertools import islice
from operator import itemgetter

from sqlalchemy import delete, insert
from sqlalchemy.ext.asyncio import AsyncSession

from bot.errors import CagesideError
from bot.feeds.cards import Segment
from bot.feeds.espn import EASTERN
from bot.league import log
from bot.league.leagues import ensure_league
from bot.league.log import Act
from bot.league.outcomes import result_columns
from bot.league.results import Source
from bot.league.seasons import cover_cards
from bot.league.sheets.gains import Gains
from bot.league.sheets.matching import Target
from bot.league.sheets.plan import Entrant, Plan
from bot.league.sheets.state import OBJECTS_AT_A_TIME, ROWS_AT_A_TIME, Night, load_state
from bot.league.sheets.undo import Imported
from db.base import Base
from db.cards import Bout, Event
from db.league import Adjustment, LeagueBout, LeagueEvent, LogEntry, Pick, Player, Season, SheetImport

MAIN_CARD_BOUTS = 5  # History has no segments, and an imported card needs them only for its headings.
LEAGUE_CHANGED = "The league has changed since that preview, so nothing was written. Import it again."

Row = Player | Event | Bout | LeagueBout | Season
Made = defaultdict[str, list[int]]  # The ids of new rows, by table.


async def apply(session: AsyncSession, plan: Plan, gains: Gains, act: Act, file_name: str) -> Imported:
    """Write exactly what was previewed, or nothing."""
    if await load_state(session, act.league_id, act.now) != plan.state:
        raise CagesideError(LEAGUE_CHANGED)
    await ensure_league(session, act.league_id)
    made: Made = defaultdict(list)
    player_ids = await _add_players(session, act, list(gains.actions), made)
    play_ids = await _add_bouts(session, act, gains.targets, made)
    await _add_seasons(session, act, plan, made)
    record = SheetImport(league_id=act.league_id, at=act.now, file_name=file_name[:100], made=dict(made))
    session.add(record)
    await session.flush()

    await _insert(
        session,
        Pick,
        ("league_bout_id", "player_id", "side", "method", "round"),
        (
            (play_ids[one.target], player_ids[one.entrant], one.call.side, one.call.method, one.call.round)
            for one in gains.picks
        ),
        made_at=act.now,
        import_id=record.id,
    )
    session.add_all(
        Adjustment(player_id=player_ids[one.entrant], import_id=record.id, **asdict(one.points))
        for one in gains.adjustments
    )
    await _insert(
        session,
        LogEntry,
        ("player_id", "action"),
        ((player_ids[entrant], action) for entrant, actions in gains.actions.items() for action in actions),
        league_id=act.league_id,
        at=act.now,
        user_id=act.user_id,
        reason=act.reason,
    )
    imported = Imported(record.id, record.file_name, act.now, len(gains.picks), len(gains.adjustments))
    await log.record(session, act, f"Imported {imported}{gains.warning}")
    return imported


async def _add_players(
    session: AsyncSession, act: Act, entrants: list[Entrant], made: Made
) -> dict[Entrant, int]:
    new = {
        entrant: Player(league_id=act.league_id, name=entrant.name, sheet_name=entrant.name)
        for entrant in entrants
        if entrant.id is None
    }
    await _save(session, list(new.values()), made)
    return {entrant: entrant.id or new[entrant].id for entrant in entrants}


async def _add_bouts(session: AsyncSession, act: Act, targets: list[Target], made: Made) -> dict[Target, int]:
    """Each target's LeagueBout id. Cards and bouts that the league lacks are made for it alone."""
    new = [target for target in targets if target.fixture.play_id is None]
    nights = dict.fromkeys(target.fixture.night for target in new if target.fixture.night.event_id is None)
    events = {
        night: Event(league_id=act.league_id, name=night.name, day=night.day, starts_at=_start(night, act))
        for night in nights
    }
    await _save(session, list(events.values()), made)
    session.add_all(
        LeagueEvent(league_id=act.league_id, event_id=event.id, closed=True) for event in events.values()
    )
    bouts = [
        _bout(target, target.fixture.night.event_id or events[target.fixture.night].id, act) for target in new
    ]
    await _save(session, bouts, made)
    plays = {
        target: LeagueBout(
            league_id=act.league_id,
            bout_id=bout.id,
            locks_at=bout.starts_at,
            revealed=True,
            result_by_hand=target.result != target.fixture.result,
            **result_columns(target.result),
        )
        for target, bout in zip(new, bouts, strict=True)
    }
    await _save(session, list(plays.values()), made)
    return {target: target.fixture.play_id or plays[target].id for target in targets}


def _bout(target: Target, event_id: int, act: Act) -> Bout:
    fixture, official = target.fixture, target.fixture.result
    return Bout(
        event_id=event_id,
        league_id=act.league_id,
        fight_id=fixture.fight_id,
        first_name=fixture.names[0],
        second_name=fixture.names[1],
        first_id=fixture.fighter_ids[0],
        second_id=fixture.fighter_ids[1],
        division=fixture.division,
        title=fixture.title,
        rounds=target.rounds,
        segment=Segment.MAIN if fixture.position <= MAIN_CARD_BOUTS else Segment.PRELIMS,
        position=fixture.position,
        starts_at=_start(fixture.night, act),
        started=True,
        source=official and Source.MIRROR,
        heard={Source.MIRROR: official.code} if official else {},
        **result_columns(official),
    )


def _start(night: Night, act: Act) -> datetime:
    """History has no times, so a card is put at noon on its day."""
    return min(datetime.combine(night.day, time(12), EASTERN).astimezone(UTC), act.now)


async def _add_seasons(session: AsyncSession, act: Act, plan: Plan, made: Made) -> None:
    replaced = [term.name for term in plan.state.terms if term not in plan.calendar.terms]
    await session.execute(delete(Season).where(Season.league_id == act.league_id, Season.name.in_(replaced)))
    seasons = [term.row(act.league_id) for term in plan.calendar.terms if term not in plan.state.terms]
    await _save(session, seasons, made)
    await cover_cards(session, act.league_id)


async def _save(session: AsyncSession, rows: Sequence[Row], made: Made) -> None:
    for start in range(0, len(rows), OBJECTS_AT_A_TIME):
        session.add_all(rows[start : start + OBJECTS_AT_A_TIME])
        await session.flush()
    for row in rows:
        made[row.__tablename__].append(row.id)


async def _insert(
    session: AsyncSession,
    model: type[Base],
    names: Sequence[str],
    rows: Iterator[tuple[int | str | None, ...]],
    **shared: object,
) -> None:
    """Rows go straight to the driver, as SQLAlchemy's work on each would prolong the write."""
    connection, table = await session.connection(), model.__table__
    dialect = connection.dialect
    statement = insert(model).inline().compile(dialect=dialect, column_keys=[*names, *shared])
    in_order = itemgetter(*map([*names, *shared].index, statement.positiontup or ()))
    converters = (table.c[name].type.dialect_impl(dialect).bind_processor(dialect) for name in shared)
    tail = tuple(
        convert(value) if convert else value
        for convert, value in zip(converters, shared.values(), strict=True)
    )
    while batch := [in_order(row + tail) for row in islice(rows, ROWS_AT_A_TIME)]:
        await connection.exec_driver_sql(statement.string, batch)
