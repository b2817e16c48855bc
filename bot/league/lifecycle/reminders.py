"""What a player is told of each card: a nudge in midweek, a last call, and their score the morning after."""

from collections import defaultdict
from datetime import datetime, time, timedelta
from typing import NamedTuple

from sqlalchemy import ColumnElement, case, exists, func, select, true, update
from sqlalchemy.ext.asyncio import AsyncSession

from bot.common.clock import EASTERN
from bot.feeds.cards import Segment
from bot.league import outbox
from bot.league.cards import in_play, load_card
from bot.league.locks import has_vanished, is_open
from bot.league.outbox import PostKind
from bot.league.outcomes import FOUGHT
from bot.league.picks.store import unfinished
from bot.league.seasons import DAY
from db.cards import Bout, Event
from db.league import League, LeagueBout, LeagueEvent, PickVersion, Player, Post

MIDWEEK = timedelta(days=3)  # Before a card starts, and so Wednesday for a Saturday's.
MOST_REMINDERS = 2  # Of one card, however often it is postponed.
MISSED_CARDS = 3  # Someone who has missed this many running is left alone.
MORNING = time(9, tzinfo=EASTERN)
SCORES_WITHIN = timedelta(days=3)  # Of a card's start. Any later, a score is not news.


class Reminder(NamedTuple):
    league_id: int
    event_id: int
    is_nudge: bool  # Otherwise it is the last call.
    stale_at: datetime


async def reminders_due(session: AsyncSession, now: datetime) -> list[Reminder]:
    main_card_lock = func.min(case((Bout.segment == Segment.MAIN, LeagueBout.locks_at)))
    card = (LeagueEvent.league_id, Event.id, LeagueEvent.nudged, League.reminder_hours)
    rows = await session.execute(
        in_play()
        .join(League, League.id == LeagueEvent.league_id)
        .with_only_columns(*card, func.coalesce(main_card_lock, func.min(LeagueBout.locks_at)))
        .where(~LeagueEvent.closed, ~LeagueEvent.reminded, ~has_vanished(), is_open(now))
        .where(League.reminder_hours > 0, Event.starts_at <= now + MIDWEEK)
        .group_by(*card)
    )
    due = []
    for league_id, event_id, nudged, hours, lock in rows.all():
        last_call = lock - timedelta(hours=hours)
        if now >= last_call:
            due.append(Reminder(league_id, event_id, is_nudge=False, stale_at=lock))
        elif not nudged and now <= last_call - DAY and not await _is_new(session, league_id, now):
            due.append(Reminder(league_id, event_id, is_nudge=True, stale_at=last_call))
    return due


async def _is_new(session: AsyncSession, league_id: int, now: datetime) -> bool:
    """Whether its first pick is under a day old. Its nudge then waits, so that there is someone to nudge."""
    older = (
        select(PickVersion)
        .join(Player)
        .where(Player.league_id == league_id, PickVersion.made_at <= now - DAY)
    )
    return not await session.scalar(select(older.exists()))


async def remind(session: AsyncSession, reminder: Reminder, now: datetime) -> None:
    league_id, event_id, is_nudge, stale_at = reminder
    entry = update(LeagueEvent).filter_by(league_id=league_id, event_id=event_id)
    await session.execute(entry.values(nudged=True, reminded=not is_nudge))
    card = await load_card(session, league_id, event_id)
    late = await unfinished(session, card.open_bouts(now), await _to_remind(session, reminder))
    audiences: list[tuple[int | None, list[int]]] = [
        (player.id, [player.id]) for player in late if player.reminders == "dm"
    ]
    in_channel = [player.id for player in late if player.reminders != "dm"]
    audiences += [(None, group) for group in outbox.mention_groups(in_channel)]
    for player_id, players in audiences:
        await outbox.queue(
            session,
            [league_id],
            PostKind.REMINDER,
            f"{event_id}:{players[0]}{':nudge' if is_nudge else ''}",
            now,
            stale_at=stale_at,
            event_id=event_id,
            player_id=player_id,
            players=players,
            nudge=is_nudge,
        )


async def _to_remind(session: AsyncSession, reminder: Reminder) -> list[Player]:
    """The players who want this reminder, still play, and haven't had enough of them for its card."""
    picks = select(PickVersion).where(PickVersion.player_id == Player.id, ~PickVersion.automatic)
    picked_lately = picks.join(LeagueBout).join(Bout).join(Event)
    picked_lately = picked_lately.where(await _is_recent_card(session, reminder.league_id))
    willing = await session.execute(
        select(Player, picked_lately.exists(), Player.chose_reminders & ~picks.exists())
        .where(Player.league_id == reminder.league_id, Player.user_id.is_not(None), Player.reminders != "off")
        .where(Player.wants_nudge if reminder.is_nudge else true())
    )
    reminded_of = await _reminders_sent(session, reminder.league_id)
    allowed = MOST_REMINDERS - 1 if reminder.is_nudge else MOST_REMINDERS  # A nudge leaves the last call one.
    players = []
    for player, has_picked_lately, asked_but_never_picked in willing:
        cards = reminded_of[player.id]
        is_newcomer = asked_but_never_picked and len(set(cards) - {reminder.event_id}) < MISSED_CARDS
        if (has_picked_lately or is_newcomer) and cards.count(reminder.event_id) < allowed:
            players.append(player)
    return players


async def _is_recent_card(session: AsyncSession, league_id: int) -> ColumnElement[bool]:
    """Whether an event is one of the league's last few cards, or a later one."""
    fought = in_play().where(
        LeagueEvent.league_id == league_id, LeagueEvent.closed, LeagueBout.outcome.in_(FOUGHT)
    )
    latest_first = (
        fought.with_only_columns(Event.starts_at).group_by(Event.id).order_by(Event.starts_at.desc())
    )
    since = await session.scalar(latest_first.offset(MISSED_CARDS - 1).limit(1))
    return Event.starts_at >= since if since else true()


async def _reminders_sent(session: AsyncSession, league_id: int) -> defaultdict[int, list[int | None]]:
    """By player, the card of each reminder that they were sent, even one that has been withdrawn."""
    sent = select(Post.event_id, Post.details).filter_by(league_id=league_id, kind=PostKind.REMINDER)
    cards = defaultdict(list)
    for event_id, details in await session.execute(sent.where(Post.message_id.is_not(None))):
        for player_id in details["players"]:
            cards[player_id].append(event_id)
    return cards


async def queue_scores(session: AsyncSession, now: datetime) -> None:
    """Queue the direct message of each player who asked for one, on the morning after a card."""
    queued = exists().where(
        Post.league_id == Player.league_id,
        Post.event_id == Event.id,
        Post.kind == PostKind.MORNING,
        Post.details["player"].as_integer() == Player.id,
    )
    rows = await session.execute(
        select(Player.league_id, Player.id, Event.id, Event.day)
        .join(LeagueEvent, LeagueEvent.league_id == Player.league_id)
        .join(Event, Event.id == LeagueEvent.event_id)
        .where(Player.wants_score, LeagueEvent.closed, ~LeagueEvent.skipped, ~queued)
        .where(Event.starts_at.between(now - SCORES_WITHIN, now))
    )
    for league_id, player_id, event_id, day in rows.all():
        if now >= datetime.combine(day + DAY, MORNING):
            await outbox.queue(
                session,
                [league_id],
                PostKind.MORNING,
                f"{event_id}:{player_id}",
                now,
                stale_at=now + DAY,
                event_id=event_id,
                player_id=player_id,
                player=player_id,  # The post loses its `player_id` if their direct messages are closed.
            )
