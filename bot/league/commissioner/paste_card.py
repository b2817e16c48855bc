"""Adding a whole pasted card in one act."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from sqlalchemy import exists, func, select
from sqlalchemy.ext.asyncio import AsyncSession

from bot.common.clock import fight_day
from bot.common.errors import CagesideError
from bot.common.text import counted
from bot.feeds.cards import Segment
from bot.league.audit_log import Act
from bot.league.commissioner.acts import Done, NamedChange, Undo
from bot.league.commissioner.cards import MOST_BOUTS, Billing, UndoAddBout, add_bout, add_event
from bot.league.lifecycle.settings import league_of
from bot.league.pairings import swapped
from db.cards import Bout, Event


@dataclass(frozen=True)
class CardPlan:
    """What pasting a card would do."""

    name: str
    starts_at: datetime
    event_id: int | None  # If that night has a card already, the bouts join it.
    bouts: list[Billing]
    left_out: list[tuple[Billing, str]]  # Each with why.


class UndoAddBouts(Undo):
    kind: Literal["bouts"] = "bouts"
    bouts: list[UndoAddBout]

    async def run(self, session: AsyncSession, act: Act) -> list[NamedChange]:
        return [named for bout in self.bouts for named in await bout.run(session, act)]


async def plan_card(
    session: AsyncSession, league_id: int, name: str, starts_at: datetime, pasted: Sequence[Billing]
) -> CardPlan:
    """ESPN's card for that day counts as the same one, as does the league's own of that name.

    One with no bouts doesn't: its time is only the calendar's, which is hours after the first bell.
    """
    if not pasted:
        raise CagesideError(
            "I found no bout in that. Put each on a line, like “Alex Pereira vs Jamahal Hill”."
        )
    if len(pasted) > MOST_BOUTS:
        raise CagesideError(f"That is {len(pasted)} bouts, and a card holds {MOST_BOUTS} at most.")
    from_espn = exists().where(Bout.event_id == Event.id, Bout.league_id.is_(None))
    own = (Event.league_id == league_id) & (func.lower(Event.name) == func.lower(name))
    that_day = select(Event).where(Event.day == fight_day(starts_at), from_espn | own)
    event = await session.scalar(that_day.order_by(Event.id).limit(1))
    ours = Bout.league_id.is_(None) | (Bout.league_id == league_id)
    known = (
        (await session.scalars(select(Bout).where(Bout.event_id == event.id, ours))).all() if event else []
    )
    main_only = (await league_of(session, league_id)).main_only

    bouts, left_out = [], []
    for bout in pasted:
        if any(swapped(bout, other) is not None for other in known):
            left_out.append((bout, "is on the card already"))
        elif main_only and bout.segment != Segment.MAIN:
            left_out.append((bout, "is not on the main card"))
        else:
            bouts.append(bout)
    if event:
        return CardPlan(event.name, event.starts_at, event.id, bouts, left_out)
    return CardPlan(name, starts_at, None, bouts, left_out)


async def add_card(session: AsyncSession, act: Act, plan: CardPlan) -> Done:
    if plan.event_id:
        added = [await add_bout(session, act, plan.event_id, bout) for bout in plan.bouts]
        undo = UndoAddBouts.model_validate({"bouts": [done.undo for done in added]})
        return Done(f"Added {counted(len(added), 'bout')} to {plan.name}", added[0].named, undo)
    made = await add_event(session, act, plan.name, plan.starts_at)
    [card] = made.named
    for bout in plan.bouts:
        await add_bout(session, act, card.event_id or 0, bout)
    return Done(f"{made.action}, with {counted(len(plan.bouts), 'bout')}", made.named, made.undo)
