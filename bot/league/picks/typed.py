"""Saves the typed picks that are certain, and offers those that are only likely."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from analytics.names.roster import Roster
from bot.common.clock import Clock
from bot.common.errors import CagesideError
from bot.league.cards import NIGHT, CardBout, league_bouts, load_card, open_events, pickable_events
from bot.league.locks import is_open
from bot.league.pairings import same_name
from bot.league.picks.parser import Pickable, PickReader, Reading, ReadPick
from bot.league.picks.store import Picks, Receipt, SentPicks, save_picks, write_picks
from bot.league.players import Member
from bot.league.wording import versus
from db.cards import Bout, Event
from db.database import Database
from db.league import LeagueBout, LeagueEvent, PickVersion, Player

NO_OPEN_CARD = "No card is open for picks. /card shows the next one."


@dataclass(frozen=True)
class Typed:
    """What came of a text. Nothing in `offered` has been saved.

    `picks_made` counts the member's picks so far, changed ones too, so that later ones can be told from them.
    """

    receipt: Receipt
    offered: list[ReadPick[Bout]] = field(default_factory=list)
    picks_made: int = 0


def pickable(bout: Bout, roster: Roster | None) -> Pickable[Bout]:
    """The bout, with every name that history has for its fighters."""
    first, second = (_known_as(roster, *each) for each in zip(bout.fighter_ids, bout.names, strict=True))
    return Pickable(bout, bout.names, bout.rounds, (first[0], second[0]), (first[1], second[1]))


def _known_as(roster: Roster | None, fighter_id: str | None, name: str) -> tuple[list[str], list[str]]:
    """Other names and nicknames. Until a bout is linked to history, those of anyone so named will do."""
    if roster is None:
        return [], []
    known = [linked] if (linked := roster.get(fighter_id)) else roster.named(name)
    names = [other for each in known for other in (each.name, *each.other_names)]
    nicknames = [each.nickname for each in known]
    for alias in (alias for each in known for alias in each.aliases):
        # A nickname counts only whole: "Polish Power" must not make a surname of "power".
        (nicknames if " " in alias else names).append(alias)
    return names, nicknames


async def read_typed(
    database: Database, clock: Clock, member: Member, text: str, roster: Roster | None, event_id: int = 0
) -> Reading[Bout]:
    """Picks as people write them, on the league's current cards and on the one with this id.

    Later cards are tried only if that leaves something unread, so a namesake on one is in nobody's way.
    """
    async with database.read() as session:
        current, later = await _bouts_to_read(session, member.league_id, clock(), event_id)

    def read(bouts: list[Bout]) -> Reading[Bout]:
        return PickReader([pickable(bout, roster) for bout in bouts]).read(text)

    reading = await asyncio.to_thread(read, current)
    if later and (reading.problems or reading.likely):
        wider = await asyncio.to_thread(read, current + later)
        picks_later = any(pick.bout in later for pick in wider.certain + wider.likely)
        if picks_later or (current and not reading.certain and not reading.likely):
            return wider
    if not current:
        raise CagesideError(NO_OPEN_CARD)
    return reading


async def save_typed(database: Database, clock: Clock, member: Member, reading: Reading[Bout]) -> Typed:
    receipt = await save_picks(database, clock, member, {pick.bout.id: pick.call for pick in reading.certain})
    async with database.read() as session:
        still_open = select(LeagueBout.bout_id).where(
            LeagueBout.league_id == member.league_id, is_open(clock())
        )
        open_ids = set(await session.scalars(still_open)) if reading.likely else set()
        picks_made = len(await _bouts_picked(session, member)) if reading.likely else 0
    late = [
        f"{versus(pick.bout.names)} takes no more picks."
        for pick in reading.likely
        if pick.bout.id not in open_ids
    ]
    offered = [pick for pick in reading.likely if pick.bout.id in open_ids]
    return Typed(Receipt(receipt.saved, [*reading.problems, *receipt.refused, *late]), offered, picks_made)


async def save_offered(
    database: Database, clock: Clock, member: Member, offered: Picks, picks_made: int
) -> Receipt:
    """Save an offer, except on the bouts that the member has picked since it was made."""
    sent_at = clock()
    async with database.write() as session:
        since = offered.keys() & (await _bouts_picked(session, member))[picks_made:]
        wanted = {bout_id: call for bout_id, call in offered.items() if bout_id not in since}
        [receipt] = await write_picks(
            session, member.league_id, [SentPicks(member, wanted, sent_at)], clock()
        )
        kept = [
            f"You have picked {versus(bout.names)} since that offer, so it was not saved."
            for bout in await session.scalars(select(Bout).where(Bout.id.in_(since)))
        ]
    return Receipt(receipt.saved, [*kept, *receipt.refused])


async def _bouts_picked(session: AsyncSession, member: Member) -> Sequence[int]:
    """The bout of each of a member's picks, in order. Imports and fills can go again, so don't count."""
    picked = await session.scalars(
        select(LeagueBout.bout_id)
        .join(PickVersion)
        .join(Player, Player.id == PickVersion.player_id)
        .where(Player.league_id == member.league_id, Player.user_id == member.user_id)
        .where(PickVersion.import_id.is_(None), ~PickVersion.automatic)
        .order_by(PickVersion.id)
    )
    return picked.all()


async def _bouts_to_read(
    session: AsyncSession, league_id: int, now: datetime, event_id: int
) -> tuple[list[Bout], list[Bout]]:
    """The current cards' bouts, and those that can be picked ahead.

    The first have locked, cancelled and skipped bouts too, or a name on one might be read as someone else's.
    A bout that isn't played gives way to one that is, if they share a fighter.
    """
    taking_picks = {event_id, *(event.id for event in await open_events(session, league_id, now))}
    posted = (Event.starts_at > now - NIGHT) & ~LeagueEvent.ahead
    rows = await session.execute(
        league_bouts(league_id)
        .add_columns(LeagueEvent.skipped)
        .join(Event, Event.id == Bout.event_id)
        .join(LeagueEvent, (LeagueEvent.event_id == Event.id) & (LeagueEvent.league_id == league_id))
        .where(~LeagueEvent.closed, posted | Event.id.in_(taking_picks))
    )
    played, unplayed = list[Bout](), list[Bout]()
    for bout, league_bout, skipped in rows:
        (unplayed if skipped or CardBout(bout, league_bout).called_off else played).append(bout)
    current = played + [bout for bout in unplayed if not any(_share_a_fighter(bout, each) for each in played)]
    later = [
        entry.bout
        for event in await pickable_events(session, league_id, now)
        if event.id not in taking_picks
        for entry in (await load_card(session, league_id, event.id)).booked
    ]
    return current, later


def _share_a_fighter(one: Bout, other: Bout) -> bool:
    """A bout that was made by hand spells its fighters as history does, and not as ESPN does."""
    return any(same_name(ours, theirs) for ours in one.names for theirs in other.names)
