"""Who should have a league's belt, which is a Discord role."""

from datetime import datetime

from sqlalchemy import update
from sqlalchemy.ext.asyncio import AsyncSession

from bot.league.players import members_among
from bot.league.standings.leaderboards import champions
from db.league import League


async def belt_holders(session: AsyncSession, league_id: int, now: datetime) -> list[int]:
    """The user ids of the latest champions."""
    if not (crowned := await champions(session, league_id, now)):
        return []
    _, winners = crowned[0]
    members = await members_among(session, [row.player_id for row in winners if row.player_id])
    return [player.user_id for player in members if player.user_id]


async def note_belts(session: AsyncSession, league_id: int, given: list[list[int]]) -> None:
    """Store the user and role ids of each belt that the bot has given, so that it can take them back."""
    await session.execute(update(League).filter_by(id=league_id).values(belts_given=given or None))
