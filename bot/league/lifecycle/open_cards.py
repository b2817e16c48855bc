"""Opens cards for leagues, and announces them."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from sqlalchemy import ColumnElement, delete, exists, insert, select, true, update
from sqlalchemy.ext.asyncio import AsyncSession

from bot.league import outbox
from bot.league.cards import FIGHT_WEEK, NIGHT, SETTLING, load_card, plays
from bot.league.lifecycle.follow import follow_card
from bot.league.locks import has_vanished
from bot.league.outbox import PostKind
from db.cards import Bout, BoutState, Event
from db.league import League, LeagueBout, LeagueEvent, PickVersion, Post


async def open_due_cards(session: AsyncSession, now: datetime) -> bool:
    """Give every league the next card, and any other in its fight week. True if any was new to one."""
    # Tonight's card keeps first place until its recap is due, so that the next is posted after that.
    settling = (Bout.state == BoutState.SETTLED) & just_settled(now)
    unsettled = exists().where(
        Bout.event_id == Event.id, Bout.league_id.is_(None), Bout.result.is_(None) | settling
    )
    events = await session.scalars(
        select(Event)
        .where(Event.league_id.is_(None), Event.starts_at > now - NIGHT, unsettled, ~has_vanished())
        .order_by(Event.starts_at)
    )
    opened = False
    for place, event in enumerate(events.all()):
        if place == 0 or event.starts_at <= now + FIGHT_WEEK:
            opened |= await enter(session, event, now)
            opened |= await announce(session, event, now)
    return opened


def just_settled(now: datetime) -> ColumnElement[bool]:
    return (Bout.settled_at > now - SETTLING) & (Bout.settled_at <= now)


async def enter(
    session: AsyncSession, event: Event, now: datetime, league_ids: Sequence[int] | None = None
) -> bool:
    """Open a card for these leagues, or for every running one that plays its kind. True if any lacked it."""
    leagues = select(League.id, League.main_only, League.first_bell).where(
        ~exists().where(LeagueEvent.league_id == League.id, LeagueEvent.event_id == event.id),
        League.channel_id.is_not(None) & League.removed_at.is_(None) & plays(event.id)
        if league_ids is None
        else League.id.in_(league_ids),
    )
    # A hand-made card holds just what its commissioner put on it.
    rows = [
        {
            "league_id": id_,
            "event_id": event.id,
            "main_only": main_only and not event.league_id,
            "first_bell": first_bell,
        }
        for id_, main_only, first_bell in await session.execute(leagues)
    ]
    if rows:
        await session.execute(insert(LeagueEvent), rows)
        await follow_card(session, event, now, rows[0]["league_id"] if len(rows) == 1 else None)
    return bool(rows)


async def open_ahead(session: AsyncSession, league_id: int, event_id: int, now: datetime) -> None:
    """Let a league pick a later card. Nothing is posted until the card's usual time."""
    card = await load_card(session, league_id, event_id)
    if card.can_open_ahead and card.takes_picks(now):
        await enter(session, card.event, now, [league_id])
        await session.execute(
            update(LeagueEvent).filter_by(league_id=league_id, event_id=event_id).values(ahead=True)
        )


async def follow_moved_bout(session: AsyncSession, event: Event, bout_id: int | None, now: datetime) -> None:
    """Open a bout's new card for its leagues. One that doesn't play that kind follows only its picks."""
    entered = exists().where(LeagueEvent.league_id == League.id, LeagueEvent.event_id == event.id)
    unwanted = delete(LeagueBout).where(
        LeagueBout.bout_id == bout_id,
        LeagueBout.league_id.in_(select(League.id).where(~plays(event.id), ~entered)),
        ~exists().where(PickVersion.league_bout_id == LeagueBout.id),
    )
    await session.execute(unwanted.execution_options(synchronize_session=False))
    leagues = await session.scalars(select(LeagueBout.league_id).filter_by(bout_id=bout_id))
    await enter(session, event, now, leagues.all())


async def announce(session: AsyncSession, event: Event, now: datetime, league_id: int | None = None) -> bool:
    """Post a card in each league that has opened it and not posted it. True if there was any."""
    posted = exists().where(
        Post.league_id == LeagueEvent.league_id, Post.key == f"{PostKind.CARD}:{event.id}"
    )
    leagues = select(LeagueEvent.league_id).where(
        LeagueEvent.event_id == event.id,
        ~LeagueEvent.closed,
        ~posted,
        true() if league_id is None else LeagueEvent.league_id == league_id,
    )
    if league_ids := (await session.scalars(leagues)).all():
        entries = (
            update(LeagueEvent).filter_by(event_id=event.id).where(LeagueEvent.league_id.in_(league_ids))
        )
        await session.execute(entries.values(ahead=False))
        stale_at = max(now, event.starts_at) + outbox.NOTICE_LIFE
        await outbox.queue(
            session, league_ids, PostKind.CARD, event.id, now, stale_at=stale_at, event_id=event.id
        )
    return bool(league_ids)


async def start_card_again(session: AsyncSession, event: Event, delay: timedelta) -> None:
    """Give a postponed card its night and any reminder afresh, and a new post if the old one is far up."""
    entries = update(LeagueEvent).filter_by(event_id=event.id)
    await session.execute(entries.values(closed=False, chased=False, reminded=False))
    if delay > FIGHT_WEEK:
        await session.execute(entries.values(nudged=False))
    night = [
        PostKind.REMINDER,
        PostKind.GRID,
        *outbox.FOLLOWING,
        PostKind.RECAP,
        PostKind.MORNING,
        PostKind.WAITING,
    ]
    await outbox.withdraw(session, night, Post.event_id == event.id)
    if delay > FIGHT_WEEK and event.league_id is None:
        # Under another key the old post is still kept up to date.
        old = update(Post).filter_by(key=f"{PostKind.CARD}:{event.id}", event_id=event.id)
        await session.execute(old.values(key=Post.key + ":" + Post.nonce))
