"""The bot's own picks. Like a player's, each version is kept, and none made after the lock counts."""

from collections.abc import Collection
from datetime import datetime

from sqlalchemy import exists, insert, or_, select, update
from sqlalchemy.ext.asyncio import AsyncSession

from analytics.forecast.outlook import Forecast
from analytics.points import Call
from bot.league.live.forecasts import forecast_as_text
from bot.league.locks import is_open
from bot.league.outcomes import favourite
from db.cards import Bout
from db.league import BotPick, LeagueBout, LeagueEvent

COLUMNS = ("side", "method", "round", "chance", "forecast")  # `LeagueBout` has each after "bot_".


async def fix_underdog(session: AsyncSession, bout: Bout, first_chance: float, now: datetime) -> None:
    """Give the bout its underdog wherever it is open and has none. No later chance moves it.

    On a card that was only opened ahead that waits for a line, which may well name the other fighter.
    """
    if (side := favourite(first_chance)) is None:
        return
    lacking = update(LeagueBout).filter_by(bout_id=bout.id, underdog=None).where(is_open(now))
    if bout.market_first is None:
        posted_in = select(LeagueEvent.league_id).filter_by(event_id=bout.event_id, ahead=False)
        lacking = lacking.where(LeagueBout.league_id.in_(posted_in))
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


async def recount_bot_picks(
    session: AsyncSession, league_bout_ids: Collection[int], lock: datetime, now: datetime
) -> None:
    """Take the pick that stood at a lock which has moved. With none, the bout had no underdog either.

    A version dated after `now` shows that the clock is wrong, so it stays.
    """
    of_the_bout = BotPick.league_bout_id == LeagueBout.id
    in_time = select(BotPick).where(of_the_bout, ~BotPick.made_at.between(lock, now))
    latest = in_time.order_by(BotPick.id.desc()).limit(1)
    standing = {
        f"bot_{name}": latest.with_only_columns(getattr(BotPick, name)).scalar_subquery() for name in COLUMNS
    }
    picked = update(LeagueBout).where(LeagueBout.id.in_(league_bout_ids), exists().where(of_the_bout))
    picked = picked.execution_options(synchronize_session=False)
    await session.execute(picked.values(standing))
    await session.execute(picked.where(LeagueBout.bot_chance.is_(None)).values(underdog=None))
