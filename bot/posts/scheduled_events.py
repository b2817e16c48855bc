"""Keeps a server's scheduled events in step with the cards that its league is playing.

Each card keeps its event's id, and what Discord was last told. Only what has changed since is sent, so a
moderator's own edits stay, and so do those who are Interested.
"""

from datetime import datetime
from typing import Any

import discord
from discord import EventStatus, ScheduledEvent

from bot.common.text import clip
from bot.league.lifecycle.schedules import ScheduledCard, note_scheduled_event, schedule_of, scheduled_events
from bot.posts.draft import PostContext
from bot.posts.pace import Pace
from bot.views.permissions import can_make_events

DESCRIPTION = "Make your picks before it starts."
NAME_LIMIT = 100


async def update_events(context: PostContext, pace: Pace) -> None:
    bot, league = context.bot, context.league
    if not (guild := bot.get_guild(league.id)) or not can_make_events(guild):
        return
    async with bot.database.read() as session:
        cards, kept = await schedule_of(session, league.id), await scheduled_events(session, league.id)
    await pace.wait()
    pending = {
        event.id: event
        for event in await guild.fetch_scheduled_events(with_counts=False)
        if event.status in (EventStatus.scheduled, EventStatus.active)
    }
    known = {event_id: pending.pop(each["id"], None) for event_id, each in kept.items()}
    # Ours whose ids weren't kept: a crash came first, a backup was restored, or their card was deleted.
    strays = [
        event
        for event in pending.values()
        if event.creator_id == guild.me.id and event.description == DESCRIPTION
    ]
    for card in cards:
        event = known.pop(card.event_id, None) or _adopt(strays, card, cards)
        await _update(context, pace, guild, card, event, kept.get(card.event_id, {}))
    for event in [*filter(None, known.values()), *strays]:
        await pace.wait()
        await (event.end() if event.status is EventStatus.active else event.delete())
    for event_id in known:
        await _keep(context, event_id, None)


def _adopt(
    strays: list[ScheduledEvent], card: ScheduledCard, cards: list[ScheduledCard]
) -> ScheduledEvent | None:
    """Take the card's event out of `strays`: one with its name, or with its time and no other card's name."""
    names = {clip(each.name, NAME_LIMIT) for each in cards}
    for event in strays:
        same_name = event.name == clip(card.name, NAME_LIMIT)
        if same_name or (event.start_time == card.starts and event.name not in names):
            strays.remove(event)
            return event
    return None


async def _update(
    context: PostContext,
    pace: Pace,
    guild: discord.Guild,
    card: ScheduledCard,
    event: ScheduledEvent | None,
    told: dict[str, Any],
) -> None:
    name = clip(card.name, NAME_LIMIT)
    place = f"https://discord.com/channels/{guild.id}/{context.league.channel_id}"
    listing = {"name": name, "times": [card.starts.isoformat(), card.ends.isoformat()], "place": place}
    changed = {part for part in listing if listing[part] != told.get(part)}
    ahead = card.starts > context.now  # Discord refuses a start in the past.
    await pace.wait()
    if event and event.status is EventStatus.active and ahead and "times" in changed:
        await event.end()  # One that has begun can't be moved.
        event = None
    if event is None:
        # With the same times as before, it is one that a moderator removed.
        if not (ahead and "times" in changed):
            return
        event = await create_event(guild, name, card.starts, card.ends, place)
    else:
        edits: dict[str, Any] = {"name": name} if "name" in changed else {}
        if "times" in changed and ahead:
            edits |= {"start_time": card.starts, "end_time": card.ends}
        if "place" in changed and event.entity_type is discord.EntityType.external:
            edits["location"] = place
        if edits:
            await event.edit(**edits)
        if not ahead and event.status is EventStatus.scheduled and event.start_time > context.now:
            await event.start()
    await _keep(context, card.event_id, {"id": event.id, **listing})


async def _keep(context: PostContext, event_id: int, kept: dict[str, Any] | None) -> None:
    async with context.bot.database.write() as session:
        await note_scheduled_event(session, context.league.id, event_id, kept)


async def create_event(
    guild: discord.Guild, name: str, starts: datetime, ends: datetime, place: str
) -> ScheduledEvent:
    return await guild.create_scheduled_event(
        name=name,
        description=DESCRIPTION,
        start_time=starts,
        end_time=ends,
        entity_type=discord.EntityType.external,
        privacy_level=discord.PrivacyLevel.guild_only,
        location=place,
    )
