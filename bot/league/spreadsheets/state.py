"""All of a league that a spreadsheet can hold, as plain values. No pick that isn't shown is ever in it."""

from dataclasses import dataclass, field
from datetime import date
from typing import NamedTuple

from sqlalchemy import func, select
from sqlalchemy.ext.asyncio import AsyncSession

from analytics.points import Call
from bot.common.clock import fight_day
from bot.league.cards import CardBout, league_bouts
from bot.league.locks import is_shown
from bot.league.outcomes import Result
from bot.league.players import players_of
from bot.league.seasons import seasons_of
from bot.league.spreadsheets.seasons import SheetSeason
from bot.league.standings.pick_codes import picks_as_text, picks_from_text
from db.cards import Bout, Event
from db.league import Adjustment, LeagueBout, LeagueEvent, LogEntry, PickVersion, Player, SheetImport

# Between batches the event loop gets a turn.
ROWS_AT_A_TIME = 2000
OBJECTS_AT_A_TIME = 100


class SheetCard(NamedTuple):
    """A card. It has an `event_id` if the league plays it."""

    name: str
    day: date
    event_id: int | None = None
    skipped: bool = False

    def __str__(self) -> str:
        return f"{self.name} ({self.day})"


@dataclass(frozen=True, eq=False)
class SheetBout:
    """A bout. It has a `league_bout_id` (its LeagueBout's) if the league plays it."""

    card: SheetCard
    names: tuple[str, str]
    rounds: int
    position: int
    result: Result | None = None
    fight_id: str | None = None
    fighter_ids: tuple[str | None, str | None] = (None, None)
    division: str = ""
    title: bool = False
    league_bout_id: int | None = None
    locked: bool = True
    scored_here: bool = False  # The league has picks or a ruling on it, so its result stands.
    underdog: int | None = None


@dataclass(frozen=True)
class Points:
    """An adjustment, or a season's bare total."""

    day: date
    points: int
    reason: str
    imported_on: date | None = field(default=None, compare=False)


@dataclass(frozen=True)
class LeagueState:
    league_id: int
    stamp: object = None
    names: dict[int, str] = field(default_factory=dict)  # By player id.
    sheet_names: dict[int, str] = field(default_factory=dict)
    sheet_bouts: list[SheetBout] = field(default_factory=list)
    picks: dict[int, dict[int, Call]] = field(default_factory=dict)  # By `league_bout_id`, then player id.
    imported: set[tuple[int, int]] = field(default_factory=set)  # The keys of those that came from sheets.
    adjustments: list[tuple[int, Points]] = field(default_factory=list)
    seasons: list[SheetSeason] = field(default_factory=list)

    def picks_on(self, bout: SheetBout) -> dict[int, Call]:
        """The picks that count on a bout, by player id."""
        return {} if bout.card.skipped else self.picks.get(bout.league_bout_id or 0, {})


async def load_stamp(session: AsyncSession, league_id: int) -> object:
    """A value that is quick to read, and changes with any act, import, new or shown bout, or season."""
    log = select(func.count(), func.max(LogEntry.id))
    bouts = select(func.sum(LeagueBout.bout_id), func.count(LeagueBout.shown_at))
    seasons = list(map(SheetSeason.of, await seasons_of(session, league_id)))
    counts = [await session.execute(query.filter_by(league_id=league_id)) for query in (log, bouts)]
    return [tuple(count.one()) for count in counts], seasons


async def load_state(session: AsyncSession, league_id: int) -> LeagueState:
    players = await players_of(session, league_id)
    adjustments = await session.execute(
        select(Adjustment.player_id, Adjustment.day, Adjustment.points, Adjustment.reason, SheetImport.at)
        .join(Player)
        .outerjoin(SheetImport, SheetImport.id == Adjustment.import_id)
        .where(Player.league_id == league_id)
        .order_by(Adjustment.day, Adjustment.id)
    )
    picks = await _shown_picks(session, league_id)
    return LeagueState(
        league_id,
        await load_stamp(session, league_id),
        names={player.id: player.name for player in players},
        sheet_names={player.id: player.sheet_name for player in players if player.sheet_name},
        sheet_bouts=await _sheet_bouts(session, league_id, picks),
        picks=picks,
        imported=await _imported(session, league_id),
        adjustments=[
            (row.player_id, Points(row.day, row.points, row.reason, row.at and fight_day(row.at)))
            for row in adjustments
        ],
        seasons=[SheetSeason.of(season) for season in await seasons_of(session, league_id)],
    )


async def _sheet_bouts(
    session: AsyncSession, league_id: int, picked: dict[int, dict[int, Call]]
) -> list[SheetBout]:
    events = await session.execute(
        select(Event.name, Event.day, Event.id, LeagueEvent.skipped)
        .join(LeagueEvent)
        .where(LeagueEvent.league_id == league_id)
    )
    cards = {event.id: SheetCard(*event) for event in events}
    rows = await session.stream(league_bouts(league_id).order_by(Bout.id))
    return [
        SheetBout(
            cards[bout.event_id],
            bout.names,
            bout.rounds,
            bout.position,
            CardBout(bout, ours).result,
            bout.fight_id,
            bout.fighter_ids,
            league_bout_id=ours.id,
            locked=CardBout(bout, ours).shown,
            scored_here=ours.id in picked or ours.voided or ours.ruled_result is not None,
            underdog=ours.underdog,
        )
        async for batch in rows.partitions(OBJECTS_AT_A_TIME)
        for bout, ours in batch
        if bout.event_id in cards
    ]


async def _shown_picks(session: AsyncSession, league_id: int) -> dict[int, dict[int, Call]]:
    rows = await session.stream(
        select(LeagueBout.id, picks_as_text()).where(LeagueBout.league_id == league_id, is_shown())
    )
    return {
        league_bout_id: picks_from_text(text)
        async for batch in rows.partitions(OBJECTS_AT_A_TIME)
        for league_bout_id, text in batch
        if text
    }


async def _imported(session: AsyncSession, league_id: int) -> set[tuple[int, int]]:
    rows = await session.stream(
        select(PickVersion.league_bout_id, PickVersion.player_id)
        .join(LeagueBout)
        .where(LeagueBout.league_id == league_id, PickVersion.import_id.is_not(None))
    )
    return {
        (league_bout_id, player_id)
        async for batch in rows.partitions(ROWS_AT_A_TIME)
        for league_bout_id, player_id in batch
    }
