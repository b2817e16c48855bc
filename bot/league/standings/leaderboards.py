"""Leaderboards for a card, a season or all time, and past champions."""

from dataclasses import dataclass
from datetime import datetime

from sqlalchemy.ext.asyncio import AsyncSession

from bot.common.clock import fight_day
from bot.league.search import find_event
from bot.league.seasons import find_season, format_of, season_on, seasons_of
from bot.league.standings.night import load_night
from bot.league.standings.scoresheet import Scoresheet, load_scoresheet
from bot.league.standings.table import Standing, leaders, standings, table_of
from db.league import Season

ALL_TIME = "All time"


@dataclass(frozen=True)
class Board:
    title: str
    table: list[Standing]
    sheet: Scoresheet | None  # None for one card's board.
    # What it is of. A button carries these, to load it again.
    season: str = ""
    event_id: int | None = None


def means_all_time(name: str) -> bool:
    return name.strip().casefold().replace("-", " ") in (ALL_TIME.casefold(), "all")


async def seasons_named(session: AsyncSession, league_id: int, name: str) -> tuple[str, list[Season]]:
    """One season or all of them, by a typed name. It also gives that name as the league spells it."""
    if means_all_time(name):
        return ALL_TIME, await seasons_of(session, league_id)
    season = await find_season(session, league_id, name)
    return season.name, [season]


async def load_board(
    session: AsyncSession, league_id: int, now: datetime, season: str | None = None, event: str | None = None
) -> Board:
    """A leaderboard, by default this season's, or the last one's until this one has a result."""
    if event:
        chosen = await find_event(session, league_id, event, now)
        night = await load_night(session, league_id, chosen.id)
        table = night.table if night.decided and night.card.playing else []
        return Board(night.card.event.name, table, None, event_id=night.card.event.id)
    if season:
        name, named = await seasons_named(session, league_id, season)
        return await _board(session, name, named)
    seasons = await seasons_of(session, league_id)
    current = season_on(seasons, league_id, fight_day(now))
    for begun in reversed([each for each in seasons if each.starts <= current.starts]):
        if (board := await _board(session, begun.name, [begun])).table:
            return board
    return await _board(session, current.name, [current])


async def _board(session: AsyncSession, name: str, seasons: list[Season]) -> Board:
    title, sheet = season_title(name), await load_scoresheet(session, seasons)
    if name != ALL_TIME and not format_of(seasons[0]).is_total:
        title += f" · {seasons[0].format}"
    return Board(title, table_of(sheet), sheet, name)


def season_title(name: str) -> str:
    return f"Season {name}" if name[0].isdigit() else name


async def champions(
    session: AsyncSession, league_id: int, now: datetime
) -> list[tuple[Season, list[Standing]]]:
    """Each finished season and its winners, latest first.

    They follow the standings, so a later correction changes them too.
    """
    over = [
        each for each in await seasons_of(session, league_id) if each.crowned and each.ends < fight_day(now)
    ]
    crowned = [(season, leaders(await standings(session, [season]))) for season in reversed(over)]
    return [(season, winners) for season, winners in crowned if winners]
