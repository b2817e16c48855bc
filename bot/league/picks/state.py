"""What a member's picker shows: a card, their picks on it, and where to go next."""

from collections.abc import Awaitable, Callable, Hashable
from dataclasses import dataclass
from datetime import datetime
from typing import TypeVar, cast

from sqlalchemy.ext.asyncio import AsyncSession

from bot.league.cards import Card, CardBout, load_card, pickable_events
from bot.league.picks.store import Picks, own_picks
from bot.league.players import Member
from db.cards import Event

T = TypeVar("T")


@dataclass(frozen=True)
class PickerState:
    card: Card
    picks: Picks
    now: datetime

    def next_to_pick(self, after: int | None = None) -> CardBout | None:
        """The first open bout that lacks a pick, going down the card from a bout's id and round again."""
        bouts, passed = self.card.bouts, self.card.find(after)
        start = bouts.index(passed) + 1 if passed else 0
        waiting = (
            entry
            for entry in bouts[start:] + bouts[:start]
            if self.card.playing and entry.open(self.now) and entry.lacks(self.picks.get(entry.bout.id))
        )
        return next(waiting, None)

    def first_bout(self) -> CardBout | None:
        """Where to begin: the first bout to pick, or else the first that is open, or else the main event."""
        return self.next_to_pick() or next(iter(self.card.open_bouts(self.now) or self.card.bouts), None)


async def load_state(session: AsyncSession, member: Member, event_id: int, now: datetime) -> PickerState:
    card = await load_card(session, member.league_id, event_id)
    return PickerState(card, await own_picks(session, card, member), now)


async def other_card(session: AsyncSession, state: PickerState) -> Event | None:
    """The next card that can be picked, or else the first."""
    here = state.card.event
    events = await read_once(session, pickable_events, state.card.league_id, state.now)
    others = (event for event in events if event.id != here.id)
    return min(others, key=lambda event: event.starts_at < here.starts_at, default=None)


async def read_once(session: AsyncSession, read: Callable[..., Awaitable[T]], *arguments: Hashable) -> T:
    """`read(session, *arguments)`, shared by all the pickers that one transaction serves."""
    if (key := (read, *arguments)) not in session.info:
        session.info[key] = await read(session, *arguments)
    return cast("T", session.info[key])
