"""Planning a season: its first day, its name, its points and its format."""

from dataclasses import asdict, dataclass, replace
from datetime import date, datetime
from typing import Literal

from pydantic import BaseModel
from sqlalchemy import ColumnElement, delete, exists, select, update
from sqlalchemy.ext.asyncio import AsyncSession

from bot.common.clock import fight_day
from bot.common.errors import CagesideError
from bot.league import outbox
from bot.league.audit_log import Act, Logged, Undo, record
from bot.league.formats import Format
from bot.league.locks import is_shown
from bot.league.outbox import PostKind
from bot.league.seasons import DAY, YEAR, cover_cards, default_name, rules_of, season_on, seasons_of
from bot.league.standings.leaderboards import means_all_time
from db.cards import Bout, Event
from db.league import Adjustment, LeagueBout, Player, Post, Season


@dataclass(frozen=True)
class SeasonPlan:
    """What a commissioner asks for. Whatever is left out stays as it would have been."""

    starts: date | None
    name: str | None
    format: Format | None
    points: dict[str, int]


class StoredSeason(BaseModel, from_attributes=True):
    name: str
    starts: date
    ends: date
    points: dict[str, int]
    format: str


class UndoSeason(Undo):
    kind: Literal["season"] = "season"
    planned: StoredSeason
    replaced: list[StoredSeason]  # Those that it cut short or took the place of.
    adjustment_days: dict[int, date]

    async def run(self, session: AsyncSession, act: Act) -> None:
        planned, seasons = self.planned, await seasons_of(session, act.league_id)
        if planned not in map(StoredSeason.model_validate, seasons):
            raise CagesideError(f"Season {planned.name} has changed since, so undo the later act first.")
        if await _played_since(session, act.league_id, planned.starts, act.now):
            act.ask(
                f"Picks have locked in {planned.name}. Its cards will count under the old seasons and points."
            )
        first = min(season.starts for season in (planned, *self.replaced))
        await session.execute(delete(Season).where(Season.league_id == act.league_id, Season.starts >= first))
        session.add_all(Season(league_id=act.league_id, **dict(season)) for season in self.replaced)
        crowned = [
            f"{PostKind.CHAMPION}:{season.starts}"
            for season in self.replaced
            if season.ends >= fight_day(act.now)
        ]
        await outbox.withdraw(
            session, [PostKind.CHAMPION], Post.league_id == act.league_id, Post.key.in_(crowned)
        )
        for id_, day in self.adjustment_days.items():
            await session.execute(
                update(Adjustment).where(Adjustment.id == id_, _in_league(act)).values(day=day)
            )
        await cover_cards(session, act.league_id)


async def plan_season(session: AsyncSession, act: Act, plan: SeasonPlan) -> Logged:
    """Start a year-long season, or change the one that starts on the same day. Later plans give way."""
    seasons, today = await seasons_of(session, act.league_id), fight_day(act.now)
    starts, name = plan.starts, plan.name
    if starts is None:
        unplayed = season_on(seasons, act.league_id, today)
        if await _played_since(session, act.league_id, unplayed.starts, act.now):
            unplayed = season_on(seasons, act.league_id, unplayed.ends + DAY)
        starts, name = unplayed.starts, name or unplayed.name
    if await _played_since(session, act.league_id, starts, act.now):
        raise CagesideError(
            f"Picks have already locked on a card since {starts}, and a season keeps the rules it was "
            "played under. Choose a later start."
        )
    ends = starts + YEAR - DAY
    if ends < today or any(starts <= season.ends < today for season in seasons):
        raise CagesideError(f"{starts} falls in a season that is over. Choose a later start.")
    model = season_on(seasons, act.league_id, starts)
    rules = replace(rules_of(model), **plan.points)
    kept = [season for season in seasons if season.starts < starts]
    name = name or default_name(starts, ends, kept)
    if means_all_time(name):
        raise CagesideError(f"“{name}” means every season together. Choose another name.")
    if any(season.name.casefold() == name.casefold() for season in kept):
        raise CagesideError(f"An earlier season is already called {name}. Choose another name.")

    replaced = [StoredSeason.model_validate(season) for season in seasons if season.ends >= starts]
    adjustment_days = {}
    for adjustment in await session.scalars(
        select(Adjustment).where(_in_league(act), Adjustment.day >= starts)
    ):
        # Its day decides its season, and it stays in the one that it was given in, or in its successor.
        adjustment_days[adjustment.id] = adjustment.day
        adjustment.day = (
            starts - DAY if kept and adjustment.day <= kept[-1].ends else min(adjustment.day, ends)
        )
    for season in seasons[len(kept) :]:
        await session.delete(season)
    if kept:
        kept[-1].ends = min(kept[-1].ends, starts - DAY)
    await session.flush()
    planned = StoredSeason(
        name=name, starts=starts, ends=ends, points=asdict(rules), format=str(plan.format or model.format)
    )
    session.add(Season(league_id=act.league_id, **dict(planned)))
    await cover_cards(session, act.league_id)

    values = ", ".join(f"{part} {value}" for part, value in planned.points.items())
    undo = UndoSeason(planned=planned, replaced=replaced, adjustment_days=adjustment_days)
    done = f"Set season {name} to run from {starts} to {ends}, on {planned.format}, with points: {values}"
    return await record(session, act, done, undo=undo)


def _in_league(act: Act) -> ColumnElement[bool]:
    return Adjustment.player_id.in_(select(Player.id).filter_by(league_id=act.league_id))


async def _played_since(session: AsyncSession, league_id: int, day: date, now: datetime) -> bool:
    played = exists().where(
        LeagueBout.league_id == league_id,
        is_shown() | (LeagueBout.outcome.is_(None) & (LeagueBout.locks_at <= now)),
        LeagueBout.bout_id == Bout.id,
        Bout.event_id == Event.id,
        Event.day >= day,
    )
    return bool(await session.scalar(select(played)))
