"""The record of an import, and taking it out of the league again."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from typing import Literal

from sqlalchemy import ColumnElement, delete, exists, func, select, update
from sqlalchemy.ext.asyncio import AsyncSession

from bot.common.errors import CagesideError
from bot.league.audit_log import Act
from bot.league.commissioner.acts import Done, NamedChange, Undo
from bot.league.lifecycle.follow import follow_card
from bot.league.locks import is_shown
from bot.league.seasons import cover_cards
from bot.league.spreadsheets.preview import additions
from bot.league.versions import recount_picks
from bot.league.wording import listed, versus
from db.base import Base
from db.cards import Bout, Event
from db.league import Adjustment, LeagueBout, LogEntry, Pick, PickVersion, Player, Season, SheetImport

RULED = "ruled"  # In `SheetImport.made`: the league's own bouts that took the sheet's result.


@dataclass(frozen=True)
class Imported:
    """An import, and what is left of it in the league."""

    id: int
    file_name: str
    picks: int
    adjustments: int
    corrected: Sequence[str] = ()  # The bouts that go with it, though a commissioner has ruled on them since.

    @property
    def warning(self) -> str:
        bouts = listed(list(self.corrected), 8)
        return bouts and f"Your later corrections to {bouts} go with it."

    def __str__(self) -> str:
        return f"{additions(self.picks, self.adjustments) or 'season rules'} from {self.file_name}"


class UndoImport(Undo):
    kind: Literal["import"] = "import"
    import_id: int

    async def run(self, session: AsyncSession, act: Act) -> list[NamedChange]:
        return list((await undo_import(session, act, self.import_id)).named)


async def latest_import(session: AsyncSession, league_id: int) -> Imported:
    record = await session.scalar(
        select(SheetImport).filter_by(league_id=league_id).order_by(SheetImport.id.desc()).limit(1)
    )
    if record is None:
        raise CagesideError("This league has no import to undo.")
    picks, adjustments = [
        await session.scalar(select(func.count()).where(table.import_id == record.id)) or 0
        for table in (PickVersion, Adjustment)
    ]
    ruled = LeagueBout.ruled_at.is_not(None) & (LeagueBout.voided | LeagueBout.ruled_result.is_not(None))
    names = await session.execute(
        select(Bout.first_name, Bout.second_name).join(LeagueBout).where(ruled, _only_its_bout(record))
    )
    corrected = [versus((first, second)) for first, second in names]
    return Imported(record.id, record.file_name, picks, adjustments, corrected)


async def undo_import(session: AsyncSession, act: Act, import_id: int) -> Done:
    """Remove the latest import. Picks and points entered by hand since then stay, with all that they need."""
    imported = await latest_import(session, act.league_id)
    if imported.id != import_id:
        raise CagesideError(f"That is no longer the league's latest import. Undo {imported.file_name} first.")
    record = await session.get_one(SheetImport, import_id)

    await _delete(session, Bout, Bout.id.in_(select(Bout.id).join(LeagueBout).where(_only_its_bout(record))))
    await _delete(session, Event, _made_by(record, Event), ~exists().where(Bout.event_id == Event.id))
    await _delete(session, Player, _only_its_player(record))
    await _delete(session, Adjustment, Adjustment.import_id == import_id)
    its_picks = PickVersion.import_id == import_id
    still_played = list(await session.scalars(select(PickVersion.league_bout_id).where(its_picks).distinct()))
    await _delete(session, PickVersion, its_picks)
    await recount_picks(session, still_played)

    ruled = record.made.get(RULED, [])
    its_rulings = update(LeagueBout).where(LeagueBout.id.in_(ruled), LeagueBout.ruled_at.is_(None))
    await session.execute(its_rulings.values(voided=False, ruled_result=None))
    await follow_bouts(session, act, ruled)
    await _delete(session, Season, _made_by(record, Season), ~_has_points())
    await session.delete(record)
    await cover_cards(session, act.league_id)
    its_entry = (LogEntry.league_id == act.league_id) & (LogEntry.undo["import_id"].as_integer() == import_id)
    await session.execute(update(LogEntry).where(its_entry).values(undo=None))
    action = f"Undid an import, removing {imported}. {imported.warning}".removesuffix(". ")
    return Done(action, named=[])  # It names nothing, so it asks.


async def follow_bouts(session: AsyncSession, act: Act, league_bout_ids: Collection[int]) -> None:
    """Score these bouts again, after a change to their rulings."""
    events = select(Event).join(Bout).join(LeagueBout).where(LeagueBout.id.in_(league_bout_ids)).distinct()
    for event in (await session.scalars(events)).all():
        await follow_card(session, event, act.now, act.league_id, by_hand=True)


def _made_by(record: SheetImport, table: type[Player | Event | Bout | Season]) -> ColumnElement[bool]:
    return (table.league_id == record.league_id) & table.id.in_(record.made.get(table.__tablename__, []))


async def _delete(session: AsyncSession, table: type[Base], *which: ColumnElement[bool]) -> None:
    await session.execute(delete(table).where(*which).execution_options(synchronize_session=False))


def _only_its_bout(record: SheetImport) -> ColumnElement[bool]:
    other_picks = exists().where(
        PickVersion.league_bout_id == LeagueBout.id, PickVersion.import_id.is_distinct_from(record.id)
    )
    return _made_by(record, Bout) & ~other_picks


def _only_its_player(record: SheetImport) -> ColumnElement[bool]:
    other_picks, other_points = (
        exists().where(table.player_id == Player.id, table.import_id.is_distinct_from(record.id))
        for table in (PickVersion, Adjustment)
    )
    return _made_by(record, Player) & Player.user_id.is_(None) & ~other_picks & ~other_points


def _has_points() -> ColumnElement[bool]:
    played = exists().where(
        LeagueBout.league_id == Season.league_id,
        is_shown(),
        exists().where(Pick.league_bout_id == LeagueBout.id),
        LeagueBout.bout_id == Bout.id,
        Bout.event_id == Event.id,
        Event.day.between(Season.starts, Season.ends),
    )
    adjusted = exists().where(
        Player.league_id == Season.league_id,
        Adjustment.player_id == Player.id,
        Adjustment.day.between(Season.starts, Season.ends),
    )
    return played | adjusted
