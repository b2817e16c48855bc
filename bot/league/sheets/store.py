"""Writes a confirmed plan to the league."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import asdict
from datetime import UTC, datetime, time

from sqlalchemy import delete, insert
from sqlalchemy.ext.asyncio import AsyncSession

from bot.charts.figures import counted
from bot.errors import CagesideError
from bot.feeds.cards import Segment
from bot.feeds.espn import EASTERN
from bot.league import log
from bot.league.leagues import ensure_league
from bot.league.log import Act
from bot.league.outcomes import result_columns
from bot.league.results import Source
from bot.league.sheets.matching import Target
from bot.league.sheets.plan import Entrant, Plan, ReadPick, ReadPoints
from bot.league.sheets.preview import additions, is_late, late_pick
from bot.league.sheets.state import OBJECTS_AT_A_TIME, ROWS_AT_A_TIME, Night, load_state
from bot.league.sheets.undo import Imported, cover_cards
from db.cards import Bout, Event
from db.league import Adjustment, LeagueBout, LeagueEvent, Pick, Player, Season, SheetImport

MAIN_CARD_BOUTS = 5  # History has no segments, and an imported card needs them only for its headings.
LATE_PICKS_PER_ENTRY = 3
LEAGUE_CHANGED = "The league has changed since that preview, so nothing was written. Import it again."

Row = Player | Event | Bout | LeagueBout | Season
Made = defaultdict[str, list[int]]  # The ids of new rows, by table.


async def apply(session: AsyncSession, plan: Plan, act: Act, file_name: str) -> Imported:
    """Write exactly what was previewed, or nothing."""
    if await load_state(session, act.league_id, act.now) != plan.state:
        raise CagesideError(LEAGUE_CHANGED)
    await ensure_league(session, act.league_id)
    picks, adjustments = plan.new_picks, plan.new_adjustments
    earned: defaultdict[Entrant, tuple[list[ReadPick], list[ReadPoints]]] = defaultdict(lambda: ([], []))
    for pick in picks:
        earned[pick.entrant][0].append(pick)
    for adjustment in adjustments:
        earned[adjustment.entrant][1].append(adjustment)

    made: Made = defaultdict(list)
    players = {entrant: await _player(session, act.league_id, entrant, made) for entrant in earned}
    play_ids = await _add_bouts(session, act, list(dict.fromkeys(pick.target for pick in picks)), made)
    await _add_seasons(session, act, plan, made)
    record = SheetImport(league_id=act.league_id, at=act.now, file_name=file_name[:100], made=dict(made))
    session.add(record)
    await session.flush()

    for start in range(0, len(picks), ROWS_AT_A_TIME):
        rows = [
            {
                "league_bout_id": play_ids[pick.target],
                "player_id": players[pick.entrant].id,
                "side": pick.call.side,
                "method": pick.call.method,
                "round": pick.call.round,
                "made_at": act.now,
                "import_id": record.id,
            }
            for pick in picks[start : start + ROWS_AT_A_TIME]
        ]
        await (await session.connection()).execute(insert(Pick), rows)
    session.add_all(
        Adjustment(player_id=players[one.entrant].id, import_id=record.id, **asdict(one.points))
        for one in adjustments
    )
    for entrant, gains in earned.items():
        await _log_gains(session, act, players[entrant], *gains)
    imported = Imported(record.id, record.file_name, act.now, len(picks), len(adjustments))
    late = sum(map(is_late, picks))
    warning = f", with {counted(late, 'pick')} on cards that the league had already played" if late else ""
    await log.record(session, act, f"Imported {imported}{warning}")
    return imported


async def _player(session: AsyncSession, league_id: int, entrant: Entrant, made: Made) -> Player:
    if entrant.id is not None:
        return await session.get_one(Player, entrant.id)
    player = Player(league_id=league_id, name=entrant.name, sheet_name=entrant.name)
    await _save(session, [player], made)
    return player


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


async def _log_gains(
    session: AsyncSession, act: Act, player: Player, picks: list[ReadPick], adjustments: list[ReadPoints]
) -> None:
    """Every player can read what each gained, and each pick that was added to a card already played."""
    points = sum(pick.points for pick in picks) + sum(one.points.points for one in adjustments)
    actions = [f"Imported {additions(len(picks), len(adjustments))}, worth {counted(points, 'point')}"]
    late = [late_pick(pick) for pick in picks if is_late(pick)]
    for start in range(0, len(late), LATE_PICKS_PER_ENTRY):
        actions.append(f"Imported after the lock: {'; '.join(late[start : start + LATE_PICKS_PER_ENTRY])}")
    for action in actions:
        await log.record(session, act, action, player, announce=False)
