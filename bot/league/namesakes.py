"""Finds members named like a spreadsheet's players, and has a commissioner asked to link them."""

import re
from collections import defaultdict
from collections.abc import Collection
from datetime import datetime

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from analytics.text import fold
from bot.league import outbox
from bot.league.outbox import PostKind
from db.league import Player

NUMBERING = re.compile(r" \(\d+\)$")  # Added to a member's name when it is taken.
DISCRIMINATOR = re.compile(r"#\d{4}$")


def discord_name(player: Player) -> str:
    return NUMBERING.sub("", player.name)


async def ask_about_namesakes(
    session: AsyncSession, league_id: int, new_ids: Collection[int], now: datetime
) -> None:
    """Queue a post for each member and unlinked player with one name, if either is new or newly named."""
    rows = await session.execute(
        select(Player.id, Player.name, Player.user_id).filter_by(league_id=league_id)
    )
    players = rows.all()
    guests = defaultdict(list)
    for player in players:
        if player.user_id is None:
            guests[_key(player.name)].append(player.id)
    for member in (player for player in players if guests and player.user_id is not None):
        for guest_id in guests.get(_key(member.name), ()):
            if guest_id in new_ids or member.id in new_ids:
                await queue_question(session, league_id, guest_id, member.id, now)


async def queue_question(
    session: AsyncSession, league_id: int, guest_id: int, member_id: int, now: datetime
) -> None:
    """Ask once about two players."""
    subject = f"{guest_id}:{member_id}"
    await outbox.queue(
        session, [league_id], PostKind.NAMESAKE, subject, now, guest=guest_id, member=member_id
    )


def _key(name: str) -> str:
    """The same for "Big T", "big_t#0042" and "Bíg T 🥊 (2)"."""
    bare = DISCRIMINATOR.sub("", NUMBERING.sub("", name))
    return fold("".join(filter(str.isalnum, bare))).replace(" ", "") or bare
