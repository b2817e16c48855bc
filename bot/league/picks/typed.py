"""Saves the typed picks that are certain, and offers those that are only likely."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass, field

from sqlalchemy import select
from sqlalchemy.ext.asyncio import AsyncSession

from analytics.names.roster import Roster
from bot.common.clock import Clock
from bot.common.errors import CagesideError
from bot.league.cards import NIGHT, CardBout, in_play, open_events
from bot.league.picks.parser import Pickable, PickReader, ReadPick
from bot.league.picks.store import Picks, Receipt, SentPicks, save_picks, write_picks
from bot.league.players import Member
from bot.league.wording import versus
from db.cards import Bout, Event
from db.database import Database
from db.league import LeagueBout, LeagueEvent, PickVersion, Player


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


async def save_typed(
    database: Database, clock: Clock, member: Member, text: str, roster: Roster | None
) -> Typed:
    """Picks as people write them, on any of the league's current cards."""
    entries = await _current_bouts(database, clock, member)
    if not entries:
        raise CagesideError("No card is open for picks. /card shows the next one.")
    bouts = [pickable(entry.bout, roster) for entry in entries]
    reading = await asyncio.to_thread(lambda: PickReader(bouts).read(text))
    receipt = await save_picks(database, clock, member, {pick.bout.id: pick.call for pick in reading.certain})
    open_ids = {entry.bout.id for entry in entries if entry.open(clock())}
    late = [
        f"{versus(pick.bout.names)} takes no more picks."
        for pick in reading.likely
        if pick.bout.id not in open_ids
    ]
    offered = [pick for pick in reading.likely if pick.bout.id in open_ids]
    async with database.read() as session:
        picks_made = len(await _bouts_picked(session, member)) if offered else 0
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
    """The bout of each of a member's picks, in order. An import's can be undone, so don't count."""
    picked = await session.scalars(
        select(LeagueBout.bout_id)
        .join(PickVersion)
        .join(Player, Player.id == PickVersion.player_id)
        .where(Player.league_id == member.league_id, Player.user_id == member.user_id)
        .where(PickVersion.import_id.is_(None))
        .order_by(PickVersion.id)
    )
    return picked.all()


async def _current_bouts(database: Database, clock: Clock, member: Member) -> list[CardBout]:
    """Locked and cancelled bouts too, or a name on one might be read as someone else's."""
    async with database.read() as session:
        now = clock()
        taking_picks = [event.id for event in await open_events(session, member.league_id, now)]
        current = (
            in_play()
            .add_columns(Bout)
            .where(LeagueBout.league_id == member.league_id, ~LeagueEvent.closed)
            .where((Event.starts_at > now - NIGHT) | Event.id.in_(taking_picks))
        )
        entries = [CardBout(bout, league_bout) for league_bout, bout in await session.execute(current)]
    booked = {name for entry in entries if not entry.called_off for name in entry.names}
    return [entry for entry in entries if not entry.called_off or booked.isdisjoint(entry.names)]
