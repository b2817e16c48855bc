"""Adding cards and bouts by hand, putting them right, and skipping cards."""

from datetime import datetime, timedelta
from typing import Literal

from pydantic import BaseModel
from rapidfuzz import fuzz
from sqlalchemy import ColumnElement, exists, func, select, update
from sqlalchemy.ext.asyncio import AsyncSession

from analytics.text import fold
from bot.common.clock import fight_day
from bot.common.errors import CagesideError
from bot.common.text import format_time
from bot.league.audit_log import Act, Subject
from bot.league.cards import SAME_NIGHT, in_play, load_bout, load_event
from bot.league.commissioner.acts import ANYONES_POINTS, Done, NamedChange, Undo
from bot.league.lifecycle.changes import Change, tell_pickers
from bot.league.lifecycle.follow import follow_card
from bot.league.lifecycle.open_cards import announce, enter
from bot.league.locks import is_open
from bot.league.outcomes import Outcome
from bot.league.pairings import same_name, swapped
from bot.league.wording import versus
from db.cards import Bout, BoutState, Event
from db.league import LeagueBout, LeagueEvent, PickVersion

MOST_BOUTS = 30
NOTICE = timedelta(minutes=10)


class Billing(BaseModel, from_attributes=True):
    """What a commissioner says of a bout."""

    first_name: str
    second_name: str
    first_id: str | None
    second_id: str | None
    rounds: int
    segment: str

    @property
    def names(self) -> tuple[str, str]:
        return self.first_name, self.second_name

    @property
    def fighter_ids(self) -> tuple[str | None, str | None]:
        return self.first_id, self.second_id


def _the_card(event_id: int) -> NamedChange:
    """A card, with the bouts that it gains and the picks that it shows as it comes into play."""
    return NamedChange([Subject.CARD, Subject.BOUT, Subject.LOCK], event_id=event_id)


def _its_billing(bout_id: int) -> NamedChange:
    return NamedChange([Subject.BOUT, Subject.LOCK], bout_id=bout_id)


class UndoSkip(Undo):
    kind: Literal["skip"] = "skip"
    event_id: int
    skipped: bool

    async def run(self, session: AsyncSession, act: Act) -> list[NamedChange]:
        event = await load_event(session, act.league_id, self.event_id)
        await _set_skipped(session, act, event, self.skipped)
        return [_the_card(event.id)]


class UndoAddEvent(Undo):
    """A card that has picks is skipped, so that they are kept. That is not what was named, so it asks."""

    kind: Literal["event"] = "event"
    event_id: int

    async def run(self, session: AsyncSession, act: Act) -> list[NamedChange]:
        event = await load_event(session, act.league_id, self.event_id)
        if await _is_picked(session, Bout.event_id == event.id):
            await _set_skipped(session, act, event, True)
            return []
        await session.delete(event)
        return [_the_card(event.id)]


class UndoAddBout(Undo):
    """A bout that has picks is called off, as a feed's would be: if ESPN lists it later, they stand again."""

    kind: Literal["bout"] = "bout"
    bout_id: int

    async def run(self, session: AsyncSession, act: Act) -> list[NamedChange]:
        entry = await load_bout(session, act.league_id, self.bout_id)
        if await _is_picked(session, Bout.id == self.bout_id):
            entry.bout.state, entry.bout.result = BoutState.OFF, Outcome.OFF
            rulings = entry.league_bout  # None of these may pass on to ESPN's bout.
            rulings.voided = rulings.kept_on = False
            rulings.ruled_result = rulings.ruled_lock = None
            if entry.bout.starts_at > act.now:
                rulings.shown_at = None
        else:
            await session.delete(entry.bout)
        event = await session.get_one(Event, entry.bout.event_id)
        await follow_card(session, event, act.now, act.league_id, by_hand=True)
        return [NamedChange([Subject.BOUT], bout_id=self.bout_id)]


class UndoFixBout(Undo):
    kind: Literal["billing"] = "billing"
    bout_id: int
    billing: Billing

    async def run(self, session: AsyncSession, act: Act) -> list[NamedChange]:
        entry = await load_bout(session, act.league_id, self.bout_id)
        await _rebill(session, act, entry.bout, self.billing)
        return [_its_billing(self.bout_id)]


async def _is_picked(session: AsyncSession, bouts: ColumnElement[bool]) -> bool:
    picked = exists().where(PickVersion.league_bout_id == LeagueBout.id, LeagueBout.bout_id == Bout.id, bouts)
    return bool(await session.scalar(select(picked)))


async def add_event(session: AsyncSession, act: Act, name: str, starts_at: datetime) -> Done:
    day = fight_day(starts_at)
    same = (
        select(Event.id)
        .filter_by(league_id=act.league_id, day=day)
        .where(func.lower(Event.name) == func.lower(name))
    )
    if await session.scalar(same):
        raise CagesideError(f"{name} is already there on {day}. Add its bouts with /commish add-bout.")
    event = Event(league_id=act.league_id, name=name, day=day, starts_at=starts_at)
    session.add(event)
    await session.flush()
    await _open(session, act, event)
    action = f"Added the event {name}, starting {format_time(starts_at)}"
    return Done(action, [_the_card(event.id)], UndoAddEvent(event_id=event.id))


async def add_bout(session: AsyncSession, act: Act, event_id: int, billing: Billing) -> Done:
    """Add a bout for this league alone. If the feed lists it later, the two become one."""
    event = await load_event(session, act.league_id, event_id)
    await _open(session, act, event)
    others = await _others(session, act, event, billing)
    if len(others) >= MOST_BOUTS:
        raise CagesideError(f"A card holds {MOST_BOUTS} bouts at most.")
    bout = Bout(
        **dict(billing),
        event_id=event.id,
        league_id=act.league_id,
        position=max((other.position for other in others), default=0) + 1,
        starts_at=_segment_start(event, others, billing),
    )
    session.add(bout)
    await session.flush()
    session.add(LeagueBout(league_id=act.league_id, bout_id=bout.id))
    (await session.get_one(LeagueEvent, (act.league_id, event.id))).closed = False
    await follow_card(session, event, act.now, act.league_id)
    return Done(
        f"Added {versus(billing.names)} to {event.name}",
        [_the_card(event.id)],
        UndoAddBout(bout_id=bout.id),
        announce=event.league_id is None,
    )


async def fix_bout(session: AsyncSession, act: Act, bout_id: int, billing: Billing) -> Done:
    """Put a hand-made bout's names, rounds or segment right. Each pick stays with its fighter."""
    bout = (await load_bout(session, act.league_id, bout_id)).bout
    if bout.league_id is None:
        raise CagesideError(f"{versus(bout.names)} comes from ESPN, which keeps it right. You can void it.")
    was = Billing.model_validate(bout)

    def likeness(names: tuple[str, ...]) -> float:
        return sum(
            fuzz.token_set_ratio(fold(old), fold(new)) for old, new in zip(was.names, names, strict=True)
        )

    if likeness(billing.names[::-1]) > likeness(billing.names):
        turned = zip(
            ("second_name", "first_name", "second_id", "first_id"),
            (*billing.names, *billing.fighter_ids),
            strict=True,
        )
        billing = billing.model_copy(update=dict(turned))
    await _rebill(session, act, bout, billing)
    old, new = (f"{versus(each.names)} ({each.rounds} rounds)" for each in (was, billing))
    return Done(f"Changed {old} to {new}", [_its_billing(bout_id)], UndoFixBout(bout_id=bout_id, billing=was))


async def _rebill(session: AsyncSession, act: Act, bout: Bout, billing: Billing) -> None:
    event = await session.get_one(Event, bout.event_id)
    others, shortened = await _others(session, act, event, billing, but=bout.id), billing.rounds < bout.rounds
    if billing.segment != bout.segment:
        # Never into the past, which would show its picks and set some aside.
        bout.starts_at = max(_segment_start(event, others, billing), min(bout.starts_at, act.now + NOTICE))
    if not all(map(same_name, bout.names, billing.names)):  # Another pairing needs its own underdog.
        still_open = update(LeagueBout).filter_by(bout_id=bout.id).where(is_open(act.now))
        await session.execute(still_open.values(underdog=None))
    for column, value in billing:
        setattr(bout, column, value)
    if shortened:
        await tell_pickers(session, event, Change.SHORTENED, act.now, bout.id)
    await follow_card(session, event, act.now, act.league_id)


async def _others(
    session: AsyncSession, act: Act, event: Event, billing: Billing, but: int = 0
) -> list[Bout]:
    """The card's other bouts. The billed one must be none of them, nor on another card that night."""
    if (
        billing.first_name.casefold() == billing.second_name.casefold()
        and billing.first_id == billing.second_id
    ):
        raise CagesideError("A bout needs two different fighters.")
    ours = Bout.league_id.is_(None) | (Bout.league_id == act.league_id)
    others = list(await session.scalars(select(Bout).where(Bout.event_id == event.id, ours, Bout.id != but)))
    that_night = await session.execute(
        in_play()
        .with_only_columns(Bout, Event.name)
        .where(LeagueBout.league_id == act.league_id, Bout.id != but)
        .where(Event.day.between(event.day - SAME_NIGHT, event.day + SAME_NIGHT))
    )
    for other, card in [*((other, event.name) for other in others), *that_night]:
        if swapped(billing, other) is not None:
            raise CagesideError(
                f"{versus(billing.names)} is already on {card}. If it is void or off, use /commish restore."
            )
    return others


def _segment_start(event: Event, others: list[Bout], billing: Billing) -> datetime:
    return min(
        (other.starts_at for other in others if other.segment == billing.segment), default=event.starts_at
    )


async def skip(session: AsyncSession, act: Act, event_id: int, *, skipped: bool) -> Done:
    """Leave a card out, or bring it back. Its picks are kept, but count for nothing meanwhile."""
    event = await load_event(session, act.league_id, event_id)
    was = await _set_skipped(session, act, event, skipped)
    action = f"{'Skipped' if skipped else 'Brought back'} {event.name}"
    return Done(action, [_the_card(event.id), ANYONES_POINTS], UndoSkip(event_id=event.id, skipped=was))


async def _set_skipped(session: AsyncSession, act: Act, event: Event, skipped: bool) -> bool:
    """Gives what it was."""
    await _open(session, act, event)
    entry = await session.get_one(LeagueEvent, (act.league_id, event.id))
    was, entry.skipped = entry.skipped, skipped
    await follow_card(session, event, act.now, act.league_id)
    return was


async def _open(session: AsyncSession, act: Act, event: Event) -> None:
    await enter(session, event, act.now, [act.league_id])
    await announce(session, event, act.now, act.league_id)
