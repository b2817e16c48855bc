"""What a league's players picked on one fight."""

from collections import defaultdict

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from bot.league.locks import is_shown
from bot.league.outcomes import as_call
from bot.league.picks.store import CALL_COLUMNS
from bot.league.wording import listed, short_call
from bot.reports.parts.updates import NEW_BOUT
from db.cards import Bout
from db.league import LeagueBout, Pick, Player

MOST_NAMES = 4


async def picks_on(session: AsyncSession, league_id: int, fight_id: str) -> tuple[str, ...]:
    """A line for each call, the most popular first, once the picks are shown."""
    number = fight_id.removeprefix(NEW_BOUT)
    rows = await session.execute(
        select(Player.name, Bout.first_name, Bout.second_name, *CALL_COLUMNS)
        .select_from(Pick)
        .join(LeagueBout)
        .join(Bout, Bout.id == LeagueBout.bout_id)
        .join(Player, Player.id == Pick.player_id)
        .where(LeagueBout.league_id == league_id, is_shown())
        .where(Bout.fight_id == fight_id if number == fight_id else Bout.id == int(number))
    )
    players = defaultdict(list)
    for name, first, second, *call in rows:
        players[short_call(as_call(*call), (first, second))].append(name)
    calls = sorted(players, key=lambda call: (-len(players[call]), call))
    return tuple(f"Picked {call}: {listed(sorted(players[call]), MOST_NAMES)}" for call in calls)
