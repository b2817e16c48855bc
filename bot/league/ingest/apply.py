"""Takes a feed's reply in: loads what we know, has `decide` decide, writes that, and queues the posts."""

from dataclasses import fields, replace
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import ColumnElement, and_, delete, exists, select, update
from sqlalchemy.ext.asyncio import AsyncSession

from bot.league import outbox
from bot.league.ingest.decide import decide
from bot.league.ingest.identity import REBOOK_WINDOW
from bot.league.ingest.known import (
    CalendarReply,
    CardReply,
    Changes,
    Known,
    KnownBout,
    KnownCard,
    MirrorReply,
    Reply,
)
from bot.league.ingest.new_date import follow_new_date
from bot.league.ingest.untrue import remove_untrue, take_back_first_bell
from bot.league.lifecycle.changes import Change, tell_of_early_start, tell_pickers
from bot.league.lifecycle.follow import follow_card
from bot.league.lifecycle.open_cards import follow_moved_bout, start_card_again
from bot.league.live.posts import NEWS_LIFE, start_bout_post, start_live_post
from bot.league.outbox import PostKind
from bot.league.outcomes import Outcome, Result, result_columns
from db.cards import Bout, BoutState, Event
from db.league import LeagueBout, LeagueEvent, Post

CARD_FIELDS = [field.name for field in fields(KnownCard)]
BOUT_FIELDS = [field.name for field in fields(KnownBout)]
PROGRESS_FIELDS = ["stage", "period", "end_seconds", "detail", "judges"]
LEAGUE_FIELDS = {*BOUT_FIELDS} - {
    *PROGRESS_FIELDS,
    "status_stuck",
    "doubted_claim",
    "doubted_replies",
    "missing_since",
    "missing_replies",
    "settled_at",
    "espn_id",
}
Pairs = list[tuple[KnownBout | None, KnownBout]]  # Bouts before and after.
RECENT = timedelta(days=45)  # A fought bout older than this can't be mistaken for one that ESPN still lists.


async def take_reply(session: AsyncSession, reply: Reply, now: datetime) -> bool:
    """Make the changes that a reply calls for. True if any league could see one."""
    known = await load_known(session, reply, now)
    changes = decide(known, reply, now)
    if changes.duplicate:
        await session.execute(delete(Event).filter_by(id=changes.duplicate))
    await _write_cards(session, known, changes, now)
    if isinstance(reply, CalendarReply):
        # A card that was called off, and so dropped from the polls, can come back on a new date.
        ahead = [listing.id for listing in reply.listings if listing.around > now]
        await session.execute(
            update(Event).where(Event.espn_id.in_(ahead), Event.poll_at.is_(None)).values(poll_at=now)
        )
        return False
    event = await session.get_one(Event, changes.cards[0].id if changes.duplicate else reply.event_id)
    before, was = {bout.id: bout for bout in known.bouts}, known.cards[event.id]
    pairs = [(before.get(bout.id), bout) for bout in changes.bouts]
    await _write_bouts(session, changes)
    if changed := (event.name, event.starts_at) != (was.name, was.starts_at) or any(
        map(_bears_on_leagues, pairs)
    ):
        await _follow(session, event, was, changes, pairs, now)
    for old, new in pairs:
        if old:
            await remove_untrue(session, old, new, now)
            await _queue_bout_posts(session, event, old, new, now)
    return changed


async def _follow(
    session: AsyncSession, event: Event, was: KnownCard, changes: Changes, pairs: Pairs, now: datetime
) -> None:
    """Bring the leagues in step with the card, and tell their players."""
    for old, new in pairs:
        if old:
            await follow_new_date(session, old, new, now, reopened=new.id in changes.reopened)
    if (Change.REOPENED, None) in changes.news:
        await take_back_first_bell(session, event)
    if (Change.POSTPONED, None) in changes.news or (Change.REOPENED, None) in changes.news:
        await start_card_again(session, event, event.starts_at - was.starts_at)
    for old, _ in pairs:
        if old and old.event_id != event.id:
            await follow_moved_bout(session, event, old.id, now)
    if (Change.EARLY, None) in changes.news:
        await tell_of_early_start(session, event, now)
    await follow_card(session, event, now, after_gap=now - (was.answered_at or now) > NEWS_LIFE)
    for change, bout_id in changes.news:
        if change is not Change.EARLY:
            await tell_pickers(session, event, change, now, bout_id)


async def load_known(session: AsyncSession, reply: Reply, now: datetime) -> Known:
    """All that `decide` needs for this reply."""
    if isinstance(reply, MirrorReply):
        return await _load(session, Event.id == reply.event_id, Bout.event_id == reply.event_id)
    shared = Bout.league_id.is_(None) & (Bout.starts_at > now - REBOOK_WINDOW)
    wanted = shared & ((Bout.state != BoutState.SETTLED) | (Bout.starts_at > now - RECENT))
    if isinstance(reply, CardReply):
        wanted |= Bout.event_id == reply.event_id
    known = await _load(session, Event.espn_id.is_not(None), wanted)
    empty = select(Event.id).where(
        Event.espn_id.is_not(None), ~exists().where(Bout.event_id == Event.id, Bout.league_id.is_(None))
    )
    opened = await session.scalars(empty.where(exists().where(LeagueEvent.event_id == Event.id)))
    return replace(known, opened=frozenset(opened))


async def _load(session: AsyncSession, events: ColumnElement[bool], bouts: ColumnElement[bool]) -> Known:
    card_rows = await session.execute(select(*(getattr(Event, name) for name in CARD_FIELDS)).where(events))
    bout_rows = await session.execute(
        select(*(getattr(Bout, name) for name in BOUT_FIELDS)).where(bouts).order_by(Bout.id)
    )
    return Known({row.id: KnownCard(*row) for row in card_rows}, [KnownBout(*row) for row in bout_rows])


async def _write_cards(session: AsyncSession, known: Known, changes: Changes, now: datetime) -> None:
    for card in changes.cards:
        if card.id is None:
            session.add(Event(**vars(card), poll_at=now))
            continue
        await session.execute(update(Event).filter_by(id=card.id).values(vars(card)))
        if known.cards[card.id].gone and not card.gone:
            await session.execute(update(LeagueEvent).filter_by(event_id=card.id).values(chased=False))
            await outbox.withdraw(session, [PostKind.VANISHED], Post.event_id == card.id)
            await session.execute(update(Event).filter_by(id=card.id).values(poll_at=now))


async def _write_bouts(session: AsyncSession, changes: Changes) -> None:
    for bout in changes.bouts:
        if bout.id is None:
            session.add(Bout(**vars(bout)))
        else:
            await session.execute(update(Bout).filter_by(id=bout.id).values(vars(bout)))
    await session.flush()


def _bears_on_leagues(pair: tuple[KnownBout | None, KnownBout]) -> bool:
    old, new = pair
    return old is None or any(getattr(old, name) != getattr(new, name) for name in LEAGUE_FIELDS)


async def _queue_bout_posts(
    session: AsyncSession, event: Event, old: KnownBout, new: KnownBout, now: datetime
) -> None:
    """Post a bout that is under way, and tell each league that scored it otherwise than a source has it."""
    playing = select(LeagueBout.league_id).filter_by(bout_id=new.id)
    waits = new.waiting_for and new.waiting_for != old.waiting_for
    if waits:
        await start_live_post(session, event, (await session.scalars(playing)).all(), now)
    progressed = any(getattr(old, name) != getattr(new, name) for name in PROGRESS_FIELDS)
    if (waits or progressed) and new.stage and not new.result:
        await start_bout_post(session, event.id, new.id or 0, now)
    for source, code in new.heard.items() - old.heard.items():
        agrees = [
            getattr(LeagueBout, name).is_not_distinct_from(value)
            for name, value in result_columns(Result.from_code(code)).items()
        ]
        leagues = await session.scalars(playing.where(LeagueBout.outcome != Outcome.VOID, ~and_(*agrees)))
        details: dict[str, Any] = {"bout_id": new.id, "result": code, "source": source}
        await outbox.queue(
            session, leagues.all(), PostKind.DISPUTE, f"{new.id}:{code}", now, event_id=event.id, **details
        )
