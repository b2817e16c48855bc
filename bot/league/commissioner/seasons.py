"""Planning or changing one season: its first day, its name, its points, its format and its fills."""

from dataclasses import dataclass, field
from datetime import date
from itertools import pairwise
from typing import Literal

from sqlalchemy import ColumnElement, exists, select, update
from sqlalchemy.ext.asyncio import AsyncSession

from analytics.points import Rules
from bot.common.clock import fight_day
from bot.common.errors import CagesideError
from bot.common.text import counted, format_day
from bot.league.audit_log import Act, Subject
from bot.league.commissioner.acts import Done, NamedChange, Undo
from bot.league.commissioner.league_state import StoredSeason
from bot.league.formats import Format
from bot.league.locks import is_before_lock, is_shown
from bot.league.seasons import (
    DAY,
    YEAR,
    cover_cards,
    default_name,
    ensure_season,
    season_on,
    seasons_of,
)
from bot.league.standings.leaderboards import means_all_time
from db.cards import Bout, Event
from db.league import Adjustment, LeagueBout, Player, Season


@dataclass(frozen=True)
class SeasonPlan:
    """What a commissioner asks for. Whatever is left out stays as it would have been."""

    starts: date | None = None
    name: str | None = None
    format: Format | None = None
    points: dict[str, int] = field(default_factory=dict)
    fills: int | None = None


class UndoSeason(Undo):
    kind: Literal["season"] = "season"
    planned: StoredSeason
    was: StoredSeason | None = None  # None for a new season.
    # Release 0.2.0 stored these in place of `was`. Its plans removed every later season too.
    replaced: list[StoredSeason] = []  # noqa: RUF012
    adjustment_days: dict[int, date] = {}  # noqa: RUF012

    async def run(self, session: AsyncSession, act: Act) -> list[NamedChange]:
        planned, seasons = self.planned, await seasons_of(session, act.league_id)
        season = next((each for each in seasons if _is_as_planned(each, planned)), None)
        if season is None:
            raise CagesideError(f"Season {planned.name} has changed since, so undo the later act first.")
        named = NamedChange([Subject.SEASON], season_id=season.id)
        was = self.was or next((each for each in self.replaced if each.starts == planned.starts), None)
        await _put_season(session, act, season, was)
        taken = {each.starts for each in seasons}
        for removed in self.replaced:
            if removed.starts > planned.starts and removed.starts not in taken:
                await _put_season(session, act, None, removed)
        for id_, day in self.adjustment_days.items():
            await session.execute(
                update(Adjustment).where(Adjustment.id == id_, _in_league(act)).values(day=day)
            )
        await cover_cards(session, act.league_id)
        return [named]


def _is_as_planned(season: Season, planned: StoredSeason) -> bool:
    """Its last day doesn't matter, since the season after it sets that."""
    return StoredSeason.model_validate(season) == planned.model_copy(update={"ends": season.ends})


async def plan_season(session: AsyncSession, act: Act, plan: SeasonPlan) -> Done:
    """Change the season that the plan means, or start one if it gives a first day that none has."""
    current = await ensure_season(session, act.league_id, fight_day(act.now))
    seasons = await seasons_of(session, act.league_id)
    season = _season_meant(plan, seasons, current)
    was = StoredSeason.model_validate(season) if season else None

    starts = plan.starts or (season or current).starts
    model = season or season_on(seasons, act.league_id, starts)  # What the plan leaves out comes from this.
    ends = min(
        [_year_end(starts), *(s.starts - DAY for s in seasons if s.starts > starts and s is not season)]
    )
    rules = Rules(**model.points | plan.points)
    planned = StoredSeason(
        name=plan.name or (season.name if season else default_name(starts, ends, seasons)),
        starts=starts,
        ends=was.ends if was and was.starts == starts else ends,
        points=rules.by_part(),
        format=str(plan.format or model.format),
        fills=model.fills if plan.fills is None else plan.fills,
    )
    played = await _played_since(session, act, min(starts, was.starts) if was else starts)
    _check(planned, was, seasons, fight_day(act.now), played=played)
    await _put_season(session, act, season, planned)
    await cover_cards(session, act.league_id)

    stored = await ensure_season(session, act.league_id, starts)
    # A format changes how the table adds up, so once picks have locked it is asked about.
    needs_a_yes = played and was is not None and was.format != planned.format
    fills = f", with {counted(planned.fills, 'automatic fill')} each" if planned.fills else ""
    return Done(
        f"Set season {planned.name} to run from {format_day(starts)} to {format_day(planned.ends)}, "
        f"on {planned.format}{fills}, with points: {rules}",
        [] if needs_a_yes else [NamedChange([Subject.SEASON], season_id=stored.id)],
        UndoSeason(planned=planned, was=was),
    )


def _season_meant(plan: SeasonPlan, seasons: list[Season], current: Season) -> Season | None:
    """The one with the plan's name, else the one with its first day, else this one. None is a new one."""
    for season in seasons:
        if plan.name and season.name.casefold() == plan.name.casefold():
            return season
    if plan.starts is None:
        return current
    return next((season for season in seasons if season.starts == plan.starts), None)


def _check(
    planned: StoredSeason, was: StoredSeason | None, seasons: list[Season], today: date, *, played: bool
) -> None:
    if means_all_time(planned.name):
        raise CagesideError(f"“{planned.name}” means every season together. Choose another name.")
    if was and was.ends < today:
        raise CagesideError(f"Season {was.name} is over, so it stays as it was played.")
    if planned.ends < today or any(
        season.starts <= planned.starts <= season.ends < today for season in seasons
    ):
        raise CagesideError(f"{planned.starts} falls in a season that is over. Choose a later start.")
    if not played:
        return
    if was is None:
        raise CagesideError(
            f"Picks have already locked on a card since {planned.starts}, and a card stays in the season "
            "that it was played in. Choose a later start."
        )
    if was.starts != planned.starts:
        raise CagesideError(
            f"Season {was.name} can't move there: picks have already locked on a card since "
            f"{min(was.starts, planned.starts)}. To start a new season, give it another name."
        )
    if was.points != planned.points:
        raise CagesideError(
            f"Picks have already locked in {was.name}, and a season keeps the points that it was played "
            f"under. To set the next one's, add starts: {was.ends + DAY}."
        )


async def _put_season(
    session: AsyncSession, act: Act, season: Season | None, new: StoredSeason | None
) -> None:
    """Make `season` into `new`. With no `season` that adds one, and with no `new` it removes one.

    Of the other seasons, only the last days can change. Every adjustment stays in the season that it is in.
    """
    seasons = await seasons_of(session, act.league_id)
    others = [each for each in seasons if each is not season]
    adjustments = {
        adjustment: season_on(seasons, act.league_id, adjustment.day)
        for adjustment in await session.scalars(select(Adjustment).where(_in_league(act)))
    }
    moves = season is None or new is None or new.starts != season.starts
    if season and moves:
        for earlier in others:
            if earlier.ends + DAY == season.starts:  # It may have been cut short to make room.
                earlier.ends = max(earlier.ends, _year_end(earlier.starts))

    remaining = list(others)
    if new:
        _refuse_clash(new, others)
        season = season or Season(league_id=act.league_id)
        season.name, season.starts = new.name, new.starts
        season.points, season.format, season.fills = new.points, new.format, new.fills
        if moves:
            season.ends = _year_end(new.starts)
        session.add(season)
        remaining.append(season)
    elif season:
        await session.delete(season)

    for earlier, later in pairwise(sorted(remaining, key=lambda each: each.starts)):
        earlier.ends = min(earlier.ends, later.starts - DAY)
    for adjustment, its_season in adjustments.items():
        if its_season in remaining:  # Its day decides its season.
            adjustment.day = min(max(adjustment.day, its_season.starts), its_season.ends)
    await session.flush()


def _refuse_clash(new: StoredSeason, others: list[Season]) -> None:
    for other in others:
        if other.starts == new.starts:
            raise CagesideError(f"Season {other.name} already starts on {other.starts}. Move that one first.")
        if other.name.casefold() == new.name.casefold():
            raise CagesideError(f"Another season is now called {other.name}. Rename that one first.")


def _year_end(starts: date) -> date:
    return starts + YEAR - DAY


def _in_league(act: Act) -> ColumnElement[bool]:
    return Adjustment.player_id.in_(select(Player.id).filter_by(league_id=act.league_id))


async def _played_since(session: AsyncSession, act: Act, day: date) -> bool:
    """Whether picks have locked on any card from this day on."""
    played = exists().where(
        LeagueBout.league_id == act.league_id,
        is_shown() | (LeagueBout.outcome.is_(None) & ~is_before_lock(act.now)),
        LeagueBout.bout_id == Bout.id,
        Bout.event_id == Event.id,
        Event.day >= day,
    )
    return bool(await session.scalar(select(played)))
