"""Saves the picker's choices in groups, so that a crowd shares each commit and each read of the card."""

import asyncio
from collections import defaultdict
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Any, TypeVar

from sqlalchemy.ext.asyncio import AsyncSession

from bot.common.clock import Clock
from bot.common.errors import CagesideError
from bot.league.cards import Card, load_card
from bot.league.picks.state import PickerState
from bot.league.picks.store import Receipt, SentPicks, Wanted, own_picks_of_each, write_picks
from bot.league.players import Member
from db.database import Database

LARGEST_GROUP = 200  # Keeps each write, and each pause of the event loop, short.

T = TypeVar("T")
Read = Callable[[AsyncSession, PickerState, Receipt], Awaitable[T]]


@dataclass(eq=False)
class _Choice:
    member: Member
    event_id: int
    wanted: Wanted
    sent_at: datetime
    read: Read[Any]
    outcome: tuple[Receipt, Any] | Exception | None = None


class PickQueue:
    """A choice that finds the queue idle is written at once. Those that come meanwhile go together."""

    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._clock = clock
        self._waiting: list[_Choice] = []
        self._turn = asyncio.Lock()

    async def save(self, member: Member, event_id: int, wanted: Wanted, read: Read[T]) -> tuple[Receipt, T]:
        """Save each pick whose bout is open. When this returns, they are on disk.

        It also gives what `read` then finds for the member's next picker, in the same transaction.
        """
        self._waiting.append(choice := _Choice(member, event_id, wanted, self._clock(), read))
        async with self._turn:
            while choice.outcome is None:
                await self._write_group()
        if isinstance(choice.outcome, Exception):
            raise choice.outcome
        return choice.outcome

    async def _write_group(self) -> None:
        group = self._waiting[:LARGEST_GROUP]
        by_card = defaultdict(list)
        for choice in group:
            by_card[choice.member.league_id, choice.event_id].append(choice)
        outcomes: dict[_Choice, tuple[Receipt, Any] | Exception] = {}
        try:
            async with self._database.write() as session:
                for (league_id, event_id), choices in by_card.items():
                    try:
                        card = await load_card(session, league_id, event_id)
                    except CagesideError as error:  # It has gone, which is no reason to fail other cards.
                        outcomes |= dict.fromkeys(choices, error)
                    else:
                        outcomes |= await _write(session, card, choices, self._clock())
        except Exception as error:  # Nothing was saved, and each member is told so.
            outcomes = dict.fromkeys(group, error)
        for choice in group:
            choice.outcome = outcomes[choice]
        del self._waiting[: len(group)]


async def _write(
    session: AsyncSession, card: Card, choices: list[_Choice], now: datetime
) -> dict[_Choice, tuple[Receipt, Any]]:
    requests = [SentPicks(each.member, each.wanted, each.sent_at) for each in choices]
    receipts = await write_picks(session, card.league_id, requests, now, card)
    picks = await own_picks_of_each(session, card, {each.member.user_id for each in choices})
    return {
        each: (receipt, await each.read(session, PickerState(card, picks[each.member.user_id], now), receipt))
        for each, receipt in zip(choices, receipts, strict=True)
    }
