"""The log of what commissioners do. Every player can read it, so it never holds a pick that isn't shown."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from typing import Any

from sqlalchemy import func, select
from sqlalchemy.ext.asyncio import AsyncSession

from bot.league import outbox
from bot.league.outbox import PostKind
from db.league import LogEntry, LogLine, Player

THE_BOT = 0  # In place of a commissioner's id.


@dataclass(frozen=True)
class Act:
    """Who is changing a league by hand, when and why. `user_id` is None for the host at the terminal."""

    league_id: int
    user_id: int | None
    reason: str
    now: datetime
    confirmed: tuple[str, ...] | None = None  # The difference that they were shown, and said yes to.
    yes_to_all: bool = False  # The host gave `--yes`.


class Subject(StrEnum):
    """What a difference between two states of a league is in."""

    SETTING = "setting"
    SEASON = "season"
    IMPORT = "import"  # One is taken out. No act names this.
    PLAYER = "player"  # One joins or goes.
    CARD = "card"
    BOUT = "bout"
    FIGHTER = "fighter"  # A picked bout's side gets another name.
    RESULT = "result"
    LOCK = "lock"
    SECRECY = "secrecy"  # Picks are shown early, or open again after being seen. No act names this.
    OPEN_PICK = "open pick"
    LOCKED_PICK = "locked pick"  # Still secret, as on a void bout, though the fight may be over.
    SHOWN_PICK = "shown pick"
    POINTS = "points"


PICK_SUBJECTS = (Subject.OPEN_PICK, Subject.LOCKED_PICK, Subject.SHOWN_PICK)


@dataclass(frozen=True)
class DifferenceLine:
    """A line of the difference that an act makes, such as "Ann 4 → 0 in 2025"."""

    subject: Subject
    text: str  # Without the player's name.
    player_id: int | None = None
    player: str | None = None

    def __str__(self) -> str:
        return f"{self.player} {self.text}" if self.player else self.text


@dataclass(frozen=True)
class Logged:
    entry: LogEntry
    player: str | None
    lines: Sequence[DifferenceLine]


async def record(
    session: AsyncSession,
    act: Act,
    action: str,
    player: Player | None = None,
    *,
    spoiler: str = "",
    lines: Sequence[DifferenceLine] = (),
    undo: dict[str, Any] | None = None,
    announce: bool = True,
) -> Logged:
    """Add an entry to the log. A commissioner's act comes here through `carry_out`.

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
        undo=undo,
    )
    session.add(entry)
    await session.flush()
    session.add_all(
        LogLine(entry_id=entry.id, player_id=line.player_id, subject=line.subject, text=line.text)
        for line in lines
    )
    if announce:
        await outbox.queue(session, [act.league_id], PostKind.LOG, entry.id, act.now, entry_id=entry.id)
    return Logged(entry, player.name if player else None, lines)


async def read_log(
    session: AsyncSession, league_id: int, *, skip: int = 0, limit: int = 1, **only: int
) -> list[Logged]:
    """Newest first."""
    entries = (
        select(LogEntry).filter_by(league_id=league_id, **only).add_columns(Player.name).outerjoin(Player)
    )
    rows = (await session.execute(entries.order_by(LogEntry.id.desc()).offset(skip).limit(limit))).all()
    lines = await _lines_of(session, [entry.id for entry, _ in rows])
    return [Logged(entry, player, lines[entry.id]) for entry, player in rows]


async def _lines_of(session: AsyncSession, entry_ids: list[int]) -> defaultdict[int, list[DifferenceLine]]:
    stored = select(LogLine, Player.name).outerjoin(Player).where(LogLine.entry_id.in_(entry_ids))
    lines = defaultdict(list)
    for line, player in await session.execute(stored.order_by(LogLine.id)):
        lines[line.entry_id].append(DifferenceLine(Subject(line.subject), line.text, line.player_id, player))
    return lines


async def log_length(session: AsyncSession, league_id: int) -> int:
    return await session.scalar(select(func.count()).where(LogEntry.league_id == league_id)) or 0
