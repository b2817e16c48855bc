"""The bot's own picks. Like a player's, each version is kept, and none made after the true start counts."""

from collections.abc import Collection
from datetime import datetime

from sqlalchemy import delete, insert, or_, select, update
from sqlalchemy.ext.asyncio import AsyncSession

from analytics.forecast.outlook import Forecast
from analytics.points import Call
from bot.league.live.forecasts import forecast_as_text
from bot.league.locks import is_open
from bot.league.outcomes import favourite
from db.league import BotPick, LeagueBout

COLUMNS = ("side", "method", "round", "chance", "forecast")  # `LeagueBout` has each after "bot_".


async def fix_underdog(session: AsyncSession, bout_id: int, first_chance: float, now: datetime) -> None:
    """Give the bout its underdog wherever it is open and has none. No later chance moves it."""
    if (side := favourite(first_chance)) is not None:
        lacking = update(LeagueBout).filter_by(bout_id=bout_id, underdog=None).where(is_open(now))
        await session.execute(lacking.values(underdog=1 - side))


async def save_bot_pick(
    session: AsyncSession, league_bout_ids: Collection[int], call: Call, forecast: Forecast, now: datetime
) -> None:
    """Make the pick in those of these bouts that are open, where it differs from the last."""
    values = call.side, call.method, call.round, forecast.chance(0), forecast_as_text(forecast)
    pick = dict(zip(COLUMNS, values, strict=True))
    differs = or_(
        *(getattr(LeagueBout, f"bot_{name}").is_distinct_from(value) for name, value in pick.items())
    )
    changed = await session.scalars(
        update(LeagueBout)
        .where(LeagueBout.id.in_(league_bout_ids), is_open(now), differs)
        .values({f"bot_{name}": value for name, value in pick.items()})
        .returning(LeagueBout.id)
    )
    if versions := [pick | {"league_bout_id": id_, "made_at": now} for id_ in changed]:
        await session.execute(insert(BotPick), versions)


async def drop_late_bot_picks(session: AsyncSession, bout_id: int, start: datetime, now: datetime) -> None:
    """Go back to the picks that stood at a start which has turned out to be earlier than we knew."""
    late = delete(BotPick).where(
        BotPick.league_bout_id.in_(select(LeagueBout.id).filter_by(bout_id=bout_id)),
        BotPick.made_at > start,
        BotPick.made_at <= now,
    )
    if league_bout_ids := set(await session.scalars(late.returning(BotPick.league_bout_id))):
        latest = (
            select(BotPick)
            .where(BotPick.league_bout_id == LeagueBout.id)
            .order_by(BotPick.id.desc())
            .limit(1)
        )
        standing = {
            f"bot_{name}": latest.with_only_columns(getattr(BotPick, name)).scalar_subquery()
            for name in COLUMNS
        }
        chosen = update(LeagueBout).where(LeagueBout.id.in_(league_bout_ids))
        chosen = chosen.execution_options(synchronize_session=False)
        await session.execute(chosen.values(standing))
        await session.execute(chosen.where(LeagueBout.bot_chance.is_(None)).values(underdog=None))
