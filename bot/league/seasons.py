"""Seasons: which one a day falls in, and the points and format that it is played under."""

from datetime import date, timedelta

from dateutil.relativedelta import relativedelta
from sqlalchemy import bindparam, exists, select
from sqlalchemy.ext.asyncio import AsyncSession

from analytics.points import STANDARD_RULES, Rules
from bot.common.errors import CagesideError
from bot.league.formats import TOTAL, Format
from db.cards import Event
from db.league import Adjustment, LeagueEvent, Player, Season

DAY = timedelta(days=1)
YEAR = relativedelta(years=1)
LONGEST_NAME = 30  # A season's name goes in buttons' ids, which hold 100 characters once it is escaped.
SEASONS = select(Season).filter_by(league_id=bindparam("league")).order_by(Season.starts)


def rules_of(season: Season) -> Rules:
    return Rules(**season.points)


def format_of(season: Season) -> Format:
    return Format.from_text(season.format)


async def seasons_of(session: AsyncSession, league_id: int) -> list[Season]:
    return list(await session.scalars(SEASONS, {"league": league_id}))


def season_on(seasons: list[Season], league_id: int, day: date) -> Season:
    """The season that holds `day`: one of `seasons`, or an unsaved one that follows on from them."""
    earlier = [season for season in seasons if season.starts <= day]
    if earlier and day <= earlier[-1].ends:
        return earlier[-1]
    first = earlier[-1].ends + DAY if earlier else date(day.year, 1, 1)
    years = relativedelta(day, first).years
    starts = first + relativedelta(years=years)
    ends = min([first + relativedelta(years=years + 1), *(s.starts for s in seasons if s.starts > day)]) - DAY
    return Season(
        league_id=league_id,
        name=default_name(starts, ends, seasons),
        starts=starts,
        ends=ends,
        points=earlier[-1].points if earlier else STANDARD_RULES.by_part(),
        format=earlier[-1].format if earlier else TOTAL,
        fills=earlier[-1].fills if earlier else 0,
    )


def default_name(starts: date, ends: date, seasons: list[Season]) -> str:
    name = str(starts.year) if starts.year == ends.year else f"{starts.year}-{ends:%y}"
    return starts.isoformat() if any(season.name == name for season in seasons) else name


async def rules_on(session: AsyncSession, league_id: int, day: date) -> Rules:
    return rules_of(season_on(await seasons_of(session, league_id), league_id, day))


async def ensure_season(session: AsyncSession, league_id: int, day: date) -> Season:
    """Saves the season that holds `day`. Whatever earns points on a day calls this first."""
    season = season_on(await seasons_of(session, league_id), league_id, day)
    session.add(season)
    return season


async def cover_cards(session: AsyncSession, league_id: int) -> None:
    """Add any season that the league's cards or adjustments lack, as theirs may just have gone."""
    cards = select(Event.day).join(LeagueEvent).where(LeagueEvent.league_id == league_id)
    days = cards.union(select(Adjustment.day).join(Player).where(Player.league_id == league_id)).subquery()
    covered = exists().where(Season.league_id == league_id, days.c[0].between(Season.starts, Season.ends))
    for day in sorted(await session.scalars(select(days).where(~covered))):
        await ensure_season(session, league_id, day)


async def find_season(session: AsyncSession, league_id: int, name: str) -> Season:
    seasons = await seasons_of(session, league_id)
    for season in seasons:
        if season.name.casefold() == name.strip().casefold():
            return season
    known = f"Its seasons: {', '.join(season.name for season in seasons)}." if seasons else "It has none yet."
    raise CagesideError(f"This league has no season called {name}. {known}")
