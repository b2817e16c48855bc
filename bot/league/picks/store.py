"""Saving and reading picks. No other module reads a pick that isn't shown."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Any, NamedTuple

from sqlalchemy import bindparam, func, select
from sqlalchemy.ext.asyncio import AsyncSession

from analytics.points import Call, Method
from bot.common.clock import Clock
from bot.league.cards import Card, CardBout, in_play, load_card
from bot.league.locks import is_shown
from bot.league.outcomes import as_call
from bot.league.players import Member, join_all
from bot.league.versions import add_open_versions
from bot.league.wording import versus
from db.cards import Bout
from db.database import Database
from db.league import LeagueBout, Pick, PickVersion, Player

Picks = dict[int, Call]  # By bout id.
Wanted = Mapping[int, Call | None]  # The same, with None to withdraw a pick.

# A stored pick, as `as_call` takes it.
CALL_COLUMNS: tuple[Any, ...] = (Pick.side, Pick.method, Pick.round, Pick.automatic)
# Made once, since that takes longer than running them.
PLAYED_BOUTS = (
    in_play()
    .add_columns(Bout)
    .where(LeagueBout.league_id == bindparam("league"), Bout.id.in_(bindparam("bouts", expanding=True)))
)
OWN_PICKS: Any = (
    select(Player.user_id, Pick.league_bout_id, *CALL_COLUMNS)
    .join_from(Player, Pick)
    .where(Player.league_id == bindparam("league"), Player.user_id.in_(bindparam("users", expanding=True)))
    .where(Pick.league_bout_id.in_(bindparam("league_bouts", expanding=True)))
)


@dataclass(frozen=True)
class Receipt:
    saved: list[tuple[Bout, Call]]
    refused: list[str]
    withdrawn: list[Bout] = field(default_factory=list)


class SentPicks(NamedTuple):
    """A member's picks, and when they reached the bot. That time is the one that is held against the lock."""

    member: Member
    wanted: Wanted
    sent_at: datetime


async def save_picks(database: Database, clock: Clock, member: Member, wanted: Picks) -> Receipt:
    """Save each pick whose bout is open. When this returns, they are on disk."""
    request = SentPicks(member, wanted, clock())
    async with database.write() as session:
        [receipt] = await write_picks(session, member.league_id, [request], clock())
    return receipt


async def save_where_unpicked(
    database: Database, clock: Clock, member: Member, event_id: int, wanted: Picks
) -> Receipt:
    """`save_picks` for one card, but only on the open bouts that the member hasn't picked."""
    sent_at = clock()
    async with database.write() as session:
        card = await load_card(session, member.league_id, event_id)
        picked = await own_picks(session, card, member)
        unpicked = {entry.bout.id for entry in card.open_bouts(sent_at)} - picked.keys()
        request = SentPicks(member, {id_: call for id_, call in wanted.items() if id_ in unpicked}, sent_at)
        [receipt] = await write_picks(session, member.league_id, [request], clock(), card)
    return receipt


async def write_picks(
    session: AsyncSession,
    league_id: int,
    requests: Sequence[SentPicks],
    now: datetime,
    card: Card | None = None,
) -> list[Receipt]:
    """Write several members' picks in one league, in order.

    A `card` that was loaded inside this write spares reading those bouts again.
    """
    entries = {entry.bout.id: entry for entry in card.bouts} if card and card.playing else {}
    if unread := {bout_id for request in requests for bout_id in request.wanted} - entries.keys():
        rows = await session.execute(PLAYED_BOUTS, {"league": league_id, "bouts": list(unread)})
        entries |= {bout.id: CardBout(bout, league_bout) for league_bout, bout in rows}
    receipts = [_judge(entries, request, now) for request in requests]
    saved = [
        (request, entries[bout.id], call)
        for request, receipt in zip(requests, receipts, strict=True)
        for bout, call in [*receipt.saved, *((bout, None) for bout in receipt.withdrawn)]
    ]
    if saved:
        names = {request.member.user_id: request.member.name for request, _, _ in saved}
        player_ids = await join_all(session, league_id, names, now)
        versions = [
            (entry.league_bout.id, player_ids[request.member.user_id], call, request.sent_at)
            for request, entry, call in saved
        ]
        await add_open_versions(session, versions)
    return receipts


def _judge(entries: Mapping[int, CardBout], request: SentPicks, now: datetime) -> Receipt:
    receipt = Receipt([], [])
    for bout_id, call in request.wanted.items():
        entry = entries.get(bout_id)
        if entry is None:
            receipt.refused.append("That bout is no longer on a card that this league plays.")
        elif problem := _closed(entry, request.sent_at, now):
            receipt.refused.append(problem)
        elif call is None:
            receipt.withdrawn.append(entry.bout)
        elif problem := impossible(entry.bout, call):
            receipt.refused.append(problem)
        else:
            receipt.saved.append((entry.bout, call))
    return receipt


def _closed(entry: CardBout, sent_at: datetime, now: datetime) -> str | None:
    if entry.called_off:
        return f"{versus(entry.names)} is off, so it takes no picks."
    if entry.open(sent_at) or _shown_while_waiting(entry, sent_at, now):
        return None
    return f"{versus(entry.names)} has locked, so that pick was not saved."


def _shown_while_waiting(entry: CardBout, sent_at: datetime, now: datetime) -> bool:
    """Whether a pick was in time, but the job that shows picks got its turn at the database first."""
    locks_at, shown_at = entry.league_bout.locks_at, entry.league_bout.shown_at
    if locks_at is None or shown_at is None or entry.result:
        return False
    return sent_at < locks_at <= shown_at <= now


def impossible(bout: Bout, call: Call) -> str | None:
    if call.round is not None and not 1 <= call.round <= bout.rounds:
        return f"{versus(bout.names)} has {bout.rounds} rounds, so it can't end in round {call.round}."
    if call.side not in (0, 1) or call.method is Method.DQ or (call.method is Method.DEC and call.round):
        return f"That is not a pick that {versus(bout.names)} can take."
    return None


async def own_picks(session: AsyncSession, card: Card, member: Member) -> Picks:
    """A member's picks on a card, secret ones too, for that member's eyes only."""
    return (await own_picks_of_each(session, card, [member.user_id]))[member.user_id]


async def own_picks_of_each(session: AsyncSession, card: Card, user_ids: Collection[int]) -> dict[int, Picks]:
    """`own_picks` for several members, by user id."""
    bout_ids = {entry.league_bout.id: entry.bout.id for entry in card.bouts}
    asked = {"league": card.league_id, "users": list(user_ids), "league_bouts": list(bout_ids)}
    picks: dict[int, Picks] = {user_id: {} for user_id in user_ids}
    for user_id, league_bout_id, *call in (await session.execute(OWN_PICKS, asked)).all():
        picks[user_id][bout_ids[league_bout_id]] = as_call(*call)
    return picks


async def last_picked_event(session: AsyncSession, member: Member) -> int | None:
    """The id of the card on which a member last made a pick, for that member's eyes only."""
    return await session.scalar(
        select(Bout.event_id)
        .join(LeagueBout)
        .join(PickVersion)
        .join(Player, Player.id == PickVersion.player_id)
        .where(
            Player.league_id == member.league_id, Player.user_id == member.user_id, ~PickVersion.after_lock
        )
        .order_by(PickVersion.id.desc())
        .limit(1)
    )


async def shown_picks(session: AsyncSession, card: Card) -> dict[Player, Picks]:
    """Everyone's picks on the bouts that are shown, in name order."""
    rows = await session.execute(
        select(Player, LeagueBout.bout_id, *CALL_COLUMNS)
        .select_from(Pick)
        .join(LeagueBout)
        .join(Player, Player.id == Pick.player_id)
        .where(LeagueBout.id.in_([entry.league_bout.id for entry in card.bouts]), is_shown())
    )
    picks: dict[Player, Picks] = defaultdict(dict)
    for player, bout_id, *call in rows:
        picks[player][bout_id] = as_call(*call)
    return dict(sorted(picks.items(), key=lambda item: item[0].name.casefold()))


async def count_pickers(session: AsyncSession, card: Card) -> int:
    """How many players have a pick on the card."""
    on_card = Pick.league_bout_id.in_([entry.league_bout.id for entry in card.bouts])
    pickers = select(func.count(Pick.player_id.distinct())).where(on_card, ~Pick.automatic)
    return await session.scalar(pickers) or 0


async def unfinished(
    session: AsyncSession, bouts: Sequence[CardBout], players: Sequence[Player]
) -> list[Player]:
    """Those of `players` who have one of these bouts left to pick.

    A pick of a round that the bout no longer has counts as made, or naming its player would give it away.
    """
    made = await session.execute(
        select(Pick.player_id, func.count())
        .where(Pick.league_bout_id.in_([entry.league_bout.id for entry in bouts]), ~Pick.automatic)
        .group_by(Pick.player_id)
    )
    counts = dict(made.all())
    return [player for player in players if counts.get(player.id, 0) < len(bouts)]
