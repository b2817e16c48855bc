"""All that matters about a league at one moment, as plain values, so that two moments can be compared."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any, NamedTuple

from pydantic import BaseModel, field_validator
from sqlalchemy import case, select
from sqlalchemy.ext.asyncio import AsyncSession

from analytics.points import Rules
from bot.league.locks import is_before_lock, is_closed_by_a_doubt, is_shown
from bot.league.outcomes import Result, result_of
from bot.league.seasons import seasons_of
from bot.league.settings import SETTINGS, Setting
from bot.league.standings.pick_codes import picks_as_text
from bot.league.standings.scoresheet import load_scoresheet
from bot.league.standings.table import table_of
from bot.league.wording import Names
from db.cards import Bout, Event
from db.league import League, LeagueBout, LeagueEvent, PickVersion, Player, Season, SheetImport

# By bout and player: the id of each version of the pick, and why it is set aside.
Versions = dict[tuple[int, int], set[tuple[int, str | None]]]


class StoredSeason(BaseModel, from_attributes=True):
    name: str
    starts: date
    ends: date
    points: dict[str, int]
    format: str
    fills: int = 0

    @field_validator("points")
    @classmethod
    def _with_defaults(cls, points: dict[str, int]) -> dict[str, int]:
        """A season that was stored before some part of the points existed has that part's default."""
        return Rules(**points).by_part()


class ComparedCard(NamedTuple):
    name: str
    starts_at: datetime
    skipped: bool


class ComparedBout(NamedTuple):
    event_id: int
    names: Names
    rounds: int
    segment: str
    result: Result | None
    lock_ahead: datetime | None  # None once it has locked for good.
    shown: bool
    picks: str  # Those that count. See `picks_as_text`.


@dataclass(frozen=True)
class ComparedLeague:
    settings: dict[Setting, Any]
    seasons: dict[int, StoredSeason]  # These five are by id.
    imports: dict[int, str]  # Each one's file.
    players: dict[int, str]
    cards: dict[int, ComparedCard]
    bouts: dict[int, ComparedBout]
    secret_picks: Versions
    points: dict[tuple[int, int], int]  # By season and player.


async def load_league_state(
    session: AsyncSession, league_id: int, now: datetime, earlier: ComparedLeague | None = None
) -> ComparedLeague:
    """The league as this transaction has it.

    A commissioner can see what an act would do and then cancel it. So picks that were secret in the `earlier`
    state are still read only as versions, and those that were open are left out of the points.
    """
    league = await session.get(League, league_id)
    seasons = await seasons_of(session, league_id)
    players = await session.execute(select(Player.id, Player.name).filter_by(league_id=league_id))
    imports = await session.execute(
        select(SheetImport.id, SheetImport.file_name).filter_by(league_id=league_id)
    )
    bouts = await _bouts(session, league_id, now)
    at_first = earlier.bouts if earlier else bouts
    secret = [id_ for id_, bout in at_first.items() if not bout.shown]
    still_open = [id_ for id_, bout in at_first.items() if bout.lock_ahead]
    return ComparedLeague(
        settings={setting: setting.value_in(league) for setting in SETTINGS} if league else {},
        seasons={season.id: StoredSeason.model_validate(season) for season in seasons},
        imports=dict(imports.all()),
        players=dict(players.all()),
        cards=await _cards(session, league_id),
        bouts=bouts,
        secret_picks=await _versions(session, league_id, secret),
        points=await _points(session, seasons, still_open),
    )


async def _cards(session: AsyncSession, league_id: int) -> dict[int, ComparedCard]:
    rows = await session.execute(
        select(Event.id, Event.name, Event.starts_at, LeagueEvent.skipped)
        .join(LeagueEvent)
        .where(LeagueEvent.league_id == league_id)
    )
    return {id_: ComparedCard(name, starts_at, skipped) for id_, name, starts_at, skipped in rows}


async def _bouts(session: AsyncSession, league_id: int, now: datetime) -> dict[int, ComparedBout]:
    lock_ahead = case((is_before_lock(now), LeagueBout.locks_at), (is_closed_by_a_doubt(now), Bout.starts_at))
    rows: Any = await session.execute(
        select(Bout.id, Bout.event_id, Bout.first_name, Bout.second_name, Bout.rounds, Bout.segment)
        .add_columns(LeagueBout.outcome, LeagueBout.winner, LeagueBout.method, LeagueBout.round)
        .add_columns(lock_ahead.label("lock_ahead"), is_shown().label("shown"))
        .add_columns(picks_as_text().label("picks"))
        .join_from(LeagueBout, Bout)
        .where(LeagueBout.league_id == league_id)
    )
    return {
        row.id: ComparedBout(
            event_id=row.event_id,
            names=(row.first_name, row.second_name),
            rounds=row.rounds,
            segment=row.segment,
            result=result_of(row),
            lock_ahead=row.lock_ahead,
            shown=row.shown,
            picks=row.picks or "",
        )
        for row in rows
    }


async def _versions(session: AsyncSession, league_id: int, bout_ids: Collection[int]) -> Versions:
    rows = await session.execute(
        select(LeagueBout.bout_id, PickVersion.player_id, PickVersion.id, PickVersion.set_aside)
        .join_from(LeagueBout, PickVersion)
        .where(LeagueBout.league_id == league_id, LeagueBout.bout_id.in_(bout_ids))
    )
    versions = defaultdict(set)
    for bout_id, player_id, version_id, set_aside in rows:
        versions[bout_id, player_id].add((version_id, set_aside))
    return dict(versions)


async def _points(
    session: AsyncSession, seasons: list[Season], without_bouts: Collection[int]
) -> dict[tuple[int, int], int]:
    points = {}
    for season in seasons:
        for row in table_of(await load_scoresheet(session, [season], without_bouts=without_bouts)):
            if row.player_id is not None:
                points[season.id, row.player_id] = row.points
    return points
