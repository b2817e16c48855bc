"""The log of what commissioners do. Every player can read it, so it never holds a pick that isn't shown."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from datetime import datetime

from pydantic import BaseModel
from sqlalchemy import func, select
from sqlalchemy.ext.asyncio import AsyncSession

from bot.common.errors import CagesideError
from bot.league import outbox
from bot.league.outbox import PostKind
from db.league import LogEntry, Player

THE_BOT = 0  # In place of a commissioner's id.


@dataclass(frozen=True)
class Act:
    """Who is changing a league by hand, when and why. `user_id` is None for the host at the terminal."""

    league_id: int
    user_id: int | None
    reason: str
    now: datetime
    confirmed: str = ""  # The question that they have answered with yes.

    def ask(self, question: str) -> None:
        """Go on only if they have confirmed this. Otherwise the transaction ends, with nothing changed."""
        if question != self.confirmed:
            raise Unconfirmed(question)


class Unconfirmed(CagesideError):
    """The act needs a yes to the question that this holds."""


class Undo(BaseModel, ABC):
    """How to take an act back. It is stored with the log entry, and known again by its `kind`."""

    @abstractmethod
    async def run(self, session: AsyncSession, act: Act) -> None: ...


@dataclass(frozen=True)
class Logged:
    entry: LogEntry
    player: str | None


async def record(
    session: AsyncSession,
    act: Act,
    action: str,
    player: Player | None = None,
    *,
    spoiler: str = "",
    undo: Undo | None = None,
    announce: bool = True,
) -> Logged:
    """Add an entry to the log.

    `action` leaves the player's name out: the entry shows their current one, and is deleted with them.
    """
    entry = LogEntry(
        league_id=act.league_id,
        at=act.now,
        user_id=act.user_id,
        player_id=player and player.id,
        action=action,
        spoiler=spoiler or None,
        reason=act.reason,
        undo=undo and undo.model_dump(mode="json"),
    )
    session.add(entry)
    await session.flush()
    if announce:
        await outbox.queue(session, [act.league_id], PostKind.LOG, entry.id, act.now, entry_id=entry.id)
    return Logged(entry, player.name if player else None)


async def read_log(
    session: AsyncSession, league_id: int, *, skip: int = 0, limit: int = 1, **only: int
) -> list[Logged]:
    """Newest first."""
    entries = (
        select(LogEntry).filter_by(league_id=league_id, **only).add_columns(Player.name).outerjoin(Player)
    )
    return [
        Logged(*row)
        for row in await session.execute(entries.order_by(LogEntry.id.desc()).offset(skip).limit(limit))
    ]


async def log_length(session: AsyncSession, league_id: int) -> int:
    return await session.scalar(select(func.count()).where(LogEntry.league_id == league_id)) or 0
