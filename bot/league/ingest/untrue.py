"""Removes what rested on a feed's word that has turned out untrue: a start, a stoppage or a result."""

from datetime import datetime

from sqlalchemy import select, update
from sqlalchemy.ext.asyncio import AsyncSession

from bot.feeds.cards import Stage
from bot.league.audit_log import THE_BOT, Act, record
from bot.league.cards import NIGHT
from bot.league.ingest.doubts import OUTAGE
from bot.league.ingest.known import KnownBout
from bot.league.ingest.lines import drop_late_lines
from bot.league.lifecycle.follow import follow_card
from bot.league.live.posts import withdraw_bout_post
from bot.league.live.rounds import forget_rounds
from bot.league.outbox import PostKind
from bot.league.wording import versus
from db.cards import Bout, BoutState, Event
from db.league import LeagueBout, LeagueEvent


async def remove_untrue(session: AsyncSession, old: KnownBout, new: KnownBout, now: datetime) -> None:
    """Call it once the leagues' results follow `new`."""
    assert old.id
    assert old.event_id
    if new.closes_at < min(old.closes_at, now):
        await drop_late_lines(session, old.id, new.closes_at, now)

    start_taken_back = old.began_at is not None and new.state == BoutState.BOOKED
    result_taken_back = old.state == BoutState.SETTLED and new.unfought
    stoppage_taken_back = old.end_seconds and (new.state, new.stage) == (BoutState.LIVE, Stage.ROUND)
    if start_taken_back:
        await forget_rounds(session, old.id, first=1)
    elif result_taken_back or stoppage_taken_back:
        await forget_rounds(session, old.id, first=max(new.period, 1))

    if start_taken_back or result_taken_back:
        # The true start and result will be news, which an edit far up the thread would not give.
        unscored = select(LeagueBout.league_id).filter_by(bout_id=old.id, outcome=None)
        leagues = (await session.scalars(unscored)).all()
        if start_taken_back:
            await withdraw_bout_post(session, leagues, PostKind.BOUT, old.event_id, old.id)
        if result_taken_back:
            await withdraw_bout_post(session, leagues, PostKind.RESULT, old.event_id, old.id)
            done = f"Lifted the result of {versus(new.names)}, which ESPN took back"
            for league_id in leagues:
                await record(session, Act(league_id, THE_BOT, "", now), done)


async def take_back_first_bell(session: AsyncSession, event: Event) -> None:
    """Make secret again the bouts that a false start had shown, in the leagues that lock a card as one."""
    await session.execute(
        update(LeagueBout)
        .filter_by(ruled_lock=None, ruled_result=None)
        .where(
            LeagueBout.bout_id.in_(select(Bout.id).filter_by(event_id=event.id)),
            LeagueBout.league_id.in_(
                select(LeagueEvent.league_id).filter_by(event_id=event.id, first_bell=True)
            ),
        )
        .values(shown_at=None)
        .execution_options(synchronize_session=False)
    )


async def drop_old_doubts(session: AsyncSession, event: Event, now: datetime) -> None:
    """Open again what a reply closed days early, when ESPN has since fallen silent.

    On the night itself that reply may well have been true, so the bout stays closed.
    """
    dropped = await session.scalars(
        update(Bout)
        .where(Bout.event_id == event.id, Bout.doubted_since <= now - OUTAGE, Bout.starts_at > now + NIGHT)
        .values(doubted_since=None, doubted_claim="", doubted_replies=0)
        .returning(Bout.id)
    )
    if dropped.all():
        await follow_card(session, event, now)
