"""Tells a league when a correction changes who won a bout, a night or a season. Nobody would see an edit."""

from collections.abc import Iterable, Sequence
from datetime import datetime

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from bot.league import outbox
from bot.league.audit_log import THE_BOT, Act, record
from bot.league.cards import event_name
from bot.league.outbox import PostKind
from bot.league.outcomes import Result
from bot.league.wording import describe_result, versus
from db.cards import Bout
from db.league import Player, Post


async def tell_of_new_result(
    session: AsyncSession, bout: Bout, result: Result, league_ids: Iterable[int], now: datetime
) -> None:
    """Log and announce that a feed has changed a bout's winner."""
    action, spoiler = (
        f"Corrected the result of {versus(bout.names)}",
        f": {describe_result(result, bout.names)}",
    )
    for league_id in league_ids:
        await record(session, Act(league_id, THE_BOT, "", now), action, spoiler=spoiler)


async def note_winners(session: AsyncSession, post: Post, winners: Sequence[int], now: datetime) -> None:
    """Keep whom a recap or a champion's post names. If it has named others, log that and announce it."""
    before = post.winners if post.message_id else None
    await outbox.amend(session, post, winners=list(winners))
    if not before:
        return
    named = select(Player).where(Player.id.in_([*before, *winners])).order_by(Player.id)
    players = {player.id: player for player in await session.scalars(named)}
    # A winner who is gone was linked to a member or erased, which overturns nothing.
    if not players.keys() >= {*before, *winners}:
        return
    if post.event_id:
        action = f"Corrected the winner of {await event_name(session, post.event_id)}"
    else:
        action = f"Corrected the champion of {post.details['season']}"
    for player_id in winners:
        await record(
            session, Act(post.league_id, THE_BOT, "", now), action, players[player_id], announce=False
        )
    await outbox.queue(
        session,
        [post.league_id],
        PostKind.NEW_WINNER,
        post.key.partition(":")[2],
        now,
        anew=True,
        event_id=post.event_id,
        season=post.details.get("season"),
        winners=list(winners),
    )
