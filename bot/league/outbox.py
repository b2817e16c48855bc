"""The posts that are due.

A new one is queued in the transaction that causes it, so none is lost and none is queued twice. One that
exists needs no queueing: `queue_changed` has it written again after any change to its card or its league.
"""

import hashlib
import secrets
from collections import defaultdict
from collections.abc import Collection, Iterable
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from typing import Any

from sqlalchemy import ColumnElement, case, delete, false, func, literal, select, true, tuple_, update
from sqlalchemy.ext.asyncio import AsyncSession

from bot.common.backoff import Backoff
from db.base import UtcDateTime
from db.cards import Bout, BoutState, Event
from db.changes import EVERY, ChangedCard
from db.database import Database, upsert
from db.league import League, Post

NOTICE_LIFE = timedelta(days=14)
RETRIES = Backoff(timedelta(seconds=15), timedelta(minutes=10))
LABEL_LENGTH = 12
WITHDRAWN = "withdrawn:"  # Starts the key of such a post.
AT_ONCE = datetime(2000, 1, 1, tzinfo=UTC)  # A due time that has passed by any clock.
MENTIONS_PER_POST = 60  # Discord allows 2,000 characters, and a mention takes up to 24.


class PostKind(StrEnum):
    CARD = "card"
    REMINDER = "reminder"
    CHANGE = "change"
    GRID = "grid"
    LIVE = "live"
    THREAD = "thread"
    BOUT = "bout"
    RESULT = "result"
    RECAP = "recap"
    MORNING = "morning"  # A player's score, by direct message.
    NEW_WINNER = "new winner"
    WAITING = "waiting"
    VANISHED = "vanished"
    ESPN_DOWN = "espn down"
    DISPUTE = "dispute"
    LOG = "log"
    CHAMPION = "champion"
    NAMESAKE = "namesake"
    MOVERS = "movers"
    # These are not messages, but other work in Discord.
    EVENTS = "events"  # The server's scheduled events.
    BELT = "belt"  # The champion's role.
    FOLLOWERS = "followers"  # Adding members to the night's thread.


class Lane(StrEnum):
    """The three kinds of work on a league's posts. None waits for another."""

    NEW = "new"  # Sending.
    RECENT = "recent"  # Editing.
    OLD = "old"  # Editing messages for which Discord allows only a few edits.


FOLLOWING = (PostKind.LIVE, PostKind.THREAD, PostKind.BOUT, PostKind.RESULT)  # They follow a night.


def new_nonce(label: str) -> str:
    """A post's label, by which it is known again after a restore, and then a part that is this attempt's."""
    return label + secrets.token_hex(4)


def label_of(nonce: str) -> str:
    return nonce[:LABEL_LENGTH]


async def queue(
    session: AsyncSession,
    league_ids: Iterable[int],
    kind: PostKind,
    subject: object,
    due_at: datetime,
    *,
    anew: bool = False,
    stale_at: datetime | None = None,
    event_id: int | None = None,
    player_id: int | None = None,
    **details: Any,
) -> None:
    """Queue one post of this kind about this subject in each league.

    One that is there already is written again and edited, unless this is to be posted `anew`.
    """
    key = f"{kind}:{subject}"
    # After a restore, an event that the backup lacked gets another id of ours.
    espn_id = await session.scalar(select(Event.espn_id).filter_by(id=event_id)) if event_id else None
    lasting_key = key.replace(f":{event_id}", f":{espn_id}", 1) if espn_id else key
    label = hashlib.sha256(lasting_key.encode()).hexdigest()[:LABEL_LENGTH]
    shared = {
        "key": f"{key}:{secrets.token_hex(4)}" if anew else key,
        "kind": kind,
        "event_id": event_id,
        "player_id": player_id,
        "details": details,
        "due_at": due_at,
        "stale_at": stale_at or due_at + NOTICE_LIFE,
    }
    if rows := [shared | {"league_id": league_id, "nonce": new_nonce(label)} for league_id in league_ids]:
        insert = upsert(session, Post)
        renewed = {"details": insert.excluded.details, "stale_at": insert.excluded.stale_at}
        await session.execute(
            insert.on_conflict_do_update(
                index_elements=["league_id", "key"], set_=renewed | _due_again(insert.excluded.due_at)
            ),
            rows,
        )


async def queue_changed(database: Database, now: datetime) -> None:
    """Make due every post that could show one of the changes that `db.changes` has noted."""
    async with database.read() as session:
        if not await session.scalar(select(select(ChangedCard).exists())):
            return
    async with database.write() as session:
        noted = await session.execute(
            delete(ChangedCard).returning(ChangedCard.league_id, ChangedCard.event_id, ChangedCard.bout_id)
        )
        leagues_by_card, bouts_by_card = defaultdict(set), defaultdict(set)
        for league_id, event_id, bout_id in noted:
            leagues_by_card[event_id].add(league_id)
            bouts_by_card[event_id].add(bout_id)
        whole_leagues = leagues_by_card.pop(EVERY, set())
        for event_id, league_ids in leagues_by_card.items():
            if event := await session.get(Event, event_id):
                which = _could_count(event) & ~_of_other_finished_bouts(event, bouts_by_card[event_id])
                await _write_again(session, league_ids - whole_leagues, which, now)
            else:  # It was deleted, so nothing says which posts came after it.
                whole_leagues |= league_ids - {EVERY}
        await _write_again(session, whole_leagues, true(), now)
        has_belt = League.belt_role_id.is_not(None) | League.belts_given.is_not(None)
        belts = await session.scalars(select(League.id).where(League.id.in_(whole_leagues), has_belt))
        await queue(session, belts.all(), PostKind.BELT, "", now)


async def queue_since(session: AsyncSession, start: datetime, now: datetime) -> None:
    """Make due the posts of every card since `start`, for a change outside the database."""
    cards = select(Event.id).where(Event.starts_at.between(start, now))
    await _write_again(session, {EVERY}, Post.event_id.in_(cards), now)


def _could_count(event: Event) -> ColumnElement[bool]:
    """The posts of a card and of the cards after it, and any others that were queued after it began."""
    from_here_on = select(Event.id).where(Event.day >= event.day)
    queued_since = Post.event_id.is_(None) & (Post.stale_at >= event.starts_at + NOTICE_LIFE)
    return Post.event_id.in_(from_here_on) | queued_since


def _of_other_finished_bouts(event: Event, bout_ids: set[int]) -> ColumnElement[bool]:
    """The posts that the rounds of these bouts can't alter. On fight night that is most of them."""
    if EVERY in bout_ids:
        return false()
    others = select(Bout.id).filter_by(event_id=event.id, state=BoutState.SETTLED)
    return func.coalesce(Post.details["bout_id"].as_integer(), 0).in_(others.where(Bout.id.not_in(bout_ids)))


async def _write_again(
    session: AsyncSession, league_ids: Collection[int], which: ColumnElement[bool], now: datetime
) -> None:
    if not league_ids:
        return
    sent_or_still_news = Post.message_id.is_not(None) | (Post.stale_at > now)
    is_view = Post.kind.not_in([PostKind.EVENTS, PostKind.FOLLOWERS]) & sent_or_still_news
    await session.execute(
        update(Post)
        .where(true() if EVERY in league_ids else Post.league_id.in_(league_ids))
        .where(which, is_view | (Post.kind == PostKind.BELT))
        .values(_due_again(literal(now, UtcDateTime)))
        .execution_options(synchronize_session=False)
    )


def _due_again(at: ColumnElement[datetime]) -> dict[str, Any]:
    return {"revision": Post.revision + 1, "due_at": func.coalesce(Post.due_at, at)}


def mention_groups(player_ids: list[int]) -> list[list[int]]:
    return [
        player_ids[start : start + MENTIONS_PER_POST]
        for start in range(0, len(player_ids), MENTIONS_PER_POST)
    ]


def _is_due(now: datetime) -> ColumnElement[bool]:
    """One that is due later than any retry was queued by a clock that was wrong."""
    return (Post.due_at <= now) | (Post.due_at > now + RETRIES.longest)


def _lane(oldest_recent: int) -> ColumnElement[str]:
    """`oldest_recent` is a message id. Ids rise with time."""
    return case(
        (Post.message_id.is_(None), Lane.NEW.value),
        (Post.message_id >= oldest_recent, Lane.RECENT.value),
        else_=Lane.OLD.value,
    )


async def due_lanes(session: AsyncSession, now: datetime, oldest_recent: int) -> list[tuple[int, Lane]]:
    """The leagues' lanes that have work, those with a result first."""
    is_result = Post.kind.in_([PostKind.RESULT, PostKind.LIVE])
    rows = await session.execute(
        select(Post.league_id, _lane(oldest_recent), is_result).where(_is_due(now)).distinct()
    )
    results_first = sorted(rows, key=lambda row: not row[2])
    return list(dict.fromkeys((league_id, Lane(lane)) for league_id, lane, _ in results_first))


async def due(
    session: AsyncSession, league_id: int, lane: Lane, now: datetime, oldest_recent: int, limit: int
) -> list[Post]:
    """New posts come in the order that they were queued, and edits with the latest message first."""
    posts = select(Post).where(Post.league_id == league_id, _is_due(now), _lane(oldest_recent) == lane.value)
    order = Post.id.asc() if lane is Lane.NEW else Post.message_id.desc()
    return list(await session.scalars(posts.order_by(order).limit(limit)))


async def amend(session: AsyncSession, post: Post, **values: Any) -> None:
    """Change a post that was read in an earlier session. It may have been deleted since."""
    await session.execute(update(Post).filter_by(id=post.id, nonce=post.nonce).values(**values))
    for column, value in values.items():
        setattr(post, column, value)


async def finish(session: AsyncSession, post: Post, **values: Any) -> None:
    """Record a delivery, or a drop. A post that has come due again meanwhile stays due."""
    due_at = case((Post.revision == post.revision, None), else_=Post.due_at)
    await amend(session, post, failures=0, due_at=due_at, **values)


async def finish_unchanged(session: AsyncSession, posts: Collection[Post]) -> None:
    """The same for several posts that needed no message."""
    as_read = tuple_(Post.id, Post.revision).in_([(post.id, post.revision) for post in posts])
    done = update(Post).where(Post.id.in_([post.id for post in posts]), as_read)
    await session.execute(done.values(failures=0, due_at=None).execution_options(synchronize_session=False))


async def retry_later(session: AsyncSession, post: Post, now: datetime) -> None:
    wait = RETRIES.after_failures(post.failures)
    await amend(session, post, failures=post.failures + 1, due_at=now + wait)


async def begin_attempt(session: AsyncSession, post: Post, channel_id: int, *, in_thread: bool) -> None:
    """Note where a post is about to go, so that it can be looked for there if no confirmation comes."""
    newest = await session.scalar(select(func.max(Post.message_id)).where(Post.league_id == post.league_id))
    await amend(session, post, channel_id=channel_id, in_thread=in_thread, sent_after=newest or 0)


async def withdraw(session: AsyncSession, kinds: Iterable[PostKind], *which: ColumnElement[bool]) -> None:
    """Have these messages say for good that they no longer apply. Queueing them again sends new ones."""
    chosen = Post.kind.in_(kinds), ~Post.key.startswith(WITHDRAWN), *which
    await session.execute(delete(Post).where(*chosen, Post.message_id.is_(None)))
    new_key = WITHDRAWN + Post.nonce
    await session.execute(
        update(Post)
        .where(*chosen)
        .values(key=new_key, **_due_again(literal(AT_ONCE, UtcDateTime)))
        .execution_options(synchronize_session=False)
    )


def is_withdrawn(post: Post) -> bool:
    return post.key.startswith(WITHDRAWN)


async def thread_post(session: AsyncSession, post: Post, now: datetime) -> Post:
    """The post from which the thread for another's event starts. It is queued if there is none."""
    starter = select(Post).filter_by(league_id=post.league_id, key=f"{PostKind.THREAD}:{post.event_id}")
    if not await session.scalar(starter):
        await queue(session, [post.league_id], PostKind.THREAD, post.event_id, now, event_id=post.event_id)
    return (await session.scalars(starter)).one()


async def thread_started(session: AsyncSession, starter: Post, now: datetime) -> None:
    await amend(session, starter, details={"started": True})
    thread_id = starter.message_id
    await queue(session, [starter.league_id], PostKind.FOLLOWERS, thread_id, now, thread_id=thread_id)


async def thread_locked(session: AsyncSession, post: Post, now: datetime) -> None:
    """Note that the thread for a post's event takes no more messages."""
    event_id = post.event_id
    await queue(session, [post.league_id], PostKind.THREAD, event_id, now, event_id=event_id, locked=True)


async def post_of_message(session: AsyncSession, league_id: int, message_id: int) -> Post | None:
    return await session.scalar(select(Post).filter_by(league_id=league_id, message_id=message_id))


async def card_post(session: AsyncSession, league_id: int, event_id: int) -> Post | None:
    return await session.scalar(
        select(Post).filter_by(league_id=league_id, key=f"{PostKind.CARD}:{event_id}")
    )


async def message_ids(session: AsyncSession, league_id: int) -> set[int | None]:
    return set(await session.scalars(select(Post.message_id).filter_by(league_id=league_id)))


async def end_restore(session: AsyncSession, league_id: int) -> None:
    await session.execute(update(League).filter_by(id=league_id).values(restored_after=None))


async def stuck_posts(session: AsyncSession, league_id: int) -> int:
    return (
        await session.scalar(select(func.count()).where(Post.league_id == league_id, Post.failures > 0)) or 0
    )
