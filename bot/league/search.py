"""Finds a league's events and bouts from what someone typed, or chose from autocomplete."""

from collections.abc import Iterable
from datetime import datetime
from functools import lru_cache
from itertools import islice

from rapidfuzz import fuzz
from sqlalchemy import exists, or_, select
from sqlalchemy.ext.asyncio import AsyncSession

from analytics.text import fold
from bot.common.errors import CagesideError
from bot.common.text import format_day
from bot.league.cards import NIGHT, CardBout, load_bout, visible_events
from db.cards import Bout, Event
from db.league import LeagueBout, LeagueEvent

Labels = dict[int, str]  # By id, likeliest first.

NEARLY = 85


@lru_cache(maxsize=8192)
def _words(text: str) -> list[str]:
    return fold(text).split()


def matching(labels: Labels, typed: str, limit: int) -> Labels:
    """Those in which every typed word starts a word, or nearly is one."""

    def has(words: Iterable[str], part: str) -> bool:
        return any(
            word.startswith(part) or (part.isalpha() and fuzz.ratio(word, part) >= NEARLY) for word in words
        )

    parts = _words(typed[:100])
    return dict(
        islice(
            (
                (id_, label)
                for id_, label in labels.items()
                if all(has(_words(label), part) for part in parts)
            ),
            limit,
        )
    )


def choice_value(id_: int) -> str:
    """What autocomplete hands back. The mark keeps it apart from a typed number such as 300."""
    return f"#{id_}"


def choose(labels: Labels, typed: str, noun: str) -> int:
    chosen = [id_ for id_, label in labels.items() if typed in (choice_value(id_), label)]
    found = chosen[:1] or ([] if typed.startswith("#") else list(matching(labels, typed, 3)))
    if not found:
        raise CagesideError(f"No {noun} here matches “{typed[:100]}”. Choose one from the list.")
    if len(found) > 1:
        raise CagesideError(
            f"“{typed[:100]}” could be {' or '.join(labels[id_] for id_ in found)}. Choose one from the list."
        )
    return found[0]


async def event_labels(
    session: AsyncSession, league_id: int, now: datetime, *, unplayed: bool = False
) -> Labels:
    """Tonight's and upcoming cards, soonest first, then the league's past ones, latest first.

    With `unplayed`, the past ones include any other whose results the bot has followed.
    """
    followed = exists().where(
        Bout.event_id == Event.id, Bout.espn_id.is_not(None), Bout.began_at.is_not(None)
    )
    played = exists().where(LeagueEvent.league_id == league_id, LeagueEvent.event_id == Event.id)
    events = visible_events(league_id).with_only_columns(Event.id, Event.name, Event.day, Event.starts_at)
    rows = await session.execute(
        events.where(or_(Event.starts_at > now - NIGHT, played, *[followed] * unplayed))
    )
    ordered = sorted(rows, key=lambda event: (event.starts_at <= now - NIGHT, abs(event.starts_at - now)))
    return {id_: f"{name[:80]} ({format_day(day)})" for id_, name, day, _ in ordered}


async def find_event(
    session: AsyncSession, league_id: int, typed: str, now: datetime, *, unplayed: bool = False
) -> Event:
    labels = await event_labels(session, league_id, now, unplayed=unplayed)
    return await session.get_one(Event, choose(labels, typed, "card"))


async def bout_labels(session: AsyncSession, league_id: int) -> Labels:
    """Latest card first."""
    rows = await session.execute(
        select(Bout.id, Bout.first_name, Bout.second_name, Event.day)
        .join(Event)
        .join(LeagueBout)
        .where(LeagueBout.league_id == league_id)
        .order_by(Event.starts_at.desc(), Bout.position)
    )
    return {id_: f"{first[:40]} vs {second[:40]} ({day})" for id_, first, second, day in rows}


async def find_bout(session: AsyncSession, league_id: int, typed: str) -> CardBout:
    return await load_bout(session, league_id, choose(await bout_labels(session, league_id), typed, "bout"))
