"""Players: a member joins by making a pick, and a spreadsheet's names can be linked to members later."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from datetime import datetime
from itertools import count
from typing import Any, NamedTuple, cast

from sqlalchemy import bindparam, delete, insert, select, update
from sqlalchemy.ext.asyncio import AsyncSession

from bot.common.errors import CagesideError
from bot.league.namesakes import ask_about_namesakes
from db.league import League, LogEntry, Player, SeenCard

BOT_NAME = "Cageside"


class Entrant(NamedTuple):
    """A player, or with no id the bot."""

    id: int | None
    name: str


BOT_ENTRANT = Entrant(None, f"{BOT_NAME} (bot)")


NEW_PLAYER = 0  # In place of an id that is not yet given.
ADD_PLAYER: Any = insert(Player.__table__).returning(Player.user_id, Player.id)
MEMBERS = select(Player).where(
    Player.league_id == bindparam("league"), Player.user_id.in_(bindparam("users", expanding=True))
)


@dataclass(frozen=True)
class Member:
    """Someone in a Discord server. The server's id is its league's."""

    league_id: int
    user_id: int
    name: str


async def player_of(session: AsyncSession, member: Member) -> Player | None:
    return await session.scalar(select(Player).filter_by(league_id=member.league_id, user_id=member.user_id))


async def players_of(session: AsyncSession, league_id: int) -> list[Player]:
    return list(await session.scalars(select(Player).filter_by(league_id=league_id).order_by(Player.name)))


async def load_player(session: AsyncSession, player_id: int) -> Player:
    if (player := await session.get(Player, player_id)) is None:
        raise CagesideError("That player is no longer in this league.")
    return player


async def members_among(session: AsyncSession, player_ids: Collection[int]) -> list[Player]:
    """Those of these players who still exist and have a Discord account."""
    return list(
        await session.scalars(select(Player).where(Player.id.in_(player_ids), Player.user_id.is_not(None)))
    )


async def thread_followers(session: AsyncSession, league_id: int) -> list[int]:
    """The user ids of those who follow every night's thread."""
    followers = select(Player.user_id).filter_by(league_id=league_id, follows_threads=True)
    return [user_id for user_id in await session.scalars(followers) if user_id]


async def join(session: AsyncSession, member: Member, now: datetime) -> Player:
    """The member's player, made if need be."""
    ids = await join_all(session, member.league_id, {member.user_id: member.name}, now)
    return await session.get_one(Player, ids[member.user_id])


async def join_all(
    session: AsyncSession, league_id: int, names: Mapping[int, str], now: datetime
) -> dict[int, int]:
    """Some members' player ids, by user id, with a player made for each who lacks one.

    Discord gives us no member list, so names refresh here.
    """
    found = await session.scalars(MEMBERS, {"league": league_id, "users": list(names)})
    players = {cast("int", player.user_id): player for player in found}
    ids = {user_id: player.id for user_id, player in players.items()}
    if all(user_id in players and players[user_id].name == name for user_id, name in names.items()):
        return ids
    owners, new, renamed = await _name_owners(session, league_id), [], []
    for user_id, wanted in names.items():
        player = players.get(user_id)
        name = _unused(wanted, owners, ids.get(user_id))
        if player is None:
            new.append({"league_id": league_id, "user_id": user_id, "name": name})
        elif player.name != name:
            player.name = name
            renamed.append(player.id)
        owners[name.casefold()].add(ids.get(user_id, NEW_PLAYER))
    made = dict((await session.execute(ADD_PLAYER, new)).all()) if new else {}
    if changed := {*renamed, *made.values()}:
        await ask_about_namesakes(session, league_id, changed, now)
    return ids | made


async def free_name(session: AsyncSession, player: Player, wanted: str) -> str:
    """The name for a player who wants this one, which another may have."""
    return _unused(wanted, await _name_owners(session, player.league_id), player.id)


async def _name_owners(session: AsyncSession, league_id: int) -> defaultdict[str, set[int]]:
    rows = await session.execute(
        select(Player.id, Player.name, Player.sheet_name).filter_by(league_id=league_id)
    )
    owners = defaultdict(set)
    for id_, *names in rows.all():
        for name in filter(None, names):
            owners[name.casefold()].add(id_)
    return owners


def _unused(wanted: str, owners: defaultdict[str, set[int]], player_id: int | None) -> str:
    """Tables and exports know a player by name, so two members called Sam become Sam and Sam (2)."""
    candidates = (wanted if number == 1 else f"{wanted} ({number})" for number in count(1))
    return next(name for name in candidates if owners[name.casefold()] <= {player_id})


async def find_player(session: AsyncSession, league_id: int, name: str) -> Player:
    """Find a league's player, by name, spreadsheet name or mention."""
    wanted = name.strip().casefold()
    for player in await players_of(session, league_id):
        if wanted in (
            player.name.casefold(),
            (player.sheet_name or player.name).casefold(),
            f"<@{player.user_id}>",
        ):
            return player
    raise CagesideError(f"No player here is called {name}. Choose one from the list.")


async def find_entrant(session: AsyncSession, league_id: int, name: str, *bot_names: str) -> Entrant:
    """`find_player`, or the bot if no player has the name."""
    try:
        player = await find_player(session, league_id, name)
    except CagesideError:
        if name.strip().casefold() in map(
            str.casefold, ("bot", "the bot", BOT_NAME, BOT_ENTRANT.name, *bot_names)
        ):
            return BOT_ENTRANT
        raise
    return Entrant(player.id, player.name)


async def forget(session: AsyncSession, member: Member) -> bool:
    """Delete all that this league holds about a member. False if they never played."""
    here = {"league_id": member.league_id, "user_id": member.user_id}
    await session.execute(update(LogEntry).filter_by(**here).values(user_id=None))
    await session.execute(
        update(League).filter_by(id=member.league_id, set_up_by=member.user_id).values(set_up_by=None)
    )
    await session.execute(delete(SeenCard).filter_by(**here))
    return await session.scalar(delete(Player).filter_by(**here).returning(Player.id)) is not None
